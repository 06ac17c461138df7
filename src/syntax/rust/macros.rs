//! The macros of `std` and of `anyhow`. None of these is expanded: each is lowered by itself.

use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Token, spanned::Spanned};

use super::function::Local;
use super::lowering::{Lowering, invalid, word};
use super::resolve::words;
use super::tables::{Act, Pattern};
use super::{Operation, Operator, head, variant};
use crate::syntax::build::{Build, Lowered};

/// `name`, or `let name = value`, in the statement form of `pin!`.
fn pinned(input: ParseStream) -> syn::Result<Vec<(syn::Ident, syn::Expr)>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        let is_declared = input.parse::<Option<Token![let]>>()?.is_some();
        let name = input.fork().parse()?;
        if is_declared {
            input.parse::<syn::Ident>()?;
            input.parse::<Token![=]>()?;
        }
        all.push((name, input.parse()?));
        input.parse::<Option<Token![,]>>()?;
        input.parse::<Option<Token![;]>>()?;
    }
    Ok(all)
}

fn matched(input: ParseStream) -> syn::Result<(syn::Expr, syn::Pat, Option<syn::Expr>)> {
    let (value, _) = (input.parse()?, input.parse::<Token![,]>()?);
    let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>().map(|_| (value, pattern, guard))
}

/// The items of `vec!`, and whether they are an item and a count.
fn listed(input: ParseStream) -> syn::Result<(Vec<syn::Expr>, bool)> {
    let (mut items, mut repeats) = (Vec::new(), false);
    while !input.is_empty() {
        items.push(input.parse()?);
        repeats |= input.parse::<Option<Token![;]>>()?.is_some();
        input.parse::<Option<Token![,]>>()?;
    }
    Ok((items, repeats))
}

impl<'a> Lowering<'a> {
    pub fn parsed<T: 'static>(&self, call: &syn::Macro, parser: impl Parser<Output = T>) -> Lowered<&'a T> {
        let placed = |error| {
            if self.is_own() { invalid(&error) } else { crate::syntax::Error { span: self.span, ..invalid(&error) } }
        };
        call.parse_body_with(parser).map(|own| self.keep(own)).map_err(placed)
    }

    pub fn macro_arguments(&self, call: &syn::Macro) -> Lowered<Vec<&'a syn::Expr>> {
        self.parsed(call, Punctuated::<syn::Expr, Token![,]>::parse_terminated).map(Vec::from_iter)
    }

    /// The crate and the name of a macro.
    fn macro_name(&self, path: &syn::Path) -> [String; 2] {
        let mut path = words(path);
        let scopes = || std::iter::successors(Some(self.context.module), |&own| self.modules[own].parent);
        if let Some(full) = scopes().find_map(|own| self.modules[own].macros.get(&path[0])) {
            path.splice(..1, full.to_vec());
        }
        let mut globs = scopes().flat_map(|own| &self.modules[own].globs).map(|own| &own[0]);
        let is_shared = ["select", "join", "try_join", "pin"].contains(&&*path[0]);
        let owner = match &path[..] {
            [_] if is_shared => {
                globs.find(|own| ["tokio", "futures"].contains(&own.as_str())).map_or("tokio", |own| own)
            }
            [_] => "std",
            _ => &path[0],
        };
        [owner.trim_end_matches("_util").replace("core", "std"), path[path.len() - 1].clone()]
    }

    pub fn macro_statement(&mut self, call: &'a syn::Macro) -> Lowered {
        let [owner, name] = self.macro_name(&call.path);
        if !matches!((&*owner, &*name), ("tokio" | "smol", "pin") | ("futures", "pin_mut")) {
            return self.discarded(|this| this.macro_call(call, None, this.unknown()));
        }
        let (mut steps, scope) = (Vec::new(), self.innermost());
        for (name, value) in self.parsed(call, pinned)? {
            let (value, name) =
                (self.scoped(true, |this| this.value(value, this.unknown()))?, super::lowering::marked(name));
            let (held, slot) = (self.variable_slot(scope, &name), self.slot_in(scope));
            let pin = self.construct(variant::PIN, vec![self.numbered(Operation::Store, held, [value])]);
            steps.push(self.numbered(Operation::Store, slot, [pin]));
            self.introduce(scope, vec![Local { name, slot, ty: self.unknown(), is_generic: false }]);
        }
        Ok(self.sequence(steps))
    }

    /// `whole` is the expression that the call is, if it is one.
    pub fn macro_call(&mut self, call: &'a syn::Macro, whole: Option<&'a syn::Expr>, expected: u32) -> Lowered {
        if let Some(statements) = self.expanded(call, syn::Block::parse_within)? {
            return match &statements[..] {
                [syn::Stmt::Expr(only, _)] => self.value(only, expected),
                [syn::Stmt::Macro(only)] => self.nested(|this| this.macro_call(&only.mac, None, expected)),
                _ => self.error("invalid Rust: this macro does not give one expression"),
            };
        }
        let [owner, name] = self.macro_name(&call.path);
        let extended = whole.and_then(|own| self.body().extended.get(&std::ptr::from_ref(own)).copied());
        match (&*owner, &*name) {
            ("tokio", "select") | ("futures", "select" | "select_biased") => {
                return self.select(call, &owner, name != "select", expected);
            }
            ("tokio" | "futures", "join" | "try_join") => return self.join(call, &owner, &name),
            ("futures", "poll" | "pending" | "stream_select") => {
                let mut operands = self.plain_operands(self.macro_arguments(call)?)?;
                if name == "stream_select" {
                    operands = vec![self.construct(variant::TUPLE, operands)];
                }
                let made = self.help(&format!("futures::macros::{name}"), operands)?;
                return if name == "stream_select" { Ok(made) } else { self.awaited(made) };
            }
            ("std", "cfg") => {
                return super::attributes::holds(
                    self.parsed(call, <syn::Meta as syn::parse::Parse>::parse)?,
                    self.linker.is_test,
                )
                .map(|own| self.boolean(own));
            }
            ("std", "vec") => return self.vector(call, expected),
            ("std", "matches") => return self.matches(call),
            ("std", "stringify") if let Some(text) = call.parse_body::<syn::Ident>().ok() => {
                return Ok(self.string(word(&text)));
            }
            ("std", "line") => return Ok(self.scalar(head::U32, call.path.span().start().line as i64)),
            ("std" | "anyhow", _) | ("futures" | "smol", "ready") => {}
            _ => return Ok(self.unmodelled(&call.path)),
        }
        const KNOWN: &str = "print println eprint eprintln format format_args write writeln panic unreachable todo unimplemented assert assert_eq assert_ne dbg pin ready anyhow bail ensure";
        let name = name.strip_prefix("debug_").unwrap_or(&name);
        if !KNOWN.split(' ').any(|own| own == name) {
            return Ok(self.refusal(&format!("the macro `{name}!`"), ""));
        }
        let arguments = self.macro_arguments(call)?;
        let line = if name.ends_with("ln") { "\n" } else { "" };
        match (name, &arguments[..]) {
            ("print" | "println", all) => self.formatted(all, ["", line], "language::print"),
            ("eprint" | "eprintln", all) => self.formatted(all, ["", line], "language::eprint"),
            ("format", all) => self.formatted(all, ["", ""], "standard::fmt::format"),
            ("format_args", all) => {
                extended.into_iter().for_each(|scope| all.iter().for_each(|own| self.extend_place(own, scope)));
                self.format_arguments(all, ["", ""])
            }
            ("write" | "writeln", [target, all @ ..]) => {
                self.call_on(target, "write_fmt", |this| this.format_arguments(all, ["", line]))
            }
            ("panic", all) => self.panic(all, "explicit panic", ""),
            ("unreachable", all) => self.panic(all, "internal error: entered unreachable code", ": "),
            ("todo", all) => self.panic(all, "not yet implemented", ": "),
            ("unimplemented", all) => self.panic(all, "not implemented", ": "),
            ("assert", [test, message @ ..]) => {
                let text = if self.is_own() { test.span().source_text().unwrap_or_default() } else { String::new() };
                let text = Vec::from_iter(text.split_whitespace()).join(" ");
                let (test, failure) =
                    (self.test(test)?, self.panic(message, &format!("assertion failed: {text}"), "")?);
                Ok(self.branch(self.unary(Operation::Assert, test), self.void(), failure))
            }
            ("assert_eq", [left, right, message @ ..]) => self.assert_alike(Operator::Eq, [left, right], message),
            ("assert_ne", [left, right, message @ ..]) => self.assert_alike(Operator::Ne, [left, right], message),
            ("dbg", [only]) => self.value(only, expected),
            ("pin", [only]) => {
                let value = self.value(only, self.unknown())?;
                let slot = if let Some(scope) = extended { self.slot_in(scope) } else { self.temporary(None) };
                Ok(self.construct(variant::PIN, vec![self.numbered(Operation::Store, slot, [value])]))
            }
            ("ready", [only]) => self.ready(only),
            ("anyhow", all) => self.anyhow(all),
            ("bail", all) => self.bail(all),
            ("ensure", [test, all @ ..]) if !all.is_empty() => {
                let (test, failure) = (self.test(test)?, self.bail(all)?);
                Ok(self.branch(test, self.void(), failure))
            }
            _ => Ok(self.refusal(&format!("this use of `{name}!`"), "")),
        }
    }

    /// Calls a function with some formatting, whose temporaries end with the call.
    fn formatted(&mut self, all: &[&'a syn::Expr], around: [&str; 2], function: &str) -> Lowered {
        self.scoped(true, |this| this.format_arguments(all, around).and_then(|own| this.help(function, [own])))
    }

    /// With no separator, a message takes the place of the usual text.
    fn panic(&mut self, message: &[&'a syn::Expr], usual: &str, separator: &str) -> Lowered {
        let start = if separator.is_empty() { String::new() } else { format!("{usual}{separator}") };
        match message {
            [] => self.help("language::panic_text", [self.string(usual)]),
            [syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(own), .. })] if !own.value().contains(['{', '}']) => {
                self.help("language::panic_text", [self.string(start + &own.value())])
            }
            _ => self.formatted(message, [&start, ""], "language::panic"),
        }
    }

    fn assert_alike(&mut self, operator: Operator, both: [&'a syn::Expr; 2], message: &[&'a syn::Expr]) -> Lowered {
        let mut steps = Vec::new();
        let [left, right] = [self.borrow(both[0])?, self.borrow(both[1])?].map(|own| self.hold(own, &mut steps));
        let test = self.comparison(operator, [self.read(left), self.read(right)])?;
        let message = (!message.is_empty()).then(|| self.format_arguments(message, ["", ""])).transpose()?;
        let message = self.optional(message);
        let sign = self.string(if operator == Operator::Eq { "==" } else { "!=" });
        let failure = self.help("language::assert_failed", [sign, self.read(left), self.read(right), message])?;
        Ok(self.block(steps, self.branch(self.unary(Operation::Assert, test), self.void(), failure)))
    }

    fn vector(&mut self, call: &syn::Macro, expected: u32) -> Lowered {
        match self.parsed(call, listed)? {
            (items, true) if let [item, count] = &items[..] => {
                let operands = self.operands(
                    None,
                    vec![(item, self.inside(expected, &[head::VEC], 0)), (count, self.unknown())],
                    true,
                )?;
                self.help("standard::vec::from_elem", operands)
            }
            (items, _) => self.list(variant::VEC, items.iter(), expected),
        }
    }

    fn matches(&mut self, call: &syn::Macro) -> Lowered {
        let ((value, pattern, guard), whole) = (self.parsed(call, matched)?, self.reserve_pattern());
        let guarded = |guard: &syn::Expr| {
            syn::Pat::Guard(syn::PatGuard {
                attrs: Vec::new(),
                pat: pattern.clone().into(),
                if_token: Default::default(),
                guard: guard.clone().into(),
            })
        };
        let pattern = guard.as_ref().map_or(pattern, |own| self.keep(guarded(own)));
        let place = self.place_of(value, Act::Matches(whole), self.unknown())?;
        self.holding(place, |this, place| {
            let (test, yes) = this.arm(whole, pattern, place, |this| Ok(this.boolean(true)))?;
            Ok(this.branch(test, yes, this.boolean(false)))
        })
    }

    fn ready(&mut self, poll: &'a syn::Expr) -> Lowered {
        let (whole, poll, slot) = (self.reserve_pattern(), self.value(poll, self.unknown())?, self.temporary(None));
        self.tables.patterns[whole as usize] = Pattern::Variant(variant::READY, Vec::new());
        let (test, pending) = (
            self.numbered(Operation::Matches, whole, [self.numbered(Operation::Store, slot, [poll])]),
            self.construct(variant::PENDING, Vec::new()),
        );
        let output = self.unary(
            Operation::Take,
            self.numbered(Operation::PrivateField, 0, [self.numbered(Operation::Local, slot, [])]),
        );
        Ok(self.branch(test, output, self.leave_function(pending)))
    }

    fn anyhow(&mut self, all: &[&'a syn::Expr]) -> Lowered {
        match all {
            [only] if !matches!(only, syn::Expr::Lit(_)) => {
                self.value(only, self.unknown()).and_then(|own| self.help("anyhow::from_value", [own]))
            }
            _ => self.formatted(all, ["", ""], "anyhow::from_arguments"),
        }
    }

    fn bail(&mut self, all: &[&'a syn::Expr]) -> Lowered {
        let error = self.anyhow(all)?;
        let result = self.construct(variant::ERR, vec![error]);
        Ok(self.leave_function(result))
    }
}
