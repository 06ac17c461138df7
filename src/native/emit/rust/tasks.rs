//! What tokio and smol share.

use super::{Rust, smol, tokio};
use crate::native::emit::Target;
use crate::native::emit::form::{Form, suspends};
use crate::native::emit::language::Tasks;
use crate::native::emit::text::{braced, lines};
use crate::native::emit::walk::{Code, Destination, Result, Writer, native, word};
use crate::syntax::Expr;
use crate::types::{Concrete, IO};

impl Tasks for Rust {
    fn form(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        w.require_runtime(form)?;
        let template = match form {
            Form::Assert => "require($0, &@1)",
            Form::Now => "now()",
            Form::Run => "run($0)",
            Form::Io => "<$T>::new($0, $1)",
            Form::Sleep => "sleep($0)",
            Form::Yield => "yield_now()",
            Form::Timeout => "timeout($0, $1)",
            Form::Spawn => "spawn($0)",
            Form::SpawnIn => "$1.spawn($0)",
            Form::Lock => "Lock::default()",
            Form::Channel => "<$T>::new(None)",
            Form::BoundedChannel => "<$T>::new(Some(capacity_of($0)))",
            Form::Send => "@0.send($1)",
            Form::Receive => "@0.recv()",
            Form::Event => "Event::new()",
            Form::SetEvent => "@0.set()",
            Form::Notify => "Notify::default()",
            Form::NotifyAll => "@0.notify_all()",
            Form::WaitEvent | Form::WaitNotify => "@0.wait()",
            Form::Block => "std::thread::sleep(delay($0))",
            Form::BlockOn if self.runtime == Target::TokioCurrentThread => {
                return w.refuse("`block-on`", "the one thread cannot wait for what it would have to run");
            }
            _ if self.is_smol() => return smol::form(w, form, operands, ty),
            _ => return tokio::form(w, form, operands, ty),
        };
        w.fill(template, operands, ty)
    }

    fn await_form(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        match form {
            Form::Race | Form::All if !self.is_smol() => tokio::combined(w, form, operands, ty),
            _ => w.usual_await_form(form, operands, ty),
        }
    }

    fn wait(&self, w: &mut Writer, work: Code, ty: &Concrete) -> Result<Code> {
        w.fill("$0.await", &[work], ty)
    }

    fn operands<'a>(&self, w: &mut Writer<'a>, form: Form, operands: &'a [Expr], is_kept: bool) -> Result<Vec<Code>> {
        let codes = w.usual_operands(form, operands)?;
        // They may end up in an async block, which would evaluate them too late.
        if is_kept { w.settle_all(codes) } else { Ok(codes) }
    }

    fn work<'a>(&self, w: &mut Writer<'a>, form: Form, expr: &'a Expr) -> Result<Code> {
        if form != Form::Timeout || !expr.own_parts().any(suspends) {
            return w.usual_work(expr);
        }
        // What the operand itself awaits is timed too.
        let result = w.used_type(expr)?.arguments[0].clone();
        let body = w.enclosed(|w| w.join(expr, &result).and_then(|code| w.deliver(code, &Destination::Return)))?;
        let name = w.names.local("timed");
        w.write(&(braced(&format!("let {name} = async"), &body) + ";")).map(|()| word(name))
    }

    fn keep(&self, w: &mut Writer, work: Code, ty: &Concrete) -> Result<Code> {
        w.fill("Coroutine::new($0)", &[work], ty)
    }

    fn resume(&self, w: &mut Writer, value: Code, is_borrowed: bool) -> Result<Code> {
        w.fill(if is_borrowed && !value.ty.is(IO) { "$0.borrowed()" } else { "$0.wait()" }, &[value], &native())
    }

    fn group<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, to: &Destination) -> Result {
        w.awaited_group(body, to, "$0.wait().await", |name, body, end| {
            braced("", &lines(&[&format!("let mut {name} = Group::default();"), body, end]))
        })
    }

    fn with(&self, w: &mut Writer, lock: Code, body: &str) -> Result {
        let (guard, acquire) = (w.names.local("guard"), if self.is_smol() { "lock_arc" } else { "lock_owned" });
        w.write(&braced("", &lines(&[&format!("let {guard} = {}.{acquire}().await;", lock.text), body])))
    }
}
