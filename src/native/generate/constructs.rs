//! Statements that race, gather, group, lock, signal, block and clean up.

use super::basic::{awaited, guarded, new_task, spawn, take};
use super::writer::indented;
use super::{Template, Writer};

const AWAITS_IN_CLEAN_UP: &str = "detach Event().wait()\ntry:\n  pass\nfinally:\n  await yield()";
const GIVES_UP: &str = "try:\n  await timeout(1, Event().wait())\ncatch e:\n  pass";
const POLLS: &str = "let done = [false]
async fn set():
  await sleep(1)
  done[0] = true
detach set()
while not done[0]:
  await yield()";
const IS_LEFT_BEHIND: &str = "detach Event().wait()";

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("race", 12, |writer| guarded(writer, 0.4, |writer| combine(writer, "race"))),
    Template::new("all", 7, |writer| guarded(writer, 0.5, |writer| combine(writer, "all"))),
    Template::new("group", 10, |writer| guarded(writer, 0.5, group)),
    Template::new("detach", 3, |writer| new_task(writer).map(|()| format!("detach {}\n", writer.call().0))),
    Template::new("shield", 3, |writer| guarded(writer, 0.3, shield)),
    Template::new("finally", 4, |writer| finally(writer, |writer| writer.mark())),
    Template::new("finally-awaits", 3, |writer| finally(writer, |writer| pause(writer) + &writer.mark()))
        .needs("try:\n  pass\nfinally:\n  await yield()"),
    Template::new("borrow-task", 5, borrow_task),
    Template::new("borrow-call", 7, borrow_call).needs("let c = f()\nawait borrow c"),
    Template::new("lock", 4, |writer| writer.has_room().map(|()| locked(writer))),
    Template::new("contend", 8, |writer| contend(writer, locked)),
    Template::new("pipe", 8, pipe),
    Template::new("gate", 3, gate),
    Template::new("signal", 2, |writer| Some(meeting(writer).signal)),
    Template::new("wait-for-a-time", 5, |writer| meet(writer, for_a_time)).needs(GIVES_UP),
    Template::new("wait-detached", 3, |writer| meet(writer, detached)).needs(IS_LEFT_BEHIND),
    Template::new("wait-unreachable", 1, unreachable).needs(IS_LEFT_BEHIND),
    Template::new("wait-unreachable-awaits", 1, unreachable_awaits).needs(AWAITS_IN_CLEAN_UP),
    Template::new("yield", 4, |_| Some("await yield()\n".into())),
    Template::new("block", 1, |writer| Some(format!("block({})\n", writer.ticks()))),
    Template::new("block-on", 2, block_on).needs("block_on(yield())"),
    Template::new("block-on-together", 1, block_on_together).needs("block_on(yield())"),
    Template::new("nested", 5, |writer| guarded(writer, 0.4, nested)),
    Template::new("kept", 5, |writer| guarded(writer, 0.3, kept)),
    Template::new("poll", 1, poll).needs(POLLS),
    Template::new("spend", 1, spend),
];

/// A line that may suspend.
pub(super) fn pause(writer: &mut Writer) -> String {
    if writer.chance(0.35) { "await yield()\n".into() } else { format!("await sleep({})\n", writer.ticks()) }
}

/// A few lines that need nothing from any other task.
pub(super) fn brief(writer: &mut Writer) -> String {
    match writer.pick(&[0, 1, 1, 2]) {
        0 => writer.mark(),
        1 => pause(writer) + &writer.mark(),
        _ => writer.mark() + &pause(writer),
    }
}

/// Something to await, and whether it gives an integer.
pub(super) fn operand(writer: &mut Writer) -> (String, bool) {
    let existing = writer.chance(0.25).then(|| take(writer)).flatten();
    let call = |writer: &mut Writer| (writer.chance(0.75) && new_task(writer).is_some()).then(|| writer.call());
    existing.or_else(|| call(writer)).unwrap_or_else(|| (format!("io({}, {})", writer.ticks(), writer.ticks()), true))
}

fn combine(writer: &mut Writer, form: &str) -> Option<String> {
    writer.has_room()?;
    let (operands, valued): (Vec<_>, Vec<_>) = (0..writer.pick(&[2, 2, 2, 3])).map(|_| operand(writer)).unzip();
    let (work, valued) = (format!("{form}({})", operands.join(", ")), valued.into_iter().all(|valued| valued));
    let text = if valued && form == "all" { format!("print((await {work})[1])\n") } else { awaited((work, valued)) };
    Some(text + &writer.mark())
}

/// Work that gives nothing, which may be a construct without its `await`.
fn work(writer: &mut Writer, depth: usize) -> String {
    match writer.pick(&[0, 1, 1, 1, 2, 3, 3, 4, 4, 5][..if depth > 0 { 10 } else { 5 }]) {
        1 if new_task(writer).is_some() => {
            let body = brief(writer) + if writer.chance(0.15) { "throw \"w\"\n" } else { "" };
            writer.define("", &body)
        }
        2 => "yield()".into(),
        3 => format!("race({}, {})", work(writer, depth - 1), work(writer, depth - 1)),
        4 => format!("shield({})", work(writer, depth - 1)),
        5 => format!("{}.send(3)", writer.global("mail", "Channel()")),
        _ => format!("sleep({})", writer.ticks()),
    }
}

/// A race or a gathering of such work, whose operands may be gatherings too.
fn combination(writer: &mut Writer) -> String {
    let (form, of_lists) = (writer.pick(&["race", "all"]), writer.chance(0.4));
    let mut operand = || if of_lists { format!("all({})", work(writer, 1)) } else { work(writer, 2) };
    format!("{form}({}, {})", operand(), operand())
}

fn nested(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    Some(format!("await {}\n{}", combination(writer), writer.mark()))
}

/// Work that is made first and awaited later, which shows when it starts.
fn kept(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let (name, work) = (writer.name("w"), if writer.chance(0.4) { combination(writer) } else { work(writer, 1) });
    Some(format!("let {name} = {work}\n{}await {name}\n{}", brief(writer), writer.mark()))
}

/// A loop that yields until a task has set a flag.
fn poll(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let (flag, ticks) = (writer.name("flag"), writer.ticks());
    let setter = writer.define(&flag, &format!("await sleep({ticks})\n{flag}[0] = true\n"));
    Some(format!("let {flag} = [false]\ndetach {setter}\nwhile not {flag}[0]:\n  await yield()\n{}", writer.mark()))
}

/// About as many awaits that need not wait as tokio allows in one poll.
fn spend(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let (lock, rounds) = (writer.name("own"), writer.pick(&[126, 127, 128, 129]));
    Some(format!("let {lock} = Lock()\nfor i in range({rounds}):\n  with {lock}:\n    pass\n{}", writer.mark()))
}
fn group(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let block = writer.block_with(|writer| {
        let mut text = format!("spawn {}\n", writer.call().0);
        text.extend((0..writer.pick(&[0, 1, 1, 2])).filter_map(|_| spawn(writer)));
        match writer.pick(&[0, 1, 1, 2, 3, 4]) {
            0 => text,
            4 => text + &pause(writer) + &spawn(writer).unwrap_or_default(),
            1 => text + &brief(writer),
            2 => text + &brief(writer) + &writer.jump(),
            _ => text + &take(writer).map(awaited).unwrap_or_default() + &writer.mark(),
        }
    });
    Some(format!("group:\n{block}{}", writer.mark()))
}

fn shield(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let (work, gives_value) =
        if writer.chance(0.2) { (format!("sleep({})", writer.ticks()), false) } else { writer.call() };
    let line = awaited((format!("shield({work})"), gives_value)) + &writer.mark();
    Some(if writer.chance(0.5) {
        line
    } else {
        format!("await timeout({}, {})\n", writer.ticks(), writer.define("", &line))
    })
}

fn finally(writer: &mut Writer, clean_up: fn(&mut Writer) -> String) -> Option<String> {
    writer.has_room()?;
    let body = writer.block_with(|writer| pause(writer) + &writer.statements(1));
    Some(format!("try:\n{body}finally:\n{}", indented(&clean_up(writer))))
}

/// A race that a borrowed operand may lose, and then perhaps an await of it.
fn borrow(writer: &mut Writer, (name, gives_value): (String, bool)) -> String {
    let race = format!("race(borrow {name}, io({}, 9))", writer.ticks());
    match gives_value {
        true => format!("if (await {race}) == 9:\n{}", indented(&(brief(writer) + &awaited((name, true))))),
        false => format!("await {race}\n{}", brief(writer)),
    }
}

fn borrow_task(writer: &mut Writer) -> Option<String> {
    let start = if writer.handle(true).is_some() { String::new() } else { spawn(writer)? };
    Some(start + &guarded(writer, 0.5, |writer| take(writer).map(|task| borrow(writer, task)))?)
}

/// The call may be in a block of its own, which drops it. Otherwise it keeps any lock that it holds.
fn borrow_call(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let (name, (call, gives_value)) = (writer.name("c"), writer.call());
    let text = format!("let {name} = {call}\n") + &borrow(writer, (name, gives_value));
    Some(if writer.chance(0.6) { format!("if true:\n{}", indented(&text)) } else { text })
}

pub(super) fn locked(writer: &mut Writer) -> String {
    format!("with {}:\n{}", writer.global("m", "Lock()"), indented(&brief(writer)))
}

/// Tasks that want what `locked` takes while this one has it, or at about that time.
pub(super) fn contend(writer: &mut Writer, locked: fn(&mut Writer) -> String) -> Option<String> {
    let mut text = String::new();
    for _ in 0..writer.pick(&[1, 2]) {
        if new_task(writer).is_some() {
            let body = locked(writer);
            let body = if writer.chance(0.3) { for_a_time(writer, &body) } else { body };
            text += &format!("{} {}\n", writer.pick(&["spawn", "detach"]), writer.define("", &body));
        }
    }
    (!text.is_empty()).then(|| text + &(0..writer.pick(&[1, 1, 2])).map(|_| locked(writer)).collect::<String>())
}

/// A task that sends two items, and as many receives.
fn pipe(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    writer.spend(0, 2)?;
    let channel = writer.name("q");
    let mut side = |operations: [String; 2]| -> String {
        let line = |operation: String| operation + &if writer.chance(0.4) { brief(writer) } else { String::new() };
        operations.map(line).concat()
    };
    let sends = side([1, 2].map(|item| format!("await {channel}.send({item})\n")));
    let receives = side([(); 2].map(|()| format!("print(await {channel}.recv())\n")));
    let (capacity, sender) = (writer.pick(&["", "1", "1"]), writer.define(&channel, &sends));
    let receiver = writer.define(&channel, &receives);

    let start = writer.pick(&["", "spawn "]);
    let both = writer.define(&channel, &format!("await all({start}{sender}, {receiver})\n"));
    // Without a shield, one side may be left waiting for another that was cancelled.
    let both = if writer.chance(0.6) { format!("shield({both})") } else { both };
    Some(format!("let {channel} = Channel({capacity})\nawait {both}\n"))
}

/// Tasks that wait for an event which is sure to be set.
fn gate(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let event = writer.name("g");
    let mut text = format!("let {event} = Event()\n");
    for _ in 0..if writer.chance(0.5) && new_task(writer).is_some() { 2 } else { 1 } {
        let body = format!("await {event}.wait()\n{}", brief(writer));
        text += &format!("detach {}\n", writer.define(&event, &body));
    }
    Some(format!("{text}try:\n{}finally:\n  {event}.set()\n{}", indented(&pause(writer)), writer.mark()))
}

/// The two sides of something that the whole program shares.
pub(super) struct Meeting {
    pub wait: String,
    pub signal: String,
}

pub(super) fn meeting(writer: &mut Writer) -> Meeting {
    let (name, value, wait, signal) = writer.pick(&[
        ("ready", "Event()", "await ready.wait()", "ready.set()"),
        ("bell", "Notify()", "await bell.wait()", "bell.notify_all()"),
        ("mail", "Channel()", "print(1 + await mail.recv())", "await mail.send(4)"),
        ("mail", "Channel()", "print(1 + await mail.recv())", "await mail.send(5)"),
    ]);
    writer.global(name, value);
    Meeting { wait: format!("{wait}\n{}", writer.mark()), signal: format!("{signal}\n") }
}

/// Waiters, and then what they wait for. Or else senders, into a channel that has too little room.
fn meet(writer: &mut Writer, start: fn(&mut Writer, &str) -> String) -> Option<String> {
    new_task(writer)?;
    let meeting = if writer.chance(0.3) {
        let slot = writer.global("slot", "Channel(1)");
        let wait = format!("await {slot}.send(6)\nawait {slot}.send(7)\n{}", writer.mark());
        Meeting { wait, signal: start(writer, &format!("print(await {slot}.recv())\n")) }
    } else {
        meeting(writer)
    };
    let mut text = String::new();
    for _ in 0..if writer.chance(0.4) && new_task(writer).is_some() { 2 } else { 1 } {
        let body = start(writer, &meeting.wait);
        text += &if body.starts_with("detach") { body } else { format!("detach {}\n", writer.define("", &body)) };
    }
    Some(text + &pause(writer) + &meeting.signal + &pause(writer))
}

/// Lines that run others until a deadline.
fn for_a_time(writer: &mut Writer, lines: &str) -> String {
    let call = writer.define("", lines);
    until_deadline(writer, &call)
}

/// Lines that await work until a deadline.
pub(super) fn until_deadline(writer: &mut Writer, call: &str) -> String {
    let ticks = writer.ticks();
    if writer.chance(0.5) {
        format!("await race({call}, sleep({ticks}))\n")
    } else {
        format!("try:\n  await timeout({ticks}, {call})\ncatch e:\n  {}", writer.mark())
    }
}

fn detached(writer: &mut Writer, lines: &str) -> String {
    format!("detach {}\n", writer.define("", lines))
}

/// A task that waits for an event which nothing else holds, with clean-up to do if it is collected.
fn unreachable(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let mut lines = format!("try:\n  await Event().wait()\nfinally:\n  {}", writer.mark());
    if writer.chance(0.3) {
        lines = format!("await {}\n", writer.define("", &lines));
    }
    Some(detached(writer, &lines) + &pause(writer))
}

/// The same, with clean-up that awaits or starts a task, and perhaps more around that.
fn unreachable_awaits(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let inner = format!("try:\n  await Event().wait()\nfinally:\n  {}", writer.mark());
    let clean_up = writer.mark() + &if writer.chance(0.3) { detached(writer, &inner) } else { pause(writer) };
    let mut lines = format!("try:\n  await Event().wait()\nfinally:\n{}", indented(&(clean_up + &writer.mark())));
    if writer.chance(0.5) {
        lines = format!("try:\n  await {}\nfinally:\n  {}", writer.define("", &lines), writer.mark());
    }
    Some(detached(writer, &lines) + &pause(writer))
}

fn block_on(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let body = brief(writer);
    let work = if writer.chance(0.3) { work(writer, 1) } else { writer.define("", &body) };
    Some(format!("block_on({work})\n"))
}

/// Two tasks that block at once, which uses up a pool of two.
fn block_on_together(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    writer.spend(0, 2)?;
    let body = format!("block_on(sleep({}))\n{}", writer.ticks(), writer.mark());
    let call = writer.define("", &body);
    Some(format!("await all(spawn {call}, spawn {call})\n"))
}
