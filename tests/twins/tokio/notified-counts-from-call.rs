use std::io::Write;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::timeout;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn report(waiting: impl Future) {
    say(if timeout(TICK, waiting).await.is_ok() { "heard" } else { "missed" });
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let notify = Notify::new();
    let early = notify.notified();
    notify.notify_waiters();
    let late = notify.notified();
    report(late).await;
    report(early).await;
}
