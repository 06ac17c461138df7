//! From the tree to pseudocode: the top level, functions and classes.

use super::print::{Printer, Value};
use super::print_expression::member;
use crate::syntax::{Error, Expr, Kind, Lambda, Program, Takes, Var};

impl Printer {
    pub fn program(&mut self, program: &Program) -> Result<(), Error> {
        let main = entry(program);
        match main {
            Some(main) => self.names.bind_as(main, "main"),
            None => self.names.fresh("main"),
        };
        for (var, _) in program.definitions.iter().filter(|(var, _)| Some(*var) != main) {
            self.names.bind(*var);
        }
        // Reading moves functions to the front, so one that is not there stays a `let` if it can.
        let (mut functions, mut at_front) = (Vec::new(), true);
        for (var, value) in &program.definitions {
            match &value.kind {
                Kind::Class(base, members) => {
                    at_front = false;
                    self.class(&self.names.of(*var), base, members)?;
                }
                Kind::Lambda(lambda) if !value.is_inert_function() => self.function(&self.names.of(*var), lambda)?,
                Kind::Lambda(lambda) if at_front || self.is_tall(value) || Some(*var) == main => {
                    functions.push((*var, lambda))
                }
                _ => {
                    at_front = false;
                    let value = self.expression(value)?;
                    self.line(&format!("let {} = {value}", self.names.of(*var)));
                }
            }
        }
        functions.into_iter().try_for_each(|(var, lambda)| self.function(&self.names.of(var), lambda))?;
        if main.is_none() {
            self.suite("fn main()", &program.body, Value::Last)?;
        }
        Ok(())
    }

    pub fn function(&mut self, name: &str, lambda: &Lambda) -> Result<(), Error> {
        let block = self.names.enter();
        let header = format!("{}fn {name}({})", if lambda.is_async { "async " } else { "" }, self.parameters(lambda)?);
        self.suite(&header, &lambda.body, Value::Last)?;
        self.names.leave(block);
        Ok(())
    }

    pub fn parameters(&mut self, lambda: &Lambda) -> Result<String, Error> {
        let defaults: Vec<_> = lambda.defaults.iter().map(|value| self.expression(value)).collect::<Result<_, _>>()?;
        let mut defaults = defaults.into_iter();
        let parameter = |(var, takes, _)| match (self.names.bind_parameter(var), takes) {
            (name, Takes::One) => name,
            (name, Takes::OneOrDefault) => format!("{name}={}", defaults.next().unwrap_or_default()),
            (name, Takes::Rest) => format!("*{name}"),
            (name, Takes::NamedRest) => format!("**{name}"),
        };
        Ok(Vec::from_iter(lambda.signature().map(parameter)).join(", "))
    }

    pub fn class(&mut self, name: &str, base: &Expr, members: &[(String, Expr)]) -> Result<(), Error> {
        let base = if base.kind == Kind::Void { String::new() } else { format!("({})", self.expression(base)?) };
        self.line(&format!("class {name}{base}:"));
        self.depth += 1;
        for (name, value) in members {
            let name = member(name, value.span)?;
            match &value.kind {
                Kind::Lambda(lambda) => self.function(name, lambda)?,
                _ => self.expression(value).map(|value| self.line(&format!("{name} = {value}")))?,
            }
        }
        members.is_empty().then(|| self.line("pass"));
        self.depth -= 1;
        Ok(())
    }
}

/// The function that can be `main`, if the program does nothing but start one.
fn entry(program: &Program) -> Option<Var> {
    let (call, is_blocked_on) = match &program.body.kind {
        Kind::Form(form, operands) if form.name == "os/block" => (operands.first()?, true),
        _ => (&program.body, false),
    };
    let Kind::Call(callee, arguments) = &call.kind else { return None };
    let (var, value) = program.definitions.iter().find(|(var, _)| callee.kind == Kind::Var(*var))?;
    let Kind::Lambda(lambda) = &value.kind else { return None };
    (arguments.is_empty() && lambda.parameters.is_empty() && lambda.is_async == is_blocked_on).then_some(*var)
}
