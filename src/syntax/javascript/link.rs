//! Brings in what a program can reach of `libraries/javascript`: definition by definition, and member by member.

use std::sync::OnceLock;

use oxc_ast::ast::{self, Declaration, ImportDeclarationSpecifier, Statement};
use oxc_span::{GetSpan, SourceType};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Role;
use super::class::Open;
use super::file::File;
use super::lowering::Lowering;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Error, Expr, Library, Source, Syntax, Var};

/// Each file's path and text.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/javascript.rs"));

/// The files, for showing a place in one.
pub(in crate::syntax) fn sources() -> &'static [Library] {
    let library = |&(path, text): &(&str, &str)| Library {
        name: path.into(),
        source: Source::new(path, text, Syntax::TypeScript),
    };
    static ALL: OnceLock<Vec<Library>> = OnceLock::new();
    ALL.get_or_init(|| FILES.iter().map(library).collect())
}

/// What a name at the top level of a library stands for.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Function(&'a ast::Function<'a>),
    Class(&'a ast::Class<'a>),
    Value(&'a ast::VariableDeclarator<'a>),
    /// A relative path, and a name there.
    Import(&'a str, &'a str),
    Linked(Var),
}

#[derive(Default)]
pub(super) struct Linker<'a> {
    pub definitions: Vec<(Var, Expr)>,
    /// The top-level variables that reached code assigns.
    pub assigned: FxHashSet<Var>,
    pub reads_clock: bool,
    /// The names of properties that reached code can look up.
    mentioned: FxHashSet<&'a str>,
    pending: Vec<Work<'a>>,
    /// Each with its file.
    classes: Vec<(usize, Open<'a>)>,
    /// The members that are left out until their name is mentioned.
    dormant: FxHashMap<&'a str, Vec<Work<'a>>>,
}

enum Work<'a> {
    Definition(usize, Entry<'a>, Var),
    /// A member of a class, by their places.
    Member(usize, usize),
}

impl<'a> Lowering<'a> {
    pub fn mention(&mut self, name: &'a str) {
        if self.linker.mentioned.insert(name) {
            self.linker.pending.extend(self.linker.dormant.remove(name).into_iter().flatten());
        }
    }

    /// A definition that the reader itself relies on.
    pub fn required(&mut self, module: &str, name: &str) -> Lowered<Var> {
        self.export(module, name)?.map_or_else(|| self.error(format!("the library `{module}` lacks `{name}`")), Ok)
    }

    /// A top-level name of the library with a path, which has no extension.
    pub fn export(&mut self, module: &str, name: &str) -> Lowered<Option<Var>> {
        match FILES.iter().position(|(path, _)| path.strip_suffix(".ts") == Some(module)) {
            Some(index) => self.top_level_name(index + 1, name),
            None => self.error(format!("there is no library `{module}`")),
        }
    }

    pub fn top_level_name(&mut self, file: usize, name: &str) -> Lowered<Option<Var>> {
        let Some((&name, &entry)) = self.library(file)?.entries.get_key_value(name) else { return Ok(None) };
        let var = match entry {
            Entry::Linked(var) => return Ok(Some(var)),
            Entry::Import(from, original) => self.required(&beside(FILES[file - 1].0, from), original)?,
            _ => {
                let (outer, span) = (std::mem::replace(&mut self.current, file), entry.span());
                let var = self.at(span, |this| Ok(this.variable(name)))?;
                self.current = outer;
                self.linker.pending.push(Work::Definition(file, entry, var));
                var
            }
        };
        self.library(file)?.entries.insert(name, Entry::Linked(var));
        Ok(Some(var))
    }

    fn library(&mut self, file: usize) -> Lowered<&mut File<'a>> {
        self.files.resize_with(self.files.len().max(file + 1), || None);
        match &mut self.files[file] {
            Some(parsed) => Ok(parsed),
            place => {
                let parsed = File::parse(self.arena, FILES[file - 1].1, SourceType::ts().with_module(true), false);
                let mut parsed = parsed.map_err(|error| Error { span: error.span.in_file(file), ..error })?;
                parsed.program.body.iter().for_each(|statement| enter(statement, &mut parsed.entries));
                Ok(place.insert(parsed))
            }
        }
    }

    /// Lowers all that has been reached, and all that that reaches.
    pub fn link(&mut self) -> Lowered<()> {
        while let Some(work) = self.linker.pending.pop() {
            match work {
                Work::Definition(file, entry, var) => {
                    self.current = file;
                    self.at(entry.span(), |this| this.define(entry, var))?;
                }
                Work::Member(class, index) => {
                    self.current = self.linker.classes[class].0;
                    let member = self.library_member(&self.linker.classes[class].1.head(), index)?;
                    self.linker.classes[class].1.members[index] = Some(member);
                }
            }
        }
        for (file, open) in std::mem::take(&mut self.linker.classes) {
            self.current = file;
            let definition = self.close_library_class(open)?;
            self.linker.definitions.push(definition);
        }
        Ok(())
    }

    fn define(&mut self, entry: Entry<'a>, var: Var) -> Lowered<()> {
        let name = self.variables[var.0 as usize].name.clone();
        let name = name.strip_suffix('_').unwrap_or(&name);
        let value = match entry {
            Entry::Function(function) => self.function(function, name, Role::Method, None)?,
            Entry::Value(ast::VariableDeclarator { init: Some(value), .. }) => self.named_value(value, name)?,
            Entry::Class(class) => {
                let (open, place) = (self.open_library_class(class, name, var)?, self.linker.classes.len());
                for (index, name) in open.names() {
                    match name.filter(|name| !self.linker.mentioned.contains(name)) {
                        Some(name) => self.linker.dormant.entry(name).or_default().push(Work::Member(place, index)),
                        None => self.linker.pending.push(Work::Member(place, index)),
                    }
                }
                self.linker.classes.push((self.current, open));
                return Ok(());
            }
            _ => self.void(),
        };
        self.linker.definitions.push((var, value));
        Ok(())
    }
}

impl Entry<'_> {
    fn span(self) -> oxc_span::Span {
        match self {
            Self::Function(own) => own.span(),
            Self::Class(own) => own.span(),
            Self::Value(own) => own.span(),
            Self::Import(..) | Self::Linked(_) => oxc_span::SPAN,
        }
    }
}

fn enter<'a>(statement: &'a Statement<'a>, entries: &mut FxHashMap<&'a str, Entry<'a>>) {
    let declaration = match statement {
        Statement::ImportDeclaration(import) => {
            for specifier in import.specifiers.iter().flatten() {
                if let ImportDeclarationSpecifier::ImportSpecifier(own) = specifier {
                    entries.insert(
                        own.local.name.as_str(),
                        Entry::Import(import.source.value.as_str(), own.imported.name().as_str()),
                    );
                }
            }
            None
        }
        Statement::ExportFromDeclaration(export) => {
            let from =
                |own: &'a ast::ExportSpecifier| Entry::Import(export.source.value.as_str(), own.local.name().as_str());
            entries.extend(export.specifiers.iter().map(|own| (own.exported.name().as_str(), from(own))));
            None
        }
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    };
    let name = |id: Option<&'a ast::BindingIdentifier>| id.map_or("", |own| own.name.as_str());
    match declaration {
        Some(Declaration::FunctionDeclaration(own)) => _ = entries.insert(name(own.id.as_ref()), Entry::Function(own)),
        Some(Declaration::ClassDeclaration(own)) => _ = entries.insert(name(own.id.as_ref()), Entry::Class(own)),
        Some(Declaration::VariableDeclaration(all)) => entries
            .extend(all.declarations.iter().map(|own| (name(own.id.get_binding_identifier()), Entry::Value(own)))),
        _ => {}
    }
}

/// The library that a relative path in another one leads to.
fn beside(importer: &str, relative: &str) -> String {
    let mut parts = Vec::from_iter(importer.split('/'));
    parts.pop();
    for part in relative.trim_end_matches(".ts").split('/').filter(|&part| part != ".") {
        if part == ".." { _ = parts.pop() } else { parts.push(part) }
    }
    parts.join("/")
}
