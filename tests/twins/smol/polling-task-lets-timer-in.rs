use smol::{Timer, future};
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

use std::sync::atomic::{AtomicBool, Ordering};

static DONE: AtomicBool = AtomicBool::new(false);

async fn poller() {
    while !DONE.load(Ordering::SeqCst) {
        future::yield_now().await;
    }
    say("seen");
}

async fn setter() {
    Timer::after(TICK).await;
    say("set");
    DONE.store(true, Ordering::SeqCst);
}

fn main() {
    smol::block_on(async {
        for task in [smol::spawn(poller()), smol::spawn(setter())] {
            task.await;
        }
    });
}
