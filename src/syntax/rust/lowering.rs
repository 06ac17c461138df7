//! The state of the reader, and the small pieces from which it builds its tree.

use std::any::Any;

use syn::spanned::Spanned;
use typed_arena::Arena;

use super::ahead::Ahead;
use super::expansion::MARK;
use super::function::Body;
use super::items::{Context, Module};
use super::link::Linker;
use super::tables::{Tables, Type};
use super::{Operation, head, tag, variant};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::limits::check_depth;
use crate::syntax::{Error, Expr, Kind, Span, Variable, deeper};

pub(super) struct Lowering<'a> {
    pub arena: &'a Arena<Box<dyn Any>>,
    pub ahead: &'a Ahead,
    pub tables: Tables,
    pub variables: Vec<Variable>,
    pub modules: Vec<Module<'a>>,
    pub linker: Linker<'a>,
    /// Where what is being lowered was declared.
    pub context: Context<'a>,
    /// The function that is being lowered, and then the closures in it that are.
    pub bodies: Vec<Body>,
    pub span: Span,
    pub depth: usize,
}

impl Build for Lowering<'_> {
    type Operation = Operation;

    const REFUSE: Operation = Operation::Refuse;

    fn place(&self) -> Span {
        self.span
    }

    fn variables(&mut self) -> &mut Vec<Variable> {
        &mut self.variables
    }

    fn refusal(&self, what: &str, advice: &str) -> Expr {
        self.numbered(Operation::Refuse, 0, [self.string(what), self.string(advice)])
    }
}

pub(super) fn span_of(tokens: proc_macro2::Span) -> Span {
    let bytes = tokens.byte_range();
    Span::new(bytes.start, bytes.end)
}

pub(super) fn invalid(error: &syn::Error) -> Error {
    Error::new(span_of(error.span()), format!("invalid Rust: {error}"))
}

/// An identifier, without any `r#` or any macro's mark.
pub(super) fn word(name: &syn::Ident) -> String {
    let mut text = marked(name);
    text.truncate(text.find(MARK).unwrap_or(text.len()));
    text
}

/// The same with its mark, as the name of a variable.
pub(super) fn marked(name: &syn::Ident) -> String {
    let text = name.to_string();
    text.strip_prefix("r#").map(String::from).unwrap_or(text)
}

impl<'a> Lowering<'a> {
    /// Keeps a piece of syntax for as long as the reader lasts.
    pub fn keep<T: Any>(&self, parsed: T) -> &'a T {
        self.arena.alloc(Box::new(parsed)).downcast_ref().expect("it has just been put there")
    }

    /// Whether what is being lowered is the program's, as opposed to a library's.
    pub fn is_own(&self) -> bool {
        !self.span.is_in_library()
    }

    /// A library's function has one place for all that is in it.
    pub fn span_of(&self, node: &impl Spanned) -> Span {
        if self.is_own() { span_of(node.span()) } else { self.span }
    }

    pub fn at<T>(&mut self, node: &impl Spanned, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let outer = self.span;
        self.span = self.span_of(node);
        let lowered = self.nested(lower);
        self.span = outer;
        lowered
    }

    pub fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.depth += 1;
        check_depth(self.depth, self.span)?;
        let lowered = deeper(|| lower(self));
        self.depth -= 1;
        lowered
    }

    pub fn numbered(&self, operation: Operation, number: u32, operands: impl IntoIterator<Item = Expr>) -> Expr {
        self.op(operation, Vec::from_iter(operands.into_iter().chain([self.number(number.into())])))
    }

    pub fn unary(&self, operation: Operation, operand: Expr) -> Expr {
        self.numbered(operation, 0, [operand])
    }

    pub fn scalar(&self, tag: u32, bits: i64) -> Expr {
        self.numbered(Operation::Scalar, tag, [self.number(bits)])
    }

    pub fn character(&self, c: char) -> Expr {
        self.scalar(head::CHAR, u32::from(c).into())
    }

    /// A struct or a variant.
    pub fn construct(&mut self, variant: u32, fields: Vec<Expr>) -> Expr {
        self.enliven(self.tables.variants[variant as usize].head);
        let is_list = [variant::ARRAY, variant::VEC].contains(&variant);
        if fields.is_empty() && !is_list {
            return self.scalar(tag::VARIANT.into(), variant.into());
        }
        self.numbered(Operation::Make, variant, fields)
    }

    pub fn optional(&mut self, value: Option<Expr>) -> Expr {
        self.construct(if value.is_some() { variant::SOME } else { variant::NONE }, Vec::from_iter(value))
    }

    pub fn leave_function(&self, value: Expr) -> Expr {
        self.make(Kind::Return(value.into()))
    }

    pub fn name(&mut self, name: &str) -> u32 {
        let names = &mut self.tables.names;
        names.get_index_of(name).unwrap_or_else(|| names.insert_full(name.into()).0) as u32
    }

    pub fn intern(&mut self, ty: Type) -> u32 {
        self.tables.types.insert_full(ty).0 as u32
    }

    pub fn applied(&mut self, head: u32, arguments: Vec<u32>) -> u32 {
        self.intern(Type { head, arguments, ..Type::default() })
    }

    pub fn unknown(&self) -> u32 {
        self.tables.unknown()
    }
}
