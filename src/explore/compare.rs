//! One program under several languages, with the outcomes that are on time set apart.

use std::collections::BTreeSet;
use std::time::Duration;

use super::findings::{Finding, MOST_FINDINGS, Symptom, round_out};
use super::{Budget, Exploration, Outcome, OutcomeSet, Repetition, Repetitions, Run, Stop, explore};
use crate::syntax::{Error, Program};
use crate::tower::{Clock, Ending, Language, Settings, System};

/// How many of the things that can repeat after one outcome are told, for each clock.
const MOST_REPETITIONS: usize = 16;
/// How long is spent on whether a failure can happen on time, once that failure has answered the question.
const GLANCE: Duration = Duration::from_millis(100);

/// What a program can do in one language.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The clock and the workers that it was explored with.
    pub settings: Settings,
    /// All the outcomes that were found.
    pub outcomes: OutcomeSet,
    /// Those that were found on the exact clock.
    pub on_time: OutcomeSet,
    /// The others. They need something to be late if [`Survey::on_time_is_complete`]; otherwise that is not known.
    pub rest: OutcomeSet,
    /// What the runs that go on for ever keep printing, on each clock.
    pub repetitions: Vec<Repetitions>,
    /// Whether `on_time` has every outcome of the exact clock.
    pub on_time_is_complete: bool,
    /// What can go wrong, gravest first, each with whether it can on the exact clock, where that is known.
    /// Only [`compare`] watches for what goes unnoticed.
    pub symptoms: Vec<(Symptom, Option<bool>)>,
    /// Why some of this is incomplete, if it is.
    pub stop: Option<Stop>,
    /// How many states the search on the chosen clock found.
    pub states: usize,
}

impl Survey {
    /// The outcomes, on-time ones first, each with whether it is on time, where that is known.
    pub fn iter(&self) -> impl Iterator<Item = (Outcome, Option<bool>)> {
        let rest = self.rest.iter().map(|outcome| (outcome, self.on_time_is_complete.then_some(false)));
        self.on_time.iter().map(|outcome| (outcome, Some(true))).chain(rest)
    }

    /// Each thing that a run with this outcome was seen to go on repeating. There may be none if that is nothing.
    pub fn repeats(&self, outcome: &Outcome) -> BTreeSet<Repetition> {
        self.repetitions.iter().flat_map(|own| own.of(outcome).take(MOST_REPETITIONS)).collect()
    }

    fn new(settings: Settings, exact: Exploration, late: Option<Exploration>, budget: &Budget) -> Self {
        let mut met = exact.symptoms.clone();
        let mut survey = Self {
            symptoms: Vec::new(),
            settings,
            outcomes: exact.outcomes.clone(),
            on_time: exact.outcomes,
            rest: OutcomeSet::default(),
            repetitions: vec![exact.repetitions],
            on_time_is_complete: exact.stop.is_none(),
            stop: exact.stop,
            states: exact.states,
        };
        if let Some(late) = late {
            // A task that spins stops the exact clock, so only the late one can say whether a run is endless.
            met.retain(|symptom| *symptom != Symptom::Forever);
            met.extend(late.symptoms);
            survey.repetitions.push(late.repetitions);
            let (rest, stop) = late.outcomes.difference(&survey.on_time, budget);
            let mut cut = None;
            if late.stop.is_none() && survey.on_time.endings().contains(&&Ending::Forever) {
                // A task that spins stops the exact clock for ever, which no real one does.
                (survey.on_time, cut) = late.outcomes.difference(&rest, budget);
                survey.on_time_is_complete &= stop.or(cut).is_none();
            }
            survey.outcomes = match late.stop {
                None => late.outcomes,
                // The exact clock has fewer states, so it often finds what the late one had no time for.
                Some(_) => late.outcomes.union(&survey.on_time, budget).0,
            };
            (survey.rest, survey.states, survey.stop) = (rest, late.states, late.stop.or(exact.stop).or(stop).or(cut));
        }
        for symptom in Symptom::distinct(met.into_iter()) {
            let seen = symptom.is_among(&exact.symptoms);
            survey.symptoms.push((symptom, (seen || survey.on_time_is_complete).then_some(seen)));
        }
        survey
    }

    /// The same outcomes, with no claim that they are all, or that any needs something to be late.
    fn into_sample(mut self) -> Self {
        self.symptoms.iter_mut().for_each(|(_, on_time)| *on_time = on_time.filter(|&seen| seen));
        Self { on_time_is_complete: false, stop: self.stop.or(Some(Stop::Sample)), ..self }
    }

    /// Whether the two are known to have the same outcomes, and the same of them on time.
    fn agrees_with(&self, other: &Self, budget: &Budget) -> Result<bool, Stop> {
        let complete = self.stop.is_none() && other.stop.is_none();
        Ok(complete && self.on_time.equals(&other.on_time, budget)? && self.rest.equals(&other.rest, budget)?)
    }
}

/// What a program can do in each of several languages.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Each language's name, with its survey or the form that it lacks.
    pub models: Vec<(String, Result<Survey, Error>)>,
    /// The indices of the `models` that can run the program. The members of a group are known to agree.
    pub groups: Vec<Vec<usize>>,
    /// Why some survey, or the grouping, is incomplete, if one is.
    pub stop: Option<Stop>,
    /// Some runs of real code, if somebody has looked for those.
    pub exhibits: Exhibits,
}

/// Runs that illustrate a survey.
#[derive(Clone, Debug, Default)]
pub struct Exhibits {
    /// The plainest run, unless the survey leaves no doubt about its outcome.
    pub plainest: Option<Run>,
    /// One for each way to hang, and one that ends in an error.
    pub findings: Vec<Finding>,
}

impl Comparison {
    /// What the members of a group [repeat](Survey::repeats) after an outcome. They need not agree on that.
    pub fn repeats(&self, group: &[usize], outcome: &Outcome) -> BTreeSet<Repetition> {
        group.iter().flat_map(|&index| &self.models[index].1).flat_map(|survey| survey.repeats(outcome)).collect()
    }

    /// Each language's name with each of its [symptoms](Survey::symptoms), up to [`MOST_FINDINGS`].
    pub fn symptoms(&self) -> impl Iterator<Item = (&str, &Symptom, Option<bool>)> {
        let surveys = self.models.iter().filter_map(|(name, survey)| Some((name.as_str(), survey.as_ref().ok()?)));
        surveys.flat_map(|(name, survey)| {
            survey.symptoms.iter().take(MOST_FINDINGS).map(move |(own, on_time)| (name, own, *on_time))
        })
    }
}

/// Explores a program in each language, and groups those that agree. They share the budget fairly.
///
/// ```
/// use awaitlab::explore::{Budget, compare};
/// use awaitlab::{models, syntax, tower::Settings};
///
/// let text = "async fn f():\n  print('A')\nasync fn main():\n  let unused = f()\n  print('B')\n";
/// let program = syntax::read(text, syntax::Syntax::Await)?;
/// let languages = [models::asyncio::language(), models::csharp::language(), models::tokio::language()];
/// let comparison = compare(&program, &languages, Settings::default(), &Budget::default());
/// assert_eq!(comparison.groups, [vec![0, 2], vec![1]]);
/// # Ok::<(), syntax::Error>(())
/// ```
pub fn compare(program: &Program, languages: &[Language], settings: Settings, budget: &Budget) -> Comparison {
    compare_and_keep(program, languages, settings, budget).0
}

/// The same, with the system of each language that can run the program, since real code takes long to compile.
pub(crate) fn compare_and_keep(
    program: &Program,
    languages: &[Language],
    settings: Settings,
    budget: &Budget,
) -> (Comparison, Vec<System>) {
    let (mut comparison, systems) = compare_as(System::watching, program, languages, settings, budget);
    round_out(&mut comparison, program, languages, budget);
    (comparison, systems.into_iter().map(System::unwatched).collect())
}

fn compare_as(
    prepare: fn(System) -> System,
    program: &Program,
    languages: &[Language],
    settings: Settings,
    budget: &Budget,
) -> (Comparison, Vec<System>) {
    let on_time = |language| System::new(language, program, Settings { clock: Clock::Exact, ..settings }).map(prepare);
    let mut systems: Vec<_> = languages.iter().map(on_time).collect();

    // The exact searches go first, with half the time: they are the smaller, and show where the clock matters at all.
    let searching = &budget.leaving_time();
    let half = searching.within(searching.remaining() / if settings.clock != Clock::Exact { 2 } else { 1 });
    let exact = explore_all(&Vec::from_iter(systems.iter().flatten()), &half);
    let needs_late =
        |exact: &Exploration| settings.clock != Clock::Exact && (exact.sets_timers || exact.stop.is_some());
    // The compiled code is the same on every clock.
    systems.iter_mut().flatten().for_each(|system| system.settings = settings);
    let late = systems.iter().flatten().zip(&exact).filter(|(_, exact)| needs_late(exact)).map(|(system, _)| system);
    let mut late = explore_all(&late.collect::<Vec<_>>(), searching).into_iter();

    let budget = &budget.afterwards();
    let mut surveys = exact.into_iter().map(|exact| {
        let late = needs_late(&exact).then(|| late.next()).flatten();
        let survey = Survey::new(settings, exact, late, budget);
        if budget.sampled(program).is_some() { survey.into_sample() } else { survey }
    });
    let mut kept = Vec::new();
    let results = systems.into_iter().map(|system| {
        kept.push(system?);
        Ok(surveys.next().expect("one for each supported"))
    });
    (grouped(languages.iter().map(|language| language.name.clone()).zip(results).collect(), budget), kept)
}

/// What can go wrong in each language. Their outcomes have no output, and the exact clock is tried only if it has more to tell.
pub(super) fn compare_endings(
    program: &Program,
    languages: &[Language],
    settings: Settings,
    budget: &Budget,
) -> Comparison {
    let surveys = budget.leaving_time().share(languages, |language, part| {
        let survey =
            System::new(language, program, settings).map(|system| survey_endings(system.watching().muted(), part));
        let stop = survey.as_ref().ok().and_then(|survey| survey.stop);
        (survey.map(|own| if budget.sampled(program).is_some() { own.into_sample() } else { own }), stop)
    });
    let models = languages.iter().map(|language| language.name.clone()).zip(surveys).collect();
    let mut comparison = Comparison { models, groups: Vec::new(), stop: None, exhibits: Exhibits::default() };
    round_out(&mut comparison, program, languages, budget);
    comparison
}

fn survey_endings(mut system: System, budget: &Budget) -> Survey {
    let settings = system.settings;
    let share = if settings.clock == Clock::Exact { 1.0 } else { 0.8 };
    let chosen = explore(&system, &budget.within(budget.remaining().mul_f32(share)));
    if settings.clock == Clock::Exact || chosen.stop.is_none() && (chosen.symptoms.is_empty() || !chosen.sets_timers) {
        return Survey::new(settings, chosen, None, &budget.afterwards());
    }
    system.settings.clock = Clock::Exact;
    let exact =
        explore(&system, &budget.within(if chosen.stop == Some(Stop::Answered) { GLANCE } else { Duration::MAX }));
    Survey::new(settings, exact, Some(chosen), &budget.afterwards())
}

/// Explores a program in one language, on the chosen clock and on the exact one.
pub fn survey(program: &Program, language: &Language, settings: Settings, budget: &Budget) -> Result<Survey, Error> {
    compare_as(|system| system, program, std::slice::from_ref(language), settings, budget).0.models.remove(0).1
}

pub(super) fn explore_all(systems: &[&System], budget: &Budget) -> Vec<Exploration> {
    budget.share(systems, |system, budget| {
        let exploration = explore(system, budget);
        let stop = exploration.stop;
        (exploration, stop)
    })
}

fn grouped(models: Vec<(String, Result<Survey, Error>)>, budget: &Budget) -> Comparison {
    let mut stop = models.iter().find_map(|(_, survey)| survey.as_ref().ok()?.stop);
    let mut groups: Vec<(&Survey, Vec<usize>)> = Vec::new();
    for (index, (_, result)) in models.iter().enumerate() {
        let Ok(survey) = result else { continue };
        let mut agrees = |first: &Survey| {
            first.agrees_with(survey, budget).unwrap_or_else(|reason| {
                stop.get_or_insert(reason);
                false
            })
        };
        match groups.iter_mut().find(|(first, _)| agrees(first)) {
            Some((_, members)) => members.push(index),
            None => groups.push((survey, vec![index])),
        }
    }
    let groups = groups.into_iter().map(|(_, members)| members).collect();
    Comparison { models, groups, stop, exhibits: Exhibits::default() }
}
