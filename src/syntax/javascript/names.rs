//! What names stand for: variables, a library's definitions, the global names and Node's modules.

use oxc_ast::ast::{self, Expression as E};
use oxc_semantic::{ScopeId, SymbolId};

use super::Operation;
use super::lowering::Lowering;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, Var};

/// What CommonJS gives a script, and that is not modelled.
const OF_SCRIPTS: [&str; 3] = ["require", "__dirname", "__filename"];

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub var: Var,
    pub start: Start,
}

/// How a variable comes to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// As undefined, where its scope begins.
    Hoisted,
    /// With no value, where its scope begins, because some code before its declaration names it.
    Early,
    /// With its value.
    Bound,
}

impl<'a> Lowering<'a> {
    pub fn is_top_level(&self, symbol: SymbolId) -> bool {
        self.file().scoping.symbol_scope_id(symbol) == self.file().scoping.root_scope_id()
    }

    /// A symbol's variable. One of the program's top level is a definition, which no function has to capture.
    pub fn var_of(&mut self, symbol: SymbolId) -> Lowered<Var> {
        if let Some(binding) = self.file().bindings[symbol.index()] {
            return Ok(binding.var);
        }
        let scoping = &self.file().scoping;
        let (name, span, flags) =
            (scoping.symbol_name(symbol).to_owned(), scoping.symbol_span(symbol), scoping.symbol_flags(symbol));
        let var = match (self.is_top_level(symbol), self.in_library()) {
            (true, true) => self
                .top_level_name(self.current, &name)?
                .map_or_else(|| self.error(format!("`{name}` has no value")), Ok)?,
            (is_top_level, _) => self.at(span, |this| {
                let var = this.variable(&name);
                if is_top_level {
                    let is_hoisted = flags.is_function_scoped_declaration() || flags.is_function();
                    let first = if is_hoisted { this.void() } else { this.op(Operation::Unbound, []) };
                    this.linker.definitions.push((var, first));
                    this.linker.assigned.insert(var);
                }
                Ok(var)
            })?,
        };
        self.file_mut().bindings[symbol.index()] = Some(Binding { var, start: Start::Hoisted });
        Ok(var)
    }

    /// Gives a symbol a variable that is bound in some other way, unless something has named it already.
    pub fn claim(&mut self, symbol: SymbolId) -> Lowered<Option<Var>> {
        let is_fresh = self.file().bindings[symbol.index()].is_none() && !self.is_top_level(symbol);
        let var = self.var_of(symbol)?;
        let start =
            &mut self.file_mut().bindings[symbol.index()].get_or_insert(Binding { var, start: Start::Early }).start;
        *start = if is_fresh || *start == Start::Bound { Start::Bound } else { Start::Early };
        Ok(is_fresh.then_some(var))
    }

    /// Runs a declaration other than `var`.
    pub fn initialise(&mut self, name: &ast::BindingIdentifier, value: Expr) -> Lowered {
        let symbol = name.symbol_id();
        // A function in a block belongs to the function around that, unless the code is strict.
        let is_own = self.scopes.last() == Some(&self.file().scoping.symbol_scope_id(symbol));
        match if is_own { self.claim(symbol)? } else { None } {
            Some(var) => Ok(self.block(vec![Statement::Let(var, value)], self.void())),
            None => self.var_of(symbol).map(|var| self.write(var, value)),
        }
    }

    /// Lowers what is in a scope, after what its variables need.
    pub fn scoped(&mut self, scope: ScopeId, lower: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        self.scopes.push(scope);
        let body = lower(self)?;
        self.scopes.pop();
        let file = self.file();
        let symbols = file.scoping.iter_bindings_in(scope).filter(|&symbol| !self.is_top_level(symbol));
        let mut bindings = Vec::from_iter(symbols.filter_map(|symbol| file.bindings[symbol.index()]));
        bindings.sort_by_key(|binding| binding.var.0);
        let declare = |Binding { var, start }| match start {
            Start::Hoisted => Some(Statement::Let(var, self.void())),
            Start::Early => Some(Statement::Declare(var)),
            Start::Bound => None,
        };
        Ok(self.block(bindings.into_iter().filter_map(declare).collect(), body))
    }

    /// What a name is declared as, unless that is nothing or only a type.
    pub fn symbol(&self, name: &ast::IdentifierReference) -> Option<SymbolId> {
        let scoping = &self.file().scoping;
        scoping.get_reference(name.reference_id()).symbol_id().filter(|&own| !scoping.symbol_flags(own).is_ambient())
    }

    /// The global name that an expression is, however that is written.
    pub fn global_name(&self, expression: &'a E<'a>) -> Option<&'a str> {
        match expression.get_inner_expression() {
            E::Identifier(name) if self.symbol(name).is_none() => Some(name.name.as_str()),
            _ => None,
        }
    }

    pub fn built_in(&mut self, name: &str) -> Lowered<Option<Var>> {
        match self.export("builtins/index", name)? {
            None => self.export("node/index", name),
            found => Ok(found),
        }
    }

    fn is_script(&self) -> bool {
        self.file().program.source_type.is_commonjs()
    }

    pub fn load(&mut self, reference: &'a ast::IdentifierReference<'a>, is_for_typeof: bool) -> Lowered {
        if let Some(symbol) = self.symbol(reference) {
            if reference.name == "arguments" {
                return Ok(self.refusal("a variable named `arguments`", "rename it"));
            }
            return self.var_of(symbol).map(|var| self.read(var));
        }
        match reference.name.as_str() {
            "undefined" => Ok(self.void()),
            "NaN" => Ok(self.numeral(f64::NAN)),
            "Infinity" => Ok(self.numeral(f64::INFINITY)),
            "arguments" if let Some(arguments) = self.arguments_object() => Ok(arguments),
            "module" if self.is_script() => self.required("language/global", "module").map(|var| self.read(var)),
            "exports" if self.is_script() => self.exports(),
            "require" if self.is_script() && is_for_typeof => self.built_in_value("Function"),
            name if self.is_script() && OF_SCRIPTS.contains(&name) => {
                Ok(self.refusal(&format!("this use of `{name}`"), ""))
            }
            name if let Some(var) = self.built_in(name)? => Ok(self.read(var)),
            name if self.in_library() => Ok(self.refusal(&format!("`{name}`"), "")),
            name => self.help("language/global.read", [self.string(name), self.boolean(is_for_typeof)]),
        }
    }

    pub fn built_in_value(&mut self, name: &str) -> Lowered {
        Ok(self.built_in(name)?.map_or_else(|| self.refusal(&format!("`{name}`"), ""), |var| self.read(var)))
    }

    /// What `this` and `exports` are at the top of a script.
    pub fn exports(&mut self) -> Lowered {
        self.required("language/global", "exports").map(|var| self.read(var))
    }

    /// An assignment, which gives nothing.
    pub fn store(&mut self, reference: &'a ast::IdentifierReference<'a>, value: Expr) -> Lowered {
        let name = reference.name.as_str();
        let Some(symbol) = self.symbol(reference) else {
            let is_given = ["arguments", "module", "exports"].contains(&name) || OF_SCRIPTS.contains(&name);
            if is_given || self.built_in(name)?.is_some() {
                return Ok(
                    self.refusal(&format!("assigning `{name}`"), "give the replacement another name, and call that")
                );
            }
            return self.help("language/global.write", [self.string(name), value, self.boolean(self.is_strict())]);
        };
        let (var, flags) = (self.var_of(symbol)?, self.file().scoping.symbol_flags(symbol));
        let is_bound = self.file().bindings[symbol.index()].is_some_and(|own| own.start == Start::Bound);
        let checked = |this: &mut Self, value| {
            let check = this.at(reference.span, |this| Ok(this.read(var)))?;
            this.holding(value, |this, value| Ok(this.after(check, this.read(value))))
        };
        if flags.is_const_variable() || flags.is_import() {
            let (value, failure) =
                (checked(self, value)?, self.failure("TypeError", "Assignment to constant variable.")?);
            return Ok(self.after(value, failure));
        } else if self.frames.iter().any(|frame| frame.own_name == Some(symbol)) {
            return Ok(self.refusal("assigning a function's own name", ""));
        } else if flags.is_class() {
            return Ok(self.refusal("assigning a class's name", "declare a variable with `let`"));
        }
        self.linker.assigned.insert(var);
        let value = if is_bound || self.in_library() || flags.is_function_scoped_declaration() {
            value
        } else {
            checked(self, value)?
        };
        Ok(self.write(var, value))
    }

    /// What `require` gives for one of Node's modules.
    pub fn module(&mut self, path: &str) -> Lowered {
        const OUTSIDE: [&str; 10] =
            ["axios", "child_process", "dns", "express", "fs", "http", "https", "net", "node-fetch", "readline"];
        let name = path.trim_start_matches("node:");
        let is_outside = name.split('/').next().is_some_and(|first| OUTSIDE.contains(&first));
        let advice = match name.starts_with(['.', '/']) {
            true => "put the whole program in one file",
            false if is_outside => {
                "write a `setTimeout` in place of the call, and run with `--clock late` to let it take any time"
            }
            false => "",
        };
        let found = self.export("node/modules", &name.replace('/', "_"))?;
        Ok(found.map_or_else(|| self.refusal(&format!("the module `{path}`"), advice), |var| self.read(var)))
    }

    pub fn import(&mut self, import: &'a ast::ImportDeclaration<'a>) -> Lowered {
        use ast::ImportDeclarationSpecifier::ImportSpecifier;
        let module = self.module(&import.source.value)?;
        self.holding(module, |this, module| {
            let mut steps = Vec::new();
            for specifier in import.specifiers.iter().flatten() {
                let value = match specifier {
                    ImportSpecifier(own) if own.import_kind.is_type() => continue,
                    ImportSpecifier(own) if own.imported.name() != "default" => this.at(own.span, |this| {
                        let name = own.imported.name().as_str();
                        this.mention(name);
                        let missing = this.refusal(&format!("`{name}` in `{}`", import.source.value), "");
                        let value = this.op(Operation::Get, [this.read(module), this.string(name)]);
                        Ok(this.branch(this.kernel("has", [this.read(module), this.string(name)]), value, missing))
                    })?,
                    _ => this.read(module),
                };
                steps.push(this.initialise(specifier.local(), value)?);
            }
            Ok(this.sequence(steps))
        })
    }
}
