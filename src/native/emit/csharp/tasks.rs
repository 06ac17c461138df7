//! .NET's tasks.

use super::CSharp;
use crate::native::emit::form::Form;
use crate::native::emit::language::Tasks;
use crate::native::emit::text::{chained, lines};
use crate::native::emit::walk::{Code, Destination, Result, Writer};
use crate::syntax::Expr;
use crate::types::{Concrete, VOID};

impl Tasks for CSharp {
    fn form(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let template = match form {
            Form::Assert => "Require($0, $1)",
            Form::Now => "Now()",
            Form::Run if self.on_ui_thread => "UiContext.Pump($0)",
            Form::Run | Form::BlockOn => "$0.GetAwaiter().GetResult()",
            Form::Io => "Io($0, $1)",
            Form::Sleep => "Done(Task.Delay(Delay($0)))",
            Form::Yield => "Yielded()",
            Form::Timeout => "$1.WaitAsync(Delay($0))",
            Form::Race => "Task.WhenAny($*).Unwrap()",
            Form::All => "Listed(Task.WhenAll($*))",
            Form::Shield => "$0",
            Form::SpawnIn => "Enlist($1, $0)",
            Form::Detach => "_ = $0",
            Form::Lock => "new SemaphoreSlim(1)",
            Form::Channel => "Channel.CreateUnbounded<$I>()",
            Form::BoundedChannel => "Channel.CreateBounded<$I>(Capacity($0))",
            Form::Send => "Done($0.Writer.WriteAsync($1).AsTask())",
            Form::Receive => "$0.Reader.ReadAsync().AsTask()",
            Form::Event => "new TaskCompletionSource<Unit>()",
            Form::SetEvent => "$0.TrySetResult(default)",
            Form::WaitEvent => "$0.Task",
            Form::Notify => "new Notify()",
            Form::NotifyAll => "$0.NotifyAll()",
            Form::WaitNotify => "$0.Next",
            Form::Block => "Thread.Sleep(Delay($0))",
            _ => return w.lacks(form.name()),
        };
        w.fill(template, operands, ty)
    }

    /// What is awaited on the spot need not be made a `Task<T>` first.
    fn await_form(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let template = match form {
            Form::Sleep => "await Task.Delay(Delay($0))",
            Form::Yield => "await Task.Yield()",
            Form::Race => "await await Task.WhenAny($*)",
            Form::All if ty.is(VOID) => "await Task.WhenAll($*)",
            Form::All => "new $T(await Task.WhenAll($*))",
            Form::Send => "await $0.Writer.WriteAsync($1)",
            Form::Receive => "await $0.Reader.ReadAsync()",
            _ => return w.usual_await_form(form, operands, ty),
        };
        w.fill(template, operands, ty)
    }

    fn group<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, to: &Destination) -> Result {
        let around = |name: &str, body: &str, end: &str| lines(&[&format!("List<Task> {name} = [];"), body, end]);
        w.awaited_group(body, to, "await Task.WhenAll($0)", around)
    }

    fn with(&self, w: &mut Writer, lock: Code, body: &str) -> Result {
        w.write(&format!("await {}.WaitAsync();", lock.text))?;
        w.write(&chained(&[("try", body), ("finally", &format!("{}.Release();", lock.text))]))
    }
}
