use std::io::Write;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::task::yield_now;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

static FIRST: Notify = Notify::const_new();
static SECOND: Notify = Notify::const_new();

async fn step(name: &str) {
    SECOND.notified().await;
    say(name);
}

async fn worker() {
    tokio::join!(
        async {
            yield_now().await;
            say("y");
        },
        FIRST.notified()
    );
    tokio::join!(step("a"), step("b"), step("c"));
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let job = tokio::spawn(worker());
    tokio::spawn(async {
        FIRST.notify_waiters();
        sleep(TICK).await;
        SECOND.notify_waiters();
    });
    job.await.unwrap();
}
