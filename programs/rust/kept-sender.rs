// Does a loop over a channel end when every worker has finished?
// Each worker has a clone of the sender, and `main` still has the original.

use tokio::sync::mpsc;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (sender, mut results) = mpsc::channel(2);
    for job in ["a", "b"] {
        let sender = sender.clone();
        tokio::spawn(async move {
            sender.send(job).await.unwrap();
        });
    }

    while let Some(job) = results.recv().await {
        println!("finished {job}");
    }
    println!("all done");
}

// expect tokio-current-thread exact busy outcomes: "finished a\nfinished b\n" deadlock
