use std::io::Write;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn step(notify: &Notify, name: &str) {
    notify.notified().await;
    say(name);
}

async fn announce(notify: &Notify) {
    sleep(TICK).await;
    sleep(TICK).await;
    notify.notify_waiters();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let notify = Notify::new();
    tokio::join!(step(&notify, "a"), async {}, step(&notify, "b"), announce(&notify), step(&notify, "c"));
}
