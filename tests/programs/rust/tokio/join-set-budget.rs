// Does `join_next` spend the task's budget?
use tokio::sync::Mutex;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut set = tokio::task::JoinSet::new();
    for _ in 0..10 {
        set.spawn(async {});
    }
    tokio::task::yield_now().await;
    let other = tokio::spawn(async { println!("B") });
    while let Some(r) = set.join_next().await {
        r.unwrap()
    }
    let m = Mutex::new(());
    for _ in 0..120 {
        let _g = m.lock().await;
    }
    println!("A");
    other.await.unwrap();
}
