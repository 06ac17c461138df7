//! Destructuring, in declarations, parameters and assignments alike.

use oxc_ast::ast::{self, AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern};
use oxc_ast::ast::{Expression as E, ForStatementLeft, PropertyKey};
use oxc_span::GetSpan;

use super::call::written;
use super::literal::Key;
use super::lowering::Lowering;
use super::place::Place;
use super::{HIDDEN, Operation};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, deeper};

/// How many places of an array's pattern can be gaps whose items are not looked at.
const MOST_GAPS: usize = 31;

enum Pattern<'a> {
    /// A name that is declared, and whether with `var`.
    Declared(&'a ast::BindingIdentifier<'a>, bool),
    Name(&'a ast::IdentifierReference<'a>),
    Target(&'a ast::SimpleAssignmentTarget<'a>),
    Default(Box<Self>, &'a E<'a>),
    /// Each of these has its parts, and one for the rest.
    Array(Vec<Option<Self>>, Option<Box<Self>>),
    Object(Vec<(Result<&'a PropertyKey<'a>, &'a str>, Self)>, Option<Box<Self>>),
}

impl<'a> Pattern<'a> {
    fn declared(pattern: &'a BindingPattern<'a>, is_var: bool) -> Self {
        let inner = |pattern| deeper(|| Self::declared(pattern, is_var));
        match pattern {
            BindingPattern::BindingIdentifier(name) => Self::Declared(name, is_var),
            BindingPattern::AssignmentPattern(own) => inner(&own.left).or(Some(&own.right)),
            BindingPattern::ArrayPattern(own) => Self::Array(
                own.elements.iter().map(|own| own.as_ref().map(inner)).collect(),
                own.rest.as_ref().map(|own| inner(&own.argument).into()),
            ),
            BindingPattern::ObjectPattern(own) => Self::Object(
                own.properties.iter().map(|own| (Ok(&own.key), inner(&own.value))).collect(),
                own.rest.as_ref().map(|own| inner(&own.argument).into()),
            ),
        }
    }

    fn assigned(target: &'a AssignmentTarget<'a>) -> Self {
        let inner = |target| deeper(|| Self::assigned(target));
        let part = |part: &'a AssignmentTargetMaybeDefault<'a>| match part {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(own) => inner(&own.binding).or(Some(&own.init)),
            _ => inner(part.to_assignment_target()),
        };
        let property = |property: &'a AssignmentTargetProperty<'a>| match property {
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(own) => (Ok(&own.name), part(&own.binding)),
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(own) => {
                (Err(own.binding.name.as_str()), Self::Name(&own.binding).or(own.init.as_ref()))
            }
        };
        match target {
            AssignmentTarget::AssignmentTargetIdentifier(name) => Self::Name(name),
            AssignmentTarget::ArrayAssignmentTarget(own) => Self::Array(
                own.elements.iter().map(|own| own.as_ref().map(part)).collect(),
                own.rest.as_ref().map(|own| inner(&own.target).into()),
            ),
            AssignmentTarget::ObjectAssignmentTarget(own) => Self::Object(
                own.properties.iter().map(property).collect(),
                own.rest.as_ref().map(|own| inner(&own.target).into()),
            ),
            _ => Self::Target(target.to_simple_assignment_target()),
        }
    }

    fn or(self, default: Option<&'a E<'a>>) -> Self {
        if let Some(default) = default { Self::Default(self.into(), default) } else { self }
    }

    /// The name that a function takes from it.
    fn name(&self) -> &'a str {
        match self {
            Self::Declared(own, _) => own.name.as_str(),
            Self::Name(own) => own.name.as_str(),
            _ => "",
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn declare(&mut self, written: &'a BindingPattern<'a>, value: Option<&'a E<'a>>, is_var: bool) -> Lowered {
        let pattern = Pattern::declared(written, is_var);
        let lowered = value.map_or(Ok(self.void()), |value| self.named_value(value, pattern.name()))?;
        self.bind(&pattern, lowered, value)
    }

    pub fn bind_parameter(
        &mut self,
        written: &'a BindingPattern<'a>,
        default: Option<&'a E<'a>>,
        value: Expr,
    ) -> Lowered {
        self.bind(&Pattern::declared(written, false).or(default), value, None)
    }

    pub fn bind_item(&mut self, target: &'a ForStatementLeft<'a>, item: Expr) -> Lowered {
        let pattern = match target {
            ForStatementLeft::VariableDeclaration(own) => match &own.declarations[..] {
                [only] if only.init.is_none() && !own.kind.is_using() => Pattern::declared(&only.id, own.kind.is_var()),
                _ => return self.unread("this declaration in a loop", "declare one plain variable"),
            },
            _ => Pattern::assigned(target.to_assignment_target()),
        };
        self.bind(&pattern, item, None)
    }

    pub fn assign_pattern(&mut self, target: &'a AssignmentTarget<'a>, value: &'a E<'a>) -> Lowered {
        let value = self.expression(value)?;
        self.holding(value, |this, value| {
            this.bind(&Pattern::assigned(target), this.read(value), None).map(|step| this.after(step, this.read(value)))
        })
    }

    /// `source` is how the value is written, which errors say.
    fn bind(&mut self, pattern: &Pattern<'a>, value: Expr, source: Option<&E>) -> Lowered {
        deeper(|| match pattern {
            Pattern::Declared(name, true) => self.var_of(name.symbol_id()).map(|var| self.write(var, value)),
            Pattern::Declared(name, false) => self.initialise(name, value),
            Pattern::Name(name) => self.put(Place::Name(name), value, false),
            Pattern::Target(target) => self.place(target, None).and_then(|place| self.put(place, value, false)),
            Pattern::Default(inner, default) => {
                let value = self.holding(value, |this, given| {
                    let default = this.named_value(default, inner.name())?;
                    Ok(this.branch(this.is_undefined(given), default, this.read(given)))
                })?;
                self.bind(inner, value, None)
            }
            Pattern::Array(parts, rest) => self.bind_array(parts, rest.as_deref(), value, source),
            Pattern::Object(parts, rest) => self.bind_object(parts, rest.as_deref(), value, source),
        })
    }

    /// Whether a part of a pattern may have a call or a suspension in it.
    fn may_run_code(&self, part: &Pattern<'a>) -> bool {
        let runs = |span| ["(", "`", "new", "yield", "await"].iter().any(|sign| self.source(span).contains(sign));
        deeper(|| match part {
            Pattern::Declared(..) | Pattern::Name(_) => false,
            Pattern::Target(target) => runs(target.span()),
            Pattern::Default(inner, default) => {
                !default.is_function() && runs(default.span()) || self.may_run_code(inner)
            }
            Pattern::Array(parts, rest) => {
                parts.iter().flatten().chain(rest.as_deref()).any(|own| self.may_run_code(own))
            }
            Pattern::Object(parts, _) => {
                parts.iter().any(|(key, own)| key.is_ok_and(|key| runs(key.span())) || self.may_run_code(own))
            }
        })
    }

    fn bind_array(
        &mut self,
        parts: &[Option<Pattern<'a>>],
        rest: Option<&Pattern<'a>>,
        value: Expr,
        source: Option<&E>,
    ) -> Lowered {
        let source = source.filter(|own| own.is_identifier_reference() || own.is_call_expression());
        let gaps = parts.iter().take(MOST_GAPS).rfold(0, |gaps, part| gaps << 1 | i64::from(part.is_none()));
        let operands = [
            value,
            source.map_or(self.void(), |own| self.written_as_source(own, true)),
            self.number(parts.len() as i64),
            self.boolean(rest.is_some()),
            self.number(gaps),
            self.boolean(parts.iter().flatten().chain(rest).any(|part| self.may_run_code(part))),
        ];
        let items = self.help("language/iteration.take", operands)?;
        self.holding(items, |this, items| {
            let parts = (0..)
                .zip(parts.iter().map(Option::as_ref).chain([rest]))
                .filter_map(|(index, part)| Some((index, part?)));
            let steps = parts.map(|(index, part)| {
                this.bind(part, this.op(Operation::Get, [this.read(items), this.number(index)]), None)
            });
            steps.collect::<Lowered<Vec<_>>>().map(|steps| this.sequence(steps))
        })
    }

    fn bind_object(
        &mut self,
        parts: &[(Result<&'a PropertyKey<'a>, &'a str>, Pattern<'a>)],
        rest: Option<&Pattern<'a>>,
        value: Expr,
        source: Option<&E>,
    ) -> Lowered {
        let first = parts
            .first()
            .filter(|(_, part)| !matches!(part, Pattern::Default(..)))
            .and_then(|(key, _)| key.ok()?.static_name());
        let source = source.and_then(|own| written(own, 8));
        let message =
            first.zip(source).map(|(key, source)| format!("Cannot destructure property '{key}' of '{source}'"));
        let (mut steps, mut taken) = (Vec::new(), Vec::new());
        let holder = self.help("language/operators.requireCoercible", [value, self.maybe_string(message)])?;
        let holder = self.hold(holder, &mut steps);
        for (key, part) in parts {
            let (key, hidden) = key.map_or_else(|name| Ok((Key::Fixed(name), 0)), |key| self.key(key, &mut steps))?;
            if let Key::Fixed(name) = key {
                self.mention(name);
            }
            let value = self.op(
                if hidden == HIDDEN { Operation::Slot } else { Operation::Get },
                [self.read(holder), self.key_value(&key)],
            );
            taken.push(self.key_value(&key));
            steps.push(Statement::Do(self.bind(part, value, None)?));
        }
        if let Some(rest) = rest {
            let operands = [self.op(Operation::Object, []), self.read(holder), self.op(Operation::Array, taken)];
            let others = self.help("language/operators.copyInto", operands)?;
            steps.push(Statement::Do(self.bind(rest, others, None)?));
        }
        Ok(self.block(steps, self.void()))
    }
}
