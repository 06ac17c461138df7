//! The exhaustive search.

mod crew;
mod depth_first;
mod interner;
mod key;
mod languages;
mod loose;
mod planner;
mod recent;
mod space;
mod table;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::time::Duration;

pub(super) use self::crew::{FEW_STATES, Search};
use self::depth_first::Walk;
pub(super) use self::key::Key;
use self::languages::Languages;
use self::loose::Loose;
pub(super) use self::planner::advance;
pub(super) use self::space::{Breadth, Space, Transition};
use super::findings::Symptom;
use super::sample::glimpse;
use super::{Budget, Limits, OutcomeSet, Repetitions, Stop};
use crate::tower::{State, System};

/// The longest that a search which has been stopped goes on, to report what it found.
const LONGEST_REPORT: Duration = Duration::from_secs(2);

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Exploration {
    /// The outcomes: all of them, unless the search was stopped.
    pub outcomes: OutcomeSet,
    /// What the runs that go on for ever keep printing.
    pub repetitions: Repetitions,
    /// Why it stopped early, if it did.
    pub stop: Option<Stop>,
    /// How many states it stored.
    pub states: usize,
    /// The names of the rules that it applied.
    pub rules: BTreeSet<&'static str>,
    /// Whether it saw a timer set. If a complete search saw none, the clock makes no difference.
    pub sets_timers: bool,
    /// What can go wrong, gravest first. Only a [watching](System::watching) system knows what goes unnoticed.
    pub symptoms: Vec<Symptom>,
}

/// The ways in which a search saves work. None of them changes what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reductions {
    /// A thread runs on until its next step that another thread could observe.
    pub collapse: bool,
    /// The states along a stretch with no choice in it are not stored.
    pub stretch: bool,
    /// Of steps that commute, only one order is tried.
    pub partial_order: bool,
    /// More steps commute, on the assumption that every task is joined and no more. If not, the search starts again.
    pub trust: bool,
    /// States that differ only by a swap of interchangeable threads are one.
    pub symmetry: bool,
    /// States that differ only in the order of a group's members are one. If that order matters, the search starts again.
    pub unordered: bool,
    /// States that differ only in a shared variable that every move overwrites are one.
    pub overwritten: bool,
    /// In real Rust, a wait takes no step of its own if nothing could tell it from a stall of its thread.
    pub haste: bool,
    /// Rules keep no books that only a form which the program lacks could read.
    pub shortcuts: bool,
    /// A [muted](System::muted) system's search ends once it has met all that a [looser](System::loosened) one can do.
    pub loose: bool,
}

impl Reductions {
    /// All of them.
    pub const ALL: Self = Self {
        collapse: true,
        stretch: true,
        partial_order: true,
        trust: true,
        symmetry: true,
        unordered: true,
        overwritten: true,
        haste: true,
        shortcuts: true,
        loose: true,
    };
    /// Those that leave a path which the machine itself can follow.
    pub(super) const RETRACEABLE: Self = Self { unordered: false, haste: false, loose: false, ..Self::ALL };
    /// The full successor relation, which is the oracle for the others.
    pub const NONE: Self = Self {
        collapse: false,
        stretch: false,
        partial_order: false,
        trust: false,
        symmetry: false,
        unordered: false,
        overwritten: false,
        haste: false,
        shortcuts: false,
        loose: false,
    };

    /// Those that a search of a system can begin with.
    fn suiting(self, system: &System, start: &State) -> Self {
        Self {
            trust: self.trust && self.partial_order && system.has_commuting_steps() && start.heap.objects.len() == 1,
            ..self
        }
    }

    /// A walk with these, and the state that it starts from.
    fn walk<'s>(self, system: &'s System, start: &State, starvation: bool, budget: &Budget) -> (Walk<'s>, State) {
        let walk = Walk::new(Space::new(system, self, starvation).within(budget), Languages::new());
        (walk, State { output: String::new(), unjoined: self.trust.then_some(0), ..start.clone() })
    }

    /// Gives up what a walk has found that it cannot assume.
    fn learn_from(&mut self, walk: &Walk) {
        self.trust &= !walk.has_lost_trust();
        self.unordered &= !walk.space.planner.seen.reads_order;
    }
}

/// Finds every outcome of a program.
///
/// ```
/// use awaitlab::explore::{Budget, explore};
/// use awaitlab::syntax::{Syntax, read};
/// use awaitlab::tower::{Settings, System};
///
/// let text = "async fn main():\n  spawn say()\n  print(\"B\")\nasync fn say():\n  print(\"A\")\n";
/// let system = System::new(&awaitlab::models::tokio::language(), &read(text, Syntax::Await)?, Settings::default())?;
/// let found = explore(&system, &Budget::default());
/// assert_eq!(found.stop, None);
/// assert_eq!(found.outcomes.iter().map(|outcome| outcome.output).collect::<Vec<_>>(), ["B", "AB", "BA"]);
/// # Ok::<(), awaitlab::syntax::Error>(())
/// ```
pub fn explore(system: &System, budget: &Budget) -> Exploration {
    explore_with(system, &system.start(), Reductions::ALL, budget)
}

/// Finds every outcome that can follow a state, with the chosen reductions. Outputs count from that state on.
pub fn explore_with(system: &System, start: &State, reductions: Reductions, budget: &Budget) -> Exploration {
    let plain = (!reductions.shortcuts).then(|| system.without_shortcuts());
    let system = plain.as_ref().unwrap_or(system);
    let mut search = search_as(true, system, start, reductions, budget);
    let seen = &search.walk.space.planner.seen;
    let (states, rules, sets_timers, stop) = (search.states, seen.rules(), seen.timers, search.walk.stop);
    let afterwards = budget.afterwards();
    let afterwards = if stop.is_some() { afterwards.within(LONGEST_REPORT) } else { afterwards };
    if stop.is_some() {
        // Depth first, the search may have spent all its time down one endless path.
        let glimpsed = search.glimpsed.take().unwrap_or_else(|| glimpse(system, start, &afterwards));
        glimpsed.iter().for_each(|outcome| search.add(outcome));
    }
    let notes = std::mem::take(&mut search.walk.space.planner.seen.notes);
    let (graph, traps) = search.into_graph();
    let (outcomes, late_stop) = OutcomeSet::from_graph(&graph, &afterwards);
    let symptoms = Symptom::gather(&graph, &outcomes, notes);
    let repetitions = Repetitions::new(&graph, traps, &afterwards);
    Exploration { outcomes, repetitions, stop: stop.or(late_stop), states, rules, sets_timers, symptoms }
}

/// A search that can say which states are trapped.
pub(super) fn search<'s>(system: &'s System, start: &State, budget: &Budget) -> Search<'s> {
    let budget = Limits { stops_at_failure: false, time: budget.remaining(), ..budget.limits.clone() }.start();
    search_as(false, system, start, Reductions::RETRACEABLE, &budget)
}

/// Searches, and searches again with more care if it meets loops, or has assumed too much.
fn search_as<'s>(
    tells_traps_apart: bool,
    system: &'s System,
    start: &State,
    mut reductions: Reductions,
    budget: &Budget,
) -> Search<'s> {
    let mut starvation = false;
    let looser = OnceCell::new();
    let mut loose = Loose::of(system, &looser, start, reductions, budget);
    reductions = reductions.suiting(system, start);
    loop {
        let (mut walk, start) = reductions.walk(system, start, starvation, budget);
        walk.tells_traps_apart = tells_traps_apart;
        let search = Search::run(walk, &start, &mut loose);
        let (walk, before) = (&search.walk, (reductions, starvation));
        if walk.has_assumed_too_much() {
            reductions.learn_from(walk);
        } else if walk.stop.is_none() && walk.has_loop {
            // Round a loop, a step that is put off could be put off for ever.
            reductions.partial_order &= !walk.space.has_pruned;
            // A stretch could carry prints from inside a trap onto the way in.
            reductions.stretch &= !walk.has_printing_trap;
            starvation = system.language().scheduler.starves;
        }
        if before == (reductions, starvation) {
            return search;
        }
    }
}
