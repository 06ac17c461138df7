//! Brings in what a program can reach: a function when it is named, and a method when its type is made and its name is used.
//! An `impl` of the libraries' is not even parsed until its type and its trait are both needed.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::ahead::Unparsed;
use super::head;
use super::items::{Context, Definition, Space};
use super::lowering::{Lowering, invalid};
use super::piece::Piece;
use super::resolve::segments;
use super::tables::{Base, Method, Rank, Shape};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Error, Expr, Span};

/// For each trait that can be derived: where it is, and its method and the function for that, if it has one.
const DERIVED: [(&str, &str, &str); 6] = [
    ("standard::clone::Clone", "clone", "clone"),
    ("standard::fmt::Debug", "fmt", "debug"),
    ("standard::cmp::PartialEq", "eq", "eq"),
    ("standard::cmp::PartialOrd", "partial_cmp", "partial_cmp"),
    ("standard::cmp::Ord", "cmp", "cmp"),
    ("standard::default::Default", "default", "default"),
];

/// The traits that the machine asks about without naming a member.
const ASKED_FOR: [&str; 3] = ["Copy", "Drop", "Error"];

#[derive(Default)]
pub(super) struct Linker<'a> {
    pub prelude: usize,
    pub is_test: bool,
    /// The libraries that the program itself names.
    pub crates: FxHashSet<&'static str>,
    pub macros: super::expansion::Macros<'a>,
    /// The names that are being looked up, since imports can go round in a circle.
    pub resolving: Vec<(usize, String, Space)>,
    pub own_imports: Vec<(usize, Vec<String>)>,
    pub own_impls: Vec<(usize, &'a syn::ItemImpl)>,
    /// By declaration.
    pub types: Vec<Declared<'a>>,
    /// By function.
    pub functions: Vec<Callee<'a>>,
    pub code: Vec<Option<Expr>>,
    /// The kernel's functions that reached code calls.
    pub primitives: FxHashSet<&'static str>,
    /// By trait: the libraries' `impl`s of it, with their modules, until a run could ask for one.
    unread: Vec<Option<Vec<(usize, &'static Piece)>>>,
    /// The traits that have a member of each name.
    traits_with: FxHashMap<u32, SmallVec<[u32; 4]>>,
    pub members: Vec<Member<'a>>,
    /// The members that wait for their name to be used.
    dormant: FxHashMap<u32, SmallVec<[usize; 2]>>,
    mentioned: FxHashSet<(u32, Reach)>,
    pub pending: VecDeque<Work>,
}

/// Which members of some name a use of that name can mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    Methods,
    OfTrait(u32),
    OfType(u32),
    /// Those that traits provide.
    Provided,
    All,
}

#[derive(Default)]
pub(super) struct Declared<'a> {
    pub variants: Range<u32>,
    pub module: usize,
    /// What it is declared by, until its fields have been given their types.
    pub item: Option<&'a syn::Item>,
    pub derives: Vec<String>,
    pub is_live: bool,
    pub is_open: bool,
    /// Its inherent members.
    pub members: Vec<usize>,
    /// The members that wait for a value of it to be made.
    pub waiting: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Code<'a> {
    Function(&'a [syn::Attribute], &'a syn::Signature, &'a syn::Block),
    Constant(&'a syn::Type, &'a syn::Expr),
    Closure,
    /// A function of the libraries', until [`Lowering::code_of`] is asked for it.
    Unparsed(&'a Unparsed),
}

pub(super) struct Callee<'a> {
    pub context: Context<'a>,
    pub code: Code<'a>,
}

pub(super) struct Member<'a> {
    name: u32,
    context: Context<'a>,
    /// Or else the name of the function that `derive` gives.
    written: Result<Written<'a>, &'static str>,
    /// All but its function and its receiver.
    method: Method,
    /// The type that it is a member of.
    owner: Option<u32>,
    /// The type of which it needs a value.
    needs: Option<u32>,
    takes_self: bool,
    function: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Written<'a> {
    Parsed(Code<'a>, Span),
    Piece(&'static Piece),
}

pub(super) enum Work {
    Function(u32),
    Member(usize),
    /// A member and its function, which has had time to be parsed.
    Method(usize, u32),
    Open(u32),
    Impl(usize, &'static Piece),
    Fields(u32),
}

impl<'a> Lowering<'a> {
    pub fn add_member(
        &mut self,
        name: &str,
        written: Result<Written<'a>, &'static str>,
        takes_self: bool,
        method: Method,
        source: Option<u32>,
    ) {
        let (index, name, context) = (self.linker.members.len(), self.name(name), self.context.clone());
        let owner = match (method.owner.wrappers.iter().find(|&&own| own != head::REFERENCE), &method.owner.base) {
            (Some(&head), _) | (_, &Base::Exactly(head)) => Some(head),
            _ => None,
        };
        if let (Rank::Inherent, Some(head)) = (method.rank, owner) {
            self.linker.types[head as usize].members.push(index);
        }
        let needs = if takes_self { owner } else { source };
        self.linker.members.push(Member { name, context, written, method, owner, needs, takes_self, function: None });
        self.consider(index);
    }

    /// Links a member, or has it wait for what it lacks.
    fn consider(&mut self, index: usize) {
        let Member { name, owner, needs, takes_self, ref method, .. } = self.linker.members[index];
        let reaches = [
            Some(Reach::All),
            takes_self.then_some(Reach::Methods),
            method.of_trait.map(Reach::OfTrait),
            owner.map(Reach::OfType),
            (method.rank >= Rank::Blanket).then_some(Reach::Provided),
        ];
        let is_drop = method.of_trait.is_some_and(|own| self.is_standard(own, "Drop"));
        if !is_drop && !reaches.into_iter().flatten().any(|own| self.linker.mentioned.contains(&(name, own))) {
            self.linker.dormant.entry(name).or_default().push(index);
        } else if let Some(head) = needs.filter(|&own| !self.linker.types[own as usize].is_live) {
            self.linker.types[head as usize].waiting.push(index);
        } else {
            self.linker.pending.push_back(Work::Member(index));
        }
    }

    fn is_standard(&self, of_trait: u32, name: &str) -> bool {
        let own = &self.tables.traits[of_trait as usize];
        !own.is_own && own.name == name
    }

    pub fn mention(&mut self, name: &str, reach: Reach) -> u32 {
        self.tables.combines |= self.is_own() && name.starts_with("poll");
        let name = self.name(name);
        if self.linker.mentioned.insert((name, reach)) {
            self.linker.dormant.remove(&name).into_iter().flatten().for_each(|own| self.consider(own));
            match reach {
                Reach::OfTrait(own) => self.want(own),
                _ => self.linker.traits_with.remove(&name).into_iter().flatten().for_each(|own| self.want(own)),
            }
        }
        name
    }

    /// Has the `impl`s of a new trait wait until one of its members is named.
    pub fn await_trait<'n>(&mut self, id: u32, members: impl Iterator<Item = &'n str>) {
        let mut is_wanted = ASKED_FOR.iter().any(|name| self.is_standard(id, name));
        for name in members {
            let name = self.name(name);
            let reaches = [Reach::All, Reach::Methods, Reach::Provided];
            is_wanted |= reaches.into_iter().any(|own| self.linker.mentioned.contains(&(name, own)));
            self.linker.traits_with.entry(name).or_default().push(id);
        }
        self.linker.unread.push((!is_wanted).then(Vec::new));
    }

    /// Notes that a run could ask which values have a trait.
    pub fn want(&mut self, of_trait: u32) {
        let impls = self.linker.unread[of_trait as usize].take().into_iter().flatten();
        self.linker.pending.extend(impls.map(|(module, piece)| Work::Impl(module, piece)));
    }

    /// Whether a value can be made of one of the libraries' types.
    pub fn makes(&self, name: &str) -> bool {
        let mut all = self.tables.declarations.iter().zip(&self.linker.types);
        all.any(|(own, declared)| declared.is_live && !own.is_own && own.name == name)
    }

    /// Notes that a value of a type can be made.
    pub fn enliven(&mut self, head: u32) {
        let declared = &mut self.linker.types[head as usize];
        if !std::mem::replace(&mut declared.is_live, true) {
            self.linker
                .pending
                .extend(declared.waiting.drain(..).map(Work::Member).chain([Work::Open(head), Work::Fields(head)]));
        }
    }

    /// Has a type's `impl`s read, since a call may be handed that type.
    pub fn expose(&mut self, ty: u32) {
        let own = self.tables.ty(ty).clone();
        self.linker.pending.extend((!self.linker.types[own.head as usize].is_open).then_some(Work::Open(own.head)));
        own.arguments.into_iter().for_each(|own| self.expose(own));
    }

    /// Reads a type's `impl`s, and what it derives.
    fn open(&mut self, head: u32) -> Lowered<()> {
        let declared = &mut self.linker.types[head as usize];
        if std::mem::replace(&mut declared.is_open, true) {
            return Ok(());
        }
        let (module, derives, name) =
            (declared.module, declared.derives.clone(), &self.tables.declarations[head as usize].name);
        let impls = Vec::from_iter(self.modules[module].impls.extract_if(.., |(subjects, _)| subjects[1] == name));
        impls.into_iter().try_for_each(|(_, piece)| self.library_impl(module, piece))?;
        for (path, method, function) in
            DERIVED.into_iter().filter(|own| derives.iter().any(|name| own.0.rsplit("::").next() == Some(name)))
        {
            let Definition::Trait(id) = self.required(path, Space::Types)? else { continue };
            let owner = Shape { wrappers: Vec::new(), base: Base::Exactly(head) };
            self.tables.traits[id as usize].impls.push(owner.clone());
            self.within(
                Context { module, of_trait: Some(id), ..Context::default() },
                self.somewhere_in(module),
                |this| {
                    this.add_member(
                        method,
                        Err(function),
                        method != "default",
                        this.new_method(owner, Rank::Specific),
                        None,
                    );
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    fn library_impl(&mut self, module: usize, piece: &'static Piece) -> Lowered<()> {
        if let [path, _] = piece.paths()
            && !path.is_empty()
            && let Some(Definition::Trait(id)) = self.resolve(module, &segments(path), Space::Types)?
            && let Some(unread) = &mut self.linker.unread[id as usize]
        {
            unread.push((module, piece));
            return Ok(());
        }
        let span = self.span_of_piece(module, piece);
        let item = self.parse(&format!("{}{{}}", piece.header()), span)?;
        self.within(Context { module, ..Context::default() }, span, |this| this.add_impl(item, Some(piece)))
    }

    /// The one inherent function or constant of a type that has a name.
    pub fn inherent(&mut self, head: u32, name: &str) -> Lowered<Option<u32>> {
        self.open(head)?;
        let name = self.name(name);
        let members = &self.linker.types[head as usize].members;
        match Vec::from_iter(members.iter().copied().filter(|&own| self.linker.members[own].name == name))[..] {
            [only] => self.function_of(only).map(Some),
            _ => Ok(None),
        }
    }

    fn function_of(&mut self, index: usize) -> Lowered<u32> {
        let Member { name, context, written, function, owner, .. } = &self.linker.members[index];
        if let Some(function) = function {
            return Ok(*function);
        }
        let title = owner.map(|own| format!("{}::", self.tables.declarations[own as usize].name));
        let (name, context) = (title.unwrap_or_default() + self.tables.name(*name), context.clone());
        let (code, span) = match written.clone() {
            Ok(Written::Parsed(code, span)) => (code, span),
            Ok(Written::Piece(piece)) => {
                let span = self.span_of_piece(context.module, piece);
                if piece.keyword == "fn" {
                    (self.unparsed(piece), span)
                } else {
                    let own: &syn::ImplItemConst = self.parse(piece.source(), span)?;
                    (Code::Constant(&own.ty, &own.expr), span)
                }
            }
            Err(derived) => return self.required_function(&format!("language::derived::{derived}")),
        };
        let function = self.within(context, span, |this| Ok(this.new_function(name, code)))?;
        Ok(*self.linker.members[index].function.insert(function))
    }

    pub fn unparsed(&self, piece: &Piece) -> Code<'a> {
        Code::Unparsed(self.keep::<Arc<_>>(self.ahead.begin(piece.source())))
    }

    pub fn code_of(&self, function: u32) -> Lowered<Code<'a>> {
        match self.linker.functions[function as usize].code {
            Code::Unparsed(own) => match own.parsed() {
                Ok(own) => Ok(Code::Function(&own.attrs, &own.sig, &own.block)),
                Err(error) => Err(Error { span: self.tables.functions[function as usize].span, ..invalid(error) }),
            },
            code => Ok(code),
        }
    }

    pub fn required_function(&mut self, path: &str) -> Lowered<u32> {
        match self.required(path, Space::Values)? {
            Definition::Function(function) => Ok(function),
            _ => self.error(format!("`{path}` is no function")),
        }
    }

    /// Enters a member among the methods.
    fn link_member(&mut self, index: usize, function: u32) -> Lowered<()> {
        let Member { name, ref method, ref written, takes_self, owner, .. } = self.linker.members[index];
        let (mut method, is_derived) = (Method { function, ..method.clone() }, written.is_err());
        let (context, code) = (self.linker.functions[function as usize].context.clone(), self.code_of(function)?);
        if is_derived {
            method.receiver = takes_self.then(|| vec![head::REFERENCE]);
        } else if let Code::Function(_, signature, _) = code
            && let Some(receiver) = signature.receiver()
        {
            let span = self.tables.functions[function as usize].span;
            method.receiver = Some(self.within(context, span, |this| this.receiver(receiver))?);
        }
        if let (true, false, Some(head)) = (is_derived, takes_self, owner) {
            self.enliven(head);
            self.type_fields(head)?;
            let variants = self.linker.types[head as usize].variants.clone();
            let fields =
                Vec::from_iter(variants.flat_map(|own| &self.tables.variants[own as usize].fields).map(|own| own.ty));
            fields.into_iter().for_each(|own| self.expose(own));
            self.mention("default", Reach::All);
        }
        match owner.filter(|_| method.of_trait.is_some_and(|own| self.is_standard(own, "Drop"))) {
            Some(head) => self.tables.declarations[head as usize].drop = Some(function),
            None => {
                self.tables.methods.resize(self.tables.methods.len().max(name as usize + 1), Vec::new());
                self.tables.methods[name as usize].push(method);
            }
        }
        Ok(())
    }

    /// Lowers all that has been reached, and all that that reaches.
    pub fn link(&mut self) -> Lowered<()> {
        while let Some(work) = self.linker.pending.pop_front() {
            match work {
                Work::Member(index) => {
                    let function = self.function_of(index)?;
                    self.linker.pending.push_back(Work::Method(index, function));
                }
                Work::Method(index, function) => self.link_member(index, function)?,
                Work::Open(head) => self.open(head)?,
                Work::Fields(head) => self.type_fields(head)?,
                Work::Impl(module, piece) => self.library_impl(module, piece)?,
                Work::Function(function) => {
                    let (context, code) =
                        (self.linker.functions[function as usize].context.clone(), self.code_of(function)?);
                    self.within(context, self.tables.functions[function as usize].span, |this| {
                        this.function(function, code)
                    })?;
                }
            }
        }
        Ok(())
    }
}
