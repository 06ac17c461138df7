//! Statements that wait for a permit, for a future, or for a list of work.

use super::basic::{guarded, new_task};
use super::constructs::{brief, contend, pause, until_deadline};
use super::interruptions::rivals;
use super::writer::indented;
use super::{Template, Writer};

const HAS_SEMAPHORES: &str = "with Semaphore(1):\n  pass";
const HAS_FUTURES: &str = "let p = Future()\np.resolve(1)\nawait p.wait()";

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("share-permits", 4, |writer| contend(writer, with_permit)).needs(HAS_SEMAPHORES),
    Template::new("free-permits", 6, free_permits).needs(HAS_SEMAPHORES),
    Template::new("future", 8, future).needs(HAS_FUTURES),
    Template::new("await-future", 4, await_future).needs(HAS_FUTURES),
    Template::new("all-of-list", 6, |writer| guarded(writer, 0.5, all_of_list)).needs("await all([f()])"),
];

fn with_permit(writer: &mut Writer) -> String {
    let permits = writer.pick(&["Semaphore(1)", "Semaphore(2)"]);
    let body = brief(writer) + if writer.chance(0.1) { "throw \"s\"\n" } else { "" };
    format!("with {}:\n{}", writer.global("pool", permits), indented(&body))
}

/// Takes every permit while others come to want one, frees them all at once, and may want one again.
fn free_permits(writer: &mut Writer) -> Option<String> {
    let (semaphore, permits) = (writer.name("s"), writer.pick(&[1, 2, 2]));
    let enter = |writer: &mut Writer| format!("with {semaphore}:\n{}", indented(&brief(writer)));
    let rivals = rivals(writer, &semaphore, enter)?;
    let (before, after) = if writer.chance(0.5) { (&*rivals.cancel, "") } else { ("", &*rivals.cancel) };
    let held = (0..permits).fold(pause(writer) + before, |lines, _| format!("with {semaphore}:\n{}", indented(&lines)));
    let again = if writer.chance(0.5) { enter(writer) } else { writer.mark() };
    Some(format!("let {semaphore} = Semaphore({permits})\n{}{held}{after}{again}", rivals.start))
}

/// Lines that go on if an error ends these, and print it.
pub(super) fn reporting(lines: &str) -> String {
    format!("try:\n{}catch e:\n  print(e)\n", indented(lines))
}

/// Gives a future a result, and perhaps a second one.
fn settle(writer: &mut Writer, future: &str) -> String {
    let count = writer.pick(&[1, 1, 1, 2]);
    let line = |_| format!("{future}.{}\n", writer.pick(&["resolve(1)", "resolve(2)", "reject(\"r\")"]));
    reporting(&(0..count).map(line).collect::<String>()) + &writer.mark()
}

fn wait_for(writer: &mut Writer, future: &str) -> String {
    let work = match writer.pick(&[0, 0, 0, 1, 2]) {
        0 => format!("{future}.wait()"),
        1 => format!("shield({future}.wait())"),
        _ => format!("race({future}.wait(), io({}, 6))", writer.ticks()),
    };
    let line = format!("print(1 + await {work})\n");
    if writer.chance(0.7) { reporting(&line) } else { line }
}

/// Tasks that wait for a future, which this one settles.
fn future(writer: &mut Writer) -> Option<String> {
    let future = if writer.chance(0.2) { "answer".into() } else { writer.name("p") };
    let is_global = future == "answer";
    let rivals = rivals(writer, if is_global { "" } else { &future }, |writer| wait_for(writer, &future))?;
    let mut lines = settle(writer, &future);
    if writer.chance(0.3) {
        lines += &wait_for(writer, &future);
    }
    let text = rivals.woken_by(writer, &lines);
    if is_global {
        writer.global(&future, "Future()");
        return Some(text);
    }
    Some(format!("let {future} = Future()\n{text}"))
}

/// Waits for a future that another task settles, perhaps after a wait that gave up.
fn await_future(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let future = writer.name("p");
    let lines = pause(writer) + &settle(writer, &future);
    let start = format!("let {future} = Future()\ndetach {}\n", writer.define(&future, &lines));
    let first = match writer.pick(&[0, 1, 2]) {
        0 => brief(writer),
        1 => until_deadline(writer, &format!("{future}.wait()")),
        _ => {
            let kept = writer.name("w");
            format!("let {kept} = {future}.wait()\n{}{}", brief(writer), reporting(&format!("await {kept}\n")))
        }
    };
    Some(start + &first + &wait_for(writer, &future))
}

/// Gathers a list that is written out, or one that a loop fills and that may be empty.
fn all_of_list(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    writer.spend(0, 2)?;
    let start = writer.pick(&["", "", "spawn "]);
    if writer.chance(0.5) {
        let items = [1, 2].map(|result| {
            let end = if writer.chance(0.3) { format!("throw \"w{result}\"\n") } else { format!("return {result}\n") };
            let lines = brief(writer) + &end;
            format!("{start}{}", writer.define("", &lines))
        });
        let result = writer.name("r");
        return Some(format!("for {result} in await all([{}]):\n  print({result} + 1)\n", items.join(", ")));
    }
    let list = writer.name("jobs");
    let fill = writer.repeated(2, |writer| format!("{list}.append({start}{})\n", writer.call().0));
    let (rounds, mark) = (writer.pick(&[0, 1, 2, 2]), writer.mark());
    Some(format!("let {list} = []\nfor i in range({rounds}):\n{fill}{mark}print(len(await all({list})))\n"))
}
