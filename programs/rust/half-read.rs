// Is half of a frame lost when its reader times out?
// The timeout drops the future, and with it the header that it has already taken.

use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

struct Connection {
    parts: mpsc::Receiver<&'static str>,
}

impl Connection {
    async fn read_frame(&mut self) -> Option<String> {
        let header = self.parts.recv().await?;
        let body = self.parts.recv().await?;
        Some(format!("{header} {body}"))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (peer, parts) = mpsc::channel(2);
    tokio::spawn(async move {
        peer.send("header").await.unwrap();
        sleep(Duration::from_millis(200)).await;
        peer.send("body").await.unwrap();
    });

    let mut connection = Connection { parts };
    let frame = match timeout(Duration::from_millis(100), connection.read_frame()).await {
        Ok(frame) => frame,
        Err(_) => {
            println!("still waiting");
            connection.read_frame().await
        }
    };
    println!("{frame:?}");
    assert!(frame.is_some(), "half of a frame was lost");
}

// expect tokio-current-thread exact busy outcomes: "still waiting\nNone\n" error "panicked: half of a frame was lost"
