use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

const TICK: Duration = Duration::from_millis(50);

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

async fn limited() {
    if timeout(TICK, sleep(20 * TICK)).await.is_err() {
        say("late");
    }
}

async fn spender() {
    sleep(TICK).await;
    spend(127).await;
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut set = JoinSet::new();
    set.spawn(async {
        tokio::join!(limited(), spender());
    });
    set.spawn(async {
        sleep(2 * TICK).await;
        say("o");
    });
    set.spawn(async { thread::sleep(3 * TICK) });
    set.join_all().await;
}
