//! Making two types equal.

use super::Dialect;
use super::store::*;
use crate::syntax::deeper;

/// Why two types cannot be equal.
pub(super) enum Clash {
    /// The innermost parts that differ: the expected one, and the one found.
    Differ(Type, Type),
    /// A variable would have to contain itself.
    Infinite(Type, Type),
}

impl Clash {
    fn flip(self) -> Self {
        match self {
            Self::Differ(expected, found) => Self::Differ(found, expected),
            infinite => infinite,
        }
    }
}

impl Store {
    /// Makes two types equal. Once the budget is spent it does nothing, and the checker reports that.
    pub(super) fn unify(&mut self, expected: Type, found: Type, dialect: &Dialect) -> Result<(), Clash> {
        let (expected, found) = (self.find(expected), self.find(found));
        if expected == found || !self.spend() {
            return Ok(());
        }
        deeper(|| match (&self[expected].shape, &self[found].shape) {
            // `void?` is void.
            (Shape::Known(Head::Named(OPTIONAL), inner), Shape::Known(Head::Named(VOID), _)) => {
                self.unify(inner[0], found, dialect)
            }
            (Shape::Known(Head::Named(VOID), _), Shape::Known(Head::Named(OPTIONAL), inner)) => {
                self.unify(expected, inner[0], dialect)
            }
            (Shape::Known(head, these), Shape::Known(other, those)) => {
                if head != other || these.len() != those.len() {
                    return Err(Clash::Differ(expected, found));
                }
                let (these, those) = (these.clone(), those.clone());
                these.iter().zip(&*those).try_for_each(|(&this, &that)| self.unify(this, that, dialect))?;
                // Linking saves comparing the parts again. A type without parts keeps its own origin, for errors.
                if !these.is_empty() {
                    self[found].shape = Shape::Link(expected);
                }
                Ok(())
            }
            (Shape::Variable(_), _) => self.solve(expected, found, dialect),
            _ => self.solve(found, expected, dialect).map_err(Clash::flip),
        })
    }

    /// Makes a variable stand for a type, which must meet its bound.
    fn solve(&mut self, variable: Type, ty: Type, dialect: &Dialect) -> Result<(), Clash> {
        let occurs = |store: &mut Self, variable, ty| {
            store.visit += 1;
            store.lower(ty, variable)
        };
        if occurs(self, variable, ty) || (self.view(ty).is_none() && occurs(self, ty, variable)) {
            return Err(Clash::Infinite(variable, ty));
        }
        let Shape::Variable(bound) = self[variable].shape.clone() else { unreachable!("the caller matched it") };
        let differ = || Clash::Differ(variable, ty);
        let pairs = match self[ty].shape {
            Shape::Variable(_) => self.merge(*bound, variable, ty).ok_or_else(differ)?,
            _ => self.meet(*bound, ty, dialect).ok_or_else(differ)?,
        };
        self[variable].shape = Shape::Link(ty);
        pairs.into_iter().try_for_each(|(expected, found)| self.unify(expected, found, dialect))
    }

    /// Adds one variable's bound to another's. Gives the types that must then be equal.
    fn merge(&mut self, bound: Bound, from: Type, into: Type) -> Option<Vec<(Type, Type)>> {
        let origin = self[from].origin;
        let node = &mut self[into];
        let Shape::Variable(other) = &mut node.shape else { return None };
        if let Some(mut heads) = bound.among {
            match &other.among {
                Some(others) => heads.retain(|head| others.contains(head)),
                None => node.origin = origin,
            }
            if heads.is_empty() {
                return None;
            }
            other.among = Some(heads);
        }
        other.plain |= bound.plain;
        Some(bound.members.into_iter().map(|(member, ty)| (ty, *other.members.entry(member).or_insert(ty))).collect())
    }

    /// Holds a known type against a bound. Gives the types that must then be equal.
    fn meet(&mut self, bound: Bound, ty: Type, dialect: &Dialect) -> Option<Vec<(Type, Type)>> {
        let Shape::Known(head, arguments) = self[ty].shape.clone() else { return None };
        let (name, origin) = (head.name(), self[ty].origin);
        if bound.among.is_some_and(|heads| !heads.contains(&name)) {
            return None;
        }
        let mut pairs = Vec::new();
        for (member, expected) in bound.members {
            let found = match (member, &head) {
                (Member::Field(field), Head::Struct(fields)) => arguments[fields.binary_search(&field).ok()?],
                (Member::Awaited, Head::Named(TASK)) => self.result(arguments[0], origin),
                (Member::Gathered, Head::Named(LIST)) => {
                    let work = self.bounded(Bound::having(dialect.awaitable(), Member::Joined, expected), origin);
                    pairs.push((work, arguments[0]));
                    continue;
                }
                (Member::Joined | Member::Awaited | Member::Gathered, _) if AWAITABLE.contains(&name) => arguments[0],
                (Member::Joined | Member::Awaited | Member::Gathered, _) if dialect.promises => ty,
                (Member::Waited, Head::Named(EVENT | NOTIFY)) => self.named(VOID, &[], origin),
                (Member::Key, Head::Named(LIST)) => self.named(INT, &[], origin),
                (Member::Waited | Member::Element | Member::Key, _) => *arguments.first()?,
                (Member::Item, _) => *arguments.last()?,
                (Member::Resumed, Head::Function | Head::Named(COROUTINE)) => *arguments.last()?,
                _ => return None,
            };
            pairs.push((expected, found));
        }
        if bound.plain {
            pairs.extend(arguments.iter().map(|&part| (self.plain(origin), part)));
        }
        Some(pairs)
    }

    /// A variable for any plain data.
    pub(super) fn plain(&mut self, origin: crate::syntax::Span) -> Type {
        self.bounded(Bound { among: Some(PLAIN.to_vec()), plain: true, ..Bound::default() }, origin)
    }

    /// Hands the variables in a type to the `let` that owns `variable`, and says whether that is one of them.
    fn lower(&mut self, ty: Type, variable: Type) -> bool {
        let (ty, level) = (self.find(ty), self[variable].level);
        if ty == variable {
            return true;
        }
        if self[ty].level < level || self[ty].visit == self.visit || !self.spend() {
            return false;
        }
        self[ty].visit = self.visit;
        let parts = self.parts(ty);
        let occurs = parts.iter().any(|&part| deeper(|| self.lower(part, variable)));
        self[ty].level = if matches!(self[ty].shape, Shape::Variable(_)) { level } else { self.deepest(&parts) };
        occurs
    }
}
