//! Brings in what a program can reach: a function when it is named, and a method when its type is made and its name is used.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::{self, derives, is_enabled};
use super::head;
use super::items::{Context, Definition, Entry, Space};
use super::lowering::{Lowering, word};
use super::piece::Piece;
use super::resolve::{Found, words};
use super::tables::{Base, Declaration, Field, Function, Method, Rank, Shape, Trait, Variant};
use super::types::{lone_word, type_arguments};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Span};

/// For each trait that can be derived: where it is, and its method and the function for that, if it has one.
const DERIVED: [(&str, &str, &str); 6] = [
    ("standard::clone::Clone", "clone", "clone"),
    ("standard::fmt::Debug", "fmt", "debug"),
    ("standard::cmp::PartialEq", "eq", "eq"),
    ("standard::cmp::PartialOrd", "partial_cmp", "partial_cmp"),
    ("standard::cmp::Ord", "cmp", "cmp"),
    ("standard::default::Default", "default", "default"),
];

#[derive(Default)]
pub(super) struct Linker<'a> {
    pub prelude: usize,
    pub is_test: bool,
    pub is_single_threaded: bool,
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
    members: Vec<Member<'a>>,
    /// The members that wait for their name to be used.
    dormant: FxHashMap<u32, Vec<usize>>,
    mentioned: FxHashSet<(u32, Reach)>,
    pending: Vec<Work>,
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
    module: usize,
    /// What it is declared by, until its fields have been given their types.
    item: Option<&'a syn::Item>,
    derives: Vec<String>,
    is_live: bool,
    is_open: bool,
    /// Its inherent members.
    members: Vec<usize>,
    /// The members that wait for a value of it to be made.
    waiting: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Code<'a> {
    Function(&'a [syn::Attribute], &'a syn::Signature, &'a syn::Block),
    Constant(&'a syn::Type, &'a syn::Expr),
    Closure,
}

#[derive(Clone)]
pub(super) struct Callee<'a> {
    pub context: Context<'a>,
    pub code: Code<'a>,
}

struct Member<'a> {
    name: u32,
    context: Context<'a>,
    /// Or else the name of the function that `derive` gives.
    written: Result<Written<'a>, &'static str>,
    /// All but its function and its receiver.
    method: Method,
    /// The type whose values it needs.
    needs: Option<u32>,
    takes_self: bool,
    function: Option<u32>,
    is_linked: bool,
}

#[derive(Clone)]
enum Written<'a> {
    Parsed(Code<'a>, Span),
    Piece(Piece),
}

enum Work {
    Function(u32),
    Member(usize),
    Open(u32),
    Impl(usize, Piece),
    Fields(u32),
}

impl<'a> Lowering<'a> {
    pub fn new_declaration(&mut self, name: String) -> u32 {
        let head = self.tables.declarations.len() as u32;
        let (bare, is_own) = (self.applied(head, Vec::new()), self.is_own());
        let is_counted = !is_own && ["Rc", "Arc"].contains(&&*name);
        self.tables.declarations.push(Declaration { name, bare, is_own, is_counted, ..Declaration::default() });
        self.linker.types.push(Declared {
            module: self.context.module,
            is_live: head < head::OPTION,
            is_open: head < head::OPTION,
            ..Declared::default()
        });
        head
    }

    pub fn new_function(&mut self, name: String, code: Code<'a>) -> u32 {
        let function = self.tables.functions.len() as u32;
        self.tables.functions.push(Function { name, span: self.span, ..Function::default() });
        self.linker.functions.push(Callee { context: self.context.clone(), code });
        self.linker.code.push(None);
        self.linker.pending.extend((!matches!(code, Code::Closure)).then_some(Work::Function(function)));
        function
    }

    pub fn declare(&mut self, item: &'a syn::Item, piece: Option<Piece>) -> Found<'a> {
        Ok(Some(match item {
            syn::Item::Fn(own) => Definition::Function(
                self.new_function(word(&own.sig.ident), Code::Function(&own.attrs, &own.sig, &own.block)),
            ),
            syn::Item::Const(own) => {
                Definition::Constant(self.new_function(word(&own.ident), Code::Constant(&own.ty, &own.expr)))
            }
            // Each use of it would have to be a step that other threads can come between.
            syn::Item::Static(own) if matches!(own.mutability, syn::StaticMutability::Mut(_)) => {
                Definition::Refused("a `static mut`", "use an atomic or a `Mutex`")
            }
            syn::Item::Static(own) => {
                Definition::Static(self.new_function(word(&own.ident), Code::Constant(&own.ty, &own.expr)))
            }
            syn::Item::Type(own) => Definition::Alias(self.context.module, own),
            syn::Item::Struct(own) => Definition::Type(self.declare_type(item, &own.ident, &own.attrs)?),
            syn::Item::Enum(own) => Definition::Type(self.declare_type(item, &own.ident, &own.attrs)?),
            syn::Item::Trait(own) => Definition::Trait(self.declare_trait(own, piece)?),
            _ => return Ok(None),
        }))
    }

    fn declare_type(&mut self, item: &'a syn::Item, name: &syn::Ident, attributes: &[syn::Attribute]) -> Lowered<u32> {
        let (head, first, derives) =
            (self.new_declaration(word(name)), self.tables.variants.len() as u32, derives(attributes)?);
        let mut next = Some(0);
        for (index, (name, fields, variant)) in (0..).zip(variants_of(item)) {
            let field = |(place, own): (usize, &syn::Field)| Field {
                name: own.ident.as_ref().map_or(place as u32, |own| self.name(&word(own))),
                ty: self.unknown(),
                is_private: !self.is_own() && !matches!(own.vis, syn::Visibility::Public(_)),
                parameter: None,
                is_witness: false,
            };
            let fields = fields.iter().enumerate().filter(|_| head != head::VEC).map(field).collect();
            let stated = variant.and_then(|own| own.discriminant.as_ref());
            let discriminant =
                stated.map_or(next, |own| super::pattern::integer(&own.1).and_then(|own| own.try_into().ok()));
            next = discriminant.and_then(|own: i64| own.checked_add(1));
            if variant.is_none_or(|own| attributes::has(&own.attrs, "default")) {
                self.tables.declarations[head as usize].usual = Some(first + index);
            }
            self.tables.variants.push(Variant { name: word(name), head, discriminant, fields });
        }
        self.tables.declarations[head as usize].is_copy = derives.iter().any(|own| own == "Copy");
        let (variants, declared) = (first..self.tables.variants.len() as u32, &mut self.linker.types[head as usize]);
        (declared.variants, declared.item, declared.derives) = (variants, Some(item), derives);
        Ok(head)
    }

    /// Gives a declaration's fields their types, which may name it.
    pub fn type_fields(&mut self, head: u32) -> Lowered<()> {
        let Declared { module, ref mut item, ref variants, .. } = self.linker.types[head as usize];
        let (first, Some(item)) = (variants.start as usize, item.take().filter(|_| head != head::VEC)) else {
            return Ok(());
        };
        let outer = match item {
            syn::Item::Struct(own) => Some(&own.generics),
            syn::Item::Enum(own) => Some(&own.generics),
            _ => None,
        };
        let position =
            |ty: &syn::Type| outer?.type_params().position(|own| lone_word(ty).is_some_and(|name| own.ident == name));
        let has_default = self.linker.types[head as usize].derives.iter().any(|own| own == "Default");
        self.within(Context { module, outer, ..Context::default() }, self.somewhere_in(module), |this| {
            for (variant, (_, fields, _)) in variants_of(item).into_iter().enumerate() {
                for (index, own) in fields.iter().enumerate() {
                    let witnessed = match &own.ty {
                        syn::Type::Path(own) => {
                            own.path.segments.last().filter(|own| own.ident == "Witness" && !this.is_own())
                        }
                        _ => None,
                    };
                    let witnessed = witnessed.and_then(|own| type_arguments(&own.arguments).pop());
                    let ty = if has_default { this.ty(&own.ty)? } else { this.declared(&own.ty)? };
                    let field = &mut this.tables.variants[first + variant].fields[index];
                    (field.ty, field.is_witness) = (ty, witnessed.is_some());
                    field.parameter = position(witnessed.unwrap_or(&own.ty)).map(|own| own as u32);
                }
            }
            Ok(())
        })
    }

    fn declare_trait(&mut self, item: &'a syn::ItemTrait, piece: Option<Piece>) -> Lowered<u32> {
        let (id, name, is_own, module) =
            (self.tables.traits.len() as u32, word(&item.ident), self.is_own(), self.context.module);
        let is_visible = is_own || self.modules[self.linker.prelude].names[0].contains_key(&name);
        let impls =
            self.modules[module].impls.extract_if(.., |(subjects, _)| subjects[0] == name || subjects == &["", &name]);
        let impls = Vec::from_iter(impls);
        for ([_, ty], piece) in impls {
            // One for a type of the same file waits for that type.
            match self.modules[module].names[0].get(ty) {
                Some(Entry::Piece(Piece { keyword: "struct" | "enum", .. })) => {
                    self.modules[module].impls.push((["", ty], piece))
                }
                Some(&Entry::Known(Definition::Type(head)))
                    if self.linker.types[head as usize].module == module
                        && !self.linker.types[head as usize].is_open =>
                {
                    self.modules[module].impls.push((["", ty], piece))
                }
                _ => self.linker.pending.push(Work::Impl(module, piece)),
            }
        }
        self.tables.traits.push(Trait { name, is_own, is_visible, impls: Vec::new() });
        (self.context.outer, self.context.of_trait) = (Some(&item.generics), Some(id));
        let mut members = self.library_members(piece);
        for member in &item.items {
            let (name, code) = match member {
                syn::TraitItem::Fn(syn::TraitItemFn { attrs, sig, default: Some(body), .. }) => {
                    (&sig.ident, Code::Function(attrs, sig, body))
                }
                syn::TraitItem::Const(syn::TraitItemConst { ident, ty, default: Some((_, value)), .. }) => {
                    (ident, Code::Constant(ty, value))
                }
                _ => continue,
            };
            members.push((word(name), Written::Parsed(code, self.span_of(member)), true));
        }
        self.add_members(members, Shape { wrappers: Vec::new(), base: Base::Any(vec![id]) }, Rank::Provided);
        Ok(id)
    }

    fn library_members(&self, piece: Option<Piece>) -> Vec<(String, Written<'a>, bool)> {
        let members = piece.into_iter().flat_map(|own| own.members(self.modules[self.context.module].indent));
        let has_code = |own: &Piece| match own.keyword {
            "fn" => own.source().trim_end().ends_with('}'),
            keyword => keyword == "const" && own.source().contains('='),
        };
        members.filter(has_code).map(|own| (own.name.into(), Written::Piece(own.clone()), own.is_public)).collect()
    }

    fn add_impl(&mut self, item: &'a syn::ItemImpl, piece: Option<Piece>) -> Lowered<()> {
        (self.context.outer, self.context.self_type, self.context.siblings) =
            (Some(&item.generics), Some(&*item.self_ty), &item.items[..]);
        if let Some((path, _)) = &item.trait_ {
            let found = self.resolve(self.context.module, &words(path), Space::Types)?;
            // The methods of a trait that is not modelled are not found, and so are refused.
            let Some(Definition::Trait(id)) = found else { return Ok(()) };
            self.context.of_trait = Some(id);
        }
        let Some(shape) = self.shape(&item.self_ty)? else { return Ok(()) };
        let mut members = self.library_members(piece);
        for member in &item.items {
            let (attributes, name, code) = match member {
                syn::ImplItem::Fn(own) => {
                    (&own.attrs, &own.sig.ident, Code::Function(&own.attrs, &own.sig, &own.block))
                }
                syn::ImplItem::Const(own) => (&own.attrs, &own.ident, Code::Constant(&own.ty, &own.expr)),
                _ => continue,
            };
            if is_enabled(attributes, self.linker.is_test)? {
                members.push((word(name), Written::Parsed(code, self.span_of(member)), true));
            }
        }
        if let Some(id) = self.context.of_trait {
            let (is_own, of_trait) = (self.is_own(), &mut self.tables.traits[id as usize]);
            of_trait.impls.push(shape.clone());
            match (&*of_trait.name, &shape.base) {
                _ if of_trait.is_own => {}
                ("Copy", &Base::Exactly(head)) => self.tables.declarations[head as usize].is_copy = true,
                ("Future" | "Stream", _) => self.tables.counts_polls |= is_own,
                ("DerefMut" | "IndexMut", _) if is_own && !item.items.iter().all(only_borrows) => {
                    return self.error("a `deref_mut` or an `index_mut` that does more than borrow is not modelled");
                }
                _ => {}
            }
        }
        let rank = match (self.context.of_trait, &shape.base) {
            (None, _) => Rank::Inherent,
            (_, Base::Any(_)) => Rank::Blanket,
            _ => Rank::Specific,
        };
        self.add_members(members, shape, rank);
        Ok(())
    }

    fn add_members(&mut self, members: Vec<(String, Written<'a>, bool)>, owner: Shape, rank: Rank) {
        for (name, written, is_public) in members {
            let takes_self = match &written {
                Written::Parsed(Code::Function(_, signature, _), _) => signature.receiver().is_some(),
                Written::Parsed(..) => false,
                Written::Piece(piece) => piece.keyword == "fn" && takes_self(piece.source()),
            };
            self.add_member(&name, Ok(written), takes_self, owner.clone(), rank, rank == Rank::Inherent && !is_public);
        }
    }

    fn add_member(
        &mut self,
        name: &str,
        written: Result<Written<'a>, &'static str>,
        takes_self: bool,
        owner: Shape,
        rank: Rank,
        is_private: bool,
    ) {
        let (index, name, of_trait) = (self.linker.members.len(), self.name(name), self.context.of_trait);
        let needs = match (owner.wrappers.iter().find(|&&own| own != head::REFERENCE), &owner.base) {
            (Some(&head), _) | (_, &Base::Exactly(head)) => Some(head),
            _ => None,
        };
        if let (Rank::Inherent, Some(head)) = (rank, needs) {
            self.linker.types[head as usize].members.push(index);
        }
        let method = Method { function: 0, owner, receiver: None, of_trait, rank, is_own: self.is_own(), is_private };
        let context = self.context.clone();
        self.linker.members.push(Member {
            name,
            context,
            written,
            method,
            needs,
            takes_self,
            function: None,
            is_linked: false,
        });
        self.consider(index);
    }

    /// Links a member, or has it wait for what it lacks.
    fn consider(&mut self, index: usize) {
        let Member { name, needs, takes_self, ref method, .. } = self.linker.members[index];
        let reaches = [
            Some(Reach::All),
            takes_self.then_some(Reach::Methods),
            method.of_trait.map(Reach::OfTrait),
            needs.map(Reach::OfType),
            (method.rank >= Rank::Blanket).then_some(Reach::Provided),
        ];
        let is_drop = method.of_trait.is_some_and(|own| self.is_standard(own, "Drop"));
        if !is_drop && !reaches.into_iter().flatten().any(|own| self.linker.mentioned.contains(&(name, own))) {
            self.linker.dormant.entry(name).or_default().push(index);
        } else if let Some(head) = needs.filter(|&own| takes_self && !self.linker.types[own as usize].is_live) {
            self.linker.types[head as usize].waiting.push(index);
        } else {
            self.linker.pending.push(Work::Member(index));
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
        }
        name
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
                    this.add_member(method, Err(function), method != "default", owner, Rank::Specific, false);
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    fn library_impl(&mut self, module: usize, piece: Piece) -> Lowered<()> {
        let span = self.span_of_piece(module, &piece);
        let item = self.parse(&format!("{}{{}}", piece.header()), span)?;
        self.within(Context { module, ..Context::default() }, span, |this| this.add_impl(item, Some(piece)))
    }

    /// Reads the `impl`s that have been parsed with their files or their blocks.
    pub fn add_own_impls(&mut self) -> Lowered<()> {
        for (module, item) in std::mem::take(&mut self.linker.own_impls) {
            let span =
                if self.modules[module].file == 0 { super::lowering::span_of(item.impl_token.span) } else { self.span };
            self.within(Context { module, ..Context::default() }, span, |this| this.add_impl(item, None))?;
        }
        for (module, path) in std::mem::take(&mut self.linker.own_imports) {
            self.show(module, &path)?;
        }
        Ok(())
    }

    /// Brings a trait into scope, if that is what a path leads to.
    pub fn show(&mut self, module: usize, path: &[String]) -> Lowered<()> {
        let (path, is_glob) = path.strip_suffix(&["*".into()]).map_or((path, false), |own| (own, true));
        match self.resolve(module, path, Space::Types)? {
            Some(Definition::Trait(id)) => self.tables.traits[id as usize].is_visible = true,
            Some(Definition::Module(inner)) if is_glob && self.modules[inner].file != 0 => {
                let mut names = Vec::from_iter(
                    self.modules[inner].names[0].keys().filter(|own| Self::may_be_constant(own)).cloned(),
                );
                names.sort();
                names.into_iter().try_for_each(|name| self.show(inner, &["self".into(), name]))?;
            }
            _ => {}
        }
        Ok(())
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
        let Member { name, context, written, function, needs, .. } = &self.linker.members[index];
        if let Some(function) = function {
            return Ok(*function);
        }
        let title = needs.map(|own| format!("{}::", self.tables.declarations[own as usize].name));
        let (name, context) = (title.unwrap_or_default() + self.tables.name(*name), context.clone());
        let (code, span) = match written.clone() {
            Ok(Written::Parsed(code, span)) => (code, span),
            Ok(Written::Piece(piece)) => {
                let span = self.span_of_piece(context.module, &piece);
                match self.parse(piece.source(), span)? {
                    syn::ImplItem::Fn(own) => (Code::Function(&own.attrs, &own.sig, &own.block), span),
                    syn::ImplItem::Const(own) => (Code::Constant(&own.ty, &own.expr), span),
                    _ => return self.error("this is no function"),
                }
            }
            Err(derived) => return self.required_function(&format!("language::derived::{derived}")),
        };
        let function = self.within(context, span, |this| Ok(this.new_function(name, code)))?;
        Ok(*self.linker.members[index].function.insert(function))
    }

    pub fn required_function(&mut self, path: &str) -> Lowered<u32> {
        match self.required(path, Space::Values)? {
            Definition::Function(function) => Ok(function),
            _ => self.error(format!("`{path}` is no function")),
        }
    }

    fn link_member(&mut self, index: usize) -> Lowered<()> {
        if std::mem::replace(&mut self.linker.members[index].is_linked, true) {
            return Ok(());
        }
        let function = self.function_of(index)?;
        let Member { name, ref method, ref written, takes_self, needs, .. } = self.linker.members[index];
        let (mut method, is_derived) = (Method { function, ..method.clone() }, written.is_err());
        let Callee { context, code } = self.linker.functions[function as usize].clone();
        if is_derived {
            method.receiver = takes_self.then(|| vec![head::REFERENCE]);
        } else if let Code::Function(_, signature, _) = code
            && let Some(receiver) = signature.receiver()
        {
            let span = self.tables.functions[function as usize].span;
            method.receiver = Some(self.within(context, span, |this| this.receiver(receiver))?);
        }
        if let (true, false, Some(head)) = (is_derived, takes_self, needs) {
            self.enliven(head);
            self.type_fields(head)?;
            let variants = self.linker.types[head as usize].variants.clone();
            let fields =
                Vec::from_iter(variants.flat_map(|own| &self.tables.variants[own as usize].fields).map(|own| own.ty));
            fields.into_iter().for_each(|own| self.expose(own));
            self.mention("default", Reach::All);
        }
        match needs.filter(|_| method.of_trait.is_some_and(|own| self.is_standard(own, "Drop"))) {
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
        while let Some(work) = self.linker.pending.pop() {
            match work {
                Work::Member(index) => self.link_member(index)?,
                Work::Open(head) => self.open(head)?,
                Work::Fields(head) => self.type_fields(head)?,
                Work::Impl(module, piece) => self.library_impl(module, piece)?,
                Work::Function(function) => {
                    let Callee { context, code } = self.linker.functions[function as usize].clone();
                    self.within(context, self.tables.functions[function as usize].span, |this| {
                        this.function(function, code)
                    })?;
                }
            }
        }
        Ok(())
    }
}

fn variants_of(item: &syn::Item) -> Vec<(&syn::Ident, &syn::Fields, Option<&syn::Variant>)> {
    match item {
        syn::Item::Struct(own) => vec![(&own.ident, &own.fields, None)],
        syn::Item::Enum(own) => own.variants.iter().map(|own| (&own.ident, &own.fields, Some(own))).collect(),
        _ => Vec::new(),
    }
}

/// Whether the text of a function has a receiver.
fn takes_self(source: &str) -> bool {
    source.match_indices('(').any(|(at, _)| {
        let first = source[at + 1..].split([',', ')', ':']).next().unwrap_or_default();
        first.ends_with("self") && !source[..at].contains('{')
    })
}

/// The machine calls `deref` and `index` in place of their `_mut`, which is right if they only borrow.
fn only_borrows(member: &syn::ImplItem) -> bool {
    let syn::ImplItem::Fn(function) = member else { return true };
    matches!(
        function.block.stmts[..],
        [syn::Stmt::Expr(syn::Expr::Reference(_) | syn::Expr::MethodCall(_) | syn::Expr::Field(_), None)]
    )
}
