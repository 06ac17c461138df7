//! Branches, loops and errors.

use super::exits::Jump;
use super::{Code, Destination, Result, Weight, Writer, word};
use crate::native::emit::language::{Iteration, Line, Operation, Storage, Try};
use crate::native::emit::text::lines;
use crate::syntax::{Expr, Handler, Kind, Var};
use crate::types::{BOOL, Concrete, LIST, MAP};

impl<'a> Writer<'a> {
    pub(super) fn conditional(&mut self, test: &'a Expr, yes: &'a Expr, mut no: &'a Expr, to: &Destination) -> Result {
        let mut arms = vec![(self.operand(test)?.text, self.body(yes, to)?)];
        let otherwise = loop {
            let (Kind::If(test, yes, next), false) = (&no.kind, self.is_converted(no)) else {
                break self.body(no, to)?;
            };
            let (before, test) = self.aside(|w| w.operand(test))?;
            let arm = (test.text, self.body(yes, to)?);
            if !before.is_empty() {
                let rest = self.body(next, to)?;
                break lines(&[&before, &self.language.line(Line::If(&[arm], &rest))]);
            }
            arms.push(arm);
            no = next;
        };
        self.line(Line::If(&arms, &otherwise))
    }

    pub fn write_if(&mut self, test: Code, body: String) -> Result {
        self.line(Line::If(&[(test.text, body)], ""))
    }

    /// An `and` or an `or`. An operand that needs statements, or is no boolean, is evaluated in an `if`.
    pub(super) fn logical(&mut self, operands: &'a [Expr], is_and: bool, ty: &Concrete) -> Result<Code> {
        let Some((first, rest)) = operands.split_first() else { return Ok(self.boolean(is_and)) };
        let mut left = self.operand(first)?;
        for operand in rest {
            let (statements, right) = self.aside(|w| w.operand(operand))?;
            if statements.is_empty() && ty.is(BOOL) {
                let both = self.operation(if is_and { Operation::And } else { Operation::Or }, &[left, right], ty)?;
                left = self.nestable(both)?;
                continue;
            }
            let (name, spelled, storage) = (&self.names.local("t"), self.spell(ty)?, Storage::Mutable);
            self.line(Line::Let { name, ty: &spelled, value: &left.text, storage })?;
            let assignment = self.language.line(Line::Assign { name, value: &right.text, storage });
            left = self.language.variable(name, ty, Weight::Read);
            let passes = self.truth(left.clone())?;
            let goes_on = if is_and { passes } else { self.not(passes)? };
            self.write_if(goes_on, lines(&[&statements, &assignment]))?;
        }
        Ok(left)
    }

    /// Collects the body of a loop, and gives its label if a jump needs one.
    pub fn in_loop<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Option<String>, String, T)> {
        let outer = self.frame.exits.repeat.replace((self.names.local("rounds"), false));
        let (body, result) = self.aside(write)?;
        let label = std::mem::replace(&mut self.frame.exits.repeat, outer).filter(|(_, used)| *used);
        Ok((label.map(|(label, _)| label), body, result))
    }

    /// The label and the body of a loop with a variable, and the name that the loop must give to each item.
    pub fn rounds(&mut self, var: Var, body: &'a Expr) -> Result<(Option<String>, String, String)> {
        self.in_loop(|w| {
            let name = w.parameter(var)?;
            w.sequence(body, &Destination::Discard).map(|()| name)
        })
    }

    pub(super) fn repeat_while(&mut self, test: &'a Expr, body: &'a Expr) -> Result {
        let (label, body, test) = self.in_loop(|w| {
            let mut code = if test.kind == Kind::Bool(true) { None } else { Some(w.operand(test)?) };
            if let Some(code) = code.take_if(|_| !w.out.is_empty()) {
                let (stop, done) = (w.lines(|w| w.jump(Jump::Break))?, w.not(code)?);
                w.write_if(done, stop)?;
            }
            w.sequence(body, &Destination::Discard).map(|()| code.map(|code| code.text))
        })?;
        self.line(Line::While { label: label.as_deref(), test: test.as_deref(), body: &body })
    }

    pub(super) fn repeat_for(&mut self, var: Var, source: &'a Expr, body: &'a Expr) -> Result {
        let mut source = self.operand(source)?;
        if source.ty.is(MAP) {
            let keys = Concrete::named(LIST, &source.ty.arguments[..1]);
            source = self.shared_operation(Operation::MapKeys, vec![source], &keys)?;
        }
        let (source, (label, body, name)) = (self.settle(source)?, self.rounds(var, body)?);
        if !source.ty.is(LIST) {
            return self.language.iterate(self, Iteration { label, name, source, body });
        }
        self.line(Line::For { label: label.as_deref(), name: &name, list: &source.text, body: &body })
    }

    pub(super) fn repeat_range(&mut self, var: Var, first: &'a Expr, end: &'a Expr, body: &'a Expr) -> Result {
        // The end is evaluated once.
        let ends = self.values([first, end]).and_then(|ends| self.settle_all(ends))?;
        let ((label, body, name), first, end) = (self.rounds(var, body)?, &ends[0].text, &ends[1].text);
        self.line(Line::ForRange { label: label.as_deref(), name: &name, first, end, body: &body })
    }

    pub(super) fn throw(&mut self, value: &'a Expr) -> Result {
        let code = self.operand(value)?;
        let original = self.thrown(value, &code)?;
        self.language.throw(self, code, original.as_deref())
    }

    /// Checks that a value can be an error. If a handler caught it, gives the variable for the language's own error.
    pub fn thrown(&self, value: &Expr, code: &Code) -> Result<Option<String>> {
        if !code.ty.is_plain() {
            return self.refuse("this `throw`", "an error must be plain data");
        }
        Ok(self.frame.caught.iter().find(|(var, _)| value.kind == Kind::Var(*var)).map(|(_, error)| error.clone()))
    }

    pub(super) fn attempt(&mut self, body: &'a Expr, handlers: &'a [Handler], to: &Destination) -> Result {
        let [error, label] = ["failure", "tried"].map(|wish| self.names.local(wish));
        let outer = self.frame.attempt.replace(label.clone());
        let body = self.body(body, to)?;
        self.frame.attempt = outer;
        let clause = |handler: &'a Handler| Ok((&handler.catches, self.lines(|w| w.handle(handler, &error, to))?));
        let handlers = handlers.iter().map(clause).collect::<Result<_>>()?;
        self.language.attempt(self, Try { body, error, label, handlers })
    }

    fn handle(&mut self, handler: &'a Handler, error: &str, to: &Destination) -> Result {
        let (var, usage) = (handler.var, self.usages[handler.var]);
        if usage.reads > 0 || usage.assigned {
            let value =
                self.operation(Operation::Caught, &[word(error)], &self.concrete(self.typed.of_variable(var))?)?;
            self.define_as(var, value)?;
            self.frame.caught.extend((!usage.assigned).then(|| (var, error.into())));
        }
        self.sequence(&handler.body, to)
    }
}
