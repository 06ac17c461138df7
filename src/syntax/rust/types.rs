//! Types, as far as the file states them. Whatever it does not state, or is not modelled, is unknown.

use super::head;
use super::items::{Context, Definition, Space};
use super::lowering::{Lowering, word};
use super::resolve::{primitive, words};
use super::tables::{Base, Evidence, Shape, Type};
use crate::syntax::build::Lowered;

/// The traits that say nothing about which `impl` is meant, in a program that compiles.
const MARKERS: [&str; 8] = ["Sized", "Send", "Sync", "Unpin", "Copy", "Eq", "UnwindSafe", "Any"];

pub(super) fn type_arguments(arguments: &syn::PathArguments) -> Vec<&syn::Type> {
    if let syn::PathArguments::AngleBracketed(own) = arguments { bracketed(own) } else { Vec::new() }
}

pub(super) fn bracketed(arguments: &syn::AngleBracketedGenericArguments) -> Vec<&syn::Type> {
    arguments
        .args
        .iter()
        .filter_map(|own| if let syn::GenericArgument::Type(own) = own { Some(own) } else { None })
        .collect()
}

/// The one word that a type is, if it is.
pub(super) fn lone_word(ty: &syn::Type) -> Option<String> {
    if let syn::Type::Path(syn::TypePath { qself: None, path, .. }) = ty { path.get_ident().map(word) } else { None }
}

/// The types directly inside one.
fn parts(ty: &syn::Type) -> Vec<&syn::Type> {
    match ty {
        syn::Type::Path(own) => own.path.segments.last().map(|own| type_arguments(&own.arguments)).unwrap_or_default(),
        syn::Type::Tuple(own) => own.elems.iter().collect(),
        syn::Type::Reference(syn::TypeReference { elem, .. })
        | syn::Type::Slice(syn::TypeSlice { elem, .. })
        | syn::Type::Array(syn::TypeArray { elem, .. }) => vec![elem],
        _ => Vec::new(),
    }
}

/// The way down to a parameter in a type.
fn path_to(ty: &syn::Type, name: &str) -> Option<Vec<usize>> {
    if lone_word(ty).is_some_and(|own| own == name) {
        return Some(Vec::new());
    }
    parts(ty).into_iter().enumerate().find_map(|(index, own)| Some([vec![index], path_to(own, name)?].concat()))
}

fn traits<'t>(bounds: impl IntoIterator<Item = &'t syn::TypeParamBound>) -> impl Iterator<Item = &'t syn::Path> {
    bounds.into_iter().filter_map(|own| if let syn::TypeParamBound::Trait(own) = own { Some(&own.path) } else { None })
}

fn ends_in(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|own| own.ident == name)
}

impl<'a> Lowering<'a> {
    /// The bounds on a type parameter, if there is one of this name.
    pub fn bounds_of(&self, name: &str) -> Option<Vec<&'a syn::Path>> {
        let all = || self.context.outer.into_iter().chain(self.context.signature.map(|own| &own.generics));
        let declared = all().flat_map(syn::Generics::type_params).find(|own| own.ident == name)?;
        let clauses =
            all().flat_map(|own| &own.where_clause).flat_map(|own| &own.predicates).filter_map(|own| match own {
                syn::WherePredicate::Type(own) if lone_word(&own.bounded_ty).is_some_and(|own| own == name) => {
                    Some(&own.bounds)
                }
                _ => None,
            });
        Some(traits(declared.bounds.iter().chain(clauses.flatten())).collect())
    }

    /// The type that an annotation states. A parameter in it is unknown.
    pub fn ty(&mut self, ty: &'a syn::Type) -> Lowered<u32> {
        let head = match ty {
            syn::Type::Paren(syn::TypeParen { elem, .. }) | syn::Type::Group(syn::TypeGroup { elem, .. }) => {
                return self.ty(elem);
            }
            syn::Type::Path(own) if own.qself.is_none() => return self.named_type(&own.path, own.path.segments.len()),
            syn::Type::ImplTrait(own) => return self.bounded(head::UNKNOWN, traits(&own.bounds).collect()),
            syn::Type::TraitObject(own) => return self.bounded(head::DYN, traits(&own.bounds).collect()),
            syn::Type::Reference(_) => head::REFERENCE,
            syn::Type::Tuple(_) => head::TUPLE,
            syn::Type::Slice(_) => head::SLICE,
            syn::Type::Array(_) => head::ARRAY,
            _ => return Ok(self.unknown()),
        };
        let number = match ty {
            syn::Type::Array(syn::TypeArray {
                len: syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(own), .. }),
                ..
            }) => own.base10_parse().ok(),
            _ => None,
        };
        let arguments = self.types(parts(ty))?;
        Ok(self.intern(Type { head, arguments, number, is_once: false }))
    }

    fn types(&mut self, all: Vec<&'a syn::Type>) -> Lowered<Vec<u32>> {
        all.into_iter().map(|own| self.nested(|this| this.ty(own))).collect()
    }

    /// A type that is known only by its traits. Its argument is what it gives when it is called or awaited.
    fn bounded(&mut self, head: u32, bounds: Vec<&'a syn::Path>) -> Lowered<u32> {
        let has = |name| bounds.iter().any(|own| ends_in(own, name));
        let (is_once, is_more) = (has("FnOnce"), has("Fn") || has("FnMut"));
        if head == head::DYN && self.is_own() {
            self.tables.boxes_closures[0] |= is_once;
            self.tables.boxes_closures[1] |= is_more;
        }
        let output =
            bounds.iter().filter(|own| ends_in(own, "Future")).find_map(|own| match &own.segments.last()?.arguments {
                syn::PathArguments::AngleBracketed(own) => own.args.iter().find_map(|own| match own {
                    syn::GenericArgument::AssocType(own) if own.ident == "Output" => Some(&own.ty),
                    _ => None,
                }),
                _ => None,
            });
        let arguments = self.types(Vec::from_iter(output.filter(|_| self.is_own())))?;
        Ok(self.intern(Type { head, arguments, number: None, is_once: is_once && !is_more }))
    }

    /// The same, where a parameter is whatever the call has bound it to.
    pub fn dynamic_type(&mut self, ty: &'a syn::Type) -> Lowered<u32> {
        lone_word(ty).and_then(|name| self.parameter(&name)).map_or_else(|| self.ty(ty), Ok)
    }

    /// The type that the first segments of a path name.
    pub fn named_type(&mut self, path: &'a syn::Path, length: usize) -> Lowered<u32> {
        let names = &words(path)[..length];
        match names {
            [name] if let Some(&(_, given)) = self.context.given.iter().find(|own| own.0 == *name) => return Ok(given),
            [name] if let Some(bounds) = self.bounds_of(name) => return self.bounded(head::UNKNOWN, bounds),
            [name] if let Some(head) = primitive(name) => return Ok(self.tables.bare(head)),
            [name] if name == "Self" => {
                let ty = self.context.self_type.map_or(Ok(self.unknown()), |own| self.nested(|this| this.ty(own)))?;
                // In the libraries one type of number stands for all of its kind.
                let is_family =
                    !self.is_own() && head::is_number(self.tables.ty(ty).head) && length == path.segments.len();
                return Ok(if is_family { self.unknown() } else { ty });
            }
            [first, name] if first == "Self" => {
                let associated = self.context.siblings.iter().find_map(|own| match own {
                    syn::ImplItem::Type(own) if own.ident == name => Some(&own.ty),
                    _ => None,
                });
                return associated.map_or(Ok(self.unknown()), |own| self.nested(|this| this.ty(own)));
            }
            _ => {}
        }
        let found = self.resolve(self.context.module, names, Space::Types)?;
        let arguments = self.types(type_arguments(&path.segments[length - 1].arguments))?;
        match found {
            Some(Definition::Type(head)) => Ok(self.applied(head, arguments)),
            Some(Definition::Alias(module, alias)) => {
                let (mut context, mut arguments) = (Context { module, ..Context::default() }, arguments.into_iter());
                for parameter in alias.generics.type_params() {
                    let default =
                        |this: &mut Self| parameter.default.as_ref().map_or(Ok(this.unknown()), |own| this.ty(&own.1));
                    let given =
                        arguments.next().map_or_else(|| self.within(context.clone(), self.span, default), Ok)?;
                    context.given.push((word(&parameter.ident), given));
                }
                self.within(context, self.span, |this| this.ty(&alias.ty))
            }
            _ => Ok(self.unknown()),
        }
    }

    /// The type that stands for a parameter, or for `Self`, with a slot in which calls will bind it.
    pub fn parameter(&mut self, name: &str) -> Option<u32> {
        let Context { signature, self_type, .. } = self.context;
        let (signature, is_self) = (signature?, name == "Self");
        // In the libraries an `impl` stands for a family of types.
        let is_settled = self.is_own()
            && self_type.is_some_and(|own| lone_word(own).is_none_or(|own| self.bounds_of(&own).is_none()));
        if self.bodies.len() != 1 || if is_self { is_settled } else { self.bounds_of(name).is_none() } {
            return None;
        }
        let known = self.bodies[0].generics.iter().find(|own| own.0 == name).map(|own| own.1);
        let slot = known.unwrap_or_else(|| {
            let is_owner = is_self || self_type.and_then(lone_word).is_some_and(|own| own == name);
            let turbofish = signature.generics.type_params().position(|own| own.ident == name).map(Evidence::Turbofish);
            let owner = if is_self { Some(Vec::new()) } else { self_type.and_then(|own| path_to(own, name)) };
            let expected = match &signature.output {
                syn::ReturnType::Type(_, ty) => {
                    path_to(ty, name).map(|own| [vec![0; usize::from(signature.asyncness.is_some())], own].concat())
                }
                syn::ReturnType::Default => None,
            };
            let arguments = signature.inputs.iter().enumerate().filter_map(|(index, own)| match own {
                syn::FnArg::Receiver(own) => is_owner.then(|| {
                    Evidence::Argument(index, usize::from(matches!(own.kind, syn::ReceiverKind::Reference(..))))
                }),
                syn::FnArg::Typed(own) => match &*own.ty {
                    syn::Type::Reference(own) => {
                        (lone_word(&own.elem)? == name).then_some(Evidence::Argument(index, 1))
                    }
                    own => (lone_word(own)? == name).then_some(Evidence::Argument(index, 0)),
                },
            });
            let stated =
                turbofish.into_iter().chain(owner.map(Evidence::Owner)).chain(expected.map(Evidence::Expected));
            let (evidence, slot) = (stated.chain(arguments).collect(), self.slot_in(0));
            self.bodies[0].generics.push((name.into(), slot, evidence));
            slot
        });
        Some(self.intern(Type { head: head::PARAMETER, number: Some(slot), ..Type::default() }))
    }

    /// The values that an `impl` is for, unless its type is not modelled.
    pub fn shape(&mut self, ty: &'a syn::Type) -> Lowered<Option<Shape>> {
        let bounds = match ty {
            syn::Type::TraitObject(own) => Some(traits(&own.bounds).collect()),
            _ => lone_word(ty).and_then(|own| self.bounds_of(&own)),
        };
        if let Some(bounds) = bounds {
            let mut wanted = Vec::new();
            for bound in bounds.into_iter().filter(|own| !MARKERS.iter().any(|marker| ends_in(own, marker))) {
                let Some(Definition::Trait(own)) = self.resolve(self.context.module, &words(bound), Space::Types)?
                else {
                    return Ok(None);
                };
                wanted.push(own);
            }
            return Ok(Some(Shape { wrappers: Vec::new(), base: Base::Any(wanted) }));
        }
        let head = match ty {
            syn::Type::Reference(_) => head::REFERENCE,
            _ => self.ty(ty).map(|own| self.tables.ty(own).head)?,
        };
        if let (true, [inner]) = (self.is_wrapper(head), &parts(ty)[..])
            && let Some(inner) = self.shape(inner)?
            && (head == head::REFERENCE || inner != Shape { wrappers: Vec::new(), base: Base::Any(Vec::new()) })
        {
            return Ok(Some(Shape { wrappers: [vec![head], inner.wrappers].concat(), ..inner }));
        }
        let base = if head::is_number(head) && !self.is_own() { Base::Like(head) } else { Base::Exactly(head) };
        Ok((![head::UNKNOWN, head::REFERENCE].contains(&head)).then_some(Shape { wrappers: Vec::new(), base }))
    }

    fn is_wrapper(&self, head: u32) -> bool {
        [head::REFERENCE, head::BOX, head::PIN].contains(&head) || self.tables.declarations[head as usize].is_counted
    }

    /// The heads around `Self` in a receiver.
    pub fn receiver(&mut self, receiver: &'a syn::Receiver) -> Lowered<Vec<u32>> {
        let (mut heads, mut ty) = match &receiver.kind {
            syn::ReceiverKind::Typed(_, ty) => (Vec::new(), &**ty),
            syn::ReceiverKind::Reference(..) => return Ok(vec![head::REFERENCE]),
            _ => return Ok(Vec::new()),
        };
        while let (own, &[inner]) = (self.ty(ty)?, &parts(ty)[..])
            && self.is_wrapper(self.tables.ty(own).head)
        {
            heads.push(self.tables.ty(own).head);
            ty = inner;
        }
        Ok(heads)
    }

    /// The type of a parameter, a field or a result. Of a library's, only what changes a value is looked at.
    pub fn declared(&mut self, ty: &'a syn::Type) -> Lowered<u32> {
        let matters =
            |ty: &syn::Type| !matches!(ty, syn::Type::Path(_)) || lone_word(ty).is_some_and(|own| own != "Self");
        // The argument of a conversion tells one from another.
        let converts = self.context.signature.is_some_and(|own| own.ident == "from");
        if self.is_own() || converts || matters(ty) { self.ty(ty) } else { Ok(self.unknown()) }
    }

    /// Whether to say that a value has this type could change it.
    pub fn is_telling(&self, ty: u32) -> bool {
        let own = self.tables.ty(ty);
        match own.head {
            _ if own.is_once => true,
            head::UNKNOWN | head::PARAMETER | head::DYN | head::BOOL => false,
            head::REFERENCE => ![head::UNKNOWN, head::DYN].contains(&self.tables.ty(self.tables.argument(ty, 0)).head),
            head::TUPLE if own.arguments.is_empty() => false,
            head => self.is_own() || head::is_number(head) || head == head::STRING,
        }
    }
}
