//! Tasks that start at once, in a language whose calls are lazy.

use crate::models::common::tasks::new_task;
use crate::models::constructs::work::is_io;
use crate::models::dimensions::eagerness::EAGER_CALL;
use crate::tower::{Choice, Flow, Machine, Rule, Step, Value};

/// As in asyncio with `eager_task_factory`. Mirrors `Task.__eager_start` in `tasks.py`.
pub static EAGER_TASKS: Choice = Choice {
    rules: &[&EAGER_CALL],
    ..Choice::new("start", "eager", "A new task runs at once, until it first suspends, and is not queued first.")
};

/// Whether a value is work that would become a task, and would then run at once.
pub fn starts_at_once(m: &mut Machine, work: Value) -> bool {
    m.chose(&EAGER_TASKS)
        && (m.as_coroutine(work).is_some() || m.as_future(work).is_some_and(|future| is_io(m, future)))
}

/// For a rule that makes tasks of its operands: runs the first that starts at once, if any does, and then applies the
/// rule again, with the task in its place.
pub fn start_operand(m: &mut Machine, rule: &'static Rule, operands: &[Value]) -> Option<Step> {
    let place = operands.iter().position(|&work| starts_at_once(m, work))?;
    Some(new_task(m, operands[place]).map(|task| {
        m.then(rule, &[&operands[..place], &[task.into()], &operands[place + 1..]].concat());
        m.run_now(task);
        Flow::Continue
    }))
}

/// The same, for a rule that makes a task of its input.
pub fn start_input(m: &mut Machine, rule: &'static Rule) -> Option<Step> {
    let work = m.input.ok().filter(|&work| starts_at_once(m, work))?;
    m.then(rule, &[]);
    Some(m.apply(&EAGER_CALL, &[work]))
}
