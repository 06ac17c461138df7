// Does a timer fire while the worker that drove the timers is blocked?
use std::time::Duration;
use tokio::time::sleep;

#[tokio::main]
async fn main() {
    let a = tokio::spawn(async {
        sleep(Duration::from_millis(100)).await;
        std::thread::sleep(Duration::from_millis(400));
        println!("B")
    });
    sleep(Duration::from_millis(200)).await;
    println!("A");
    a.await.unwrap();
}
