use event_listener::Event;
use smol::Timer;
use std::io::Write;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn say(text: &str) {
    print!("{text}");
    std::io::stdout().flush().unwrap();
}

static EVENT: Event = Event::new();

async fn announce() {
    let _unused = EVENT.listen();
    EVENT.notify(usize::MAX);
    smol::spawn(async {
        EVENT.listen().await;
        say("woken");
    })
    .detach();
    Timer::after(TICK).await;
}

fn main() {
    smol::block_on(async {
        let kept = EVENT.listen();
        announce().await;
        kept.await;
        Timer::after(TICK).await;
        say("end");
    });
}
