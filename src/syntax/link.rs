//! Makes one tree of a program and of what it uses from its libraries, and takes that apart again for printing.

use std::mem::take;

use foldhash::{HashMap, HashSet};

use super::library::imports;
use super::scope::Scope;
use super::{Error, Expr, Grammar, Import, Kind, Program, Source, Span, Syntax, Var, Variable};
use super::{javascript, limits, pasted, pseudo, python, rust, sexp};

impl Grammar {
    /// Reads a program that uses these forms, with what it uses of its libraries.
    pub fn link(&self, source: &Source) -> Result<Program, Error> {
        source.check_size().map_err(|cause| Error::new(Span::default(), cause))?;
        if source.syntax == Syntax::Python {
            return limits::check_length(&source.text).and_then(|()| limits::with_room(|| python::read(source)));
        } else if source.syntax.is_for_node() {
            return javascript::read(source);
        } else if source.syntax == Syntax::Rust {
            return rust::read(source);
        }
        let (variables, definitions, exports, open) = Default::default();
        let mut linker = Linker { grammar: self, source, variables, definitions, exports, open };
        limits::with_room(|| {
            let mut program = linker.read(source, 0)?;
            let used = reachable(&program, &linker.definitions);
            program.definitions.splice(..0, linker.definitions.into_iter().filter(|(var, _)| used.contains(var)));
            Ok(program)
        })
    }
}

struct Linker<'a> {
    grammar: &'a Grammar,
    source: &'a Source,
    /// Those of the libraries that have been read. Each file numbers its own after them.
    variables: Vec<Variable>,
    definitions: Vec<(Var, Expr)>,
    /// By the name of the library.
    exports: HashMap<&'a str, Vec<Var>>,
    /// The libraries that wait for one of their imports to be read.
    open: Vec<&'a str>,
}

impl Linker<'_> {
    /// One file's own definitions, after those that it imports have been set aside.
    fn read(&mut self, Source { text, syntax, .. }: &Source, file: usize) -> Result<Program, Error> {
        let mut imports = imports(text, *syntax)?;
        for import in &mut imports {
            import.exports = self.library(import)?;
        }
        let names = self.names(&imports, *syntax)?;
        let visible = names.iter().map(|(name, (var, _))| (name.as_str(), *var));
        let scope = Scope::importing(take(&mut self.variables), &self.definitions, visible, file > 0);
        let program = limits::read_within(text, || match syntax {
            Syntax::Sexp => sexp::read(text, self.grammar, scope),
            Syntax::Await => pseudo::read(text, self.grammar, scope),
            _ => Err(Error::new(Span::default(), "a library cannot be in a real language")),
        });
        let program = program
            .map_err(|error| pasted::leftover(text, *syntax).unwrap_or_else(|| self.hint(error, text, &imports)))?;
        check_ownership(&program, &names)?;
        Ok(Program { imports, ..program })
    }

    /// What a library exports. It is read when it is first imported.
    fn library(&mut self, import: &Import) -> Result<Vec<Var>, Error> {
        let found = (1..).zip(self.source.at_hand()).find(|(_, library)| library.name == import.name);
        let (file, library) = found.ok_or_else(|| import.missing(self.source))?;
        if let Some(exports) = self.exports.get(&*library.name) {
            return Ok(exports.clone());
        }
        if let Some(first) = self.open.iter().position(|name| *name == import.name) {
            let circle = [&self.open[first..], &[&*import.name]].concat().join(" imports ");
            return Err(Error::new(import.span, format!("libraries import one another in a circle: {circle}"))
                .help("move what they share into a library of its own"));
        }
        self.open.push(&library.name);
        let Program { mut variables, mut definitions, .. } = self.read(&library.source, file).map_err(|error| {
            let notes = error.notes.into_iter().map(|(span, remark)| (span.in_file(file), remark)).collect();
            Error { span: error.span.in_file(file), notes, ..error }.note(import.span, "imported here")
        })?;
        self.open.pop();
        variables.iter_mut().for_each(|variable| variable.span = variable.span.in_file(file));
        definitions.iter_mut().for_each(|(_, value)| value.rewrite(&|expr| expr.span = expr.span.in_file(file)));
        let is_public = |Variable { name, .. }: &Variable| name != "main" && !name.starts_with('_');
        let exports = definitions.iter().map(|(var, _)| *var).filter(|var| is_public(&variables[var.0 as usize]));
        let exports = Vec::from_iter(exports);
        self.exports.insert(&library.name, exports.clone());
        self.variables = variables;
        self.definitions.extend(definitions);
        Ok(exports)
    }

    fn names(&self, imports: &[Import], syntax: Syntax) -> Result<Names, Error> {
        let mut names = Names::default();
        for (import, &var) in imports.iter().flat_map(|import| import.exports.iter().map(move |var| (import, var))) {
            let Variable { name, span } = &self.variables[var.0 as usize];
            if let Some((other, first)) = names.insert(spelled(import, name, syntax), (var, import.name.clone())) {
                return Err(Error::new(import.span, format!("`{first}` and `{}` both define `{name}`", import.name))
                    .note(self.variables[other.0 as usize].span, "here")
                    .note(*span, "and here")
                    .help(RENAME));
            }
        }
        Ok(names)
    }

    /// Adds the library that has a name which is not defined.
    fn hint(&self, error: Error, text: &str, imports: &[Import]) -> Error {
        let name = text.get(error.span.start as usize..error.span.end as usize).unwrap_or_default();
        let (is_unbound, header) = (error.message == format!("`{name}` is not defined"), format!("fn {name}("));
        match self.source.at_hand().find(|library| is_unbound && library.source.text.contains(&header)) {
            Some(library) if imports.iter().all(|import| import.name != library.name) => {
                error.help(format!("the library `{}` has it; import that", library.name))
            }
            _ => error,
        }
    }
}

/// Each imported name's variable, and the library that it is from.
type Names = HashMap<String, (Var, String)>;

const RENAME: &str = "rename one; a library keeps a name that starts with `_` to itself";

/// Refuses to define an imported name again, or to assign it, which could be meant to make a local variable.
fn check_ownership(program: &Program, names: &Names) -> Result<(), Error> {
    let variable = |var: Var| &program.variables[var.0 as usize];
    for Variable { name, span } in program.definitions.iter().map(|(var, _)| variable(*var)) {
        if let Some((other, library)) = names.get(name) {
            let error = Error::new(*span, format!("`{name}` is defined here, and by the library `{library}`"));
            return Err(error.note(variable(*other).span, "the library's").help(RENAME));
        }
    }
    let assigned = |expr: &Expr| match expr.kind {
        Kind::Set(var, _) => Some((variable(var), expr.span)).filter(|(own, _)| own.span.is_in_library()),
        _ => None,
    };
    let Some((Variable { name, span }, place)) =
        program.roots().flat_map(|root| root.walk(|_| true)).find_map(assigned)
    else {
        return Ok(());
    };
    Err(Error::new(place, format!("`{name}` is a library's, and only that can assign it"))
        .note(*span, "it is this")
        .help(format!("for a variable of your own, write `let {name} = value`")))
}

/// The variables that a program mentions, and those that their definitions in libraries do.
fn reachable(program: &Program, definitions: &[(Var, Expr)]) -> HashSet<Var> {
    let values: HashMap<_, _> = definitions.iter().map(|(var, value)| (*var, value)).collect();
    let (mut used, mut pending) = (HashSet::default(), Vec::from_iter(program.roots().filter(|_| !values.is_empty())));
    while let Some(root) = pending.pop() {
        for expr in root.walk(|_| true) {
            if let Kind::Var(var) | Kind::Set(var, _) = expr.kind {
                pending.extend(values.get(&var).filter(|_| used.insert(var)));
            }
        }
    }
    used
}

/// What a file calls a library's variable. The calculus keeps its own words, so there `reset` is `barrier/reset`.
fn spelled(import: &Import, name: &str, syntax: Syntax) -> String {
    if syntax == Syntax::Sexp && sexp::is_predefined(name) { format!("{}/{name}", import.name) } else { name.into() }
}

/// The lines that import a program's libraries, and the program without what it has from them.
pub(super) fn unlink(program: &Program, syntax: Syntax) -> Result<(String, Program), Error> {
    let (mut lines, mut own) = (String::new(), program.clone());
    own.definitions.retain(|(_, value)| !value.span.is_in_library());
    let words = own.roots().flat_map(|root| root.walk(|_| true)).filter(|_| syntax == Syntax::Await);
    let words: HashSet<_> = words.filter_map(pseudo::needed_word).collect();
    for import @ Import { name: library, span, exports } in &program.imports {
        for (var, name) in exports.iter().map(|&var| (var, program.name(var))) {
            if words.contains(name) {
                return Err(Error::new(
                    *span,
                    format!("in pseudocode, this library's `{name}` would hide the built-in one"),
                ));
            }
            own.variables[var.0 as usize].name = spelled(import, name, syntax);
        }
        lines += &if syntax == Syntax::Sexp { format!("(import {library})\n") } else { format!("import {library}\n") };
    }
    Ok((if lines.is_empty() { lines } else { lines + "\n" }, own))
}

impl Expr {
    /// The names of the members of every class in it.
    pub(crate) fn members(&self) -> impl Iterator<Item = &str> {
        let classes =
            self.walk(|_| true).filter_map(|part| if let Kind::Class(_, own) = &part.kind { Some(own) } else { None });
        classes.flatten().map(|(name, _)| name.as_str())
    }
}
