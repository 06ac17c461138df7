//! Branches, loops and errors.

use super::code::{Code, Destination, Weight};
use super::data::{simple, word};
use super::exits::Jump;
use super::{Emitter, Result};
use crate::native::emit::text::Lines;
use crate::syntax::{Catches, Expr, Kind, Var};
use crate::types::{BOOL, Concrete};

impl<'a> Emitter<'a> {
    pub(super) fn conditional(
        &mut self,
        test: &'a Expr,
        yes: &'a Expr,
        mut no: &'a Expr,
        destination: &Destination,
    ) -> Result {
        let (test, yes) = (self.operand(test)?, self.body(yes, destination)?);
        self.write_around("if", &[&test.text], vec![yes])?;
        let otherwise = loop {
            let Kind::If(test, yes, next) = &no.kind else { break self.body(no, destination)? };
            let (mut before, test) = self.aside(|this| this.operand(test))?;
            let yes = self.body(yes, destination)?;
            if !before.is_empty() {
                let rest = self.body(next, destination)?;
                before.append(
                    self.aside(|this| {
                        this.write_around("if", &[&test.text], vec![yes]).and_then(|()| this.end_if(rest))
                    })?
                    .0,
                );
                break before;
            }
            self.write_around("else if", &[&test.text], vec![yes])?;
            no = next;
        };
        self.end_if(otherwise)
    }

    fn end_if(&mut self, otherwise: Lines) -> Result {
        if !otherwise.is_empty() {
            self.write_around("else", &[], vec![otherwise])?;
        }
        self.write("end if", &[])
    }

    pub(super) fn write_if(&mut self, test: &Code, body: Lines) -> Result {
        self.write_around("if", &[&test.text], vec![body]).and_then(|()| self.end_if(Lines::default()))
    }

    /// An `and` or an `or`. An operand that needs statements, or is no boolean, is evaluated in an `if`.
    pub(super) fn logical(&mut self, operands: &'a [Expr], is_and: bool, ty: &Concrete) -> Result<Code> {
        let Some((first, rest)) = operands.split_first() else { return self.boolean(is_and) };
        let (bool, mut left) = (simple(BOOL), self.operand(first)?);
        for operand in rest {
            let (mut statements, right) = self.aside(|this| this.operand(operand))?;
            if statements.is_empty() && ty.is(BOOL) {
                let both = self.operation(if is_and { "and" } else { "or" }, &[left, right], &bool)?;
                left = self.nestable(both)?;
                continue;
            }
            let (name, spelled) = (self.names.local("t"), self.spell(ty)?);
            self.write("let mutable", &[&name, &left.text, &spelled])?;
            statements.append(self.aside(|this| this.write("assign", &[&name, &right.text]))?.0);
            left = self.variable(&name, ty, Weight::Read)?;
            let passes = self.truth(left.clone())?;
            let goes_on = if is_and { passes } else { self.operation("not", &[passes], &bool)? };
            self.write_if(&goes_on, statements)?;
        }
        Ok(left)
    }

    /// Collects the body of a loop, and gives the label that its jumps need.
    fn in_loop<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<(String, Lines, T)> {
        let outer = self.frame.exits.repeat.replace((self.names.local("rounds"), false));
        let (body, result) = self.aside(write)?;
        let label = match std::mem::replace(&mut self.frame.exits.repeat, outer) {
            Some((label, true)) => self.text("label", &[&label])?,
            _ => String::new(),
        };
        Ok((label, body, result))
    }

    pub(super) fn repeat_while(&mut self, test: &'a Expr, body: &'a Expr) -> Result {
        let (label, lines, test) = self.in_loop(|this| {
            let mut code = if test.kind == Kind::Bool(true) { None } else { Some(this.operand(test)?) };
            if let Some(code) = code.take_if(|_| !this.out.is_empty()) {
                let (stop, done) =
                    (this.aside(|this| this.jump(Jump::Break))?.0, this.operation("not", &[code], &simple(BOOL))?);
                this.write_if(&done, stop)?;
            }
            this.sequence(body, &Destination::Discard).map(|()| code)
        })?;
        match test {
            Some(test) => self.write_around("while", &[&label, &test.text], vec![lines]),
            None => self.write_around("forever", &[&label], vec![lines]),
        }
    }

    pub(super) fn repeat_for(&mut self, key: &str, var: Var, over: &[&'a Expr], body: &'a Expr) -> Result {
        let over = self.operands(over.iter().copied())?;
        // The end of a range is evaluated once.
        let over = self.settle_all(over)?;
        let (label, lines, name) = self.in_loop(|this| {
            let name = this.parameter(var)?;
            this.sequence(body, &Destination::Discard).map(|()| name)
        })?;
        let arguments: Vec<_> =
            [&label, &name].into_iter().chain(over.iter().map(|code| &code.text)).map(String::as_str).collect();
        self.write_around(key, &arguments, vec![lines])
    }

    pub(super) fn throw(&mut self, value: &'a Expr) -> Result {
        let caught = self.frame.caught.iter().find(|(var, _)| value.kind == Kind::Var(*var));
        if let Some((_, error)) = caught.filter(|_| self.has("rethrow")).cloned() {
            return self.write("rethrow", &[&error]);
        }
        let code = self.operand(value)?;
        if !code.ty.is_plain() {
            return self.refuse("this `throw`", "an error must be plain data");
        }
        let ty = self.spell(&code.ty)?;
        match self.frame.catcher.clone().filter(|_| self.has("throw in try")) {
            Some(label) => self.write("throw in try", &[&code.text, &ty, &label]),
            None => self.write("throw", &[&code.text, &ty]),
        }
    }

    pub(super) fn attempt(
        &mut self,
        body: &'a Expr,
        var: Var,
        handler: &'a Expr,
        catches: Catches,
        destination: &Destination,
    ) -> Result {
        #[allow(unreachable_patterns)]
        match catches {
            Catches::All | Catches::Errors | Catches::Everything => {}
            _ => return self.refuse("this handler", "it cannot tell kinds of error apart"),
        }
        let [error, label, end] = ["failure", "tried", "handled"].map(|wish| self.names.local(wish));
        let outer = self.frame.catcher.replace(label.clone());
        let body = self.body(body, destination)?;
        self.frame.catcher = outer;
        let (handler, ()) = self.aside(|this| {
            if this.usages[var].reads > 0 || this.usages[var].assigned {
                let value = this.operation("caught", &[word(&error)], &this.concrete(this.typed.thrown())?)?;
                this.define_as(var, value)?;
                this.frame.caught.extend((!this.usages[var].assigned).then(|| (var, error.clone())));
            }
            this.sequence(handler, destination)
        })?;
        let key = if self.has(catches.name()) { catches.name() } else { "try" };
        self.write_around(key, &[&error, &label, &end], vec![body, handler])
    }
}
