//! From the tree to pseudocode: statements.
//!
//! Pseudocode cannot write `reset`, `shift`, `trace-stdout`, a statement as an operand, an operator as a value, a class
//! with no name, a field whose name is not a word, or an async form in an `or` after an operand that may not be a
//! boolean. Its `+`, `==` and `str` accept more than the calculus's, so a program that faults on one of those may not
//! fault once it is printed.

use foldhash::HashSet;

use super::assignment::{Place, value_comes_first};
use super::clauses::CAUGHT;
use super::print_expression::{field, needed_word, sleep_time, unwritable};
use super::statement::{is_inert_message, lazy_assertion};
use super::token::is_word_char;
use super::{KEYWORDS, Level};
use crate::syntax::names::Names;
use crate::syntax::{Branch, Builtin, Error, Expr, Kind, Program, Spelling, Statement, Var, deeper};

pub fn print(program: &Program) -> Result<String, Error> {
    let names = Names::new(program, legal, &[KEYWORDS, &CAUGHT.map(|(class, _)| class)].concat(), needed_word);
    let mut printer = Printer { names, out: String::new(), depth: 0, tall: HashSet::default() };
    for root in program.roots() {
        printer.mark_tall(root);
    }
    printer.program(program)?;
    Ok(printer.out)
}

/// The nearest thing to a name that pseudocode reads as one word.
pub(super) fn legal(name: &str) -> String {
    let name = name.trim_end_matches(['?', '!']).replace(|c| !is_word_char(c), "_");
    if name.starts_with(|c: char| !c.is_ascii_digit()) { name } else { format!("_{name}") }
}

/// What becomes of the value of an expression that is written as statements.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value<'a> {
    Discarded,
    Assigned(&'a str),
    Returned,
    /// Returned from the very end of a function, where void needs no `return`.
    Last,
}

pub(super) struct Printer {
    pub names: Names,
    out: String,
    pub depth: usize,
    /// The expressions that take more than a part of a line, because a statement is inside them.
    tall: HashSet<*const Expr>,
}

impl Printer {
    fn mark_tall(&mut self, expr: &Expr) -> bool {
        let mut is_tall = match &expr.kind {
            Kind::Block(..) | Kind::Try(..) | Kind::Finally(..) | Kind::Break | Kind::Continue | Kind::Return(_) => {
                true
            }
            Kind::Set(..) | Kind::While(..) | Kind::For(..) | Kind::ForRange(..) | Kind::Builtin(Builtin::ListSet) => {
                true
            }
            Kind::AsyncFor(..) | Kind::Yield(_) | Kind::SetField(..) | Kind::Select(_) | Kind::Class(..) => true,
            Kind::Form(form, _) => matches!(form.spelling, Spelling::Statement(_) | Spelling::Block(_)),
            _ => false,
        };
        for child in expr.children() {
            is_tall |= deeper(|| self.mark_tall(child));
        }
        is_tall && self.tall.insert(expr)
    }

    pub fn is_tall(&self, expr: &Expr) -> bool {
        self.tall.contains(&std::ptr::from_ref(expr))
    }

    pub fn line(&mut self, text: &str) {
        if self.depth == 0
            && self.out.rsplit('\n').nth(1).is_some_and(|last| last.starts_with(' ') || text.ends_with(':'))
        {
            self.out.push('\n');
        }
        self.out.extend(std::iter::repeat_n("  ", self.depth).chain([text, "\n"]));
    }

    /// A header, and an indented block.
    pub fn suite(&mut self, header: &str, body: &Expr, value: Value) -> Result<(), Error> {
        self.line(&format!("{header}:"));
        let (block, start) = (self.names.enter(), self.out.len());
        self.depth += 1;
        self.rest_of_block(body, value)?;
        if self.out.len() == start {
            self.line("pass");
        }
        self.depth -= 1;
        self.names.leave(block);
        Ok(())
    }

    /// A suite whose header binds a variable.
    fn suite_under(
        &mut self,
        var: Var,
        header: impl Fn(String) -> String,
        body: &Expr,
        value: Value,
    ) -> Result<(), Error> {
        let block = self.names.enter();
        // After `catch`, a capital would read as the type of an error.
        let header = header(self.names.bind_as(var, &legal(&self.names.of(var).to_lowercase())));
        self.suite(&header, body, value)?;
        self.names.leave(block);
        Ok(())
    }

    fn rest_of_block(&mut self, mut expr: &Expr, value: Value) -> Result<(), Error> {
        while let Kind::Block(statements, result) = &expr.kind {
            statements.iter().try_for_each(|statement| self.statement(statement))?;
            expr = result;
        }
        self.lines(expr, value)
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Error> {
        match statement {
            Statement::Do(expr) => self.lines(expr, Value::Discarded),
            Statement::Declare(var) => {
                self.declare(*var);
                Ok(())
            }
            Statement::Let(var, value) => match &value.kind {
                Kind::Class(base, members) => {
                    let name = self.names.bind(*var);
                    self.class(&name, base, members)
                }
                Kind::Lambda(lambda) if self.is_tall(value) => {
                    let name = self.names.bind(*var);
                    self.function(&name, lambda)
                }
                _ if self.is_tall(value) => {
                    let name = self.declare(*var);
                    self.lines(value, Value::Assigned(&name))
                }
                _ => {
                    let (value, name) = (self.expression(value)?, self.names.bind(*var));
                    self.line(&format!("let {name} = {value}"));
                    Ok(())
                }
            },
            Statement::Recursive(bindings) => self.recursive(bindings),
        }
    }

    fn declare(&mut self, var: Var) -> String {
        let name = self.names.bind(var);
        self.line(&format!("let {name}"));
        name
    }

    fn recursive(&mut self, bindings: &[(Var, Expr)]) -> Result<(), Error> {
        if let [(var, Expr { kind: Kind::Class(base, members), .. })] = bindings {
            let name = self.names.bind(*var);
            return self.class(&name, base, members);
        }
        let all_functions = bindings.iter().all(|(_, value)| matches!(value.kind, Kind::Lambda(_)));
        let names: Vec<_> = bindings
            .iter()
            .map(|&(var, _)| if all_functions { self.names.bind(var) } else { self.declare(var) })
            .collect();
        names.iter().zip(bindings).try_for_each(|(name, (_, value))| match &value.kind {
            Kind::Lambda(lambda) if all_functions => self.function(name, lambda),
            _ => self.lines(value, Value::Assigned(name)),
        })
    }

    /// An expression as statements.
    fn lines(&mut self, expr: &Expr, value: Value) -> Result<(), Error> {
        deeper(|| match &expr.kind {
            Kind::Block(statements, result) if value != Value::Discarded || lazy_assertion(expr).is_none() => {
                let binds = statements.iter().any(|statement| !matches!(statement, Statement::Do(_)));
                if binds || matches!(result.kind, Kind::Block(..)) {
                    self.suite("do", expr, value)
                } else {
                    self.rest_of_block(expr, value)
                }
            }
            Kind::If(test, yes, no) if self.branches(expr, value) => self.conditional("if", test, yes, no, value),
            Kind::Try(..) => self.attempt(expr, value),
            Kind::Select(branches) => self.select(branches, value),
            Kind::Finally(body, cleanup) => {
                self.attempt(body, value)?;
                self.suite("finally", cleanup, Value::Discarded)
            }
            Kind::Return(result) => self.lines(result, Value::Returned),
            Kind::Break | Kind::Continue => {
                self.line(if expr.kind == Kind::Break { "break" } else { "continue" });
                Ok(())
            }
            Kind::Form(form, operands) if matches!(form.spelling, Spelling::Block(_)) && !operands.is_empty() => {
                let (operands, body) = operands.split_at(operands.len() - 1);
                let header = format!("{} {}", form.spelling.word(), self.list(operands)?);
                self.suite(header.trim_end(), &body[0], value)
            }
            _ => {
                let is_done = self.effect(expr, value)?;
                let text = if is_done { "none".to_owned() } else { self.expression(expr)? };
                match value {
                    Value::Discarded | Value::Last if is_done => {}
                    Value::Returned if is_done => self.line("return"),
                    Value::Returned | Value::Last => self.line(&format!("return {text}")),
                    Value::Assigned(name) => self.line(&format!("{name} = {text}")),
                    Value::Discarded => self.line(&text),
                }
                Ok(())
            }
        })
    }

    /// Writes an expression as statements if it is of a kind that gives void, and says whether it was.
    fn effect(&mut self, expr: &Expr, value: Value) -> Result<bool, Error> {
        let text = match &expr.kind {
            Kind::Void => return Ok(true),
            Kind::While(test, body) => {
                let header = format!("while {}", self.test(test, Level::Conditional)?);
                return self.suite(&header, body, Value::Discarded).map(|()| true);
            }
            Kind::For(var, source, body) | Kind::AsyncFor(var, source, body) => {
                let word = if matches!(expr.kind, Kind::For(..)) { "for" } else { "async for" };
                let source = self.expression(source)?;
                return self.for_loop(word, *var, &source, body);
            }
            Kind::ForRange(var, from, to, body) => {
                let from = if from.kind == Kind::Int(0) { String::new() } else { self.expression(from)? + ", " };
                let range = format!("range({from}{})", self.expression(to)?);
                return self.for_loop("for", *var, &range, body);
            }
            Kind::Set(var, new) => format!("{} = {}", self.names.of(*var), self.expression(new)?),
            Kind::Call(callee, operands) if callee.kind == Kind::Builtin(Builtin::ListSet) && operands.len() == 3 => {
                self.store(&Place::Item, &[&operands[0], &operands[1]], &operands[2])?
            }
            Kind::SetField(name, holder, new) => {
                self.store(&Place::Field(field(name, expr.span)?.into()), &[holder], new)?
            }
            Kind::Yield(item) => format!("yield {}", self.expression(item)?),
            Kind::Block(..) => {
                let Some((test, message)) = lazy_assertion(expr) else { return Ok(false) };
                format!("assert {}, {}", self.test(test, Level::Conditional)?, self.expression(message)?)
            }
            Kind::Form(form, operands) if form.name == "assert" => {
                let test = self.test(&operands[0], Level::Conditional)?;
                match operands.get(1) {
                    None => format!("assert {test}"),
                    Some(message) if is_inert_message(message) => {
                        format!("assert {test}, {}", self.expression(message)?)
                    }
                    Some(message) => {
                        let (test, message) = (self.ahead("holds", &test), self.expression(message)?);
                        format!("assert {test}, {}", self.ahead("message", &message))
                    }
                }
            }
            Kind::Form(form, operands) if matches!(form.spelling, Spelling::Statement(_)) => {
                format!("{} {}", form.spelling.word(), self.list(operands)?)
            }
            _ if value == Value::Last && gives_void(expr) => self.expression(expr)?,
            _ => return Ok(false),
        };
        self.line(text.trim_end());
        Ok(true)
    }

    /// An assignment to the place that some parts give.
    fn store(&mut self, place: &Place, parts: &[&Expr], value: &Expr) -> Result<String, Error> {
        let (goes_ahead, mut texts) = (value_comes_first(parts, value), Vec::new());
        for ((part, name), level) in parts.iter().zip(place.names()).zip([Level::Postfix, Level::Conditional]) {
            let text = self.operand(part, level)?;
            texts.push(if goes_ahead { self.ahead(name, &text) } else { text });
        }
        let value = self.expression(value)?;
        Ok(match place {
            Place::Item => format!("{}[{}] = {value}", texts[0], texts[1]),
            Place::Field(name) => format!("{}.{name} = {value}", texts[0]),
        })
    }

    /// Computes a value on a line of its own, where pseudocode would not keep the order. Gives its variable.
    fn ahead(&mut self, wanted: &str, value: &str) -> String {
        let name = self.names.fresh(wanted);
        self.line(&format!("let {name} = {value}"));
        name
    }

    fn for_loop(&mut self, word: &str, var: Var, over: &str, body: &Expr) -> Result<bool, Error> {
        self.suite_under(var, |name| format!("{word} {name} in {over}"), body, Value::Discarded).map(|()| true)
    }

    /// Whether an `if` is better written as a statement than as `a if test else b`.
    fn branches(&self, conditional: &Expr, value: Value) -> bool {
        value == Value::Discarded || self.is_tall(conditional) || conditional.children().into_iter().any(gives_void)
    }

    fn conditional(&mut self, word: &str, test: &Expr, yes: &Expr, no: &Expr, value: Value) -> Result<(), Error> {
        let header = format!("{word} {}", self.test(test, Level::Conditional)?);
        self.suite(&header, yes, value)?;
        match &no.kind {
            Kind::Void if matches!(value, Value::Discarded | Value::Last) => Ok(()),
            Kind::If(test, yes, no) if !self.is_tall(test) => deeper(|| self.conditional("elif", test, yes, no, value)),
            _ => self.suite("else", no, value),
        }
    }

    /// A `try`, with its handlers if the expression is one.
    fn attempt(&mut self, expr: &Expr, value: Value) -> Result<(), Error> {
        let Kind::Try(body, handlers) = &expr.kind else { return self.suite("try", expr, value) };
        self.suite("try", body, value)?;
        handlers.iter().try_for_each(|handler| {
            let class = match handler.catches.class() {
                Some(class) => Some(self.caught(class)?),
                None => CAUGHT.into_iter().find(|(_, own)| *own == handler.catches).map(|(class, _)| class.into()),
            };
            let head = class.map_or("catch".into(), |class| format!("except {class} as"));
            self.suite_under(handler.var, |name| format!("{head} {name}"), &handler.body, value)
        })
    }

    /// The class or classes after `except`.
    fn caught(&mut self, classes: &Expr) -> Result<String, Error> {
        let is_name = |class: &Expr| matches!(class.kind, Kind::Var(_) | Kind::Builtin(_));
        match classes.builtin_call() {
            Some((Builtin::List, classes)) if !classes.is_empty() && classes.iter().all(is_name) => {
                Ok(format!("({})", self.list(classes)?))
            }
            _ if matches!(classes.kind, Kind::Var(_)) => self.expression(classes),
            _ if is_name(classes) => Ok(format!("({})", self.expression(classes)?)),
            _ => Err(unwritable(classes.span, "a class to catch that has no name")),
        }
    }

    fn select(&mut self, branches: &[Branch], value: Value) -> Result<(), Error> {
        let works: Vec<_> =
            branches.iter().map(|branch| self.operand(&branch.work, Level::Postfix)).collect::<Result<_, _>>()?;
        self.line("select:");
        self.depth += 1;
        for (branch, work) in branches.iter().zip(works) {
            match branch.var {
                Some(var) => self.suite_under(var, |name| format!("case {name} = {work}"), &branch.body, value)?,
                None => self.suite(&format!("case {work}"), &branch.body, value)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }
}

/// Whether an expression is one of the everyday ones that are there only for their effect.
fn gives_void(expr: &Expr) -> bool {
    use Builtin::{Append, ForEach, Print, SetBox};
    match &expr.kind {
        Kind::Call(callee, _) => matches!(callee.kind, Kind::Builtin(Print | Append | SetBox | ForEach)),
        Kind::Form(form, operands) => form.name == "await" && operands.first().and_then(sleep_time).is_some(),
        _ => false,
    }
}
