// Three workers take five jobs from a bounded channel, and stop when it closes.
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinSet;

#[tokio::main]
async fn main() {
    let (sender, receiver) = mpsc::channel::<u32>(2);
    let receiver = Arc::new(Mutex::new(receiver));
    let mut workers = JoinSet::new();
    for _ in 0..3 {
        let receiver = receiver.clone();
        workers.spawn(async move {
            let mut sum = 0;
            loop {
                let Some(job) = receiver.lock().await.recv().await else { return sum };
                tokio::time::sleep(Duration::from_millis(100)).await;
                sum += job;
            }
        });
    }
    for job in 0..5 {
        sender.send(job).await.unwrap();
    }
    drop(sender);
    assert_eq!(workers.join_all().await.into_iter().sum::<u32>(), 10);
}
