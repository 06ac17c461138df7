//! The graph of types: constructors, variables with their bounds, and let-polymorphism by levels.

use crate::syntax::{Span, deeper};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

macro_rules! names {
    ($(#[doc = $doc:literal] $constant:ident $name:literal;)*) => { $(#[doc = $doc] pub const $constant: &str = $name;)* };
}

names! {
    /// The type of `(void)`.
    VOID "void";
    /// Booleans.
    BOOL "bool";
    /// 64-bit integers.
    INT "int";
    /// 64-bit floats.
    FLOAT "float";
    /// Sets of one type.
    SET "Set";
    /// Strings.
    STRING "string";
    /// Lists of one type.
    LIST "List";
    /// Boxes of one type.
    BOX "Box";
    /// A call of an async function that has not started.
    COROUTINE "Coroutine";
    /// A handle on a task.
    TASK "Task";
    /// I/O in progress, in a language where that is not a task.
    IO "Io";
    /// Locks.
    LOCK "Lock";
    /// Channels of one type.
    CHANNEL "Channel";
    /// Events.
    EVENT "Event";
    /// Notifiers.
    NOTIFY "Notify";
    /// Semaphores.
    SEMAPHORE "Semaphore";
    /// A result that the program itself supplies.
    FUTURE "Future";
    /// Maps from one type to another.
    MAP "Map";
    /// What a call of a generator gives.
    GENERATOR "Generator";
    /// What a call of an async generator gives.
    ASYNC_GENERATOR "AsyncGenerator";
    /// `a?`: a value, or `none`. In a [`Concrete`](super::Concrete) its argument is neither void nor optional.
    OPTIONAL "Optional";
}

pub(super) const FUNCTION: &str = "function";
pub(super) const STRUCT: &str = "struct";
pub(super) const AWAITABLE: [&str; 3] = [COROUTINE, TASK, IO];
pub(super) const PLAIN: [&str; 8] = [VOID, BOOL, INT, STRING, LIST, STRUCT, OPTIONAL, FLOAT];

/// A type, which means something only to the checker that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

/// The outermost constructor of a type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    /// A type with a name, such as [`INT`] or [`LIST`].
    Named(&'static str),
    /// A function. Its arguments are its parameters, then its result.
    Function,
    /// A struct with these fields, in sorted order, and an argument for each.
    Struct(Arc<[String]>),
}

impl Head {
    /// Its name, or `function` or `struct`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Named(name) => name,
            Self::Function => FUNCTION,
            Self::Struct(_) => STRUCT,
        }
    }
}

/// A part of a type that can be asked for before the type is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Member {
    /// What `join` gives.
    Joined,
    /// What `await` gives, where that differs.
    Awaited,
    /// What resuming a coroutine or a continuation gives.
    Resumed,
    /// The items of the list that `all` gives for this one operand.
    Gathered,
    /// What `wait` gives.
    Waited,
    /// What indexing gives.
    Item,
    /// What a loop is given in each round.
    Element,
    /// What it is indexed by.
    Key,
    Field(String),
}

/// What is known about a type variable.
#[derive(Clone, Debug, Default)]
pub(super) struct Bound {
    /// The heads that it may have, if not all.
    pub among: Option<Vec<&'static str>>,
    /// Whether it is plain data all the way down.
    pub plain: bool,
    pub members: BTreeMap<Member, Type>,
}

impl Bound {
    /// The bound on a type that has one of these heads, and this member.
    pub fn having(among: Option<&[&'static str]>, member: Member, ty: Type) -> Self {
        Self { among: among.map(<[_]>::to_vec), plain: false, members: [(member, ty)].into() }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Link(Type),
    Variable(Box<Bound>),
    /// A function has two more arguments at the front: the answer types of the `reset` around a call, before and after.
    Known(Head, Arc<[Type]>),
}

/// How many hidden arguments a function type has.
pub(super) const ANSWERS: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub shape: Shape,
    /// The depth of the `let` that owns a variable. For other types, no less than that of any variable inside.
    pub level: u32,
    /// The expression that gave rise to it.
    pub origin: Span,
    /// The last traversal that came by.
    pub visit: u32,
}

const GENERIC: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Store {
    nodes: Vec<Node>,
    pub level: u32,
    pub visit: u32,
    /// Steps left. Types can grow exponentially, so inference has a budget that is linear in the program.
    pub fuel: usize,
}

impl std::ops::Index<Type> for Store {
    type Output = Node;
    fn index(&self, ty: Type) -> &Node {
        &self.nodes[ty.0 as usize]
    }
}

impl std::ops::IndexMut<Type> for Store {
    fn index_mut(&mut self, ty: Type) -> &mut Node {
        &mut self.nodes[ty.0 as usize]
    }
}

impl Store {
    pub fn new(fuel: usize) -> Self {
        Self { nodes: Vec::new(), level: 1, visit: 0, fuel }
    }

    fn add(&mut self, shape: Shape, level: u32, origin: Span) -> Type {
        self.nodes.push(Node { shape, level, origin, visit: 0 });
        Type(self.nodes.len() as u32 - 1)
    }

    pub fn bounded(&mut self, bound: Bound, origin: Span) -> Type {
        self.add(Shape::Variable(Box::new(bound)), self.level, origin)
    }

    pub fn fresh(&mut self, origin: Span) -> Type {
        self.bounded(Bound::default(), origin)
    }

    pub fn among(&mut self, heads: &[&'static str], origin: Span) -> Type {
        self.bounded(Bound { among: Some(heads.to_vec()), ..Bound::default() }, origin)
    }

    pub fn known(&mut self, head: Head, arguments: &[Type], origin: Span) -> Type {
        let level = self.deepest(arguments);
        self.add(Shape::Known(head, arguments.into()), level, origin)
    }

    pub fn named(&mut self, name: &'static str, arguments: &[Type], origin: Span) -> Type {
        self.known(Head::Named(name), arguments, origin)
    }

    /// The struct that `ok` and `err` make.
    pub fn result(&mut self, value: Type, origin: Span) -> Type {
        let tag = self.named(STRING, &[], origin);
        self.known(Head::Struct(["type".into(), "value".into()].into()), &[tag, value], origin)
    }

    pub fn deepest(&self, types: &[Type]) -> u32 {
        types.iter().map(|&ty| self[self.root(ty)].level).max().unwrap_or(0)
    }

    /// The end of a chain of links.
    pub fn root(&self, mut ty: Type) -> Type {
        while let Shape::Link(next) = self[ty].shape {
            ty = next;
        }
        ty
    }

    /// The same, and shortens the chain.
    pub fn find(&mut self, mut ty: Type) -> Type {
        let root = self.root(ty);
        while let Shape::Link(next) = self[ty].shape {
            self[ty].shape = Shape::Link(root);
            ty = next;
        }
        root
    }

    /// Shortens every chain, so that later look-ups take constant time.
    pub fn flatten(&mut self) {
        for index in 0..self.nodes.len() {
            self.find(Type(index as u32));
        }
    }

    /// The name of a type's head and its arguments, unless it is still a variable.
    pub fn view(&self, ty: Type) -> Option<(&'static str, &[Type])> {
        match &self[self.root(ty)].shape {
            Shape::Known(head, arguments) => Some((head.name(), arguments)),
            _ => None,
        }
    }

    /// The types directly inside one: its arguments, or the members of its bound.
    pub fn parts(&self, ty: Type) -> Arc<[Type]> {
        match &self[ty].shape {
            Shape::Known(_, arguments) => arguments.clone(),
            Shape::Variable(bound) => bound.members.values().copied().collect(),
            Shape::Link(next) => [*next].into(),
        }
    }

    /// Takes a step from the budget, if one is left.
    pub fn spend(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    pub fn is_generic(&self, ty: Type) -> bool {
        self[self.root(ty)].level == GENERIC
    }

    /// Makes generic every variable in a type that belongs to a deeper `let` than the current one.
    pub fn generalize(&mut self, ty: Type) {
        let ty = self.find(ty);
        if self[ty].level <= self.level || self[ty].level == GENERIC {
            return;
        }
        let parts = self.parts(ty);
        parts.iter().for_each(|&part| deeper(|| self.generalize(part)));
        self[ty].level = if matches!(self[ty].shape, Shape::Variable(_)) { GENERIC } else { self.deepest(&parts) };
    }

    /// Copies a type with fresh variables for its generic ones, and notes each copy.
    pub fn instantiate(&mut self, ty: Type, copies: &mut FxHashMap<Type, Type>) -> Type {
        let ty = self.find(ty);
        if self[ty].level != GENERIC {
            return ty;
        }
        if let Some(&copy) = copies.get(&ty) {
            return copy;
        }
        let Node { shape, origin, .. } = self[ty].clone();
        if !self.spend() {
            return self.fresh(origin);
        }
        let mut copy_of = |part| deeper(|| self.instantiate(part, copies));
        let copy = match shape {
            Shape::Known(head, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|&part| copy_of(part)).collect();
                self.known(head, &arguments, origin)
            }
            Shape::Variable(mut bound) => {
                bound.members.values_mut().for_each(|part| *part = copy_of(*part));
                self.bounded(*bound, origin)
            }
            Shape::Link(next) => copy_of(next),
        };
        copies.insert(ty, copy);
        copy
    }
}
