//! Trio. A `spawn` starts its task in the innermost nursery.
//!
//! A function that spawns outside a `group` opens a nursery, and so does the operand of a `timeout` that spawns. Its
//! exception group is unwrapped to the first real error, unless it also holds a cancellation from outside. In a program
//! that cancels, each task with a handle runs in a `CancelScope` of its own.

use super::facts::Facts;
use super::statements::suite;
use crate::native::emit::form::Form;
use crate::native::emit::walk::{Destination, Result, Writer};
use crate::syntax::{Expr, Kind};
use crate::types::Concrete;

pub const SUPPORT: &str = include_str!("support/with_trio.py");

pub fn template(form: Form, facts: &Facts) -> Option<&'static str> {
    Some(match form {
        Form::Run => "trio.run(in_nursery, $0)",
        Form::Sleep => "trio.sleep(delay($0))",
        Form::Yield => "trio.lowlevel.checkpoint()",
        Form::Spawn if facts.cancels => "CancellableTask($0)",
        Form::Spawn => "Task($0)",
        Form::Launch if facts.cancels => "CancellableTask($0, detached=True)",
        Form::Detach | Form::Launch => "Task($0, detached=True)",
        Form::Cancel => "$0.scope.cancel()",
        Form::IsCancelled => "trio.current_effective_deadline() == -math.inf",
        Form::All => "all_of($*)",
        Form::AllOfList => "all_of(*$0)",
        Form::Shield => "shielded($0)",
        Form::Lock => "trio.Lock()",
        Form::Semaphore => "trio.Semaphore(at_least(0, $0))",
        Form::Channel => "trio.open_memory_channel(math.inf)",
        Form::BoundedChannel => "trio.open_memory_channel(at_least(0, $0))",
        Form::Send => "$0[0].send($1)",
        Form::Receive => "$0[1].receive()",
        Form::Close => "$0[0].close()",
        Form::Event => "trio.Event()",
        Form::Future => "Future()",
        Form::Resolve => "$0.settle(value=$1)",
        Form::Reject => "$0.settle(error=thrown($1))",
        Form::WaitFuture => "$0.wait()",
        _ => return None,
    })
}

pub fn nursery(body: &str) -> String {
    suite("async with open_nursery()", body)
}

/// The lines of an expression, in a nursery if it has a `spawn` outside the async functions and the groups in it.
pub fn owning(expr: &Expr, lines: String) -> String {
    let is_own = |expr: &Expr| !Form::Group.is(expr) && !matches!(&expr.kind, Kind::Lambda(lambda) if lambda.is_async);
    if expr.walk(is_own).any(|expr| Form::Spawn.is(expr)) { nursery(&lines) } else { lines }
}

pub fn shield<'a>(w: &mut Writer<'a>, work: &'a Expr, ty: &Concrete, to: &Destination) -> Result {
    w.pause_after(Vec::new())?;
    let body = w.lines(|w| w.join(work, ty).and_then(|result| w.deliver(result, to)))?;
    w.write(&suite("with trio.CancelScope(shield=True)", &body))
}
