//! awaitlab as a WebAssembly module, which answers the playground's questions.
//!
//! `scripts/build-site` builds it, and `src/playground/site/library.js` is its host.

#[cfg(target_arch = "wasm32")]
mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The milliseconds since any fixed moment.
        pub safe fn now() -> f64;
        /// Throws, after which the module is of no further use.
        pub safe fn out_of_memory() -> !;
    }
}

#[cfg(target_arch = "wasm32")]
mod memory {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    static HELD: AtomicUsize = AtomicUsize::new(0);

    /// The bytes that are in use. The module's own size would not do, since it never shrinks.
    pub fn held() -> usize {
        HELD.load(Relaxed)
    }

    /// Counts what is held, and tells the host when there is no more, which would otherwise look like a panic.
    struct Counting;

    #[global_allocator]
    static ALLOCATOR: Counting = Counting;

    fn counted(block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            super::host::out_of_memory();
        }
        HELD.fetch_add(size, Relaxed);
        block
    }

    // SAFETY: every block is the system's.
    unsafe impl GlobalAlloc for Counting {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            counted(unsafe { System.alloc(layout) }, layout.size())
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            HELD.fetch_sub(layout.size(), Relaxed);
            unsafe { System.dealloc(block, layout) }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            HELD.fetch_sub(layout.size(), Relaxed);
            counted(unsafe { System.realloc(block, layout, size) }, size)
        }
    }
}

/// Python's `math` is the system's C library, whose results are nearly always the nearest double. The functions that
/// Rust supplies here miss it for up to one argument in ten, `exp(1)` among them. The linker prefers these.
#[cfg(target_arch = "wasm32")]
mod math {
    macro_rules! rounded_correctly {
        ($($name:ident($($operand:ident),*) = $function:ident;)*) => {$(
            #[unsafe(no_mangle)]
            extern "C" fn $name($($operand: f64),*) -> f64 {
                pxfm::$function($($operand),*)
            }
        )*};
    }

    rounded_correctly! {
        exp(x) = f_exp;
        log(x) = f_log;
        log2(x) = f_log2;
        pow(x, y) = f_pow;
        sin(x) = f_sin;
        cos(x) = f_cos;
        tan(x) = f_tan;
        asin(x) = f_asin;
        acos(x) = f_acos;
        atan(x) = f_atan;
        atan2(y, x) = f_atan2;
    }
}

#[cfg(target_arch = "wasm32")]
mod exports {
    use std::cell::RefCell;
    use std::sync::{Arc, LazyLock};
    use std::time::Duration;

    use awaitlab::answers::{Catalogue, Kind, Question, offer};
    use awaitlab::explore::{Limits, Stop, keep_time_by};
    use awaitlab::view::Problem;
    use serde_json::{Value, json};

    use super::{host, memory};

    /// The stack that a module is born with is small, and nothing guards its end.
    const STACK: usize = 16 << 20;

    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::default);

    thread_local! {
        /// A request on its way in, and then its reply.
        static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
    }

    /// Makes the message this long, and gives its address.
    #[unsafe(no_mangle)]
    extern "C" fn message(length: usize) -> *mut u8 {
        MESSAGE.with_borrow_mut(|message| {
            message.resize(length, 0);
            message.as_mut_ptr()
        })
    }

    /// Replaces the message with a reply to it, and gives its length.
    fn reply(to: impl FnOnce(&[u8]) -> Value) -> usize {
        keep_time_by(|| Duration::from_secs_f64(host::now() / 1000.0));
        MESSAGE.with_borrow_mut(|message| {
            *message = stacker::grow(STACK, || to(message).to_string().into_bytes());
            message.len()
        })
    }

    /// Replies with the `catalogue`, and with what the host is to say of work that it ends for `time` or `memory`.
    #[unsafe(no_mangle)]
    extern "C" fn introduce() -> usize {
        let stopped = |stop| Problem::Stopped("incomplete", stop).json();
        reply(|_| json!({"catalogue": offer(&CATALOGUE), "time": stopped(Stop::Time), "memory": stopped(Stop::Memory)}))
    }

    /// Replies to `[kind, question]` with `{"answer": …}` or `{"problem": …}`.
    #[unsafe(no_mangle)]
    extern "C" fn answer(seconds: f64, mebibytes: usize) -> usize {
        reply(|request| match ask(request, Duration::from_secs_f64(seconds), mebibytes.saturating_mul(1 << 20)) {
            Ok(answer) => json!({"answer": answer}),
            Err(problem) => json!({"problem": problem}),
        })
    }

    fn ask(request: &[u8], time: Duration, memory: usize) -> Result<Value, Value> {
        let problem = |message| Problem::new(message).json();
        let (kind, question): (String, Question) =
            serde_json::from_slice(request).map_err(|error| problem(format!("this is not a question: {error}")))?;
        let kind = Kind::from_name(&kind).ok_or_else(|| problem(format!("there is no question `{kind}`")))?;
        let most = memory::held().saturating_add(memory);
        let is_out_of_memory = Some(Arc::new(move || memory::held() > most) as _);
        let limits = Limits { time: question.time(time), memory, is_out_of_memory, ..Limits::default() };
        kind.answer(question, &CATALOGUE, limits.start())
    }
}
