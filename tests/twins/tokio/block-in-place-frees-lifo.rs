use std::io::Write;
use std::time::Duration;
use tokio::runtime::Handle;
use tokio::task::block_in_place;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn parent() {
    sleep(TICK).await;
    let job = tokio::spawn(async {
        say("a");
        sleep(TICK).await;
        say("b");
    });
    block_in_place(|| Handle::current().block_on(sleep(3 * TICK)));
    say("P");
    job.await.unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    tokio::spawn(parent()).await.unwrap();
}
