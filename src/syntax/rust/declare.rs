//! Enters items in the tables: functions, types, traits and `impl`s.

use std::borrow::Cow;

use super::attributes::{self, derives, is_enabled};
use super::head;
use super::items::{Context, Definition, Entry, Space};
use super::link::{Callee, Code, Declared, Work, Written};
use super::lowering::{Lowering, word};
use super::piece::Piece;
use super::resolve::{Found, words};
use super::tables::{Base, Declaration, Field, Function, Method, Rank, Shape, Trait, Variant};
use super::types::{lone_word, type_arguments};
use crate::syntax::build::{Build, Lowered};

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

    pub fn declare(&mut self, item: &'a syn::Item, piece: Option<&'static Piece>) -> Found<'a> {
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

    fn declare_trait(&mut self, item: &'a syn::ItemTrait, piece: Option<&'static Piece>) -> Lowered<u32> {
        let (id, name, is_own, module) =
            (self.tables.traits.len() as u32, word(&item.ident), self.is_own(), self.context.module);
        let is_visible = is_own || self.modules[self.linker.prelude].names[0].contains_key(&*name);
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
                _ => self.linker.pending.push_back(Work::Impl(module, piece)),
            }
        }
        self.tables.traits.push(Trait { name, is_own, is_visible, impls: Vec::new() });
        (self.context.outer, self.context.of_trait) = (Some(&item.generics), Some(id));
        let pieces = piece.map_or(&[][..], Piece::members);
        self.await_trait(id, pieces.iter().map(|own| own.name));
        let mut members = with_code(pieces);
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
            members.push((word(name).into(), Written::Parsed(code, self.span_of(member)), true));
        }
        self.add_members(members, Shape { wrappers: Vec::new(), base: Base::Any(vec![id]) }, Rank::Provided, None);
        Ok(id)
    }

    pub fn add_impl(&mut self, item: &'a syn::ItemImpl, piece: Option<&'static Piece>) -> Lowered<()> {
        (self.context.outer, self.context.self_type, self.context.siblings) =
            (Some(&item.generics), Some(&*item.self_ty), &item.items[..]);
        if let Some((path, _)) = &item.trait_ {
            let found = self.resolve(self.context.module, &words(path), Space::Types)?;
            // The methods of a trait that is not modelled are not found, and so are refused.
            let Some(Definition::Trait(id)) = found else { return Ok(()) };
            self.context.of_trait = Some(id);
        }
        let Some(shape) = self.shape(&item.self_ty)? else { return Ok(()) };
        let mut members = with_code(piece.map_or(&[][..], Piece::members));
        for member in &item.items {
            let (attributes, name, code) = match member {
                syn::ImplItem::Fn(own) => {
                    (&own.attrs, &own.sig.ident, Code::Function(&own.attrs, &own.sig, &own.block))
                }
                syn::ImplItem::Const(own) => (&own.attrs, &own.ident, Code::Constant(&own.ty, &own.expr)),
                _ => continue,
            };
            if is_enabled(attributes, self.linker.is_test)? {
                members.push((word(name).into(), Written::Parsed(code, self.span_of(member)), true));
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
        if let Base::Any(bounds) = &shape.base {
            bounds.iter().for_each(|&own| self.want(own));
        }
        let source = self.converted(item)?;
        self.add_members(members, shape, rank, source);
        Ok(())
    }

    /// The struct or the enum that one of the libraries' `impl From` takes.
    fn converted(&mut self, item: &'a syn::ItemImpl) -> Lowered<Option<u32>> {
        let last = item.trait_.as_ref().and_then(|own| own.0.segments.last());
        let last = last.filter(|own| own.ident == "From" && !self.is_own());
        let ty = last.and_then(|own| type_arguments(&own.arguments).first().copied()).map(|own| self.ty(own));
        Ok(ty.transpose()?.map(|own| self.tables.ty(own).head).filter(|&own| own >= head::OPTION))
    }

    /// `source` is a type of which they need a value, though they have no `self`.
    fn add_members(
        &mut self,
        members: Vec<(Cow<'static, str>, Written<'a>, bool)>,
        owner: Shape,
        rank: Rank,
        source: Option<u32>,
    ) {
        for (name, written, is_public) in members {
            let takes_self = match &written {
                Written::Parsed(Code::Function(_, signature, _), _) => signature.receiver().is_some(),
                Written::Parsed(..) => false,
                Written::Piece(piece) => piece.keyword == "fn" && takes_self(piece.source()),
            };
            let method =
                Method { is_private: rank == Rank::Inherent && !is_public, ..self.new_method(owner.clone(), rank) };
            self.add_member(&name, Ok(written), takes_self, method, source);
        }
    }

    pub fn new_method(&self, owner: Shape, rank: Rank) -> Method {
        let (of_trait, is_own) = (self.context.of_trait, self.is_own());
        Method { function: 0, owner, receiver: None, of_trait, rank, is_own, is_private: false }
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
                names.into_iter().try_for_each(|name| self.show(inner, &["self".into(), name.into()]))?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// The members of a library's trait or `impl` that have code, each with whether it is public.
fn with_code<'a>(members: &'static [Piece]) -> Vec<(Cow<'static, str>, Written<'a>, bool)> {
    let has_code = |own: &&Piece| match own.keyword {
        "fn" => own.source().trim_end().ends_with('}'),
        keyword => keyword == "const" && own.source().contains('='),
    };
    members.iter().filter(has_code).map(|own| (own.name.into(), Written::Piece(own), own.is_public)).collect()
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
