//! Brings in what a program can reach of the libraries: definition by definition, and method by method.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;

use indexmap::IndexSet;
use ruff_python_ast::{self as ast, Stmt};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::class::Header;
use super::library::{self, Entry, Module, PRIMITIVE, joined};
use super::lowering::Lowering;
use super::operation::NAMES;
use super::piece::{Kind, Piece};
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
    linked: FxHashMap<*const Piece, Var>,
    primitives: [FxHashMap<String, Var>; PRIMITIVE.len()],
    pending: VecDeque<Work>,
    /// To the thread that parses ahead, if there is one.
    pub ahead: Option<Sender<&'static Piece>>,
    classes: Vec<Class>,
    /// The members that are left out until their name is mentioned.
    dormant: FxHashMap<String, Vec<Work>>,
}

/// A statement of a library that has yet to be lowered.
struct Work {
    module: &'static Module,
    piece: &'static Piece,
    part: Part,
}

enum Part {
    Definition(Var),
    /// Of a class, by their places.
    Member(usize, usize),
}

struct Class {
    definition: &'static ast::StmtClassDef,
    pieces: &'static [Piece],
    header: Header,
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
            self.dormant.remove(name).into_iter().flatten().for_each(|work| self.expect(work));
        }
    }

    fn expect(&mut self, work: Work) {
        self.ahead.iter().for_each(|ahead| _ = ahead.send(work.piece));
        self.pending.push_back(work);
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
        let Some(own) = library::module(module) else { return Ok(module.is_empty().then(|| Target::Module(inner()))) };
        let entry = own.entries.get(if is_private { own.spelled(name) } else { name });
        let found = match entry.filter(|_| is_private || own.shows(name)) {
            Some(&Entry::Definition(piece)) => Some(self.definition(own, piece, name)?),
            Some(Entry::Import(from, original)) if (&**from, *original) != (module, name) => {
                self.member(from, original, true)?
            }
            _ => Some(inner()).filter(|inner| library::exists(inner)).map(Target::Module),
        };
        Ok(found
            .map(|found| if let Target::Refused(_, advice) = found { Target::Refused(inner(), advice) } else { found }))
    }

    /// Whether a program can import a name from a module. It links nothing.
    pub fn can_import(&self, module: &str, name: &str) -> bool {
        let has = |own: &Module| own.shows(name) && own.entries.contains_key(name);
        library::module(module).is_some_and(has) || library::exists(&joined(module, name))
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

    fn definition(&mut self, module: &'static Module, piece: &'static Piece, name: &str) -> Lowered<Target> {
        if let Some(&var) = self.linker.linked.get(&std::ptr::from_ref(piece)) {
            return Ok(Target::Variable(var));
        }
        if piece.kind == Kind::Other
            && let Some(advice) = unmodelled(module.statement(piece)?)
        {
            return Ok(Target::Refused(name.into(), advice.into()));
        }
        let outer = self.library.replace(module);
        let var = self.at(piece.range(), |this| this.variable(name));
        self.library = outer;
        self.linker.linked.insert(piece, var);
        self.linker.expect(Work { module, piece, part: Part::Definition(var) });
        Ok(Target::Variable(var))
    }

    /// Lowers all that has been reached, and all that that reaches.
    pub fn link(&mut self) -> Lowered<()> {
        while let Some(Work { module, piece, part }) = self.linker.pending.pop_front() {
            self.scopes.clear();
            self.library = Some(module);
            let statement = module.statement(piece)?;
            match part {
                Part::Definition(var) => self.at(piece.range(), |this| {
                    let value = match statement {
                        Stmt::ClassDef(class) => return this.open_class(module, class, piece.members(), var),
                        Stmt::FunctionDef(function) => this.decorated_function(function)?,
                        _ => this.optional(assigned(statement))?,
                    };
                    this.linker.definitions.push((var, value));
                    Ok(())
                })?,
                Part::Member(class, index) => {
                    let Class { definition, pieces, header: Header { body, .. }, .. } = self.linker.classes[class];
                    let earlier =
                        pieces[..if stands_alone(statement) { 0 } else { index }].iter().filter_map(|own| own.name);
                    self.linker.classes[class].members[index] =
                        self.in_class(definition, body, earlier, std::slice::from_ref(statement))?;
                }
            }
        }
        self.linker.ahead = None;
        for Class { header, members, .. } in std::mem::take(&mut self.linker.classes) {
            let var = header.body.class;
            self.span = self.variables[var.0 as usize].span;
            let value = self.finish_class(header, members.into_iter().flatten());
            self.linker.definitions.push((var, value));
        }
        Ok(())
    }

    fn open_class(
        &mut self,
        module: &'static Module,
        definition: &'static ast::StmtClassDef,
        pieces: &'static [Piece],
        var: Var,
    ) -> Lowered<()> {
        let (header, place) = (self.class_header(definition, var)?, self.linker.classes.len());
        // A metaclass sees every member, whether or not anything looks it up.
        let is_whole = definition.keywords().iter().any(|keyword| keyword.arg.is_some());
        for (index, piece) in pieces.iter().enumerate() {
            let name = piece.name.map(|name| self.attribute_name(name));
            let is_needed = is_whole && piece.kind != Kind::Function || name.as_deref() == Some(NEEDS);
            let work = Work { module, piece, part: Part::Member(place, index) };
            match name.filter(|name| !is_needed && !self.linker.mentioned.contains(&**name)) {
                Some(name) => self.linker.dormant.entry(name.into()).or_default().push(work),
                None => self.linker.expect(work),
            }
        }
        self.linker.classes.push(Class { definition, pieces, header, members: vec![Vec::new(); pieces.len()] });
        Ok(())
    }
}

/// Whether a member is a plain method, whose definition can name no other member. Most are.
fn stands_alone(member: &Stmt) -> bool {
    let is_literal = |own: &ast::ParameterWithDefault| own.default().is_none_or(ast::Expr::is_literal_expr);
    matches!(member, Stmt::FunctionDef(own)
        if own.decorator_list.is_empty() && own.parameters.iter_non_variadic_params().all(is_literal))
}

fn assigned(statement: &Stmt) -> Option<&ast::Expr> {
    match statement {
        Stmt::Assign(own) => Some(&own.value),
        _ => statement.as_ann_assign_stmt()?.value.as_deref(),
    }
}

/// The advice, if a statement is `name = _kernel.unmodelled(advice)`.
fn unmodelled(statement: &Stmt) -> Option<&str> {
    let call = assigned(statement)?.as_call_expr()?;
    let advice = call.arguments.args.first().and_then(|advice| advice.as_string_literal_expr());
    (&call.func.as_attribute_expr()?.attr == "unmodelled").then(|| advice.map_or("", |advice| advice.value.to_str()))
}
