//! The result of inference: the tree, with a type for each expression and variable.

use super::show::Writer;
use super::store::{ANSWERS, EVENT, Head, Member, NOTIFY, OPTIONAL, PLAIN, STRUCT, Shape, Store, Type, VOID};
use crate::syntax::{Error, Expr, Program, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A program and its types. Methods that take an expression want one from that very program.
#[derive(Clone, Debug)]
pub struct Typed<'p> {
    /// The tree.
    pub program: &'p Program,
    /// Each place where an `await` seems to be missing, in source order. None of them stops a program from running.
    pub forgotten: Vec<Forgotten>,
    pub(super) store: Store,
    pub(super) call: &'static str,
    pub(super) thrown: Type,
    pub(super) variables: Vec<Type>,
    pub(super) expressions: FxHashMap<usize, Type>,
    /// For each use of a polymorphic variable, what its generic variables stand for there.
    pub(super) instances: FxHashMap<usize, Vec<(Type, Type)>>,
    /// The type that an expression's value is used at, where that may differ from its own in being optional.
    pub(super) conversions: FxHashMap<usize, Type>,
    pub(super) diverging: FxHashSet<usize>,
    pub(super) polymorphic: FxHashSet<Var>,
    pub(super) recursive: FxHashSet<Var>,
}

/// Something awaitable that is never awaited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forgotten {
    /// The place and the cause.
    pub error: Error,
    /// Whether it is thrown away on the spot and so does nothing at all, which cannot be what was meant.
    pub certain: bool,
}

/// What is done to an expression's value before it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// An `a` becomes an `a?`.
    Wrap,
    /// An `a?` becomes an `a`, which is a fault if it is `none`.
    Unwrap,
    /// Void becomes the `none` of an `a?`.
    Absent,
}

/// A type with no variables left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Concrete {
    /// Its constructor.
    pub head: Head,
    /// The types that the constructor takes.
    pub arguments: Arc<[Concrete]>,
}

/// What the generic variables stand for in one copy of a polymorphic function.
#[derive(Clone, Debug, Default)]
pub struct Substitution(FxHashMap<Type, Concrete>);

/// The most parts that a [`Concrete`] may have, and how deep they may nest.
const MOST_PARTS: usize = 1000;
const DEEPEST: usize = 40;

/// An expression's identity: its address, which holds for as long as the program is borrowed.
pub(super) fn key(expr: &Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}

impl Concrete {
    /// A type that has a name and takes these arguments.
    pub fn named(name: &'static str, arguments: &[Concrete]) -> Self {
        Self { head: Head::Named(name), arguments: arguments.into() }
    }

    /// Whether its head has this name.
    pub fn is(&self, name: &str) -> bool {
        self.head.name() == name
    }

    /// Whether it is plain data all the way down.
    pub fn is_plain(&self) -> bool {
        PLAIN.contains(&self.head.name()) && self.arguments.iter().all(Self::is_plain)
    }

    fn depth(&self) -> usize {
        1 + self.arguments.iter().map(Self::depth).max().unwrap_or(0)
    }

    fn size(&self) -> usize {
        1 + self.arguments.iter().map(Self::size).sum::<usize>()
    }
}

impl Typed<'_> {
    /// The type of an expression.
    pub fn of(&self, expr: &Expr) -> Type {
        self.expressions[&key(expr)]
    }

    /// What is done to an expression's value in one copy of its function, and the type that it has then.
    ///
    /// [`Self::of`] is its type before. A block has no conversion: its result has.
    pub fn conversion(&self, expr: &Expr, substitution: &Substitution) -> Option<(Conversion, Concrete)> {
        let to = self.concrete(*self.conversions.get(&key(expr))?, substitution)?;
        let conversion = match (self.concrete(self.of(expr), substitution)?.head.name(), to.is(OPTIONAL)) {
            (OPTIONAL, false) => Conversion::Unwrap,
            (OPTIONAL, true) | (_, false) => return None,
            (VOID, true) => Conversion::Absent,
            (_, true) => Conversion::Wrap,
        };
        Some((conversion, to))
    }

    /// The type of a variable.
    pub fn of_variable(&self, var: Var) -> Type {
        self.variables[var.0 as usize]
    }

    /// The type of everything that the program throws.
    pub fn thrown(&self) -> Type {
        self.thrown
    }

    /// Whether each use of a variable may have a type of its own.
    pub fn is_polymorphic(&self, var: Var) -> bool {
        self.polymorphic.contains(&var)
    }

    /// Whether a definition or a `letrec` binding refers to itself, directly or through others.
    pub fn is_recursive(&self, var: Var) -> bool {
        self.recursive.contains(&var)
    }

    /// Whether an expression plainly never gives a value: it throws, jumps or loops for ever.
    pub fn diverges(&self, expr: &Expr) -> bool {
        self.diverging.contains(&key(expr))
    }

    /// A type as text, such as `async fn(a) -> List<a> where a: int | string`.
    pub fn show(&self, ty: Type) -> String {
        Writer::new(&self.store, self.call).write(ty)
    }

    /// A type in one copy of its function, with the simplest choice for all that is left open. `None` if it is huge.
    pub fn concrete(&self, ty: Type, substitution: &Substitution) -> Option<Concrete> {
        self.resolve(ty, substitution, DEEPEST, &mut { MOST_PARTS })
    }

    /// The substitution for the copy of a polymorphic variable that `usage` needs.
    /// `here` holds at the use, and `outer` where the variable is bound.
    pub fn instance(&self, usage: &Expr, here: &Substitution, outer: &Substitution) -> Option<Substitution> {
        // Inside its own recursive group, a function is used at the type of the copy that uses it.
        let Some(pairs) = self.instances.get(&key(usage)) else { return Some(here.clone()) };
        let mut instance = outer.clone();
        for &(generic, actual) in pairs {
            instance.0.insert(generic, self.concrete(actual, here)?);
        }
        Some(instance)
    }

    fn resolve(&self, ty: Type, substitution: &Substitution, depth: usize, left: &mut usize) -> Option<Concrete> {
        let ty = self.store.root(ty);
        if let Some(known) = substitution.0.get(&ty) {
            *left = left.checked_sub(known.size())?;
            return (known.depth() <= depth).then(|| known.clone());
        }
        *left = left.checked_sub(1)?;
        let (head, parts) = match &self.store[ty].shape {
            Shape::Known(Head::Function, arguments) => (Head::Function, arguments[ANSWERS..].to_vec()),
            Shape::Known(head, arguments) => (head.clone(), arguments.to_vec()),
            Shape::Variable(bound) => match bound.among.as_ref().map_or(VOID, |heads| heads[0]) {
                STRUCT => {
                    let name =
                        |member: &Member| if let Member::Field(name) = member { Some(name.clone()) } else { None };
                    (Head::Struct(bound.members.keys().filter_map(name).collect()), self.store.parts(ty).to_vec())
                }
                name @ (EVENT | NOTIFY) => (Head::Named(name), Vec::new()),
                name => (Head::Named(name), bound.members.values().take(1).copied().collect()),
            },
            Shape::Link(_) => unreachable!("a root is no link"),
        };
        let arguments = parts.iter().map(|&part| self.resolve(part, substitution, depth.checked_sub(1)?, left));
        let arguments: Arc<[Concrete]> = arguments.collect::<Option<_>>()?;
        Some(match &arguments[..] {
            [inner] if head.name() == OPTIONAL && (inner.is(OPTIONAL) || inner.is(VOID)) => inner.clone(),
            _ => Concrete { head, arguments },
        })
    }
}
