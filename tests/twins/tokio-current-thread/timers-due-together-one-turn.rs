use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::task::{JoinSet, yield_now};
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut set = JoinSet::new();
    set.spawn(async {
        sleep(TICK).await;
        say("a");
        tokio::spawn(async { say("c") }).await.unwrap();
    });
    set.spawn(async {
        sleep(2 * TICK).await;
        say("b");
    });
    yield_now().await;
    thread::sleep(3 * TICK);
    set.join_all().await;
}
