use smol::lock::Semaphore;

async fn work(permits: &Semaphore, name: &str) {
    let permit = permits.acquire().await;
    print!("{name}");
    smol::future::yield_now().await;
    drop(permit);
    let _permit = permits.acquire().await;
    print!("{name}");
}

fn main() {
    let permits = Semaphore::new(2);
    smol::block_on(futures::future::join_all(["a", "b", "c"].map(|name| work(&permits, name))));
}
