//! Works out what each task does in a run that goes on for ever.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::parties::{Party, Reenactment, Role};
use crate::explore::search::Space;
use crate::explore::{Budget, Progress, Reductions, Stop};
use crate::tower::inspect::{Origin, Status, TaskId, Work};
use crate::tower::{Effects, Event, Grain, Move, State};

/// Who spins, who starves, who goes round and who waits, once a run that has no end is inside its trap.
pub(super) fn parties(mut run: Reenactment, budget: &Budget) -> Result<Vec<Party>, Stop> {
    for pick in Region::ahead(&run, budget)?.way_into_trap() {
        run.execution.step(|_| Ok(pick)).expect("the region was made of these moves");
        run.execution.stop.map_or(Ok(()), Err)?;
        run.observe();
    }
    let trap = Region::ahead(&run, budget)?;
    let (mut parties, mut at_rest) = (Vec::new(), Vec::new());
    for view in run.tasks() {
        match view.status {
            _ if trap.parked.contains(&view.task) => parties.push(run.party(view.task, view.span, Role::Loops)),
            // A task that each round makes anew is no party.
            _ if trap.finished.contains(&view.task) => {}
            Status::Running(_) if trap.moved.contains(&view.task) => {
                let mut running = run.execution.state.threads.iter().flat_map(|thread| &thread.activations);
                let own = running.find(|own| own.owner.and_then(|owner| run.roster.id(owner)) == Some(view.task));
                let next = own.and_then(|own| run.system.next_span(&own.stack));
                parties.push(run.party(view.task, next.or(view.span), Role::Spins));
            }
            _ => at_rest.push(view),
        }
    }
    parties.extend(run.waits(&at_rest));
    // A timer that its task is not just waiting for, such as a timeout's, starves as well.
    for timer in run.roster.configuration(run.system, &run.execution.state).timers.iter().filter(|_| !trap.fires) {
        if let Work::Job(_, Some(Origin { task, span })) = timer.work
            && !parties.iter().any(|party| party.task == run.roster.name(task) && party.role == Role::Starves)
        {
            parties.push(run.party(task, span, Role::TimerStarves));
        }
    }
    Ok(parties)
}

/// Every state that can follow one, breadth first, and what happens among them to the tasks that it has.
#[derive(Default)]
struct Region {
    successors: Vec<Vec<usize>>,
    /// For each state but the first, the one that it was found from, and the pick that leads from there.
    parents: Vec<Option<(usize, u32)>>,
    moved: FxHashSet<TaskId>,
    parked: FxHashSet<TaskId>,
    finished: FxHashSet<TaskId>,
    fires: bool,
}

impl Region {
    fn ahead(run: &Reenactment, budget: &Budget) -> Result<Self, Stop> {
        let (system, start) = (run.system, &run.execution.state);
        let (mut region, mut space) = (Self::default(), Space::new(system, Reductions::NONE, true));
        let mut numbers = FxHashMap::from_iter([(space.key(start), 0)]);
        let mut frontier = VecDeque::from([State { output: String::new(), ..start.clone() }]);
        region.parents.push(None);
        while let Some(state) = frontier.pop_front() {
            let memory = space.bytes() + frontier.len() * state.weight() + 128 * numbers.len();
            budget.check(Progress { states: numbers.len(), memory })?;
            let (from, mut successors) = (region.successors.len(), Vec::new());
            for (pick, choice) in (0..).zip(system.moves(&state)) {
                let (mut next, mut effects) = (state.clone(), Effects::default());
                budget.step(system, &mut next, choice, Grain::Collapsed, &mut effects)?;
                region.record(run, &state, choice, &effects);
                next.output.clear();
                system.collect_garbage(&mut next);
                successors.push(*numbers.entry(space.key(&next)).or_insert_with(|| {
                    frontier.push_back(next);
                    region.parents.push(Some((from, pick)));
                    region.parents.len() - 1
                }));
            }
            region.successors.push(successors);
        }
        Ok(region)
    }

    fn record(&mut self, run: &Reenactment, state: &State, choice: Move, effects: &Effects) {
        self.fires |= matches!(choice, Move::Fire(_));
        if let Some(Work::Task(task)) = run.roster.work_for(state, choice) {
            self.moved.insert(task);
        }
        for event in &effects.events {
            match *event {
                Event::Parked(task) => self.parked.extend(run.roster.id(task)),
                Event::Finished(task) => self.finished.extend(run.roster.id(task)),
                _ => {}
            }
        }
    }

    /// The picks that lead to a state which every state after it leads back to.
    fn way_into_trap(&self) -> Vec<u32> {
        let mut predecessors = vec![Vec::new(); self.successors.len()];
        for (from, successors) in self.successors.iter().enumerate() {
            successors.iter().for_each(|&to| predecessors[to].push(from));
        }
        // Starvation ends with no move, in states that no real run gets stuck in.
        let dead_ends = (0..self.successors.len()).filter(|&state| self.successors[state].is_empty());
        let may_end = closure(&predecessors, dead_ends.collect());
        let mut state = may_end.iter().position(|&ends| !ends).unwrap_or(0);
        loop {
            let (after, before) = (closure(&self.successors, vec![state]), closure(&predecessors, vec![state]));
            let Some(deeper) = (0..after.len()).rfind(|&other| after[other] && !before[other]) else { break };
            state = deeper;
        }
        let way_back = std::iter::successors(self.parents[state], |&(parent, _)| self.parents[parent]);
        way_back.map(|(_, pick)| pick).collect::<Vec<_>>().into_iter().rev().collect()
    }
}

/// For each node, whether edges lead to it from one of these.
fn closure(edges: &[Vec<usize>], mut pending: Vec<usize>) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            pending.extend(&edges[node]);
        }
    }
    reached
}
