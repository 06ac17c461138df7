// Does the loop end, if `main` drops its own sender first?
// The channel closes when the last worker drops its clone.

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
    drop(sender);

    while let Some(job) = results.recv().await {
        println!("finished {job}");
    }
    println!("all done");
}

// expect tokio-current-thread exact busy outcomes: "finished a\nfinished b\nall done\n"
