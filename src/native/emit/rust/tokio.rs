//! tokio.

use crate::native::emit::form::Form;
use crate::native::emit::walk::{Code, Result, Writer};
use crate::types::{Concrete, VOID};

pub const SUPPORT: &str = include_str!("support/with_tokio.rs");
pub const CURRENT_THREAD: &str = include_str!("support/with_current_thread.rs");
pub const BUILD: &str = "cargo init --name program && cargo add tokio --features full && cargo run";

pub fn form(w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
    let template = match form {
        Form::Race | Form::All => {
            return combined(w, form, operands, ty).and_then(|code| w.fill("async move { $0 }", &[code.tight()], ty));
        }
        Form::Cancel => "@0.abort()",
        Form::Detach => "drop(spawn($0))",
        Form::Shield => "spawn($0).wait()",
        Form::BlockOn => "block_on($0)",
        _ => return w.lacks(form.name()),
    };
    w.fill(template, operands, ty)
}

/// `race` or `all`, as a macro that awaits. Without a value to give, the operands may have results of different types.
pub fn combined(w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
    let listed = format!("tokio::try_join!($*).map(|tuple| List::of(<[$I; {}]>::from(tuple)))", operands.len());
    match (form, ty.is(VOID)) {
        (Form::Race, true) => w.fill_each("tokio::select! { $* }", "won = $0 => won.map(drop)", operands, ty),
        (Form::Race, false) => w.fill_each("tokio::select! { $* }", "won = $0 => won", operands, ty),
        (_, true) => w.fill("tokio::try_join!($*)", operands, ty),
        (_, false) => w.fill(&listed, operands, ty),
    }
}
