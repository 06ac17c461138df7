//! The reader of real Python. It lowers a file to the tree, together with what that reaches of `libraries/python`.

mod class;
mod display;
mod expression;
mod function;
mod handling;
mod import;
mod library;
mod link;
mod lowering;
mod names;
mod operation;
mod pattern;
mod piece;
mod statement;
mod survey;
mod text;

use std::sync::Arc;

use ruff_python_ast::Stmt;

pub(super) use self::library::sources;
use self::link::Target;
use self::lowering::Lowering;
use self::names::{Binding, Region};
pub(crate) use self::operation::{Known, Makes, Name, Operation, Operator, PRIVATE, Signature};
use self::survey::{Block, Bound, File};
use self::text::Text;
use super::{Error, MAX_DEPTH, Program, Reading, Source, Span, Statement, Var, pasted};
use crate::syntax::build::{Build, Lowered};

/// Reads a `.py` file as it is.
pub(super) fn read(source: &Source) -> Result<Program, Error> {
    let text = Text::new(&source.text);
    let body = text.parse().map_err(|error| pasted::leftover(&source.text, source.syntax).unwrap_or(error))?;
    let file = File::of(&body);
    if let Some(range) = file.too_deep {
        let error = Error::new(text.span(range), format!("the program is nested more than {MAX_DEPTH} levels deep"));
        // Dropping such a tree could overflow the stack.
        std::mem::forget(body);
        return Err(error);
    }
    let mut lowering = Lowering {
        text: &text,
        path: &source.name,
        variables: Vec::new(),
        signatures: Vec::new(),
        linker: link::Linker::new(),
        file: &file,
        reflects: source.text.contains("attr") || source.text.contains("methodcaller"),
        library: None,
        scopes: Vec::new(),
        span: Span::default(),
    };
    let model = lowering.model()?;
    library::parsing_ahead(|ahead| {
        lowering.linker.ahead = ahead;
        lowering.program(source, &body, model)
    })
}

impl<'a> Lowering<'a> {
    fn program(&mut self, source: &Source, body: &'a [Stmt], model: &'static str) -> Lowered<Program> {
        let file = self.file;
        let known =
            operation::KNOWN.iter().map(|(module, name)| self.required(module, name)).collect::<Lowered<Vec<Var>>>()?;
        self.linker.assigned.insert(known[Known::Watched as usize]);
        self.open_module(body, file)?;
        let run = self.body(body)?;
        let run = self.catching(run, |this, error| this.help("lifetimes.finish", [this.read(error)]))?;
        let finish = self.help("lifetimes.finish", [self.void()])?;
        let body = self.block(vec![Statement::Do(run)], finish);
        let injector = file.first_async.filter(|_| file.packages.iter().any(|&(name, _)| name == model));
        let injector = injector.map(|_| self.required(&format!("{model}._injection"), "Injection")).transpose()?;
        self.link()?;

        let remark = self.remark(file);
        let (mut definitions, wanted) =
            (std::mem::take(&mut self.linker.definitions), [&known, injector.as_slice()].concat());
        let (changing, mut known) = Reading::arrange(&mut definitions, &self.linker.assigned, &wanted);
        let reading = Reading {
            remark,
            changing,
            collects_tasks: injector.is_some() && model == "asyncio",
            injector: injector.and_then(|_| known.pop()),
            known,
            signatures: std::mem::take(&mut self.signatures),
            finalises: file.finalises,
            reads_clock: self.linker.uses("now"),
            has_threads: self.linker.uses("thread"),
            names: self.linker.names(),
            ..Reading::new(model, source)
        };
        let variables = std::mem::take(&mut self.variables);
        Ok(Program { variables, definitions, body, imports: Vec::new(), reading: Some(Arc::new(reading)) })
    }

    fn model(&self) -> Lowered<&'static str> {
        let file = self.file;
        let import =
            |name| file.packages.iter().find(|&&(own, _)| own == name).map(|&(_, range)| self.text.span(range));
        match (import("asyncio"), import("trio")) {
            (Some(asyncio), Some(trio)) => {
                Err(Error::new(trio, "a program that uses both asyncio and Trio is not modelled")
                    .note(asyncio, "this imports asyncio")
                    .help("give each its own file; `diff` compares the two"))
            }
            (_, trio) => Ok(if trio.is_some() { "trio" } else { "asyncio" }),
        }
    }

    /// What to tell someone who may have expected more of the file.
    fn remark(&self, file: &File) -> Option<Error> {
        let Some(function) = file.first_async else {
            let message = "this file has no async code, so nothing in it depends on a runtime";
            return (!file.starts && !self.linker.uses("thread")).then(|| Error::new(Span::default(), message));
        };
        let help = format!("end it with a line such as `asyncio.run({function}())`");
        (!file.starts).then(|| {
            Error::new(self.text.span(function.range), "this file starts none of its async functions").help(help)
        })
    }

    /// Gives each of the program's top-level names a definition. One that hides a built-in is that until it is assigned.
    fn open_module(&mut self, body: &'a [Stmt], file: &File<'a>) -> Lowered<()> {
        let mut block = Block::of(body);
        self.check_declarations(&block)?;
        block.names.extend(file.globals.iter().map(|name| (name.as_str(), (Bound::Local, name.range))));
        self.enter(Region::Module, String::new());
        for (&name, (bound, range)) in &block.names {
            let binding = self.at(*range, |this| match *bound {
                Bound::Nonlocal => this.error("`nonlocal` can only be in a function"),
                Bound::Import(module, member) if !block.is_late(*range) => Ok(Binding::Import(module, member, None)),
                Bound::Local | Bound::Global | Bound::Import(..) => {
                    let first = match this.predefined(name)? {
                        Some(Target::Variable(var)) => this.read(var),
                        _ => this.op(Operation::Unbound, []),
                    };
                    let var = this.variable(name);
                    this.linker.definitions.push((var, first));
                    this.linker.assigned.insert(var);
                    Ok(Binding::of(bound, var))
                }
            })?;
            self.scope().names.insert(name, binding);
        }
        Ok(())
    }
}
