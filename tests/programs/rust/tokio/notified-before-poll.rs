// Does `notify_waiters` reach a `Notified` that was never polled?
use tokio::sync::Notify;

#[tokio::main]
async fn main() {
    let n = Notify::new();
    let w = n.notified();
    n.notify_waiters();
    w.await;
    println!("woken");
}
