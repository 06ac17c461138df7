//! Blocks, `let`, branches, loops and jumps.

use super::attributes::is_enabled;
use super::function::{Label, Local};
use super::link::Reach;
use super::lowering::Lowering;
use super::place::bare;
use super::tables::{Act, Pattern};
use super::{Operation, head, variant};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Truth, Var};

/// The operands of a chain of `&&`.
fn conjuncts(mut expr: &syn::Expr) -> Vec<&syn::Expr> {
    let mut all = Vec::new();
    while let syn::Expr::Binary(syn::ExprBinary { left, right, op: syn::BinOp::And(_), .. }) = expr {
        all.push(&**right);
        expr = left;
    }
    all.into_iter().chain([expr]).rev().collect()
}

fn attributes_of(statement: &syn::Stmt) -> &[syn::Attribute] {
    use syn::Expr::*;
    match statement {
        syn::Stmt::Local(own) => &own.attrs,
        syn::Stmt::Macro(own) => &own.attrs,
        syn::Stmt::Expr(
            Block(syn::ExprBlock { attrs, .. })
            | Call(syn::ExprCall { attrs, .. })
            | MethodCall(syn::ExprMethodCall { attrs, .. }),
            _,
        ) => attrs,
        syn::Stmt::Expr(
            If(syn::ExprIf { attrs, .. }) | Await(syn::ExprAwait { attrs, .. }) | Macro(syn::ExprMacro { attrs, .. }),
            _,
        ) => attrs,
        _ => &[],
    }
}

impl<'a> Lowering<'a> {
    pub fn block_value(&mut self, block: &'a syn::Block, expected: u32) -> Lowered {
        let outer = (self.context.module, self.span);
        let (mut items, mut statements) = (Vec::new(), Vec::new());
        self.spliced(&block.stmts, &mut statements)?;
        for &statement in &statements {
            match statement {
                syn::Stmt::Item(own) => items.push(own),
                syn::Stmt::Macro(own) => items.extend(self.keys(&own.mac)?.into_iter().flatten()),
                _ => {}
            }
        }
        if !items.is_empty() {
            self.context.module = self.new_module(outer.0, true);
            self.enter(self.context.module, items)?;
            self.add_own_impls()?;
        }
        self.span = if self.is_own() { super::lowering::span_of(block.brace_token.span.join()) } else { outer.1 };
        self.open_scope(false);
        let (mut steps, mut result) = (Vec::new(), self.void());
        for (index, statement) in statements.iter().copied().enumerate() {
            let is_last = index + 1 == statements.len();
            match statement {
                _ if !is_enabled(attributes_of(statement), self.linker.is_test)? => {}
                syn::Stmt::Item(_) => {}
                syn::Stmt::Macro(own) if super::keys::maker(&own.mac).is_some() => {}
                syn::Stmt::Local(own) => steps.push(self.at(own, |this| this.declaration(own))?),
                syn::Stmt::Expr(own, None) if is_last => {
                    let operand = super::place::last_operand(own).map(std::ptr::from_ref);
                    let outer = std::mem::replace(&mut self.body().last_operand_of_tail, operand);
                    result = self.scoped(true, |this| this.value(own, expected))?;
                    self.body().last_operand_of_tail = outer;
                }
                syn::Stmt::Macro(own) if is_last && own.semi_token.is_none() => {
                    result = self.at(own, |this| this.scoped(true, |this| this.macro_call(&own.mac, None, expected)))?
                }
                syn::Stmt::Macro(own) => steps.push(self.at(&own.mac, |this| this.macro_statement(&own.mac))?),
                syn::Stmt::Expr(own, _) => steps.push(self.discarded(|this| this.value(own, this.unknown()))?),
            }
        }
        let value = self.block(steps.into_iter().map(Statement::Do).collect(), result);
        // What a block drops, it drops at its closing brace.
        self.span.start = if self.is_own() { self.span.end - 1 } else { self.span.start };
        let value = self.close_scope(Operation::Close, value);
        (self.context.module, self.span) = outer;
        Ok(value)
    }

    /// A statement, which drops its value and then its temporaries.
    pub fn discarded(&mut self, lower: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        let outer = self.span;
        self.open_scope(true);
        let value = lower(self)?;
        self.span = value.span;
        let is_unit = matches!(value.kind, Kind::Form(form, _) if matches!(Operation::of(form), Some(Operation::Assign | Operation::Update)));
        let value = if is_unit { value } else { self.unary(Operation::Discard, value) };
        let value = self.close_scope(Operation::Close, value);
        self.span = outer;
        Ok(value)
    }

    fn declaration(&mut self, local: &'a syn::Local) -> Lowered {
        let (written, ty) = match &local.pat {
            syn::Pat::Type(own) if matches!(*own.ty, syn::Type::Ptr(_)) => {
                return Ok(self.refusal("a raw pointer", "use a reference"));
            }
            syn::Pat::Type(own) => (&*own.pat, self.dynamic_type(&own.ty)?),
            own => (own, self.unknown()),
        };
        let scope = self.innermost();
        let Some(syn::LocalInit { expr, diverge, .. }) = &local.init else {
            let (_, mut locals) = self.pattern(written, scope)?;
            locals.iter_mut().filter(|_| matches!(written, syn::Pat::Ident(_))).for_each(|own| own.ty = ty);
            self.introduce(scope, locals);
            return Ok(self.void());
        };
        let first = diverge.as_ref().map(|_| self.slot_in(scope));
        self.extend(expr, scope);
        if super::pattern::binds_by_reference(written) {
            self.extend_place(expr, scope);
        }
        if let (Some(name), None) = (self.simple_name(written), diverge) {
            let value = self.scoped(true, |this| this.value(expr, ty).map(|own| this.coerced(own, ty)))?;
            let slot = self.at(written, |this| Ok(this.variable_slot(scope, &name)))?;
            self.introduce(scope, vec![Local { name, slot, ty, is_generic: false }]);
            return Ok(self.numbered(Operation::Store, slot, [value]));
        }
        self.open_scope(true);
        let (mut steps, whole) = (Vec::new(), self.reserve_pattern());
        let mut place = self.place_of(expr, Act::Matches(whole), ty)?;
        if self.is_telling(ty)
            && matches!(place.kind, Kind::Form(form, _) if Operation::of(form) == Some(Operation::Store))
        {
            let Kind::Form(_, operands) = &mut place.kind else { unreachable!("it is a form") };
            operands[0] = self.coerced(std::mem::replace(&mut operands[0], Kind::Void.at(self.span)), ty);
        }
        let (place, locals) = (self.hold(place, &mut steps), self.pattern_into(whole, written, scope)?);
        let bound = match diverge {
            None => self.after(self.numbered(Operation::Bind, whole, [self.read(place)]), self.boolean(true)),
            Some(_) => self.tried(whole, place),
        };
        let bound = self.close_scope(Operation::Close, self.block(steps, bound));
        let otherwise = diverge.as_ref().map_or(Ok(self.void()), |own| self.value(&own.1, self.unknown()))?;
        // Even temporaries that would have outlived the statement are dropped before its `else`.
        let otherwise = match first {
            Some(first) => self.after(self.numbered(Operation::Close, first, [self.void()]), otherwise),
            None => otherwise,
        };
        self.introduce(scope, locals);
        Ok(self.branch(bound, self.void(), otherwise))
    }

    /// Whether a pattern fits, in which case its variables are bound.
    fn tried(&self, pattern: u32, place: Var) -> Expr {
        let [fits, bind] =
            [Operation::Matches, Operation::Bind].map(|own| self.numbered(own, pattern, [self.read(place)]));
        self.branch(fits, self.after(bind, self.boolean(true)), self.boolean(false))
    }

    /// Gives one value if a condition holds, and otherwise another. The condition's variables and temporaries are
    /// dropped after the first, or before the second.
    fn conditional(
        &mut self,
        test: &'a syn::Expr,
        yes: impl FnOnce(&mut Self) -> Lowered,
        no: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let (start, mut tests) = (self.open_scope(true), Vec::new());
        let (scope, all) = (self.innermost(), conjuncts(test));
        let has_let = all.iter().any(|own| matches!(own, syn::Expr::Let(_)));
        for conjunct in all {
            let syn::Expr::Let(own) = conjunct else {
                tests.push(self.test(conjunct)?);
                continue;
            };
            let whole = self.reserve_pattern();
            let place = self.place_of(&own.expr, Act::Matches(whole), self.unknown())?;
            let locals = self.pattern_into(whole, &own.pat, scope)?;
            self.introduce(scope, locals);
            tests.push(self.holding(place, |this, place| Ok(this.tried(whole, place)))?);
        }
        let yes = yes(self).map(|value| self.close_scope(Operation::Close, value))?;
        let no = no(self)?;
        let no = if has_let { self.after(self.numbered(Operation::Close, start, [self.void()]), no) } else { no };
        Ok(self.branch(self.make(Kind::And(tests, Truth::Calculus)), yes, no))
    }

    pub fn control(&mut self, expr: &'a syn::Expr, expected: u32) -> Lowered {
        use syn::Expr::*;
        let unknown = self.unknown();
        match expr {
            Block(syn::ExprBlock { label: None, block, .. }) | Unsafe(syn::ExprUnsafe { block, .. }) => {
                self.block_value(block, expected)
            }
            Block(own) => self.labelled(own.label.as_ref(), expected, |this| this.block_value(&own.block, expected)),
            If(own) => self.conditional(
                &own.cond,
                |this| this.block_value(&own.then_branch, expected),
                |this| {
                    own.else_branch
                        .as_ref()
                        .map_or(Ok(this.void()), |own| this.scoped(true, |this| this.value(&own.1, expected)))
                },
            ),
            Match(own) => self.choice(own, expected),
            Loop(own) => self.repeated(own.label.as_ref(), expected, true, |this| this.block_value(&own.body, unknown)),
            While(own) => self.repeated(own.label.as_ref(), unknown, true, |this| {
                this.conditional(
                    &own.cond,
                    |this| this.block_value(&own.body, unknown),
                    |this| this.jump(None, None, false),
                )
            }),
            ForLoop(own) => self.scoped(true, |this| this.walk(own)),
            Break(own) => self.jump(own.label.as_ref(), own.expr.as_deref(), false),
            Continue(own) => self.jump(own.label.as_ref(), None, true),
            Return(own) => {
                own.expr.as_ref().map_or(Ok(self.void()), |own| self.returned(own)).map(|own| self.leave_function(own))
            }
            Try(own) => {
                let (expected, result) = (self.around(expected), self.body().result);
                let value = self.value(&own.expr, expected)?;
                self.expose(result);
                if self.is_own() {
                    self.mention("from", Reach::All);
                }
                self.holding(value, |this, value| {
                    let [succeeds, success, failure] = [Operation::Succeeds, Operation::Success, Operation::Failure]
                        .map(|own| this.numbered(own, result, [this.read(value)]));
                    Ok(this.branch(succeeds, success, this.leave_function(failure)))
                })
            }
            RawAddr(_) => Ok(self.refusal("a raw pointer", "use a reference")),
            _ => Ok(self.refusal("this kind of expression", "")),
        }
    }

    fn choice(&mut self, choice: &'a syn::ExprMatch, expected: u32) -> Lowered {
        let (any, patterns) =
            (self.reserve_pattern(), Vec::from_iter(choice.arms.iter().map(|_| self.reserve_pattern())));
        self.tables.patterns[any as usize] = Pattern::Or(patterns.clone());
        let place = self.place_of(bare(&choice.expr), Act::Matches(any), self.unknown())?;
        self.holding(place, |this, place| {
            let mut arms = Vec::new();
            for (arm, whole) in choice.arms.iter().zip(patterns) {
                arms.push(
                    this.at(arm, |this| this.arm(whole, &arm.pat, place, |this| this.value(&arm.body, expected)))?,
                );
            }
            Ok(this.first_of(arms, this.refusal("a `match` that no arm fits", "")))
        })
    }

    /// The value for the first test that passes. It nests no deeper for many than for one.
    pub fn first_of(&mut self, arms: Vec<(Expr, Expr)>, otherwise: Expr) -> Expr {
        let label = self.open_scope(false);
        let arm = |(test, value)| Statement::Do(self.when(test, self.numbered(Operation::Leave, label, [value])));
        let value =
            self.numbered(Operation::Label, label, [self.block(arms.into_iter().map(arm).collect(), otherwise)]);
        self.close_scope(Operation::Close, value)
    }

    /// The test of an arm, and its value.
    pub fn arm(
        &mut self,
        whole: u32,
        pattern: &'a syn::Pat,
        place: Var,
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered<(Expr, Expr)> {
        let (pattern, guard) = match pattern {
            syn::Pat::Guard(own) => (&*own.pat, Some(&*own.guard)),
            _ => (pattern, None),
        };
        let start = self.open_scope(false);
        let scope = self.innermost();
        let locals = self.pattern_into(whole, pattern, scope)?;
        self.introduce(scope, locals);
        let [fits, bind] =
            [Operation::Matches, Operation::Bind].map(|own| self.numbered(own, whole, [self.read(place)]));
        let Some(guard) = guard else {
            let value = self.scoped(true, body)?;
            return Ok((fits, self.close_scope(Operation::Close, self.after(bind, value))));
        };
        // A guard is tried for each alternative that fits.
        let cases =
            if let Pattern::Or(cases) = &self.tables.patterns[whole as usize] { cases.clone() } else { vec![whole] };
        let mut tests = Vec::new();
        for case in cases {
            let [fits, preview, bind] = [Operation::Matches, Operation::Preview, Operation::Bind]
                .map(|own| self.numbered(own, case, [self.read(place)]));
            let passes =
                self.test(guard).map(|own| self.numbered(Operation::Forget, start, [self.after(preview, own)]))?;
            tests.push(self.make(Kind::And(vec![fits, passes, self.after(bind, self.boolean(true))], Truth::Calculus)));
        }
        let value = self.scoped(true, body)?;
        Ok((self.make(Kind::Or(tests, Truth::Calculus)), self.close_scope(Operation::Close, value)))
    }

    fn labelled(
        &mut self,
        label: Option<&syn::Label>,
        expected: u32,
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let (exit, name) = (self.open_scope(false), label.map(|own| own.name.ident.to_string()));
        self.body().labels.push(Label { name, expected, exit, round: None });
        let value = body(self).map(|value| self.numbered(Operation::Label, exit, [value]))?;
        self.body().labels.pop();
        Ok(self.close_scope(Operation::Close, value))
    }

    fn repeated(
        &mut self,
        label: Option<&syn::Label>,
        expected: u32,
        may_poll: bool,
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        self.labelled(label, expected, |this| {
            let round = this.open_scope(false);
            this.body().labels.last_mut().expect("it has just been pushed").round = Some(round);
            let body = body(this).map(|value| this.close_scope(Operation::Close, value))?;
            // A loop whose test is a literal is taken to count towards its end.
            let test = if may_poll { this.make(Kind::And(Vec::new(), Truth::Calculus)) } else { this.boolean(true) };
            Ok(this.make(Kind::While(test.into(), this.numbered(Operation::Label, round, [body]).into())))
        })
    }

    fn jump(&mut self, label: Option<&syn::Lifetime>, value: Option<&'a syn::Expr>, goes_round: bool) -> Lowered {
        let name = label.map(|own| own.ident.to_string());
        let target =
            self.body().labels.iter().rfind(|own| if name.is_some() { own.name == name } else { own.round.is_some() });
        let Some((Some(scope), expected)) =
            target.map(|own| (if goes_round { own.round } else { Some(own.exit) }, own.expected))
        else {
            return self.error("invalid Rust: this is not inside its loop");
        };
        let value = value.map_or(Ok(self.void()), |own| self.value(own, expected))?;
        Ok(self.numbered(Operation::Leave, scope, [self.numbered(Operation::Close, scope, [value])]))
    }

    fn walk(&mut self, walk: &'a syn::ExprForLoop) -> Lowered {
        let source = self.value(&walk.expr, self.unknown())?;
        let (source, iterator) =
            (self.help_of("standard::iter::IntoIterator", "into_iter", source)?, self.temporary(None));
        let rounds = self.repeated(walk.label.as_ref(), self.unknown(), false, |this| {
            let next =
                this.help_of("standard::iter::Iterator", "next", this.numbered(Operation::Local, iterator, []))?;
            let (scope, whole) = (this.innermost(), this.reserve_pattern());
            let item = this.slot_in(scope);
            let (inner, locals) = this.pattern(&walk.pat, scope)?;
            this.tables.patterns[whole as usize] = Pattern::Variant(variant::SOME, vec![(0, inner)]);
            this.introduce(scope, locals);
            this.holding(this.numbered(Operation::Store, item, [next]), |this, place| {
                let (body, end) =
                    (this.block_value(&walk.body, this.tables.bare(head::UNKNOWN))?, this.jump(None, None, false)?);
                Ok(this.branch(this.tried(whole, place), body, end))
            })
        })?;
        Ok(self.after(self.numbered(Operation::Store, iterator, [source]), rounds))
    }
}
