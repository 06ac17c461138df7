//! Promises.

use super::JavaScript;
use crate::native::emit::form::Form;
use crate::native::emit::language::Tasks;
use crate::native::emit::text::{chained, lines};
use crate::native::emit::walk::{Code, Destination, Result, Writer};
use crate::syntax::Expr;
use crate::types::Concrete;

impl Tasks for JavaScript {
    fn form(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let template = match form {
            Form::Assert => "ensure($0, $1)",
            Form::Now => "BigInt(now())",
            Form::Run => "await runToEnd($0)",
            Form::Io => "io($0, $1)",
            Form::Sleep => "sleep($0)",
            Form::Yield => "Promise.resolve()",
            Form::Timeout => "timeout($0, $1)",
            Form::Race => "Promise.race([$*])",
            Form::All => "Promise.all([$*])",
            Form::Spawn | Form::Shield => "$0",
            Form::SpawnIn => "enlist($1, $0)",
            Form::Detach => "void $0",
            Form::Lock => "new Lock()",
            Form::Channel => "new Channel(Infinity)",
            Form::BoundedChannel => "new Channel(capacityOf($0))",
            Form::Send => "$0.send($1)",
            Form::Receive => "$0.receive()",
            Form::Event => "Promise.withResolvers()",
            Form::SetEvent => "$0.resolve()",
            Form::WaitEvent => "$0.promise",
            Form::Notify => "new Notify()",
            Form::NotifyAll => "$0.notifyAll()",
            Form::WaitNotify => "$0.next.promise",
            Form::Block => "block($0)",
            Form::BlockOn => return w.refuse("`block-on`", "no promise settles while the thread is held"),
            _ => return w.lacks(form.name()),
        };
        w.fill(template, operands, ty)
    }

    fn await_form(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        match form {
            Form::Yield => w.fill("await null", operands, ty),
            Form::Shield => w.fill("await $0", operands, ty),
            _ => w.usual_await_form(form, operands, ty),
        }
    }

    fn group<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, to: &Destination) -> Result {
        let around = |name: &str, body: &str, end: &str| lines(&[&format!("const {name} = [];"), body, end]);
        w.awaited_group(body, to, "await Promise.all($0)", around)
    }

    fn with(&self, w: &mut Writer, lock: Code, body: &str) -> Result {
        let guard = w.names.local("guard");
        w.write(&format!("const {guard} = {}.enter();\nawait {guard}.turn;", lock.text))?;
        w.write(&chained(&[("try", body), ("finally", &format!("{guard}.leave();"))]))
    }
}
