//! `import`. Names that are only ever imported are resolved before the run, so all that is left is to refuse.

use ruff_python_ast as ast;

use super::library;
use super::lowering::Lowering;
use super::names::{Binding, Region};
use super::survey::imported;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement};

/// Modules that reach outside the process.
const OUTSIDE: &str =
    "aiofiles aiohttp asyncpg http httpx requests select selectors socket sqlite3 ssl subprocess urllib websockets";

/// Standard modules that have no model, and that do nothing as they are imported.
const INERT: &str = "array ast base64 binascii calendar cmath codecs csv ctypes decimal dis errno faulthandler \
    fractions glob hashlib html http importlib io multiprocessing numbers pathlib pdb pickle platform reprlib secrets \
    select selectors shutil signal socket sqlite3 ssl struct subprocess tempfile timeit tracemalloc unicodedata unittest \
    urllib zlib";

/// What older programs use, but the real modules no longer have.
const REMOVED: &str = "asyncio.JoinableQueue asyncio.coroutine asyncio.get_child_watcher collections.Callable \
    collections.Iterable collections.Mapping time.clock trio.BlockingTrioPortal trio.MultiError trio.Queue trio.hazmat \
    trio.open_cancel_scope trio.run_sync_in_thread trio.run_sync_in_worker_thread";

/// The module and the name, if a dotted name is one of those.
pub(super) fn removed(name: &str) -> Option<(&str, &str)> {
    name.split_once('.').filter(|_| REMOVED.split_whitespace().any(|own| own == name))
}

/// What to write in place of a module's functions.
pub(super) fn advice(module: &str) -> &'static str {
    let is_outside = OUTSIDE.split(' ').any(|own| module.split('.').next() == Some(own));
    if is_outside {
        "write a sleep in place of the call, and run with `--clock late` to let it take any time"
    } else {
        ""
    }
}

impl Lowering<'_> {
    pub fn import(&mut self, import: &ast::StmtImport) -> Lowered {
        let steps = import.names.iter().map(|alias| {
            self.at(alias.range, |this| {
                let (name, module) = imported(alias);
                let is_known =
                    library::exists(&alias.name) || INERT.split_whitespace().any(|own| own == alias.name.as_str());
                if is_known && !alias.name.starts_with("builtins.") {
                    this.bind_import(name, module, None)
                } else {
                    Ok(this.refusal(&format!("the module `{}`", alias.name), advice(&alias.name)))
                }
            })
        });
        steps.collect::<Lowered<Vec<_>>>().map(|steps| self.sequence(steps))
    }

    pub fn import_from(&mut self, import: &ast::StmtImportFrom) -> Lowered {
        let Some(module) = import.module.as_ref().filter(|_| import.level == 0) else {
            return Ok(self.refusal("a relative import", "put the whole program in one file"));
        };
        if import.names.iter().any(|alias| &alias.name == "*") && self.region() != Region::Module {
            return self.error("`import *` can only be at the top level");
        }
        if !library::exists(module) {
            return Ok(self.at(module.range, |this| this.refusal(&format!("the module `{module}`"), advice(module))));
        }
        let steps = import.names.iter().filter(|alias| &alias.name != "*").map(|alias| {
            self.at(alias.range, |this| match this.can_import(module, &alias.name) {
                true => this.bind_import(alias.asname.as_ref().unwrap_or(&alias.name), module, Some(&alias.name)),
                false => Ok(this.refusal(&format!("`{module}.{}`", alias.name), "")),
            })
        });
        steps.collect::<Lowered<Vec<_>>>().map(|steps| self.sequence(steps))
    }

    fn bind_import(&mut self, name: &str, module: &str, member: Option<&str>) -> Lowered {
        if let Some(&Binding::Import(.., witness)) = self.scope().names.get(name) {
            return Ok(witness.map_or(self.void(), |var| self.write(var, self.string(format!("<from {module}>")))));
        }
        let target = self.import_target(module, member)?;
        self.store(name, self.value_of(target))
    }

    /// The value of a dotted name, which fails as Python does if it comes from an import that has not run.
    pub fn once_imported(&self, dotted: &ast::Expr, value: Expr) -> Expr {
        let parts = std::iter::successors(Some(dotted), |own| Some(&own.as_attribute_expr()?.value));
        let Some(ast::Expr::Name(first)) = self.library.is_none().then(|| parts.last()).flatten() else { return value };
        let mut bindings = self.scopes.iter().rev().filter_map(|scope| scope.names.get(first.id.as_str()));
        match bindings.find(|own| !matches!(own, Binding::Member | Binding::Global)) {
            Some(&Binding::Import(.., Some(witness))) => {
                self.block(vec![Statement::Do(Kind::Var(witness).at(self.span_of(first.range)))], value)
            }
            _ => value,
        }
    }
}
