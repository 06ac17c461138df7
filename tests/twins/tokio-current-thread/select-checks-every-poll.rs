use std::io::Write;
use std::time::Duration;
use tokio::sync::{Mutex, Notify};
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

static NOTIFY: Notify = Notify::const_new();

async fn spend(units: u32) {
    let lock = Mutex::new(());
    for _ in 0..units {
        let _guard = lock.lock().await;
    }
}

async fn racer() {
    tokio::select! {
        _ = NOTIFY.notified() => {}
        _ = sleep(20 * TICK) => {}
    }
    say("r");
}

async fn spender() {
    NOTIFY.notified().await;
    spend(128).await;
    say("s");
}

async fn start() {
    NOTIFY.notified().await;
    tokio::spawn(async { say("o") });
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    tokio::spawn(async { NOTIFY.notify_waiters() });
    tokio::join!(racer(), spender(), start());
}
