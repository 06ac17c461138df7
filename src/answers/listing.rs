//! As many of some outcomes as fit a screen, in JSON.

use serde_json::{Value, json};

use super::question::Request;
use crate::explore::{Count, Exhibits, Outcome, OutcomeSet, Stop, Survey};
use crate::tower::{Data, Ending};
use crate::view::json::{completeness, merged};
use crate::view::lines::{self, Listing, Repeats};
use crate::view::{self, text};

/// The room for a set, in short outcomes, unless more is asked for, and at most.
const USUAL_ROOM: usize = 12;
const MOST_ROOM: usize = 3072;
const SHORT: usize = 16;
/// The room that an outcome takes if it is shown as lines.
const ROOM_FOR_LINES: usize = 3;
/// A longer output is not sent in full, so its run cannot be asked for.
const LONGEST_OUTPUT: usize = 32 << 10;
/// No more outcomes of a set are looked at once their outputs come to this.
const MOST_BYTES: usize = 4 << 20;

/// Lists the outcomes in one answer.
pub(super) struct Lister<'a> {
    request: &'a Request<'a>,
    /// The outcome that the lines of the others are marked against.
    base: Option<Outcome>,
}

impl<'a> Lister<'a> {
    /// One that marks no differences.
    pub fn new(request: &'a Request<'a>) -> Self {
        Self { request, base: None }
    }

    /// One that marks how lines differ from those of a survey's usual outcome.
    pub fn against(request: &'a Request<'a>, survey: Option<&Survey>, exhibits: &Exhibits) -> Self {
        let usual = survey.and_then(|own| lines::usual(own, exhibits, &request.budget.afterwards()));
        let lister = Self::new(request);
        Self { base: usual.map(|(base, _)| base).filter(|base| lister.has_lines(base)), ..lister }
    }

    fn has_lines(&self, outcome: &Outcome) -> bool {
        self.request.asked.source.syntax.is_real() || self.base.is_some() || outcome.output.contains('\n')
    }

    pub fn outcome(&self, outcome: &Outcome, repeats: Repeats) -> Value {
        let asked = &self.request.asked;
        let listing = Listing::new(&self.base.as_ref().unwrap_or(outcome).output, true, repeats);
        let ending = text::ending(&outcome.ending);
        let remark = match outcome.ending {
            _ if asked.source.syntax.is_real() => Some(listing.last_words(outcome)),
            Ending::Value(Data::Void) => None,
            _ => Some(ending.clone() + &text::repeats(&repeats(outcome))),
        };
        let problem = match &outcome.ending {
            Ending::Fault(fault) => Some(asked.problem(&text::fault(fault)).json()),
            _ => None,
        };
        json!({
            "output": (outcome.output.len() <= LONGEST_OUTPUT).then_some(&outcome.output),
            "ending": ending,
            "label": text::output(&outcome.output),
            "lines": self.has_lines(outcome).then(|| listing.json(&outcome.output)),
            "remark": remark,
            "kind": outcome.ending.name(),
            "problem": problem,
        })
    }

    fn room(&self) -> usize {
        self.request.question.limit.unwrap_or(USUAL_ROOM).min(MOST_ROOM)
    }

    /// The first of some outcomes, how many of them would usually be listed, and if there are more, how many in all.
    pub fn list(
        &self,
        outcomes: impl Iterator<Item = Outcome>,
        count: Count,
        stop: Option<Stop>,
        repeats: Repeats,
    ) -> Value {
        let (mut first, mut taken, mut usual) = (Vec::new(), 0, 0);
        for outcome in affordable(outcomes) {
            usual += usize::from(taken < USUAL_ROOM);
            taken += if self.has_lines(&outcome) { ROOM_FOR_LINES } else { 1 + text::outcome(&outcome).len() / SHORT };
            first.push(self.outcome(&outcome, repeats));
            if taken >= self.room() {
                break;
            }
        }
        let is_all = count <= first.len().into();
        let total = match count {
            Count::Infinite => "infinitely many".to_owned(),
            count => format!("{} {}", view::rounded(&count), if stop.is_none() { "in all" } else { "found" }),
        };
        let has_more = !is_all && taken >= self.room() && self.room() < MOST_ROOM;
        json!({"first": first, "usual": usual, "total": total, "is_all": is_all, "has_more": has_more})
    }

    /// The same for a set. Outputs in lines start with the base, and go on with those that tell most.
    pub fn set(&self, set: &OutcomeSet, stop: Option<Stop>, repeats: Repeats) -> Value {
        let Some(base) = &self.base else { return self.list(set.iter(), set.count(), stop, repeats) };
        let (listing, budget) = (Listing::new(&base.output, true, repeats), self.request.budget.afterwards());
        let others =
            listing.choose(set, affordable(set.iter()), Some(base), self.room().div_ceil(ROOM_FOR_LINES), &budget);
        self.list(set.contains(base).then(|| base.clone()).into_iter().chain(others), set.count(), stop, repeats)
    }

    pub fn survey(&self, survey: &Survey, repeats: Repeats) -> Value {
        let [on_time, late] = [&survey.on_time, &survey.rest].map(|set| self.set(set, survey.stop, repeats));
        merged(json!({"on_time": on_time, "late": late}), completeness(survey.stop))
    }
}

fn affordable(outcomes: impl Iterator<Item = Outcome>) -> impl Iterator<Item = Outcome> {
    outcomes.scan(0, |bytes, outcome| {
        let fits = *bytes < MOST_BYTES;
        *bytes += outcome.output.len();
        fits.then_some(outcome)
    })
}
