//! Which choices make two models disagree on a program, found by running their hybrids.

use std::collections::BTreeSet;

use super::parting::Parting;
use super::{Change, changes, hybrid};
use crate::explore::{Budget, Limits, Outcome, OutcomeSet, Run, Side, Stop, explore, witness};
use crate::models::DIMENSIONS;
use crate::syntax::{Error, Program, Span};
use crate::tower::{Choice, Language, Settings, System};

/// One hybrid may take this part of the time that is left, so that a slow one does not keep the others from running.
const TURNS: u32 = 8;

/// Why two models disagree on a program, as far as that was found.
#[derive(Clone, Debug, Default)]
pub struct Why {
    /// An outcome that only one has, and which. It is one of the second's, if that has any of its own.
    pub outcome: Option<(Outcome, Side)>,
    /// The choices that account for that outcome.
    pub account: Option<Account>,
    /// How many hybrids were run.
    pub hybrids: usize,
    /// Why there may be an outcome or an account that was missed, or a smaller one, if there may.
    pub stop: Option<Stop>,
}

/// A smallest set of the second model's choices that, made in the first, gain or lose it the outcome.
#[derive(Clone, Debug)]
pub struct Account {
    /// The choices.
    pub causes: Vec<Cause>,
    /// The first model with those choices.
    pub hybrid: Language,
    /// The defaults that the hybrid needed on dimensions that the first model leaves blank.
    pub defaults: Vec<Change>,
    /// Whether the hybrid has just the second model's outcomes, so that nothing is left to explain. None if not known.
    pub whole: Option<bool>,
    /// Other sets, as small, that would do.
    pub alternatives: Vec<Vec<Change>>,
    /// Two executions that part: the first model's, and the hybrid's. One of them has the outcome.
    pub runs: [Option<Run>; 2],
}

/// One choice in an [`Account`].
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    /// The first model's choice.
    pub from: Option<&'static Choice>,
    /// The change to the second's.
    pub change: Change,
    /// Where in the program it makes the two executions part.
    pub span: Option<Span>,
}

/// Finds why two models disagree on a program. It is an error if either lacks a form in it.
///
/// ```
/// use awaitlab::explore::Budget;
/// use awaitlab::{design::why, examples, models, tower::Settings};
///
/// let program = examples::by_name("eagerness").unwrap().source().read()?;
/// let (first, second) = (models::javascript::language(), models::asyncio::language());
/// let found = why(&program, &first, &second, Settings::default(), &Budget::default())?;
/// assert_eq!(found.outcome.unwrap().0.output, "CAB");
/// assert_eq!(found.account.unwrap().causes[0].change.dimension, "eagerness");
/// # Ok::<(), awaitlab::syntax::Error>(())
/// ```
pub fn why(
    program: &Program,
    first: &Language,
    second: &Language,
    settings: Settings,
    budget: &Budget,
) -> Result<Why, Error> {
    let systems = [System::new(first, program, settings)?, System::new(second, program, settings)?];
    let [own, other] = systems.each_ref().map(|system| explore(system, &share(budget, 3)));
    let mut stop = own.stop.or(other.stop);
    // What an incomplete search lacks, it may only have missed.
    let sides = [(&other, &own, Side::Right), (&own, &other, Side::Left)];
    let found = sides.into_iter().filter(|(_, rest, _)| rest.stop.is_none()).find_map(|(one, rest, side)| {
        let (only, stopped) = one.outcomes.difference(&rest.outcomes, budget);
        stop = stop.or(stopped);
        Some((only.iter().next()?, side))
    });
    let Some((outcome, side)) = found else { return Ok(Why { stop, ..Why::default() }) };

    // A hybrid can lose an outcome just by being broken, so it must also keep one of the second's.
    let kept = other.outcomes.iter().next().filter(|_| side == Side::Left);
    let goal = [(outcome.clone(), side == Side::Right)].into_iter().chain(kept.map(|kept| (kept, true))).collect();
    let mut search =
        Search { program, first, settings, budget, goal, changes: changes(first, second), hybrids: 0, stop: None };
    let smallest = search.smallest_sets();
    let wanted = other.stop.is_none().then_some(&other.outcomes);
    let account = search.best(smallest, wanted).map(|(changes, system, outcomes, account)| {
        let parting = Parting::new([&systems[0], &system], [&own.outcomes, &outcomes], &outcome, side, budget);
        let cause = |change: Change| Cause {
            from: first.choice(change.dimension),
            change,
            span: parting.place(change.dimension),
        };
        Account { causes: changes.into_iter().map(cause).collect(), runs: parting.runs(), ..account }
    });
    Ok(Why { outcome: Some((outcome, side)), account, hybrids: search.hybrids, stop: search.stop })
}

fn share(budget: &Budget, parts: u32) -> Budget {
    Limits { time: budget.remaining() / parts, ..budget.limits.clone() }.start()
}

/// Some of the changes, by their places in the list of all.
type Set = BTreeSet<usize>;

struct Search<'a> {
    program: &'a Program,
    first: &'a Language,
    settings: Settings,
    budget: &'a Budget,
    /// Outcomes, and whether a hybrid must have each or lack it.
    goal: Vec<(Outcome, bool)>,
    changes: Vec<Change>,
    hybrids: usize,
    stop: Option<Stop>,
}

impl Search<'_> {
    fn changes_in(&self, set: &Set) -> Vec<Change> {
        set.iter().map(|&index| self.changes[index]).collect()
    }

    /// All the smallest sets that reach the goal, or on a stop, the best that was found.
    ///
    /// If a set fails and a larger one succeeds, their runs differ, so the larger has a change that the runs of the
    /// smaller depend on. Growing sets by only such changes therefore misses none.
    fn smallest_sets(&mut self) -> Vec<Set> {
        let fallback = self.pared_down();
        let mut level = BTreeSet::from([Set::new()]);
        while !level.is_empty() {
            let (mut found, mut next) = (Vec::new(), BTreeSet::new());
            for set in level {
                if self.is_spent() {
                    return if found.is_empty() { fallback.into_iter().collect() } else { found };
                }
                match self.try_set(&set) {
                    Ok(()) => found.push(set),
                    Err(leads) => next.extend(leads.difference(&set).map(|&lead| &set | &Set::from([lead]))),
                }
            }
            if !found.is_empty() {
                return found;
            }
            next.retain(|set| fallback.as_ref().is_none_or(|known| set.len() <= known.len()));
            level = next;
        }
        fallback.into_iter().collect()
    }

    /// A set from which no single change can be dropped. It takes few runs, and bounds the search for a smallest.
    fn pared_down(&mut self) -> Option<Set> {
        let mut set: Set = (0..self.changes.len()).collect();
        self.try_set(&set).ok()?;
        loop {
            let before = set.len();
            for index in set.clone().into_iter().rev() {
                let smaller = &set - &Set::from([index]);
                if !self.is_spent() && self.try_set(&smaller).is_ok() {
                    set = smaller;
                }
            }
            if set.len() == before {
                return Some(set);
            }
        }
    }

    fn is_spent(&mut self) -> bool {
        let stop = self.budget.check(crate::explore::Progress { states: self.hybrids, memory: 0 }).err();
        self.stop = stop.or(self.stop);
        stop.is_some()
    }

    /// Whether the hybrid with these changes reaches the goal, and if not, the changes that might help.
    fn try_set(&mut self, set: &Set) -> Result<(), Set> {
        let all = self.changes.clone();
        let those = |test: &dyn Fn(&Change) -> bool| (0..all.len()).filter(|&index| test(&all[index])).collect::<Set>();
        let language = hybrid(self.first, &self.changes_in(set))
            .map_err(|refusal| those(&|change| refusal.dimensions.contains(&change.dimension)))?;
        let sides = |change: &Change| change.to.into_iter().chain(language.choice(change.dimension));
        let system = System::new(&language, self.program, self.settings)
            .map_err(|_| those(&|change| sides(change).any(|choice| !choice.forms.is_empty())))?
            .tracking();
        self.hybrids += 1;
        for (outcome, wanted) in &self.goal {
            let has = witness(&system, outcome, &share(self.budget, TURNS)).map(|run| run.is_some());
            self.stop = self.stop.or(has.err());
            if has != Ok(*wanted) {
                return Err(those(&|change| sides(change).any(|choice| system.depends_on(choice))));
            }
        }
        Ok(())
    }

    /// Picks the set with the fewest choices outside the nine dimensions, and then one that leaves nothing to explain.
    fn best(&self, sets: Vec<Set>, wanted: Option<&OutcomeSet>) -> Option<(Vec<Change>, System, OutcomeSet, Account)> {
        let idioms = |set: &[Change]| set.iter().filter(|change| !DIMENSIONS.contains(&change.dimension)).count();
        let mut sets: Vec<_> = sets.iter().map(|set| self.changes_in(set)).collect();
        sets.sort_by_key(|set| idioms(set));
        let fewest = idioms(sets.first()?);
        let candidates = sets.iter().take_while(|set| idioms(set) == fewest).filter_map(|set| {
            let hybrid = hybrid(self.first, set).ok()?;
            let system = System::new(&hybrid, self.program, self.settings).ok()?;
            let found = explore(&system, &share(self.budget, TURNS));
            let whole =
                wanted.filter(|_| found.stop.is_none()).and_then(|all| all.equals(&found.outcomes, self.budget).ok());
            let defaults = changes(self.first, &hybrid).into_iter().filter(|change| !set.contains(change)).collect();
            let alternatives = sets.iter().filter(|&other| other != set).cloned().collect();
            let account = Account { causes: Vec::new(), hybrid, defaults, whole, alternatives, runs: [None, None] };
            Some((set.clone(), system, found.outcomes, account))
        });
        candidates.min_by_key(|(.., account)| (account.whole != Some(true), account.defaults.len()))
    }
}
