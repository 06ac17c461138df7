use smol::{Timer, future};
use std::io::Write;
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn limited() -> &'static str {
    let timer = Timer::after(2 * TICK);
    let work = async {
        thread::sleep(2 * TICK);
        future::yield_now().await;
        "done"
    };
    future::or(work, async {
        timer.await;
        "late"
    })
    .await
}

fn main() {
    say(smol::block_on(smol::spawn(limited())));
}
