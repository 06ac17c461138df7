//! The macros of tokio and of `futures`. What they do while they wait is in the libraries.

use syn::Token;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;

use super::attributes::Runtime;
use super::lowering::Lowering;
use super::place::lone_name;
use super::tables::{Constant, Pattern};
use super::{Operation, variant};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement};

#[derive(Default)]
struct Select {
    is_biased: bool,
    branches: Vec<Branch>,
    /// The handler of `else` or `complete`, and that of `default`.
    otherwise: [Option<syn::Expr>; 2],
}

struct Branch {
    attributes: Vec<syn::Attribute>,
    pattern: syn::Pat,
    future: syn::Expr,
    condition: Option<syn::Expr>,
    handler: syn::Expr,
}

fn is_biased(input: ParseStream) -> syn::Result<bool> {
    let is_there = input.peek(syn::Ident) && input.peek2(Token![;]);
    is_there.then(|| input.parse::<syn::Ident>().and_then(|_| input.parse::<Token![;]>())).transpose().map(|_| is_there)
}

fn handler(input: ParseStream) -> syn::Result<syn::Expr> {
    input.parse::<Token![=>]>()?;
    let handler = if input.peek(syn::token::Brace) { syn::Expr::Block(input.parse()?) } else { input.parse()? };
    input.parse::<Option<Token![,]>>().map(|_| handler)
}

fn select(input: ParseStream) -> syn::Result<Select> {
    let mut select = Select { is_biased: is_biased(input)?, ..Select::default() };
    while !input.is_empty() {
        if input.peek2(Token![=>]) {
            let word = input.call(<syn::Ident as syn::ext::IdentExt>::parse_any)?;
            select.otherwise[usize::from(super::lowering::word(&word) == "default")] = Some(handler(input)?);
            continue;
        }
        let (attributes, pattern) =
            (input.call(syn::Attribute::parse_outer)?, syn::Pat::parse_multi_with_leading_vert(input)?);
        let (_, future) = (input.parse::<Token![=]>()?, input.parse()?);
        let condition = input
            .parse::<Option<Token![,]>>()?
            .map(|_| input.parse::<Token![if]>().and_then(|_| input.parse()))
            .transpose()?;
        select.branches.push(Branch { attributes, pattern, future, condition, handler: handler(input)? });
    }
    Ok(select)
}

fn joined(input: ParseStream) -> syn::Result<(bool, Punctuated<syn::Expr, Token![,]>)> {
    Ok((is_biased(input)?, Punctuated::parse_terminated(input)?))
}

impl<'a> Lowering<'a> {
    pub fn on_runtime(&mut self, runtime: Runtime, future: Expr) -> Lowered {
        self.linker.crates.insert("tokio");
        let flavor = if runtime.flavor == "multi_thread" { "multi_thread" } else { "current_thread" };
        let mut builder = self.help(&format!("tokio::macros::{flavor}"), [])?;
        if let Some(count) = runtime.workers {
            builder = self.help("tokio::macros::with_workers", [builder, self.number(count)])?;
        }
        if runtime.is_paused {
            builder = self.help("tokio::macros::paused", [builder])?;
        }
        self.help("tokio::macros::main", [builder, self.boolean(runtime.flavor == "local"), future])
    }

    fn tuple(&mut self, parts: Vec<Expr>) -> Expr {
        if parts.is_empty() { self.void() } else { self.construct(variant::TUPLE, parts) }
    }

    pub fn join(&mut self, call: &syn::Macro, owner: &str, name: &str) -> Lowered {
        let (is_biased, futures) = self.parsed(call, joined)?;
        let futures = self.scoped(true, |this| {
            let futures =
                this.plain_operands(futures)?.into_iter().map(|own| this.as_future(own)).collect::<Lowered<_>>()?;
            Ok(this.tuple(futures))
        })?;
        let arguments = [futures].into_iter().chain((owner == "tokio").then(|| self.boolean(*is_biased)));
        self.help(&format!("{owner}::macros::{name}"), arguments).and_then(|own| self.awaited(own))
    }

    pub fn select(&mut self, call: &syn::Macro, owner: &str, is_biased: bool, expected: u32) -> Lowered {
        let select = self.parsed(call, select)?;
        let mut branches = Vec::new();
        for branch in &select.branches {
            branches.extend(super::attributes::is_enabled(&branch.attributes, self.linker.is_test)?.then_some(branch));
        }
        let (is_tokio, patterns) = (owner == "tokio", Vec::from_iter(branches.iter().map(|_| self.reserve_pattern())));
        self.scoped(false, |this| {
            let (scope, mut steps) = (this.innermost(), Vec::new());
            let enabled = branches
                .iter()
                .map(|own| own.condition.as_ref().map_or(Ok(this.boolean(true)), |own| this.test(own)))
                .collect::<Lowered<_>>()?;
            let enabled = this.construct(variant::ARRAY, enabled);
            let (enabled, output) = (this.hold(enabled, &mut steps), this.slot_in(scope));
            let chosen = this.scoped(false, |this| {
                let futures = this.scoped(true, |this| this.futures_of(&branches, is_tokio))?;
                let slot = this.slot_in(scope + 1);
                let (futures, is_biased) =
                    (this.numbered(Operation::Store, slot, [futures]), this.boolean(is_biased || select.is_biased));
                let waiting = if is_tokio {
                    let patterns =
                        this.construct(variant::ARRAY, patterns.iter().map(|&own| this.number(own.into())).collect());
                    this.help("tokio::macros::select", [futures, this.read(enabled), patterns, is_biased])?
                } else {
                    this.help(
                        "futures::macros::select",
                        [futures, this.boolean(select.otherwise[1].is_some()), is_biased],
                    )?
                };
                this.awaited(waiting)
            })?;
            let chosen = this.hold(this.numbered(Operation::Store, output, [chosen]), &mut steps);
            let part = |this: &Self, index, of: Expr| this.numbered(Operation::PrivateField, index, [of]);
            let pair = |this: &Self| if is_tokio { part(this, 0, this.read(chosen)) } else { this.read(chosen) };
            let mut arms = Vec::new();
            for (index, (branch, whole)) in branches.iter().zip(patterns).enumerate() {
                let (mut before, is_chosen) = (Vec::<Statement>::new(), this.is_branch(index, is_tokio));
                let place = this.hold(part(this, 1, pair(this)), &mut before);
                let (_, value) =
                    this.arm(whole, &branch.pattern, place, |this| this.value(&branch.handler, expected))?;
                arms.push((
                    this.numbered(Operation::Matches, is_chosen, [this.read(chosen)]),
                    this.block(before, value),
                ));
            }
            if let Some(default) = &select.otherwise[1] {
                let is_default = this.is_branch(branches.len() + 1, false);
                arms.push((
                    this.numbered(Operation::Matches, is_default, [this.read(chosen)]),
                    this.scoped(true, |this| this.value(default, expected))?,
                ));
            }
            let message = if is_tokio {
                "all branches are disabled and there is no else branch"
            } else {
                "all futures in select! were completed,but no `complete =>` handler was provided"
            };
            let otherwise = match &select.otherwise[0] {
                Some(handler) => this.scoped(true, |this| this.value(handler, expected))?,
                None => this.help("language::panic_text", [this.string(message)])?,
            };
            let handled = this.first_of(arms, otherwise);
            Ok(this.block(steps, handled))
        })
    }

    /// The macro of `futures` only borrows one that is named by a variable.
    fn futures_of(&mut self, branches: &[&'a Branch], is_tokio: bool) -> Lowered {
        self.open_scope(false);
        let mut futures = Vec::new();
        for Branch { future, .. } in branches {
            let value = if !is_tokio && lone_name(future).is_some() {
                self.borrow(future)?
            } else {
                self.value(future, self.unknown())?
            };
            let value = self.as_future(value)?;
            futures.push(self.kept(value).1);
        }
        let futures = self.tuple(futures);
        Ok(self.close_scope(Operation::Forget, futures))
    }

    /// The pattern for what the library gives when a branch has won.
    fn is_branch(&mut self, index: usize, is_optional: bool) -> u32 {
        let (index, first) = (Some(Constant::Integer(index as i128)), self.tables.patterns.len() as u32);
        let pair = Pattern::Items { before: vec![first], rest: Some(first + 1), after: Vec::new() };
        self.tables.patterns.extend([
            Pattern::Range(index, index, true),
            Pattern::Any,
            pair,
            Pattern::Variant(variant::SOME, vec![(0, first + 2)]),
        ]);
        first + 2 + u32::from(is_optional)
    }
}
