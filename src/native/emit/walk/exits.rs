//! Jumps, and the constructs that have something to do when a jump leaves them.

use super::code::{Code, Destination, Weight};
use super::data::{simple, word};
use super::forms::{is_form, suspends};
use super::functions::own;
use super::{Emitter, Result};
use crate::native::emit::text::Lines;
use crate::syntax::{Builtin, Expr, Kind};
use crate::types::{BOOL, Concrete, INT, VOID};

/// A way to leave a block early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Break,
    Continue,
    Return,
}

/// A block that is followed by code which must run. A jump out of it notes its kind, goes to the end of the block,
/// and is made after that code.
pub(super) struct Detour {
    label: String,
    /// The variable for which jump was taken: 0 for none, else its place in `jumps` from 1.
    taken: String,
    jumps: Vec<Jump>,
    /// The cell for what `return` gives.
    returned: Option<(String, Concrete)>,
}

/// Where jumps go from the code being written.
#[derive(Default)]
pub(super) struct Exits {
    /// The label of the innermost loop, unless a detour is nearer, and whether a jump has used it.
    pub repeat: Option<(String, bool)>,
    detour: Option<Detour>,
    /// Whether this is a closure within the function, which no jump can leave.
    closed: bool,
}

impl<'a> Emitter<'a> {
    pub(super) fn jump(&mut self, jump: Jump) -> Result {
        let exits = &mut self.frame.exits;
        if let Some((label, used)) = exits.repeat.as_mut().filter(|_| jump != Jump::Return) {
            *used = true;
            let label = label.clone();
            return self.write(if jump == Jump::Break { "break" } else { "continue" }, &[&label]);
        }
        let Some(detour) = &mut exits.detour else {
            return self.refuse("this jump", "it leaves a `timeout`, which is an async block");
        };
        if !detour.jumps.contains(&jump) {
            detour.jumps.push(jump);
        }
        let number = detour.jumps.iter().take_while(|&&other| other != jump).count() + 1;
        let (taken, label) = (detour.taken.clone(), detour.label.clone());
        self.write("assign", &[&taken, &self.integer(number as i64)?.text])?;
        self.write("leave", &[&label])
    }

    /// Returns the value of type `ty` that `write` delivers.
    pub(super) fn leave(&mut self, ty: &Concrete, write: impl FnOnce(&mut Self, &Destination) -> Result) -> Result {
        let destination = match &mut self.frame.exits {
            Exits { detour: None, closed: false, .. } => return write(self, &Destination::Return),
            Exits { detour: None, .. } => Destination::Discard,
            Exits { detour: Some(detour), .. } => {
                let (cell, _) = detour.returned.get_or_insert_with(|| (self.names.local("returned"), ty.clone()));
                Destination::Store("cell set", cell.clone())
            }
        };
        write(self, &destination).and_then(|()| self.jump(Jump::Return))
    }

    /// Collects the statements of a closure within the function. Neither a jump nor an error goes straight out of it.
    pub(super) fn enclosed(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result<Lines> {
        let exits = std::mem::replace(&mut self.frame.exits, Exits { closed: true, ..Exits::default() });
        let catcher = self.frame.catcher.take();
        let (lines, ()) = self.aside(write)?;
        (self.frame.exits, self.frame.catcher) = (exits, catcher);
        Ok(lines)
    }

    pub(super) fn finally(&mut self, body: &'a Expr, cleanup: &'a Expr, destination: &Destination) -> Result {
        let fails = |expr: &&Expr| suspends(expr) || is_form(expr, "throw");
        if let Some(found) = own(cleanup).find(fails).filter(|_| self.has("guard")) {
            self.span = found.span;
            return self.refuse("this", "`finally` is a drop guard, which can neither await nor throw");
        }
        let can_defer = own(cleanup).all(|expr| match &expr.kind {
            Kind::Call(callee, _) => matches!(callee.kind, Kind::Builtin(builtin) if builtin != Builtin::ForEach),
            _ => !fails(&expr) && !is_form(expr, "block-on") && !is_form(expr, "os/block"),
        });
        let native =
            ["guard", "finally", "defer"].into_iter().find(|&key| self.has(key) && (key != "defer" || can_defer));
        let (name, clause) = (self.names.local("cleanup"), cleanup);
        let wrap = |this: &mut Self, body| {
            let cleanup = this.enclosed(|this| this.sequence(cleanup, &Destination::Discard))?;
            let cleanup = this.ending_children(clause, cleanup)?;
            this.write_around(native.unwrap_or("catch and rethrow"), &[&name], vec![body, cleanup])
        };
        match native {
            Some(_) => self.body(body, destination).and_then(|body| wrap(self, body)),
            None => self.with_detour(body, destination, wrap),
        }
    }

    /// Writes a body that has a [`Detour`]. `wrap` writes the statement around it, with the code that must run.
    pub(super) fn with_detour(
        &mut self,
        body: &'a Expr,
        destination: &Destination,
        wrap: impl FnOnce(&mut Self, Lines) -> Result,
    ) -> Result {
        let ty = if matches!(destination, Destination::Discard) { simple(VOID) } else { self.type_of(body)? };
        let outcome = (!ty.is(VOID)).then(|| (self.names.local("outcome"), ty));
        let inner =
            outcome.as_ref().map_or(Destination::Discard, |(cell, _)| Destination::Store("cell set", cell.clone()));
        let detour = Detour {
            label: self.names.local("inside"),
            taken: self.names.local("jump"),
            jumps: Vec::new(),
            returned: None,
        };
        let outer = std::mem::replace(&mut self.frame.exits, Exits { detour: Some(detour), ..Exits::default() });
        let mut lines = self.body(body, &inner)?;
        let Detour { label, taken, jumps, returned } =
            std::mem::replace(&mut self.frame.exits, outer).detour.expect("it was set above");

        for (cell, ty) in outcome.iter().chain(&returned) {
            self.spell(ty).and_then(|spelled| self.write("declare cell", &[cell, &spelled]))?;
        }
        if !jumps.is_empty() {
            self.spell(&simple(INT))
                .and_then(|int| self.write("let mutable", &[&taken, &self.integer(0)?.text, &int]))?;
            lines = self.aside(|this| this.write_around("labelled", &[&label], vec![lines]))?.0;
        }
        wrap(self, lines)?;
        for (number, jump) in (1..).zip(jumps) {
            let (again, ()) = self.aside(|this| match returned.as_ref().filter(|_| jump == Jump::Return) {
                Some((cell, ty)) => this.leave(ty, |this, destination| this.deliver_cell(cell, ty, destination)),
                None => this.jump(jump),
            })?;
            let test = self.operation(
                "=",
                &[Code::new(&taken, &simple(INT), Weight::Read), self.integer(number)?],
                &simple(BOOL),
            )?;
            self.write_if(&test, again)?;
        }
        match outcome {
            _ if self.typed.diverges(body) => self.write("unreachable", &[]),
            Some((cell, ty)) => self.deliver_cell(&cell, &ty, destination),
            None => self.deliver(self.void()?, destination),
        }
    }

    fn deliver_cell(&mut self, cell: &str, ty: &Concrete, destination: &Destination) -> Result {
        self.operation("cell get", &[word(cell)], ty).and_then(|value| self.deliver(value, destination))
    }
}
