//! Statements that choose, and that share fields, maps and values that may be `none`.

use super::basic::{awaited, branch, condition, new_task};
use super::constructs::{brief, pause};
use super::writer::indented;
use super::{Template, Writer};

const IS_ATOMIC: &str = "atomic:\n  pass";

pub(super) static TEMPLATES: &[Template] = &[
    Template::new("choose", 3, choose).needs("choose(1, 2)"),
    Template::new("atomic", 3, |writer| together(writer, atomic)).needs(IS_ATOMIC),
    Template::new("map", 3, |writer| together(writer, map)).needs(IS_ATOMIC),
    Template::new("field", 3, |writer| together(writer, field)).needs("let s = {x: 0}\ns.x = 1"),
    Template::new("optional", 2, |writer| together(writer, optional)).needs("let x = none\nx = 1"),
    Template::new("optional-task", 3, optional_task).needs("let t = none\nt = spawn f()\nawait t"),
];

fn choose(writer: &mut Writer) -> Option<String> {
    match writer.pick(&[0, 1, 2]) {
        0 => Some(format!("await sleep(choose({}, {}))\n", writer.ticks(), writer.ticks())),
        1 => Some("print(choose(\"x\", \"y\", \"z\"))\n".into()),
        _ => branch(writer, |_| "choose(true, false)".into()),
    }
}

/// What `write` gives, here and perhaps in another task too.
fn together(writer: &mut Writer, write: fn(&mut Writer) -> String) -> Option<String> {
    let mut text = String::new();
    if writer.chance(0.6) && new_task(writer).is_some() {
        let lines = pause(writer) + &write(writer);
        text = format!("detach {}\n{}", writer.define("", &lines), pause(writer));
    }
    Some(text + &write(writer))
}

fn atomic(writer: &mut Writer) -> String {
    let n = writer.global("n", "0");
    let rest = match writer.pick(&[0, 0, 1, 2]) {
        0 => format!("print({n})\n"),
        1 => format!("atomic:\n  {n} += 1\n{}", writer.mark()),
        _ => format!("if {n} == 1:\n  throw \"a\"\n"),
    };
    format!("atomic:\n{}", indented(&format!("{n} += 1\n{rest}")))
}

fn map(writer: &mut Writer) -> String {
    let table = writer.global("table", "Map()");
    let [key, other] = [(); 2].map(|()| writer.pick(&["\"k\"", "\"j\""]));
    let rest = match writer.pick(&[0, 1, 2, 3]) {
        0 => format!("print(len({table}))\n"),
        1 => format!("for key in {table}:\n  print(key)\n  {}", pause(writer)),
        2 => format!("print({table}.get({other}) is none)\n"),
        // A missing key is a fault, so no other thread may take it between the test and the use.
        _ => format!("atomic:\n  if {other} in {table}:\n    print({table}[{other}] + {table}.pop({other}))\n"),
    };
    format!("{table}[{key}] = {table}.get({key}, 0) + 1\n{rest}")
}

fn field(writer: &mut Writer) -> String {
    let (state, own) = (writer.global("state", "{count: 0, last: \"-\"}"), writer.name("own"));
    match writer.pick(&[0, 1, 2]) {
        0 => format!("{state}.count += 1\nprint({state}.count)\n"),
        1 => format!("{state}.count += await io({}, 2)\nprint({state}.count)\n", writer.ticks()),
        _ => format!("let {own} = {state}\n{own}.last = \"{own}\"\n{}print({state}.last)\n", brief(writer)),
    }
}

fn optional(writer: &mut Writer) -> String {
    let (latest, seen) = (writer.global("latest", "none"), writer.name("seen"));
    let (test, value) = (writer.pick(&["", " is not none"]), writer.pick(&[0, 1, 2]));
    let reset = if writer.chance(0.3) { format!("{}{latest} = none\n", pause(writer)) } else { String::new() };
    format!("let {seen} = {latest}\n{latest} = {value}\nif {seen}{test}:\n  print({seen} + 1)\n{reset}")
}

/// A task that is started only on some condition.
fn optional_task(writer: &mut Writer) -> Option<String> {
    new_task(writer)?;
    let (task, condition, (call, gives_value)) = (writer.name("job"), condition(writer), writer.call());
    let cancel = if writer.has("cancel") && writer.chance(0.4) { format!("{task}.cancel()\n") } else { String::new() };
    let (between, end) = (brief(writer), indented(&(cancel + &awaited((task.clone(), gives_value)))));
    Some(format!("let {task} = none\nif {condition}:\n  {task} = spawn {call}\n{between}if {task} is not none:\n{end}"))
}
