use smol::Timer;
use smol::lock::Mutex;
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

static LOCK: Mutex<()> = Mutex::new(());

async fn greedy() {
    for _ in 0..4 {
        let _guard = LOCK.lock().await;
        say("g");
        Timer::after(TICK).await;
    }
}

async fn patient() {
    let _guard = LOCK.lock().await;
    say("p");
}

async fn parent() {
    for task in [smol::spawn(greedy()), smol::spawn(patient())] {
        task.await;
    }
}

fn main() {
    smol::block_on(smol::spawn(parent()));
}
