//! asyncio.

use super::facts::Facts;
use crate::native::emit::form::Form;
use crate::native::emit::walk::{Code, Result, Writer, native};
use crate::syntax::{Expr, Kind};

pub const SUPPORT: &str = include_str!("support/with_asyncio.py");

pub fn template(form: Form, is_eager: bool, facts: &Facts) -> Option<&'static str> {
    Some(match form {
        Form::Run if is_eager && facts.has_early_futures => "asyncio.run($0, loop_factory=lambda: EAGER_LOOP)",
        Form::Run if facts.has_early_futures => "asyncio.run($0, loop_factory=lambda: LOOP)",
        Form::Run if is_eager => "asyncio.run($0, loop_factory=eager_loop)",
        Form::Run => "asyncio.run($0)",
        Form::Sleep => "asyncio.sleep(delay($0))",
        Form::Yield => "asyncio.sleep(0)",
        Form::Spawn => "asyncio.create_task($0)",
        Form::SpawnIn => "$1.create_task($0)",
        Form::Detach | Form::Launch => "asyncio.ensure_future($0)",
        Form::Cancel => "$0.cancel()",
        Form::All => "asyncio.gather($*)",
        Form::AllOfList => "asyncio.gather(*$0)",
        Form::Shield => "asyncio.shield($0)",
        Form::Lock => "asyncio.Lock()",
        Form::Semaphore => "asyncio.Semaphore(at_least(0, $0))",
        Form::Channel => "asyncio.Queue()",
        Form::BoundedChannel => "asyncio.Queue(at_least(1, $0))",
        Form::Send => "$0.put($1)",
        Form::Receive => "$0.get()",
        Form::Close => "$0.shutdown()",
        Form::Event => "asyncio.Event()",
        Form::Future if is_eager && facts.has_early_futures => "EAGER_LOOP.create_future()",
        Form::Future if facts.has_early_futures => "LOOP.create_future()",
        Form::Future => "asyncio.Future()",
        Form::Resolve => "$0.set_result($1)",
        Form::Reject => "$0.set_exception(thrown($1))",
        Form::WaitFuture => "coroutine_of($0)",
        _ => return None,
    })
}

/// The operands of `gather`, which starts a coroutine once even if it is given it twice.
pub fn gathered<'a>(w: &mut Writer<'a>, operands: &'a [Expr]) -> Result<Vec<Code>> {
    let mut seen = rustc_hash::FxHashSet::default();
    w.in_order(operands, |w, operand| match operand.kind {
        Kind::Var(var) if !seen.insert(var) => w.value(operand),
        _ => w.work(Form::All, operand),
    })
}

/// Work to make a task of. That must be a coroutine, and `gather` and `shield` give futures.
pub fn as_coroutine(w: &mut Writer, expr: &Expr, work: Code) -> Result<Code> {
    let is_coroutine = match (Form::unawaited(expr), &expr.kind) {
        (Some((form, _)), _) => !matches!(form, Form::All | Form::Shield),
        (None, Kind::Call(callee, _)) => w.usages.is_async_function(callee),
        (None, _) => Form::Io.is(expr),
    };
    if is_coroutine { Ok(work) } else { w.fill("coroutine_of($0)", &[work], &native()) }
}
