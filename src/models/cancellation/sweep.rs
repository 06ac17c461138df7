//! Cancelling several tasks, in any order.

use crate::models::common::cancelling::cancel;
use crate::rules;
use crate::tower::{Flow, Machine, Order, Ref, Step};

rules! {
    /// Cancels any one of the tasks that are left to cancel.
    pub CANCEL_NEXT = "cancel-next", Shared, |m, tasks: Vec<Ref>| {
        let mut tasks = tasks;
        let next = tasks.remove(m.picked()?);
        m.then(&CANCEL_OTHERS, &tasks);
        cancel(m, next)?;
        Flow::DONE
    }

    /// Goes on to the tasks that are still left to cancel.
    pub CANCEL_OTHERS = "cancel-others", Local, |m, tasks: Vec<Ref>| {
        m.input?;
        cancel_in_any_order(m, tasks)
    }
}

/// Cancels tasks. Each order is a branch of its own, unless the queue would forget it anyway.
pub fn cancel_in_any_order(m: &mut Machine, tasks: Vec<Ref>) -> Step {
    if m.scheduler().order == Order::Fifo && !tasks.is_empty() {
        return m.choose(tasks.len(), &CANCEL_NEXT, &tasks);
    }
    tasks.into_iter().try_for_each(|task| cancel(m, task))?;
    Flow::DONE
}
