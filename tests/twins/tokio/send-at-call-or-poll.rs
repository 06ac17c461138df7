use std::io::Write;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::timeout;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn report(item: impl Future<Output = Option<&'static str>>) {
    say(timeout(TICK, item).await.ok().flatten().unwrap_or("-"));
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let (unbounded, mut from_unbounded) = mpsc::unbounded_channel();
    let (bounded, mut from_bounded) = mpsc::channel(1);
    let sent = unbounded.send("u");
    let sending = bounded.send("b");
    report(from_unbounded.recv()).await;
    report(from_bounded.recv()).await;
    sent.unwrap();
    sending.await.unwrap();
    report(from_bounded.recv()).await;
}
