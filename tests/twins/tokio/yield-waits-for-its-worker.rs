use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::task::yield_now;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn parent() {
    let hog = tokio::spawn(async {
        thread::sleep(2 * TICK);
        say("H");
    });
    yield_now().await;
    say("P");
    hog.await.unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    tokio::spawn(parent()).await.unwrap();
}
