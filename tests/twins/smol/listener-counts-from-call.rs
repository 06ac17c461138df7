use event_listener::{Event, EventListener};
use smol::{Timer, future};
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

async fn report(listener: EventListener) {
    let heard = async {
        listener.await;
        "heard"
    };
    let missed = async {
        Timer::after(TICK).await;
        "missed"
    };
    say(future::or(heard, missed).await);
}

fn main() {
    smol::block_on(async {
        let event = Event::new();
        let early = event.listen();
        event.notify(usize::MAX);
        let late = event.listen();
        report(late).await;
        report(early).await;
    });
}
