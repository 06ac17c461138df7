//! Statements that cut work short, and that tell a timeout from a cancellation.

use super::basic::{awaited, bind, guarded, keep, new_task, timeout};
use super::constructs::{brief, operand, pause, until_deadline};
use super::writer::indented;
use super::{Template, Writer};

const FILTERS: &str = "try:\n  await timeout(1, f())\nexcept TimeoutError:\n  pass";
const SELECTS: &str = "select:\n  case f():\n    pass";

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("filter", 6, filter).needs(FILTERS),
    Template::new("interrupt", 6, interrupt).needs(FILTERS),
    Template::new("launch", 6, launch).needs("await launch(f())"),
    Template::new("select", 7, |writer| guarded(writer, 0.4, select)).needs(SELECTS),
    Template::new("select-in-a-loop", 3, select_in_a_loop).needs(SELECTS),
];

/// Starts one or two tasks that run what `write` gives, which may use the variables named in `parameters`.
/// Each may be cut short, by a deadline or, where the language can, by a cancellation.
pub(super) fn rivals(
    writer: &mut Writer,
    parameters: &str,
    mut write: impl FnMut(&mut Writer) -> String,
) -> Option<Rivals> {
    new_task(writer)?;
    let mut rivals = Rivals::default();
    for _ in 0..if writer.chance(0.4) && new_task(writer).is_some() { 2 } else { 1 } {
        let lines = write(writer);
        let mut call = writer.define(parameters, &lines);
        if writer.chance(0.3) {
            let lines = until_deadline(writer, &call);
            call = writer.define(parameters, &lines);
        }
        if writer.chance(0.3) {
            rivals.start += &format!("detach {call}\n");
            continue;
        }
        rivals.start += &bind(writer, (call, false));
        let task = writer.handles().last()?.name.clone();
        if writer.has("cancel") && writer.chance(0.5) {
            rivals.cancel += &format!("{task}.cancel()\n");
        }
    }
    Some(rivals)
}

/// The lines that start some tasks, and those that cancel some of them.
#[derive(Default)]
pub(super) struct Rivals {
    pub start: String,
    pub cancel: String,
}

impl Rivals {
    /// The tasks, and then the lines that they wait for. A cancellation comes just before those or just after.
    pub fn woken_by(self, writer: &mut Writer, lines: &str) -> String {
        let (first, second) = if writer.chance(0.5) { (&*self.cancel, lines) } else { (lines, &*self.cancel) };
        format!("{}{}{first}{second}{}", self.start, pause(writer), pause(writer))
    }
}

/// A `try` with one or more filtered clauses.
fn filtered(writer: &mut Writer, body: &str) -> String {
    let clauses: &[&str] = writer.pick(&[
        &["except TimeoutError"][..],
        &["except CancelledError"],
        &["except TimeoutError", "except CancelledError"],
        &["except CancelledError", "except Exception"],
        &["except TimeoutError", "except Exception"],
    ]);
    let mut text = format!("try:\n{body}");
    for clause in clauses {
        let (binding, end) = writer.pick(&[("", ""), ("", ""), (" as e", "print(e)\n"), (" as e", "throw e\n")]);
        text += &format!("{clause}{binding}:\n{}", indented(&(brief(writer) + end)));
    }
    text
}

fn filter(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let body = writer.block_with(|writer| {
        writer.chance(0.7).then(|| timeout(writer)).flatten().unwrap_or_else(|| writer.statements(2))
    });
    Some(filtered(writer, &body))
}

/// Tasks that have handlers for being cut short.
fn interrupt(writer: &mut Writer) -> Option<String> {
    let rivals = rivals(writer, "", |writer| {
        let body = if writer.chance(0.4) { awaited(writer.call()) } else { pause(writer) + &writer.mark() };
        filtered(writer, &indented(&body)) + &brief(writer)
    })?;
    Some(rivals.start + &brief(writer) + &rivals.cancel)
}

fn launch(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let (call, gives_value) = writer.call();
    let task = format!("launch({call})");
    Some(if writer.chance(0.2) { format!("{task}\n") } else { keep(writer, &task, gives_value) } + &writer.mark())
}

/// A branch of a `select`, whose block goes on with what `rest` gives.
fn case(writer: &mut Writer, (work, gives_value): (String, bool), rest: fn(&mut Writer) -> String) -> String {
    let item = writer.name("v");
    let (binding, first) = if gives_value {
        (format!("{item} = "), format!("print({item} + 1)\n"))
    } else {
        (String::new(), writer.mark())
    };
    format!("case {binding}{work}:\n{}", writer.block_with(|writer| first + &rest(writer)))
}

fn select(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    // The first is sure to end, as far as any call is.
    let mut works = vec![operand(writer)];
    for _ in 0..writer.pick(&[1, 1, 2]) {
        let work = match writer.pick(&[0, 1, 1, 2, 3]) {
            0 => (format!("sleep({})", writer.ticks()), false),
            1 => operand(writer),
            2 => (format!("{}.recv()", writer.global("mail", "Channel()")), true),
            _ => (format!("{}.send(8)", writer.global("slot", "Channel(1)")), false),
        };
        works.insert(writer.pick(&[0, works.len()]), work);
    }
    let rest = |writer: &mut Writer| match writer.pick(&[0, 0, 0, 1, 2]) {
        0 => String::new(),
        1 => writer.statements(1),
        _ => writer.jump(),
    };
    let cases: String = works.into_iter().map(|work| case(writer, work, rest)).collect();
    Some(format!("select:\n{}{}", indented(&cases), writer.mark()))
}

/// Receives against a timer, round after round, so that a loser may take the next item.
fn select_in_a_loop(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let channel = writer.name("q");
    let sends = pause(writer) + &awaited((format!("{channel}.send(1)"), false)) + &brief(writer);
    let sender = writer.define(&channel, &sends);
    let body = writer.repeated(2, |writer| {
        let works = [(format!("{channel}.recv()"), true), (format!("sleep({})", writer.ticks()), false)];
        let rest = |writer: &mut Writer| writer.pick(&["", "", "break\n", "continue\n"]).into();
        let cases = works.map(|work| case(writer, work, rest)).concat();
        format!("select:\n{}{}", indented(&cases), writer.mark())
    });
    Some(format!("let {channel} = Channel()\ndetach {sender}\nfor i in range(2):\n{body}"))
}
