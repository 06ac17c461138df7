//! Does one run on request, and exits. `runner.rs` describes the protocol.

mod programs;

/// What an instrumented program calls.
mod hooks {
    use std::sync::{Mutex, OnceLock};
    use std::time::{Duration, Instant};

    struct Run {
        tick: u64,
        pauses: Mutex<std::vec::IntoIter<u64>>,
        extras: Mutex<std::vec::IntoIter<u64>>,
        started: Instant,
    }

    static RUN: OnceLock<Run> = OnceLock::new();

    /// Starts the run that a line asks for, and gives the program's index.
    pub fn begin(request: &str) -> usize {
        let numbers = |part: &str| part.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<u64>>();
        let parts: Vec<_> = request.split(';').map(numbers).collect();
        let queue = |part: usize| Mutex::new(parts[part].clone().into_iter());
        RUN.get_or_init(|| Run { tick: parts[0][1], pauses: queue(1), extras: queue(2), started: Instant::now() });
        parts[0][0] as usize
    }

    pub fn end(ending: &str, json: &str) -> ! {
        let _no_more_prints = std::io::stdout().lock();
        println!("{{\"{ending}\":{json}}}");
        std::process::exit(0)
    }

    fn quoted(text: &str) -> String {
        let escape = |c: char| if c < ' ' || c == '"' || c == '\\' { format!("\\u{:04x}", c as u32) } else { c.into() };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    }

    pub fn output(text: &str) {
        println!("{{\"print\":{}}}", quoted(text));
    }

    pub fn pause() {
        let micros = RUN.wait().pauses.lock().unwrap().next();
        std::thread::sleep(Duration::from_micros(micros.unwrap_or(0)));
    }

    pub fn delay(ticks: i64) -> Duration {
        if ticks <= 0 {
            return Duration::ZERO;
        }
        let extra = RUN.wait().extras.lock().unwrap().next().unwrap_or(0);
        let micros = ticks.min(i32::MAX.into()) as u64 * RUN.wait().tick + extra;
        println!("{{\"timer\":{micros}}}");
        Duration::from_micros(micros)
    }

    pub fn now() -> i64 {
        (RUN.wait().started.elapsed().as_micros() as u64 / RUN.wait().tick) as i64
    }

    pub fn fault(message: &str) -> ! {
        end("fault", &quoted(message))
    }
}

fn main() {
    // Polling a future or a handle that has finished is how Rust notices the models' fault of awaiting one twice.
    std::panic::set_hook(Box::new(|panic| match panic.to_string() {
        message if message.contains("after completion") => hooks::fault(&message),
        message => eprintln!("{message}"),
    }));
    println!("\"ready\"");
    if let Some(Ok(request)) = std::io::stdin().lines().next() {
        // The input closes only if the runner has died.
        std::thread::spawn(|| {
            std::io::stdin().lines().next();
            std::process::exit(1)
        });
        let (ending, value) = programs::PROGRAMS[hooks::begin(&request)]();
        hooks::pause();
        hooks::end(ending, &value)
    }
}
