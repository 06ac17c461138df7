//! awaitlab as a WebAssembly module, which answers the playground's questions. `tests/wasm/check.mjs` is a host for it.
//!
//! ```sh
//! cargo build --release --example wasm --no-default-features --target wasm32-unknown-unknown
//! ```

#[cfg(target_arch = "wasm32")]
mod exports {
    use std::cell::RefCell;
    use std::time::Duration;

    use awaitlab::answers::{Catalogue, Kind, Question};
    use awaitlab::explore::{Limits, keep_time_by};
    use serde_json::json;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The milliseconds since any fixed moment.
        safe fn now() -> f64;
    }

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

    /// Replaces the message `[kind, question]` with `{"Ok": answer}` or `{"Err": problem}`, and gives its length.
    #[unsafe(no_mangle)]
    extern "C" fn answer(seconds: u32) -> usize {
        keep_time_by(|| Duration::from_secs_f64(now() / 1000.0));
        let limits = Limits { time: Duration::from_secs(seconds.into()), ..Limits::default() };
        let problem = |message: String| json!({"message": message});
        MESSAGE.with_borrow_mut(|message| {
            let request = serde_json::from_slice::<(String, Question)>(message);
            let reply = request.map_err(|error| problem(error.to_string())).and_then(|(kind, question)| {
                let kind = Kind::from_name(&kind).ok_or_else(|| problem(format!("there is no question `{kind}`")))?;
                kind.answer(question, &Catalogue::default(), limits.start())
            });
            *message = json!(reply).to_string().into_bytes();
            message.len()
        })
    }
}
