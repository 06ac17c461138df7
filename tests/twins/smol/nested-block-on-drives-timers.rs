use smol::{Timer, future};
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn wait_for_child() -> &'static str {
    future::or(smol::spawn(async { "child" }), async {
        Timer::after(TICK).await;
        "late"
    })
    .await
}

fn main() {
    smol::block_on(async {
        smol::spawn(async { say(smol::block_on(wait_for_child())) }).await;
        say(smol::block_on(wait_for_child()));
    });
}
