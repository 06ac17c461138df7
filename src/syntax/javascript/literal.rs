//! Numbers, strings, templates, arrays and objects as they are written.

use oxc_ast::ast::{
    self, ArrayExpressionElement as Element, Expression as E, ObjectPropertyKind, PropertyKey, PropertyKind,
};
use oxc_span::GetSpan;

use super::function::Home;
use super::lowering::Lowering;
use super::operation::USUAL;
use super::{GETTER, HIDDEN, Operation, Role, SETTER};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Var};

/// An item of an array or an argument.
pub(super) enum Item<'a> {
    One(&'a E<'a>),
    Spread(&'a E<'a>),
    Hole,
}

/// The key of a property that is being defined.
pub(super) enum Key<'a> {
    Fixed(&'a str),
    Computed(Var),
}

impl<'a> Lowering<'a> {
    pub fn numeral(&self, number: f64) -> Expr {
        let is_whole = (number as i64 as f64).to_bits() == number.to_bits() && number.abs() <= (1_u64 << 53) as f64;
        self.make(if is_whole { Kind::Int(number as i64) } else { Kind::Float(number) })
    }

    /// A string, which in the program may be the name of a built-in member.
    pub fn literal(&mut self, text: &'a str, has_lone_surrogates: bool) -> Expr {
        if !self.in_library() {
            self.mention(text);
        }
        if has_lone_surrogates { self.refusal("half of a surrogate pair", "") } else { self.string(text) }
    }

    pub fn template(&mut self, own: &'a ast::TemplateLiteral<'a>) -> Lowered {
        let mut parts = Vec::new();
        for (index, piece) in own.quasis.iter().enumerate() {
            let text = piece.value.cooked.map(|text| text.as_str()).filter(|text| !text.is_empty());
            parts.extend(text.map(|text| self.literal(text, piece.lone_surrogates)));
            if let Some(field) = own.expressions.get(index) {
                parts.push(self.expression(field).map(|value| self.op(Operation::Text, [value]))?);
            }
        }
        Ok(self.op(Operation::Join, parts))
    }

    pub fn array(&mut self, own: &'a ast::ArrayExpression<'a>) -> Lowered {
        let item = |element: &'a Element<'a>| match element {
            Element::SpreadElement(own) => Item::Spread(&own.argument),
            _ => element.as_expression().map_or(Item::Hole, Item::One),
        };
        self.list(own.elements.iter().map(item).collect(), true)
    }

    /// An array of some items. V8 words an error in one way if they are an array's own, and in another for arguments.
    pub fn list(&mut self, items: Vec<Item<'a>>, is_literal: bool) -> Lowered {
        let plain = items.iter().take_while(|item| !matches!(item, Item::Spread(_))).count();
        let value = |this: &mut Self, item: &Item<'a>| match *item {
            Item::One(value) | Item::Spread(value) => this.expression(value),
            Item::Hole => Ok(this.op(Operation::Unbound, [])),
        };
        let start = items[..plain].iter().map(|item| value(self, item)).collect::<Lowered<Vec<_>>>()?;
        if plain == items.len() {
            return Ok(self.op(Operation::Array, start));
        }
        let mut steps = Vec::new();
        let list = self.hold(self.op(Operation::Array, start), &mut steps);
        for item in &items[plain..] {
            let value = value(self, item)?;
            steps.push(Statement::Do(match *item {
                Item::Spread(source) => {
                    let written = if is_literal { self.written_as_source(source, false) } else { self.void() };
                    self.help("language/iteration.spread", [self.read(list), value, written])?
                }
                _ => self.kernel("push", [self.read(list), value]),
            }));
        }
        Ok(self.block(steps, self.read(list)))
    }

    pub fn is_slot(&self, name: &str) -> bool {
        self.in_library() && name.starts_with('_') && !name.starts_with("__")
    }

    /// The key of a definition, and the flag that hides it if it is a slot or is private.
    pub fn key(&mut self, key: &'a PropertyKey<'a>, before: &mut Vec<Statement>) -> Lowered<(Key<'a>, i64)> {
        let value = match key {
            PropertyKey::StaticIdentifier(own) => {
                return Ok((Key::Fixed(own.name.as_str()), HIDDEN * i64::from(self.is_slot(&own.name))));
            }
            PropertyKey::StringLiteral(own) if !own.lone_surrogates => return Ok((Key::Fixed(own.value.as_str()), 0)),
            PropertyKey::PrivateIdentifier(own) => {
                return self.private_var(own).map(|var| (Key::Computed(var), HIDDEN));
            }
            _ => self.expression(key.to_expression())?,
        };
        Ok((Key::Computed(self.hold(self.op(Operation::Key, [value]), before)), 0))
    }

    pub fn key_value(&self, key: &Key) -> Expr {
        match key {
            Key::Fixed(name) => self.string(*name),
            Key::Computed(var) => self.read(*var),
        }
    }

    /// Lowers the value of a definition, which if it `is_anonymous` takes its name from the key.
    pub fn named_after(
        &mut self,
        (key, written): (&Key, &PropertyKey),
        prefix: &str,
        is_anonymous: bool,
        lower: impl FnOnce(&mut Self, &str) -> Lowered,
    ) -> Lowered {
        match (key, written.private_name()) {
            (Key::Fixed(name), _) => lower(self, &format!("{prefix}{name}")),
            (_, Some(name)) => lower(self, &format!("{prefix}#{name}")),
            (_, _) if !is_anonymous => lower(self, ""),
            (_, _) if self.in_library() => lower(self, &format!("{prefix}[{}]", self.source(written.span()))),
            (&Key::Computed(key), _) => lower(self, "")
                .and_then(|made| self.help("language/operators.named", [made, self.read(key), self.string(prefix)])),
        }
    }

    pub fn object(&mut self, own: &'a ast::ObjectExpression<'a>) -> Lowered {
        let (mut steps, mut run) = (Vec::new(), Vec::new());
        let holder = self.hold(self.op(Operation::Object, []), &mut steps);
        let flush = |this: &Self, run: &mut Vec<Expr>, steps: &mut Vec<Statement>| {
            if !run.is_empty() {
                steps.push(Statement::Do(
                    this.op(Operation::Fill, [vec![this.read(holder)], std::mem::take(run)].concat()),
                ));
            }
        };
        for property in &own.properties {
            let step = match property {
                ObjectPropertyKind::SpreadProperty(own) => {
                    let source = self.expression(&own.argument)?;
                    self.help(
                        "language/operators.copyInto",
                        [self.read(holder), source, self.op(Operation::Array, [])],
                    )?
                }
                ObjectPropertyKind::ObjectProperty(own) if is_prototype(own) => self
                    .expression(&own.value)
                    .and_then(|value| self.help("language/operators.inheritFrom", [self.read(holder), value]))?,
                ObjectPropertyKind::ObjectProperty(own) => {
                    let definition = self.at(own.span, |this| this.property(own, holder))?;
                    run.extend(definition);
                    continue;
                }
            };
            flush(self, &mut run, &mut steps);
            steps.push(Statement::Do(step));
        }
        flush(self, &mut run, &mut steps);
        Ok(self.block(steps, self.read(holder)))
    }

    fn property(&mut self, own: &'a ast::ObjectProperty<'a>, holder: Var) -> Lowered<[Expr; 3]> {
        let mut before = Vec::new();
        let (key, hidden) = self.key(&own.key, &mut before)?;
        let (prefix, half) = match own.kind {
            PropertyKind::Init => ("", 0),
            PropertyKind::Get => ("get ", GETTER),
            PropertyKind::Set => ("set ", SETTER),
        };
        let value =
            self.named_after((&key, &own.key), prefix, own.value.is_anonymous_function_definition(), |this, name| {
                match &own.value {
                    E::FunctionExpression(method) if own.method || half != 0 => this.function(
                        method,
                        name,
                        Role::Method,
                        Some(Home { holder, is_inherited: false, fields: None }),
                    ),
                    value => this.named_value(value, name),
                }
            })?;
        Ok([
            self.block(before, self.key_value(&key)),
            value,
            self.number(if hidden == 0 { USUAL | half } else { hidden }),
        ])
    }
}

fn is_prototype(property: &ast::ObjectProperty) -> bool {
    let is_plain = !(property.computed || property.shorthand || property.method) && property.kind == PropertyKind::Init;
    is_plain && property.key.is_specific_static_name("__proto__")
}
