//! I/O, which a timer completes.

use super::hooks::{IO_ELAPSING, IO_STARTED, NEGATIVE_DELAY, RESOLVE};
use crate::rules;
use crate::tower::{Attribute, Job, Machine, Ref, Source, Step, Value};

/// The pending I/O that a task has started, in a language that keeps track.
pub(crate) static PENDING_IO: Attribute<Vec<Ref>> = Attribute::new("pending I/O");

rules! {
    /// A timer completes its I/O.
    pub(crate) COMPLETE_IO = "complete-io", Shared, |m, io: Ref, value: Value, starter: Option<Ref>| {
        starter.into_iter().for_each(|starter| forget(m, starter, io));
        m.hook_if_any(&IO_ELAPSING, io)?;
        m.hook(&RESOLVE, (io, value))
    }
}

/// The delay that a timer is set with. A negative one is 0, unless the runtime raises an error.
pub(crate) fn delay(m: &mut Machine, ticks: i64) -> Step<i64> {
    if ticks < 0 {
        m.hook_if_any(&NEGATIVE_DELAY, false)?;
    }
    Ok(ticks.max(0))
}

/// Starts I/O that a timer completes.
pub fn start(m: &mut Machine, ticks: i64, value: Value) -> Step<Ref> {
    let (delay, io) = (delay(m, ticks)?, m.new_future(Source::Io));
    let starter = m.answers(&IO_STARTED).then(|| m.current());
    m.set_timer(delay, Job::call(&COMPLETE_IO, (io, value, starter)))?;
    m.hook_if_any(&IO_STARTED, io)?;
    Ok(io)
}

/// I/O that is already complete.
pub(crate) fn complete(m: &mut Machine, source: Source, value: Value) -> Ref {
    let io = m.new_future(source);
    m.settle(io, Ok(value));
    io
}

/// Fails pending I/O, and withdraws its timer.
pub fn fail(m: &mut Machine, io: Ref, error: Value) {
    m.withdraw(io);
    m.settle(io, Err(error));
}

/// Whether a future is I/O.
pub(crate) fn is_io(m: &mut Machine, future: Ref) -> bool {
    matches!(m.future(future).source, Source::Io | Source::Yield)
}

/// Takes something out of a task's [pending I/O](PENDING_IO).
pub(crate) fn forget(m: &mut Machine, task: Ref, io: Ref) {
    m.update_for(&PENDING_IO, task, |pending| pending.retain(|&own| own != io));
}
