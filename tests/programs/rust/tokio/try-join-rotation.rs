// Which future does `try_join!` poll first the second time?
use std::sync::Arc;
use tokio::sync::Notify;

async fn step(e: &Notify, s: &str) -> Result<(), ()> {
    e.notified().await;
    println!("{s}");
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let n = Arc::new(Notify::new());
    let n2 = n.clone();
    tokio::spawn(async move { n2.notify_waiters() });
    tokio::try_join!(step(&n, "a"), step(&n, "b"), step(&n, "c")).unwrap();
}
