use smol::{Timer, future};
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn after(timer: Timer, value: &str) -> &str {
    timer.await;
    value
}

fn main() {
    say(smol::block_on(future::or(after(Timer::after(TICK), "a"), after(Timer::after(TICK), "b"))));
}
