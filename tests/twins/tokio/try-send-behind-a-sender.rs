use std::pin::pin;
use std::time::Duration;

#[tokio::main]
async fn main() {
    let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
    print!("{}", sender.try_send(1).is_ok());
    let mut sending = pin!(sender.send(2));
    tokio::select! {
        _ = &mut sending => print!("sent"),
        _ = tokio::time::sleep(Duration::from_millis(50)) => print!("{}", receiver.recv().await.unwrap()),
    }
    print!("{}", sender.try_send(3).is_ok());
}
