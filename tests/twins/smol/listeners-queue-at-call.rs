use event_listener::{Event, EventListener};
use smol::future;
use std::io::Write;

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn finish(listener: EventListener, name: &str) {
    listener.await;
    say(name);
}

async fn parent() {
    let event = Event::new();
    let first = event.listen();
    let second = event.listen();
    let a = smol::spawn(finish(second, "2"));
    let b = smol::spawn(finish(first, "1"));
    future::yield_now().await;
    event.notify(usize::MAX);
    a.await;
    b.await;
}

fn main() {
    smol::block_on(smol::spawn(parent()));
}
