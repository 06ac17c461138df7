//! The state of lowering a program, and the pieces of its tree that are Python's own.

use ruff_python_ast as ast;
use ruff_text_size::TextRange;

use super::library::Module;
use super::link::Linker;
use super::names::Scope;
use super::survey::File;
use super::{Operation, Signature, Text};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Span, Var, Variable, deeper};

pub(super) struct Lowering<'a> {
    pub text: &'a Text,
    pub path: &'a str,
    pub variables: Vec<Variable>,
    pub signatures: Vec<Signature>,
    pub linker: Linker,
    pub file: &'a File<'a>,
    /// Whether it may look attributes up by strings.
    pub reflects: bool,
    /// The library that is being lowered, unless it is the program.
    pub library: Option<&'static Module>,
    pub scopes: Vec<Scope<'a>>,
    pub span: Span,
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

impl Lowering<'_> {
    pub fn span_of(&self, range: TextRange) -> Span {
        match self.library {
            Some(module) => Span::new(range.start().into(), range.end().into()).in_file(module.file),
            None => self.text.span(range),
        }
    }

    /// Lowers something with its place as that of all that is built meanwhile.
    pub fn at<T>(&mut self, range: TextRange, lower: impl FnOnce(&mut Self) -> T) -> T {
        let span = self.span_of(range);
        let outer = std::mem::replace(&mut self.span, span);
        let lowered = deeper(|| lower(self));
        self.span = outer;
        lowered
    }

    pub fn is_missing(&self, var: Var) -> Expr {
        self.op(Operation::Is, [self.read(var), self.op(Operation::Missing, [])])
    }

    pub fn call(&self, callee: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.op(Operation::Call, Vec::from_iter([callee].into_iter().chain(arguments)))
    }

    /// A call of one of the functions in `builtins` that stand for a piece of syntax, such as `blocks.enter`.
    pub fn help(&mut self, function: &str, arguments: impl IntoIterator<Item = Expr>) -> Lowered {
        let (module, name) = function
            .rsplit_once('.')
            .map_or(("builtins".into(), function), |(file, name)| (format!("builtins.{file}"), name));
        let helper = self.required(&module, name)?;
        Ok(self.call(self.read(helper), arguments))
    }

    /// The text of a docstring, without the indentation that CPython's compiler takes off.
    pub fn docstring(&self, body: &[ast::Stmt]) -> Option<String> {
        let text = body.first().filter(|_| self.library.is_none())?.as_expr_stmt()?.value.as_string_literal_expr()?;
        let lines = Vec::from_iter(text.value.to_str().split('\n'));
        let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let margin = lines[1..].iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min();
        let rest = lines[1..].iter().map(|line| &line[indent(line).min(margin.unwrap_or(0))..]);
        Some(Vec::from_iter([lines[0].trim_start_matches(' ')].into_iter().chain(rest)).join("\n"))
    }
}
