//! The reader of real JavaScript and TypeScript. It lowers a file to the tree, together with what that reaches of
//! `libraries/javascript`.

mod call;
mod class;
mod counting;
mod expression;
mod file;
mod function;
mod link;
mod literal;
mod loops;
mod lowering;
mod names;
mod operation;
mod pattern;
mod place;
mod statement;

use std::sync::Arc;

use oxc_allocator::Allocator;

use self::file::File;
pub(super) use self::file::comments;
pub(super) use self::link::sources;
use self::lowering::Lowering;
pub(crate) use self::operation::{GETTER, HIDDEN, Known, Makes, Name, Operation, Operator, Role, SETTER, Shape};
use super::{Error, Expr, Program, Reading, Source, Span, pasted};
use crate::syntax::build::{Build, Lowered};

/// Reads a `.js`, `.cjs`, `.mjs` or `.ts` file as it is.
pub(super) fn read(source: &Source) -> Result<Program, Error> {
    file::with_room_for(&source.text, || {
        let arena = Allocator::default();
        let leftover = || pasted::leftover(&source.text, source.syntax);
        // A fenced program would parse, as three templates.
        let is_fenced = source.text.trim_start_matches('\u{feff}').trim_start().starts_with("```");
        is_fenced.then(leftover).flatten().map_or(Ok(()), Err)?;
        let file = File::of_program(&arena, source).map_err(|error| leftover().unwrap_or(error))?;
        Lowering::new(&arena, file).program(source)
    })?
}

impl Lowering<'_> {
    fn program(mut self, source: &Source) -> Lowered<Program> {
        operation::NAMES.iter().for_each(|name| self.mention(name));
        let known =
            operation::KNOWN.iter().map(|(module, name)| self.required(module, name)).collect::<Lowered<Vec<_>>>()?;
        self.linker.assigned.insert(known[Known::Changed as usize]);
        let body = self.main()?;
        let remark = self.remark();
        self.link()?;

        let reads_clock = self.linker.reads_clock;
        let mut definitions = self.linker.definitions;
        let (changing, known) = Reading::arrange(&mut definitions, &self.linker.assigned, &known);
        let reading = Reading {
            remark,
            changing,
            known,
            reads_clock,
            shapes: self.shapes,
            names: operation::NAMES.iter().map(|&name| name.into()).collect(),
            ..Reading::new("node", source)
        };
        Ok(Program {
            variables: self.variables,
            definitions,
            body,
            imports: Vec::new(),
            reading: Some(Arc::new(reading)),
        })
    }

    fn main(&mut self) -> Lowered<Expr> {
        let is_module = self.file().program.source_type.is_module();
        let main = self.top_level()?;
        match is_module {
            true => self.help("node/loop.runModule", [main, self.boolean(self.awaits_at_top)]),
            false => self.help("node/loop.runScript", [main]),
        }
    }

    /// What to tell someone who may have expected more of the file.
    fn remark(&self) -> Option<Error> {
        const WORDS: [&str; 9] = [
            "async",
            "await",
            "Promise",
            "setTimeout",
            "setInterval",
            "setImmediate",
            "nextTick",
            "queueMicrotask",
            "AbortSignal",
        ];
        let text = self.file().program.source_text;
        if !WORDS.iter().any(|word| text.contains(word)) {
            return Some(Error::new(
                Span::default(),
                "this file has no async code, so nothing in it depends on a runtime",
            ));
        }
        let (name, span) = self.file().idle_function()?;
        let error = Error::new(self.span_of(span), "this file starts none of its functions");
        Some(error.help(format!("end it with a line such as `{name}()`")))
    }
}
