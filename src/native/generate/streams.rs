//! Statements that close channels, and that loop over channels and generators.

use super::constructs::{brief, pause, until_deadline};
use super::interruptions::rivals;
use super::waits::reporting;
use super::writer::indented;
use super::{Template, Writer};

const CLOSES: &str = "let c = Channel(1)\nc.try_send(1)\nc.close()\nasync for x in c:\n  pass";
const GENERATES: &str = "async fn g():\n  yield 1\nasync for x in g():\n  pass";

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("close-on-receivers", 7, |writer| close_on_receivers(writer, 1)).needs(CLOSES),
    Template::new("close-on-senders", 5, |writer| close_on_senders(writer, 1)).needs(CLOSES),
    Template::new("try-send", 2, try_send).needs(CLOSES),
    Template::new("async-generator", 8, async_generator).needs(GENERATES),
    Template::new("generator", 3, generator).needs(GENERATES),
    Template::new("rendezvous", 4, |writer| writer.pick(&[close_on_receivers, close_on_senders])(writer, 0))
        .needs("Channel(0).close()"),
];

fn drain(writer: &mut Writer, channel: &str) -> String {
    let rest = if writer.chance(0.3) { brief(writer) } else { String::new() };
    format!("async for item in {channel}:\n{}{}", indented(&format!("print(item + 1)\n{rest}")), writer.mark())
}

fn receive(writer: &mut Writer, channel: &str) -> String {
    if writer.chance(0.6) { drain(writer, channel) } else { reporting(&format!("print(1 + await {channel}.recv())\n")) }
}

fn send(writer: &mut Writer, channel: &str) -> String {
    let item = writer.pick(&[1, 2, 3]);
    if writer.chance(0.4) {
        format!("print({channel}.try_send({item}))\n")
    } else {
        reporting(&format!("await {channel}.send({item})\n"))
    }
}

/// Closes a channel, and may go on using it.
fn close(writer: &mut Writer, channel: &str) -> String {
    let after = match writer.pick(&[0, 0, 1, 2, 2, 3]) {
        0 => writer.mark(),
        1 => send(writer, channel),
        2 => receive(writer, channel),
        _ => format!("{channel}.close()\n"),
    };
    format!("{channel}.close()\n{after}")
}

/// Tasks that receive from a channel, which may have only this much room. It gets a few items and is closed.
fn close_on_receivers(writer: &mut Writer, room: u32) -> Option<String> {
    let channel = writer.name("q");
    let rivals = rivals(writer, &channel, |writer| receive(writer, &channel))?;
    let is_narrow = writer.chance(0.5);
    let mut lines = String::new();
    for _ in 0..writer.pick(&[0, 1, 2, 2]) {
        // With no receiver left, a send that waits for room would wait for good.
        lines += &if is_narrow { format!("print({channel}.try_send(4))\n") } else { send(writer, &channel) };
        if writer.chance(0.3) {
            lines += &pause(writer);
        }
    }
    lines += &close(writer, &channel);
    let room = if is_narrow { room.to_string() } else { String::new() };
    Some(format!("let {channel} = Channel({room})\n{}", rivals.woken_by(writer, &lines)))
}

/// Tasks that send more than a channel has room for, until it is closed.
fn close_on_senders(writer: &mut Writer, room: u32) -> Option<String> {
    let channel = writer.name("q");
    let sends = |writer: &mut Writer| reporting(&format!("await {channel}.send(5)\n")) + &send(writer, &channel);
    let rivals = rivals(writer, &channel, sends)?;
    let first = match writer.pick(&[0, 1, 2]) {
        0 => String::new(),
        1 => format!("print({channel}.try_send(6))\n"),
        _ => until_deadline(writer, &format!("{channel}.recv()")),
    };
    let lines = first + &close(writer, &channel);
    Some(format!("let {channel} = Channel({room})\n{}", rivals.woken_by(writer, &lines)))
}

/// Into a channel that other statements use too.
fn try_send(writer: &mut Writer) -> Option<String> {
    let (name, value) = writer.pick(&[("mail", "Channel()"), ("slot", "Channel(1)")]);
    Some(format!("print({}.try_send(9))\n", writer.global(name, value)))
}

/// The body of a generator of two items, with what `between` gives around them. It may fail, and may clean up.
fn yields(writer: &mut Writer, between: fn(&mut Writer) -> String, clean_up: fn(&mut Writer) -> String) -> String {
    let end = writer.pick(&["", "", "", "return\n", "throw \"g\"\n"]);
    let lines = format!("{}yield 1\n{}yield 2\n{end}", between(writer), between(writer));
    if writer.chance(0.3) {
        return lines;
    }
    format!("try:\n{}finally:\n{}", indented(&lines), indented(&clean_up(writer)))
}

/// A loop over a generator, which may be left early.
fn walk(writer: &mut Writer, keywords: &str, generator: &str) -> String {
    let item = writer.name("v");
    let body = writer.repeated(2, |writer| {
        let rest = match writer.pick(&[0, 1, 2, 3, 3]) {
            0 => String::new(),
            1 => pause(writer),
            2 => writer.statements(1),
            _ => writer.jump(),
        };
        format!("print({item})\n{rest}")
    });
    format!("{keywords} {item} in {generator}:\n{body}{}", writer.mark())
}

fn generator(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let lines = yields(writer, |writer| writer.mark(), |writer| writer.mark());
    let generator = writer.define_with("fn", "", &lines);
    Some(walk(writer, "for", &generator))
}

/// It may hold a lock or relay another, and its loop may be in a task that is cut short.
fn async_generator(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let clean_up = |writer: &mut Writer| if writer.has("finally-awaits") { brief(writer) } else { writer.mark() };
    let mut lines = yields(writer, brief, clean_up);
    match writer.pick(&[0, 0, 0, 1, 2]) {
        0 => {}
        1 => lines = format!("with {}:\n{}", writer.global("source", "Semaphore(2)"), indented(&lines)),
        _ => lines = format!("async for item in {}:\n  yield item + 2\n", writer.define("", &lines)),
    }
    let generator = writer.define("", &lines);
    let consume = |writer: &mut Writer| format!("async for item in {generator}:\n{}", indented(&brief(writer)));
    Some(match writer.chance(0.4).then(|| rivals(writer, "", consume)).flatten() {
        Some(rivals) => rivals.woken_by(writer, ""),
        None => walk(writer, "async for", &generator),
    })
}
