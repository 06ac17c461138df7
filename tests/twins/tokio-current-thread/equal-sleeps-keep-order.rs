use std::io::Write;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut set = JoinSet::new();
    for name in ["a", "b", "c"] {
        set.spawn(async move {
            sleep(TICK).await;
            say(name);
        });
    }
    set.join_all().await;
}
