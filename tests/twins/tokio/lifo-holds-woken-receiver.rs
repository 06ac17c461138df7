use std::io::Write;
use std::thread;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::sleep;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    let (sender, mut receiver) = mpsc::channel(1);
    let consumer = tokio::spawn(async move { say(receiver.recv().await.unwrap()) });
    let producer = tokio::spawn(async move {
        sleep(TICK).await;
        sender.send("got").await.unwrap();
        thread::sleep(2 * TICK);
        say("sent");
    });
    consumer.await.unwrap();
    producer.await.unwrap();
}
