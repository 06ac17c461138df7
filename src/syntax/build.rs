//! The small pieces from which a reader of a real language builds its tree.

use super::{Error, Expr, Form, Kind, Span, Statement, Var, Variable};

pub(super) type Lowered<T = Expr> = Result<T, Error>;

/// A reader in the middle of a file. All that it builds has the place of what it is lowering.
pub(super) trait Build {
    /// What its language does with its values.
    type Operation: Into<&'static Form>;

    /// The operation that refuses the program (what, advice).
    const REFUSE: Self::Operation;

    fn place(&self) -> Span;

    fn variables(&mut self) -> &mut Vec<Variable>;

    fn error<T>(&self, message: impl Into<String>) -> Lowered<T> {
        Err(Error::new(self.place(), message))
    }

    fn variable(&mut self, name: &str) -> Var {
        let (span, all) = (self.place(), self.variables());
        all.push(Variable { name: name.into(), span });
        Var(all.len() as u32 - 1)
    }

    /// Evaluates something into a variable that has no name.
    fn hold(&mut self, value: Expr, before: &mut Vec<Statement>) -> Var {
        let var = self.variable("");
        before.push(Statement::Let(var, value));
        var
    }

    /// Lowers something that needs a value in a variable.
    fn holding(&mut self, value: Expr, rest: impl FnOnce(&mut Self, Var) -> Lowered) -> Lowered {
        let mut before = Vec::new();
        let var = self.hold(value, &mut before);
        rest(self, var).map(|rest| self.block(before, rest))
    }

    fn make(&self, kind: Kind) -> Expr {
        kind.at(self.place())
    }

    /// `None`, or `undefined`.
    fn void(&self) -> Expr {
        self.make(Kind::Void)
    }

    fn boolean(&self, truth: bool) -> Expr {
        self.make(Kind::Bool(truth))
    }

    fn number(&self, number: i64) -> Expr {
        self.make(Kind::Int(number))
    }

    fn count(&self, count: usize) -> Expr {
        self.number(count as i64)
    }

    fn string(&self, text: impl Into<String>) -> Expr {
        self.make(Kind::Str(text.into()))
    }

    fn read(&self, var: Var) -> Expr {
        self.make(Kind::Var(var))
    }

    fn write(&self, var: Var, value: Expr) -> Expr {
        self.make(Kind::Set(var, value.into()))
    }

    fn op(&self, operation: Self::Operation, operands: impl Into<Vec<Expr>>) -> Expr {
        self.make(Kind::Form(operation.into(), operands.into()))
    }

    fn block(&self, statements: Vec<Statement>, result: Expr) -> Expr {
        Expr::block(statements, result, self.place())
    }

    fn sequence(&self, steps: impl IntoIterator<Item = Expr>) -> Expr {
        self.block(steps.into_iter().map(Statement::Do).collect(), self.void())
    }

    fn after(&self, step: Expr, result: Expr) -> Expr {
        self.block(vec![Statement::Do(step)], result)
    }

    /// A choice on what is a boolean already.
    fn branch(&self, test: Expr, yes: Expr, no: Expr) -> Expr {
        self.make(Kind::If(test.into(), yes.into(), no.into()))
    }

    fn when(&self, test: Expr, yes: Expr) -> Expr {
        self.branch(test, yes, self.void())
    }

    fn not(&self, test: Expr) -> Expr {
        self.branch(test, self.boolean(false), self.boolean(true))
    }

    /// Refuses the program, if it gets here.
    fn refusal(&self, what: &str, advice: &str) -> Expr {
        self.op(Self::REFUSE, [self.string(what), self.string(advice)])
    }
}
