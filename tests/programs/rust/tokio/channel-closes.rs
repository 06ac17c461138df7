// Does a channel close when the task with its sender fails?
use tokio::sync::mpsc;

#[tokio::main]
async fn main() {
    let (tx, mut rx) = mpsc::channel::<i32>(1);
    tokio::spawn(async move {
        Err::<(), _>("boom")?;
        tx.send(1).await.ok();
        Ok::<_, &str>(())
    });
    match rx.recv().await {
        Some(x) => println!("{x}"),
        None => println!("closed"),
    }
}
