//! Mixes choices into a new model, or says why the mix makes no sense.

use std::fmt;

use super::BLANK;
use super::space::rank;
use crate::models::cancellation::forwarding::FORWARD_CANCELLATION;
use crate::models::dimensions::{awareness, destruction, direction, extent, persistence};
use crate::models::runtimes;
use crate::tower::{Choice, Language};

/// The dimensions that every program with a task or a sleep depends on.
const REQUIRED: [&str; 7] =
    ["eagerness", "suspension", "extent", "destruction", "propagation", "scheduler", "zero-delay"];

/// How a model that had no cancellation cancels, once a change makes it: as asyncio does.
static DEFAULTS: [&Choice; 4] =
    [&awareness::AWARE, &direction::BOTTOM_UP, &persistence::TRANSIENT, &FORWARD_CANCELLATION];

/// Pairs of choices that contradict each other, and how.
static CONTRADICTIONS: [(&Choice, &Choice, &str); 1] = [(
    &destruction::TERMINATED,
    &extent::SCOPED,
    "only the end of the process stops a task dead, and a scoped task must end before its function does",
)];

/// A new choice on a dimension, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The dimension.
    pub dimension: &'static str,
    /// The choice.
    pub to: Option<&'static Choice>,
}

impl From<&'static Choice> for Change {
    fn from(choice: &'static Choice) -> Self {
        Self { dimension: choice.dimension, to: Some(choice) }
    }
}

impl Change {
    /// The name of the point that it changes to.
    pub fn point(&self) -> &'static str {
        self.to.map_or(BLANK, |choice| choice.point)
    }
}

/// As a model file writes it.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = \"{}\"", self.dimension, self.point())
    }
}

/// Why some choices make no model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    /// The dimensions at fault. At least one of them must change.
    pub dimensions: Vec<&'static str>,
    /// The reason.
    pub reason: String,
    /// What to do about it.
    pub help: String,
}

impl Refusal {
    pub(super) fn new(dimensions: &[&'static str], reason: String, help: impl Into<String>) -> Self {
        Self { dimensions: dimensions.to_vec(), reason, help: help.into() }
    }

    fn of_pair(first: &'static Choice, second: &'static Choice, cause: &str) -> Self {
        let reason = format!("`{}` cannot go with `{}`: {cause}", Change::from(first), Change::from(second));
        let help = format!("change `{}` or `{}`", first.dimension, second.dimension);
        Self::new(&[first.dimension, second.dimension], reason, help)
    }
}

/// The changes that make one model's choices another's, the nine dimensions first.
pub fn changes(from: &Language, to: &Language) -> Vec<Change> {
    let mut dimensions: Vec<_> = from.choices().iter().chain(to.choices()).map(|choice| choice.dimension).collect();
    dimensions.sort_by_key(|dimension| rank(dimension));
    dimensions.dedup();
    let all = dimensions.into_iter().map(|dimension| Change { dimension, to: to.choice(dimension) });
    all.filter(|change| change.to != from.choice(change.dimension)).collect()
}

/// A model with some choices changed, or the reason that this makes no sense.
///
/// If that makes a model cancel tasks that never did, the blank dimensions of cancellation get asyncio's choices.
pub fn hybrid(base: &Language, changes: &[Change]) -> Result<Language, Refusal> {
    let mut language = base.clone();
    for change in changes {
        language = match change.to {
            Some(choice) => language.with(&[choice]),
            None => language.without(change.dimension),
        };
    }
    if let Some(blank) = REQUIRED.into_iter().find(|dimension| language.choice(dimension).is_none()) {
        let reason = format!("`{blank}` cannot be blank: no task could run without it");
        return Err(Refusal::new(&[blank], reason, "choose a point on it"));
    }
    let language = with_what_it_needs(language, changes)?;
    let choices = language.choices();
    if let Some((a, b, cause)) = CONTRADICTIONS.iter().find(|(a, b, _)| choices.contains(a) && choices.contains(b)) {
        return Err(Refusal::of_pair(a, b, cause));
    }
    for new in changes.iter().filter_map(|change| change.to) {
        if let Some((other, matter)) = choices.iter().find_map(|&other| Some((other, rivalry(new, other)?))) {
            return Err(Refusal::of_pair(new, other, &format!("each has its own rule for {matter}")));
        }
    }
    Ok(language)
}

fn with_what_it_needs(mut language: Language, changes: &[Change]) -> Result<Language, Refusal> {
    // Each choice, with the one among those that were asked for that brought it in.
    let mut pending: Vec<_> = language.choices().iter().rev().map(|&choice| (choice, choice)).collect();
    while let Some((choice, origin)) = pending.pop() {
        for &needed in choice.needs {
            if language.choice(needed).is_some() {
                continue;
            }
            let left_blank = changes.iter().any(|change| change.dimension == needed);
            let Some(&default) = DEFAULTS.iter().find(|default| default.dimension == needed && !left_blank) else {
                let reason = format!("`{}` means nothing while `{needed}` is blank", Change::from(origin));
                let help = format!("choose a point on `{needed}`, or change `{}`", origin.dimension);
                return Err(Refusal::new(&[origin.dimension, choice.dimension, needed], reason, help));
            };
            language = language.with(&[default]);
            pending.push((default, origin));
        }
    }
    Ok(language)
}

/// What two choices both decide, so that one would silently override the other. A runtime that has both means that.
fn rivalry(a: &'static Choice, b: &'static Choice) -> Option<String> {
    if a == b {
        return None;
    }
    let hook =
        a.hooks.iter().find(|own| b.hooks.iter().any(|other| other.topic == own.topic && other.rule != own.rule));
    let form = a.forms.iter().find(|meaning| b.forms.iter().any(|other| other.form == meaning.form));
    let matter = hook.map(|own| own.topic.purpose.to_owned()).or(form.map(|meaning| format!("`{}`", meaning.form)))?;
    let meant = runtimes().iter().any(|runtime| runtime.choices().contains(&a) && runtime.choices().contains(&b));
    (!meant).then_some(matter)
}
