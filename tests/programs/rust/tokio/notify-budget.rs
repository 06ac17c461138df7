// Does waiting for a `Notify` spend the task's budget?
use std::sync::Arc;
use tokio::sync::Mutex;
use tokio::sync::Notify;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (n, m) = (Arc::new(Notify::new()), Mutex::new(()));
    let n2 = n.clone();
    tokio::spawn(async move { n2.notify_waiters() });
    n.notified().await;
    let other = tokio::spawn(async { println!("B") });
    for _ in 0..128 {
        let _g = m.lock().await;
    }
    println!("A");
    other.await.unwrap();
}
