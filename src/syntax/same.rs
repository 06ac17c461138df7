//! Comparing programs by their shape.

use std::mem::{Discriminant, discriminant};

use foldhash::HashMap;

use super::{Catches, Expr, Kind, Passing, Program, Statement, Var, deeper};

impl Program {
    /// Whether two programs differ only in places, in the names and numbers of their variables, and in whether a
    /// block's last statements are a block of their own.
    ///
    /// ```
    /// use awaitlab::syntax::{Syntax, read};
    ///
    /// let flat = read("(let* ([x 1] [y 2]) y)", Syntax::Sexp)?;
    /// assert!(flat.same_as(&read("(let ([a 1]) (let ([a 2]) a))", Syntax::Sexp)?));
    /// assert!(!flat.same_as(&read("(let* ([x 1] [y 2]) x)", Syntax::Sexp)?));
    /// # Ok::<(), awaitlab::syntax::Error>(())
    /// ```
    pub fn same_as(&self, other: &Self) -> bool {
        Outline::of(self) == Outline::of(other)
    }
}

#[derive(PartialEq)]
enum Mark<'a> {
    Kind(Discriminant<Kind>),
    Statement(Discriminant<Statement>),
    Catches(Discriminant<Catches>),
    Passing(&'a Passing),
    Leaf(&'a Kind),
    Word(&'a str),
    Number(usize),
    /// Variables are numbered as they first appear.
    Var(usize),
}

/// A program in prefix notation.
#[derive(Default)]
struct Outline<'a> {
    marks: Vec<Mark<'a>>,
    numbers: HashMap<Var, usize>,
}

impl<'a> Outline<'a> {
    fn of(program: &'a Program) -> Vec<Mark<'a>> {
        let mut outline = Self::default();
        outline.vars(program.definitions.iter().map(|(var, _)| *var));
        program.roots().for_each(|root| outline.expr(root));
        outline.marks
    }

    fn vars(&mut self, vars: impl IntoIterator<Item = Var>) {
        for var in vars {
            let next = self.numbers.len();
            self.marks.push(Mark::Var(*self.numbers.entry(var).or_insert(next)));
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.marks.push(Mark::Statement(discriminant(statement)));
        match statement {
            Statement::Do(_) => {}
            Statement::Let(var, _) | Statement::Declare(var) => self.vars([*var]),
            Statement::Recursive(bindings) => self.vars(bindings.iter().map(|(var, _)| *var)),
        }
        statement.values().into_iter().for_each(|value| self.expr(value));
    }

    fn expr(&mut self, expr: &'a Expr) {
        use Kind::*;
        deeper(|| {
            if let Block(statements, result) = &expr.kind {
                statements.iter().for_each(|statement| self.statement(statement));
                return self.expr(result);
            }
            let children = expr.children();
            self.marks.extend([Mark::Kind(discriminant(&expr.kind)), Mark::Number(children.len())]);
            self.vars(expr.binds());
            match &expr.kind {
                leaf @ (Bool(_) | Int(_) | Float(_) | Str(_) | Builtin(_)) => self.marks.push(Mark::Leaf(leaf)),
                Var(var) | Set(var, _) => self.vars([*var]),
                Try(_, handlers) => {
                    self.marks.extend(handlers.iter().map(|it| Mark::Catches(discriminant(&it.catches))))
                }
                Select(branches) => self.marks.extend(branches.iter().map(|it| Mark::Number(it.var.is_some().into()))),
                Lambda(lambda) => {
                    self.marks.push(Mark::Number(lambda.is_async.into()));
                    self.marks.extend(lambda.takes.iter().map(|&takes| Mark::Number(takes as usize)));
                    self.marks.extend(lambda.stands_for.map(|form| Mark::Word(form.name)));
                }
                Argument(passing, _) => self.marks.push(Mark::Passing(passing)),
                Struct(fields) | Class(_, fields) => self.marks.extend(fields.iter().map(|(name, _)| Mark::Word(name))),
                And(_, truth) | Or(_, truth) => self.marks.push(Mark::Number(*truth as usize)),
                Field(name, _) | SetField(name, ..) => self.marks.push(Mark::Word(name)),
                Form(form, _) => self.marks.push(Mark::Word(form.name)),
                Void | Call(..) | Block(..) | If(..) | While(..) | Break | Continue => {}
                For(..) | AsyncFor(..) | ForRange(..) | Shift(..) | TraceStdout(..) => {}
                Return(_) | Yield(_) | Reset(_) | Finally(..) => {}
            }
            children.into_iter().for_each(|child| self.expr(child));
        })
    }
}
