// Six identical clients sleep, update a counter under a lock, and sleep again.
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::sleep;

const CLIENTS: u32 = 6;
const PAUSE: Duration = Duration::from_millis(100);

async fn client(counts: Arc<Mutex<(u32, u32)>>) {
    sleep(PAUSE).await;
    {
        let mut counts = counts.lock().await;
        let seen = counts.0;
        sleep(PAUSE).await;
        counts.0 = seen + 1;
    }
    sleep(PAUSE).await;
    counts.lock().await.1 += 1;
}

#[tokio::main]
async fn main() {
    let counts = Arc::new(Mutex::new((0, 0)));
    let mut clients = JoinSet::new();
    for _ in 0..CLIENTS {
        clients.spawn(client(counts.clone()));
    }
    clients.join_all().await;
    assert_eq!(*counts.lock().await, (CLIENTS, CLIENTS));
}
