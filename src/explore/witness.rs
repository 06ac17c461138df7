//! Finds one execution with a given output, and stops as soon as it has.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::outcomes::ending_order;
use super::search::{Breadth, FEW_STATES, Key, Search, Space, Transition, advance, search};
use super::{Budget, Execution, Outcome, Progress, Reductions, Run, Schedule, Stop};
use crate::tower::{Caveats, Effects, Ending, Move, State, System};

/// Whether a program can end having printed a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Can {
    /// It can, and here is how.
    Yes(Run),
    /// It cannot.
    No {
        /// The longest start of the text that it can print.
        longest_prefix: String,
    },
    /// The search was stopped before it knew.
    Unknown {
        /// The longest start of the text that it was seen to print.
        longest_prefix: String,
        /// Why it stopped.
        stop: Stop,
    },
}

/// Whether a program can end, in any way, having printed exactly this.
pub fn can(system: &System, output: &str, budget: &Budget) -> Can {
    let mut hunt = Hunt::new(Some(output), &|_| true, budget);
    let found = hunt.run(system);
    let longest_prefix: String =
        output[..(0..=hunt.longest).rfind(|&end| output.is_char_boundary(end)).unwrap_or(0)].into();
    match found {
        Ok(Some(run)) => Can::Yes(run),
        Ok(None) => match doubt(system, output, longest_prefix.len(), budget) {
            None => Can::No { longest_prefix },
            Some(stop) => Can::Unknown { longest_prefix, stop },
        },
        Err(stop) => Can::Unknown { longest_prefix, stop },
    }
}

/// Why real code might print a text, though the model gets no further into it than this.
fn doubt(system: &System, output: &str, printed: usize, budget: &Budget) -> Option<Stop> {
    let caveats = budget.met(&system.program).ok().filter(|&caveats| caveats != Caveats::default())?;
    let covers = |at: usize| caveats.stand_in_at(output, at).is_some_and(|length| at + length >= printed);
    budget.sampled(&system.program).or_else(|| (0..=printed).any(covers).then_some(Stop::StandIn))
}

/// An execution with this outcome, if there is one. Any fault matches any other.
pub fn witness(system: &System, outcome: &Outcome, budget: &Budget) -> Result<Option<Run>, Stop> {
    witness_ending(system, &outcome.output, &|ending| ending_order(ending, &outcome.ending).is_eq(), budget)
}

/// An execution with this output whose ending passes a test, if there is one.
pub(super) fn witness_ending(
    system: &System,
    output: &str,
    wanted: &dyn Fn(&Ending) -> bool,
    budget: &Budget,
) -> Result<Option<Run>, Stop> {
    Hunt::new(Some(output), wanted, budget).run(system)
}

/// An execution whose ending passes a test, whatever it prints. The search is breadth first, so it is a short one.
pub fn find_ending(system: &System, wanted: &dyn Fn(&Ending) -> bool, budget: &Budget) -> Result<Option<Run>, Stop> {
    Hunt::new(None, wanted, budget).run(system)
}

/// [`find_ending`] one step at a time, and in every order, so that no such execution has fewer steps.
pub(super) fn shortest_ending(
    system: &System,
    wanted: &dyn Fn(&Ending) -> bool,
    budget: &Budget,
) -> Result<Option<Run>, Stop> {
    let reductions = Reductions { stretch: false, partial_order: false, ..Reductions::RETRACEABLE };
    let space = Space::new(system, reductions, false).within(budget);
    let most_states = if budget.limits.stops_at_failure { FEW_STATES } else { usize::MAX };
    Hunt { most_states, ..Hunt::new(None, wanted, budget) }.execution(system, Ground::Endings(Box::new(space)))
}

struct Hunt<'a> {
    output: Option<&'a str>,
    wanted: &'a dyn Fn(&Ending) -> bool,
    budget: &'a Budget,
    /// Past this many, it gives up.
    most_states: usize,
    /// How many bytes of the output have been seen printed.
    longest: usize,
    /// How often a detour has led to each state, with so much printed.
    detours: FxHashMap<(Result<Key, u32>, usize), usize>,
}

/// A state, and how much of the output has been printed on the way to it.
type Place = (Key, usize);
/// A place, the earlier one and the transition that led to it, and whether it has been expanded.
type Reached = (Place, Option<(usize, Transition)>, bool);

/// Where to look: among the states that can end, or among those that a finished search has found traps in.
enum Ground<'s> {
    Endings(Box<Space<'s>>),
    Traps(Box<Search<'s>>),
}

impl<'s> Ground<'s> {
    fn space(&mut self) -> &mut Space<'s> {
        match self {
            Self::Endings(space) => space,
            Self::Traps(search) => &mut search.walk.space,
        }
    }

    /// A ground that misses nothing after a state. Trust may, and a search knows only the traps that it has met.
    fn sure_from(&mut self, state: &State) -> Result<Self, Stop> {
        let planner = &self.space().planner;
        let (system, reductions, budget) = (planner.system, planner.reductions, planner.budget.clone());
        if let Self::Endings(_) = self {
            let space = Space::new(system, Reductions { trust: false, ..reductions }, false);
            return Ok(Self::Endings(Box::new(space.within(&budget))));
        }
        let search = search(system, state, &budget);
        search.walk.stop.map_or(Ok(Self::Traps(Box::new(search))), Err)
    }
}

impl<'a> Hunt<'a> {
    fn new(output: Option<&'a str>, wanted: &'a dyn Fn(&Ending) -> bool, budget: &'a Budget) -> Self {
        Self { output, wanted, budget, most_states: usize::MAX, longest: 0, detours: FxHashMap::default() }
    }

    fn run(&mut self, system: &System) -> Result<Option<Run>, Stop> {
        // Trust leads quickly to what there is to find, but only a search without it can show that there is nothing.
        let mut found = None;
        for trust in [true, false].into_iter().filter(|&trust| !trust || system.has_commuting_steps()) {
            if found.is_none() {
                let space =
                    Space::new(system, Reductions { trust, ..Reductions::RETRACEABLE }, false).within(self.budget);
                found = self.execution(system, Ground::Endings(Box::new(space)))?;
            }
        }
        if found.is_some() || !system.code.may_loop || !(self.wanted)(&Ending::Forever) || !self.is_all(self.longest) {
            return Ok(found);
        }
        let search = search(system, &system.start(), self.budget);
        match search.walk.stop {
            Some(stop) => Err(stop),
            None if search.walk.has_loop => self.execution(system, Ground::Traps(Box::new(search))),
            None => Ok(None),
        }
    }

    fn is_all(&self, printed: usize) -> bool {
        self.output.is_none_or(|output| printed == output.len())
    }

    /// How much of the output has been printed after some more text, unless that departs from it.
    fn after(&mut self, printed: usize, text: &str) -> Option<usize> {
        let Some(output) = self.output else { return Some(0) };
        let same = output.as_bytes()[printed..].iter().zip(text.as_bytes()).take_while(|(a, b)| a == b).count();
        self.longest = self.longest.max(printed + same);
        (same == text.len()).then_some(printed + same)
    }

    /// Finds a path through the canonical states, and takes the machine itself along it.
    fn execution<'s>(&mut self, system: &'s System, mut ground: Ground<'s>) -> Result<Option<Run>, Stop> {
        let mut execution = Execution::within(system, self.budget);
        let start = ground.space().key(&execution.state);
        let Some(mut path) = self.path(&mut ground, start, 0)? else { return Ok(None) };
        'path: while let Some(transition) = path.pop() {
            for pick in picks(system, &execution, transition.steps) {
                let space = ground.space();
                let next = successor(system, &execution, space, pick, transition.steps)?;
                let text = &next.state.output[execution.state.output.len()..];
                if text == space.planner.seen.label(transition.label) && space.key(&next.state) == transition.to {
                    execution = next;
                    continue 'path;
                }
            }
            (execution, path) = self.detour(&mut ground, &execution, transition.steps, path.len())?;
        }
        let endless = matches!(ground, Ground::Traps(_));
        let ending = if endless { Ending::Forever } else { execution.state.ending.unwrap_or(Ending::Deadlock) };
        let schedule = execution.schedule.sealed(&execution.state.output, &ending);
        Ok(Some(Run { output: execution.state.output, ending: Ok(ending), schedule }))
    }

    /// A next state and a path from there, where no move leads to the key that was expected.
    ///
    /// Equal situations nearly always have equal keys, but the order of tasks or threads that look alike can set them
    /// apart. Then some move still leaves no more than `left` transitions. Any other might only lead back here.
    fn detour<'s>(
        &mut self,
        ground: &mut Ground<'s>,
        from: &Execution<'s>,
        steps: u32,
        left: usize,
    ) -> Result<(Execution<'s>, Vec<Transition>), Stop> {
        let (system, printed) = (ground.space().planner.system, self.output.map_or(0, |_| from.state.output.len()));
        // The same ground is quick to search, but only a fresh one is sure to have a way if there is any.
        for is_sure in [false, true] {
            let mut ways = Vec::new();
            for pick in picks(system, from, steps) {
                let next = successor(system, from, ground.space(), pick, steps)?;
                let Some(printed) = self.after(printed, &next.state.output[from.state.output.len()..]) else {
                    continue;
                };
                let mut fresh = is_sure.then(|| ground.sure_from(&next.state)).transpose()?;
                let own = fresh.as_mut().unwrap_or(ground);
                let key = own.space().key(&next.state);
                let Some(rest) = self.path(own, key, printed)? else { continue };
                let (is_nearer, visits) = (rest.len() <= left, self.detours.get(&(key, printed)).copied());
                ways.push(((visits, rest.len()), (key, printed), next, rest, fresh));
                if is_nearer && visits.is_none() {
                    break;
                }
            }
            if let Some((_, place, next, rest, fresh)) = ways.into_iter().min_by_key(|way| way.0) {
                *self.detours.entry(place).or_default() += 1;
                fresh.into_iter().for_each(|fresh| *ground = fresh);
                return Ok((next, rest));
            }
        }
        unreachable!("a canonical state has a transition that the state itself lacks");
    }

    /// The transitions from a state to the goal, last first. It tries first the states that have printed most.
    fn path(
        &mut self,
        ground: &mut Ground,
        start: Result<Key, u32>,
        printed: usize,
    ) -> Result<Option<Vec<Transition>>, Stop> {
        let start = match start {
            Ok(key) => (key, printed),
            Err(ending) => return Ok(self.is_goal(ground, Err(ending), printed).then(Vec::new)),
        };
        let mut reached: Vec<Reached> = vec![(start, None, false)];
        let mut numbers: FxHashMap<Place, usize> = [(start, 0)].into_iter().collect();
        let (mut frontier, mut transitions, mut next_check) =
            (BinaryHeap::from([(printed, Reverse(0))]), Vec::new(), 0);
        let back = |reached: &[Reached], last: Option<Transition>, from: usize| {
            let earlier =
                std::iter::successors(reached[from].1, |&(parent, _)| reached[parent].1).map(|(_, step)| step);
            Ok(Some(last.into_iter().chain(earlier).collect()))
        };
        while let Some((printed, Reverse(number))) = frontier.pop() {
            let key = reached[number].0.0;
            reached[number].2 = true;
            if reached.len() > self.most_states {
                return Err(Stop::Answered);
            }
            if ground.space().planner.seen.work + reached.len() >= next_check {
                next_check = ground.space().planner.seen.work + reached.len() + 8192;
                let memory = ground.space().bytes() + size_of_val(&reached[..]) + 48 * numbers.capacity();
                self.budget.check(Progress { states: reached.len(), memory })?;
            }
            transitions.clear();
            // Steps may be put off only while some state that is yet to be expanded will see to them.
            let stale = |t: &Transition| {
                t.label == 0 && t.to.is_ok_and(|to| numbers.get(&(to, printed)).is_some_and(|&n| reached[n].2))
            };
            if ground.space().expand(key, Breadth::Enough, |transition| transitions.push(transition))?
                && transitions.iter().all(stale)
            {
                transitions.clear();
                ground.space().expand(key, Breadth::All, |transition| transitions.push(transition))?;
            }
            let deadlock = transitions.is_empty().then(|| ground.space().planner.seen.ending(&Ending::Deadlock));
            if self.is_goal(ground, deadlock.map_or(Ok(key), Err), printed) {
                return back(&reached, None, number);
            }
            for &transition in &transitions {
                let Some(printed) = self.after(printed, ground.space().planner.seen.label(transition.label)) else {
                    continue;
                };
                match transition.to {
                    Err(_) if self.is_goal(ground, transition.to, printed) => {
                        return back(&reached, Some(transition), number);
                    }
                    Err(_) => {}
                    Ok(key) => {
                        numbers.entry((key, printed)).or_insert_with(|| {
                            frontier.push((printed, Reverse(reached.len())));
                            reached.push(((key, printed), Some((number, transition)), false));
                            reached.len() - 1
                        });
                    }
                }
            }
        }
        Ok(None)
    }

    fn is_goal(&self, ground: &mut Ground, state: Result<Key, u32>, printed: usize) -> bool {
        self.is_all(printed)
            && match (ground, state) {
                (Ground::Endings(space), Err(ending)) => (self.wanted)(&space.planner.seen.endings[ending as usize]),
                (Ground::Traps(search), Ok(key)) => search.is_trapped(key),
                _ => false,
            }
    }
}

/// The moves that a transition of so many steps may begin with, each with its pick if it needs one.
fn picks(system: &System, from: &Execution, steps: u32) -> Vec<(Option<u32>, Move)> {
    let moves = system.moves(&from.state);
    let pick = |(pick, &choice)| ((moves.len() > 1).then_some(pick), choice);
    if steps == 0 { vec![pick((Schedule::STARVE, &Move::Starve))] } else { (0..).zip(&moves).map(pick).collect() }
}

/// An execution after a move, and the steps that a search joins to it, up to a number in all.
fn successor<'s>(
    system: &'s System,
    from: &Execution<'s>,
    space: &Space,
    (pick, choice): (Option<u32>, Move),
    steps: u32,
) -> Result<Execution<'s>, Stop> {
    let (mut next, budget, alone) = (from.clone(), &space.planner.budget, space.planner.is_alone(&from.state, choice));
    let Execution { state, schedule, .. } = &mut next;
    schedule.picks.extend(pick);
    advance(system, budget, state, choice, alone, &mut Effects::default(), |state, taken, _, choice| {
        let moves = system.moves(state);
        let pick = moves.iter().position(|&other| other == choice).filter(|_| moves.len() > 1 && taken < steps);
        schedule.picks.extend(pick.map(|pick| pick as u32));
        taken < steps
    })?;
    system.collect_garbage(state);
    budget.holds(4 * state.weight())?;
    Ok(next)
}
