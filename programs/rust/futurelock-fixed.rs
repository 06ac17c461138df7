// Does the lock come free, if the future that lost the `select!` is dropped?
// That takes it out of the queue for the lock.

use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::sleep;

async fn work(name: &str, lock: &Mutex<()>) {
    let _guard = lock.lock().await;
    println!("{name} has the lock");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let lock = Arc::new(Mutex::new(()));
    let guard = lock.clone().lock_owned().await;
    tokio::spawn(async move {
        sleep(Duration::from_millis(200)).await;
        drop(guard);
    });

    let mut first = Box::pin(work("first", &lock));
    tokio::select! {
        _ = &mut first => {}
        _ = sleep(Duration::from_millis(100)) => {
            drop(first);
            work("second", &lock).await;
        }
    }
    println!("done");
}

// expect tokio-current-thread exact busy outcomes: "second has the lock\ndone\n"
