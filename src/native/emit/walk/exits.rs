//! Jumps, and the constructs that have something to do when a jump leaves them.

use super::{Code, Destination, Result, Weight, Writer, simple, word};
use crate::native::emit::language::{Line, Operation, Storage};
use crate::syntax::{Builtin, Expr};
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
struct Detour {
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

impl<'a> Writer<'a> {
    pub(super) fn jump(&mut self, jump: Jump) -> Result {
        let exits = &mut self.frame.exits;
        if let Some((label, used)) = exits.repeat.as_mut().filter(|_| jump != Jump::Return) {
            *used = true;
            let label = label.clone();
            return self.line(if jump == Jump::Break { Line::Break(&label) } else { Line::Continue(&label) });
        }
        let Some(detour) = &mut exits.detour else {
            return self.refuse("this jump", "it leaves a block that must be written as a closure");
        };
        if !detour.jumps.contains(&jump) {
            detour.jumps.push(jump);
        }
        let number = detour.jumps.iter().take_while(|&&other| other != jump).count() + 1;
        let (taken, label) = (Destination::Store(detour.taken.clone(), Storage::Mutable), detour.label.clone());
        self.deliver(self.integer(number as i64), &taken)?;
        self.line(Line::Leave(&label))
    }

    /// Returns the value of type `ty` that `write` delivers.
    pub(super) fn leave(&mut self, ty: &Concrete, write: impl FnOnce(&mut Self, &Destination) -> Result) -> Result {
        let to = match &mut self.frame.exits {
            Exits { detour: None, closed: false, .. } => return write(self, &Destination::Return),
            Exits { detour: None, .. } => Destination::Discard,
            Exits { detour: Some(detour), .. } => {
                let (cell, _) = detour.returned.get_or_insert_with(|| (self.names.local("returned"), ty.clone()));
                Destination::Store(cell.clone(), Storage::Cell)
            }
        };
        write(self, &to).and_then(|()| self.jump(Jump::Return))
    }

    /// Collects the statements of a closure within the function. Neither a jump nor an error goes straight out of it.
    pub fn enclosed(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result<String> {
        let exits = std::mem::replace(&mut self.frame.exits, Exits { closed: true, ..Exits::default() });
        let attempt = self.frame.attempt.take();
        let lines = self.lines(write)?;
        (self.frame.exits, self.frame.attempt) = (exits, attempt);
        Ok(lines)
    }

    /// The statements of a `finally` clause.
    pub fn cleanup(&mut self, cleanup: &'a Expr) -> Result<String> {
        self.enclosed(|w| w.sequence(cleanup, &Destination::Discard))
    }

    /// Writes a body that has a [`Detour`]. `wrap` writes the statement around it, with the code that must run.
    pub fn with_detour(
        &mut self,
        body: &'a Expr,
        to: &Destination,
        wrap: impl FnOnce(&mut Self, String) -> Result,
    ) -> Result {
        let ty = if matches!(to, Destination::Discard) { simple(VOID) } else { self.used_type(body)? };
        let outcome = (!ty.is(VOID)).then(|| (self.names.local("outcome"), ty));
        let inner =
            outcome.as_ref().map_or(Destination::Discard, |(cell, _)| Destination::Store(cell.clone(), Storage::Cell));
        let [label, taken] = ["inside", "jump"].map(|wish| self.names.local(wish));
        let detour = Some(Detour { label, taken, jumps: Vec::new(), returned: None });
        let outer = std::mem::replace(&mut self.frame.exits, Exits { detour, ..Exits::default() });
        let mut lines = self.body(body, &inner)?;
        let Detour { label, taken, jumps, returned } =
            std::mem::replace(&mut self.frame.exits, outer).detour.expect("it was set above");

        for (name, ty) in outcome.iter().chain(&returned) {
            self.spell(ty).and_then(|ty| self.line(Line::Declare { name, ty: &ty, storage: Storage::Cell }))?;
        }
        if !jumps.is_empty() {
            let (ty, zero) = (self.spell(&simple(INT))?, self.integer(0));
            self.line(Line::Let { name: &taken, ty: &ty, value: &zero.text, storage: Storage::Mutable })?;
            lines = self.language.line(Line::Labelled(&label, &lines));
        }
        wrap(self, lines)?;
        for (number, jump) in (1..).zip(jumps) {
            let again = self.lines(|w| match returned.as_ref().filter(|_| jump == Jump::Return) {
                Some((cell, ty)) => w.leave(ty, |w, to| w.deliver_cell(cell, ty, to)),
                None => w.jump(jump),
            })?;
            let operands = vec![Code::new(&taken, &simple(INT), Weight::Read), self.integer(number)];
            self.builtin(Builtin::NumberEqual, operands, &simple(BOOL)).and_then(|test| self.write_if(test, again))?;
        }
        match outcome {
            _ if self.typed.diverges(body) => self.line(Line::Unreachable),
            Some((cell, ty)) => self.deliver_cell(&cell, &ty, to),
            None => self.deliver(self.void(), to),
        }
    }

    fn deliver_cell(&mut self, cell: &str, ty: &Concrete, to: &Destination) -> Result {
        self.operation(Operation::ReadCell, &[word(cell)], ty).and_then(|value| self.deliver(value, to))
    }
}
