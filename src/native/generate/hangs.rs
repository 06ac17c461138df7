//! Statements that hang on some schedules or in some runtimes, so that real runs test what the models say of hangs.

use super::basic::new_task;
use super::constructs::{brief, locked, meeting, pause};
use super::writer::indented;
use super::{Template, Writer};

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("miss-signal", 2, miss_signal),
    Template::new("keep-wait", 2, keep_wait),
    Template::new("cross-locks", 1, cross_locks),
    Template::new("hold-for-good", 1, hold_for_good),
];

/// A wait with no deadline, for a signal that may have come already.
fn miss_signal(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let meeting = meeting(writer);
    let body = pause(writer) + &meeting.signal;
    Some(format!("detach {}\n{}{}", writer.define("", &body), brief(writer), meeting.wait))
}

/// A wait that is made before its signal and awaited after it, which only some runtimes count from the call.
fn keep_wait(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let (name, value, wait, signal) = writer.pick(&[
        ("ready", "Event()", "ready.wait()", "ready.set()"),
        ("bell", "Notify()", "bell.wait()", "bell.notify_all()"),
        ("mail", "Channel()", "mail.recv()", "await mail.send(2)"),
    ]);
    writer.global(name, value);
    let (kept, between) = (writer.name("w"), if writer.chance(0.5) { brief(writer) } else { String::new() });
    let end = if writer.chance(0.5) { kept.clone() } else { format!("race({kept}, sleep({}))", writer.ticks()) };
    Some(format!("let {kept} = {wait}\n{between}{signal}\nawait {end}\n{}", writer.mark()))
}

/// Two tasks that take two locks in opposite orders.
fn cross_locks(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let locks = [writer.global("left", "Lock()"), writer.global("right", "Lock()")];
    let both = |writer: &mut Writer, first: usize| {
        let inner = format!("{}with {}:\n  {}", brief(writer), locks[1 - first], writer.mark());
        format!("with {}:\n{}", locks[first], indented(&inner))
    };
    let other = both(writer, 1);
    Some(format!("detach {}\n{}", writer.define("", &other), both(writer, 0)))
}

/// A task that takes the lock and waits for good, unless it is collected.
fn hold_for_good(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let body = format!("with {}:\n  await Event().wait()\n", writer.global("m", "Lock()"));
    Some(format!("detach {}\n{}{}", writer.define("", &body), brief(writer), locked(writer)))
}
