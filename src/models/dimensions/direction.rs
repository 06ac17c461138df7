//! Direction: who hears of a cancellation first, a task or the work under it.

use super::extent::SCOPED;
use super::persistence::is_shielded;
use crate::models::common::hooks::{CANCEL, CANCEL_SCOPE, REMEMBER};
use crate::models::common::tasks::interrupt;
use crate::rules;
use crate::tower::{Choice, Event, Flow, Machine, Ref, Step};

/// As in asyncio and Trio.
pub static BOTTOM_UP: Choice = Choice {
    hooks: &[(&CANCEL, &CANCEL_THE_WAIT), (&CANCEL_SCOPE, &CANCEL_EVERY_WAIT)],
    needs: &["awareness", "persistence"],
    ..Choice::new(
        "direction",
        "bottom-up",
        "A cancellation is raised at the innermost wait, and travels up from there.",
    )
};

/// As in tokio and smol.
pub static TOP_DOWN: Choice = Choice {
    hooks: &[(&CANCEL, &MARK_THE_TASK)],
    needs: &["awareness"],
    ..Choice::new("direction", "top-down", "A cancellation stops the task itself, which then lets go of its work.")
};

/// As in Swift.
pub static SIMULTANEOUS: Choice = Choice {
    hooks: &[(&CANCEL, &FLAG_THE_TREE)],
    needs: &["awareness", "persistence"],
    ..Choice::new("direction", "simultaneous", "A cancellation flags the task and all its descendants, which run on.")
};

rules! {
    /// Cancels what the task is waiting for, so that the task hears of it from there. Mirrors `Task.cancel` in
    /// asyncio's `tasks.py`, and `Task._attempt_delivery_of_any_pending_cancel` in Trio's `_core/_run.py`.
    CANCEL_THE_WAIT = "cancel-the-wait", Shared, |m, task: Ref| { deliver(m, task) }

    /// Cancels every task inside a scope, at once. Mirrors `CancelStatus.recalculate` in Trio's `_core/_run.py`.
    CANCEL_EVERY_WAIT = "cancel-every-wait", Shared, |m, scope: Ref| {
        let owner = m.scope(scope).owner;
        let (mut tasks, mut next) = (vec![owner], 0);
        while let Some(&task) = tasks.get(next) {
            tasks.extend(children(m, task, Some(scope)));
            next += 1;
        }
        tasks.retain(|&task| !is_shielded(m, task));
        tasks.into_iter().rev().try_for_each(|task| m.ask(&CANCEL, &[task.into()]).map(drop))?;
        Flow::DONE
    }

    /// Marks the task, and queues it if it is waiting. Mirrors `transition_to_notified_and_cancel` in tokio's
    /// `runtime/task/state.rs`, and `Task::set_canceled` in async-task.
    MARK_THE_TASK = "mark-the-task", Shared, |m, task: Ref| {
        m.note(Event::Cancelled(task));
        m.mark(task);
        if m.task(task).waiting {
            m.wake(task);
        }
        m.tell(&REMEMBER, &[task.into(), true.into()])?;
        Flow::DONE
    }

    /// Flags the task, and then its descendants: depth first, newest first, one step each. Mirrors
    /// `swift_task_cancelImpl` in Swift's `TaskStatus.cpp`.
    FLAG_THE_TREE = "flag-the-tree", Shared, |m, task: Ref| {
        if !m.is_settled(task) {
            m.task(task).cancelled = true;
            // Where no scope owns tasks, a task's only descendant is the one that it awaits.
            let awaited = m.task(task).waiting_on.and_then(|on| m.as_task(on.into())).filter(|_| !m.chose(&SCOPED));
            deliver(m, task)?;
            let awaited = awaited.filter(|&awaited| !m.task(awaited).cancelled);
            children(m, task, None).into_iter().chain(awaited).for_each(|child| m.then(&FLAG_THE_TREE, &[child.into()]));
        }
        Ok(Flow::Pass)
    }
}

/// Cuts a cancelled task's wait short if it can, and has the request remembered.
fn deliver(m: &mut Machine, task: Ref) -> Step {
    m.note(Event::Cancelled(task));
    let delivered = interrupt(m, task)?;
    m.tell(&REMEMBER, &[task.into(), delivered.into()])
}

/// Cancels a scope's owner, though not for good, since it outlives the scope. Then it cancels the tasks inside.
pub fn cancel_from_the_top(m: &mut Machine, scope: Ref) -> Step {
    let owner = m.scope(scope).owner;
    if m.chose(&SIMULTANEOUS) { deliver(m, owner) } else { m.ask(&CANCEL, &[owner.into()]) }?;
    children(m, owner, Some(scope)).into_iter().try_for_each(|child| m.ask(&CANCEL, &[child.into()]).map(drop))?;
    Flow::DONE
}

/// The tasks in a task's scopes, oldest first, leaving out scopes that are outside `within`.
fn children(m: &mut Machine, task: Ref, within: Option<Ref>) -> Vec<Ref> {
    let mut scopes = m.own_scopes(task);
    scopes.truncate(scopes.iter().position(|&scope| Some(scope) == within).map_or(usize::MAX, |last| last + 1));
    scopes.into_iter().rev().flat_map(|scope| m.scope(scope).children.clone()).collect()
}
