// Does the frame survive a timeout, if the connection keeps its header?
// The future then holds nothing across an await, so dropping it loses nothing.

use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

struct Connection {
    parts: mpsc::Receiver<&'static str>,
    header: Option<&'static str>,
}

impl Connection {
    async fn read_frame(&mut self) -> Option<String> {
        if self.header.is_none() {
            self.header = Some(self.parts.recv().await?);
        }
        let body = self.parts.recv().await?;
        let header = self.header.take()?;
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

    let mut connection = Connection { parts, header: None };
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

// expect tokio-current-thread exact busy outcomes: "still waiting\nSome(\"header body\")\n"
