use std::time::Duration;
use tokio::task::yield_now;
use tokio::time::timeout;

const TICK: Duration = Duration::from_millis(50);

async fn work() -> &'static str {
    std::thread::sleep(3 * TICK);
    yield_now().await;
    "done"
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    print!("{}", timeout(TICK, work()).await.unwrap_or("timed out"));
}
