//! Why two models disagree, and the design space that the answer comes from.

use anstyle::Style;
use serde_json::{Value, json};

use super::json::{self, merged};
use super::layout::{Cell, labelled, row};
use super::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE, paint};
use super::{Answer, Page, Problem, Report, Status};
use crate::design::{Account, BLANK, Cause, Change, Space, Why};
use crate::explore::{Outcome, Side};
use crate::syntax::{Error, Source};
use crate::tower::Choice;

/// What the first model is called once it has some of the second's choices.
const HYBRID: &str = "that hybrid";

impl Report for Answer<Why> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        page.either(
            || merged(why_json(&self.source, self.pair(), &self.found), self.subject()),
            || why(&self.source, self.pair(), &self.found, page.width),
        )?;
        Ok(Status::done(self.found.stop))
    }
}

/// Each outcome that sets two models apart, and each choice behind it at its place in the program.
fn why(source: &Source, models: [&str; 2], why: &Why, width: usize) -> String {
    let names = models.map(text::safe);
    let [first, second] = &names;
    let mut report = String::from_iter(why.stop.map(|stop| text::incomplete(stop) + "\n"));
    let sentences = |words: &str| row([(width, &Cell::prose(Style::new(), words))]);
    if why.outcome.is_none() {
        report += &match why.stop {
            None => format!("{}: {first} and {second} have the same outcomes\n", paint(GOOD, "equal")),
            Some(_) => format!("{}: nothing certain sets {first} and {second} apart\n", paint(UNSURE, "unknown")),
        };
    }
    for (index, step) in why.steps().enumerate() {
        let Some((outcome, side)) = &step.outcome else { break };
        let (gap, label, own) =
            if index == 0 { ("", "different", &**first) } else { ("\n", "still different", HYBRID) };
        let when = if step.on_time { "on time, " } else { "" };
        report += &format!("{gap}{}: {when}{}\n", paint(BAD, label), only([own, second], outcome, *side));
        match &step.account {
            Some(account) => {
                report.extend(account.causes.iter().map(|own| cause(source, &names, own, width)));
                report += &format!("\n{}", sentences(&effect(&names, why, index)));
            }
            None if why.stop.is_none() => report += "No mix of their choices accounts for it.\n",
            None => report += "No choices that account for it were found.\n",
        }
    }
    report
}

/// The line that says which of two models has an outcome.
pub(super) fn only_in(names: [&str; 2], outcome: &Outcome, side: Side) -> String {
    format!("{}: {}\n", paint(BAD, "different"), only(names, outcome, side))
}

fn only([first, second]: [&str; 2], outcome: &Outcome, side: Side) -> String {
    let (has, lacks) = if side == Side::Left { (first, second) } else { (second, first) };
    format!("{has} has {}, and {lacks} does not", text::outcome(outcome))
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

/// What all the accounts come to, in a few sentences.
pub fn conclusion(names: &[String; 2], why: &Why) -> String {
    Vec::from_iter((0..why.accounts().count()).map(|index| effect(names, why, index))).join(" ")
}

/// What the account of one step comes to.
fn effect([first, second]: &[String; 2], why: &Why, index: usize) -> String {
    let Some(step @ Why { outcome: Some((outcome, side)), account: Some(account), .. }) = why.steps().nth(index) else {
        return String::new();
    };
    let changes = Vec::from_iter(account.causes.iter().map(|cause| cause.change));
    let which = format!("{}{}", text::outcome(outcome), if step.on_time { " on time" } else { "" });
    let effect = match (account.whole, side) {
        (Some(true), _) => format!("has exactly {second}'s outcomes"),
        (_, Side::Left) => format!("loses {which}"),
        (_, Side::Right) => format!("gains {which}"),
    };
    let mut text = format!("With {}{}, {first} {effect}.", listed(&changes), if index > 0 { " as well" } else { "" });
    let earlier = Vec::from_iter(why.accounts().take(index).flat_map(|account| &account.defaults));
    let defaults = Vec::from_iter(account.defaults.iter().filter(|own| !earlier.contains(own)).copied());
    if !defaults.is_empty() {
        text += &format!(" Its blanks are filled with {}.", listed(&defaults));
    }
    if !account.alternatives.is_empty() {
        let sets = account.alternatives.iter().map(|set| Vec::from_iter(dimensions(set)).join(" with "));
        text += &format!(" Changing {} instead would also account for it.", Vec::from_iter(sets).join(", or "));
    }
    if why.stop.is_some() && changes.len() > 1 {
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

/// `equal`, which is null if it is not known, the first `outcome` that only one has, all the `choices` that account
/// for the difference, and the `steps` by which they were found.
pub fn why_json(source: &Source, models: [&str; 2], why: &Why) -> Value {
    let outcome = |step: &Why| {
        let (outcome, side) = step.outcome.as_ref()?;
        let who = json!({"only_in": models[usize::from(*side == Side::Right)]});
        Some(merged(who, json::outcome(source, outcome)))
    };
    let equal = if why.outcome.is_some() { Some(false) } else { why.stop.is_none().then_some(true) };
    let cause = |cause: &Cause| {
        let sides =
            json!({"choice": cause.change.dimension, "from": cause.from.map(point), "to": cause.change.to.map(point)});
        merged(sides, cause.span.map_or(json!({"line": null, "column": null}), |span| json::place(source, span)))
    };
    let choices = |account: &Account| Vec::from_iter(account.causes.iter().map(|cause| cause.change.dimension));
    let others = |account: &Account| {
        json!({
            "alternatives": Value::from_iter(account.alternatives.iter().map(|set| Value::from_iter(dimensions(set)))),
            "runs": account.runs.each_ref().map(|run| run.as_ref().map(|run| json::run(source, run))),
        })
    };
    let step = |step: &Why| {
        let own = Vec::from_iter(step.account.iter().flat_map(choices));
        let difference = json!({"outcome": outcome(step)?, "on_time": step.on_time, "choices": own});
        Some(merged(difference, step.account.as_ref().map(others).unwrap_or_default()))
    };
    let answer = json!({
        "model": models[0], "against": models[1], "equal": equal, "outcome": outcome(why), "on_time": why.on_time,
        "choices": Value::from_iter(why.accounts().flat_map(choices)),
        "causes": Value::from_iter(why.accounts().flat_map(|account| &account.causes).map(cause)),
        "steps": Value::from_iter(why.steps().filter_map(step)), "hybrids": why.hybrids,
    });
    let last = why.accounts().last().map(|account| {
        let defaults = Value::from_iter(account.defaults.iter().map(|change| (change.dimension, change.point())));
        json!({"whole": account.whole, "defaults": defaults})
    });
    let parts = [Some(answer), last, why.account.as_ref().map(others)];
    parts.into_iter().flatten().fold(json::completeness(why.stop), merged)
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
