//! The reader of real Rust. It lowers a file to the tree, together with what that reaches of `libraries/rust`.
//!
//! It infers no types. Values carry theirs, so the machine finds methods, and tells a move from a copy, as it runs.

mod ahead;
mod attributes;
mod call;
mod control;
mod declare;
mod expansion;
mod expression;
mod file;
mod format;
mod function;
mod items;
mod keys;
mod link;
mod lowering;
mod macros;
mod operation;
mod pattern;
mod piece;
mod place;
mod resolve;
mod runtimes;
pub(crate) mod tables;
mod tokens;
mod types;

use std::sync::Arc;

use typed_arena::Arena;

use self::ahead::Ahead;
pub(super) use self::file::comments;
pub(super) use self::items::sources;
use self::items::{Definition, LIBRARIES, Module, PROGRAM, Space};
use self::link::{Code, Reach};
use self::lowering::Lowering;
pub(crate) use self::operation::{Operation, Operator, head, tag, variant};
use self::tables::{TUPLE_FIELDS, Variant};
use super::build::{Build, Lowered};
use super::{Error, Expr, Program, Reading, Source, Span, pasted};

/// Reads a `.rs` file as it is, in edition 2024.
pub(super) fn read(source: &Source) -> Result<Program, Error> {
    file::with_room_for(&source.text, || Ahead::with(|ahead| lower(source, ahead)))?
}

fn lower(source: &Source, ahead: &Ahead) -> Lowered<Program> {
    let (arena, leftover) = (&Arena::new(), |error| pasted::leftover(&source.text, source.syntax).unwrap_or(error));
    let (tables, variables, modules, linker, context, bodies, span, depth) = Default::default();
    let lowering = Lowering { arena, ahead, tables, variables, modules, linker, context, bodies, span, depth };
    let file = lowering.keep(file::parse(&source.text).map_err(leftover)?);
    lowering.program(file, source)
}

impl<'a> Lowering<'a> {
    fn program(mut self, file: &'a syn::File, source: &Source) -> Lowered<Program> {
        self.make_room();
        self.modules.push(Module::default());
        self.open_library(None, String::new(), None);
        self.within(Default::default(), self.somewhere_in(LIBRARIES), Self::start)?;
        let is_main = |item: &syn::Item| matches!(item, syn::Item::Fn(own) if own.sig.ident == "main");
        self.linker.is_test = !file.items.iter().any(is_main);
        self.tables.stated = file::stated_numbers(&source.text);
        self.enter(PROGRAM, &file.items)?;
        self.add_own_impls()?;
        let (body, remark) = self.main(file)?;
        self.link()?;
        self.tables.can_abort = self.linker.primitives.contains("cancels");
        self.tables.combines |= self.linker.primitives.contains("poll");
        self.tables.sees_endings = self.tables.can_abort || self.linker.primitives.contains("looks_at_ending");
        let formats = self.name("fmt");
        self.tables.holds_console = self.tables.methods_named(formats).iter().any(|own| own.is_own)
            || self.linker.primitives.contains("keeps_console");

        // The statics are kept in one variable, and each function has another.
        let mut definitions = vec![(self.variable(""), self.void())];
        for (index, code) in std::mem::take(&mut self.linker.code).into_iter().enumerate() {
            let name = self.tables.functions[index].name.clone();
            definitions.push((self.variable(&name), code.expect("all that was reached has been lowered")));
        }
        let uses = |name| self.linker.crates.contains(name);
        let model = if uses("smol") && !uses("tokio") {
            "smol"
        } else if self.makes("CurrentThread") && !self.makes("MultiThread") {
            "tokio-current-thread"
        } else {
            "tokio"
        };
        let reading = Reading {
            remark,
            changing: 1,
            known: (1..definitions.len()).collect(),
            reads_clock: self.linker.primitives.contains("now"),
            has_threads: true,
            blocks: self.linker.primitives.contains("block_for"),
            rust: Some(self.tables.into()),
            ..Reading::new(model, source)
        };
        Ok(Program {
            variables: self.variables,
            definitions,
            body,
            imports: Vec::new(),
            reading: Some(Arc::new(reading)),
        })
    }

    /// To copy these as they grow, in a small program, would take a twentieth of the time.
    fn make_room(&mut self) {
        let Self { tables, linker, modules, .. } = self;
        modules.reserve(128);
        tables.names.reserve(1024);
        tables.slots.reserve(8192);
        tables.sites.reserve(1024);
        tables.patterns.reserve(1024);
        tables.functions.reserve(512);
        linker.members.reserve(1024);
    }

    /// Declares what the machine knows by number, and the traits that are always in scope.
    fn start(&mut self) -> Lowered<()> {
        (0..TUPLE_FIELDS).for_each(|index| _ = self.name(&index.to_string()));
        head::ALL[..head::OPTION as usize].iter().for_each(|&name| _ = self.new_declaration(name.into()));
        self.tables.variants.extend((head::TUPLE..head::OPTION).map(|head| Variant {
            head,
            discriminant: Some(0),
            ..Variant::default()
        }));
        self.linker.prelude = LIBRARIES;
        if let Definition::Module(prelude) = self.required("standard::prelude", Space::Types)? {
            self.linker.prelude = prelude;
        }
        for path in &head::ALL[head::OPTION as usize..] {
            self.required(&format!("standard::{path}"), Space::Types)?;
        }
        let declared = self.tables.variants.iter().map(|own| &*own.name);
        assert!(declared.eq(variant::ALL.iter().copied()), "the libraries declare the variants in the machine's order");
        [head::OPTION, head::RESULT, head::POLL, head::PIN, head::BOX, head::VEC, head::STRING]
            .into_iter()
            .for_each(|own| self.enliven(own));
        let mut names = Vec::from_iter(self.modules[self.linker.prelude].names[0].keys().cloned());
        names.sort();
        names.iter().try_for_each(|name| self.in_module(self.linker.prelude, name, Space::Types).map(drop))?;
        self.operator_trait("Deref", "deref")?;
        if let Definition::Trait(future) = self.required("standard::future::Future", Space::Types)? {
            self.mention("poll", Reach::OfTrait(future));
        }
        Ok(())
    }

    /// Runs `main`, or else the tests. The remark is for someone who may have expected more of the file.
    fn main(&mut self, file: &'a syn::File) -> Lowered<(Expr, Option<Error>)> {
        let (mut entries, mut reports) = (Vec::new(), false);
        let paths = if self.linker.is_test { file::tests(&file.items) } else { vec![vec!["main".into()]] };
        for path in paths {
            if let Some(Definition::Function(own)) = self.resolve(PROGRAM, &path, Space::Values)? {
                let Code::Function(attributes, signature, _) = self.code_of(own)? else {
                    continue;
                };
                reports |= matches!(signature.output, syn::ReturnType::Type(..));
                if let (Some(word), Ok(None)) = (signature.asyncness, attributes::runtime(attributes)) {
                    return Err(Error::new(
                        lowering::span_of(word.span),
                        "invalid Rust: nothing runs this async function",
                    )
                    .help("put `#[tokio::main]` or `#[tokio::test]` before it"));
                }
                entries.push(self.function_value(own));
            }
        }
        let idle = Error::new(Span::default(), "this file starts none of its functions")
            .help("give it a `fn main`, or a test");
        let remark = entries.is_empty().then_some(idle);
        let judge = self.required_function(if reports { "language::cause_in" } else { "language::no_cause" })?;
        let judge = self.function_value(judge);
        let body = if self.linker.is_test || entries.is_empty() {
            let tests = self.construct(variant::ARRAY, entries);
            self.help("language::run_tests", [tests, judge])?
        } else {
            self.help("language::run_main", entries.into_iter().chain([judge]))?
        };
        Ok((body, remark))
    }
}
