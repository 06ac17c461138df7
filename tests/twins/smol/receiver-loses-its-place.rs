use smol::{Timer, channel};
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn consumer(receiver: channel::Receiver<u32>, name: &str) {
    receiver.recv().await.unwrap();
    say(name);
}

async fn parent() {
    let (sender, receiver) = channel::unbounded();
    let tasks = ["a", "b", "c"].map(|name| smol::spawn(consumer(receiver.clone(), name)));
    for i in 0..3 {
        Timer::after(TICK).await;
        sender.send(i).await.unwrap();
    }
    for task in tasks {
        task.await;
    }
}

fn main() {
    smol::block_on(smol::spawn(parent()));
}
