use event_listener::Event;

fn main() {
    let event = Event::new();
    println!("before anyone listens: {}", event.notify(1));
    let (first, second) = (event.listen(), event.listen());
    println!("one: {}, and again: {}", event.notify(1), event.notify(1));
    drop(first);
    smol::block_on(second);
    println!("the second got what the first dropped");
}
