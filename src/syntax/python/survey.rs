//! What must be known of a block before it is lowered.

use indexmap::IndexMap;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::syntax::{MAX_DEPTH, deeper};

/// How a block binds a name.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Bound<'a> {
    Local,
    Global,
    Nonlocal,
    /// Only ever to this module, or to this member of it.
    Import(&'a str, Option<&'a str>),
}

/// The names of one function, class or module, and what its own code has.
#[derive(Default)]
pub(super) struct Block<'a> {
    pub names: IndexMap<&'a str, (Bound<'a>, TextRange), FxBuildHasher>,
    pub yields: bool,
    pub awaits: bool,
    pub cleans_up: bool,
    /// Whether a `return`, a `break` or a `continue` may leave it.
    pub jumps: bool,
    /// A name that is declared `global` or `nonlocal` after it has been used.
    pub declared_late: Option<&'a ast::Identifier>,
    /// The names that have been read. Few blocks declare any, so the newest are only listed until one does.
    pub read: (FxHashSet<&'a str>, Vec<&'a str>),
    /// How many loops are around the statement that is being looked at.
    pub loops: usize,
    /// Where the first statement starts that is not an import.
    pub work_starts: Option<TextSize>,
}

impl<'a> Block<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let is_work = |own: &&Stmt| match own {
            Stmt::Expr(own) => !own.value.is_literal_expr(),
            _ => !own.is_import_stmt() && !own.is_import_from_stmt(),
        };
        let mut block = Self { work_starts: body.iter().find(is_work).map(Ranged::start), ..Self::default() };
        block.visit_body(body);
        block
    }

    /// Whether other code may run before the import at this place does.
    pub fn is_late(&self, import: TextRange) -> bool {
        self.work_starts.is_some_and(|start| start < import.start())
    }

    pub fn of_expressions(expressions: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut block = Self::default();
        expressions.into_iter().for_each(|expression| block.visit_expr(expression));
        block
    }

    fn bind(&mut self, name: &'a str, how: Bound<'a>, range: TextRange) {
        let (own, _) = self.names.entry(name).or_insert((how.clone(), range));
        match (&*own, &how) {
            (_, Bound::Global | Bound::Nonlocal) => *own = how,
            (Bound::Import(..), _) if *own != how => *own = Bound::Local,
            _ => {}
        }
    }

    fn declare(&mut self, names: &'a [ast::Identifier], how: &Bound<'a>) {
        self.read.0.extend(self.read.1.drain(..));
        let is_used = |name: &&ast::Identifier| match self.names.get(name.as_str()) {
            Some((bound, _)) => *bound == Bound::Local,
            None => self.read.0.contains(name.as_str()),
        };
        self.declared_late = self.declared_late.or(names.iter().find(is_used));
        self.bind_all(names, how);
    }

    fn bind_all(&mut self, names: impl IntoIterator<Item = &'a ast::Identifier>, how: &Bound<'a>) {
        names.into_iter().for_each(|name| self.bind(name, how.clone(), name.range));
    }
}

/// The name that an `import` binds, and the module that it binds it to.
pub(super) fn imported(alias: &ast::Alias) -> (&str, &str) {
    let first = alias.name.split('.').next().unwrap_or_default();
    alias.asname.as_ref().map_or((first, first), |name| (name, &alias.name))
}

impl<'a> Visitor<'a> for Block<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(ast::StmtFunctionDef { name, .. }) | Stmt::ClassDef(ast::StmtClassDef { name, .. }) => {
                return self.bind_all([name], &Bound::Local);
            }
            Stmt::Global(global) => self.declare(&global.names, &Bound::Global),
            Stmt::Nonlocal(nonlocal) => self.declare(&nonlocal.names, &Bound::Nonlocal),
            Stmt::Import(import) => {
                for (alias, (name, module)) in import.names.iter().map(|alias| (alias, imported(alias))) {
                    self.bind(name, Bound::Import(module, None), alias.range);
                }
            }
            Stmt::ImportFrom(import) => {
                for alias in import.names.iter().filter(|alias| &alias.name != "*") {
                    let how = Bound::Import(import.module.as_deref().unwrap_or_default(), Some(&alias.name));
                    self.bind(alias.asname.as_ref().unwrap_or(&alias.name), how, alias.range);
                }
            }
            Stmt::Try(_) | Stmt::With(_) => self.cleans_up = true,
            Stmt::Return(_) => self.jumps = true,
            Stmt::Break(_) | Stmt::Continue(_) => self.jumps |= self.loops == 0,
            Stmt::While(ast::StmtWhile { orelse, .. }) | Stmt::For(ast::StmtFor { orelse, .. })
                if orelse.is_empty() =>
            {
                self.loops += 1;
                deeper(|| visitor::walk_stmt(self, statement));
                return self.loops -= 1;
            }
            _ => {}
        }
        deeper(|| visitor::walk_stmt(self, statement));
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id, Bound::Local, name.range),
            Expr::Name(name) => self.read.1.push(&name.id),
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yields = true,
            Expr::Await(_) => self.awaits = true,
            Expr::Lambda(_) => return,
            _ => {}
        }
        deeper(|| visitor::walk_expr(self, expression));
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.awaits |= clause.is_async;
        clause.ifs.iter().chain([&clause.iter]).for_each(|part| self.visit_expr(part));
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(own) = handler;
        self.bind_all(&own.name, &Bound::Local);
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name, .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name, .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: name, .. }) = pattern
        {
            self.bind_all(name, &Bound::Local);
        }
        deeper(|| visitor::walk_pattern(self, pattern));
    }
}

/// What a whole file has, at any depth.
#[derive(Default)]
pub(super) struct File<'a> {
    /// The packages that it imports.
    pub packages: Vec<(&'a str, TextRange)>,
    /// The modules of which it imports every name.
    pub starred: Vec<&'a str>,
    pub globals: Vec<&'a ast::Identifier>,
    pub first_async: Option<&'a ast::Identifier>,
    /// Whether it can tell when an object loses its last reference.
    pub finalises: bool,
    /// Whether it names anything that could start a coroutine.
    pub starts: bool,
    /// Whether it imports `trio.testing`, which `import trio` does not.
    pub imports_testing: bool,
    pub too_deep: Option<TextRange>,
    depth: usize,
}

impl<'a> File<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut file = Self::default();
        file.visit_body(body);
        file
    }

    fn descend(&mut self, range: TextRange, levels: usize, walk: impl FnOnce(&mut Self)) {
        self.depth += levels;
        if self.depth > MAX_DEPTH {
            self.too_deep.get_or_insert(range);
        } else {
            deeper(|| walk(self));
        }
        self.depth -= levels;
    }

    fn import(&mut self, module: &'a ast::Identifier) {
        self.finalises |= module == "weakref";
        self.imports_testing |= module == "trio.testing";
        self.packages.extend(module.split('.').next().map(|package| (package, module.range)));
    }
}

impl<'a> Visitor<'a> for File<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let mut links = 0;
        match statement {
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(&alias.name)),
            Stmt::ImportFrom(ast::StmtImportFrom { module: Some(module), names, .. }) => {
                self.import(module);
                self.imports_testing |= module == "trio" && names.iter().any(|alias| &alias.name == "testing");
                self.starred.extend(names.iter().any(|alias| &alias.name == "*").then_some(module.as_str()));
            }
            Stmt::Global(global) => self.globals.extend(&global.names),
            Stmt::FunctionDef(function) => {
                self.first_async = self.first_async.or(function.is_async.then_some(&function.name));
                let block = Block::of(&function.body);
                self.finalises |= block.yields && (function.is_async || block.cleans_up) || &function.name == "__del__";
            }
            Stmt::If(branch) => links = branch.elif_else_clauses.len(),
            Stmt::Match(choice) => links = choice.cases.len(),
            Stmt::With(with) => links = with.items.len(),
            Stmt::Try(attempt) => links = attempt.handlers.len(),
            _ => {}
        }
        self.descend(statement.range(), 1 + links, |file| visitor::walk_stmt(file, statement));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let name =
            expression.as_attribute_expr().map(|own| &own.attr.id).or(expression.as_name_expr().map(|own| &own.id));
        self.starts |=
            name.is_some_and(|name| name.starts_with("run") || ["send", "__await__"].contains(&name.as_str()));
        // asyncio reports the tasks and the errors that are lost, to a handler or to a log that may be printed.
        let logs = || self.packages.iter().any(|&(package, _)| package == "logging");
        self.finalises |= name.is_some_and(|name| {
            name == "set_exception_handler" || ["stdout", "Handler"].contains(&name.as_str()) && logs()
        });
        let links = match expression {
            Expr::BoolOp(chain) => chain.values.len(),
            Expr::Compare(chain) => chain.ops.len(),
            Expr::ListComp(ast::ExprListComp { generators, .. })
            | Expr::SetComp(ast::ExprSetComp { generators, .. })
            | Expr::DictComp(ast::ExprDictComp { generators, .. })
            | Expr::Generator(ast::ExprGenerator { generators, .. }) => {
                generators.iter().map(|clause| 1 + clause.ifs.len()).sum()
            }
            _ => 1,
        };
        self.descend(expression.range(), links, |file| visitor::walk_expr(file, expression));
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.descend(pattern.range(), 1, |file| visitor::walk_pattern(file, pattern));
    }
}
