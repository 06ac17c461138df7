use tokio::sync::{AcquireError, Semaphore};

async fn work(permits: &Semaphore, name: &str) -> Result<(), AcquireError> {
    let permit = permits.acquire().await?;
    print!("{name}");
    tokio::task::yield_now().await;
    drop(permit);
    let _permit = permits.acquire().await?;
    print!("{name}");
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let permits = Semaphore::new(2);
    futures::future::try_join_all(["a", "b", "c"].map(|name| work(&permits, name))).await.unwrap();
}
