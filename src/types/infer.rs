//! The walk that gives each expression a type.

use super::functions::Function;
use super::optional::{Optionals, Place};
use super::show::Writer;
use super::store::*;
use super::typed::{Forgotten, Typed, key};
use super::unify::Clash;
use super::{Dialect, Site};
use crate::syntax::{Builtin, Error, Expr, Kind, Program, Span, Truth, Var, deeper};
use rustc_hash::{FxHashMap, FxHashSet};

/// The steps that inference may take: this many, and [`FUEL_PER_EXPRESSION`] for each expression.
const FUEL: usize = 2_000_000;
const FUEL_PER_EXPRESSION: usize = 50;

pub(super) struct Checker<'p, 'd> {
    pub typed: Typed<'p>,
    pub dialect: &'d Dialect,
    pub assigned: FxHashSet<Var>,
    pub read: FxHashSet<Var>,
    /// The places that may hold `none`, unless nothing may be optional.
    pub optionals: Option<Optionals<'p>>,
    /// The kinds of value that the program never makes, and that bounds therefore leave out.
    unmade: Vec<&'static str>,
    pub function: Option<Function>,
    /// Each value that the functions around here return so far, with the type that their callers get.
    pub returned: Vec<(Type, &'p Expr)>,
    /// What the rest of the innermost `reset` gives. `shift` changes it, after Danvy and Filinski.
    pub answer: Type,
    /// Without `shift`, every answer type is the same one, so that none makes a function polymorphic.
    pub shifts: bool,
    /// Whether the expression just checked never gives a value.
    pub diverged: bool,
    /// Whether the innermost loop has a `break`.
    pub breaks: bool,
    /// A handler's variable that is read, and a form that raises a string. With both, errors are strings.
    pub handler: Option<Span>,
    pub canceller: Option<Span>,
}

impl<'p, 'd> Checker<'p, 'd> {
    pub fn new(program: &'p Program, dialect: &'d Dialect, optionals: Option<Optionals<'p>>) -> Self {
        let (mut assigned, mut read, mut shifts) = (FxHashSet::default(), FxHashSet::default(), false);
        let mut store = Store::new(FUEL);
        let mut unmade = vec![FLOAT, MAP, SET, GENERATOR, ASYNC_GENERATOR, SEMAPHORE, FUTURE];
        unmade.extend(optionals.is_none().then_some(OPTIONAL));
        for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
            store.fuel += FUEL_PER_EXPRESSION;
            unmade.retain(|&head| made_by(expr) != Some(head));
            match expr.kind {
                Kind::Set(var, _) => _ = assigned.insert(var),
                Kind::Var(var) => _ = read.insert(var),
                Kind::Shift(..) => shifts = true,
                _ => {}
            }
        }
        let span = program.body.span;
        let (thrown, void) = (store.fresh(span), store.named(VOID, &[], span));
        let answer = if shifts { store.fresh(span) } else { void };
        let typed = Typed {
            program,
            forgotten: Vec::new(),
            store,
            call: dialect.call(),
            thrown,
            variables: vec![void; program.variables.len()],
            expressions: FxHashMap::default(),
            instances: FxHashMap::default(),
            conversions: FxHashMap::default(),
            diverging: FxHashSet::default(),
            polymorphic: FxHashSet::default(),
            recursive: FxHashSet::default(),
        };
        let (function, handler, canceller) = (None, None, None);
        Self {
            typed,
            dialect,
            assigned,
            read,
            optionals,
            unmade,
            returned: Vec::new(),
            function,
            answer,
            shifts,
            diverged: false,
            breaks: false,
            handler,
            canceller,
        }
    }

    pub fn program(mut self) -> Result<Typed<'p>, Error> {
        let program = self.typed.program;
        self.recursive(&program.definitions)?;
        self.infer(&program.body)?;
        if let (Some(handler), Some(canceller)) = (self.handler, self.canceller) {
            let cancelled = self.named(STRING, canceller);
            self.expect(self.typed.thrown, cancelled, canceller).map_err(|error| {
                error
                    .note(handler, "this handler may be given either")
                    .help("a cancellation is a string, as the runtime's own errors are, so throw strings")
            })?;
        } else if let Some(handler) = self.handler {
            // Races and scopes cancel too. If nothing says what errors are, that is all that a handler can be given.
            let cancelled = self.named(STRING, handler);
            self.expect(self.typed.thrown, cancelled, handler).ok();
        }
        self.typed.store.flatten();
        self.typed.forgotten.sort_by_key(|forgotten| forgotten.error.span);
        Ok(self.typed)
    }

    pub fn store(&mut self) -> &mut Store {
        &mut self.typed.store
    }

    pub fn named(&mut self, name: &'static str, span: Span) -> Type {
        self.store().named(name, &[], span)
    }

    pub fn bind(&mut self, var: Var, ty: Type) {
        self.typed.variables[var.0 as usize] = ty;
    }

    /// Requires that what was found at `span` has the expected type.
    pub fn expect(&mut self, expected: Type, found: Type, span: Span) -> Result<(), Error> {
        let Err(clash) = self.typed.store.unify(expected, found, self.dialect) else { return Ok(()) };
        let store = &self.typed.store;
        let write = |ty| Writer::new(store, self.typed.call).write(ty);
        let (this, that) = match clash {
            Clash::Differ(this, that) => (this, that),
            Clash::Infinite(variable, ty) => {
                let mut writer = Writer::new(store, self.typed.call);
                let (inner, outer) = (writer.write(variable), writer.write(ty));
                let error = Error::new(span, format!("infinite type: `{inner}` would have to be `{outer}`"));
                return Err(error.note(store[variable].origin, format!("`{inner}` is the type of this")));
            }
        };
        let whole = store.view(this).is_some() && store.view(that).is_some();
        let (expected, found) = if whole { (expected, found) } else { (this, that) };
        let mut error = Error::new(span, format!("expected `{}`, found `{}`", write(expected), write(found)));
        for (ty, remark) in [(this, "is expected because of this"), (that, "comes from here")] {
            if store[ty].origin != span {
                error = error.note(store[ty].origin, format!("`{}` {remark}", write(ty)));
            }
        }
        let awaitable = |ty| store.view(ty).is_some_and(|(name, _)| AWAITABLE.contains(&name));
        Err(if self.is_void(this) != self.is_void(that) && (awaitable(this) || awaitable(that)) {
            error.help(
                "an `await` may have been forgotten; a handle that may be `none` needs a variable that is given `none`",
            )
        } else if awaitable(that) && !awaitable(this) {
            error.help("this was not awaited; write `await` before it to get its result")
        } else {
            error
        })
    }

    /// Requires that an expression has a type with this name, because of the expression at `because`.
    fn require(&mut self, name: &'static str, expr: &'p Expr, because: Span) -> Result<(), Error> {
        let expected = self.named(name, because);
        self.infer(expr).and_then(|_| self.fit(expected, expr))
    }

    /// Those of some heads that a value of this program can have.
    fn possible(&self, heads: &[&'static str]) -> Vec<&'static str> {
        heads.iter().copied().filter(|head| !self.unmade.contains(head)).collect()
    }

    /// A type that has one of these heads. The first takes no arguments.
    pub fn one_of(&mut self, heads: &[&'static str], span: Span) -> Type {
        match &self.possible(heads)[..] {
            [only] => self.named(only, span),
            heads => self.store().among(heads, span),
        }
    }

    /// A type that has one of these heads, and this member. That is the one argument of the first.
    pub fn container(&mut self, heads: &[&'static str], member: Member, part: Type, span: Span) -> Type {
        match &self.possible(heads)[..] {
            [only] => self.store().named(only, &[part], span),
            heads => self.store().bounded(Bound::having(Some(heads), member, part), span),
        }
    }

    /// Whether the program makes values whose type has this head.
    pub fn makes(&self, head: &'static str) -> bool {
        !self.unmade.contains(&head)
    }

    /// The type of one member of an expression that has been checked, whose type must have one of these heads.
    pub fn member(
        &mut self,
        expr: &Expr,
        member: Member,
        among: Option<&[&'static str]>,
        because: Span,
    ) -> Result<Type, Error> {
        let part = match &member {
            Member::Field(name) => self.held_in(Place::Field(name), because),
            _ => self.store().fresh(because),
        };
        let (expected, found) =
            (self.store().bounded(Bound::having(among, member, part), because), self.typed.of(expr));
        // Where any value can be awaited, so can `none`, which is then not unwrapped.
        let found = if among.is_none() { self.present(found).unwrap_or(found) } else { found };
        self.fit_as(expected, found, expr).map(|()| part)
    }

    /// What awaiting an expression that has been checked gives.
    pub fn awaited(&mut self, work: &Expr, member: Member, because: Span) -> Result<Type, Error> {
        self.member(work, member, self.dialect.awaitable(), because)
    }

    pub fn infer(&mut self, expr: &'p Expr) -> Result<Type, Error> {
        self.visit(expr, true)
    }

    /// Checks an expression whose value is thrown away, so that its branches need not agree.
    pub fn discard(&mut self, expr: &'p Expr) -> Result<(), Error> {
        self.visit(expr, false).map(drop)
    }

    /// Checks a value that is put where one of this type belongs, and gives void.
    fn put(&mut self, expected: Type, value: &'p Expr, span: Span) -> Result<Type, Error> {
        self.infer(value)?;
        self.fit(expected, value).map(|()| self.named(VOID, span))
    }

    pub fn visit(&mut self, expr: &'p Expr, used: bool) -> Result<Type, Error> {
        let before = std::mem::take(&mut self.diverged);
        let ty = deeper(|| self.kind(expr, used))?;
        if self.typed.store.fuel == 0 {
            return Err(Error::new(expr.span, "the types here grow too large to infer"));
        }
        if self.diverged {
            self.typed.diverging.insert(key(expr));
        }
        self.diverged |= before;
        self.typed.expressions.insert(key(expr), ty);
        if !used {
            self.notice_forgotten(expr, true);
        }
        Ok(ty)
    }

    /// Notes a call or I/O that nothing can await, because it is discarded or its variable is never read.
    pub fn notice_forgotten(&mut self, expr: &Expr, discarded: bool) {
        let is_sleep = expr.unawaited().is_some_and(|(form, _)| form.name == "os/io");
        let (message, certain) = match (&expr.kind, self.typed.store.view(self.typed.of(expr))) {
            _ if is_sleep => ("nothing waits for this sleep", discarded),
            (Kind::Form(form, _), _) if form.name == "os/io" => ("nothing waits for this I/O", discarded),
            (Kind::Call(..), Some((COROUTINE, _))) => ("this call is never awaited, so it never runs", discarded),
            (Kind::Call(..), Some((TASK, _))) if self.dialect.calls_start_tasks => {
                ("this call is never awaited", false)
            }
            _ => return,
        };
        let error = Error::new(expr.span, format!("forgotten `await`: {message}"));
        let error = error.help("write `await` before it to wait for it, or `spawn` to run a call beside this code");
        self.typed.forgotten.push(Forgotten { error, certain });
    }

    fn kind(&mut self, expr: &'p Expr, used: bool) -> Result<Type, Error> {
        let span = expr.span;
        Ok(match &expr.kind {
            Kind::Void => self.named(VOID, span),
            Kind::Bool(_) => self.named(BOOL, span),
            Kind::Int(_) => self.named(INT, span),
            Kind::Float(_) => self.named(FLOAT, span),
            Kind::Class(..) | Kind::Argument(..) => unreachable!("a program that has one is refused first"),
            Kind::Str(_) => self.named(STRING, span),
            Kind::Var(var) => self.usage(*var, expr),
            Kind::Builtin(builtin) => self.builtin(*builtin, None, span),
            Kind::Lambda(lambda) => self.lambda(lambda, span, None)?,
            Kind::Call(callee, arguments) => self.call(callee, arguments, span)?,
            Kind::Block(statements, result) => self.block(statements, result, used)?,
            Kind::Set(var, value) => self.put(self.typed.of_variable(*var), value, span)?,
            Kind::If(test, yes, no) => {
                self.require(BOOL, test, span)?;
                self.branches(&[yes, no], used)?
            }
            Kind::And(operands, truth) | Kind::Or(operands, truth) => {
                let ty = if *truth == Truth::Python { self.testable(span) } else { self.named(BOOL, span) };
                operands.iter().try_for_each(|operand| self.perhaps(span, |this| this.infer(operand).map(drop)))?;
                self.join_all(ty, operands)?
            }
            Kind::While(test, body) => {
                self.perhaps(span, |this| this.require(BOOL, test, span))?;
                let breaks = self.repeat(body)?;
                self.diverged |= test.kind == Kind::Bool(true) && !breaks;
                if self.diverged { self.store().fresh(span) } else { self.named(VOID, span) }
            }
            Kind::For(var, source, body) | Kind::AsyncFor(var, source, body) => self.each(expr, *var, source, body)?,
            Kind::ForRange(var, first, end, body) => {
                [first, end].into_iter().try_for_each(|limit| self.require(INT, limit, span))?;
                let number = self.named(INT, self.typed.program.variables[var.0 as usize].span);
                self.bind(*var, number);
                self.repeat(body).map(|_| self.named(VOID, span))?
            }
            Kind::Break | Kind::Continue => {
                self.breaks |= expr.kind == Kind::Break;
                self.never(span)
            }
            Kind::Return(value) => self.leave(value).map(|()| self.never(span))?,
            Kind::Yield(value) => {
                let Some(function) = self.function else { return Err(Error::new(span, "`yield` outside a function")) };
                self.put(function.item, value, span)?
            }
            Kind::Struct(fields) => {
                let mut types = std::collections::BTreeMap::new();
                for (name, value) in fields {
                    let held = self.held_in(Place::Field(name), value.span);
                    types.insert(name.clone(), self.put(held, value, span).map(|_| held)?);
                }
                let (names, types): (Vec<_>, Vec<_>) = types.into_iter().unzip();
                self.store().known(Head::Struct(names.into()), &types, span)
            }
            Kind::Field(name, holder) | Kind::SetField(name, holder, _) => {
                self.infer(holder)?;
                let held = self.member(holder, Member::Field(name.clone()), Some(&[STRUCT]), span)?;
                if let Kind::SetField(.., value) = &expr.kind { self.put(held, value, span)? } else { held }
            }
            Kind::Reset(body) => self.reset(body)?,
            Kind::Shift(var, body) => {
                let (hole, rest, result) = (self.store().fresh(span), self.store().fresh(span), self.answer);
                self.bind_pure(*var, span, |_| (hole, rest));
                let found = self.reset(body)?;
                self.expect(result, found, body.span)?;
                self.answer = rest;
                hole
            }
            Kind::TraceStdout(var, body) => {
                self.bind_pure(*var, span, |this| (this.printable(span), this.named(VOID, span)));
                self.discard(body).map(|()| self.named(STRING, span))?
            }
            Kind::Try(body, handlers) => self.attempt(body, handlers, used)?,
            Kind::Select(branches) => self.select(branches, span, used)?,
            Kind::Finally(body, cleanup) => {
                let ty = self.visit(body, used)?;
                self.perhaps(span, |this| this.discard(cleanup)).map(|()| ty)?
            }
            Kind::Form(form, operands) => Site::check(self, form, operands, span, used)?,
        })
    }

    /// The type of an expression that gives no value.
    pub fn never(&mut self, span: Span) -> Type {
        self.diverged = true;
        self.store().fresh(span)
    }
}

/// The head of what an expression makes, if not every program has such values.
fn made_by(expr: &Expr) -> Option<&'static str> {
    match &expr.kind {
        Kind::Float(_) | Kind::Builtin(Builtin::ToFloat) => Some(FLOAT),
        Kind::Builtin(Builtin::Set) => Some(SET),
        Kind::Builtin(Builtin::Map) => Some(MAP),
        Kind::Lambda(lambda) if lambda.is_generator => Some(if lambda.is_async { ASYNC_GENERATOR } else { GENERATOR }),
        Kind::Form(form, _) if form.name == "semaphore" => Some(SEMAPHORE),
        Kind::Form(form, _) if form.name == "future" => Some(FUTURE),
        _ => None,
    }
}

/// Refuses the first part of a program that no rule gives a type.
pub(super) fn check_typable(program: &Program) -> Result<(), Error> {
    let untypable = |expr: &Expr| match &expr.kind {
        Kind::Class(..) | Kind::Builtin(Builtin::IsInstance | Builtin::Super | Builtin::Initialize) => Some("classes"),
        Kind::Builtin(builtin) if builtin.is_class() => Some("classes"),
        Kind::Try(_, handlers) if handlers.iter().any(|handler| handler.catches.class().is_some()) => Some("classes"),
        Kind::Argument(..) => Some("named and spread arguments"),
        Kind::Lambda(lambda) if !lambda.takes.is_empty() => Some("default and rest parameters"),
        _ => None,
    };
    let mut parts = program.roots().flat_map(|root| root.walk(|_| true));
    parts.find_map(|expr| Some((expr.span, untypable(expr)?))).map_or(Ok(()), |(span, what)| {
        Err(Error::new(span, format!("{what} have no types"))
            .help("the program can be explored as it is; to check or emit it, use structs and plain functions"))
    })
}

/// The expression that gives a block its value.
pub(super) fn tail(mut expr: &Expr) -> &Expr {
    while let Kind::Block(_, result) = &expr.kind {
        expr = result;
    }
    expr
}
