use smol::Timer;
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn sleeper(name: &str) {
    Timer::after(TICK).await;
    say(name);
}

fn main() {
    smol::block_on(async {
        for task in ["a", "b", "c"].map(|name| smol::spawn(sleeper(name))) {
            task.await;
        }
    });
}
