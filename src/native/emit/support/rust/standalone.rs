// The hooks of a stand-alone program.

//: Duration
use std::time::Duration;

//: TICK
const TICK: Duration = Duration::from_millis(100);

//: delay
fn delay(ticks: i64) -> Duration {
    TICK * ticks.clamp(0, u32::MAX.into()) as u32
}

//: now
/// Ticks since the clock was first read.
fn now() -> i64 {
    static STARTED: std::sync::OnceLock<Instant> = std::sync::OnceLock::new();
    STARTED.get_or_init(Instant::now).elapsed().div_duration_f64(TICK) as i64
}

//: output
fn output(text: &str) {
    print!("{text}");
    std::io::Write::flush(&mut std::io::stdout()).ok();
}

//: fault
/// Ends the program in a way that nothing can catch.
fn fault(message: &str) -> ! {
    eprintln!("fault: {message}");
    std::process::exit(2)
}
