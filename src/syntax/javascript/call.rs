//! Members, calls and `new`. In an optional chain, a flag says that the rest is to be skipped.

use oxc_ast::ast::{self, Argument, ChainElement, Expression as E, MemberExpression as M};
use oxc_span::GetSpan;

use super::Operation;
use super::literal::Item;
use super::lowering::Lowering;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Var};

/// How V8 writes an expression in an error, for the forms in which that is known.
pub(super) fn written(expression: &E, depth: usize) -> Option<String> {
    let inner = |part| written(part, depth.checked_sub(1)?);
    Some(match expression.get_inner_expression() {
        E::Identifier(own) => own.name.to_string(),
        E::ThisExpression(_) => "this".into(),
        E::StaticMemberExpression(own) => {
            format!("{}{}.{}", inner(&own.object)?, if own.optional { "?" } else { "" }, own.property.name)
        }
        E::ComputedMemberExpression(own) if !own.optional => {
            format!("{}[{}]", inner(&own.object)?, inner(&own.expression)?)
        }
        E::CallExpression(own) if !own.optional => format!("{}(...)", inner(&own.callee)?),
        _ => return None,
    })
}

impl<'a> Lowering<'a> {
    fn written_as_callee(&self, callee: &E) -> Expr {
        self.maybe_string(if self.in_library() { None } else { written(callee, 8) })
    }

    /// The same for something that is walked. Only where that `is_plain` is it known how a call is worded.
    pub fn written_as_source(&self, source: &E, is_plain: bool) -> Expr {
        let E::CallExpression(call) = source.get_inner_expression() else { return self.written_as_callee(source) };
        let callee = call.callee.get_identifier_reference().filter(|_| is_plain && !self.in_library());
        self.maybe_string(callee.map(|own| format!("{} is not a function or its return value", own.name)))
    }

    pub fn chain(&mut self, whole: &'a ChainElement<'a>) -> Lowered {
        self.holding(self.boolean(false), |this, skips| match whole {
            ChainElement::CallExpression(own) => this.call(own, Some(skips)),
            ChainElement::TSNonNullExpression(own) => this.link_of_chain(&own.expression, Some(skips)),
            _ => Ok(this.member(whole.to_member_expression(), Some(skips), false)?.0),
        })
    }

    fn link_of_chain(&mut self, part: &'a E<'a>, skips: Option<Var>) -> Lowered {
        self.at(part.span(), |this| match part {
            _ if skips.is_none() => this.expression(part),
            E::TSNonNullExpression(own) => this.link_of_chain(&own.expression, skips),
            E::CallExpression(own) => this.call(own, skips),
            _ if let Some(member) = part.as_member_expression() => Ok(this.member(member, skips, false)?.0),
            _ => this.expression(part),
        })
    }

    /// Does the rest of a link, unless the chain has been cut, or is cut here because a variable has nothing.
    fn unless_cut(&self, skips: Option<Var>, optional: Option<Var>, rest: Expr) -> Expr {
        let Some(skips) = skips else { return rest };
        let is_cut = optional.map_or(self.read(skips), |own| self.op(Operation::IsNothing, [self.read(own)]));
        self.branch(is_cut, self.write(skips, self.boolean(true)), rest)
    }

    /// The key of a member, and whether that is a library's slot.
    pub fn member_key(&mut self, member: &'a M<'a>) -> Lowered<(Expr, bool)> {
        Ok(match member {
            M::ComputedMemberExpression(own) => (self.expression(&own.expression)?, false),
            M::PrivateFieldExpression(own) => (self.private_name(&own.field)?, false),
            M::StaticMemberExpression(own) => {
                self.mention(own.property.name.as_str());
                (self.string(own.property.name.as_str()), self.is_slot(&own.property.name))
            }
        })
    }

    /// The value of a member, and if it `is_called`, what `this` then is.
    pub fn member(&mut self, member: &'a M<'a>, skips: Option<Var>, is_called: bool) -> Lowered<(Expr, Expr)> {
        if let (Some("globalThis" | "global"), Some(name)) =
            (self.global_name(member.object()), member.static_property_name())
            && let Some(var) = self.built_in(name)?
        {
            return Ok((self.read(var), self.void()));
        }
        if member.object().is_super() {
            let (this, base, (key, _)) = (self.this()?, self.super_base()?, self.member_key(member)?);
            return Ok((self.help("language/operators.getThrough", [this.clone(), key, base])?, this));
        }
        let (holder, (key, is_slot)) = (self.link_of_chain(member.object(), skips)?, self.member_key(member)?);
        let operation = match member {
            M::PrivateFieldExpression(_) => Operation::Private,
            _ if is_slot => Operation::Slot,
            _ => Operation::Get,
        };
        if skips.is_none() && (!is_called || matches!(holder.kind, Kind::Var(_))) {
            let receiver = if is_called { holder.clone() } else { self.void() };
            return Ok((self.op(operation, [holder, key]), receiver));
        }
        let mut before = Vec::new();
        let holder = self.hold(holder, &mut before);
        let value =
            self.unless_cut(skips, member.optional().then_some(holder), self.op(operation, [self.read(holder), key]));
        Ok((self.block(before, value), self.read(holder)))
    }

    /// Where `super.name` is looked for.
    pub fn super_base(&mut self) -> Lowered {
        let Some(home) = self.receiver_frame().and_then(|frame| frame.home) else {
            return self.error("`super` is in no method");
        };
        let holder = match home.is_inherited {
            true => self.op(Operation::Get, [self.read(home.holder), self.string("prototype")]),
            false => self.read(home.holder),
        };
        Ok(self.kernel("prototypeOf", [holder]))
    }

    /// A callee, and its `this`.
    fn callee(&mut self, callee: &'a E<'a>, skips: Option<Var>) -> Lowered<(Expr, Expr)> {
        self.at(callee.span(), |this| match callee.get_inner_expression() {
            E::ChainExpression(_) => {
                Ok((this.refusal("calling an optional chain that is in parentheses", ""), this.void()))
            }
            inner if let Some(member) = inner.as_member_expression() => this.member(member, skips, true),
            _ => Ok((this.link_of_chain(callee, skips)?, this.void())),
        })
    }

    fn argument_list(&mut self, arguments: &'a [Argument<'a>]) -> Lowered {
        let item = |argument: &'a Argument<'a>| match argument {
            Argument::SpreadElement(own) => Item::Spread(&own.argument),
            _ => Item::One(argument.to_expression()),
        };
        self.list(arguments.iter().map(item).collect(), false)
    }

    fn plain_arguments(&mut self, arguments: &'a [Argument<'a>]) -> Lowered<Vec<Expr>> {
        arguments.iter().filter_map(Argument::as_expression).map(|own| self.expression(own)).collect()
    }

    pub fn call(&mut self, own: &'a ast::CallExpression<'a>, skips: Option<Var>) -> Lowered {
        match (own.callee.get_inner_expression(), &own.arguments[..]) {
            (E::Super(_), arguments) => return self.argument_list(arguments).and_then(|list| self.super_call(list)),
            (E::StaticMemberExpression(member), arguments)
                if self.in_library() && member.object.is_specific_id("kernel") =>
            {
                self.linker.reads_clock |= ["now", "block"].contains(&member.property.name.as_str());
                return self.plain_arguments(arguments).map(|arguments| self.kernel(&member.property.name, arguments));
            }
            (callee, [Argument::StringLiteral(path)])
                if self.global_name(callee) == Some("require") && self.file().program.source_type.is_commonjs() =>
            {
                return self.module(&path.value);
            }
            _ => {}
        }
        let (mut before, (mut callee, receiver)) = (Vec::new(), self.callee(&own.callee, skips)?);
        let mut optional = None;
        if skips.is_some() {
            let held = self.hold(callee, &mut before);
            (callee, optional) = (self.read(held), own.optional.then_some(held));
        }
        let mut operands = vec![self.written_as_callee(&own.callee), callee, receiver];
        let spreads = own.arguments.iter().any(Argument::is_spread);
        operands.extend(if spreads {
            vec![self.argument_list(&own.arguments)?]
        } else {
            self.plain_arguments(&own.arguments)?
        });
        // In a chain of calls, the place of each is its own method.
        let whole = self.span_of(own.span);
        let method = own.callee.as_member_expression().filter(|member| member.object().is_call_expression());
        let start = method.and_then(M::static_property_info).map_or(whole.start, |(span, _)| self.span_of(span).start);
        let call = Expr {
            span: crate::syntax::Span { start, ..whole },
            ..self.op(if spreads { Operation::Apply } else { Operation::Call }, operands)
        };
        Ok(self.block(before, self.unless_cut(skips, optional, call)))
    }

    pub fn super_call(&mut self, arguments: Expr) -> Lowered {
        let found = self.receiver_frame().and_then(|frame| Some((frame.home?, frame.implicit)));
        let (Some((home, [is_made, target])), Some(this)) = (found, self.this_var()) else {
            return self.error("`super` is in no constructor");
        };
        let made = self
            .kernel("construct", [self.kernel("prototypeOf", [self.read(home.holder)]), arguments, self.read(target)]);
        // A derived constructor is given no `this`, so that parameter is free to say whether it has been made.
        let twice = self.failure("ReferenceError", "Super constructor may only be called once")?;
        self.holding(made, |own, made| {
            let check = own.branch(own.is_undefined(is_made), own.write(is_made, own.boolean(true)), twice);
            let fields = home.fields.map(|fields| own.call_on(own.read(fields), own.read(this), []));
            let steps = [check, own.write(this, own.read(made))].into_iter().chain(fields);
            Ok(own.block(steps.map(Statement::Do).collect(), own.read(this)))
        })
    }

    pub fn construction(&mut self, own: &'a ast::NewExpression<'a>) -> Lowered {
        let operands =
            [self.written_as_callee(&own.callee), self.expression(&own.callee)?, self.argument_list(&own.arguments)?];
        Ok(self.op(Operation::New, operands))
    }

    pub fn tagged(&mut self, own: &'a ast::TaggedTemplateExpression<'a>) -> Lowered {
        let ((callee, receiver), pieces) = (self.callee(&own.tag, None)?, &own.quasi.quasis);
        let cooked =
            Vec::from_iter(pieces.iter().map(|own| self.maybe_string(own.value.cooked.map(|text| text.to_string()))));
        let raw = Vec::from_iter(pieces.iter().map(|own| self.string(own.value.raw.as_str())));
        // Every call from one place gets the same array.
        let (strings, made) = (
            self.variable(""),
            self.help("language/operators.strings", [cooked, raw].map(|own| self.op(Operation::Array, own)))?,
        );
        self.linker.definitions.push((strings, made));
        let fields = own.quasi.expressions.iter().map(|field| self.expression(field)).collect::<Lowered<Vec<_>>>()?;
        Ok(self.call_on(callee, receiver, [self.read(strings)].into_iter().chain(fields)))
    }
}
