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

async fn child() {
    tokio::join!(
        async {
            spend(50).await;
            say("a");
        },
        async { say("b") }
    );
}

async fn parent() {
    spend(100).await;
    tokio::spawn(child()).await.unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    tokio::spawn(parent()).await.unwrap();
}
