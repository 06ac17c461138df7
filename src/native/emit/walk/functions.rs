//! Functions, closures and calls.

use super::code::{Code, Destination, Weight};
use super::data::{NATIVE, simple, word};
use super::exits::Exits;
use super::variables::{Binding, Slot};
use super::{Emitter, Result};
use crate::native::emit::text::Lines;
use crate::syntax::{Builtin, Expr, Kind, Lambda, Var, deeper};
use crate::types::{COROUTINE, Concrete, TASK, VOID};
use std::collections::BTreeMap;

/// The function of the target that is being written.
#[derive(Default)]
pub(super) struct Frame {
    /// How many functions deep it is. The program's body is at 0.
    pub depth: usize,
    pub captured: BTreeMap<String, Slot>,
    /// The outer variables that it assigns, each with the template that says so.
    pub assigned: BTreeMap<String, &'static str>,
    /// The label of the innermost `try`.
    pub catcher: Option<String>,
    pub exits: Exits,
    /// The variable of the innermost `group`.
    pub group: Option<String>,
    /// The handlers' variables, each with the target's own for the error that it was read from.
    pub caught: Vec<(Var, String)>,
}

/// What a call calls.
pub(super) enum Callee {
    Builtin(Builtin),
    Printer(Slot),
    /// A top-level function, and whether it is async.
    Function(String, bool),
    Value(Code),
}

/// The parts of a function, ready for a template.
struct Written {
    parameters: Vec<(String, Concrete)>,
    result: Concrete,
    body: Lines,
    captured: Vec<Slot>,
}

/// The parameters and the result of a function type.
fn signature(ty: &Concrete) -> (&[Concrete], &Concrete) {
    let (result, parameters) = ty.arguments.split_last().expect("a function type has a result");
    (parameters, result)
}

/// The expressions of a function's body, outside the functions in it.
pub(super) fn own(body: &Expr) -> impl Iterator<Item = &Expr> {
    body.walk(|expr| !matches!(expr.kind, Kind::Lambda(_)))
}

impl<'a> Emitter<'a> {
    /// What comes before a top-level declaration.
    pub(super) fn member(&self) -> Result<&'static str> {
        if self.instrumented { self.template("member") } else { Ok("") }
    }

    /// Writes the function that gives the shared variables their values, then runs the program's body.
    pub(super) fn root(&mut self, name: &str) -> Result {
        let body = &self.typed.program.body;
        // Only plain data can be reported.
        let result = Some(self.type_of(body)?).filter(Concrete::is_plain).unwrap_or(simple(VOID));
        let written = self.in_frame(0, &result, |this| {
            this.define_globals()?;
            this.returning(body, &result, true).map(|()| Vec::new())
        })?;
        self.write_function(if self.has("root") { "root" } else { "function" }, name, written, self.member()?)
    }

    pub(super) fn top_level(&mut self, slot: &Slot, lambda: &'a Lambda) -> Result {
        let boxed = self.typed.is_recursive(slot.var) && self.has("recursive async function");
        let key = if !lambda.is_async {
            "function"
        } else if boxed {
            "recursive async function"
        } else {
            "async function"
        };
        let written = self.lambda(lambda, &slot.ty)?;
        self.write_function(key, &slot.name, written, self.member()?)
    }

    pub(super) fn closure(&mut self, name: &str, lambda: &'a Lambda, ty: &Concrete) -> Result {
        let (written, spelled) = (self.lambda(lambda, ty)?, self.spell(ty)?);
        self.write_function(if lambda.is_async { "async closure" } else { "closure" }, name, written, &spelled)
    }

    pub(super) fn anonymous(&mut self, lambda: &'a Lambda, ty: &Concrete) -> Result<Code> {
        let name = self.names.local("closure");
        self.closure(&name, lambda, ty).and_then(|()| self.temporary(name, ty))
    }

    fn lambda(&mut self, lambda: &'a Lambda, ty: &Concrete) -> Result<Written> {
        let (types, given) = signature(ty);
        let result = if lambda.is_async { &given.arguments[0] } else { given };
        self.in_frame(self.frame.depth + 1, result, |this| {
            let names = lambda.parameters.iter().map(|&var| this.parameter(var)).collect::<Result<Vec<_>>>()?;
            if lambda.is_async && this.needs_scope(&lambda.body) {
                let (body, ()) = this.aside(|this| this.returning(&lambda.body, result, false))?;
                let ty = this.spell(result)?;
                this.write_around("scope", &[&ty], vec![body])?;
            } else {
                this.returning(&lambda.body, result, true)?;
            }
            Ok(names.into_iter().zip(types.iter().cloned()).collect())
        })
    }

    /// Writes a function's body, so that every way through it returns.
    pub(super) fn returning(&mut self, body: &'a Expr, result: &Concrete, async_lets: bool) -> Result {
        // In JavaScript a function gives its promise's result, so a void one may still have something to return.
        let returns =
            !result.is(VOID) || (self.frame.depth > 0 && !self.type_of(body)?.is(VOID) && !self.typed.diverges(body));
        self.statements(body, if returns { &Destination::Return } else { &Destination::Discard }, async_lets)?;
        let hides_jumps = |expr: &Expr| {
            matches!(
                expr.kind,
                Kind::Try(..) | Kind::Finally(..) | Kind::Form(crate::syntax::Form { encloses: true, .. }, _)
            )
        };
        match returns || self.typed.diverges(body) {
            true if own(body).any(hides_jumps) => self.write("unreachable", &[]),
            true => Ok(()),
            false => self.write("end", &[]),
        }
    }

    /// Collects what `write` makes as the body of a function. It gives the parameters.
    fn in_frame(
        &mut self,
        depth: usize,
        result: &Concrete,
        write: impl FnOnce(&mut Self) -> Result<Vec<(String, Concrete)>>,
    ) -> Result<Written> {
        let outer = std::mem::replace(&mut self.frame, Frame { depth, ..Frame::default() });
        let (statements, parameters) = self.aside(write)?;
        let frame = std::mem::replace(&mut self.frame, outer);
        let (mut body, ()) =
            self.aside(|this| frame.assigned.iter().try_for_each(|(name, key)| this.write(key, &[name])))?;
        body.append(statements);
        let passing_through = frame.captured.iter().filter(|(_, slot)| slot.depth < self.frame.depth);
        self.frame
            .captured
            .extend(passing_through.map(|(name, slot)| (name.clone(), slot.clone())).collect::<Vec<_>>());
        Ok(Written { parameters, result: result.clone(), body, captured: frame.captured.into_values().collect() })
    }

    fn write_function(&mut self, key: &str, name: &str, written: Written, extra: &str) -> Result {
        let mut parameters = Vec::new();
        let (owned, ()) = self.aside(|this| {
            for (name, ty) in &written.parameters {
                let spelled = this.spell(ty).and_then(|spelled| this.as_parameter(&spelled, ty))?;
                parameters.push(this.text("parameter", &[name, &spelled])?);
                if !ty.is_plain() {
                    this.write("own", &[name])?;
                }
            }
            Ok(())
        })?;
        let (captures, ()) =
            self.aside(|this| written.captured.iter().try_for_each(|slot| this.write("capture", &[&slot.name])))?;
        if self.has("capture in loop") {
            for slot in written.captured.iter().filter(|slot| self.usages[slot.var].in_loop) {
                parameters.push(self.text("capture in loop", &[&slot.name])?);
            }
        }
        let result = self.spell(&written.result)?;
        self.write_around(key, &[name, &parameters.join(", "), &result, extra], vec![written.body, captures, owned])
    }

    /// Finds out what an expression names, if it names a function whose code is known.
    pub(super) fn known(&mut self, expr: &'a Expr) -> Result<Option<Callee>> {
        let var = match expr.kind {
            Kind::Builtin(builtin) => return Ok(Some(Callee::Builtin(builtin))),
            Kind::Var(var) => var,
            _ => return Ok(None),
        };
        Ok(Some(match &self.bindings[&var] {
            Binding::Slot(slot) => Callee::Value(self.read(&slot.clone())?),
            Binding::Printer(slot) => Callee::Printer(slot.clone()),
            Binding::Child(_) => unreachable!("an `async let` is only ever awaited"),
            Binding::Copies(_) => match self.copy(var, expr)? {
                (slot, _) if self.usages[var].global => Callee::Function(slot.name, self.usages[var].async_function),
                (slot, _) => Callee::Value(self.read(&slot)?),
            },
            &Binding::Alias(value, ref outer) => {
                let Some(instance) = self.typed.instance(expr, &self.substitution, outer) else {
                    return self.too_large();
                };
                let here = std::mem::replace(&mut self.substitution, instance.into());
                let callee = deeper(|| self.known(value));
                self.substitution = here;
                return callee;
            }
        }))
    }

    /// The value of a variable or a built-in. A function that the target cannot pass around is wrapped in a closure.
    pub(super) fn named_value(&mut self, expr: &'a Expr) -> Result<Code> {
        let ty = self.type_of(expr)?;
        let callee = match self.known(expr)?.expect("it is a variable or a built-in") {
            Callee::Value(code) => return Ok(code),
            Callee::Function(name, _) if !self.host.typed => return Ok(Code::new(name, &ty, Weight::Constant)),
            callee => callee,
        };
        let ((types, result), name) = (signature(&ty), self.names.local("closure"));
        let written = self.in_frame(self.frame.depth + 1, result, |this| {
            let parameters: Vec<_> = types.iter().map(|ty| (this.names.local("x"), ty.clone())).collect();
            let arguments =
                parameters.iter().map(|(name, ty)| this.variable(name, ty, Weight::Constant)).collect::<Result<_>>()?;
            let code = match callee {
                Callee::Function(name, true) if this.has("plain call") => {
                    this.async_call(&name, arguments).and_then(|call| this.operation("plain call", &[call], result))?
                }
                callee => this.apply(callee, arguments, result)?,
            };
            this.deliver(code, &Destination::Return).map(|()| parameters)
        })?;
        let spelled = self.spell(&ty)?;
        self.write_function("closure", &name, written, &spelled).and_then(|()| self.temporary(name, &ty))
    }

    pub(super) fn call(&mut self, callee: &'a Expr, arguments: &'a [Expr], result: &Concrete) -> Result<Code> {
        if !matches!(callee.kind, Kind::Builtin(_)) && self.type_of(callee)?.is(COROUTINE) {
            return self.refuse("resuming a coroutine by hand", "only the runtime can do that");
        }
        let is_variable = matches!(callee.kind, Kind::Var(var) if matches!(self.bindings[&var], Binding::Slot(_)));
        match if is_variable { None } else { self.known(callee)? } {
            Some(known) => self.operands(arguments).and_then(|arguments| self.apply(known, arguments, result)),
            None => self.operands([callee].into_iter().chain(arguments)).and_then(|parts| self.call_value(parts)),
        }
    }

    fn apply(&mut self, callee: Callee, mut arguments: Vec<Code>, result: &Concrete) -> Result<Code> {
        match callee {
            Callee::Builtin(builtin) => self.builtin(builtin, arguments, result),
            Callee::Printer(slot) => {
                let operands = vec![self.read(&slot)?, self.show(arguments.remove(0))?];
                self.step("traced print", operands, result)
            }
            Callee::Function(name, true) => {
                self.async_call(&name, arguments).and_then(|call| self.operation("start", &[call], result))
            }
            Callee::Function(name, false) => {
                self.invoke(word(name), &arguments, result).and_then(|call| self.checked(call))
            }
            Callee::Value(function) => self.call_value([function].into_iter().chain(arguments).collect()),
        }
    }

    /// Starts what a call of a function value gave, for a target where such a call starts nothing by itself.
    pub(super) fn started(&mut self, call: Code) -> Result<Code> {
        if !call.ty.is(TASK) || !self.has("started") || call.weight != Weight::Control {
            return Ok(call);
        }
        let call = self.nestable(call)?;
        self.operation("started", std::slice::from_ref(&call), &call.ty)
    }

    /// Calls the first of some values with the rest.
    pub(super) fn call_value(&mut self, mut parts: Vec<Code>) -> Result<Code> {
        let function = parts.remove(0);
        let result = signature(&function.ty).1.clone();
        self.invoke(function, &parts, &result).and_then(|call| self.checked(call))
    }

    /// A call of an async function, as the target's own `await` takes it.
    pub(super) fn async_call(&mut self, name: &str, arguments: Vec<Code>) -> Result<Code> {
        // Swift evaluates the arguments of an `async let` in the child.
        let arguments = if self.has("child") { self.settle_all(arguments)? } else { arguments };
        let arguments = self.pause_after(arguments)?;
        let call = self.invoke(word(name), &arguments, &simple(NATIVE))?;
        Ok(if self.has("child") { call.weighing(Weight::Constant) } else { call })
    }

    pub(super) fn invoke(&mut self, function: Code, arguments: &[Code], result: &Concrete) -> Result<Code> {
        let arguments = self.operation("arguments", arguments, result)?;
        self.operation("call", &[function, arguments], result)
    }
}
