//! Statements that spawn, await, time out, cancel, throw, loop and share a variable.

use super::{Handle, Template, Writer};

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("print", 10, |writer| Some(writer.mark())),
    Template::new("sleep", 18, |writer| guarded(writer, 0.25, sleep)),
    Template::new("call", 5, |writer| guarded(writer, 0.4, call)),
    Template::new("late-await", 2, late_await),
    Template::new("spawn", 20, spawn),
    Template::new("spawn-and-forget", 3, spawn_and_forget),
    Template::new("spawn-many", 1, spawn_many),
    Template::new("join", 14, |writer| guarded(writer, 0.5, join)),
    Template::new("join-again", 3, |writer| guarded(writer, 0.5, join_again))
        .needs("let t = spawn f()\nawait t\nawait t"),
    Template::new("await-result", 2, |writer| take(writer).map(|(task, _)| format!("await_result({task})\n"))),
    Template::new("hand-over", 3, hand_over),
    Template::new("timeout", 7, |writer| guarded(writer, 0.8, timeout)),
    Template::new("timeout-on-task", 5, |writer| guarded(writer, 0.8, timeout_on_task))
        .needs("let t = spawn f()\nawait timeout(1, t)"),
    Template::new("cancel", 14, cancel).needs("let t = spawn f()\nt.cancel()"),
    Template::new("cancel-and-wait", 4, |writer| take(writer).map(|(task, _)| format!("await {task}.cancel()\n")))
        .needs("let t = spawn f()\nawait t.cancel()"),
    Template::new("is-cancelled", 4, |writer| branch(writer, |_| "cancelled()".into())).needs("cancelled()"),
    Template::new("try", 2, |writer| writer.has_room().map(|()| catch(writer.block(3), writer))),
    Template::new("shared", 5, shared),
    Template::new("if", 3, |writer| branch(writer, condition)),
    Template::new("loop", 3, repeat),
];

/// A statement that can raise, inside a `try` with this probability.
pub(super) fn guarded(writer: &mut Writer, often: f64, write: fn(&mut Writer) -> Option<String>) -> Option<String> {
    let text = write(writer)?;
    Some(if writer.has_room().is_some() && writer.chance(often) {
        catch(writer.block_with(|_| text), writer)
    } else {
        text
    })
}

fn catch(body: String, writer: &mut Writer) -> String {
    let handler = writer.block_with(|writer| {
        let mut text = if writer.chance(0.3) { "print(e)\n".into() } else { writer.mark() };
        if writer.chance(0.3) {
            text += &writer.statements(2);
        }
        text + writer.pick(&["", "", "", "", "throw e\n", "throw e\n", "throw \"z\"\n"])
    });
    format!("try:\n{body}{} e:\n{handler}", writer.pick(&["catch", "catch", "catch", "except Exception as"]))
}

/// A line that awaits something, and prints its result if it has one.
pub(super) fn awaited((operand, gives_value): (String, bool)) -> String {
    if gives_value { format!("print(await {operand})\n") } else { format!("await {operand}\n") }
}

fn sleep(writer: &mut Writer) -> Option<String> {
    Some(format!("await sleep({})\n", if writer.chance(0.04) { -1_i64 } else { writer.ticks().into() }))
}

fn call(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    Some(awaited(writer.call()))
}

/// A call and its await, with a print between that shows when the call starts.
fn late_await(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let (name, (call, gives_value)) = (writer.name("c"), writer.call());
    Some(format!("let {name} = {call}\n{}{}", writer.mark(), awaited((name.clone(), gives_value))))
}

/// Takes room for one more task.
pub(super) fn new_task(writer: &mut Writer) -> Option<()> {
    writer.has_room()?;
    writer.spend(0, 1)
}

pub(super) fn bind(writer: &mut Writer, (call, gives_value): (String, bool)) -> String {
    keep(writer, &format!("spawn {call}"), gives_value)
}

/// A line that gives a task a name, by which later statements find it.
pub(super) fn keep(writer: &mut Writer, task: &str, gives_value: bool) -> String {
    let name = writer.name("t");
    let text = format!("let {name} = {task}\n");
    writer.handles().push(Handle { name, gives_value, fresh: true });
    text
}

pub(super) fn spawn(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let call = writer.call();
    Some(bind(writer, call))
}

fn spawn_and_forget(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    Some(format!("spawn {}\n", writer.call().0))
}

fn spawn_many(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    writer.spend(0, 2)?;
    let (list, mut gives_value) = (writer.name("jobs"), false);
    let start = writer.repeated(2, |writer| {
        let call;
        (call, gives_value) = writer.call();
        format!("{list}.append(spawn {call})\n")
    });
    let finish = awaited(("job".into(), gives_value));
    Some(format!("let {list} = []\nfor i in range(2):\n{start}for job in {list}:\n  {finish}"))
}

/// A fresh task, which is about to be awaited.
pub(super) fn take(writer: &mut Writer) -> Option<(String, bool)> {
    let handle = writer.handle(true)?;
    handle.fresh = false;
    Some((handle.name.clone(), handle.gives_value))
}

fn join(writer: &mut Writer) -> Option<String> {
    take(writer).map(awaited)
}

fn join_again(writer: &mut Writer) -> Option<String> {
    writer.handle(false).map(|handle| awaited((handle.name.clone(), handle.gives_value)))
}

/// A task that is handed another, so that tasks wait in a chain.
fn hand_over(writer: &mut Writer) -> Option<String> {
    writer.handle(true)?;
    new_task(writer)?;
    let (name, gives_value) = take(writer)?;
    let call = writer.call_new(Some(Handle { name, gives_value, fresh: true }));
    Some(bind(writer, call))
}

fn within(writer: &mut Writer, (work, gives_value): (String, bool)) -> String {
    awaited((format!("timeout({}, {work})", writer.ticks()), gives_value))
}

pub(super) fn timeout(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let work = if writer.chance(0.15) { (format!("sleep({})", writer.ticks()), false) } else { writer.call() };
    Some(within(writer, work))
}

fn timeout_on_task(writer: &mut Writer) -> Option<String> {
    take(writer).map(|task| within(writer, task))
}

fn cancel(writer: &mut Writer) -> Option<String> {
    writer.handle(true).map(|handle| format!("{}.cancel()\n", handle.name))
}

fn shared(writer: &mut Writer) -> Option<String> {
    let n = writer.global("n", "0");
    Some(match writer.pick(&[0, 0, 1, 1, 2]) {
        0 => format!("{n} += 1\n"),
        1 => format!("print({n})\n"),
        _ => {
            let seen = writer.name("seen");
            format!("let {seen} = {n}\n{}{n} = {seen} + 1\n", sleep(writer)?)
        }
    })
}

pub(super) fn condition(writer: &mut Writer) -> String {
    format!("{} {}", writer.global("n", "0"), writer.pick(&["== 0", "== 0", "> 0", "< 2"]))
}

pub(super) fn branch(writer: &mut Writer, condition: fn(&mut Writer) -> String) -> Option<String> {
    writer.has_room()?;
    let condition = condition(writer);
    let yes =
        if writer.chance(0.4) { writer.block_with(|writer| writer.mark() + &writer.jump()) } else { writer.block(2) };
    let no = if writer.chance(0.4) { format!("else:\n{}", writer.block(2)) } else { String::new() };
    Some(format!("if {condition}:\n{yes}{no}"))
}

fn repeat(writer: &mut Writer) -> Option<String> {
    writer.has_room()?;
    let (counter, rounds) = (writer.name("i"), writer.pick(&[2, 2, 3]));
    let body = writer.repeated(rounds, |writer| writer.statements(2));
    Some(if writer.chance(0.5) {
        format!("for {counter} in range({rounds}):\n{body}")
    } else {
        format!("let {counter} = 0\nwhile {counter} < {rounds}:\n  {counter} += 1\n{body}")
    })
}
