use smol::{Timer, future};
use std::io::Write;
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn sleeper(ticks: u32, name: &str) {
    Timer::after(ticks * TICK).await;
    say(name);
}

async fn hog() {
    Timer::after(TICK).await;
    thread::sleep(5 * TICK);
    future::yield_now().await;
    say("H");
}

fn main() {
    smol::block_on(async {
        let tasks = [smol::spawn(sleeper(3, "b")), smol::spawn(sleeper(2, "a")), smol::spawn(hog())];
        sleeper(4, "M").await;
        for task in tasks {
            task.await;
        }
    });
}
