//! Rust's statements, variables and functions.

use super::Rust;
use crate::native::emit::form::{Form, suspends};
use crate::native::emit::language::{Function, Line, Role, Statements, Storage, Try};
use crate::native::emit::text::{between, braced, braced_if, lines};
use crate::native::emit::walk::{Code, Destination, Result, Weight, Writer, simple, spine, word};
use crate::syntax::{Catches, Expr, Statement, Var};
use crate::types::{BOOL, Concrete, INT, TASK, VOID};

fn repeat(label: Option<&str>, head: &str, body: &str) -> String {
    braced(&label.map_or_else(|| head.into(), |label| format!("'{label}: {head}")), body)
}

fn bound_by(statement: &Statement) -> Vec<Var> {
    match statement {
        Statement::Do(_) => Vec::new(),
        Statement::Let(var, _) | Statement::Declare(var) => vec![*var],
        Statement::Recursive(bindings) => bindings.iter().map(|(var, _)| *var).collect(),
    }
}

/// The handle that an expression awaits, if it gives the `Ok` or `Err` struct for that.
fn awaited_handle<'a>(w: &Writer, expr: &'a Expr) -> Result<Option<&'a Expr>> {
    let Some((Form::AwaitResult, [operand])) = Form::of(expr) else { return Ok(None) };
    Ok(w.used_type(operand)?.is(TASK).then_some(operand))
}

/// Fills in a template of one operand, as a step that another thread could notice.
fn step(w: &mut Writer, template: &str, operand: Code, ty: &Concrete) -> Result<Code> {
    w.pause_after(vec![operand]).and_then(|operands| w.fill(template, &operands, ty))
}

impl Statements for Rust {
    fn line(&self, line: Line) -> String {
        use Storage::*;
        match line {
            Line::Evaluate(code) if code.ty.is(VOID) => format!("{};", code.text),
            Line::Evaluate(code) => format!("drop({});", code.text),
            Line::Let { name, ty: "", value, .. } => format!("let {name} = {value};"),
            Line::Let { name, ty, value, storage: Constant } => format!("let {name}: {ty} = {value};"),
            Line::Let { name, ty, value, storage: Mutable } => format!("let mut {name}: {ty} = {value};"),
            Line::Let { name, ty, value, storage: Cell } => format!("let {name} = Shared::<{ty}>::new({value});"),
            Line::Declare { name, ty, storage: Cell } => format!("let {name} = Arc::new(Shared::<{ty}>::unset());"),
            Line::Declare { name, ty, .. } => format!("let mut {name}: {ty};"),
            Line::Global { name, ty, .. } => format!("static {name}: Shared<{ty}> = Shared::unset();"),
            Line::Assign { name, value, storage: Cell } => format!("{name}.set({value});"),
            Line::Assign { name, value, .. } => format!("{name} = {value};"),
            Line::If(arms, otherwise) => braced_if(arms, otherwise, ["", ""]),
            Line::While { label, test: None, body } => repeat(label, "loop", body),
            Line::While { label, test: Some(test), body } => repeat(label, &format!("while {test}"), body),
            Line::For { label, name, list, body } => repeat(label, &format!("for {name} in {list}.items()"), body),
            Line::ForRange { label, name, first, end, body } => {
                repeat(label, &format!("for {name} in {first}..{end}"), body)
            }
            Line::Break(label) | Line::Leave(label) => format!("break '{label};"),
            Line::Continue(label) => format!("continue '{label};"),
            Line::Labelled(label, body) => braced(&format!("'{label}:"), body),
            Line::Return(value) => format!("return Ok({value});"),
            Line::End => "Ok(())".into(),
            Line::Unreachable => "unreachable!();".into(),
            Line::Pause => "pause();".into(),
        }
    }

    fn function(&self, w: &mut Writer, function: Function) -> Result {
        let parameters = w.parameters(&function, |name, ty, _| format!("{name}: {ty}"))?;
        let (Function { name, body, .. }, result) = (&function, w.spell(&function.result)?);
        // An async block must own every parameter that may hold a handle, even one that it never mentions.
        let owned = function.parameters.iter().filter(|(_, ty)| !ty.is_plain());
        let owning = owned.map(|(name, _)| format!("let {name} = {name};\n")).collect::<String>() + body;
        let clones: String =
            function.captured.iter().map(|slot| format!("let {0} = {0}.clone();\n", slot.name)).collect();
        let text = match function.role {
            Role::Closure => {
                let coroutine = between(&format!("Ok(Coroutine::<{result}>::new(async move {{"), &owning, "}))");
                let body = if function.is_async { &(clones.clone() + &coroutine) } else { body };
                let closure = between(&format!("Arc::new(move |{parameters}| {{"), body, "})");
                braced(&format!("let {name}: {} =", w.spell(&function.ty)?), &(clones + &closure)) + ";"
            }
            Role::Named(var) if function.is_async && w.typed.is_recursive(var) => {
                let boxed = between("Box::pin(async move {", &owning, "})");
                braced(&format!("fn {name}({parameters}) -> Boxed<{result}>"), &boxed)
            }
            _ if function.is_async => braced(&format!("async fn {name}({parameters}) -> Result<{result}>"), body),
            _ => braced(&format!("fn {name}({parameters}) -> Result<{result}>"), body),
        };
        w.write(&text)
    }

    fn throw(&self, w: &mut Writer, value: Code, _: Option<&str>) -> Result {
        let error = format!("Error::new::<{}>({})", w.spell(&value.ty)?, value.text);
        w.write(&match &w.frame.attempt {
            Some(label) => format!("break '{label} {error};"),
            None => format!("return Err({error});"),
        })
    }

    fn attempt(&self, w: &mut Writer, Try { body, error, label, handlers }: Try) -> Result {
        let [(Catches::All | Catches::Errors | Catches::Everything, handler)] = &handlers[..] else {
            return w.refuse("this `try`", "it cannot tell kinds of error apart");
        };
        let end = w.names.local("handled");
        let tried = braced(&format!("let {error}: Error = '{label}:"), &lines(&[&body, &format!("break '{end};")]));
        w.write(&braced(&format!("'{end}:"), &lines(&[&(tried + ";"), handler])))
    }

    fn finally<'a>(&self, w: &mut Writer<'a>, body: &'a Expr, cleanup: &'a Expr, to: &Destination) -> Result {
        if let Some(found) = cleanup.own_parts().find(|expr| suspends(expr) || Form::Throw.is(expr)) {
            w.span = found.span;
            return w.refuse("this", "`finally` is a drop guard, which can neither await nor throw");
        }
        let (name, body, cleanup) = (w.names.local("cleanup"), w.body(body, to)?, w.cleanup(cleanup)?);
        let guard = between(&format!("let {name} = Guard(|| {{"), &lines(&[&cleanup, "Ok(())"]), "});");
        w.write(&braced("", &lines(&[&guard, &body])))
    }

    fn variable(&self, name: &str, ty: &Concrete, weight: Weight) -> Code {
        let is_copy = matches!(ty.head.name(), VOID | BOOL | INT);
        Code::new(if is_copy { name.into() } else { format!("{name}.clone()") }, ty, weight).placed(name)
    }

    /// What may hold a handle is given up at its one use, so that the handle is dropped when the program says.
    fn temporary(&self, name: &str, ty: &Concrete) -> Code {
        if ty.is_plain() {
            return self.variable(name, ty, Weight::Constant);
        }
        Code::new(name, ty, Weight::Temporary).placed(format!("std::convert::identity({name})"))
    }

    fn propagate(&self, w: &mut Writer, call: Code) -> Result<Code> {
        let ty = call.ty.clone();
        match w.frame.attempt.clone() {
            Some(label) => w.fill("attempt!('$1, $0)", &[call, word(label)], &ty),
            None => w.fill("$0?", &[call], &ty),
        }
    }

    fn value<'a>(&self, w: &mut Writer<'a>, expr: &'a Expr) -> Result<Code> {
        let Some(handle) = awaited_handle(w, expr)? else { return w.usual_value(expr) };
        let (work, ty) = (w.work(Form::AwaitResult, handle)?, w.type_of(expr)?);
        Ok(step(w, "Tagged::of($0.await)", work, &ty)?.weighing(Weight::Control))
    }

    /// Some forms are simpler when their value is thrown away.
    fn emit<'a>(&self, w: &mut Writer<'a>, expr: &'a Expr, to: &Destination) -> Result {
        let (template, operand) = match (to, awaited_handle(w, expr)?, Form::of(expr)) {
            (Destination::Discard, Some(handle), _) => ("drop($0.await)", w.work(Form::AwaitResult, handle)?),
            (Destination::Discard, _, Some((Form::Cancel, [task]))) if self.is_smol() => {
                ("@0.drop_handle()", w.operand(task)?)
            }
            _ => return w.usual_emit(expr, to),
        };
        step(w, template, operand, &simple(VOID)).and_then(|code| w.deliver(code, to))
    }

    /// Braces decide when a handle is dropped.
    fn block(&self, w: &mut Writer, block: &Expr, lines: String) -> Result<String> {
        for var in spine(block).0.into_iter().flat_map(bound_by) {
            if !w.concrete(w.typed.of_variable(var))?.is_plain() {
                return Ok(braced("", &lines));
            }
        }
        Ok(lines)
    }
}
