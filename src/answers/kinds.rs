//! What the library makes of each kind of question. `playground/page/types.d.ts` has the shapes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Catalogue;
use super::question::{Answer, Asked, Question, located, problem, stopped};
use crate::explore::findings::{Audit, audit};
use crate::explore::trace::{Reachable, Stepper, Trace, plain_after, simplest_ending};
use crate::explore::{self, Budget, Count, Outcome, OutcomeSet, Repetition, Schedule, Stop, Survey};
use crate::models::DIMENSIONS;
use crate::native::{Target, emit};
use crate::syntax::{Syntax, print};
use crate::tower::{Data, Ending, Language};
use crate::view::json::{self, completeness, merged};
use crate::view::trace::{Frame, Told};
use crate::view::{self, text};
use crate::{design, examples};

/// How many short outcomes of a set are listed, unless more are asked for, and at most.
const LISTED: usize = 12;
const MOST_LISTED: usize = 500;
const SHORT: usize = 16;
/// A longer output is not sent in full, so its run cannot be asked for.
const LONGEST_OUTPUT: usize = 4096;
const MOST_STEPS: usize = 600;

/// A kind of question.
#[derive(Clone, Copy)]
pub struct Kind(fn(&Asked) -> Answer);

impl Kind {
    /// `compare`, `vary`, `why`, `findings`, `trace`, `moves`, `emit` or `translate`.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(Self(match name {
            "compare" => compare,
            "vary" => vary,
            "why" => why,
            "findings" => findings,
            "trace" => trace,
            "moves" => moves,
            "emit" => code,
            "translate" => translate,
            _ => return None,
        }))
    }

    /// Answers a question of this kind.
    pub fn answer(self, question: Question, catalogue: &Catalogue, budget: Budget) -> Answer {
        budget.in_time().map_err(stopped)?;
        self.0(&question.read(catalogue, budget)?)
    }
}

/// What is on offer before there is any program.
pub fn offer(catalogue: &Catalogue) -> Value {
    let model = |language: &Language| {
        let is_default = catalogue.runtimes.iter().any(|runtime| runtime.name == language.name);
        let emits = Target::of(language).is_some();
        json!({"name": language.name, "compared": is_default, "emits": emits, "choices": choices(language)})
    };
    let example = |example: &examples::Example| merged(json::example(example), json!({"text": example.program()}));
    let space = catalogue.space();
    json!({
        "models": Value::from_iter(space.models().iter().map(model)),
        "dimensions": DIMENSIONS,
        "space": view::space_json(&space),
        "examples": Value::from_iter(examples::ALL.iter().map(example)),
    })
}

fn choices(language: &Language) -> Value {
    language.choices().iter().map(|choice| (choice.dimension, choice.point)).collect()
}

/// What a run goes on printing after an outcome.
type Repeats<'a> = &'a dyn Fn(&Outcome) -> BTreeSet<Repetition>;
const UNTOLD: Repeats = &|_| BTreeSet::new();

fn outcome(outcome: &Outcome) -> Value {
    chip(outcome, UNTOLD)
}

fn chip(outcome: &Outcome, repeats: Repeats) -> Value {
    let ending = text::ending(&outcome.ending);
    let remark =
        (outcome.ending != Ending::Value(Data::Void)).then(|| ending.clone() + &text::repeats(&repeats(outcome)));
    json!({
        "output": (outcome.output.len() <= LONGEST_OUTPUT).then_some(&outcome.output),
        "ending": ending,
        "label": text::output(&outcome.output),
        "remark": remark,
        "kind": outcome.ending.name(),
    })
}

/// The first of some outcomes, and if there are more, how many in all. A long one takes the room of several.
fn listed(
    asked: &Asked,
    outcomes: impl Iterator<Item = Outcome>,
    count: Count,
    stop: Option<Stop>,
    repeats: Repeats,
) -> Value {
    let mut room = asked.question.limit.unwrap_or(LISTED).min(MOST_LISTED);
    let fits = |own: &Outcome| {
        let before = room;
        room = room.saturating_sub(1 + text::outcome(own).len() / SHORT);
        before > 0
    };
    let first: Vec<_> = outcomes.take_while(fits).map(|own| chip(&own, repeats)).collect();
    let total = match count {
        Count::Infinite => Some("infinitely many".to_owned()),
        count if count <= first.len().into() => None,
        count => Some(format!("{} {}", view::rounded(&count), if stop.is_none() { "in all" } else { "found" })),
    };
    json!({"first": first, "total": total})
}

fn set(asked: &Asked, set: &OutcomeSet, stop: Option<Stop>) -> Value {
    listed(asked, set.iter(), set.count(), stop, UNTOLD)
}

fn survey(asked: &Asked, survey: &Survey, repeats: Repeats) -> Value {
    let set = |set: &OutcomeSet| listed(asked, set.iter(), set.count(), survey.stop, repeats);
    let sets = json!({"on_time": set(&survey.on_time), "late": set(&survey.rest)});
    merged(sets, completeness(survey.stop))
}

fn compare(asked: &Asked) -> Answer {
    let found = explore::compare(&asked.program, &asked.catalogue.runtimes, asked.settings, &asked.budget);
    let group = |members: &Vec<usize>| {
        let names = Value::from_iter(members.iter().map(|&at| found.models[at].0.as_str()));
        Some(merged(
            json!({"models": names}),
            survey(asked, found.models[members[0]].1.as_ref().ok()?, &|own| found.repeats(members, own)),
        ))
    };
    let lacking = found.models.iter().filter_map(|(name, result)| {
        Some(merged(json!({"model": name}), located(&asked.source, result.as_ref().err()?)))
    });
    let grave = found.symptoms().map(|(_, symptom, _)| symptom.is_failure()).max();
    let groups = Value::from_iter(found.groups.iter().filter_map(group));
    Ok(merged(
        json!({"groups": groups, "grave": grave, "unsupported": Value::from_iter(lacking)}),
        completeness(found.stop),
    ))
}

/// A model with changes: its choices and outcomes, and the outcomes that the changes gain and lose it.
fn vary(asked: &Asked) -> Answer {
    let languages = [asked.base()?.clone(), asked.model()?];
    let found = explore::compare(&asked.program, &languages, asked.settings, &asked.budget);
    let budget = &asked.budget.afterwards();
    let own = |at: usize| found.models[at].1.as_ref().map_err(|error| located(&asked.source, error));
    let (before, after, mut stop) = (own(0)?, own(1)?, found.stop);
    let mut only = |has: &Survey, lacks: &Survey| {
        // What an incomplete search lacks may be there all the same.
        let (only, stopped) = lacks.stop.is_none().then(|| has.outcomes.difference(&lacks.outcomes, budget))?;
        stop = stop.or(stopped);
        Some(set(asked, &only, stop))
    };
    let moved = before.on_time.equals(&after.on_time, budget) == Ok(false) && found.stop.is_none();
    let change = json!({"was_on_time": moved.then(|| set(asked, &before.on_time, None)), "gained": only(after, before), "lost": only(before, after), "choices": choices(&languages[1])});
    Ok([survey(asked, after, &|own| after.repeats(own)), completeness(stop)].into_iter().fold(change, merged))
}

fn why(asked: &Asked) -> Answer {
    let (first, second) = (asked.base()?, asked.other()?);
    let found = design::why(&asked.program, first, second, asked.settings, &asked.budget);
    let found = found.map_err(|error| located(&asked.source, &error))?;
    let conclusion = view::conclusion(&[first.name.clone(), second.name.clone()], &found);
    let telling = json!({"telling": found.outcome.as_ref().map(|(own, _)| outcome(own)), "conclusion": conclusion});
    Ok(merged(view::why_json(&asked.source, [&first.name, &second.name], &found), telling))
}

fn findings(asked: &Asked) -> Answer {
    let runtimes = &asked.catalogue.runtimes;
    let found = audit(&asked.program, runtimes, asked.settings, &asked.budget);
    let audits: Vec<_> = runtimes.iter().map(|language| language.name.as_str()).zip(found).collect();
    let supported = || audits.iter().filter_map(|(name, own)| Some((*name, own.as_ref().ok()?)));
    let unexplained = |audit: &Audit| audit.findings.iter().find_map(|own| own.evidence.as_ref().err().copied());
    let stop = supported().find_map(|(_, audit)| audit.stop.or_else(|| unexplained(audit)));
    let (findings, checked) = (view::findings::json::overview(&asked.source, &audits), supported().map(|own| own.0));
    Ok(merged(json!({"findings": findings, "checked": Value::from_iter(checked)}), completeness(stop)))
}

/// A run with its timeline: the simplest that has an outcome, or else the one that begins with some picks.
fn trace(asked: &Asked) -> Answer {
    let (system, question) = (asked.system(&asked.model()?)?, &asked.question);
    let run = match &question.output {
        None => plain_after(&system, &asked.schedule(&system)?, &asked.budget).map_err(problem)?,
        Some(output) => {
            let wanted = |ending: &Ending| question.ending.as_ref().is_none_or(|own| *own == text::ending(ending));
            let found = simplest_ending(&system, output, &wanted, &asked.budget);
            let found = found
                .map_err(|stop| merged(problem(format!("no such run was found: {stop}")), completeness(Some(stop))))?;
            found.ok_or_else(|| problem(format!("{} does not have this outcome", system.language().name)))?
        }
    };
    let trace = Trace::within(&system, &run, MOST_STEPS, &asked.budget);
    let told = Told::new(&asked.source, &trace);
    let timeline = told.timeline(if question.whole { Frame::Whole } else { Frame::Bare });
    let ending = json!({"outcome": run.outcome().as_ref().map(outcome), "timeline": timeline});
    Ok(merged(told.json(true), ending))
}

/// The moves that are possible at a place in a run, each with the picks that take it and the outcomes it can lead to.
fn moves(asked: &Asked) -> Answer {
    let system = asked.system(&asked.model()?)?;
    let mut stepper = Stepper::guided(&system, asked.schedule(&system)?);
    stepper.hold_to(&asked.budget);
    while stepper.has_room(asked.question.step.min(MOST_STEPS)) {
        stepper.go_on();
    }
    let (previews, reachable) = (stepper.previews(), stepper.reachable_by_move(&asked.budget));
    let stop = reachable.iter().find_map(|own| own.rest.stop);
    let describe = |(preview, reachable): (Trace, &Reachable)| {
        let picks = stepper.trace().schedule.picks.iter().copied().chain([preview.steps[0].pick]).collect();
        let ahead = json!({
            "schedule": Schedule::of(picks).to_string(),
            "reachable": listed(asked, reachable.iter(), reachable.rest.outcomes.count(), reachable.rest.stop, UNTOLD),
        });
        let step = Told::new(&asked.source, &preview).step_json(&preview.steps[0]);
        [ahead, completeness(reachable.rest.stop)].into_iter().fold(step, merged)
    };
    let moves = Value::from_iter(previews.into_iter().zip(&reachable).map(describe));
    Ok(merged(json!({"moves": moves}), completeness(stop)))
}

/// The program in a runtime's own language, as text and no more.
fn code(asked: &Asked) -> Answer {
    let language = asked.base()?;
    let target = Target::of(language).ok_or_else(|| problem(format!("`{}` has no real runtime", language.name)))?;
    let code = emit::standalone(&asked.program, target).map_err(|error| located(&asked.source, &error))?;
    Ok(json!({"file": code.file_name, "program": code.program, "source": code.source}))
}

/// The program in the other syntax.
fn translate(asked: &Asked) -> Answer {
    let other = if asked.source.syntax == Syntax::Await { Syntax::Sexp } else { Syntax::Await };
    let program = print(&asked.program, other).map_err(|error| located(&asked.source, &error))?;
    Ok(json!({"program": program}))
}
