//! I/O, which a timer completes.

use super::hooks::{IO_ELAPSING, IO_STARTED, NEGATIVE_DELAY, RESOLVE};
use crate::rules;
use crate::tower::{Job, Machine, Ref, Source, Step, Value};

rules! {
    /// A timer completes its I/O.
    pub COMPLETE_IO = "complete-io", Shared, |m, io: Ref, value: Value, starter: Value| {
        if let Some(starter) = starter.reference() {
            m.task(starter).io.retain(|&pending| pending != io);
        }
        m.hook_if_any(&IO_ELAPSING, io)?;
        m.hook(&RESOLVE, (io, value))
    }
}

/// The delay that a timer is set with. A negative one is 0, unless the runtime raises an error.
pub fn delay(m: &mut Machine, ticks: i64) -> Step<i64> {
    if ticks < 0 {
        m.hook_if_any(&NEGATIVE_DELAY, false)?;
    }
    Ok(ticks.max(0))
}

/// Starts I/O that a timer completes.
pub fn start(m: &mut Machine, ticks: i64, value: Value) -> Step<Ref> {
    let (delay, io) = (delay(m, ticks)?, m.new_future(Source::Io));
    let starter = m.answer(&IO_STARTED).map_or(Value::Void, |_| m.current().into());
    m.set_timer(delay, Job::call(&COMPLETE_IO, (io, value, starter)))?;
    m.hook_if_any(&IO_STARTED, io)?;
    Ok(io)
}

/// I/O that is already complete.
pub fn complete(m: &mut Machine, source: Source, value: Value) -> Ref {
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
pub fn is_io(m: &mut Machine, future: Ref) -> bool {
    matches!(m.future(future).source, Source::Io | Source::Yield)
}
