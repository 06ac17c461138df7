//! C#'s statements, variables and functions.

use super::{CSharp, declaration};
use crate::native::emit::language::{Function, Line, Role, Statements, Storage, Try};
use crate::native::emit::text::{braced, braced_if, chained};
use crate::native::emit::walk::{Code, Destination, Result, Writer};
use crate::syntax::{Catches, Expr};
use crate::types::VOID;

impl Statements for CSharp {
    fn line(&self, line: Line) -> String {
        use Storage::Cell;
        match line {
            Line::Evaluate(code) if code.ty.is(VOID) => format!("{};", code.text),
            Line::Evaluate(code) => format!("_ = {};", code.text),
            Line::Let { name, ty: "", value, .. } => format!("var {name} = {value};"),
            Line::Let { name, ty, value, storage: Cell } => format!("Shared<{ty}> {name} = new({value});"),
            Line::Let { name, ty, value, .. } => format!("{ty} {name} = {value};"),
            Line::Declare { name, ty, storage: Cell } => format!("Shared<{ty}> {name} = new();"),
            Line::Declare { name, ty, .. } => format!("{ty} {name} = default;"),
            Line::Global { name, ty, .. } => format!("readonly Shared<{ty}> {name} = new();"),
            Line::Assign { name, value, storage: Cell } => format!("{name}.Set({value});"),
            Line::Assign { name, value, .. } => format!("{name} = {value};"),
            Line::If(arms, otherwise) => braced_if(arms, otherwise, ["(", ")"]),
            Line::While { test, body, .. } => braced(&format!("while ({})", test.unwrap_or("true")), body),
            Line::For { name, list, body, .. } => braced(&format!("foreach (var {name} in Items({list}))"), body),
            Line::ForRange { name, first, end, body, .. } => {
                braced(&format!("foreach (long {name} in Range({first}, {end}))"), body)
            }
            Line::Break(_) => "break;".into(),
            Line::Continue(_) => "continue;".into(),
            Line::Labelled(label, body) => format!("{}\n{label}:;", braced("", body)),
            Line::Leave(label) => format!("goto {label};"),
            Line::Return(value) => format!("return {value};"),
            Line::End => "return default;".into(),
            Line::Unreachable => "throw new System.Diagnostics.UnreachableException();".into(),
            Line::Pause => "Pause();".into(),
        }
    }

    fn function(&self, w: &mut Writer, function: Function) -> Result {
        let parameters = w.parameters(&function, |name, ty, _| format!("{ty} {name}"))?;
        let Function { name, body, .. } = &function;
        if function.role == Role::Closure {
            let (ty, kind) = (w.spell(&function.ty)?, if function.is_async { "async " } else { "" });
            return w.write(&(declaration(&format!("{ty} {name} = {kind}({parameters}) =>"), body) + ";"));
        }
        let result = w.spell(&function.result)?;
        let result = if function.is_async { format!("async Task<{result}>") } else { result };
        w.write(&declaration(&format!("{result} {name}({parameters})"), body))
    }

    fn throw(&self, w: &mut Writer, value: Code, _: Option<&str>) -> Result {
        w.write(&format!("throw new Thrown({});", value.text))
    }

    fn attempt(&self, w: &mut Writer, Try { body, error, handlers, .. }: Try) -> Result {
        let [(Catches::All | Catches::Errors | Catches::Everything, handler)] = &handlers[..] else {
            return w.refuse("this `try`", "it cannot tell kinds of error apart");
        };
        w.write(&chained(&[("try", &body), (&format!("catch (Exception {error})"), handler)]))
    }

    fn finally<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, cleanup: &'a Expr, to: &Destination) -> Result {
        let (body, cleanup) = (w.body(body, to)?, w.cleanup(cleanup)?);
        w.write(&chained(&[("try", &body), ("finally", &cleanup)]))
    }
}
