//! Every `break` and `continue` is first written with its label. What it jumps out of then has the last word.

use crate::native::emit::text::braced;

/// A loop. It keeps its label only if it has a `switch`, which a bare `break` would leave instead.
pub fn labelled(label: Option<&str>, head: &str, body: &str) -> String {
    match label {
        Some(label) if body.lines().any(|line| line.trim_start().starts_with("switch ")) => {
            braced(&format!("{label}: {head}"), body)
        }
        _ => braced(head, &respelled(body, |jump, to| (Some(to) == label).then_some(jump))),
    }
}

/// A loop's body as that of a closure, which says whether to go on.
pub fn as_returns(body: &str) -> String {
    let is_inside = |label| body.lines().any(|line| line.trim_start().starts_with(&format!("{label}: ")));
    respelled(body, |jump, to| (!is_inside(to)).then_some(if jump == "break" { "return false" } else { "return true" }))
}

/// Replaces each jump for which `spell`, given its keyword and its label, has something else.
fn respelled<'b>(body: &'b str, spell: impl Fn(&'b str, &'b str) -> Option<&'b str>) -> String {
    let respell = |line: &'b str| {
        let jump = line.trim_start().split_once(' ').filter(|(word, _)| ["break", "continue"].contains(word));
        jump.and_then(|(jump, to)| spell(jump, to)).map_or(line.into(), |new| line.replace(line.trim_start(), new))
    };
    body.lines().map(respell).collect::<Vec<_>>().join("\n")
}
