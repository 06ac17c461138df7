use std::cell::Cell;
use tokio_util::task::LocalPoolHandle;

thread_local!(static CALLS: Cell<u32> = Cell::new(0));

async fn count() -> u32 {
    CALLS.replace(CALLS.get() + 1) + 1
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let pool = LocalPoolHandle::new(1);
    for _ in 0..2 {
        println!("call {}", pool.spawn_pinned(count).await.unwrap());
    }
    println!("here {}", count().await);
}
