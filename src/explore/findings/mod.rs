//! What can go wrong in a program: hangs, faults, and what goes unnoticed.
//!
//! The search for outcomes meets each [`Symptom`] on its way. A [`Finding`] adds a run that shows it, and the tasks
//! that are involved, which takes a search of its own.

mod cancellation;
mod coverage;
mod evidence;
mod growth;
mod parties;
mod real_code;
mod runtime;
mod rust;
mod trap;
mod tree;
mod unread;
mod waits;

use std::cell::LazyCell;
use std::collections::BTreeSet;

pub use self::cancellation::{CancelSafety, Point, Verdict, all_points, cancel_safety, points_in};
pub use self::coverage::Gap;
pub use self::evidence::Evidence;
pub use self::parties::{Party, Role, Stage};
pub use self::runtime::{Pool, exits_when_idle};
pub use self::unread::Unread;
use super::compare::compare_endings;
use super::{Budget, Comparison, Graph, OutcomeSet, Run, Stop, Survey};
use crate::syntax::{Error, Program};
use crate::tower::inspect::Quantity;
use crate::tower::{Data, Ending, Fault, Language, Lapse, Note, Settings, System};

/// How many symptoms of one search are listed and explained, gravest first.
pub const MOST_FINDINGS: usize = 100;

/// Something that can go wrong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    /// A run waits, and nothing can wake it.
    Deadlock,
    /// A run goes on for ever.
    Forever,
    /// A run hangs because the pool never grows, and every worker is held.
    PoolExhausted(Pool),
    /// Main waits, nothing can wake it, and the process exits. The run's ending is a deadlock.
    UnfinishedMain,
    /// An assertion fails, or the language is misused. Of the faults at one place, this is the first.
    Fault(Fault),
    /// An assertion of a real program fails, whatever then becomes of its exception.
    Assertion(Note),
    /// A run ends in an error.
    UncaughtError,
    /// Something goes unnoticed.
    Unnoticed(Note),
    /// A sleep is never awaited, so it pauses nothing.
    UnawaitedSleep(Note),
    /// A variable is assigned, and never read.
    Unread(Unread),
}

impl Symptom {
    /// Whether it is a hang.
    pub fn is_hang(&self) -> bool {
        matches!(self, Self::Deadlock | Self::Forever | Self::PoolExhausted(_))
    }

    /// Whether it is a fault, as a failed assertion is.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(_) | Self::Assertion(_))
    }

    /// Whether it is a hang, a fault, or a main that never finishes. A program may mean to do any of the others.
    pub fn is_failure(&self) -> bool {
        self.is_hang() || self.is_fault() || *self == Self::UnfinishedMain
    }

    /// The number of workers that its run needs, in place of those of the search.
    pub fn workers(&self) -> Option<usize> {
        if let Self::PoolExhausted(pool) = self { Some(pool.cores) } else { None }
    }

    /// Whether two are one, as faults at one place are.
    pub fn is_like(&self, other: &Self) -> bool {
        if let (Self::Fault(own), Self::Fault(other)) = (self, other) { own.span == other.span } else { self == other }
    }

    /// Whether one like it is among some that are in order.
    pub(super) fn is_among(&self, symptoms: &[Self]) -> bool {
        let place = symptoms.partition_point(|other| other < self && !other.is_like(self));
        symptoms.get(place).is_some_and(|other| other.is_like(self))
    }

    fn of_ending(ending: &Ending) -> Option<Self> {
        match ending {
            Ending::Value(_) => None,
            Ending::Error(_) => Some(Self::UncaughtError),
            Ending::Deadlock => Some(Self::Deadlock),
            Ending::Fault(fault) => Some(Self::Fault(fault.clone())),
            Ending::Forever => Some(Self::Forever),
        }
    }

    /// Those that a search has met. Its outcomes keep only one of the faults that follow one output.
    pub(super) fn gather(graph: &Graph, outcomes: &OutcomeSet, notes: BTreeSet<Note>) -> Vec<Self> {
        let faults = graph.endings.iter().filter(|ending| matches!(ending, Ending::Fault(_)));
        let is_assertion = |note: &Note| note.lapse == Lapse::FailedAssertion;
        let is_told = |ending: &&Ending| matches!(ending, Ending::Error(Data::Str(text)) if ["AssertionError", "panicked"].iter().any(|own| text.starts_with(own)) && notes.iter().any(is_assertion));
        let endings = faults.chain(outcomes.endings()).filter(|ending| !is_told(ending)).filter_map(Self::of_ending);
        let noted =
            notes.iter().map(|&note| if is_assertion(&note) { Self::Assertion(note) } else { Self::Unnoticed(note) });
        Self::distinct(endings.chain(noted))
    }

    /// Each once, gravest first.
    pub(super) fn distinct(symptoms: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut symptoms = Vec::from_iter(symptoms);
        symptoms.sort();
        symptoms.dedup_by(|a, b| a.is_like(b));
        symptoms
    }
}

/// Adds the symptoms that a search for outcomes does not meet, and calls the others what they are in each language.
pub(super) fn round_out(comparison: &mut Comparison, program: &Program, languages: &[Language], budget: &Budget) {
    // Real languages have linters for this, which know how their names can be read.
    let mut unread = if program.reading.is_none() { unread::unread(program) } else { Vec::new() };
    unread.retain(|variable| !variable.span.is_in_library());
    let sleeps = LazyCell::new(|| {
        BTreeSet::from_iter(tree::expressions(program).filter(|expr| tree::is_sleep(expr)).map(|expr| expr.span))
    });
    for (language, (_, survey)) in languages.iter().zip(&mut comparison.models) {
        let Ok(Survey { symptoms, settings, stop, .. }) = survey else { continue };
        if stop.is_none() && !symptoms.iter().any(|(symptom, _)| symptom.is_hang()) {
            match runtime::exhaust_pool(program, language, *settings, &budget.leaving_time()) {
                Ok(found) => symptoms.extend(found.map(|(pool, on_time)| (Symptom::PoolExhausted(pool), on_time))),
                Err(reason) => (*stop, comparison.stop) = (Some(reason), comparison.stop.or(Some(reason))),
            }
        }
        for (symptom, _) in symptoms.iter_mut() {
            match *symptom {
                Symptom::Deadlock if exits_when_idle(language) => *symptom = Symptom::UnfinishedMain,
                Symptom::Unnoticed(note) if note.lapse == Lapse::NeverAwaited && sleeps.contains(&note.span) => {
                    *symptom = Symptom::UnawaitedSleep(note);
                }
                _ => {}
            }
        }
        symptoms.extend(unread.iter().map(|variable| (Symptom::Unread(variable.clone()), Some(true))));
        symptoms.sort();
    }
}

/// A symptom, explained.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What goes wrong.
    pub symptom: Symptom,
    /// Whether it can happen on the exact clock, if that is known.
    pub on_time: Option<bool>,
    /// How it happens, or why the search for that stopped. The symptom is real either way.
    pub evidence: Result<Evidence, Stop>,
}

impl Finding {
    /// The hang or the error that a run ends in, with the tasks or the place involved. There is none if it ends well.
    pub fn of_run(system: &System, run: Run, on_time: Option<bool>, budget: &Budget) -> Option<Self> {
        let symptom = Symptom::of_ending(run.ending.as_ref().ok()?)?;
        Some(Self { evidence: Evidence::of_run(system, &symptom, run, budget), symptom, on_time })
    }

    fn explain_all(system: &System, symptoms: &[(Symptom, Option<bool>)], budget: &Budget) -> Vec<Self> {
        budget.share(&symptoms[..symptoms.len().min(MOST_FINDINGS)], |(symptom, on_time), budget| {
            let evidence = Evidence::find(system, symptom, budget);
            let stop = evidence.as_ref().err().copied();
            (Self { symptom: symptom.clone(), on_time: *on_time, evidence }, stop)
        })
    }
}

/// All that can go wrong with a program in one language.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The clock and the workers that it was explored with. Schedules replay under these.
    pub settings: Settings,
    /// What was found, gravest first.
    pub findings: Vec<Finding>,
    /// How many more were found, past [`MOST_FINDINGS`].
    pub omitted: usize,
    /// Why there may be more, if there may.
    pub stop: Option<Stop>,
    /// How many states the search found.
    pub states: usize,
    /// If a limit stopped it: what grows for as long as one run was followed, so that its states never repeat.
    pub growing: Vec<Quantity>,
}

impl Audit {
    /// Whether no run [fails](Symptom::is_failure). A search that was stopped before it found one does not know.
    pub fn passes(&self) -> Result<bool, Stop> {
        self.can(Symptom::is_failure).map(|fails| !fails)
    }

    /// Whether some run has a symptom of a kind. A search that was stopped before it found one does not know.
    pub fn can(&self, kind: impl Fn(&Symptom) -> bool) -> Result<bool, Stop> {
        let found = self.findings.iter().any(|finding| kind(&finding.symptom));
        self.stop.filter(|_| !found).map_or(Ok(found), Err)
    }
}

/// Whether several reports all pass. One that fails settles it, even if another does not know.
pub fn all_pass(answers: impl IntoIterator<Item = Result<bool, Stop>>) -> Result<bool, Stop> {
    answers.into_iter().min_by_key(|answer| answer.map_or(1, |passes| 2 * u8::from(passes))).unwrap_or(Ok(true))
}

/// Audits a program in each language, or gives the form that the language lacks. They share the budget fairly.
///
/// It looks for every finding, unless the budget [stops at a failure](super::Limits::stops_at_failure).
///
/// ```
/// use awaitlab::explore::findings::{Symptom, audit};
/// use awaitlab::explore::{Budget, replay};
/// use awaitlab::tower::{Settings, System};
/// use awaitlab::{models, syntax};
///
/// let text = "
/// let ready = false
/// async fn prepare():
///   ready = true
/// async fn main():
///   let job = spawn prepare()
///   assert ready
/// ";
/// let (program, tokio) = (syntax::read(text, syntax::Syntax::Await)?, [models::tokio::language()]);
/// let found = audit(&program, &tokio, Settings::default(), &Budget::default()).remove(0)?;
/// assert_eq!(found.passes(), Ok(false));
/// assert!(matches!(found.findings[0].symptom, Symptom::Fault(_)));
///
/// let run = &found.findings[0].evidence.as_ref().unwrap().run;
/// let system = System::new(&tokio[0], &program, found.settings)?;
/// assert_eq!(replay(&system, &run.schedule, &Budget::default()).as_ref(), Ok(run));
/// # Ok::<(), syntax::Error>(())
/// ```
pub fn audit(
    program: &Program,
    languages: &[Language],
    settings: Settings,
    budget: &Budget,
) -> Vec<Result<Audit, Error>> {
    let surveys = compare_endings(program, languages, settings, budget).models.into_iter().map(|(_, survey)| survey);
    let surveyed: Vec<(&Language, Result<Survey, Error>)> = languages.iter().zip(surveys).collect();
    budget.afterwards().share(&surveyed, |(language, survey), budget| {
        let audit = survey.as_ref().map_err(Error::clone).and_then(|survey| {
            let system = System::new(language, program, settings)?;
            let growing = growth::growth(&system, survey.stop, &budget.part(2, 1).start());
            let is_wanted = |own: &&(Symptom, _)| own.0.is_failure() || survey.stop != Some(Stop::Answered);
            let symptoms = Vec::from_iter(survey.symptoms.iter().filter(is_wanted).cloned());
            let findings = Finding::explain_all(&system, &symptoms, budget);
            let omitted = symptoms.len() - findings.len();
            Ok(Audit { settings, findings, omitted, stop: survey.stop, states: survey.states, growing })
        });
        let stop = audit.iter().flat_map(|audit| &audit.findings).find_map(|own| own.evidence.as_ref().err().copied());
        (audit, stop)
    })
}
