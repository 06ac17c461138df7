use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn finish(timer: impl Future) {
    timer.await;
    say("t");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let first = sleep(TICK);
    sleep(2 * TICK).await;
    tokio::join!(finish(first), async { say("o") });
    let second = sleep(TICK);
    thread::sleep(2 * TICK);
    tokio::join!(finish(second), async { say("o") });
}
