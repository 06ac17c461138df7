//! smol.

use crate::native::emit::form::Form;
use crate::native::emit::walk::{Code, Result, Writer};
use crate::types::{Concrete, VOID};

pub const SUPPORT: &str = include_str!("support/with_smol.rs");
pub const BUILD: &str = "cargo init --name program && cargo add smol event-listener && cargo run";

pub fn form(w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
    // Without a value to give, the operands may have results of different types.
    let branch = if ty.is(VOID) { "ignoring($0)" } else { "Box::pin($0)" };
    let template = match form {
        Form::Race => return w.fill_each("race(vec![$*])", branch, operands, ty),
        Form::All => return w.fill_each("all_of(vec![$*])", branch, operands, ty),
        Form::Cancel => "@0.cancel()",
        Form::Detach => "smol::spawn($0).detach()",
        Form::Shield => "shield($0)",
        Form::BlockOn => "smol::block_on($0)",
        _ => return w.lacks(form.name()),
    };
    w.fill(template, operands, ty)
}
