use std::io::Write;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::timeout;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn spin() {
    let lock = Mutex::new(());
    loop {
        let _guard = lock.lock().await;
    }
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    if timeout(TICK, spin()).await.is_err() {
        say("late");
    }
}
