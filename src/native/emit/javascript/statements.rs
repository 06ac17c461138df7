//! JavaScript's statements, variables and functions.

use super::JavaScript;
use crate::native::emit::language::{Function, Line, Role, Statements, Storage, Try};
use crate::native::emit::text::{braced, braced_if, chained};
use crate::native::emit::usage::Usage;
use crate::native::emit::walk::{Code, Destination, Result, Writer};
use crate::syntax::{Catches, Expr, Var};

impl Statements for JavaScript {
    fn line(&self, line: Line) -> String {
        use Storage::*;
        match line {
            Line::Evaluate(code) => format!("{};", code.text),
            Line::Let { name, value, storage: Constant, .. } => format!("const {name} = {value};"),
            Line::Let { name, value, storage: Mutable, .. } => format!("let {name} = {value};"),
            Line::Let { name, value, storage: Cell, .. } => format!("const {name} = new Shared({value});"),
            Line::Declare { name, storage, .. } | Line::Global { name, storage, .. } => match storage {
                Cell => format!("const {name} = new Shared();"),
                Constant | Mutable => format!("let {name};"),
            },
            Line::Assign { name, value, storage: Cell } => format!("{name}.set({value});"),
            Line::Assign { name, value, .. } => format!("{name} = {value};"),
            Line::If(arms, otherwise) => braced_if(arms, otherwise, ["(", ")"]),
            Line::While { test, body, .. } => braced(&format!("while ({})", test.unwrap_or("true")), body),
            Line::For { name, list, body, .. } => braced(&format!("for (const {name} of {list})"), body),
            Line::ForRange { name, first, end, body, .. } => {
                braced(&format!("for (let {name} = {first}; {name} < {end}; {name}++)"), body)
            }
            Line::Break(_) => "break;".into(),
            Line::Continue(_) => "continue;".into(),
            Line::Labelled(label, body) => braced(&format!("{label}:"), body),
            Line::Leave(label) => format!("break {label};"),
            Line::Return(value) => format!("return {value};"),
            Line::Pause => "pause();".into(),
            Line::End | Line::Unreachable => String::new(),
        }
    }

    fn function(&self, w: &mut Writer, function: Function) -> Result {
        let (name, parameters) = (&function.name, w.parameters(&function, |name, _, _| name.into())?);
        let kind = if function.is_async || function.role == Role::Root { "async " } else { "" };
        w.write(&match function.role {
            Role::Closure => braced(&format!("const {name} = {kind}({parameters}) =>"), &function.body) + ";",
            _ => braced(&format!("{kind}function {name}({parameters})"), &function.body),
        })
    }

    fn throw(&self, w: &mut Writer, value: Code, _: Option<&str>) -> Result {
        w.write(&format!("throw {};", value.text))
    }

    fn attempt(&self, w: &mut Writer, Try { body, error, handlers, .. }: Try) -> Result {
        let [(Catches::All | Catches::Errors | Catches::Everything, handler)] = &handlers[..] else {
            return w.refuse("this `try`", "it cannot tell kinds of error apart");
        };
        w.write(&chained(&[("try", &body), (&format!("catch ({error})"), handler)]))
    }

    fn finally<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, cleanup: &'a Expr, to: &Destination) -> Result {
        let (body, cleanup) = (w.body(body, to)?, w.cleanup(cleanup)?);
        w.write(&chained(&[("try", &body), ("finally", &cleanup)]))
    }

    fn needs_cell(&self, _: Var, usage: &Usage) -> bool {
        usage.maybe_unset
    }
}
