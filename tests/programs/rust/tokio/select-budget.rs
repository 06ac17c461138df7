// Does `select!` yield when the task's budget is spent?
use tokio::sync::Mutex;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let m = Mutex::new(());
    let other = tokio::spawn(async { println!("B") });
    for _ in 0..128 {
        let _g = m.lock().await;
    }
    tokio::select! { _ = async {} => {}, _ = async {} => {} }
    println!("A");
    other.await.unwrap();
}
