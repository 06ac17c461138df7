//! What names stand for: variables, the members of a class, modules and what they define.

use std::borrow::Cow;

use ruff_python_ast as ast;
use rustc_hash::FxHashMap;

use super::library::joined;
use super::link::Target;
use super::lowering::Lowering;
use super::survey::{Block, Bound};
use super::{Operation, PRIVATE};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, Var};

/// The private names of the standard library that programs use, which its models do not hide.
const EXPOSED: [&str; 10] =
    ["_value", "_queue", "_put", "_get", "_init", "_fields", "_field_defaults", "_asdict", "_replace", "_make"];

#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Variable(Var),
    Global,
    /// A module or its member, and a variable that is unbound until the import has run, unless that comes first.
    Import(&'a str, Option<&'a str>, Option<Var>),
    /// A member of the class that is being defined.
    Member,
}

impl<'a> Binding<'a> {
    /// That of a name which has a variable.
    pub fn of(bound: &Bound<'a>, var: Var) -> Self {
        if let Bound::Import(module, member) = *bound {
            Self::Import(module, member, Some(var))
        } else {
            Self::Variable(var)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Region<'a> {
    Module,
    /// Whether it is async, and its first parameter.
    Function(bool, Option<Var>),
    /// Its name, the dict of its members, and the class itself.
    Class(&'a str, Var, Var),
    Comprehension,
}

pub(super) struct Scope<'a> {
    pub region: Region<'a>,
    pub names: FxHashMap<&'a str, Binding<'a>>,
    /// What the qualified names of its functions and classes start with.
    pub prefix: String,
    pub loops: usize,
    pub is_async_generator: bool,
}

enum Place {
    Static(Target),
    /// The dict of a class's members, and how many scopes are around that.
    Member(Var, usize),
    Nowhere,
}

impl<'a> Lowering<'a> {
    pub fn enter(&mut self, region: Region<'a>, prefix: String) {
        self.scopes.push(Scope { region, names: FxHashMap::default(), prefix, loops: 0, is_async_generator: false });
    }

    pub fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("a scope has been entered")
    }

    /// The innermost function, class or module.
    pub fn region(&self) -> Region<'a> {
        let regions = self.scopes.iter().map(|scope| scope.region);
        regions.rev().find(|&region| region != Region::Comprehension).unwrap_or(Region::Module)
    }

    pub fn qualified(&self, name: &str) -> String {
        [self.scopes.last().map_or("", |scope| &scope.prefix), name].concat()
    }

    pub fn check_declarations(&mut self, block: &Block) -> Lowered<()> {
        let Some(name) = block.declared_late else { return Ok(()) };
        self.at(name.range, |this| this.error(format!("`{name}` is used before this declaration")))
    }

    /// Gives the innermost scope the names that its block binds, and declares their variables.
    pub fn declare(&mut self, block: &Block<'a>) -> Lowered<Vec<Statement>> {
        self.check_declarations(block)?;
        let mut declarations = Vec::new();
        for (&name, (bound, range)) in &block.names {
            let binding = match (bound, self.scope().region) {
                (Bound::Global | Bound::Nonlocal, _) if self.scope().names.contains_key(name) => {
                    return self
                        .at(*range, |this| this.error(format!("`{name}` is a parameter, and so cannot be declared")));
                }
                _ if self.scope().names.contains_key(name) => continue,
                (Bound::Global, _) => Binding::Global,
                (Bound::Nonlocal, _) => {
                    let is_outer =
                        |scope: &Scope| matches!(scope.region, Region::Function(..)) && scope.names.contains_key(name);
                    if !self.scopes.iter().any(is_outer) {
                        return self.at(*range, |this| this.error(format!("no enclosing function binds `{name}`")));
                    }
                    continue;
                }
                (_, Region::Class(..)) => Binding::Member,
                (&Bound::Import(module, member), _) if !block.is_late(*range) => Binding::Import(module, member, None),
                (Bound::Local | Bound::Import(..), _) => {
                    let var = self.at(*range, |this| this.variable(name));
                    declarations.push(Statement::Declare(var));
                    Binding::of(bound, var)
                }
            };
            self.scope().names.insert(name, binding);
        }
        Ok(declarations)
    }

    /// A name, as the code that is inside this many scopes sees it.
    fn place(&mut self, name: &str, depth: usize) -> Lowered<Place> {
        for level in (0..depth).rev() {
            let scope = &self.scopes[level];
            match (scope.names.get(name), scope.region) {
                (Some(Binding::Member), Region::Class(_, members, _)) if level + 1 == self.scopes.len() => {
                    return Ok(Place::Member(members, level));
                }
                (None | Some(Binding::Member), _) => {}
                (Some(&Binding::Variable(var)), _) => return Ok(Place::Static(Target::Variable(var))),
                (Some(&Binding::Import(module, member, _)), _) => {
                    return self.import_target(module, member).map(Place::Static);
                }
                (Some(Binding::Global), _) if self.library.is_none() && level > 0 => return self.place(name, 1),
                (Some(Binding::Global), _) => break,
            }
        }
        Ok(self.predefined(name)?.map_or(Place::Nowhere, Place::Static))
    }

    /// What a name is where no scope binds it.
    pub fn predefined(&mut self, name: &str) -> Lowered<Option<Target>> {
        if let Some(own) = self.library.filter(|own| own.entries.contains_key(own.spelled(name))) {
            return self.member(&own.name, name, true);
        }
        for module in if self.library.is_none() { &self.file.starred[..] } else { &[] }.iter().rev() {
            if let Some(found) = self.member(module, name, false)? {
                return Ok(Some(found));
            }
        }
        let found = self
            .member("builtins", name, self.library.is_some())?
            .filter(|target| !matches!(target, Target::Module(_)));
        Ok(found.map(|target| {
            if let Target::Refused(_, advice) = target { Target::Refused(name.into(), advice) } else { target }
        }))
    }

    pub fn import_target(&mut self, module: &str, member: Option<&str>) -> Lowered<Target> {
        let Some(name) = member else { return Ok(Target::Module(module.into())) };
        // `logging` links the clock only for a program that could see its times.
        if (module, name) == ("sys", "stdout") && self.library.is_none() {
            self.linker.mention(name);
        }
        let found = self.member(module, name, self.library.is_some())?;
        Ok(found.unwrap_or_else(|| Target::Refused(joined(module, name), super::import::advice(module).into())))
    }

    /// What an expression is, if that is a module or is in one, so that it is known before the run.
    pub fn static_target(&mut self, expression: &ast::Expr) -> Lowered<Option<Target>> {
        Ok(match expression {
            ast::Expr::Name(name) => match self.place(&name.id, self.scopes.len())? {
                Place::Static(target) => Some(target),
                _ => None,
            },
            ast::Expr::Attribute(attribute) => match self.static_target(&attribute.value)? {
                Some(Target::Module(module))
                    if (&*module, &*attribute.attr) == ("trio", "testing") && !self.file.imports_testing =>
                {
                    Some(Target::Refused("trio.testing".into(), "it needs an `import trio.testing` of its own".into()))
                }
                Some(Target::Module(module)) => Some(self.import_target(&module, Some(&attribute.attr))?),
                _ => None,
            },
            _ => None,
        })
    }

    pub fn value_of(&self, target: Target) -> Expr {
        match target {
            Target::Variable(var) => self.read(var),
            Target::Module(name) => self.refusal(&format!("the module `{name}` as a value"), ""),
            Target::Refused(name, advice) => self.refusal(&format!("`{name}`"), &advice),
        }
    }

    pub fn load(&mut self, name: &str) -> Lowered {
        self.load_within(name, self.scopes.len())
    }

    fn load_within(&mut self, name: &str, depth: usize) -> Lowered {
        match (self.place(name, depth)?, name) {
            (Place::Static(target), _) => Ok(self.value_of(target)),
            (Place::Member(members, level), _) => {
                let key = self.attribute(name);
                let own = self.op(Operation::Item, [self.read(members), key.clone()]);
                if self.library.is_some() && matches!(self.place(name, level)?, Place::Nowhere) {
                    return Ok(own);
                }
                let outer = self.load_within(name, level)?;
                Ok(self.branch(self.op(Operation::In, [key, self.read(members)]), own, outer))
            }
            (_, "__name__") => Ok(self.string(self.module_name())),
            (_, "__file__") => self.help("objects.path", [self.string(self.path)]),
            (_, "__debug__") => Ok(self.boolean(true)),
            (_, "__class__") if let Some(class) = self.enclosing_class() => Ok(self.read(class)),
            _ if name.starts_with("__") || self.library.is_some() => Ok(self.refusal(&format!("`{name}`"), "")),
            _ if let Some(module) = self.file.starred.first() => Ok(self.refusal(&format!("`{module}.{name}`"), "")),
            _ => self.help("failures.undefined", [self.string(name)]),
        }
    }

    pub fn store(&mut self, name: &str, value: Expr) -> Lowered {
        match self.place(name, self.scopes.len())? {
            Place::Static(Target::Variable(var)) => {
                self.linker.assigned.insert(var);
                Ok(self.write(var, value))
            }
            Place::Member(members, _) => {
                let key = self.attribute(name);
                Ok(self.op(Operation::SetItem, [value, self.read(members), key]))
            }
            _ => Ok(self.refusal(&format!("assigning `{name}` here"), "")),
        }
    }

    pub fn unbind(&mut self, name: &str) -> Lowered {
        if let Place::Member(members, _) = self.place(name, self.scopes.len())? {
            let key = self.attribute(name);
            return self.help("protocols.delete_item", [self.read(members), key]);
        }
        self.store(name, self.op(Operation::Unbound, []))
    }

    pub fn module_name(&self) -> &'static str {
        self.library
            .map_or("__main__", |module| if module.name.starts_with("builtins") { "builtins" } else { &module.name })
    }

    pub fn enclosing_class(&self) -> Option<Var> {
        self.scopes
            .iter()
            .rev()
            .find_map(|scope| if let Region::Class(_, _, class) = scope.region { Some(class) } else { None })
    }

    /// The name under which an attribute is kept.
    pub fn attribute_name<'n>(&self, name: &'n str) -> Cow<'n, str> {
        let class = |scope: &Scope<'a>| if let Region::Class(name, ..) = scope.region { Some(name) } else { None };
        match name.strip_prefix('_').filter(|_| !name.ends_with('_')) {
            Some(rest) if self.library.is_some() && !EXPOSED.contains(&name) => {
                [&*PRIVATE.encode_utf8(&mut [0; 4]), rest].concat().into()
            }
            Some(rest)
                if rest.starts_with('_')
                    && let Some(class) = self.scopes.iter().rev().find_map(class) =>
            {
                format!("_{}{name}", class.trim_start_matches('_')).into()
            }
            _ => name.into(),
        }
    }

    /// The name of an attribute, as an operand. Whatever has a member of that name now keeps it.
    pub fn attribute(&mut self, name: &str) -> Expr {
        let name = self.attribute_name(name);
        self.linker.mention(&name);
        self.string(name)
    }
}
