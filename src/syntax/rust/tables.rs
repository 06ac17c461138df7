//! What a Rust program declares, as the machine needs it. Everything refers to all else by its index.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::head;
use crate::syntax::Span;

/// How many of the first names are those of a tuple's fields.
pub(crate) const TUPLE_FIELDS: u32 = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tables {
    /// Those of fields and methods.
    pub names: IndexSet<String, FxBuildHasher>,
    pub declarations: Vec<Declaration>,
    pub variants: Vec<Variant>,
    pub types: IndexSet<Type, FxBuildHasher>,
    pub traits: Vec<Trait>,
    /// By name.
    pub methods: Vec<Vec<Method>>,
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    pub patterns: Vec<Pattern>,
    pub closures: Vec<Closure>,
    pub slots: Vec<Slot>,
    /// The types of numbers that the file names, as bits by their heads.
    pub stated: u32,
    /// Whether the file has a future of its own.
    pub counts_polls: bool,
    /// Whether it can ask for a task to be stopped.
    pub can_abort: bool,
    /// Whether anything but an await or a runtime can poll a future.
    pub combines: bool,
    /// Whether it can tell when a task ends, other than by waiting for that.
    pub sees_endings: bool,
    /// Whether any of its own code can run while it has the lock on standard output.
    pub holds_console: bool,
    /// Whether it has `dyn FnOnce`, and whether it has `dyn Fn` or `dyn FnMut`.
    pub boxes_closures: [bool; 2],
}

/// A struct, an enum or a primitive type.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Declaration {
    pub name: String,
    /// The type with no arguments, which is that of its values.
    pub bare: u32,
    /// Its only variant, or an enum's `#[default]`.
    pub usual: Option<u32>,
    pub is_own: bool,
    pub is_copy: bool,
    /// Whether it is `Rc` or `Arc`.
    pub is_counted: bool,
    pub drop: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Variant {
    pub name: String,
    pub head: u32,
    /// None if the file gives one that is no literal.
    pub discriminant: Option<i64>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub name: u32,
    pub ty: u32,
    /// Whether it is a library's own.
    pub is_private: bool,
    /// Which of its declaration's type parameters it is, or is the witness of.
    pub parameter: Option<u32>,
    pub is_witness: bool,
}

/// A type, as far as the file states it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    pub head: u32,
    pub arguments: Vec<u32>,
    /// The slot of a parameter, or the length of an array.
    pub number: Option<u32>,
    /// Whether it is known to be `FnOnce` and no more.
    pub is_once: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trait {
    pub name: String,
    pub is_own: bool,
    /// Whether the program has it in scope.
    pub is_visible: bool,
    pub impls: Vec<Shape>,
}

/// The values that an `impl` is for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    /// The heads of the references and smart pointers around the base, outermost first.
    pub wrappers: Vec<u32>,
    pub base: Base,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Base {
    Exactly(u32),
    /// Any integer, or any float.
    Like(u32),
    /// Whatever has these traits.
    Any(Vec<u32>),
}

/// A function or a constant of an `impl` or a trait.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Method {
    pub function: u32,
    pub owner: Shape,
    /// The heads around `Self` in its receiver, if it has one.
    pub receiver: Option<Vec<u32>>,
    pub of_trait: Option<u32>,
    pub rank: Rank,
    pub is_own: bool,
    /// Whether only the libraries can call it.
    pub is_private: bool,
}

/// Of the methods that fit, the first of these is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Inherent,
    Specific,
    Blanket,
    Provided,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Function {
    pub name: String,
    pub span: Span,
    pub is_async: bool,
    /// The slot and the type of each.
    pub parameters: Vec<(u32, u32)>,
    /// The slot of each type parameter that its body uses, and where that may be found.
    pub generics: Vec<(u32, Vec<Evidence>)>,
    /// The slots of its variables and temporaries.
    pub slots: std::ops::Range<u32>,
}

/// Where a call may say what a type parameter is. A path leads down through the arguments of a type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Evidence {
    Turbofish(usize),
    Owner(Vec<usize>),
    Expected(Vec<usize>),
    /// An argument, behind so many references.
    Argument(usize, usize),
}

/// A place in a function's frame. Slots are dropped from the last to the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Slot {
    pub index: u32,
    /// The name of a variable of the program's, where it is bound, and where it can be named.
    pub variable: Option<(String, Span, Span)>,
}

/// A place in the source that names a function.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Site {
    pub target: Target,
    pub owner: u32,
    pub turbofish: Vec<u32>,
    pub expected: u32,
    pub is_own: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Function(u32),
    Variant(u32),
    /// `Type::name`, or `Trait::name`.
    Associated {
        name: u32,
        of_trait: Option<u32>,
    },
    /// `.name(..)`, perhaps inside an `impl` of a trait, or on a variable whose type is a parameter.
    Method {
        name: u32,
        within: Option<u32>,
        is_generic: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Any,
    Bind {
        slot: u32,
        by_reference: bool,
        inner: Option<u32>,
    },
    Reference(u32),
    /// The patterns for some of a variant's fields, by their indexes.
    Variant(u32, Vec<(u32, u32)>),
    /// A tuple or a slice: the patterns before `..`, that for it, and those after.
    Items {
        before: Vec<u32>,
        rest: Option<u32>,
        after: Vec<u32>,
    },
    Or(Vec<u32>),
    /// A number or a character between bounds. The flag says whether the upper is included.
    Range(Option<Constant>, Option<Constant>, bool),
    Text(String),
    Bool(bool),
    /// One that is not modelled.
    Refused(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constant {
    Integer(i128),
    Float(f64),
}

/// A closure or an async block.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Closure {
    pub function: u32,
    pub is_move: bool,
    pub is_block: bool,
    /// What it does with each variable that it names.
    pub captures: Vec<Vec<Usage>>,
}

/// Something that is done to a variable, or to the part of it that some fields lead to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Usage {
    pub path: Vec<u32>,
    pub act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Borrows,
    /// Uses what it leads to.
    Follows,
    Consumes,
    /// Moves or copies what it leads to.
    Unboxes,
    Calls,
    /// Calls the method of a site.
    Method(u32),
    Matches(u32),
}

impl Tables {
    pub fn ty(&self, ty: u32) -> &Type {
        &self.types[ty as usize]
    }

    pub fn bare(&self, head: u32) -> u32 {
        self.declarations[head as usize].bare
    }

    pub fn unknown(&self) -> u32 {
        self.bare(head::UNKNOWN)
    }

    /// One argument of a type. A parameter in it belongs to some other frame, and so is unknown.
    pub fn argument(&self, ty: u32, index: usize) -> u32 {
        let argument = self.ty(ty).arguments.get(index).copied();
        argument.filter(|&own| self.ty(own).head != head::PARAMETER).unwrap_or(self.unknown())
    }

    pub fn has_parameter(&self, ty: u32) -> bool {
        self.ty(ty).head == head::PARAMETER || self.ty(ty).arguments.iter().any(|&own| self.has_parameter(own))
    }

    pub fn name(&self, name: u32) -> &str {
        &self.names[name as usize]
    }

    pub fn methods_named(&self, name: u32) -> &[Method] {
        self.methods.get(name as usize).map_or(&[], |own| own)
    }
}
