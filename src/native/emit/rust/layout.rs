//! Leaves out what Rust does not need at the end of a block.

use crate::native::emit::text::lines;

/// The statements before the last, and the last.
fn split_last(body: &str) -> (&str, &str) {
    let starts = body.match_indices('\n').map(|(at, _)| at + 1);
    let last = starts.rev().find(|&at| !body[at..].starts_with([' ', '}', '\n']));
    last.map_or(("", body), |at| (&body[..at - 1], &body[at..]))
}

/// A body whose last statement is a block, without that block's braces: its variables are dropped first either way.
pub fn unbraced(body: &str) -> String {
    let (before, last) = split_last(body);
    let Some(inner) = last.strip_prefix("{\n").and_then(|rest| rest.strip_suffix('}')) else { return body.into() };
    let inner: Vec<_> = inner.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)).collect();
    lines(&[before, &unbraced(&inner.join("\n"))])
}

/// The same for a function, whose last `return` becomes its value.
pub fn function_body(body: &str) -> String {
    let (steps, end) =
        Some(split_last(body)).filter(|(_, end)| ["Ok(())", "unreachable!();"].contains(end)).unwrap_or((body, ""));
    let steps = unbraced(steps);
    match split_last(&steps) {
        (before, "return;") => before.into(),
        (before, last) if last.starts_with("return ") => lines(&[before, &last["return ".len()..last.len() - 1]]),
        _ => lines(&[&steps, end]),
    }
}
