use std::io::Write;
use std::time::Duration;
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep, timeout};

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

static NOTIFY: Notify = Notify::const_new();

async fn step(name: &str) {
    NOTIFY.notified().await;
    say(name);
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let (sender, mut receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        sleep(3 * TICK).await;
        sender.send(1).await.unwrap();
        sleep(2 * TICK).await;
        NOTIFY.notify_waiters();
    });
    if timeout(TICK, receiver.recv()).await.is_err() {
        say("-");
    }
    tokio::join!(step("a"), step("b"), step("c"));
}
