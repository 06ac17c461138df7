// Can an idle worker take the task in a blocked worker's LIFO slot?
use std::time::Duration;
use tokio::time::sleep;

#[tokio::main]
async fn main() {
    tokio::spawn(async {
        sleep(Duration::from_millis(100)).await;
        let child = tokio::spawn(async { println!("A") });
        std::thread::sleep(Duration::from_millis(400));
        println!("B");
        child.await.unwrap();
    })
    .await
    .unwrap();
}
