// Three stages over channels of one item. The middle one fails, and the first stops when it sees that.
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::sleep;

const PAUSE: Duration = Duration::from_millis(100);

#[tokio::main]
async fn main() {
    let (raw, mut unparsed) = mpsc::channel::<u32>(1);
    let (parsed, mut unwritten) = mpsc::channel::<u32>(1);
    let reader = tokio::spawn(async move {
        for item in 0..5 {
            sleep(PAUSE).await;
            if raw.send(item).await.is_err() {
                break;
            }
        }
    });
    let parser = tokio::spawn(async move {
        while let Some(item) = unparsed.recv().await {
            sleep(PAUSE).await;
            if item == 2 {
                break;
            }
            parsed.send(item).await.unwrap();
        }
    });
    let mut written = Vec::new();
    while let Some(item) = unwritten.recv().await {
        sleep(2 * PAUSE).await;
        written.push(item);
    }
    reader.await.unwrap();
    parser.await.unwrap();
    assert_eq!(written, [0, 1]);
}
