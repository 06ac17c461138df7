//! Why two models disagree, and the design space that the answer comes from.

use anstyle::Style;
use serde_json::{Value, json};

use super::json::{self, merged};
use super::layout::{Cell, labelled, row};
use super::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE, paint};
use crate::design::{Account, BLANK, Cause, Change, Refusal, Space, Why};
use crate::explore::{Outcome, Side};
use crate::syntax::{Error, Source};
use crate::tower::Choice;

/// The outcome that sets two models apart, and each choice behind it at its place in the program.
pub fn why(source: &Source, models: [&str; 2], why: &Why, width: usize) -> String {
    let names = models.map(text::safe);
    let [first, second] = &names;
    let mut report = match (&why.outcome, why.stop) {
        (Some((outcome, side)), _) => only_in([first, second], outcome, *side),
        (None, None) => format!("{}: {first} and {second} have the same outcomes\n", paint(GOOD, "equal")),
        (None, Some(_)) => format!("{}: nothing certain sets {first} and {second} apart\n", paint(UNSURE, "unknown")),
    };
    if let (Some((_, side)), Some(account)) = (&why.outcome, &why.account) {
        report.extend(account.causes.iter().map(|own| cause(source, &names, own, width)));
        let conclusion = conclusion(&names, *side, account, why.stop.is_none());
        report += &format!("\n{}", row([(width, &Cell::prose(Style::new(), &conclusion))]));
    } else if why.outcome.is_some() && why.stop.is_none() {
        report += "No mix of their choices accounts for it.\n";
    }
    report.extend(why.stop.map(|stop| format!("\n{}", text::incomplete(stop))));
    report
}

/// The line that says which of two models has an outcome.
pub(super) fn only_in([first, second]: [&str; 2], outcome: &Outcome, side: Side) -> String {
    let (has, lacks) = if side == Side::Left { (first, second) } else { (second, first) };
    format!("{}: {has} has {}, and {lacks} does not\n", paint(BAD, "different"), text::outcome(outcome))
}

fn cause(source: &Source, names: &[String; 2], cause: &Cause, width: usize) -> String {
    let place = Error::new(cause.span.unwrap_or_default(), cause.change.dimension);
    let side = |name: &str, choice: Option<&Choice>| {
        let (point, about) = choice.map_or((BLANK, "It has no such rule."), |choice| (choice.point, choice.about));
        (Cell::prose(FAINT, name), Cell::prose(STRONG, &format!("{point}:")).and(Cell::prose(Style::new(), about)))
    };
    let sides = [side(&names[0], cause.from), side(&names[1], cause.change.to)];
    format!("\n{}\n{}", source.render_as("because of", &place, true), labelled(&sides, width))
}

/// What an account comes to, in a few sentences. `side` has the outcome that it accounts for.
pub fn conclusion([first, second]: &[String; 2], side: Side, account: &Account, complete: bool) -> String {
    let changes = Vec::from_iter(account.causes.iter().map(|cause| cause.change));
    let effect = match (account.whole, side) {
        (Some(true), _) => format!("has exactly {second}'s outcomes"),
        (_, Side::Left) => "loses that outcome".to_owned(),
        (_, Side::Right) => "gains that outcome".to_owned(),
    };
    let rest =
        if account.whole == Some(false) { format!(", though it still differs from {second}") } else { String::new() };
    let mut text = format!("With {}, {first} {effect}{rest}.", listed(&changes));
    if !account.defaults.is_empty() {
        text += &format!(" Its blanks are filled with {}.", listed(&account.defaults));
    }
    if !account.alternatives.is_empty() {
        let sets = account.alternatives.iter().map(|set| Vec::from_iter(dimensions(set)).join(" with "));
        text += &format!(" Changing {} instead would also account for it.", Vec::from_iter(sets).join(", or "));
    }
    if !complete && changes.len() > 1 {
        text += " Fewer changes may do.";
    }
    text
}

/// `a`, `a and b`, `a, b and c`.
fn listed(changes: &[Change]) -> String {
    let mut lines: Vec<_> = changes.iter().map(Change::to_string).collect();
    let last = lines.pop().unwrap_or_default();
    if lines.is_empty() { last } else { format!("{} and {last}", lines.join(", ")) }
}

fn dimensions(changes: &[Change]) -> impl Iterator<Item = &'static str> {
    changes.iter().map(|change| change.dimension)
}

/// `equal`, which is null if it is not known, the `outcome` that only one has, and the `choices` that account for it.
pub fn why_json(source: &Source, models: [&str; 2], why: &Why) -> Value {
    let outcome = why.outcome.as_ref().map(|(outcome, side)| {
        merged(json!({"only_in": models[usize::from(*side == Side::Right)]}), json::outcome(source, outcome))
    });
    let equal = if outcome.is_some() { Some(false) } else { why.stop.is_none().then_some(true) };
    let causes = why.account.as_ref().map_or(&[][..], |account| &account.causes);
    let cause = |cause: &Cause| {
        let sides =
            json!({"choice": cause.change.dimension, "from": cause.from.map(point), "to": cause.change.to.map(point)});
        merged(sides, cause.span.map_or(json!({"line": null, "column": null}), |span| json::place(source, span)))
    };
    let answer = json!({
        "model": models[0], "against": models[1], "equal": equal, "outcome": outcome,
        "choices": Value::from_iter(causes.iter().map(|cause| cause.change.dimension)),
        "causes": Value::from_iter(causes.iter().map(cause)), "hybrids": why.hybrids,
    });
    let details = why.account.as_ref().map(|account| {
        json!({
            "whole": account.whole,
            "defaults": Value::from_iter(account.defaults.iter().map(|change| (change.dimension, change.point()))),
            "alternatives": Value::from_iter(account.alternatives.iter().map(|set| Value::from_iter(dimensions(set)))),
            "runs": account.runs.each_ref().map(|run| run.as_ref().map(|run| json::run(source, run))),
        })
    });
    merged(merged(answer, details.unwrap_or_default()), json::completeness(why.stop))
}

fn point(choice: &Choice) -> Value {
    json!({"point": choice.point, "about": choice.about})
}

/// Each `dimension`, with its `points`.
pub fn space_json(space: &Space) -> Value {
    let points = |dimension| Value::from_iter(space.points(dimension).into_iter().map(point));
    space
        .dimensions()
        .into_iter()
        .map(|dimension| json!({"dimension": dimension, "points": points(dimension)}))
        .collect()
}

/// `refused`, which is the reason, with `help` and the `dimensions` at fault.
pub fn refusal_json(refusal: &Refusal) -> Value {
    json!({"refused": refusal.reason, "help": refusal.help, "dimensions": refusal.dimensions})
}
