//! What to write instead of what another language would.

use crate::syntax::Error;
use crate::syntax::literal::ends_line;

const COMMENTS: &str = "a comment starts with `#`";

/// Words, symbols and methods, and the advice for an error at one of them.
const HABITS: &[(&str, &str)] = &[
    ("{ }", "a block is a `:` and then indented lines, with no braces"),
    (";", "write one statement on each line, with no `;`"),
    ("/*", COMMENTS),
    ("&&", "write `and`"),
    ("&", "there are no operators on bits; to join two tests, write `and`"),
    ("||", "write `or`; a function value is `lambda x: x + 1`"),
    ("|", "there are no operators on bits; to join two tests, write `or`; a function value is `lambda x: x + 1`"),
    ("!", "write `not x` to negate"),
    (".", "a `.` follows a value, as in `s.x`; for `...`, write `pass` in an empty block and `*xs` in a call"),
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("=", "compare with `==`; an assignment is a statement of its own"),
    ("++", "write `x += 1`"),
    ("**", "there is no power operator; multiply with `*`"),
    ("?", "write `a if test else b`; errors propagate by themselves"),
    ("function func", "write `fn name(x):`, or `lambda x: x + 1` for a function value"),
    ("-> :", "types are inferred, so leave annotations out; a `:` opens the block of an `if`, a loop or a function"),
    ("\\", "to continue a line, put the expression in parentheses"),
    ("@", "there are no decorators"),
    ("of", "a loop is `for x in list:` or `for i in range(n):`"),
    ("yield", "`yield x` is a statement of a generator, and `await yield()` lets other tasks run"),
    ("case", "a `case` belongs in the block of a `select:`"),
    ("as", "write `with lock:`, `group:` or `catch e:`, with no `as`"),
    ("const var val mut", "write `let x = value`; every variable can be assigned"),
    (
        "import from use using require",
        "a library is `import name`, at the top level; there is nothing to import for `sleep`, `spawn` and the rest",
    ),
    ("del", "there is no `del`; write `x = none` to let go of a value, or `d.pop(k)` to remove a key"),
    (",", "there are no tuples; write a list, `[a, b]`, or `assert test, \"text\"` with no parentheses"),
    ("<< >> ^ ~", "there are no operators on bits; write `*`, `//` and `%`"),
    ("min", "there is no built-in `min`; write `a if a < b else b`"),
    ("max", "there is no built-in `max`; write `a if a > b else b`"),
    ("abs", "there is no built-in `abs`; write `x if x >= 0 else -x`"),
    ("Math math", "there is only arithmetic; for the least of two, write `a if a < b else b`"),
    ("random", "write `choose(a, b)`, and each is explored"),
    (
        "sum any map filter sorted .map .filter .forEach .reduce .sort",
        "it is not built in, so write a loop: `for x in xs:`",
    ),
    ("enumerate zip reversed", "it is not built in, so write a loop: `for i in range(len(xs)):`"),
    ("list Array", "a list is `[a, b]`, or `[]` and a loop with `xs.append(x)`"),
    ("String repr", "write `str(x)`"),
    ("type typeof instanceof", "write `isinstance(x, C)`, for a class of the program's"),
    ("Queue", "write `Channel()`, with `await c.send(v)` and `await c.recv()`"),
    ("Mutex", "write `Lock()`, and `with lock:`"),
    ("TaskGroup", "write `group:`, and `spawn f()` in its block"),
    ("create_task ensure_future", "write `spawn f()`"),
    ("gather", "write `await all(a, b)`"),
    ("wait_for", "write `await timeout(n, f())`"),
    ("setTimeout", "write `await sleep(n)`, or `start_later(n, f)` for a callback"),
    ("round", "`a // b` rounds down, and `int(x)` towards zero"),
    ("dict set tuple", "there are lists, `[a, b]`, maps, `Map()`, sets, `Set()`, and structs, `{x: 1, y: 2}`"),
    ("match switch", "write `if` and `elif`"),
    (
        "asyncio trio anyio tokio smol Task Promise ::",
        "write `await sleep(n)`, `spawn f()`, `await all(a, b)`, `await race(a, b)` or `await timeout(n, f())`, with no prefix",
    ),
    ("time Thread", "write `block(n)` to hold the thread, and `now()` for the clock"),
    ("console Console println puts", "write `print(x)`"),
    ("null nil undefined", "write `none`"),
    ("new", "leave `new` out: write `Lock()`, or `throw \"text\"`"),
    (
        "Error ValueError RuntimeError KeyError IndexError TypeError",
        "define it, as in `class Failure(Exception): pass`, or throw any value: `throw \"text\"`",
    ),
    ("range", "`range` is only for loops: `for i in range(n):`"),
    ("loop", "write `while true:`"),
    ("elseif elsif", "write `elif`"),
    ("class struct", "a class starts with `class Name:`, and a struct is `{x: 1, y: 2}`"),
    ("this", "a method takes its object as its first parameter, `self`"),
    (".extend", "write `for x in more: list.append(x)`"),
    (
        ".remove .insert .clear",
        "a list only grows; `car(xs)` is its first item, and `cdr(xs)` a new list of the rest; a set has `discard`",
    ),
    (".keys .values .items", "write `for k in d:`, and `d[k]` for the value"),
    (".set_result .set_exception", "write `f.resolve(v)` or `f.reject(e)`"),
    (".push", "write `list.append(x)`"),
    (".length .len .size", "write `len(x)`"),
    (".abort", "write `job.cancel()`"),
    (".acquire .release .lock", "write `with lock:`"),
    (".then .result", "write `await job`"),
    (".join", "to join text, write a loop with `+`; to wait for a task, write `await job`"),
    (".put .put_nowait .get_nowait", "a channel has `await c.send(v)`, `c.try_send(v)` and `await c.recv()`"),
    (
        ".upper .lower .split .strip .replace .startswith .toUpperCase .trim",
        "a string has no methods, but only `+`, `==` and `len`",
    ),
    (".includes .has", "write `x in xs`"),
    (".format .toString .to_string", "join text with `+` and `str`: `\"n = \" + str(n)`"),
    (
        "elif else",
        "it must follow the block of an `if`, at the same indentation; after a loop or a `try`, test a variable instead",
    ),
    ("catch except finally", "it must follow the block of a `try`, at the same indentation, with `finally` last"),
];

/// Adds advice to an error at a word or symbol, if that is a habit from another language.
pub(super) fn explain(error: Error, written: &str) -> Error {
    match HABITS.iter().find(|(habits, _)| habits.split(' ').any(|habit| habit == written)) {
        Some((_, advice)) => error.help(*advice),
        None => error,
    }
}

/// Adds advice to an error in what may be meant as a `//` comment.
pub(super) fn explain_slashes(error: Error, text: &str) -> Error {
    let before = text.get(..error.span.end as usize).unwrap_or_default();
    match before.rsplit(ends_line).next() {
        Some(line) if line.contains("//") && (error.help.is_none() || line.trim_start().starts_with("//")) => {
            error.help(format!("`//` divides; {COMMENTS}"))
        }
        Some(line) if line.contains(" // ") && error.help.as_ref().is_some_and(|own| own.starts_with("did you")) => {
            let slip = error.help.clone().unwrap_or_default();
            error.help(format!("{slip} `//` divides; {COMMENTS}"))
        }
        _ => error,
    }
}
