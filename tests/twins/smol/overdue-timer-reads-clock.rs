use smol::{Timer, future};
use std::io::Write;
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

fn main() {
    smol::block_on(async {
        let timer = Timer::after(TICK);
        thread::sleep(2 * TICK);
        future::zip(
            async {
                timer.await;
                say("t");
            },
            async { say("o") },
        )
        .await;
    });
}
