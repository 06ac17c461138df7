//! Trio. A `spawn` starts its task in the innermost nursery.

use super::statements::suite;
use crate::native::emit::form::Form;
use crate::native::emit::walk::{Destination, Result, Writer};
use crate::syntax::{Expr, Kind};
use crate::types::Concrete;

pub const SUPPORT: &str = include_str!("support/with_trio.py");

pub fn template(form: Form) -> Option<&'static str> {
    Some(match form {
        Form::Run => "trio.run(in_nursery, $0)",
        Form::Sleep => "trio.sleep(delay($0))",
        Form::Yield => "trio.lowlevel.checkpoint()",
        Form::Spawn => "Task($0)",
        Form::Detach => "Task($0, detached=True)",
        Form::All => "all_of($*)",
        Form::Shield => "shielded($0)",
        Form::Lock => "trio.Lock()",
        Form::Channel => "trio.open_memory_channel(math.inf)",
        Form::BoundedChannel => "trio.open_memory_channel(at_least(0, $0))",
        Form::Send => "$0[0].send($1)",
        Form::Receive => "$0[1].receive()",
        Form::Event => "trio.Event()",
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
