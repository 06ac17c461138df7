//! Paths as values, calls, and calls of methods.

use super::items::{Definition, Space};
use super::link::{Code, Reach};
use super::lowering::{Lowering, word};
use super::place::{bare, is_calm, lone_name};
use super::resolve::words;
use super::tables::{Act, Site, Target};
use super::types::{bracketed, type_arguments};
use super::{Operation, head, tag};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind};

/// What to write in place of the commonest modules that are not modelled.
const ADVICE: [(&[&str], &str); 3] = [
    (&["net", "fs", "reqwest", "io", "signal"], "write a sleep in place of the input or output"),
    (&["rand", "fastrand"], "use a fixed value"),
    (&["log", "tracing"], "use `println!`"),
];

/// What a path in an expression names.
enum Named {
    Site(Site),
    Constant(Site),
    Primitive(&'static str),
    Value(Expr),
    Static,
}

impl<'a> Lowering<'a> {
    /// Refuses a path, which is shown as it would be written without imports.
    pub fn unmodelled(&mut self, path: &syn::Path) -> Expr {
        let mut words = words(path);
        let mut scopes = std::iter::successors(Some(self.context.module), |&own| self.modules[own].parent);
        if let Some(full) = scopes.find_map(|own| self.modules[own].macros.get(&words[0])) {
            words.splice(..1, full.to_vec());
        }
        let advice = ADVICE.iter().find(|(names, _)| words.iter().any(|own| names.contains(&&**own)));
        self.refusal(&format!("`{}`", words.join("::")), advice.map_or("", |own| own.1))
    }

    pub fn new_site(&self, target: Target) -> Site {
        Site { target, owner: self.unknown(), turbofish: Vec::new(), expected: self.unknown(), is_own: self.is_own() }
    }

    fn add_site(&mut self, site: Site) -> u32 {
        site.turbofish.iter().chain([&site.owner, &site.expected]).for_each(|&own| self.expose(own));
        self.tables.sites.push(site);
        self.tables.sites.len() as u32 - 1
    }

    pub fn function_value(&mut self, function: u32) -> Expr {
        let site = self.add_site(self.new_site(Target::Function(function)));
        self.scalar(tag::SITE.into(), site.into())
    }

    /// Calls one of the libraries' functions.
    pub fn help(&mut self, path: &str, arguments: impl IntoIterator<Item = Expr>) -> Lowered {
        let function = self.required_function(path)?;
        let site = self.add_site(self.new_site(Target::Function(function)));
        Ok(self.numbered(Operation::Call, site, arguments))
    }

    /// The site of a method of one of the libraries' traits.
    fn site_of(&mut self, path: &str, method: &str) -> Lowered<u32> {
        let Definition::Trait(own) = self.required(path, Space::Types)? else {
            return self.error(format!("`{path}` is no trait"));
        };
        let name = self.mention(method, Reach::OfTrait(own));
        Ok(self.add_site(self.new_site(Target::Associated { name, of_trait: Some(own) })))
    }

    /// Such a method, as a value.
    pub fn method_value(&mut self, path: &str, method: &str) -> Lowered {
        self.site_of(path, method).map(|site| self.scalar(tag::SITE.into(), site.into()))
    }

    /// Calls such a method.
    pub fn help_of(&mut self, path: &str, method: &str, argument: Expr) -> Lowered {
        self.site_of(path, method).map(|site| self.numbered(Operation::Call, site, [argument]))
    }

    pub fn method_site(&mut self, name: &str, is_generic: bool) -> Site {
        let name = self.mention(name, Reach::Methods);
        self.new_site(Target::Method { name, within: self.context.of_trait, is_generic })
    }

    /// Calls a method on an expression, with an argument that the reader has made.
    pub fn call_on(
        &mut self,
        receiver: &'a syn::Expr,
        name: &str,
        argument: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let site = self.method_site(name, false);
        let site = self.add_site(site);
        let operands = [self.place_of(receiver, Act::Method(site), self.unknown())?, argument(self)?];
        Ok(self.numbered(Operation::Method, site, operands))
    }

    /// The struct or the variant that a path names.
    pub fn variant_of(&mut self, path: &'a syn::Path) -> Lowered<Option<u32>> {
        let (names, length) = (words(path), path.segments.len());
        if length > 1 {
            let owner = self.named_type(path, length - 1)?;
            if let Some(variant) = self.variant_named(self.tables.ty(owner).head, &names[length - 1]) {
                return Ok(Some(variant));
            }
        }
        if let Some(Definition::Variant(own)) = self.resolve(self.context.module, &names, Space::Values)? {
            return Ok(Some(own));
        }
        let head = self.named_type(path, length).map(|own| self.tables.ty(own).head)?;
        Ok(self.tables.declarations[head as usize].usual)
    }

    fn named(&mut self, written: &'a syn::ExprPath) -> Lowered<Named> {
        let (path, names) = (&written.path, words(&written.path));
        let (name, before) = names.split_last().expect("a path has a segment");
        let mut site = self.new_site(Target::Variant(0));
        let turbofish = path.segments.last().map(|own| type_arguments(&own.arguments)).unwrap_or_default();
        site.turbofish = turbofish.into_iter().map(|own| self.dynamic_type(own)).collect::<Lowered<_>>()?;
        let found =
            if written.qself.is_none() { self.resolve(self.context.module, &names, Space::Values)? } else { None };
        let kind = if Self::may_be_constant(name) { Named::Constant } else { Named::Site };
        match found {
            Some(Definition::Function(own)) => {
                self.tables.counts_polls |= self.is_own() && self.tables.functions[own as usize].name == "poll_fn";
                return Ok(Named::Site(Site { target: Target::Function(own), ..site }));
            }
            Some(Definition::Constant(own)) => {
                return Ok(Named::Constant(Site { target: Target::Function(own), ..site }));
            }
            Some(Definition::Primitive("named")) => {
                return Ok(Named::Value(self.type_value(site.turbofish[0])));
            }
            Some(Definition::Primitive(name)) => return Ok(Named::Primitive(name)),
            Some(Definition::Static(_)) => return Ok(Named::Static),
            Some(Definition::Refused(what, advice)) => return Ok(Named::Value(self.refusal(what, advice))),
            _ if Self::may_be_constant(name)
                && written.qself.is_none()
                && let Some(own) = self.variant_of(path)? =>
            {
                return Ok(Named::Site(Site { target: Target::Variant(own), ..site }));
            }
            _ => {}
        }
        let of_trait = match self.resolve(self.context.module, before, Space::Types)? {
            Some(Definition::Trait(own)) => Some(own),
            _ => None,
        };
        site.owner = match (&written.qself, before) {
            (Some(own), _) => self.dynamic_type(&own.ty)?,
            _ if of_trait.is_some() || before.is_empty() => self.unknown(),
            (_, [only]) if only == "Self" && self.context.self_type.is_some() && !self.is_blanket() => {
                self.named_type(path, 1)?
            }
            (_, [only]) if let Some(parameter) = self.parameter(only) => parameter,
            // As in `std::u32::MAX`.
            (_, [_, last]) if let Some(head) = super::resolve::primitive(last) => self.tables.bare(head),
            _ => self.named_type(path, before.len())?,
        };
        let head = self.tables.ty(site.owner).head;
        if let Some(bits) = head::constant(head, name) {
            return Ok(Named::Value(self.scalar(if name == "BITS" { head::U32 } else { head }, bits)));
        } else if of_trait.is_none()
            && let Some(own) = self.inherent(head, name)?
        {
            return Ok(kind(Site { target: Target::Function(own), ..site }));
        } else if head == head::UNKNOWN
            && of_trait.is_none()
            && !matches!(before, [only] if self.bounds_of(only).is_some())
        {
            return Ok(Named::Value(self.unmodelled(path)));
        }
        let reach = of_trait.map_or(
            if (head::UNKNOWN..=head::PARAMETER).contains(&head) || head < head::OPTION {
                Reach::All
            } else {
                Reach::OfType(head)
            },
            Reach::OfTrait,
        );
        if of_trait.is_none() {
            // A trait's own default may be what is meant.
            self.mention(name, Reach::Provided);
        }
        let name = self.mention(name, reach);
        Ok(kind(Site { target: Target::Associated { name, of_trait }, ..site }))
    }

    fn is_blanket(&self) -> bool {
        self.context.self_type.and_then(super::types::lone_word).is_some_and(|own| self.bounds_of(&own).is_some())
    }

    fn type_value(&mut self, ty: u32) -> Expr {
        self.expose(ty);
        match self.tables.ty(ty) {
            own if own.head == head::PARAMETER => self.numbered(Operation::Use, own.number.unwrap_or_default(), []),
            _ => self.scalar(tag::TYPE.into(), ty.into()),
        }
    }

    pub fn path_value(&mut self, expr: &'a syn::Expr, path: &'a syn::ExprPath, expected: u32) -> Lowered {
        Ok(match self.named(path)? {
            Named::Site(Site { target: Target::Variant(own), .. })
                if self.tables.variants[own as usize].fields.is_empty() =>
            {
                self.construct(own, Vec::new())
            }
            Named::Site(site) => {
                if let Target::Variant(own) = site.target {
                    self.enliven(self.tables.variants[own as usize].head);
                }
                let site = self.add_site(site);
                self.scalar(tag::SITE.into(), site.into())
            }
            Named::Constant(site) => {
                let site = self.add_site(Site { expected, ..site });
                self.numbered(Operation::Call, site, [])
            }
            Named::Value(value) => value,
            Named::Static => self.taken(expr)?,
            Named::Primitive(_) => self.refusal("a function of the kernel as a value", ""),
        })
    }

    pub fn call(&mut self, call: &'a syn::ExprCall, expected: u32) -> Lowered {
        let named = match bare(&call.func) {
            syn::Expr::Path(own) if lone_name(&call.func).is_none_or(|own| self.local(&own).is_none()) => {
                Some(self.named(own)?)
            }
            _ => None,
        };
        match named {
            Some(Named::Site(Site { target: Target::Variant(variant), turbofish, .. })) => {
                let head = self.tables.variants[variant as usize].head;
                let expected = if turbofish.is_empty() { expected } else { self.applied(head, turbofish) };
                let typed = call
                    .args
                    .iter()
                    .enumerate()
                    .map(|(index, own)| Ok((own, self.field_type(variant, index, expected)?)));
                let typed = typed.collect::<Lowered<_>>()?;
                if call.args.len() != self.tables.variants[variant as usize].fields.len() {
                    return Ok(self.refusal("a variant with the wrong number of fields", ""));
                }
                self.operands(None, typed, true).map(|fields| self.construct(variant, fields))
            }
            Some(Named::Site(site)) => {
                let types = self.parameter_types(&site, expected)?;
                let typed = call.args.iter().zip(types.into_iter().chain(std::iter::repeat(self.unknown())));
                let mut arguments = self.operands(None, typed.collect(), false)?;
                if self.is_own() && self.borrows_self(&site) && !arguments.is_empty() {
                    let ty = self.applied(head::REFERENCE, vec![site.owner]);
                    let receiver = arguments.remove(0);
                    arguments.insert(0, self.coerced(receiver, ty));
                }
                let site = self.add_site(Site { expected, ..site });
                Ok(self.numbered(Operation::Call, site, arguments))
            }
            Some(Named::Primitive(name)) => self.primitive(name, call),
            Some(Named::Value(value)) => Ok(value),
            _ => {
                let callee = self.place_of(&call.func, Act::Calls, self.unknown())?;
                if call.args.iter().all(is_calm) {
                    let arguments = self.plain_operands(&call.args)?;
                    return Ok(self.numbered(Operation::Apply, 0, [callee].into_iter().chain(arguments)));
                }
                let arguments = call.args.iter().map(|own| (own, self.unknown())).collect();
                let callee = self.unary(Operation::Callee, callee);
                self.operands(Some(callee), arguments, false).map(|all| self.numbered(Operation::ApplyTaken, 0, all))
            }
        }
    }

    /// Whether a path names a method that takes `&self`, as far as that is known.
    fn borrows_self(&self, site: &Site) -> bool {
        match site.target {
            Target::Function(own) if let Ok(Code::Function(_, signature, _)) = self.code_of(own) => {
                signature.receiver().is_some_and(|own| matches!(own.kind, syn::ReceiverKind::Reference(..)))
            }
            Target::Associated { name, .. } => self.tables.name(name) == "clone",
            _ => false,
        }
    }

    fn primitive(&mut self, name: &'static str, call: &'a syn::ExprCall) -> Lowered {
        let mut arguments = self.plain_operands(&call.args)?;
        if ["cast", "open", "unlock"].contains(&name)
            && let Some(only) = arguments.pop()
        {
            return Ok(only);
        } else if self.linker.primitives.insert(name) {
            match name {
                "default_of" => _ = self.mention("default", Reach::All),
                "convert" => _ = self.mention("from", Reach::All),
                _ => {}
            }
        }
        arguments.push(self.string(name));
        Ok(self.make(Kind::Form(Operation::Primitive.into(), arguments)))
    }

    /// What a function's signature, and the type that its result is to have, say of its arguments.
    fn parameter_types(&mut self, site: &Site, expected: u32) -> Lowered<Vec<u32>> {
        let Target::Function(function) = site.target else { return Ok(Vec::new()) };
        let (own, head) = (&self.tables.functions[function as usize], self.tables.ty(site.owner).head);
        let may_hold = !self.tables.declarations[head as usize].is_own
            && own.name.ends_with("::new")
            && self.tables.ty(expected).head == head;
        let code = (may_hold || self.is_own()).then(|| self.code_of(function)).transpose()?;
        let Some(Code::Function(_, signature, _)) = code else { return Ok(Vec::new()) };
        // `Box::new` and its kin hold what they are given.
        if may_hold && signature.inputs.len() == 1 {
            return Ok(Vec::from_iter((own.name != "Semaphore::new").then(|| self.tables.argument(expected, 0))));
        } else if !self.is_own() {
            return Ok(Vec::new());
        }
        let context = self.linker.functions[function as usize].context.clone();
        self.within(super::items::Context { signature: Some(signature), ..context }, own.span, |this| {
            let ty = |input: &'a syn::FnArg| {
                if let syn::FnArg::Typed(own) = input { this.declared(&own.ty) } else { Ok(this.unknown()) }
            };
            signature.inputs.iter().map(ty).collect()
        })
    }

    pub fn method_call(&mut self, call: &'a syn::ExprMethodCall, expected: u32) -> Lowered {
        let (name, receiver) = (word(&call.method), &*call.receiver);
        let is_generic = lone_name(receiver).and_then(|own| self.local(&own)).is_some_and(|(_, own)| own.is_generic);
        let site = self.method_site(&name, is_generic);
        let turbofish =
            call.turbofish.iter().flat_map(bracketed).map(|own| self.dynamic_type(own)).collect::<Lowered<_>>()?;
        let site = self.add_site(Site { turbofish, expected, ..site });
        let hint = match &*name {
            "unwrap" | "expect" | "unwrap_or" | "unwrap_or_else" | "unwrap_or_default" => self.around(expected),
            "ok" | "map_err" | "context" | "with_context" | "ok_or" => self.around(self.tables.argument(expected, 0)),
            "cloned" | "copied" if let Some(&item) = self.tables.ty(expected).arguments.first() => {
                let reference = self.around(item);
                self.around(reference)
            }
            _ => self.unknown(),
        };
        let place = self.place_of(receiver, Act::Method(site), hint)?;
        let (stated, unknown) = (self.stated_type(receiver), self.unknown());
        let item = if name == "push" { self.inside(stated, &[head::VEC], 0) } else { unknown };
        let arguments = call.args.iter().map(|own| (own, item)).collect();
        if call.args.iter().all(is_calm) {
            return self
                .operands(None, arguments, true)
                .map(|all| self.numbered(Operation::Method, site, [place].into_iter().chain(all)));
        }
        let receiver = self.numbered(Operation::Receiver, site, [place]);
        self.operands(Some(receiver), arguments, true).map(|all| self.numbered(Operation::Call, site, all))
    }
}
