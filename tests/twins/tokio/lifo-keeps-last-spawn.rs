use std::io::Write;
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn parent() {
    let first = tokio::spawn(async { say("a") });
    let second = tokio::spawn(async { say("b") });
    thread::sleep(3 * TICK);
    say("P");
    first.await.unwrap();
    second.await.unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    tokio::spawn(parent()).await.unwrap();
}
