//! The walk that gives each expression a type.

use super::functions::Function;
use super::show::Writer;
use super::store::*;
use super::typed::{Forgotten, Typed, key};
use super::unify::Clash;
use super::{Dialect, Site};
use crate::syntax::{Error, Expr, Kind, Program, Span, Statement, Truth, Var, deeper};
use rustc_hash::{FxHashMap, FxHashSet};

/// The steps that inference may take: this many, and [`FUEL_PER_EXPRESSION`] for each expression.
const FUEL: usize = 2_000_000;
const FUEL_PER_EXPRESSION: usize = 50;

pub(super) struct Checker<'p, 'd> {
    pub typed: Typed<'p>,
    pub dialect: &'d Dialect,
    pub assigned: FxHashSet<Var>,
    pub read: FxHashSet<Var>,
    pub function: Option<Function>,
    /// What the rest of the innermost `reset` gives. `shift` changes it, after Danvy and Filinski.
    pub answer: Type,
    /// Without `shift`, every answer type is the same one, so that none makes a function polymorphic.
    pub shifts: bool,
    /// Whether the expression just checked never gives a value.
    pub diverged: bool,
    /// Whether the innermost loop has a `break`.
    breaks: bool,
    /// A handler's variable that is read, and a form that raises `"cancelled"`. With both, errors are strings.
    handler: Option<Span>,
    pub canceller: Option<Span>,
}

impl<'p, 'd> Checker<'p, 'd> {
    pub fn new(program: &'p Program, dialect: &'d Dialect) -> Self {
        let (mut assigned, mut read, mut shifts) = (FxHashSet::default(), FxHashSet::default(), false);
        let mut store = Store::new(FUEL);
        for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
            store.fuel += FUEL_PER_EXPRESSION;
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
                    .help("a cancellation is a string, so throw strings")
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
        let is_void = |ty| store.view(ty).is_some_and(|(name, _)| name == VOID);
        Err(if is_void(this) != is_void(that) && (awaitable(this) || awaitable(that)) {
            error.help(
                "an `await` may have been forgotten; a handle that may be `none` has no type, so keep it in a list",
            )
        } else if awaitable(that) && !awaitable(this) {
            error.help("this was not awaited; write `await` before it to get its result")
        } else {
            error
        })
    }

    /// Requires that an expression has a type with this name, because of the expression at `because`.
    fn require(&mut self, name: &'static str, expr: &Expr, because: Span) -> Result<(), Error> {
        let (expected, found) = (self.named(name, because), self.infer(expr)?);
        self.expect(expected, found, expr.span)
    }

    /// The type of one member of `ty`, which must have one of these heads.
    pub fn member(
        &mut self,
        ty: Type,
        member: Member,
        among: Option<&[&'static str]>,
        at: Span,
        because: Span,
    ) -> Result<Type, Error> {
        let part = self.store().fresh(because);
        let bound = Bound { among: among.map(<[_]>::to_vec), plain: false, members: [(member, part)].into() };
        let expected = self.store().bounded(bound, because);
        self.expect(expected, ty, at).map(|()| part)
    }

    pub fn infer(&mut self, expr: &Expr) -> Result<Type, Error> {
        self.visit(expr, true)
    }

    /// Checks an expression whose value is thrown away, so that its branches need not agree.
    fn discard(&mut self, expr: &Expr) -> Result<(), Error> {
        self.visit(expr, false).map(drop)
    }

    pub fn visit(&mut self, expr: &Expr, used: bool) -> Result<Type, Error> {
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

    fn kind(&mut self, expr: &Expr, used: bool) -> Result<Type, Error> {
        let span = expr.span;
        Ok(match &expr.kind {
            Kind::Void => self.named(VOID, span),
            Kind::Bool(_) => self.named(BOOL, span),
            Kind::Int(_) => self.named(INT, span),
            Kind::Str(_) => self.named(STRING, span),
            Kind::Var(var) => self.usage(*var, expr),
            Kind::Builtin(builtin) => self.builtin(*builtin, None, span),
            Kind::Lambda(lambda) => self.lambda(lambda, span, None)?,
            Kind::Call(callee, arguments) => self.call(callee, arguments, span)?,
            Kind::Block(statements, result) => self.block(statements, result, used)?,
            Kind::Set(var, value) => {
                let found = self.infer(value)?;
                self.expect(self.typed.of_variable(*var), found, value.span)?;
                self.named(VOID, span)
            }
            Kind::If(test, yes, no) => {
                self.require(BOOL, test, span)?;
                self.branches(yes, no, used)?
            }
            Kind::And(operands, truth) | Kind::Or(operands, truth) => {
                let ty = if *truth == Truth::Python { self.testable(span) } else { self.named(BOOL, span) };
                for operand in operands {
                    self.perhaps(span, |this| {
                        this.infer(operand).and_then(|found| this.expect(ty, found, operand.span))
                    })?;
                }
                ty
            }
            Kind::While(test, body) => {
                self.perhaps(span, |this| this.require(BOOL, test, span))?;
                let breaks = self.repeat(body)?;
                self.diverged |= test.kind == Kind::Bool(true) && !breaks;
                if self.diverged { self.store().fresh(span) } else { self.named(VOID, span) }
            }
            Kind::For(var, list, body) => {
                let (item, found) = (self.store().fresh(span), self.infer(list)?);
                let expected = self.store().named(LIST, &[item], span);
                self.expect(expected, found, list.span)?;
                self.bind(*var, item);
                self.repeat(body).map(|_| self.named(VOID, span))?
            }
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
            Kind::Struct(fields) => {
                let mut types = std::collections::BTreeMap::new();
                for (name, value) in fields {
                    types.insert(name.clone(), self.infer(value)?);
                }
                let (names, types): (Vec<_>, Vec<_>) = types.into_iter().unzip();
                self.store().known(Head::Struct(names.into()), &types, span)
            }
            Kind::Field(name, value) => {
                let ty = self.infer(value)?;
                self.member(ty, Member::Field(name.clone()), Some(&[STRUCT]), value.span, span)?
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
            Kind::Try(body, var, handler, _) => {
                self.bind(*var, self.typed.thrown);
                if self.read.contains(var) {
                    self.handler = Some(self.typed.program.variables[var.0 as usize].span);
                }
                self.branches(body, handler, used)?
            }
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

    /// Checks code that may or may not run.
    fn perhaps(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let (diverged, answer) = (self.diverged, self.answer);
        check(self)?;
        self.diverged = diverged;
        self.expect(answer, self.answer, span)
    }

    /// Checks a loop's body, and says whether it has a `break`.
    fn repeat(&mut self, body: &Expr) -> Result<bool, Error> {
        let outer = std::mem::take(&mut self.breaks);
        self.perhaps(body.span, |this| this.discard(body))?;
        Ok(std::mem::replace(&mut self.breaks, outer))
    }

    fn branches(&mut self, first: &Expr, second: &Expr, used: bool) -> Result<Type, Error> {
        let (diverged, start) = (self.diverged, self.answer);
        let expected = self.visit(first, used)?;
        let end = std::mem::replace(&mut self.answer, start);
        let found = self.visit(second, used)?;
        self.diverged = diverged || (self.typed.diverges(first) && self.typed.diverges(second));
        self.expect(end, self.answer, second.span)?;
        if used {
            self.expect(expected, found, tail(second).span).map(|()| expected)
        } else {
            Ok(self.named(VOID, first.span))
        }
    }

    fn block(&mut self, statements: &[Statement], result: &Expr, used: bool) -> Result<Type, Error> {
        for statement in statements {
            match statement {
                Statement::Do(expr) => self.discard(expr)?,
                Statement::Let(var, value) => self.define(*var, value)?,
                Statement::Declare(var) => self.declare(*var),
                Statement::Recursive(bindings) => self.recursive(bindings)?,
            }
        }
        let unreachable = self.diverged;
        let ty = self.visit(result, used)?;
        Ok(if unreachable { self.store().fresh(result.span) } else { ty })
    }
}

/// The expression that gives a block its value.
pub(super) fn tail(mut expr: &Expr) -> &Expr {
    while let Kind::Block(_, result) = &expr.kind {
        expr = result;
    }
    expr
}
