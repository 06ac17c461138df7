//! Futures and handles that are plain locals: moved, or lent with `&mut`.
//!
//! A variable is one if it is only borrowed, cancelled, or given up at its last use. Any other is counted by reference,
//! and so is one that may be dropped unpolled where that could be noticed. Awaiting a plain local after a `borrow` of
//! it has finished is a panic, which `real` counts as the models' fault.

use super::Rust;
use super::moves::drop_shows;
use crate::native::emit::form::Form;
use crate::native::emit::walk::{Code, Result, Weight, Writer};
use crate::syntax::{Expr, Kind, Var};
use crate::types::NOTIFY;

/// Whether an expression starts a task whose handle is the runtime's own, and no group's.
pub fn gives_handle(w: &Writer, expr: &Expr) -> bool {
    Form::Launch.is(expr) || (Form::Spawn.is(expr) && w.frame.group.is_none())
}

impl Rust {
    /// Binds a variable as a plain local if that means what the models do, and says whether it did.
    pub(super) fn define_local<'a>(&self, w: &mut Writer<'a>, var: Var, value: &'a Expr) -> Result<bool> {
        self.locals.borrow_mut().remove(&var);
        let (usage, is_handle, is_form) = (w.usages[var], gives_handle(w, value), value.unawaited().is_some());
        let is_call = matches!(&value.kind, Kind::Call(callee, _) if w.usages.is_async_function(callee));
        let is_simple = !usage.assigned && !w.is_converted(value) && !w.typed.is_polymorphic(var);
        let Some(linear) = self.moves.linear(var).filter(|_| is_simple && (is_handle || is_form || is_call)) else {
            return Ok(false);
        };
        if drop_shows(&w.type_of(value)?.arguments[0]) || (linear.may_go_unpolled && !self.is_inert(w, value)?) {
            return Ok(false);
        }
        let work = w.work(Form::Join, value)?;
        // Unlike an async function, a future of the runtime's may not mind being polled after it has finished.
        let text = if is_form && linear.is_reused { format!("once({})", work.text) } else { work.text };
        let text = match (linear.is_lent && !is_handle, linear.is_given) {
            (false, _) => text,
            (true, false) => format!("pin!({text})"),
            (true, true) => format!("Box::pin({text})"),
        };
        let name = w.bind(var)?.name;
        w.write(&format!("let {}{name} = {text};", if linear.is_lent { "mut " } else { "" }))?;
        self.locals.borrow_mut().insert(var, Code::new(name, &work.ty, Weight::Temporary));
        Ok(true)
    }

    /// Whether it does nothing to drop what an expression gives before that has been polled.
    fn is_inert(&self, w: &Writer, value: &Expr) -> Result<bool> {
        let Kind::Call(_, operands) = &value.kind else { return Ok(!self.is_smol()) };
        let types = operands.iter().map(|operand| w.used_type(operand)).collect::<Result<Vec<_>>>()?;
        let listens = self.is_smol() && value.unawaited().is_some() && types.iter().any(|ty| ty.is(NOTIFY));
        Ok(!listens && !types.iter().any(drop_shows))
    }

    /// The plain local that an expression reads.
    pub(super) fn local(&self, expr: &Expr) -> Option<Code> {
        let Kind::Var(var) = expr.kind else { return None };
        self.locals.borrow().get(&var).cloned()
    }

    /// The same as work, which may be a `borrow` of it.
    pub(super) fn local_work(&self, expr: &Expr) -> Option<Code> {
        let Some((Form::Borrow, [lent])) = Form::of(expr) else { return self.local(expr) };
        self.local(lent).map(|local| Code::new(format!("&mut {}", local.text), &local.ty, Weight::Effect))
    }
}
