use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::task::yield_now;
use tokio::time::timeout;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn work(yields: u32) -> &'static str {
    thread::sleep(2 * TICK);
    for _ in 0..yields {
        yield_now().await;
    }
    "done"
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    for yields in [1, 2] {
        say(timeout(TICK, work(yields)).await.unwrap_or("late"));
    }
}
