use smol::channel;
use std::io::Write;

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

fn main() {
    smol::block_on(async {
        let (sender, receiver) = channel::unbounded();
        let first = sender.send("1");
        let second = sender.send("2");
        second.await.unwrap();
        first.await.unwrap();
        say(receiver.recv().await.unwrap());
        say(receiver.recv().await.unwrap());
    });
}
