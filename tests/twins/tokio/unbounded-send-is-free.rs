use std::io::Write;
use tokio::sync::mpsc;

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn churn() {
    let (sender, mut receiver) = mpsc::unbounded_channel();
    for i in 0..200 {
        sender.send(i).unwrap();
    }
    say("s");
    for _ in 0..128 {
        receiver.recv().await;
    }
    say("r");
    receiver.recv().await;
    say("!");
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    tokio::join!(churn(), async { say("o") });
}
