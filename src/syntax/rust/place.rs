//! Places, the temporaries that values are put in to be used as places, and assignments.

use super::items::{Definition, Space};
use super::link::Reach;
use super::lowering::{Lowering, marked, word};
use super::resolve::words;
use super::tables::{Act, TUPLE_FIELDS, Usage};
use super::{Operation, Operator, head};
use crate::syntax::Expr;
use crate::syntax::build::{Build, Lowered};

pub(super) fn bare(mut expr: &syn::Expr) -> &syn::Expr {
    while let syn::Expr::Paren(syn::ExprParen { expr: inner, .. })
    | syn::Expr::Group(syn::ExprGroup { expr: inner, .. }) = expr
    {
        expr = inner;
    }
    expr
}

pub(super) fn lone_name(expr: &syn::Expr) -> Option<String> {
    if let syn::Expr::Path(syn::ExprPath { qself: None, path, .. }) = bare(expr) {
        path.get_ident().map(marked)
    } else {
        None
    }
}

/// Whether to evaluate something can neither panic nor leave nor wait.
pub(super) fn is_calm(expr: &syn::Expr) -> bool {
    use syn::Expr::*;
    match bare(expr) {
        Lit(_) | Path(_) | Closure(_) | Async(_) => true,
        Reference(own) => is_calm(&own.expr),
        Field(own) => is_calm(&own.base),
        Unary(own) => matches!(own.op, syn::UnOp::Deref(_)) && is_calm(&own.expr),
        _ => false,
    }
}

/// The last operand of a call, a tuple, an array, a struct or an operator.
pub(super) fn last_operand(expr: &syn::Expr) -> Option<&syn::Expr> {
    use syn::Expr::*;
    match bare(expr) {
        Call(syn::ExprCall { args: all, .. })
        | MethodCall(syn::ExprMethodCall { args: all, .. })
        | Tuple(syn::ExprTuple { elems: all, .. })
        | Array(syn::ExprArray { elems: all, .. }) => all.last(),
        Struct(own) => own.fields.last().map(|own| &own.expr),
        Binary(own) => Some(&own.right),
        _ => None,
    }
}

impl<'a> Lowering<'a> {
    /// Whether a borrow of something may last for ever, since rustc makes a constant of it.
    fn is_constant(&self, expr: &syn::Expr) -> bool {
        use syn::Expr::*;
        match bare(expr) {
            Lit(_) => true,
            Path(_) => lone_name(expr).is_none_or(|own| self.local(&own).is_none()),
            Reference(syn::ExprReference { expr, .. })
            | Unary(syn::ExprUnary { expr, .. })
            | Repeat(syn::ExprRepeat { expr, .. }) => self.is_constant(expr),
            Array(syn::ExprArray { elems, .. }) | Tuple(syn::ExprTuple { elems, .. }) => {
                elems.iter().all(|own| self.is_constant(own))
            }
            Struct(own) => own.fields.iter().all(|own| self.is_constant(&own.expr)),
            Call(own) => {
                let is_variant = matches!(&*own.func, Path(own) if words(&own.path).last().is_some_and(|own| Self::may_be_constant(own)));
                is_variant && own.args.iter().all(|own| self.is_constant(own))
            }
            _ => false,
        }
    }

    /// Has the temporaries that an initializer borrows last to the end of a scope.
    pub fn extend(&mut self, expr: &'a syn::Expr, scope: usize) {
        use syn::Expr::*;
        let tail = |block: &'a syn::Block| {
            if let Some(syn::Stmt::Expr(last, None)) = block.stmts.last() { Some(last) } else { None }
        };
        let inner: Vec<&syn::Expr> = match bare(expr) {
            Reference(own) => {
                self.extend_place(&own.expr, scope);
                vec![&own.expr]
            }
            Array(syn::ExprArray { elems, .. }) | Tuple(syn::ExprTuple { elems, .. }) => elems.iter().collect(),
            Struct(own) => own.fields.iter().map(|own| &own.expr).collect(),
            Call(own) if matches!(&*own.func, Path(own) if words(&own.path).last().is_some_and(|own| Self::may_be_constant(own))) => {
                own.args.iter().collect()
            }
            Cast(own) => vec![&own.expr],
            Block(syn::ExprBlock { block, label: None, .. }) | Unsafe(syn::ExprUnsafe { block, .. }) => {
                tail(block).into_iter().collect()
            }
            If(own) => tail(&own.then_branch).into_iter().chain(own.else_branch.iter().map(|own| &*own.1)).collect(),
            Match(own) => own.arms.iter().map(|own| &*own.body).collect(),
            // `pin!` and `format_args!` hand this on.
            own @ Macro(call) if matches!(words(&call.mac.path).pop().as_deref(), Some("pin" | "format_args")) => {
                self.body().extended.insert(own, scope);
                Vec::new()
            }
            _ => Vec::new(),
        };
        inner.into_iter().for_each(|own| crate::syntax::deeper(|| self.extend(own, scope)));
    }

    pub fn extend_place(&mut self, mut expr: &'a syn::Expr, scope: usize) {
        loop {
            expr = match bare(expr) {
                syn::Expr::Field(own) => &own.base,
                syn::Expr::Index(own) => &own.expr,
                syn::Expr::Unary(own) if matches!(own.op, syn::UnOp::Deref(_)) => &own.expr,
                root => {
                    self.body().extended.insert(root, scope);
                    let syn::Expr::Reference(own) = root else { return };
                    &own.expr
                }
            };
        }
    }

    pub fn member_name(&mut self, member: &syn::Member) -> u32 {
        match member {
            syn::Member::Named(name) => self.name(&word(name)),
            syn::Member::Unnamed(own) if own.index < TUPLE_FIELDS => own.index,
            syn::Member::Unnamed(own) => self.name(&own.index.to_string()),
        }
    }

    pub fn place_of(&mut self, expr: &'a syn::Expr, act: Act, expected: u32) -> Lowered {
        self.place_for(expr, Usage { path: Vec::new(), act }, expected)
    }

    /// A reference to something.
    pub fn borrow(&mut self, expr: &'a syn::Expr) -> Lowered {
        self.place_of(expr, Act::Borrows, self.unknown())
    }

    fn place_for(&mut self, expr: &'a syn::Expr, mut usage: Usage, expected: u32) -> Lowered {
        let expr = bare(expr);
        let follows = Usage { path: Vec::new(), act: Act::Follows };
        match expr {
            _ if let Some(place) = lone_name(expr).and_then(|own| self.variable_place(&own, Some(usage.clone()))) => {
                Ok(place)
            }
            syn::Expr::Path(own)
                if let Some(Definition::Static(own)) =
                    self.resolve(self.context.module, &words(&own.path), Space::Values)? =>
            {
                Ok(self.numbered(Operation::Static, own, []))
            }
            syn::Expr::Field(own) => self.at(expr, |this| {
                let name = this.member_name(&own.member);
                usage.path.insert(0, name);
                let base = this.place_for(&own.base, usage, this.unknown())?;
                Ok(this.numbered(if this.is_own() { Operation::Field } else { Operation::PrivateField }, name, [base]))
            }),
            syn::Expr::Unary(own) if matches!(own.op, syn::UnOp::Deref(_)) => self.at(expr, |this| {
                // A closure that moves out of a box takes the box.
                let act = if usage.act == Act::Consumes && usage.path.is_empty() { Act::Unboxes } else { Act::Follows };
                this.place_for(&own.expr, Usage { act, ..follows }, this.unknown())
                    .map(|base| this.unary(Operation::Deref, base))
            }),
            syn::Expr::Index(own) => self.at(expr, |this| {
                if this.is_own() || matches!(bare(&own.index), syn::Expr::Range(_)) {
                    this.operator_trait("Index", "index")?;
                }
                let operands =
                    [this.place_for(&own.expr, follows, this.unknown())?, this.value(&own.index, this.unknown())?];
                Ok(this.numbered(Operation::Index, 0, operands))
            }),
            _ => {
                let (value, slot) = (self.value(expr, expected)?, self.temporary(Some(expr)));
                Ok(self.numbered(
                    if self.is_constant(expr) { Operation::Promote } else { Operation::Store },
                    slot,
                    [value],
                ))
            }
        }
    }

    /// Links the methods that an operator may call.
    pub fn operator_trait(&mut self, name: &str, method: &str) -> Lowered<()> {
        let module = if name.starts_with("Partial") { "cmp" } else { "ops" };
        let path = ["standard", module, name].map(String::from);
        if let Some(Definition::Trait(own)) = self.resolve(super::items::LIBRARIES, &path, Space::Types)? {
            self.mention(method, Reach::OfTrait(own));
        }
        Ok(())
    }

    /// The type that the file gives a variable, if that is what an expression is.
    pub fn stated_type(&self, expr: &syn::Expr) -> u32 {
        lone_name(expr).and_then(|own| self.local(&own)).map_or(self.unknown(), |(_, own)| own.ty)
    }

    pub fn assign(&mut self, left: &'a syn::Expr, right: &'a syn::Expr) -> Lowered {
        let ty = self.stated_type(left);
        match bare(left) {
            syn::Expr::Infer(_)
            | syn::Expr::Tuple(_)
            | syn::Expr::Array(_)
            | syn::Expr::Struct(_)
            | syn::Expr::Call(_) => self.scoped(false, |this| {
                // As if a `let` bound each part, and each were then assigned.
                let mut parts = Vec::new();
                let whole = this.assignee(left, &mut parts)?;
                let mut steps = vec![this.scoped(true, |this| {
                    this.place_of(right, Act::Matches(whole), ty)
                        .map(|own| this.numbered(Operation::Bind, whole, [own]))
                })?];
                for (slot, part) in parts {
                    steps.push(this.scoped(true, |this| {
                        this.borrow(part).map(|place| {
                            this.numbered(Operation::Assign, 0, [this.numbered(Operation::Use, slot, []), place])
                        })
                    })?);
                }
                Ok(this.sequence(steps))
            }),
            _ => {
                self.open_scope(false);
                let value = self.value(right, ty).map(|value| self.coerced(value, ty))?;
                let value = if is_calm(left) { value } else { self.kept(value).1 };
                let place = self.borrow(left).map(|place| self.close_scope(Operation::Forget, place))?;
                Ok(self.numbered(Operation::Assign, 0, [value, place]))
            }
        }
    }

    /// `+=` and its kin.
    pub fn update(&mut self, operator: Operator, left: &'a syn::Expr, right: &'a syn::Expr) -> Lowered {
        if self.is_own() {
            self.operator_trait(&format!("{operator:?}Assign"), &format!("{}_assign", operator.method()))?;
        }
        let ty = Some(self.stated_type(left))
            .filter(|&own| head::is_number(self.tables.ty(own).head) && !operator.is_shift());
        let operands = [self.value(right, ty.unwrap_or(self.unknown()))?, self.borrow(left)?];
        Ok(self.numbered(Operation::Update, operator as u32, operands))
    }

    /// A value that is dropped if the function is left before the operands after it have been evaluated, with its slot.
    pub fn kept(&mut self, value: Expr) -> (u32, Expr) {
        let scope = self.innermost();
        let slot = self.slot_in(scope);
        (slot, self.numbered(Operation::Keep, slot, [value]))
    }

    /// Operands, each with the type that it is expected to have, and whether it is to be coerced to that.
    pub fn operands(
        &mut self,
        first: Option<Expr>,
        rest: Vec<(&'a syn::Expr, u32)>,
        coerces: bool,
    ) -> Lowered<Vec<Expr>> {
        let troubled = rest.iter().rposition(|(own, _)| !is_calm(own));
        // Those of a block's last expression are dropped in turn with its temporaries, and any others before them.
        let is_tail = rest.last().is_some_and(|own| self.body().last_operand_of_tail == Some(own.0));
        if !is_tail {
            self.open_scope(false);
        }
        let mut slots = Vec::new();
        let mut keep = |this: &mut Self, value| {
            let (slot, kept) = this.kept(value);
            slots.push(slot);
            kept
        };
        let mut all = Vec::from_iter(first.map(|own| if troubled.is_some() { keep(self, own) } else { own }));
        for (index, (expr, ty)) in rest.into_iter().enumerate() {
            let value = self.value(expr, ty).map(|own| if coerces { self.coerced(own, ty) } else { own })?;
            let may_own = !matches!(bare(expr), syn::Expr::Lit(_) | syn::Expr::Reference(_) | syn::Expr::Cast(_));
            all.push(if may_own && Some(index) < troubled { keep(self, value) } else { value });
        }
        let (is_empty, last) = (all.is_empty(), all.pop().unwrap_or(self.void()));
        let last = match is_tail {
            true => slots.into_iter().fold(last, |last, slot| self.numbered(Operation::Empty, slot, [last])),
            false => self.close_scope(Operation::Forget, last),
        };
        all.extend((!is_empty).then_some(last));
        Ok(all)
    }

    /// Operands of whose types nothing is known.
    pub fn plain_operands(&mut self, all: impl IntoIterator<Item = &'a syn::Expr>) -> Lowered<Vec<Expr>> {
        self.operands(None, all.into_iter().map(|own| (own, self.unknown())).collect(), false)
    }
}
