//! Which choices make two models disagree on a program, found by running their hybrids.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::parting::Parting;
use super::{Change, changes, hybrid};
use crate::explore::{Budget, Exploration, Outcome, OutcomeSet, Run, Side, Stop, explore, witness};
use crate::models::DIMENSIONS;
use crate::syntax::{Error, Program, Span};
use crate::tower::{Choice, Clock, Language, Settings, System};

/// One hybrid may take this part of the time that is left, so that a slow one does not keep the others from running.
const TURNS: u32 = 8;

/// Why two models disagree on a program, as far as that was found.
#[derive(Clone, Debug, Default)]
pub struct Why {
    /// An outcome that only one has, and which. It is one of the second's, if that has any of its own.
    pub outcome: Option<(Outcome, Side)>,
    /// Whether the clock is late, and that outcome is one that only one of them has on time.
    pub on_time: bool,
    /// The choices that account for that outcome.
    pub account: Option<Account>,
    /// What still sets the hybrid of those choices apart from the second model, and so on until nothing does.
    pub rest: Option<Box<Why>>,
    /// How many hybrids were run.
    pub hybrids: usize,
    /// Why there may be an outcome or an account that was missed, or a smaller one, if there may.
    pub stop: Option<Stop>,
}

impl Why {
    /// Each difference in turn, starting with this one.
    pub fn steps(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |step| step.rest.as_deref())
    }

    /// The account of each step that has one.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.steps().filter_map(|step| step.account.as_ref())
    }
}

/// A smallest set of the second model's choices that, added to any earlier ones, gain or lose the first the outcome.
#[derive(Clone, Debug)]
pub struct Account {
    /// The choices.
    pub causes: Vec<Cause>,
    /// The first model with those choices, and the earlier ones.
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
/// It starts with the outcomes that are on time, and adds choices until the first model has just the second's outcomes.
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
    System::new(first, program, settings)?;
    System::new(second, program, settings)?;
    let clocks = Clock::ALL.into_iter().filter(|&clock| clock == Clock::Exact || clock == settings.clock);
    let mut search = Search {
        program,
        first,
        second,
        settings,
        budget,
        changes: changes(first, second),
        made: Set::new(),
        goals: Vec::new(),
        wanted: clocks.map(|clock| (clock, OnceCell::new())).collect(),
        hybrids: 0,
        stop: None,
    };
    Ok(search.explain(first))
}

fn share(budget: &Budget, parts: u32) -> Budget {
    budget.within(budget.remaining() / parts)
}

/// Some of the changes, by their places in the list of all.
type Set = BTreeSet<usize>;

/// An outcome that a hybrid must have on a clock, or must lack.
struct Goal {
    clock: Clock,
    outcome: Outcome,
    has: bool,
}

/// An outcome on which a hybrid and the second model differ, with all of the hybrid's on that clock.
struct Difference {
    clock: Clock,
    outcome: Outcome,
    side: Side,
    own: OutcomeSet,
}

struct Search<'a> {
    program: &'a Program,
    first: &'a Language,
    second: &'a Language,
    settings: Settings,
    budget: &'a Budget,
    changes: Vec<Change>,
    /// The changes that account for the differences so far.
    made: Set,
    goals: Vec<Goal>,
    /// The second model's outcomes on each clock that counts, the stricter first.
    wanted: Vec<(Clock, OnceCell<Exploration>)>,
    hybrids: usize,
    stop: Option<Stop>,
}

impl Search<'_> {
    /// Accounts for one difference between a hybrid and the second model, and then for those that are left.
    fn explain(&mut self, current: &Language) -> Why {
        let mut why = Why::default();
        if let Some(difference) = self.difference(current) {
            why.on_time = difference.clock != self.settings.clock;
            why.account = self.account_for(&difference, current);
            why.outcome = Some((difference.outcome, difference.side));
        }
        if let Some(account) = &mut why.account {
            let rest = self.explain(&account.hybrid);
            account.whole = if rest.outcome.is_some() { Some(false) } else { rest.stop.is_none().then_some(true) };
            why.rest = rest.outcome.is_some().then(|| rest.into());
        }
        Why { hybrids: self.hybrids, stop: self.stop, ..why }
    }

    fn system(&self, language: &Language, clock: Clock) -> Result<System, Error> {
        System::new(language, self.program, Settings { clock, ..self.settings })
    }

    fn explore(&self, language: &Language, clock: Clock, parts: u32) -> Exploration {
        explore(&self.system(language, clock).expect("it has been compiled before"), &share(self.budget, parts))
    }

    fn wanted(&self, clock: Clock) -> &Exploration {
        let (_, wanted) = self.wanted.iter().find(|(own, _)| *own == clock).expect("only these clocks are tried");
        wanted.get_or_init(|| self.explore(self.second, clock, 3))
    }

    /// A shortest outcome that only one has, on the strictest clock that has any.
    fn difference(&mut self, current: &Language) -> Option<Difference> {
        Vec::from_iter(self.wanted.iter().map(|&(clock, _)| clock)).into_iter().find_map(|clock| {
            let (own, other) = (self.explore(current, clock, 3), self.wanted(clock));
            let mut stop = own.stop.or(other.stop);
            // What an incomplete search lacks, it may only have missed.
            let sides = [(other, &own, Side::Right), (&own, other, Side::Left)];
            let found = sides.into_iter().filter(|(_, rest, _)| rest.stop.is_none()).find_map(|(one, rest, side)| {
                let (only, stopped) = one.outcomes.difference(&rest.outcomes, self.budget);
                stop = stop.or(stopped);
                Some((only.iter().next()?, side))
            });
            self.stop = self.stop.or(stop);
            found.map(|(outcome, side)| Difference { clock, outcome, side, own: own.outcomes })
        })
    }

    /// Makes the fewest further changes that take a difference away, and bring back none of the earlier ones.
    fn account_for(&mut self, difference: &Difference, current: &Language) -> Option<Account> {
        let &Difference { clock, ref outcome, side, ref own } = difference;
        // A hybrid can lose an outcome just by being broken, so it must also keep one of the second's.
        let kept = self.wanted(clock).outcomes.iter().next().filter(|_| side == Side::Left);
        self.goals.push(Goal { clock, outcome: outcome.clone(), has: side == Side::Right });
        self.goals.extend(kept.map(|outcome| Goal { clock, outcome, has: true }));

        let mut sets = self.smallest_sets();
        sets.retain(|set| *set != self.made);
        let (best, hybrid, outcomes) = self.best(&mut sets, clock)?;
        let systems = [self.system(current, clock).ok()?, self.system(&hybrid, clock).ok()?];
        let parting = Parting::new(systems.each_ref(), [own, &outcomes], outcome, side, self.budget);
        let added = |set: &Set| self.changes_in(&(set - &self.made));
        let cause = |change: Change| Cause {
            from: self.first.choice(change.dimension),
            change,
            span: parting.place(change.dimension),
        };
        let account = Account {
            causes: added(&best).into_iter().map(cause).collect(),
            defaults: self.defaults(&best, &hybrid),
            hybrid,
            whole: None,
            alternatives: sets.iter().filter(|&other| *other != best).map(added).collect(),
            runs: parting.runs(),
        };
        self.made = best;
        Some(account)
    }

    fn changes_in(&self, set: &Set) -> Vec<Change> {
        set.iter().map(|&index| self.changes[index]).collect()
    }

    /// All the smallest sets that hold the changes made and reach the goals, or on a stop, the best that was found.
    ///
    /// If a set fails and a larger one succeeds, their runs differ, so the larger has a change that the runs of the
    /// smaller depend on. Growing sets by only such changes therefore misses none.
    fn smallest_sets(&mut self) -> Vec<Set> {
        let mut fallback = None;
        let mut level = BTreeSet::from([self.made.clone()]);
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
            // Most often one more change is enough, and no bound is needed.
            if next.first().is_some_and(|set| set.len() == self.made.len() + 2) {
                fallback = self.pared_down();
            }
            next.retain(|set| fallback.as_ref().is_none_or(|known| set.len() <= known.len()));
            level = next;
        }
        fallback.or_else(|| self.pared_down()).into_iter().collect()
    }

    /// A set from which no single change can be dropped. It takes few runs, and bounds the search for a smallest.
    fn pared_down(&mut self) -> Option<Set> {
        let mut set: Set = (0..self.changes.len()).collect();
        self.try_set(&set).ok()?;
        loop {
            let before = set.len();
            for index in (&set - &self.made).into_iter().rev() {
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

    /// Whether the hybrid with these changes reaches the goals, and if not, the changes that might help.
    fn try_set(&mut self, set: &Set) -> Result<(), Set> {
        let all = self.changes.clone();
        let those = |test: &dyn Fn(&Change) -> bool| (0..all.len()).filter(|&index| test(&all[index])).collect::<Set>();
        let language = hybrid(self.first, &self.changes_in(set))
            .map_err(|refusal| those(&|change| refusal.dimensions.contains(&change.dimension)))?;
        let sides = |change: &Change| change.to.into_iter().chain(language.choice(change.dimension));
        self.hybrids += 1;
        // The newest goals are the likeliest to be missed.
        for Goal { clock, outcome, has } in self.goals.iter().rev() {
            let system = self.system(&language, *clock);
            let system =
                system.map_err(|_| those(&|change| sides(change).any(|own| !own.forms.is_empty())))?.tracking();
            let found = witness(&system, outcome, &share(self.budget, TURNS)).map(|run| run.is_some());
            self.stop = self.stop.or(found.err());
            if found != Ok(*has) {
                return Err(those(&|change| sides(change).any(|choice| system.depends_on(choice))));
            }
        }
        Ok(())
    }

    /// Picks the set with the fewest choices outside the nine dimensions, and then one that leaves nothing to explain.
    fn best(&self, sets: &mut [Set], clock: Clock) -> Option<(Set, Language, OutcomeSet)> {
        let idioms = |set: &Set| set.iter().filter(|&&at| !DIMENSIONS.contains(&self.changes[at].dimension)).count();
        sets.sort_by_key(idioms);
        let fewest = idioms(sets.first()?);
        let candidates = sets.iter().take_while(|set| idioms(set) == fewest).filter_map(|set| {
            let hybrid = hybrid(self.first, &self.changes_in(set)).ok()?;
            let found = self.explore(&hybrid, clock, TURNS).outcomes;
            let is_whole = self.wanted(clock).outcomes.equals(&found, self.budget) == Ok(true);
            Some(((!is_whole, self.defaults(set, &hybrid).len()), (set.clone(), hybrid, found)))
        });
        candidates.min_by_key(|&(rank, _)| rank).map(|(_, candidate)| candidate)
    }

    /// The choices that the hybrid of a set has, beside those in the set.
    fn defaults(&self, set: &Set, hybrid: &Language) -> Vec<Change> {
        let asked = self.changes_in(set);
        changes(self.first, hybrid).into_iter().filter(|change| !asked.contains(change)).collect()
    }
}
