//! `race`, `all` and `select`, which poll their operands in one task.

use super::Rust;
use super::layout::unbraced;
use super::work::{Exit, Layer, adapted, giving, layers_of, may_fail};
use crate::native::emit::form::Form;
use crate::native::emit::language::Case;
use crate::native::emit::text::{braced, joined, lines, listed};
use crate::native::emit::walk::{Code, Result, Weight, Writer, word};
use crate::types::{Concrete, IO, VOID};

/// Joins some parts from the left, as `pair(pair(a, b), c)`.
fn folded(pair: &str, parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().reduce(|earlier, later| format!("{pair}({earlier}, {later})")).unwrap_or_default()
}

/// Awaits smol's combinator of two futures, folded over any number.
fn fold_awaited(name: &str, works: Vec<Code>, ty: &Concrete) -> Code {
    let work = folded(&format!("smol::future::{name}"), works.into_iter().map(|work| work.text));
    Code::new(if work.starts_with('&') { format!("({work}).await") } else { work + ".await" }, ty, Weight::Effect)
}

/// An arm of a `match` or a `select!`.
fn arm(pattern: &str, body: &str) -> String {
    if body.is_empty() { format!("{pattern} => {{}}") } else { braced(&format!("{pattern} =>"), body) }
}

impl Rust {
    /// Awaits a `race` or an `all`, and gives its value. If it has none, the operands' values may differ in type.
    pub(super) fn combine(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        match form {
            Form::Race if self.is_smol() => self.or(w, operands, ty),
            Form::Race => self.select_first(w, operands, ty),
            Form::All => self.join(w, operands, ty),
            _ => self.join_list(w, &operands[0], ty),
        }
    }

    /// The same as a future, which takes over the operands.
    pub(super) fn combined(&self, w: &mut Writer, form: Form, operands: &[Code], ty: &Concrete) -> Result<Code> {
        let fails = if form == Form::AllOfList { self.items_fail(&operands[0]) } else { operands.iter().any(may_fail) };
        let attempt = w.frame.attempt.take();
        let (steps, value) = self.leaving_by(Exit::Returned, || {
            w.aside(|w| self.combine(w, form, operands, ty).and_then(|value| w.nestable(value)))
        })?;
        w.frame.attempt = attempt;
        let value = if fails { format!("Result::Ok({})", value.text) } else { value.text };
        let block = braced("async move", &lines(&[&steps, &value]));
        Ok(Code::new(block, &giving(ty, &Layer::own_if(fails)), Weight::Effect))
    }

    fn or(&self, w: &mut Writer, works: &[Code], ty: &Concrete) -> Result<Code> {
        let fails = works.iter().any(may_fail);
        let works = works.iter().map(|work| adapted(w, work.clone(), fails, !ty.is(VOID))).collect::<Result<_>>()?;
        self.peeled(w, fold_awaited("or", works, &giving(ty, &Layer::own_if(fails))))
    }

    fn select_first(&self, w: &mut Writer, works: &[Code], ty: &Concrete) -> Result<Code> {
        let mut arms = Vec::new();
        for work in works {
            let won = self.peeled(w, word("won").typed(&work.ty))?;
            arms.push(match (ty.is(VOID) && layers_of(work).is_empty(), won.ty == *ty) {
                (true, _) => arm(&format!("_ = {}", work.text), ""),
                (_, true) => format!("won = {} => {},", work.text, won.text),
                (_, false) => format!("won = {} => drop({}),", work.text, won.text),
            });
        }
        Ok(Code::new(braced("tokio::select!", &joined(&arms, "\n")), ty, Weight::Effect))
    }

    fn join(&self, w: &mut Writer, works: &[Code], ty: &Concrete) -> Result<Code> {
        let fails = works.iter().any(may_fail);
        let works = works.iter().map(|work| adapted(w, work.clone(), fails, true)).collect::<Result<Vec<_>>>()?;
        let (prefix, gives) = (if fails { "try_" } else { "" }, giving(ty, &Layer::own_if(fails)));
        let names: Vec<_> = works.iter().filter(|_| !ty.is(VOID)).map(|_| w.names.local("item")).collect();
        let (pattern, all) = match self.is_smol() {
            true => (folded("", names.clone()), fold_awaited(&format!("{prefix}zip"), works, &gives)),
            false => (
                format!("({}{})", names.join(", "), if names.len() == 1 { "," } else { "" }),
                w.fill(&format!("tokio::{prefix}join!($*)"), &works, &gives)?,
            ),
        };
        let all = self.peeled(w, all)?;
        if ty.is(VOID) {
            return Ok(all);
        }
        w.write(&format!("let {pattern} = {};", all.text))?;
        w.fill("List::<$I>::of([$*])", &Vec::from_iter(names.into_iter().map(word)), ty)
    }

    fn items_fail(&self, list: &Code) -> bool {
        self.failures.are_possible && !list.ty.arguments[0].is(IO)
    }

    fn join_list(&self, w: &mut Writer, list: &Code, ty: &Concrete) -> Result<Code> {
        let fails = self.items_fail(list);
        let template = format!("{}join_all(@0.map_each(|work| work.wait())).await", if fails { "try_" } else { "" });
        let all = w.fill(&template, std::slice::from_ref(list), &giving(ty, &Layer::own_if(fails)))?;
        let all = self.peeled(w, all)?;
        if ty.is(VOID) { Ok(all) } else { w.fill("List::<$I>::of($0)", &[all], ty) }
    }

    /// The pattern for what a case's work gives, and its body.
    fn case(&self, w: &mut Writer, case: &Case) -> Result<(String, String)> {
        let (name, body) = (case.name.as_deref().unwrap_or("_"), unbraced(&case.body));
        if layers_of(&case.work).is_empty() {
            return Ok((name.into(), body));
        }
        let won = self.peeled(w, word("won").typed(&case.work.ty))?.text;
        let first = if case.name.is_some() { format!("let {name} = {won};") } else { won + ";" };
        Ok(("won".into(), lines(&[&first, &body])))
    }

    /// smol has no `select!`, so each operand of `or` says in an enum which it is.
    pub(super) fn write_select(&self, w: &mut Writer, cases: &[Case]) -> Result {
        let name = w.names.local("winner").replace('_', "").replacen('w', "W", 1);
        let (mut arms, mut works) = (Vec::new(), Vec::new());
        for (number, case) in (1..).zip(cases) {
            let ((pattern, body), variant) = (self.case(w, case)?, format!("{name}::Case{number}"));
            works.push(word(format!("mapped({}, {variant})", case.work.text)));
            let head = if self.is_smol() {
                format!("{variant}({pattern})")
            } else {
                format!("{pattern} = {}", case.work.text)
            };
            arms.push(arm(&head, &body));
        }
        if !self.is_smol() {
            return w.write(&braced("tokio::select!", &joined(&arms, "\n")));
        }
        let parameters = listed(1..=cases.len(), |number| format!("T{number}"));
        let variants = Vec::from_iter((1..=cases.len()).map(|number| format!("Case{number}(T{number}),")));
        w.write(&braced(&format!("enum {name}<{parameters}>"), &joined(&variants, "\n")))?;
        let winner = fold_awaited("or", works, &cases[0].ty);
        w.write(&braced(&format!("match {}", winner.text), &joined(&arms, "\n")))
    }
}
