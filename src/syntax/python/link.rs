//! Brings in what a program can reach of the libraries: definition by definition, and method by method.

use indexmap::IndexSet;
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::class::Body;
use super::library::{self, Entry, Module, PRIMITIVE, defined, joined};
use super::lowering::Lowering;
use super::operation::NAMES;
use super::{Operation, Operator};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, Var};

/// The member in which a class names another that must be linked, though no code may name it.
const NEEDS: &str = "·needs";

/// What a dotted name stands for.
#[derive(Clone, Debug)]
pub(super) enum Target {
    Variable(Var),
    Module(String),
    /// What is not modelled, and what to write in its place.
    Refused(String, String),
}

#[derive(Default)]
pub(super) struct Linker {
    pub definitions: Vec<(Var, Expr)>,
    /// Those of the libraries' variables that reached code assigns.
    pub assigned: FxHashSet<Var>,
    /// The names of attributes that reached code can look up.
    pub mentioned: IndexSet<String, FxBuildHasher>,
    /// The words in the program's strings, which `namedtuple` and its like make into names.
    pub words: Vec<String>,
    /// By the address of the definition.
    linked: FxHashMap<*const Stmt, Var>,
    primitives: [FxHashMap<String, Var>; PRIMITIVE.len()],
    pending: Vec<Work>,
    classes: Vec<Class>,
    /// The members that are left out until their name is mentioned.
    dormant: FxHashMap<String, Vec<Work>>,
}

enum Work {
    Definition(&'static Module, &'static Stmt, Var),
    /// A statement of a class, by their places.
    Member(usize, usize),
}

struct Class {
    module: &'static Module,
    definition: &'static ast::StmtClassDef,
    body: Body,
    members: Vec<Vec<Statement>>,
}

impl Linker {
    pub fn new() -> Self {
        Self { mentioned: NAMES.iter().map(|&name| name.into()).collect(), ..Self::default() }
    }

    /// The names that attributes can have: any of which no class has lost a member.
    pub fn names(&mut self) -> IndexSet<String, FxBuildHasher> {
        self.mentioned.extend(self.words.drain(..).filter(|word| !self.dormant.contains_key(word)));
        std::mem::take(&mut self.mentioned)
    }

    pub fn mention(&mut self, name: &str) {
        if !self.mentioned.contains(name) {
            self.mentioned.insert(name.into());
            self.pending.extend(self.dormant.remove(name).into_iter().flatten());
        }
    }

    pub fn mention_methods(&mut self, operator: Operator, in_place: bool) {
        operator.methods().iter().take(2 + usize::from(in_place)).for_each(|name| self.mention(name));
    }

    /// Whether reached code names a function of `_kernel`.
    pub fn uses(&self, primitive: &str) -> bool {
        self.primitives[0].contains_key(primitive)
    }
}

impl Lowering<'_> {
    /// A member of a module, unless its model has none of that name. A program sees only what the real one has.
    pub fn member(&mut self, module: &str, name: &str, is_private: bool) -> Lowered<Option<Target>> {
        if let Some(which) = PRIMITIVE.iter().position(|&own| own == module).filter(|_| is_private) {
            return Ok(Some(Target::Variable(self.primitive(which, name))));
        }
        let inner = || joined(module, name);
        let Some(own) = library::module(module)? else { return Ok(module.is_empty().then(|| Target::Module(inner()))) };
        let entry = own.entries.get(if is_private { own.spelled(name) } else { name });
        let found = match entry.filter(|_| is_private || own.shows(name)) {
            Some(&Entry::Definition(statement)) => Some(self.definition(own, statement, name)),
            Some(Entry::Import(from, original)) if (&**from, *original) != (module, name) => {
                self.member(from, original, true)?
            }
            _ => Some(inner()).filter(|inner| library::exists(inner)).map(Target::Module),
        };
        Ok(found
            .map(|found| if let Target::Refused(_, advice) = found { Target::Refused(inner(), advice) } else { found }))
    }

    /// Whether a program can import a name from a module. It links nothing.
    pub fn can_import(&self, module: &str, name: &str) -> Lowered<bool> {
        let has = |own: &Module| own.shows(name) && own.entries.contains_key(name);
        Ok(library::module(module)?.is_some_and(has) || library::exists(&joined(module, name)))
    }

    /// A definition that the reader itself relies on.
    pub fn required(&mut self, module: &str, name: &str) -> Lowered<Var> {
        match self.member(module, name, true)? {
            Some(Target::Variable(var)) => Ok(var),
            _ => self.error(format!("the model of `{module}` lacks `{name}`")),
        }
    }

    fn primitive(&mut self, module: usize, name: &str) -> Var {
        if let Some(&var) = self.linker.primitives[module].get(name) {
            return var;
        }
        let value = self.op(Operation::Primitive, [self.string(joined(PRIMITIVE[module], name))]);
        let var = self.variable(name);
        self.linker.definitions.push((var, value));
        self.linker.primitives[module].insert(name.into(), var);
        var
    }

    fn definition(&mut self, module: &'static Module, statement: &'static Stmt, name: &str) -> Target {
        if let Some(&var) = self.linker.linked.get(&std::ptr::from_ref(statement)) {
            return Target::Variable(var);
        }
        if let Some(advice) = unmodelled(statement) {
            return Target::Refused(name.into(), advice.into());
        }
        let outer = self.library.replace(module);
        let var = self.at(statement.range(), |this| this.variable(name));
        self.library = outer;
        self.linker.linked.insert(statement, var);
        self.linker.pending.push(Work::Definition(module, statement, var));
        Target::Variable(var)
    }

    /// Lowers all that has been reached, and all that that reaches.
    pub fn link(&mut self) -> Lowered<()> {
        let mut headers = Vec::new();
        while let Some(work) = self.linker.pending.pop() {
            self.scopes.clear();
            match work {
                Work::Definition(module, statement, var) => {
                    self.library = Some(module);
                    self.at(statement.range(), |this| {
                        let value = match statement {
                            Stmt::ClassDef(class) => {
                                return this.open_class(module, class, var).map(|own| headers.push(own));
                            }
                            Stmt::FunctionDef(function) => this.decorated_function(function)?,
                            _ => this.optional(defined(statement).and_then(|(_, value)| value))?,
                        };
                        this.linker.definitions.push((var, value));
                        Ok(())
                    })?;
                }
                Work::Member(class, index) => {
                    let Class { module, definition, body, .. } = self.linker.classes[class];
                    self.library = Some(module);
                    self.linker.classes[class].members[index] = self.in_class(definition, body, index..index + 1)?;
                }
            }
        }
        for (class, header) in std::mem::take(&mut self.linker.classes).into_iter().zip(headers) {
            self.span = self.variables[class.body.class.0 as usize].span;
            let value = self.finish_class(header, class.members.into_iter().flatten());
            self.linker.definitions.push((class.body.class, value));
        }
        Ok(())
    }

    fn open_class(
        &mut self,
        module: &'static Module,
        definition: &'static ast::StmtClassDef,
        var: Var,
    ) -> Lowered<super::class::Header> {
        let (header, place) = (self.class_header(definition, var)?, self.linker.classes.len());
        // A metaclass sees every member, whether or not anything looks it up.
        let is_whole = definition.keywords().iter().any(|keyword| keyword.arg.is_some());
        for (index, statement) in definition.body.iter().enumerate() {
            let (name, work) =
                (defined(statement).map(|(name, _)| self.attribute_name(name)), Work::Member(place, index));
            let is_needed = is_whole && !statement.is_function_def_stmt() || name.as_deref() == Some(NEEDS);
            match name.filter(|name| !is_needed && !self.linker.mentioned.contains(&**name)) {
                Some(name) => self.linker.dormant.entry(name.into()).or_default().push(work),
                None => self.linker.pending.push(work),
            }
        }
        let members = vec![Vec::new(); definition.body.len()];
        self.linker.classes.push(Class { module, definition, body: header.body, members });
        Ok(header)
    }
}

/// The advice, if a statement is `name = _kernel.unmodelled(advice)`.
fn unmodelled(statement: &Stmt) -> Option<&str> {
    let call = defined(statement)?.1?.as_call_expr()?;
    let advice = call.arguments.args.first().and_then(|advice| advice.as_string_literal_expr());
    (&call.func.as_attribute_expr()?.attr == "unmodelled").then(|| advice.map_or("", |advice| advice.value.to_str()))
}
