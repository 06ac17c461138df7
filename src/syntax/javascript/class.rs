//! Classes: the program's, and the libraries', whose members are lowered one by one as they are reached.

use oxc_ast::ast::{self, ClassElement, MethodDefinitionKind, PropertyKey};
use oxc_span::GetSpan;

use super::function::{Heading, Home};
use super::lowering::Lowering;
use super::operation::{CONFIGURABLE, UNLISTED, USUAL, WRITABLE};
use super::{GETTER, HIDDEN, Operation, Role, SETTER};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, Var};

/// What the members of a class need of it.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    class: &'a ast::Class<'a>,
    constructor: Var,
    prototype: Var,
    fields: Option<Var>,
}

/// A library's class, with those of its members that have been reached.
pub(super) struct Open<'a> {
    head: Head<'a>,
    name: Var,
    start: Vec<Statement>,
    pub members: Vec<Option<Expr>>,
}

impl<'a> Open<'a> {
    pub fn head(&self) -> Head<'a> {
        self.head
    }

    /// The place of each member, and the name that must be mentioned for it to be linked, unless it always is.
    pub fn names(&self) -> Vec<(usize, Option<&'a str>)> {
        let members =
            self.head.class.body.body.iter().enumerate().filter(|(_, own)| is_member(own) && lacks(own).is_none());
        members.map(|(index, own)| (index, own.property_key().and_then(trigger))).collect()
    }
}

fn trigger<'a>(key: &'a PropertyKey<'a>) -> Option<&'a str> {
    match key {
        PropertyKey::StaticIdentifier(own) => {
            Some(own.name.as_str()).filter(|name| !name.starts_with('_') || name.starts_with("__"))
        }
        PropertyKey::StaticMemberExpression(symbol) => Some(symbol.property.name.as_str()),
        _ => None,
    }
}

/// The names that a member lists, if it is `_lacks`.
fn lacks<'a>(member: &'a ClassElement<'a>) -> Option<&'a str> {
    let ClassElement::PropertyDefinition(own) = member else { return None };
    match own.value.as_ref().filter(|_| own.key.is_specific_id("_lacks"))? {
        ast::Expression::StringLiteral(text) => Some(text.value.as_str()),
        ast::Expression::TemplateLiteral(text) => Some(text.quasis[0].value.raw.as_str()),
        _ => None,
    }
}

/// Whether anything is left of it once types are erased, and it is not the constructor.
fn is_member(element: &ClassElement) -> bool {
    match element {
        ClassElement::MethodDefinition(own) => own.value.body.is_some() && !own.kind.is_constructor(),
        ClassElement::PropertyDefinition(own) => !own.declare && !own.r#type.is_abstract(),
        other => !matches!(other, ClassElement::TSIndexSignature(_)),
    }
}

impl<'a> Lowering<'a> {
    pub fn private_var(&mut self, name: &ast::PrivateIdentifier) -> Lowered<Var> {
        let found = self.private_names.iter().rfind(|(own, _)| *own == name.name.as_str());
        found.map_or_else(|| self.error(format!("no class declares `#{}`", name.name)), |&(_, var)| Ok(var))
    }

    pub fn private_name(&mut self, name: &ast::PrivateIdentifier) -> Lowered {
        self.private_var(name).map(|var| self.read(var))
    }

    /// Makes the constructor and the prototype.
    fn open_class(
        &mut self,
        class: &'a ast::Class<'a>,
        name: &str,
        has_fields: bool,
        steps: &mut Vec<Statement>,
    ) -> Lowered<Head<'a>> {
        let (constructor, fields) = (self.variable(""), has_fields.then(|| self.variable("")));
        steps.extend([constructor].into_iter().chain(fields).map(Statement::Declare));
        let [base, inherited] = match &class.heritage {
            Some(heritage) => {
                let base = self.expression(&heritage.expression).map(|base| self.hold(base, steps))?;
                [self.read(base), self.help("language/classes.prototypeFor", [self.read(base)])?]
            }
            None => [self.void(), self.void()],
        };
        let role = if class.heritage.is_some() { Role::Derived } else { Role::Base };
        let home = Some(Home { holder: constructor, is_inherited: true, fields });
        let written = class.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(own) if own.kind.is_constructor() && own.value.body.is_some() => {
                Some(&own.value)
            }
            _ => None,
        });
        let made = match written {
            Some(function) => self.function(function, name, role, home)?,
            None => self.code(Heading::of(name, role, home), |this, parameters| {
                let rest = (role == Role::Derived).then(|| *parameters.rest.insert(this.variable("")));
                rest.map_or(Ok(this.void()), |rest| this.super_call(this.read(rest)))
            })?,
        };
        steps.push(Statement::Do(self.write(constructor, made)));
        let prototype = self.hold(self.op(Operation::Class, [self.read(constructor), base, inherited]), steps);
        Ok(Head { class, constructor, prototype, fields })
    }

    /// The key, the function and the flags of a method.
    fn method(
        &mut self,
        head: &Head<'a>,
        own: &'a ast::MethodDefinition<'a>,
        before: &mut Vec<Statement>,
    ) -> Lowered<[Expr; 3]> {
        let (prefix, half) = match own.kind {
            MethodDefinitionKind::Get => ("get ", GETTER),
            MethodDefinitionKind::Set => ("set ", SETTER),
            _ => ("", 0),
        };
        let ((key, hidden), home) =
            (self.key(&own.key, before)?, Home { holder: head.constructor, is_inherited: !own.r#static, fields: None });
        let made = self.named_after((&key, &own.key), prefix, true, |this, name| {
            // `static` is no part of a method's text.
            let text = this.source(own.span);
            let length =
                if own.r#static { text.strip_prefix("static").unwrap_or(text).trim_start().len() } else { text.len() };
            let written = oxc_span::Span::new(own.span.end - length as u32, own.span.end);
            this.at(written, |this| this.function(&own.value, name, Role::Method, Some(home)))
        })?;
        Ok([self.key_value(&key), made, self.number(half | if hidden == 0 { UNLISTED } else { hidden })])
    }

    fn define_on(&self, holder: Expr, property: [Expr; 3]) -> Expr {
        self.op(Operation::Fill, Vec::from_iter([holder].into_iter().chain(property)))
    }

    /// A class of the program's, which if it has a name binds that.
    pub fn class(&mut self, class: &'a ast::Class<'a>, name: &str) -> Lowered {
        let is_decorated = |own: &ClassElement| own.has_decorator() || matches!(own, ClassElement::AccessorProperty(_));
        if !class.decorators.is_empty() || class.body.body.iter().any(is_decorated) {
            return self.unread("a decorator or an `accessor`", "Node.js 22 has neither");
        }
        let (outer, mut steps) = (self.private_names.len(), Vec::new());
        for name in class.body.body.iter().filter_map(|own| own.property_key()?.private_name()) {
            if self.private_names[outer..].iter().all(|(own, _)| *own != name.as_str()) {
                let symbol = self.hold(self.kernel("symbol", [self.void()]), &mut steps);
                self.private_names.push((name.as_str(), symbol));
            }
        }
        let made =
            self.scoped(class.scope_id(), |this| this.members(class, class.id.as_ref().map_or(name, |id| &id.name)))?;
        self.private_names.truncate(outer);
        Ok(self.block(steps, made))
    }

    fn members(&mut self, class: &'a ast::Class<'a>, name: &str) -> Lowered {
        let members = || class.body.body.iter().filter(|own| is_member(own));
        let is_field =
            |own: &ClassElement| own.is_property() || own.property_key().is_some_and(|key| key.is_private_identifier());
        let mut steps = Vec::new();
        let head = self.open_class(class, name, members().any(|own| !own.r#static() && is_field(own)), &mut steps)?;
        let (mut private_methods, mut keys) = (Vec::new(), Vec::new());
        for member in members() {
            self.at(member.span(), |this| match member {
                ClassElement::MethodDefinition(own) => {
                    let [key, made, flags] = this.method(&head, own, &mut steps)?;
                    if own.key.is_private_identifier() && !own.r#static {
                        let made = this.hold(made, &mut steps);
                        private_methods.push([key, this.read(made), flags]);
                    } else {
                        let holder = this.read(if own.r#static { head.constructor } else { head.prototype });
                        steps.push(Statement::Do(this.define_on(holder, [key, made, flags])));
                    }
                    Ok(())
                }
                ClassElement::PropertyDefinition(own) => {
                    this.key(&own.key, &mut steps).map(|key| keys.push((member, Some(key))))
                }
                _ => {
                    keys.push((member, None));
                    Ok(())
                }
            })?;
        }
        let initialiser = |this: &mut Self, is_static: bool, methods: Vec<[Expr; 3]>| {
            let home = Home { holder: head.constructor, is_inherited: !is_static, fields: None };
            this.code(Heading::of(name, Role::Method, Some(home)), |this, _| {
                let holder = this.this()?;
                let mut steps = Vec::new();
                // A base can give the same object twice.
                let private = members().filter(|own| !is_static && !own.r#static()).find_map(|own| {
                    if let PropertyKey::PrivateIdentifier(name) = own.property_key()? { Some(name) } else { None }
                });
                if let Some(name) = private.filter(|_| class.heritage.is_some()) {
                    let has_it =
                        this.private_name(name).map(|name| this.op(Operation::HasPrivate, [holder.clone(), name]))?;
                    steps.push(this.when(has_it, this.refusal("giving an object its private members twice", "")));
                }
                steps.extend(methods.into_iter().map(|method| this.define_on(holder.clone(), method)));
                for (member, key) in
                    keys.iter().filter(|(own, _)| (own.r#static() || own.is_static_block()) == is_static)
                {
                    steps.push(this.at(member.span(), |this| match (member, key) {
                        (ClassElement::PropertyDefinition(own), Some((key, hidden))) => {
                            let is_anonymous =
                                own.value.as_ref().is_some_and(|own| own.is_anonymous_function_definition());
                            let value = this.named_after((key, &own.key), "", is_anonymous, |this, name| {
                                own.value.as_ref().map_or(Ok(this.void()), |value| this.named_value(value, name))
                            })?;
                            let flags = this.number(if *hidden == 0 { USUAL } else { HIDDEN | WRITABLE });
                            Ok(this.define_on(holder.clone(), [this.key_value(key), value, flags]))
                        }
                        (ClassElement::StaticBlock(own), _) => {
                            this.scoped(own.scope_id(), |this| this.statements(&own.body))
                        }
                        _ => Ok(this.void()),
                    })?);
                }
                Ok(this.sequence(steps))
            })
        };
        if let Some(fields) = head.fields {
            steps.push(Statement::Do(initialiser(self, false, private_methods).map(|made| self.write(fields, made))?));
        }
        let statics = initialiser(self, true, Vec::new())?;
        if let Some(name) = &class.id {
            // A declaration's name belongs to the scope around the class's own.
            let own = class.is_declaration().then(|| self.scopes.pop()).flatten();
            steps.push(Statement::Do(self.initialise(name, self.read(head.constructor))?));
            self.scopes.extend(own);
        }
        steps.push(Statement::Do(self.call_on(statics, self.read(head.constructor), [])));
        Ok(self.block(steps, self.read(head.constructor)))
    }

    pub fn open_library_class(&mut self, class: &'a ast::Class<'a>, title: &str, name: Var) -> Lowered<Open<'a>> {
        let mut start = Vec::new();
        let head = self.open_class(class, title, false, &mut start)?;
        Ok(Open { head, name, start, members: vec![None; class.body.body.len()] })
    }

    /// Defines a member of a library's class. A field of instances is a property of the prototype.
    pub fn library_member(&mut self, head: &Head<'a>, index: usize) -> Lowered {
        let (member, mut before) = (&head.class.body.body[index], Vec::new());
        self.at(member.span(), |this| {
            let property = match member {
                ClassElement::MethodDefinition(own) => this.method(head, own, &mut before)?,
                ClassElement::PropertyDefinition(own) => {
                    let (key, hidden) = this.key(&own.key, &mut before)?;
                    let value = own.value.as_ref().map_or(Ok(this.void()), |value| this.expression(value))?;
                    let is_configurable = own.computed && trigger(&own.key) != Some("hasInstance");
                    let flags = if own.readonly { CONFIGURABLE * i64::from(is_configurable) } else { UNLISTED };
                    [this.key_value(&key), value, this.number(if hidden == 0 { flags } else { hidden })]
                }
                _ => return this.error("a library's class has only methods and fields"),
            };
            let holder = this.read(if member.r#static() { head.constructor } else { head.prototype });
            Ok(this.block(before, this.define_on(holder, property)))
        })
    }

    /// The definition of a library's class, which lacks what it says that it does, and all that was not reached.
    pub fn close_library_class(&mut self, mut open: Open<'a>) -> Lowered<(Var, Expr)> {
        let Head { class, constructor, prototype, .. } = open.head;
        self.at(class.span, |this| {
            // Its members may name it.
            open.start.push(Statement::Do(this.write(open.name, this.read(constructor))));
            for (holder, is_static) in [(constructor, true), (prototype, false)] {
                let members = class
                    .body
                    .body
                    .iter()
                    .zip(&open.members)
                    .filter(|(own, done)| own.r#static() == is_static && done.is_none());
                let name = |own: &'a ClassElement<'a>| {
                    own.property_key().filter(|_| is_member(own) && !own.computed()).and_then(trigger)
                };
                let names = Vec::from_iter(members.filter_map(|(own, _)| lacks(own).or_else(|| name(own))));
                let listed = [this.string("_lacks"), this.string(names.join(" ")), this.number(HIDDEN)];
                open.start
                    .extend((!names.is_empty()).then(|| Statement::Do(this.define_on(this.read(holder), listed))));
            }
            open.start.extend(open.members.into_iter().flatten().map(Statement::Do));
            Ok((open.name, this.block(open.start, this.read(constructor))))
        })
    }
}
