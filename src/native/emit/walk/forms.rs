//! The async forms.
//!
//! *Work* is what the target's own `await` takes. A call that is awaited or spawned on the spot is work as it
//! stands; one that is kept is first made a value by the template `start`, and made work again by `work Coroutine`.

use super::children::{is_start, spawns};
use super::code::{Code, Destination, Weight};
use super::data::{NATIVE, simple, word};
use super::functions::{Callee, own};
use super::{Emitter, Result};
use crate::syntax::{Expr, Kind, Spelling};
use crate::types::{Concrete, TASK, VOID};

pub(super) fn is_form(expr: &Expr, name: &str) -> bool {
    matches!(expr.kind, Kind::Form(form, _) if form.name == name)
}

/// Whether an expression is a form that may suspend.
pub(super) fn suspends(expr: &Expr) -> bool {
    let Kind::Form(form, _) = expr.kind else { return false };
    matches!(form.name, "await" | "join")
        || matches!(form.spelling, Spelling::AwaitedCall(_) | Spelling::AwaitedMethod(_) | Spelling::Block(_))
}

impl<'a> Emitter<'a> {
    pub(super) fn form_is_statement(&self, name: &str) -> bool {
        matches!(name, "throw" | "with" | "group")
            || (matches!(name, "timeout" | "shield")
                && self.template(name).is_ok_and(|template| template.contains("$A")))
    }

    /// A form that is an expression of the target, with the type `ty`.
    pub(super) fn form(&mut self, name: &str, operands: &'a [Expr], ty: &Concrete) -> Result<Code> {
        if self.frame.depth == 0 && matches!(name, "spawn" | "detach" | "os/io") {
            self.template("outside os/block")?;
        }
        let codes = match name {
            "await" if self.gives_result(&operands[0])? => {
                let work = self.work(&operands[0])?;
                return self.step("await result", vec![work], ty).map(|code| code.weighing(Weight::Control));
            }
            "await" | "join" => return self.join(&operands[0], ty),
            "spawn" => return self.spawn(&operands[0], ty),
            "os/io" => {
                return self
                    .io(operands, ty)
                    .and_then(|io| if self.has("child") { self.operation("start", &[io], ty) } else { Ok(io) });
            }
            "borrow" => return self.refuse("this `borrow`", "it must be awaited, or be an operand of `race` or `all`"),
            "os/block" if self.frame.depth > 0 => {
                return self.refuse("`os/block` in a function", "it starts the runtime");
            }
            "timeout" => return self.timeout(&operands[0], &operands[1], ty),
            "race" | "all" | "shield" | "send" | "recv" | "wait" | "yield" => {
                let (key, codes) = self.parts(name, operands, ty, false)?;
                return self.operation(&key, &codes, ty).and_then(|code| self.checked(code));
            }
            // A pause here would put the call in a variable, which in Python keeps its task from being collected.
            "detach" => return self.own_work(&operands[0]).and_then(|work| self.operation(name, &[work], ty)),
            "os/block" | "block-on" => vec![self.own_work(self.bare(&operands[0]))?],
            _ => self.operands(operands)?,
        };
        let (key, codes) = match name {
            "channel" if !codes.is_empty() => ("bounded channel", codes),
            "assert" if codes.len() == 1 => (name, [codes, vec![self.string("assertion failed")?]].concat()),
            _ => (name, codes),
        };
        let code = self.step(key, codes, ty)?;
        if matches!(name, "os/block" | "block-on") { self.checked(code) } else { Ok(code) }
    }

    /// Evaluates the operands of a form that awaits. Gives the key of its template, and what to fill that with.
    fn parts(&mut self, name: &str, operands: &'a [Expr], ty: &Concrete, is_kept: bool) -> Result<(String, Vec<Code>)> {
        let mut earlier = Vec::new();
        let codes = self.in_order(operands, |this, operand| match (name, &operand.kind) {
            ("all", Kind::Var(var)) if this.has("all takes repeats") && earlier.contains(var) => this.value(operand),
            ("race" | "all" | "shield", kind) => {
                earlier.extend(if let Kind::Var(var) = kind { Some(*var) } else { None });
                this.own_work(operand)
            }
            _ => this.value(operand),
        })?;
        // The operands may end up in a closure, which would evaluate them too late.
        let codes =
            if self.has("child") || is_kept && self.has("async block") { self.settle_all(codes)? } else { codes };
        let codes = self.pause_after(codes)?;
        match name {
            "all" if self.has("child") => Ok(("await".into(), vec![self.all_children(operands, &codes, ty)?])),
            "race" | "all" => {
                // Without a value to give, the operands may have results of different types.
                let [whole, branch] = [name.to_owned(), format!("{name} branch")].map(|key| {
                    Some(format!("{key} ignored")).filter(|key| ty.is(VOID) && self.has(key)).unwrap_or(key)
                });
                let branches = codes.into_iter().map(|work| self.operation(&branch, &[work], &simple(NATIVE)));
                Ok((whole, branches.collect::<Result<_>>()?))
            }
            "wait" => Ok((format!("wait {}", codes[0].ty.head.name()), codes)),
            _ => Ok((name.into(), codes)),
        }
    }

    /// The runtime's own call for a form that is written without its `await`, as work. Unless the target has a
    /// template for that, it is the form's own without the `await`.
    fn unawaited(&mut self, expr: &Expr, name: &str, operands: &'a [Expr]) -> Result<Code> {
        if self.frame.depth == 0 && matches!(name, "os/io" | "all" | "shield") {
            self.template("outside os/block")?;
        }
        let ty = self.type_of(expr)?.arguments[0].clone();
        let (key, codes) = match name {
            "os/io" => ("sleep".into(), self.operands(&operands[..1]).and_then(|ticks| self.settle_all(ticks))?),
            _ => self.parts(name, operands, &ty, true)?,
        };
        let own = format!("{} call", key.trim_end_matches(" ignored"));
        let stripped = |template: &'static str| template.trim_start_matches("await ").trim_end_matches(".await");
        let template = self.template(&own).or_else(|_| self.template(&key).map(stripped))?;
        let weight = if self.has("child") && name != "shield" { Weight::Constant } else { Weight::Effect };
        let mut call = self.fill_in(template, &codes, &ty)?.weighing(weight);
        call.ty = simple(NATIVE);
        Ok(call)
    }

    /// The same, as a value of the program.
    pub(super) fn kept(&mut self, expr: &Expr, name: &str, operands: &'a [Expr]) -> Result<Code> {
        let (call, ty) = (self.unawaited(expr, name, operands)?, self.type_of(expr)?);
        self.operation(if name == "shield" && self.has("child") { "move" } else { "start" }, &[call], &ty)
    }

    /// Writes a form more simply because its value is thrown away, and says whether it did.
    pub(super) fn discarded_form(&mut self, name: &str, operands: &'a [Expr]) -> Result<bool> {
        let (key, code) = match name {
            "await" if self.gives_result(&operands[0])? => ("await ignored", self.work(&operands[0])?),
            "cancel" if self.has("cancel ignored") => ("cancel ignored", self.operand(&operands[0])?),
            _ => return Ok(false),
        };
        let code = self.step(key, vec![code], &simple(VOID))?;
        self.deliver(code, &Destination::Discard).map(|()| true)
    }

    /// A form that is a statement of the target.
    pub(super) fn form_statement(
        &mut self,
        name: &str,
        operands: &'a [Expr],
        expr: &Expr,
        destination: &Destination,
    ) -> Result {
        let Some((last, before)) = operands.split_last() else { unreachable!("each of these has an operand") };
        if name == "throw" {
            return self.throw(last);
        }
        if name == "group" {
            return self.group(last, destination);
        }
        let before =
            self.operands(before).and_then(|codes| self.settle_all(codes)).and_then(|codes| self.pause_after(codes))?;
        let (mut body, ()) = self.aside(|this| match name {
            "with" => this.sequence(last, destination),
            _ => this.join(last, &this.type_of(expr)?).and_then(|code| this.deliver(code, destination)),
        })?;
        if name == "timeout" && self.has("scope") && spawns(last) {
            body = self.aside(|this| this.write_around("scope", &[], vec![body]))?.0;
        }
        let guard = self.names.local("guard");
        self.write_around(name, &[before.first().map_or("", |code| &code.text), &guard], vec![body])
    }

    fn group(&mut self, body: &'a Expr, destination: &Destination) -> Result {
        let name = self.names.local("tasks");
        let outer = self.frame.group.replace(name.clone());
        if self.has("group end") {
            self.with_detour(body, destination, |this, lines| {
                let mut lines = this.ending_children(body, lines)?;
                let (end, ()) = this.aside(|this| {
                    let wait = this.step("group end", vec![word(&name)], &simple(VOID))?;
                    this.checked(wait).and_then(|wait| this.deliver(wait, &Destination::Discard))
                })?;
                lines.append(end);
                this.write_around("group", &[&name], vec![lines])
            })?;
        } else {
            let lines = self.body(body, destination)?;
            self.write_around("group", &[&name], vec![lines])?;
        }
        self.frame.group = outer;
        Ok(())
    }

    /// Whether `await` on this gives the `Ok` or `Err` struct.
    fn gives_result(&self, operand: &Expr) -> Result<bool> {
        Ok(self.has("await result") && self.type_of(operand)?.is(TASK))
    }

    /// Evaluates something awaitable as work.
    pub(super) fn work(&mut self, expr: &'a Expr) -> Result<Code> {
        let (expr, native) = (self.bare(expr), simple(NATIVE));
        if let Some((form, operands)) = expr.unawaited().filter(|_| !self.has("child") || is_start(expr, &self.usages))
        {
            return self.unawaited(expr, form.name, operands);
        }
        let (verb, held) = match &expr.kind {
            Kind::Call(callee, arguments) if is_start(expr, &self.usages) => {
                let Some(Callee::Function(name, _)) = self.known(callee)? else { unreachable!("it starts a call") };
                return self.operands(arguments).and_then(|arguments| self.async_call(&name, arguments));
            }
            Kind::Form(form, operands) if form.name == "os/io" && self.has("child") => {
                return self.io(operands, &native);
            }
            Kind::Form(form, operands) if form.name == "borrow" => ("borrow", &operands[0]),
            _ => ("work", expr),
        };
        let held = match &held.kind {
            Kind::Call(callee, arguments) if verb == "work" && held.unawaited().is_none() => {
                self.call(callee, arguments, &self.type_of(held)?).and_then(|call| self.nestable(call))?
            }
            _ => self.operand(held)?,
        };
        let key = format!("{verb} {}", held.ty.head.name());
        if !self.has(&key) {
            return Ok(held);
        }
        // In Swift, work goes inside a closure.
        let held = if self.has("child") { self.settle(held)? } else { held };
        let weight = if self.has("child") { Weight::Constant } else { Weight::Effect };
        self.operation(&key, &[held], &native).map(|code| code.weighing(weight))
    }

    /// Evaluates work that a form starts itself. In Swift, the task that any call starts must be that form's child.
    fn own_work(&mut self, expr: &'a Expr) -> Result<Code> {
        let call = self.bare(expr);
        match &call.kind {
            Kind::Call(callee, arguments)
                if self.has("work of call")
                    && !matches!(callee.kind, Kind::Builtin(_))
                    && call.unawaited().is_none()
                    && !is_start(call, &self.usages) =>
            {
                let mut parts =
                    self.operands([&**callee].into_iter().chain(arguments)).and_then(|parts| self.settle_all(parts))?;
                let call = self.invoke(parts.remove(0), &parts, &self.type_of(call)?)?;
                Ok(self.operation("work of call", &[call], &simple(NATIVE))?.weighing(Weight::Constant))
            }
            _ => self.work(expr),
        }
    }

    fn io(&mut self, operands: &'a [Expr], ty: &Concrete) -> Result<Code> {
        let operands = self.operands(operands)?;
        if self.has("child") { self.async_call("io", operands) } else { self.step("os/io", operands, ty) }
    }

    fn join(&mut self, operand: &'a Expr, ty: &Concrete) -> Result<Code> {
        let work = match &operand.kind {
            Kind::Form(form, operands) if form.name == "os/io" && operands[1].kind == Kind::Void => {
                let ticks = self.operand(&operands[0])?;
                self.step("sleep", vec![ticks], &simple(NATIVE))?
            }
            _ => {
                let work = self.awaited_child(operand)?.map_or_else(|| self.work(operand), Ok)?;
                self.pause_after(vec![work])?.remove(0)
            }
        };
        self.operation("await", &[work], ty).and_then(|code| self.checked(code))
    }

    fn spawn(&mut self, operand: &'a Expr, ty: &Concrete) -> Result<Code> {
        match self.frame.group.clone().filter(|_| self.has("group spawn")) {
            Some(group) => {
                let work = self.own_work(operand).and_then(|work| self.as_coroutine(operand, work))?;
                self.step("group spawn", vec![work, word(group)], ty)
            }
            None if self.type_of(operand)? == *ty => self.value(operand),
            None => {
                let work = self.work(operand).and_then(|work| self.as_coroutine(operand, work))?;
                self.step("spawn", vec![work], ty)
            }
        }
    }

    /// Work to spawn, for a target that spawns only coroutines and whose own calls may give something else.
    fn as_coroutine(&mut self, operand: &Expr, work: Code) -> Result<Code> {
        let is_sure = is_start(operand, &self.usages) && operand.unawaited().is_none_or(|(form, _)| form.name != "all");
        if is_sure || !self.has("as coroutine") {
            Ok(work)
        } else {
            self.operation("as coroutine", &[work], &simple(NATIVE))
        }
    }

    fn timeout(&mut self, ticks: &'a Expr, operand: &'a Expr, ty: &Concrete) -> Result<Code> {
        let ticks = self.operand(ticks).and_then(|ticks| self.settle(ticks))?;
        let work = match &operand.unspawned().kind {
            _ if self.has("async block") && own(operand).any(suspends) => {
                let lines = self.enclosed(|this| {
                    this.join(operand, ty).and_then(|code| this.deliver(code, &Destination::Return))
                })?;
                let (name, spelled) = (self.names.local("timed"), self.spell(ty)?);
                self.write_around("async block", &[&name, &spelled], vec![lines])?;
                word(name)
            }
            _ if !self.has("child") => self.work(operand)?,
            _ if is_start(operand.unspawned(), &self.usages) => self.work(operand.unspawned())?,
            Kind::Call(callee, _) if !matches!(callee.kind, Kind::Builtin(_)) => self.own_work(operand.unspawned())?,
            _ => {
                return self.refuse("this `timeout`", "a task group can only race a call or I/O that it starts itself");
            }
        };
        self.step("timeout", vec![ticks, work], ty).and_then(|code| self.checked(code))
    }
}
