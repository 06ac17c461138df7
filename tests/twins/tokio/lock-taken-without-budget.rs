use std::io::Write;
use tokio::sync::Mutex;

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

#[tokio::main(worker_threads = 4)]
async fn main() {
    let lock = Mutex::new(());
    let first = async {
        spend(128).await;
        let _guard = lock.lock().await;
        say("a");
    };
    let second = async {
        say("-");
        let _guard = lock.lock().await;
        say("b");
    };
    tokio::join!(first, second);
}
