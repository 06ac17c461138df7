//! A parsed file, with its scopes.

use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::SourceType;
use rustc_hash::FxHashMap;

use super::link::Entry;
use super::names::Binding;
use crate::syntax::{Error, MAX_DEPTH, Source, Span, Syntax};

const MOST_BYTES: usize = 1 << 20;
/// The most stack that the parser takes for one token. It has no limit of its own.
const STACK_PER_TOKEN: usize = if cfg!(debug_assertions) { 8 << 10 } else { 2 << 10 };

pub(super) struct File<'a> {
    pub program: &'a ast::Program<'a>,
    pub scoping: Scoping,
    /// By symbol, for those that have been met.
    pub bindings: Vec<Option<Binding>>,
    /// A library's top-level names.
    pub entries: FxHashMap<&'a str, Entry<'a>>,
}

/// Works on a text with stack enough for however it is nested, unless it is past a limit.
pub(super) fn with_room_for<T>(text: &str, work: impl FnOnce() -> T) -> Result<T, Error> {
    if text.len() > MOST_BYTES {
        return Err(Error::new(Span::default(), format!("the source is longer than {} MiB", MOST_BYTES >> 20)));
    }
    let (mut depth, mut tokens, mut last) = (0_usize, 0, b' ');
    for (at, byte) in text.bytes().enumerate() {
        tokens += usize::from(byte.is_ascii_punctuation() || last.is_ascii_whitespace() && !byte.is_ascii_whitespace());
        depth = (depth + usize::from(b"([{".contains(&byte))).saturating_sub(usize::from(b")]}".contains(&byte)));
        if depth > MAX_DEPTH {
            return Err(Error::new(
                Span::new(at, at + 1),
                format!("the program is nested more than {MAX_DEPTH} levels deep"),
            ));
        }
        last = byte;
    }
    Ok(stacker::grow((8 << 20) + tokens * STACK_PER_TOKEN, work))
}

/// Where a text's comments of one line are.
pub(in crate::syntax) fn comments(text: &str) -> Vec<Span> {
    let find = || {
        let arena = Allocator::default();
        let comments = Parser::new(&arena, text, SourceType::ts()).parse().program.comments;
        comments
            .iter()
            .filter(|own| own.is_line())
            .map(|own| Span::new(own.span.start as usize, own.span.end as usize))
            .collect()
    };
    with_room_for(text, find).unwrap_or_default()
}

impl<'a> File<'a> {
    /// As in Node, a file whose name does not say what it is is a module only if it cannot be a script.
    pub fn of_program(arena: &'a Allocator, source: &'a Source) -> Result<Self, Error> {
        let kind = if source.syntax == Syntax::TypeScript { SourceType::ts() } else { SourceType::mjs() };
        let parse = |kind| Self::parse(arena, &source.text, kind, true);
        let (script, module) = (|| parse(kind.with_commonjs(true)), || parse(kind.with_module(true)));
        match source.name.rsplit('.').next().unwrap_or_default() {
            "cjs" | "cts" => script(),
            "mjs" | "mts" => module(),
            _ => match script() {
                Ok(file) if !file.program.body.iter().any(is_only_for_modules) => Ok(file),
                Ok(_) => module(),
                Err(first) => {
                    module().map_err(|second| if second.span.start > first.span.start { second } else { first })
                }
            },
        }
    }

    pub fn parse(arena: &'a Allocator, text: &'a str, kind: SourceType, is_checked: bool) -> Result<Self, Error> {
        let options = ParseOptions { parse_regular_expression: is_checked, ..ParseOptions::default() };
        let parsed = Parser::new(arena, text, kind).with_options(options).parse();
        let program = &*arena.alloc(parsed.program);
        let built = SemanticBuilder::new_compiler().with_check_syntax_error(is_checked).build(program);
        if let Some(problem) = parsed.diagnostics.iter().chain(built.diagnostics.iter()).next() {
            let place = problem.labels.iter().find(|own| own.primary()).or(problem.labels.last());
            let span = place
                .map_or(Span::default(), |own| Span::new(own.offset() as usize, (own.offset() + own.len()) as usize));
            let language = if kind.is_typescript() { "TypeScript" } else { "JavaScript" };
            let help = (problem.message.starts_with("`await` is only allowed"))
                .then(|| "write `async` before the function that this is in, and `await` its calls".into());
            return Err(Error { help, ..Error::new(span, format!("invalid {language}: {}", problem.message)) });
        }
        let scoping = built.semantic.into_scoping();
        Ok(Self { program, bindings: vec![None; scoping.symbols_len()], scoping, entries: FxHashMap::default() })
    }

    /// The last function, if the file only declares things and calls nothing.
    pub fn idle_function(&self) -> Option<(&'a str, oxc_span::Span)> {
        let is_inert = |statement: &Statement| match statement {
            Statement::VariableDeclaration(own) => {
                own.declarations.iter().flat_map(|own| &own.init).all(|own| own.is_function() || own.is_literal())
            }
            _ => {
                statement.is_declaration()
                    || matches!(statement, Statement::ImportDeclaration(_) | Statement::EmptyStatement(_))
            }
        };
        let name = |statement: &'a Statement<'a>| match statement {
            Statement::FunctionDeclaration(own) => own.id.as_ref(),
            Statement::VariableDeclaration(own) => own
                .declarations
                .iter()
                .find(|own| own.init.as_ref().is_some_and(|own| own.is_function()))?
                .id
                .get_binding_identifier(),
            _ => None,
        };
        let last = self.program.body.iter().rev().find_map(name).filter(|_| self.program.body.iter().all(is_inert))?;
        Some((last.name.as_str(), last.span))
    }
}

/// Whether a statement is still an `import` or an `export` once types are erased.
fn is_only_for_modules(statement: &Statement) -> bool {
    match statement {
        Statement::ImportDeclaration(own) => own.import_kind.is_value(),
        Statement::ExportDeclaration(own) => !own.declaration.is_typescript_syntax(),
        _ => statement.is_module_declaration(),
    }
}
