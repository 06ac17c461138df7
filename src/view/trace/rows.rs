//! A trace laid out for lanes: a row for each happening, with what every task is doing after it.

use crate::explore::trace::{Act, Happening, Step, Trace};
use crate::tower::inspect::{Status, TaskId};

/// Tasks after the first so many have no lane.
pub(super) const MOST_LANES: usize = 40;

/// What a lane shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Absent,
    Running,
    Calling,
    Ready,
    Waiting,
}

pub(super) struct Row<'a> {
    /// The number of its step, from 1.
    pub number: usize,
    pub step: &'a Step,
    pub happening: &'a Happening,
    /// What each lane shows from here on.
    pub phases: Vec<Phase>,
}

impl Row<'_> {
    /// The task that it is done to, if that is another.
    pub fn target(&self) -> Option<TaskId> {
        match self.happening.act {
            Act::Spawns(task) | Act::Calls(task) | Act::Wakes(task) | Act::Cancels(task) => Some(task),
            _ => None,
        }
    }
}

/// The rows of a trace, with or without its quiet happenings.
pub(super) fn rows(trace: &Trace, quiet_too: bool) -> Vec<Row<'_>> {
    let (mut rows, mut phases) = (Vec::new(), vec![Phase::Absent; trace.tasks.len().min(MOST_LANES)]);
    for (number, step) in (1..).zip(&trace.steps) {
        let (first, mut ended) = (rows.len(), None);
        for happening in step.happenings.iter().filter(|happening| quiet_too || !happening.is_quiet()) {
            let (own, other) = changes(&happening.act);
            for (task, phase) in happening.task.map(|task| (task, own)).into_iter().chain(other) {
                // A task that has ended can still wake others in the same step, and stays ended.
                let lane = phases.get_mut(task.0).filter(|_| ended != Some(task));
                lane.into_iter().for_each(|lane| *lane = phase);
            }
            ended = if own == Phase::Absent { happening.task } else { ended };
            rows.push(Row { number, step, happening, phases: phases.clone() });
        }
        // Within a step the happenings are all that there is to go by. After it, the state itself says.
        phases.fill(Phase::Absent);
        for task in
            step.after.tasks.iter().take_while(|task| task.task.0 < MOST_LANES).filter(|task| ended != Some(task.task))
        {
            phases[task.task.0] = match task.status {
                Status::Ready if task.task == TaskId::ROOT && !quiet_too => Phase::Waiting,
                Status::Running(_) => Phase::Running,
                Status::Calling(_) => Phase::Calling,
                Status::Ready => Phase::Ready,
                Status::Waiting(_) => Phase::Waiting,
            };
        }
        rows[first..].last_mut().into_iter().for_each(|last| last.phases.clone_from(&phases));
    }
    rows
}

/// What an act leaves its own task doing, and another.
fn changes(act: &Act) -> (Phase, Option<(TaskId, Phase)>) {
    match *act {
        Act::Spawns(task) | Act::Wakes(task) => (Phase::Running, Some((task, Phase::Ready))),
        Act::Calls(task) => (Phase::Calling, Some((task, Phase::Running))),
        Act::Waits(_) => (Phase::Waiting, None),
        Act::Yields => (Phase::Ready, None),
        Act::Returns(_) | Act::Fails(_) | Act::Exits | Act::Aborts => (Phase::Absent, None),
        _ => (Phase::Running, None),
    }
}
