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

async fn sleeper(ticks: u32, name: &str) {
    sleep(ticks * TICK).await;
    say(name);
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut set = JoinSet::new();
    set.spawn(sleeper(2, "b"));
    set.spawn(sleeper(1, "a"));
    set.spawn(async {
        thread::sleep(4 * TICK);
        yield_now().await;
        say("y");
    });
    sleeper(3, "M").await;
    set.join_all().await;
}
