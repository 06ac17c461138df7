use tokio::sync::mpsc;

async fn produce(sender: mpsc::Sender<i32>) -> Result<(), &'static str> {
    sender.send(1).await.unwrap();
    Err("boom")
}

#[tokio::main]
async fn main() {
    let (sender, mut receiver) = mpsc::channel(1);
    tokio::spawn(produce(sender));
    while let Some(item) = receiver.recv().await {
        print!("{item}");
    }
    print!("closed");
}
