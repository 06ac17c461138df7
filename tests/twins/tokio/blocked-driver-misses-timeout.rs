use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::time::{sleep, timeout};

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let job = tokio::spawn(async {
        sleep(TICK).await;
        thread::sleep(4 * TICK);
        "done"
    });
    match timeout(3 * TICK, job).await {
        Ok(result) => say(result.unwrap()),
        Err(_) => say("late"),
    }
}
