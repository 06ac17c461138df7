use std::time::Duration;

fn main() {
    smol::block_on(async {
        let (sender, receiver) = smol::channel::bounded(1);
        print!("{}", sender.try_send(1).is_ok());
        let job = smol::spawn(async move { sender.send(2).await });
        smol::Timer::after(Duration::from_millis(50)).await;
        receiver.close();
        while let Ok(item) = receiver.recv().await {
            print!("{item}");
        }
        if job.await.is_err() {
            print!("closed");
        }
    });
}
