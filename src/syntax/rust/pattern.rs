//! Patterns, which the machine matches by itself: only a value can say whether it is behind a reference.

use super::function::Local;
use super::head;
use super::items::{Definition, Space};
use super::link::Code;
use super::lowering::{Lowering, marked, word};
use super::place::bare;
use super::resolve::{primitive, words};
use super::tables::{Constant, Pattern};
use crate::syntax::build::Lowered;

/// The variables of a pattern so far, and the depth of their scope.
struct Bound(Vec<Local>, usize);

/// The value of a literal, or of a limit such as `u8::MAX`.
fn constant(expr: &syn::Expr) -> Option<Constant> {
    match bare(expr) {
        syn::Expr::Lit(own) => literal(&own.lit),
        syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => Some(match constant(expr)? {
            Constant::Integer(own) => Constant::Integer(-own),
            Constant::Float(own) => Constant::Float(-own),
        }),
        syn::Expr::Path(own) => limit(&own.path),
        _ => None,
    }
}

fn limit(path: &syn::Path) -> Option<Constant> {
    let [.., ty, name] = &words(path)[..] else { return None };
    let range = head::range(primitive(ty).filter(|&own| head::is_integer(own))?);
    [("MIN", range.start()), ("MAX", range.end())]
        .into_iter()
        .find(|own| own.0 == name)
        .map(|own| Constant::Integer(*own.1))
}

fn literal(literal: &syn::Lit) -> Option<Constant> {
    Some(match literal {
        syn::Lit::Int(own) => Constant::Integer(own.base10_parse().ok()?),
        syn::Lit::Float(own) => Constant::Float(own.base10_parse().ok()?),
        syn::Lit::Char(own) => Constant::Integer(u32::from(own.value()).into()),
        syn::Lit::Byte(own) => Constant::Integer(own.value().into()),
        _ => return None,
    })
}

pub(super) fn integer(expr: &syn::Expr) -> Option<i128> {
    if let Constant::Integer(own) = constant(expr)? { Some(own) } else { None }
}

fn equal_to(written: &syn::Lit) -> Pattern {
    match (written, literal(written)) {
        (syn::Lit::Str(own), _) => Pattern::Text(own.value()),
        (syn::Lit::Bool(own), _) => Pattern::Bool(own.value),
        (_, own @ Some(_)) => Pattern::Range(own, own, true),
        _ => Pattern::Refused("this literal in a pattern".into()),
    }
}

fn unmodelled(path: &syn::Path) -> Pattern {
    Pattern::Refused(format!("`{}`", words(path).join("::")))
}

pub(super) fn binds_by_reference(pattern: &syn::Pat) -> bool {
    use syn::Pat::*;
    match pattern {
        Ident(own) => own.by_ref.is_some(),
        Tuple(syn::PatTuple { elems, .. })
        | TupleStruct(syn::PatTupleStruct { elems, .. })
        | Slice(syn::PatSlice { elems, .. }) => elems.iter().any(binds_by_reference),
        Struct(own) => own.fields.iter().any(|own| binds_by_reference(&own.pat)),
        _ => false,
    }
}

impl<'a> Lowering<'a> {
    /// The variable that a pattern is, if it only binds that by value.
    pub fn simple_name(&self, pattern: &syn::Pat) -> Option<String> {
        let syn::Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) = pattern else { return None };
        Some(marked(ident)).filter(|own| !Self::may_be_constant(own))
    }

    /// The number for a pattern that is yet to be lowered, since its variables come after its value's temporaries.
    pub fn reserve_pattern(&mut self) -> u32 {
        self.tables.patterns.push(Pattern::Any);
        self.tables.patterns.len() as u32 - 1
    }

    pub fn pattern(&mut self, pattern: &'a syn::Pat, scope: usize) -> Lowered<(u32, Vec<Local>)> {
        let whole = self.reserve_pattern();
        self.pattern_into(whole, pattern, scope).map(|locals| (whole, locals))
    }

    pub fn pattern_into(&mut self, whole: u32, pattern: &'a syn::Pat, scope: usize) -> Lowered<Vec<Local>> {
        let mut bound = Bound(Vec::new(), scope);
        self.tables.patterns[whole as usize] = self.lower_pattern(pattern, &mut bound)?;
        Ok(bound.0)
    }

    fn part(&mut self, pattern: &'a syn::Pat, bound: &mut Bound) -> Lowered<u32> {
        let lowered = self.nested(|this| this.lower_pattern(pattern, bound))?;
        self.tables.patterns.push(lowered);
        Ok(self.tables.patterns.len() as u32 - 1)
    }

    /// The patterns before `..`, that for it, and those after.
    fn items(
        &mut self,
        all: impl IntoIterator<Item = &'a syn::Pat>,
        bound: &mut Bound,
    ) -> Lowered<(Vec<u32>, Option<u32>, Vec<u32>)> {
        let (mut before, mut rest, mut after) = (Vec::new(), None, Vec::new());
        for pattern in all {
            let is_rest = matches!(pattern, syn::Pat::Rest(_))
                || matches!(pattern, syn::Pat::Ident(syn::PatIdent { subpat: Some((_, own)), .. }) if matches!(**own, syn::Pat::Rest(_)));
            let part = self.part(pattern, bound)?;
            match rest {
                None if is_rest => rest = Some(part),
                None => before.push(part),
                Some(_) => after.push(part),
            }
        }
        Ok((before, rest, after))
    }

    fn lower_pattern(&mut self, pattern: &'a syn::Pat, bound: &mut Bound) -> Lowered<Pattern> {
        use syn::Pat::*;
        Ok(match pattern {
            Wild(_) | Rest(_) => Pattern::Any,
            Paren(syn::PatParen { pat, .. }) | Type(syn::PatType { pat, .. }) => {
                self.nested(|this| this.lower_pattern(pat, bound))?
            }
            Reference(own) => Pattern::Reference(self.part(&own.pat, bound)?),
            Lit(own) => equal_to(&own.lit),
            Ident(own)
                if Self::may_be_constant(&word(&own.ident))
                    && let Some(named) = self.named_pattern(self.keep(syn::Path::from(own.ident.clone())))? =>
            {
                named
            }
            Ident(own) => {
                // Its variable is declared after those inside it.
                let (name, inner) =
                    (marked(&own.ident), own.subpat.as_ref().map(|own| self.part(&own.1, bound)).transpose()?);
                let slot = match bound.0.iter().find(|own| own.name == name) {
                    Some(earlier) => earlier.slot,
                    None => {
                        let slot = self.at(&own.ident, |this| Ok(this.variable_slot(bound.1, &name)))?;
                        bound.0.push(Local { name, slot, ty: self.unknown(), is_generic: false });
                        slot
                    }
                };
                Pattern::Bind { slot, by_reference: own.by_ref.is_some(), inner }
            }
            Path(own) => self.named_pattern(&own.path)?.unwrap_or_else(|| unmodelled(&own.path)),
            Or(own) => Pattern::Or(own.cases.iter().map(|own| self.part(own, bound)).collect::<Lowered<_>>()?),
            Range(own) => {
                let mut bound =
                    |end: &'a Option<Box<syn::Expr>>| end.as_ref().map(|own| self.limit_of(own)).transpose();
                match [bound(&own.start)?, bound(&own.end)?] {
                    ends if ends.contains(&Some(None)) => Pattern::Refused("this bound in a pattern".into()),
                    [start, end] => Pattern::Range(
                        start.flatten(),
                        end.flatten(),
                        matches!(own.limits, syn::RangeLimits::Closed(_)),
                    ),
                }
            }
            Tuple(syn::PatTuple { elems, .. }) | Slice(syn::PatSlice { elems, .. }) => {
                self.items(elems, bound).map(|(before, rest, after)| Pattern::Items { before, rest, after })?
            }
            TupleStruct(own) => {
                let (before, _, after) = self.items(&own.elems, bound)?;
                let Some(variant) = self.variant_of(&own.path)? else { return Ok(unmodelled(&own.path)) };
                let count = self.tables.variants[variant as usize].fields.len() as u32;
                let last = count.saturating_sub(after.len() as u32)..count;
                Pattern::Variant(variant, (0..count).zip(before).chain(last.zip(after)).collect())
            }
            Struct(own) => {
                let parts = own
                    .fields
                    .iter()
                    .map(|own| Ok((self.member_name(&own.member), self.part(&own.pat, bound)?)))
                    .collect::<Lowered<Vec<_>>>()?;
                self.by_names(&own.path, parts)?
            }
            _ => Pattern::Refused("this kind of pattern".into()),
        })
    }

    /// The pattern for the left of an assignment. `parts` gets each place in it, with the slot that its value is bound to.
    pub fn assignee(&mut self, left: &'a syn::Expr, parts: &mut Vec<(u32, &'a syn::Expr)>) -> Lowered<u32> {
        use syn::Expr::*;
        let is_rest = |own: &syn::Expr| matches!(own, Range(syn::ExprRange { start: None, end: None, .. }));
        let pattern = match bare(left) {
            own if is_rest(own) || matches!(own, Infer(_)) => Pattern::Any,
            Tuple(syn::ExprTuple { elems, .. })
            | Array(syn::ExprArray { elems, .. })
            | Call(syn::ExprCall { args: elems, .. }) => {
                let mut before = elems
                    .iter()
                    .map(|own| self.nested(|this| this.assignee(own, parts)))
                    .collect::<Lowered<Vec<_>>>()?;
                let mut after = before.split_off(elems.iter().position(is_rest).unwrap_or(elems.len())).into_iter();
                Pattern::Items { before, rest: after.next(), after: after.collect() }
            }
            Struct(own) => {
                let fields = own.fields.iter().map(|own| {
                    Ok((self.member_name(&own.member), self.nested(|this| this.assignee(&own.expr, parts))?))
                });
                let fields = fields.collect::<Lowered<_>>()?;
                self.by_names(&own.path, fields)?
            }
            place => {
                let scope = self.innermost();
                parts.push((self.slot_in(scope), place));
                Pattern::Bind { slot: parts[parts.len() - 1].0, by_reference: false, inner: None }
            }
        };
        self.tables.patterns.push(pattern);
        Ok(self.tables.patterns.len() as u32 - 1)
    }

    /// The pattern for a struct, from those for some of its fields.
    fn by_names(&mut self, path: &'a syn::Path, parts: Vec<(u32, u32)>) -> Lowered<Pattern> {
        let Some(variant) = self.variant_of(path)? else { return Ok(unmodelled(path)) };
        let declared = &self.tables.variants[variant as usize].fields;
        let placed = parts
            .into_iter()
            .map(|(name, part)| Some((declared.iter().position(|own| own.name == name)? as u32, part)));
        Ok(placed.collect::<Option<_>>().map_or_else(|| unmodelled(path), |fields| Pattern::Variant(variant, fields)))
    }

    /// What a constant is defined as.
    fn definition(&mut self, path: &'a syn::Path) -> Lowered<Option<&'a syn::Expr>> {
        let Some(Definition::Constant(own)) = self.resolve(self.context.module, &words(path), Space::Values)? else {
            return Ok(None);
        };
        Ok(if let Code::Constant(_, value) = self.linker.functions[own as usize].code {
            Some(bare(value))
        } else {
            None
        })
    }

    fn limit_of(&mut self, expr: &'a syn::Expr) -> Lowered<Option<Constant>> {
        let defined = if let syn::Expr::Path(own) = expr { self.definition(&own.path)? } else { None };
        Ok(constant(defined.unwrap_or(expr)))
    }

    /// The pattern for a path, if that names a constant or a variant.
    fn named_pattern(&mut self, path: &'a syn::Path) -> Lowered<Option<Pattern>> {
        Ok(match self.definition(path)? {
            Some(syn::Expr::Lit(own)) => Some(equal_to(&own.lit)),
            Some(value) => Some(constant(value).map_or(Pattern::Refused("this constant in a pattern".into()), |own| {
                Pattern::Range(Some(own), Some(own), true)
            })),
            None if let own @ Some(_) = limit(path) => Some(Pattern::Range(own, own, true)),
            None => self.variant_of(path)?.map(|own| Pattern::Variant(own, Vec::new())),
        })
    }
}
