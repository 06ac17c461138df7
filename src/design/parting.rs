//! Two executions that are alike for as long as they can be, and the place where a choice parts them.

use std::collections::{BTreeMap, BTreeSet};

use crate::explore::{Budget, Execution, Outcome, OutcomeSet, Run, Side, witness};
use crate::syntax::Span;
use crate::tower::{Choice, Event, Rule, System};

/// How many outcomes are looked through for the nearest one.
const MOST_OUTCOMES: usize = 10_000;
/// How many steps of an execution are looked at. One that runs for ever has shown all that it does by then.
const MOST_STEPS: usize = 100_000;

/// An execution in each of two systems, of which only one could have had the outcome that it has.
pub(super) struct Parting<'s>([Track<'s>; 2]);

struct Track<'s> {
    system: &'s System,
    run: Option<Run>,
    /// The rules of each step, and their places.
    steps: Vec<Vec<(&'static Rule, Option<Span>)>>,
    /// How many steps it takes for the output to depart from the other's. If it never does, all of them.
    departure: usize,
}

impl<'s> Parting<'s> {
    /// Runs the system on one side to the outcome, and the other to that outcome of its own which starts most like it.
    pub fn new(
        systems: [&'s System; 2],
        sets: [&OutcomeSet; 2],
        outcome: &Outcome,
        side: Side,
        budget: &Budget,
    ) -> Self {
        let lacking = usize::from(side == Side::Left);
        let others = sets[lacking].iter().take(MOST_OUTCOMES);
        let nearest = others.min_by_key(|other| std::cmp::Reverse(alike(&other.output, &outcome.output)));
        let agreed = nearest.as_ref().map_or(0, |other| alike(&other.output, &outcome.output));
        Self([0, 1].map(|index| {
            let goal = if index == lacking { nearest.as_ref() } else { Some(outcome) };
            Track::new(
                systems[index],
                goal.and_then(|goal| witness(systems[index], goal, budget).ok()?),
                agreed,
                budget,
            )
        }))
    }

    pub fn runs(&self) -> [Option<Run>; 2] {
        self.0.each_ref().map(|track| track.run.clone())
    }

    /// The last place, before the outputs part, at which a dimension's rules apply and have other consequences on the
    /// two sides. Failing that it is the last at which they apply at all, and then the place where the outputs part.
    pub fn place(&self, dimension: &str) -> Option<Span> {
        let [first, second] = &self.0;
        let own = [first.rules_for(dimension, second), second.rules_for(dimension, first)].concat();
        let uses = || self.0.iter().flat_map(|track| track.backwards().filter(|(rule, _)| own.contains(rule)));
        let telling = uses().find(|&(_, span)| first.consequences(&own, span) != second.consequences(&own, span));
        let last = || self.0.iter().min_by_key(|track| track.departure == track.steps.len())?.backwards().next();
        telling.or_else(|| uses().next()).or_else(last).map(|(_, span)| span)
    }
}

impl<'s> Track<'s> {
    fn new(system: &'s System, run: Option<Run>, agreed: usize, budget: &Budget) -> Self {
        let (mut execution, mut steps, mut departure) = (Execution::within(system, budget), Vec::new(), None);
        let mut places = BTreeMap::new();
        while steps.len() < MOST_STEPS
            && run.as_ref().is_some_and(|run| matches!(execution.follow(&run.schedule), Ok(Some(_))))
        {
            let mut applied = Vec::new();
            for event in &execution.effects.events {
                match *event {
                    // A task that is ending is no longer anywhere, so it counts as being where it last was.
                    Event::Applied { rule, task, span } => {
                        places.extend(task.zip(span));
                        applied.push((rule, span.or_else(|| places.get(&task?).copied())));
                    }
                    // What follows the print that departs comes too late to be its cause.
                    Event::Printed(_) if departure.is_none() && execution.state.output().len() > agreed => {
                        steps.push(std::mem::take(&mut applied));
                        departure = Some(steps.len());
                    }
                    _ => {}
                }
            }
            steps.push(applied);
        }
        Self { system, run, departure: departure.unwrap_or(steps.len()), steps }
    }

    /// The rules of its choice on a dimension: those that the language goes to first, and any that only it has.
    fn rules_for(&self, dimension: &str, other: &Self) -> Vec<&'static Rule> {
        let (own, others) = (self.system.language(), other.system.language());
        let (same_entries, shared) = (entries(others.choice(dimension)), others.rules());
        let first = entries(own.choice(dimension)).into_iter().filter(|rule| !same_entries.contains(rule));
        let later =
            own.choice(dimension).into_iter().flat_map(|choice| choice.rules).filter(|rule| !shared.contains(rule));
        first.chain(later.copied()).collect()
    }

    /// The rules that have a place in the program, from the departure back to the start.
    fn backwards(&self) -> impl Iterator<Item = (&'static Rule, Span)> {
        self.steps[..self.departure].iter().flatten().rev().filter_map(|&(rule, span)| Some((rule, span?)))
    }

    /// The other rules that follow, within a step, where one of `own` applies at a place.
    fn consequences(&self, own: &[&'static Rule], place: Span) -> BTreeSet<&'static str> {
        let applies = |&&(rule, span): &&(&'static Rule, Option<Span>)| own.contains(&rule) && span == Some(place);
        let following = self.steps.iter().flat_map(|step| step.iter().skip_while(|applied| !applies(applied)));
        following.filter(|(rule, _)| !own.contains(rule)).map(|(rule, _)| rule.name).collect()
    }
}

/// The rules that a choice gives to forms and hooks, or puts in place of others.
fn entries(choice: Option<&Choice>) -> Vec<&'static Rule> {
    let Some(choice) = choice else { return Vec::new() };
    let hooks = choice.hooks.iter().map(|answer| answer.rule).chain(choice.replaces.iter().map(|&(_, rule)| rule));
    choice.forms.iter().map(|meaning| meaning.rule).chain(hooks).collect()
}

/// How many bytes two texts start with in common.
fn alike(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}
