// The hooks of a stand-alone program.

//: TICK
const TICK: Duration = Duration::from_millis(100);

//: STARTED
/// The clock starts when it is first read or a timer is first set.
static STARTED: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);

//: delay
fn delay(ticks: i64) -> Duration {
    //: now
    std::sync::LazyLock::force(&STARTED);
    //: delay
    TICK * ticks.clamp(0, u32::MAX.into()) as u32
}

//: now
fn now() -> i64 {
    STARTED.elapsed().div_duration_f64(TICK) as i64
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
