// How much of the task's budget does `recv` spend?
use tokio::sync::mpsc;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (tx, mut rx) = mpsc::channel(100);
    for i in 0..70 {
        tx.send(i).await.unwrap()
    }
    tokio::task::yield_now().await;
    let other = tokio::spawn(async { println!("B") });
    for _ in 0..70 {
        rx.recv().await;
    }
    println!("A");
    other.await.unwrap();
}
