use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let hog = tokio::spawn(async {
        sleep(TICK).await;
        thread::sleep(7 * TICK);
        say("H");
    });
    let sleeper = tokio::spawn(async {
        sleep(2 * TICK).await;
        say("S");
    });
    thread::sleep(4 * TICK);
    say("M");
    tokio::spawn(async {}).await.unwrap();
    hog.await.unwrap();
    sleeper.await.unwrap();
}
