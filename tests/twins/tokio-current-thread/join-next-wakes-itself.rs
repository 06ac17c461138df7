use std::io::Write;
use tokio::sync::Mutex;
use tokio::task::{JoinSet, yield_now};

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn spend(units: u32) {
    let lock = Mutex::new(());
    for _ in 0..units {
        let _guard = lock.lock().await;
    }
}

async fn gather() {
    let mut set = JoinSet::new();
    set.spawn(async {});
    yield_now().await;
    tokio::spawn(async {
        say("o");
        tokio::spawn(async { say("l") });
    });
    spend(128).await;
    set.join_all().await;
    say("g");
}

async fn pause() {
    yield_now().await;
    yield_now().await;
    say("y");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    tokio::spawn(async { tokio::join!(gather(), pause()) }).await.unwrap();
}
