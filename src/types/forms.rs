//! The typing rules of the standard forms, and the vocabulary for writing more.

use super::infer::Checker;
use super::optional::Place;
use super::store::*;
use crate::syntax::{Error, Expr, Form, Span};

/// A form's typing rule: it constrains the operands, and gives the form's type.
///
/// ```
/// use awaitlab::types::{BOOL, Dialect};
///
/// let mut dialect = Dialect::default();
/// dialect.set_rule("token", |site| Ok(site.named("Token", &[])));
/// dialect.set_rule("requested?", |site| site.signature(&["Token"], BOOL));
/// ```
pub type Rule = fn(&mut Site) -> Result<Type, Error>;

/// One use of a form, whose operands have been checked.
pub struct Site<'c, 'p, 'd> {
    checker: &'c mut Checker<'p, 'd>,
    form: &'static Form,
    operands: &'p [Expr],
    span: Span,
    used: bool,
}

impl<'c, 'p, 'd> Site<'c, 'p, 'd> {
    pub(super) fn check(
        checker: &'c mut Checker<'p, 'd>,
        form: &'static Form,
        operands: &'p [Expr],
        span: Span,
        used: bool,
    ) -> Result<Type, Error> {
        let missing = || Error::new(span, format!("the form `{}` has no typing rule", form.name));
        let rule = checker.dialect.rule(form.name).ok_or_else(missing)?;
        let is_block = matches!(form.spelling, crate::syntax::Spelling::Block(_));
        let outer = checker.function;
        if let Some(function) = checker.function.as_mut().filter(|_| form.name == "atomic") {
            function.atomic = Some(span);
        }
        for (index, operand) in operands.iter().enumerate() {
            checker.visit(operand, used || !is_block || index + 1 < operands.len())?;
        }
        checker.function = outer;
        rule(&mut Self { checker, form, operands, span, used })
    }

    /// How many operands it has.
    pub fn count(&self) -> usize {
        self.operands.len()
    }

    /// The type of an operand.
    pub fn operand(&self, index: usize) -> Type {
        self.checker.typed.of(&self.operands[index])
    }

    /// A type that is not known yet.
    pub fn fresh(&mut self) -> Type {
        self.checker.store().fresh(self.span)
    }

    /// The type with this name and these arguments. A new name makes a new type.
    pub fn named(&mut self, name: &'static str, arguments: &[Type]) -> Type {
        self.checker.store().named(name, arguments, self.span)
    }

    /// Requires that an operand has this type.
    pub fn expect(&mut self, index: usize, expected: Type) -> Result<(), Error> {
        self.checker.fit(expected, &self.operands[index])
    }

    /// Requires that the first operands, those that are there, have these simple types, and gives the last.
    pub fn signature(&mut self, operands: &[&'static str], result: &'static str) -> Result<Type, Error> {
        for (index, name) in operands.iter().enumerate().take(self.count()) {
            let expected = self.named(name, &[]);
            self.expect(index, expected)?;
        }
        Ok(self.named(result, &[]))
    }

    /// Requires that an operand is a `name<T>`, and gives `T`.
    pub fn contents(&mut self, index: usize, name: &'static str) -> Result<Type, Error> {
        let item = self.checker.held_in(Place::Contents(name), self.span);
        let expected = self.named(name, &[item]);
        self.expect(index, expected).map(|()| item)
    }

    /// Requires that an operand can be awaited, and gives the type of its result.
    pub fn joined(&mut self, index: usize) -> Result<Type, Error> {
        self.awaited(index, Member::Joined)
    }

    /// Requires that the form is in an async function.
    pub fn suspends(&mut self) -> Result<&mut Self, Error> {
        let name = if self.form.name == "join" { "await" } else { self.form.name };
        self.checker.suspends(name, self.span).map(|()| self)
    }

    /// Says that the form can make a handler see a string, such as `"cancelled"`.
    pub fn cancels(&mut self) -> &mut Self {
        self.checker.canceller = Some(self.span);
        self
    }

    fn member(&mut self, index: usize, member: Member, among: Option<&[&'static str]>) -> Result<Type, Error> {
        self.checker.member(&self.operands[index], member, among, self.span)
    }

    fn awaited(&mut self, index: usize, member: Member) -> Result<Type, Error> {
        self.checker.awaited(&self.operands[index], member, self.span)
    }

    /// A new `name<T>`.
    fn holder(&mut self, name: &'static str) -> Type {
        let item = self.checker.held_in(Place::Contents(name), self.span);
        self.named(name, &[item])
    }

    /// Requires that the first operand is a `name<T>` and the second a `T`, and gives the type named `result`.
    fn puts(&mut self, name: &'static str, result: &'static str) -> Result<Type, Error> {
        let item = self.contents(0, name)?;
        self.expect(1, item).map(|()| self.named(result, &[]))
    }

    /// The result that all the operands share. If the form's value is thrown away, they need not share one.
    fn common_result(&mut self) -> Result<Type, Error> {
        if !self.used {
            (0..self.count()).try_for_each(|index| self.joined(index).map(drop))?;
            return Ok(self.named(VOID, &[]));
        }
        let result = self.fresh();
        for index in 0..self.count() {
            let found = self.joined(index)?;
            self.checker.expect(result, found, self.operands[index].span)?;
        }
        Ok(result)
    }

    /// Requires that the last operand is a function of no arguments.
    fn callback(&mut self) -> Result<&mut Self, Error> {
        let result = self.fresh();
        let expected = self.checker.pure_function(&[], result, self.span);
        self.expect(self.count() - 1, expected).map(|()| self)
    }

    fn throws(&mut self, index: usize) -> Result<&mut Self, Error> {
        let one_type = |error: Error| error.help("all that a program throws must have one type");
        self.expect(index, self.checker.typed.thrown).map_err(one_type).map(|()| self)
    }
}

fn spawn(site: &mut Site) -> Result<Type, Error> {
    if site.checker.dialect.calls_start_tasks {
        return site.joined(0).map(|_| site.operand(0));
    }
    let result = site.contents(0, COROUTINE)?;
    Ok(site.named(TASK, &[result]))
}

fn all(site: &mut Site) -> Result<Type, Error> {
    let item = if site.suspends()?.count() == 1 {
        let heads = site.checker.dialect.awaitable().map(|heads| [heads, &[LIST]].concat());
        site.member(0, Member::Gathered, heads.as_deref())?
    } else {
        site.common_result()?
    };
    Ok(if site.used { site.named(LIST, &[item]) } else { site.named(VOID, &[]) })
}

fn wait(site: &mut Site) -> Result<Type, Error> {
    if site.suspends()?.checker.makes(FUTURE) {
        let result = site.member(0, Member::Waited, Some(&[EVENT, NOTIFY, FUTURE]))?;
        return Ok(site.checker.adopted(result));
    }
    let expected = site.checker.one_of(&[EVENT, NOTIFY], site.span);
    site.expect(0, expected).map(|()| site.named(VOID, &[]))
}

pub(super) const STANDARD: &[(&str, Rule)] = &[
    ("throw", |site| site.throws(0).map(|site| site.checker.never(site.span))),
    ("throw-in", |site| site.throws(1)?.member(0, Member::Resumed, Some(&[COROUTINE, FUNCTION]))),
    ("await", |site| {
        let member = if site.checker.dialect.handles_give_results { Member::Awaited } else { Member::Joined };
        site.suspends()?.awaited(0, member)
    }),
    ("join", |site| site.suspends()?.joined(0)),
    ("spawn", spawn),
    ("timeout", |site| site.suspends()?.cancels().signature(&[INT], VOID).and_then(|_| site.joined(1))),
    ("cancel", |site| {
        site.cancels().contents(0, TASK)?;
        let void = site.named(VOID, &[]);
        Ok(if site.checker.dialect.cancel_is_awaitable { site.named(COROUTINE, &[void]) } else { void })
    }),
    ("cancelled?", |site| site.signature(&[], BOOL)),
    ("os/block", |site| site.joined(0)),
    ("os/io", |site| {
        site.signature(&[INT], VOID)?;
        Ok(site.named(site.checker.dialect.io(), &[site.checker.adopted(site.operand(1))]))
    }),
    ("os/time", |site| site.signature(&[], INT)),
    ("os/start-soon", |site| site.callback()?.signature(&[], VOID)),
    ("os/start-later", |site| site.callback()?.signature(&[INT], VOID)),
    ("race", |site| site.suspends()?.common_result()),
    ("all", all),
    ("group", |site| Ok(site.suspends()?.operand(0))),
    ("detach", |site| site.joined(0).map(|_| site.named(VOID, &[]))),
    ("shield", |site| site.suspends()?.joined(0)),
    ("borrow", |site| site.joined(0).map(|_| site.operand(0))),
    ("lock", |site| site.signature(&[], LOCK)),
    ("semaphore", |site| site.signature(&[INT], SEMAPHORE)),
    ("with", |site| {
        let expected = site.checker.one_of(&[LOCK, SEMAPHORE], site.span);
        site.suspends()?.expect(0, expected).map(|()| site.operand(1))
    }),
    ("channel", |site| site.signature(&[INT], VOID).map(|_| site.holder(CHANNEL))),
    ("send", |site| site.suspends()?.puts(CHANNEL, VOID)),
    ("try-send", |site| site.puts(CHANNEL, BOOL)),
    ("close", |site| site.cancels().contents(0, CHANNEL).map(|_| site.named(VOID, &[]))),
    ("recv", |site| site.suspends()?.contents(0, CHANNEL).map(|item| site.checker.adopted(item))),
    ("event", |site| site.signature(&[], EVENT)),
    ("event-set", |site| site.signature(&[EVENT], VOID)),
    ("notify", |site| site.signature(&[], NOTIFY)),
    ("notify-all", |site| site.signature(&[NOTIFY], VOID)),
    ("future", |site| Ok(site.holder(FUTURE))),
    ("resolve", |site| site.cancels().puts(FUTURE, VOID)),
    ("reject", |site| site.cancels().throws(1)?.contents(0, FUTURE).map(|_| site.named(VOID, &[]))),
    ("wait", wait),
    ("choose", |site| {
        let chosen = site.fresh();
        site.checker.join_all(chosen, site.operands)
    }),
    ("launch", |site| site.joined(0).map(|result| site.named(TASK, &[result]))),
    ("atomic", |site| Ok(site.operand(0))),
    ("yield", |site| site.suspends()?.signature(&[], VOID)),
    ("block", |site| site.signature(&[INT], VOID)),
    ("block-on", |site| site.joined(0)),
    ("assert", |site| site.signature(&[BOOL, STRING], VOID)),
];
