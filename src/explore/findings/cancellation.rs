//! Cancels a function at each of its awaits in turn, to see whether the program survives that.

use indexmap::IndexSet;

use super::coverage::{Coverage, Gap, assertions};
use super::growth::growth;
use super::tree::{async_functions, expressions};
use super::{Audit, Finding, Party, Role, Stage, Symptom};
use crate::explore::{Budget, Exploration, OutcomeSet, Stop, explore, find_ending};
use crate::models::injection::{CARRY_ON, GIVE_RESULT, INJECT, LOGGED, RAISE_IN_CALLER, TRIP, TRIPPED, can_cancel};
use crate::syntax::{Error, Expr, Kind, Program, Span};
use crate::tower::rust::CANNOT_REPEAT;
use crate::tower::target::Call;
use crate::tower::{Ending, Language, Settings, System};

/// A place at which a call of an async function can be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// The function.
    pub function: Span,
    /// The await. None is the function's end, where some runtimes wait for the tasks that it spawned.
    pub place: Option<Span>,
    /// Whether the caller goes on with void. Otherwise it gets the error `"cancelled"`.
    pub carry_on: bool,
}

impl Point {
    /// The await, or else the function.
    pub fn span(&self) -> Span {
        self.place.unwrap_or(self.function)
    }

    /// The program, with the further runs in which one call is cancelled here.
    pub fn system(&self, language: &Language, program: &Program, settings: Settings) -> Result<System, Error> {
        let language = cancelling(language)?.clone().with(&[if self.carry_on { &CARRY_ON } else { &RAISE_IN_CALLER }]);
        Ok(System::new(&language, program, settings)?.targeting(self.function, self.place))
    }
}

fn cancelling(language: &Language) -> Result<&Language, Error> {
    let lacking = || Error::new(Span::default(), format!("{} has no cancellation", language.name));
    can_cancel(language).then_some(language).ok_or_else(lacking)
}

/// An async function's awaits, in source order, and then its end. Anything else has none, nor has a library.
fn points_of(function: &Expr) -> Vec<Point> {
    let (Kind::Lambda(lambda), false) = (&function.kind, function.span.is_in_library()) else { return Vec::new() };
    let suspends = |expr: &&Expr| match expr.kind {
        Kind::Form(form, _) => form.can_suspend(),
        Kind::AsyncFor(..) | Kind::Select(_) => true,
        _ => false,
    };
    // A real `async with` waits several times, at one place.
    let awaits = IndexSet::<_>::from_iter(lambda.body.own_parts().filter(suspends).map(|expr| expr.span));
    let places = awaits.into_iter().map(Some).chain([None]).filter(|_| lambda.is_awaited());
    places.map(|place| Point { function: function.span, place, carry_on: false }).collect()
}

/// The points of the async functions with a name. It is an error if there is no such function.
pub fn points_in(program: &Program, name: &str) -> Result<Vec<Point>, Error> {
    let (theirs, ours): (Vec<_>, Vec<_>) =
        async_functions(program).into_iter().partition(|(_, own)| own.span.is_in_library());
    let is_named = |(own, _): &&(&str, &Expr)| {
        own.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with(['.', ':']))
    };
    let points: Vec<Point> = ours.iter().filter(is_named).flat_map(|(_, function)| points_of(function)).collect();
    if points.is_empty() {
        if theirs.iter().any(|own| is_named(&own)) {
            return Err(Error::new(Span::default(), format!("`{name}` is a library's function"))
                .help("call it from a function of your own, and cancel that"));
        }
        let own = expressions(program).filter(|expr| !expr.span.is_in_library());
        if own.filter_map(|expr| program.reading.as_ref()?.function(expr)).any(|own| is_named(&&own)) {
            return Err(Error::new(Span::default(), format!("`{name}` is not a coroutine function"))
                .help("cancel the `async def` that calls it, or that iterates over it"));
        }
        let names: Vec<_> = ours.iter().map(|&(name, _)| name).collect();
        let help = (!names.is_empty()).then(|| format!("the async functions are {}", names.join(", ")));
        return Err(Error { help, ..Error::new(Span::default(), format!("there is no async function `{name}`")) });
    }
    Ok(points)
}

/// The points of every function, in source order.
pub fn all_points(program: &Program) -> Vec<Point> {
    let mut points: Vec<_> = expressions(program).flat_map(points_of).collect();
    points.sort_by_key(|point| point.span().start);
    points
}

/// What comes of cancelling at one point.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It leads to hangs or faults that the program does not have otherwise. They replay in [`Point::system`].
    Unsafe(Vec<Finding>),
    /// It leads to none, but a Rust program that has no assertions can then print this, which it otherwise cannot.
    Changes(String),
    /// It leads to none, and the program's assertions are reached after it, whichever call it stops.
    Safe,
    /// It leads to none, but that shows nothing.
    Unchecked(Gap),
    /// Runs get there, and none suspends.
    NeverSuspends,
    /// No run gets there.
    NeverReached,
    /// The search was stopped before it knew.
    Unknown(Stop),
}

/// What comes of cancelling a function in one language.
#[derive(Clone, Debug)]
pub struct CancelSafety {
    /// The hangs and faults that the program has when nothing is injected.
    pub baseline: Audit,
    /// Each point, as it was tried. A function's end is left out unless it can suspend.
    pub points: Vec<(Point, Verdict)>,
    /// Whether the program asserts anything. If not, no point can be safe.
    pub has_assertions: bool,
}

impl CancelSafety {
    /// Why some verdict is missing, if one is.
    pub fn stop(&self) -> Option<Stop> {
        self.points.iter().find_map(|(_, verdict)| verdict.stop()).or(self.baseline.stop)
    }

    /// Whether no run hangs or faults, with a cancellation or without.
    pub fn passes(&self) -> Result<bool, Stop> {
        let fails = self.points.iter().any(|(_, verdict)| verdict.is_unsafe());
        if fails || self.baseline.passes() == Ok(false) { Ok(false) } else { self.stop().map_or(Ok(true), Err) }
    }

    /// Whether it passes, some cancellation was checked, and none was left untried or unchecked.
    pub fn is_safe(&self) -> Result<bool, Stop> {
        let verdicts = || self.points.iter().map(|(_, verdict)| verdict);
        Ok(self.passes()?
            && verdicts().any(|verdict| matches!(verdict, Verdict::Safe))
            && verdicts().all(|verdict| matches!(verdict, Verdict::Safe | Verdict::NeverSuspends)))
    }
}

impl Verdict {
    /// The failures that make it unsafe.
    pub fn findings(&self) -> &[Finding] {
        if let Self::Unsafe(findings) = self { findings } else { &[] }
    }

    /// Whether the cancellation does harm.
    pub fn is_unsafe(&self) -> bool {
        matches!(self, Self::Unsafe(_) | Self::Changes(_))
    }

    fn stop(&self) -> Option<Stop> {
        if let Self::Unknown(stop) = self { Some(*stop) } else { None }
    }
}

/// Explores a program in each language, with a cancellation at each point in turn. A language that has no
/// cancellation, or lacks a form, says so.
///
/// ```
/// use awaitlab::explore::Budget;
/// use awaitlab::explore::findings::{Verdict, cancel_safety, points_in};
/// use awaitlab::{models, syntax, tower::Settings};
///
/// let text = "
/// let total = 10
/// async fn transfer():
///   await sleep(1)
///   total -= 1
///   await sleep(1)
///   total += 1
/// async fn main():
///   await transfer()
///   assert total == 10
/// ";
/// let program = syntax::read(text, syntax::Syntax::Await)?;
/// let (points, tokio) = (points_in(&program, "transfer")?, [models::tokio::language()]);
/// let found = cancel_safety(&program, &points, &tokio, Settings::default(), &Budget::default()).remove(0)?;
/// assert!(matches!(found.points[..], [(_, Verdict::Safe), (_, Verdict::Unsafe(_))]));
/// # Ok::<(), syntax::Error>(())
/// ```
pub fn cancel_safety(
    program: &Program,
    points: &[Point],
    languages: &[Language],
    settings: Settings,
    budget: &Budget,
) -> Vec<Result<CancelSafety, Error>> {
    budget.share(languages, |language, budget| {
        let report = Trial { program, language, settings }.judge_all(points, budget);
        let stop = report.as_ref().ok().and_then(CancelSafety::stop);
        (report, stop)
    })
}

fn failures(exploration: &Exploration) -> Vec<Symptom> {
    exploration.symptoms.iter().filter(|symptom| symptom.is_failure()).cloned().collect()
}

fn explain(system: &System, symptoms: &[Symptom], budget: &Budget) -> Vec<Finding> {
    let symptoms: Vec<_> = symptoms.iter().map(|symptom| (symptom.clone(), None)).collect();
    Finding::explain_all(system, &symptoms, &budget.afterwards())
}

struct Trial<'a> {
    program: &'a Program,
    language: &'a Language,
    settings: Settings,
}

impl Trial<'_> {
    fn judge_all(&self, points: &[Point], budget: &Budget) -> Result<CancelSafety, Error> {
        let Self { program, language, settings } = *self;
        let system = System::new(cancelling(language)?, program, settings)?;
        let plain = explore(&system, &budget.part(2, 1).start());
        let known = failures(&plain);
        let (findings, has_assertions) = (explain(&system, &known, budget), assertions(program).next().is_some());
        let is_rust = program.reading.as_ref().is_some_and(|own| own.rust.is_some());
        let usual = (is_rust && !has_assertions && plain.stop.is_none()).then(|| plain.outcomes.outputs());
        let mut points = budget.share(points, |&point, budget| {
            // A failure that follows the program's own cancellation at this await is this await's.
            let is_here = |own: &Party| own.role == Role::Handles(Stage::Waiting) && own.span == point.place;
            let blames = |own: &&Finding| own.evidence.iter().flat_map(|own| &own.parties).any(is_here);
            let mut known = known.clone();
            known.retain(|symptom| !findings.iter().filter(blames).any(|own| own.symptom == *symptom));
            let (point, verdict) = self.judge(point, Vec::new(), &known, usual.as_ref(), budget);
            let stop = verdict.stop();
            ((point, verdict), stop)
        });
        points.retain(|(point, verdict)| point.place.is_some() || !matches!(verdict, Verdict::NeverSuspends));
        let omitted = known.len() - findings.len();
        let growing = growth(&system, plain.stop, &budget.afterwards());
        let baseline = Audit { settings, findings, omitted, stop: plain.stop, states: plain.states, growing };
        Ok(CancelSafety { baseline, points, has_assertions })
    }

    /// The callers of the `excepted` calls go on. `known` has the failures that need no cancellation, and
    /// `usual` the outputs, if those are to be the judge.
    fn judge(
        &self,
        point: Point,
        excepted: Vec<Call>,
        known: &[Symptom],
        usual: Option<&OutcomeSet>,
        budget: &Budget,
    ) -> (Point, Verdict) {
        let system = self.system(&self.language.clone().with(&[&LOGGED]));
        let system = system.targeting(point.function, point.place).excepting(excepted);
        let found = explore(&system, budget);
        let mut failures = failures(&found);
        failures.retain(|symptom| !symptom.is_among(known));
        let coverage = Coverage::new(self.program, point.function, &found.outcomes.endings());
        let cut_short = if point.carry_on { Vec::new() } else { coverage.cut_short() };
        let (new, stop) = usual.map(|own| found.outcomes.outputs().difference(own, budget)).unzip();
        let verdict = match found.stop.or(stop.flatten()) {
            _ if !failures.is_empty() => Verdict::Unsafe(explain(&system, &failures, budget)),
            Some(stop) => Verdict::Unknown(stop),
            None if let Some(first) = new.as_ref().and_then(|own| own.iter().next()) => Verdict::Changes(first.output),
            None if found.rules.contains(CANNOT_REPEAT.name) => Verdict::Unchecked(Gap::OwnsArguments),
            None if !found.rules.contains(INJECT.name) => self.why_untried(point, budget),
            None if !known.is_empty() => Verdict::Unchecked(Gap::FailsAnyway),
            None if cut_short.is_empty() => coverage.gap().map_or(Verdict::Safe, Verdict::Unchecked),
            None if found.rules.contains(GIVE_RESULT.name) => Verdict::Unchecked(Gap::NeedsResult),
            // The error ends the program, which skips its assertions. See what they say if those callers go on.
            None => return self.judge(Point { carry_on: true, ..point }, cut_short, known, usual, budget),
        };
        (point, verdict)
    }

    /// The verdict on a point at which no run suspends.
    fn why_untried(&self, point: Point, budget: &Budget) -> Verdict {
        let Some(place) = point.place else { return Verdict::NeverSuspends };
        let tripped = |ending: &Ending| matches!(ending, Ending::Fault(fault) if fault.message == TRIPPED);
        match find_ending(&self.system(self.language).replacing_form(place, &TRIP), &tripped, budget) {
            Ok(Some(_)) => Verdict::NeverSuspends,
            Ok(None) => Verdict::NeverReached,
            Err(stop) => Verdict::Unknown(stop),
        }
    }

    fn system(&self, language: &Language) -> System {
        System::new(language, self.program, self.settings).expect("it compiled without an injection")
    }
}
