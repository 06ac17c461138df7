//! Python's rules for the variables of a `def`, where they differ from those of a `fn`.

use foldhash::HashSet;

use super::parser::Parser;
use crate::syntax::scope::{Jumps, Name};
use crate::syntax::{Error, Expr, Kind, Statement, Var};

/// What the function being read has done with names so far.
#[derive(Default)]
pub(super) struct Locals<'a> {
    /// Whether it is written with `def`.
    pub is_def: bool,
    /// Its class and its first parameter, if it is a method.
    pub method: Option<(Var, Var)>,
    /// The first variable that it binds. Those before it are outer ones.
    pub first: u32,
    /// The names that it has assigned without `let`, in order.
    pub assigned: Vec<(&'a str, Var)>,
    /// The variables that it has read, or named after `global` or `nonlocal`. In Python none can become a local.
    pub claimed: HashSet<Var>,
    /// The variables that the functions inside it have read.
    pub read_inside: HashSet<Var>,
}

impl<'a> Parser<'a> {
    /// Notes that variables are bound as Python binds them, if this is a `def`.
    pub fn bound_by_def(&mut self, vars: &[Var]) {
        self.without_let.extend(vars.iter().filter(|_| self.locals.is_def));
    }

    /// Goes back to the function around this one.
    pub fn leave_function(&mut self, outer: Locals<'a>) {
        let Locals { assigned, claimed, read_inside, .. } = std::mem::replace(&mut self.locals, outer);
        assigned.into_iter().for_each(|(name, _)| self.scope.release(name));
        let first = self.locals.first;
        self.locals.read_inside.extend(claimed.into_iter().chain(read_inside).filter(|var| var.0 < first));
    }

    fn is_outer(&self, var: Var) -> bool {
        var.0 < self.locals.first
    }

    /// Notes that a variable is read or assigned here.
    pub fn mention(&mut self, var: Var) {
        self.used.insert(var);
        self.captured.extend(self.is_outer(var).then_some(var));
    }

    /// The variable that a name means, if Python would have its own idea of what binding the name here does to it.
    fn python_variable(&self, name: &str) -> Option<Var> {
        self.scope
            .find(name)
            .filter(|&var| self.without_let.contains(&var) && (self.locals.is_def || !self.is_outer(var)))
    }

    /// Whether binding the name of this variable makes a new one in Python.
    fn is_hidden_by_binding(&self, var: Var) -> bool {
        self.is_outer(var) && !self.locals.claimed.contains(&var)
    }

    /// A new variable that lasts to the end of the function.
    fn local(&mut self, name: Name<'a>) -> Var {
        let var = self.scope.bind_until_released(name);
        self.without_let.insert(var);
        self.locals.assigned.push((name.text, var));
        var
    }

    /// The variable that `name = value` assigns.
    pub fn target(&mut self, name: Name<'a>) -> Result<Var, Error> {
        if let Some(outer) = self.python_variable(name.text).filter(|&var| self.is_hidden_by_binding(var)) {
            let (Name { text, span }, word) = (name, self.declaring_word(outer));
            return Err(Error::new(
                span,
                format!("in Python this makes a new `{text}`, and leaves the outer one alone"),
            )
            .note(self.scope.place(outer), "the outer one")
            .help(format!("write `{word} {text}` first to assign the outer one, or give this one another name")));
        }
        let var = self.scope.find(name.text).unwrap_or_else(|| self.local(name));
        self.mention(var);
        Ok(var)
    }

    fn declaring_word(&self, outer: Var) -> &'static str {
        if outer.0 < self.globals { "global" } else { "nonlocal" }
    }

    /// A `global` or `nonlocal` line.
    pub fn declaration(&mut self) -> Result<(), Error> {
        let word = self.advance().text;
        loop {
            let Name { text, span } = self.name()?;
            let error = |problem: &str| Error::new(span, format!("`{text}` {problem}"));
            match self.scope.find(text) {
                None => {
                    let place = if word == "global" { "at the top level" } else { "in the outer function first" };
                    return Err(error("is not defined").help(format!("give it a value {place}")));
                }
                Some(var) if !self.is_outer(var) => {
                    return Err(error("is this function's own variable").help("give the two different names"));
                }
                Some(var) if self.declaring_word(var) != word => {
                    let help = format!("write `{} {text}`, or give the two different names", self.declaring_word(var));
                    return Err(error(&format!("is not {word}")).note(self.scope.place(var), "it is this").help(help));
                }
                Some(var) => self.locals.claimed.insert(var),
            };
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// The variable and the body of a `for`. In a `def`, all rounds share the variable, and it outlasts the loop.
    /// Where nothing could tell, each round has its own, as in a `fn`. There too, a name that `=` has bound is assigned.
    pub fn rounds(&mut self, name: Name<'a>, jumps: Jumps) -> Result<(Var, Box<Expr>), Error> {
        let known = self.python_variable(name.text);
        if known.is_none() && (!self.locals.is_def || self.scope.find(name.text).is_some()) {
            return self.block_under(name, jumps);
        }
        let kept = known.filter(|&var| !self.is_hidden_by_binding(var));
        if let Some(outer) = known.filter(|var| kept.is_none() && self.locals.read_inside.contains(var)) {
            return Err(self.replaces(name, outer).help("give the loop's variable another name"));
        }
        let var = kept.unwrap_or_else(|| self.local(name));
        let (place, body) = (self.locals.assigned.len(), self.block(jumps)?);
        if known.is_none() && !self.captured.contains(&var) {
            self.locals.assigned.remove(place - 1);
            self.scope.release(name.text);
            return Ok((var, body));
        }
        self.mention(var);
        let (item, span) = (self.scope.hidden("item", name.span), body.span);
        let assignment = Kind::Set(var, Kind::Var(item).at(name.span).into()).at(name.span);
        Ok((item, Expr::block(vec![Statement::Do(assignment)], *body, span).into()))
    }

    /// Refuses a nested function that in Python would take the place of a variable, beyond its own block.
    pub fn check_redefinition(&self, name: Name, in_function_body: bool) -> Result<(), Error> {
        let Some(var) = self.python_variable(name.text).filter(|_| self.locals.is_def) else { return Ok(()) };
        if in_function_body && self.is_hidden_by_binding(var) && !self.locals.read_inside.contains(&var) {
            return Ok(());
        }
        Err(self.replaces(name, var).help("give it another name, and assign that where it is needed"))
    }

    fn replaces(&self, name: Name, old: Var) -> Error {
        Error::new(name.span, format!("in Python this would take the place of `{}` in the whole function", name.text))
            .note(self.scope.place(old), "which is this")
    }
}
