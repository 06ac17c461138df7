//! The state of lowering a program, and the pieces of its tree that are JavaScript's own.

use oxc_allocator::Allocator;
use oxc_semantic::ScopeId;

use super::file::File;
use super::function::Frame;
use super::link::Linker;
use super::{Operation, Operator, Shape};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Catches, Error, Expr, Handler, Kind, MAX_DEPTH, Span, Truth, Var, Variable, deeper};

pub(super) struct Lowering<'a> {
    pub arena: &'a Allocator,
    /// By their numbers in a span, once they have been parsed. The program is the first.
    pub files: Vec<Option<File<'a>>>,
    pub current: usize,
    pub variables: Vec<Variable>,
    pub shapes: Vec<Shape>,
    pub linker: Linker<'a>,
    /// The functions, the scopes and the classes' private names around what is being lowered.
    pub frames: Vec<Frame<'a>>,
    pub scopes: Vec<ScopeId>,
    pub private_names: Vec<(&'a str, Var)>,
    pub awaits_at_top: bool,
    pub span: Span,
    depth: usize,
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
}

impl<'a> Lowering<'a> {
    pub fn new(arena: &'a Allocator, program: File<'a>) -> Self {
        let (variables, shapes, linker, frames, scopes, private_names, span) = Default::default();
        let files = vec![Some(program)];
        Self {
            arena,
            files,
            current: 0,
            variables,
            shapes,
            linker,
            frames,
            scopes,
            private_names,
            awaits_at_top: false,
            span,
            depth: 0,
        }
    }

    pub fn file(&self) -> &File<'a> {
        self.files[self.current].as_ref().expect("a file is parsed before it is lowered")
    }

    pub fn file_mut(&mut self) -> &mut File<'a> {
        self.files[self.current].as_mut().expect("a file is parsed before it is lowered")
    }

    pub fn in_library(&self) -> bool {
        self.current > 0
    }

    pub fn span_of(&self, span: oxc_span::Span) -> Span {
        Span::new(span.start as usize, span.end as usize).in_file(self.current)
    }

    pub fn source(&self, span: oxc_span::Span) -> &'a str {
        span.source_text(self.file().program.source_text)
    }

    /// Lowers something with its place as that of all that is built meanwhile.
    pub fn at<T>(&mut self, span: oxc_span::Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let span = self.span_of(span);
        if self.depth > MAX_DEPTH {
            return Err(Error::new(span, format!("the program is nested more than {MAX_DEPTH} levels deep")));
        }
        let outer = std::mem::replace(&mut self.span, span);
        self.depth += 1;
        let lowered = deeper(|| lower(self));
        (self.span, self.depth) = (outer, self.depth - 1);
        lowered
    }

    pub fn maybe_string(&self, text: Option<String>) -> Expr {
        self.make(text.map_or(Kind::Void, Kind::Str))
    }

    pub fn binary(&self, operator: Operator, left: Expr, right: Expr) -> Expr {
        self.op(Operation::Binary, [left, right, self.number(operator as i64)])
    }

    pub fn any(&self, tests: Vec<Expr>) -> Expr {
        self.make(Kind::Or(tests, Truth::Calculus))
    }

    pub fn is_undefined(&self, var: Var) -> Expr {
        self.op(Operation::Same, [self.read(var), self.void()])
    }

    /// Whether a hidden slot of a variable's value is set.
    pub fn has_slot(&self, var: Var, name: &str) -> Expr {
        self.op(Operation::Truth, [self.op(Operation::Slot, [self.read(var), self.string(name)])])
    }

    pub fn catching(&mut self, body: Expr, handler: impl FnOnce(&mut Self, Var) -> Lowered) -> Lowered {
        let var = self.variable("");
        let handler = Handler { catches: Catches::All, var, body: handler(self, var)? };
        Ok(self.make(Kind::Try(body.into(), vec![handler])))
    }

    pub fn call_on(&self, callee: Expr, receiver: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.op(Operation::Call, Vec::from_iter([self.void(), callee, receiver].into_iter().chain(arguments)))
    }

    pub fn kernel(&self, name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.op(Operation::Primitive, Vec::from_iter(arguments.into_iter().chain([self.string(name)])))
    }

    /// A call of a library's function that stands for a piece of syntax, such as `language/async.wait`.
    pub fn help(&mut self, function: &str, arguments: impl IntoIterator<Item = Expr>) -> Lowered {
        let (module, name) = function.rsplit_once('.').unwrap_or_default();
        let helper = self.required(module, name)?;
        Ok(self.call_on(self.read(helper), self.void(), arguments))
    }

    pub fn failure(&mut self, class: &str, message: &str) -> Lowered {
        self.help("language/failures.fail", [self.string(class), self.string(message)])
    }

    /// Refuses syntax with which Node would not even start the program.
    pub fn unread<T>(&self, what: &str, advice: &str) -> Lowered<T> {
        Err(Error::new(self.span, format!("{what} is not modelled")).help(advice))
    }
}
