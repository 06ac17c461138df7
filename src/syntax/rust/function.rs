//! Functions, closures and async blocks, and the slots of their frames.
//!
//! Every variable and temporary has a slot. Those of an inner scope come after those of the scopes around it, so to
//! drop a frame's slots from the last to the first is to drop them in Rust's order, wherever the function is left.

use rustc_hash::FxHashMap;

use super::expansion::MARK;
use super::link::Code;
use super::lowering::{Lowering, word};
use super::tables::{Act, Closure, Evidence, Slot, Usage};
use super::{Operation, attributes, head};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Lambda, Span};

/// A function that is being lowered.
#[derive(Default)]
pub(super) struct Body {
    /// Those that are open, innermost last.
    pub scopes: Vec<Scope>,
    pub labels: Vec<Label>,
    pub generics: Vec<(String, u32, Vec<Evidence>)>,
    /// The type that it returns.
    pub result: u32,
    /// The scope to whose end each temporary lasts that outlives its statement.
    pub extended: FxHashMap<*const syn::Expr, usize>,
    /// Which operands are those of the last expression of the innermost block.
    pub last_operand_of_tail: Option<*const syn::Expr>,
    /// The variables around a closure that it names, and what it does with each.
    captures: Vec<(String, Vec<Usage>)>,
    is_move: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    /// A slot that stands for its first.
    pub start: u32,
    holds_temporaries: bool,
    end: u32,
    slots: Vec<u32>,
    names: Vec<Local>,
    closed: Vec<Scope>,
}

#[derive(Clone)]
pub(super) struct Local {
    pub name: String,
    pub slot: u32,
    pub ty: u32,
    /// Whether its type is a parameter.
    pub is_generic: bool,
}

/// Where `break` or `continue` can lead.
pub(super) struct Label {
    pub name: Option<String>,
    pub expected: u32,
    /// The starts of the scopes that each leaves, which also number the jumps.
    pub exit: u32,
    pub round: Option<u32>,
}

/// A parameter: its pattern, which `self` has not, and its type.
type Parameter<'a> = (Option<&'a syn::Pat>, Option<&'a syn::Type>);

impl<'a> Lowering<'a> {
    pub fn body(&mut self) -> &mut Body {
        self.bodies.last_mut().expect("code is in a function")
    }

    fn new_slot(&mut self) -> u32 {
        self.tables.slots.push(Slot::default());
        self.tables.slots.len() as u32 - 1
    }

    /// A slot of the scope at a depth.
    pub fn slot_in(&mut self, scope: usize) -> u32 {
        let slot = self.new_slot();
        self.body().scopes[scope].slots.push(slot);
        slot
    }

    pub fn innermost(&mut self) -> usize {
        self.body().scopes.len() - 1
    }

    /// A slot for the value of an expression that is used as a place.
    pub fn temporary(&mut self, expr: Option<&syn::Expr>) -> u32 {
        let body = self.body();
        let extended = expr.and_then(|own| body.extended.get(&std::ptr::from_ref(own)).copied());
        let scope = extended.or(body.scopes.iter().rposition(|own| own.holds_temporaries));
        self.slot_in(scope.unwrap_or(0))
    }

    /// A slot for a variable, which cannot be named until it is [introduced](Self::introduce).
    pub fn variable_slot(&mut self, scope: usize, name: &str) -> u32 {
        let (slot, end) = (self.slot_in(scope), self.body().scopes[scope].end);
        let variable = (name.split(MARK).next().unwrap_or(name).into(), self.span, Span { end, ..self.span });
        self.tables.slots[slot as usize].variable = self.is_own().then_some(variable);
        slot
    }

    pub fn introduce(&mut self, scope: usize, locals: Vec<Local>) {
        self.body().scopes[scope].names.extend(locals);
    }

    pub fn open_scope(&mut self, holds_temporaries: bool) -> u32 {
        let (start, end) = (self.new_slot(), self.span.end);
        self.body().scopes.push(Scope { start, holds_temporaries, end, ..Scope::default() });
        start
    }

    /// Ends a scope, once a value has been evaluated, by an operation on its slots.
    pub fn close_scope(&mut self, operation: Operation, value: Expr) -> Expr {
        let scope = self.body().scopes.pop().expect("a scope is open");
        let (start, is_empty) = (scope.start, scope.slots.is_empty());
        self.body().scopes.last_mut().expect("a function has a scope").closed.push(scope);
        if is_empty { value } else { self.numbered(operation, start, [value]) }
    }

    pub fn scoped(&mut self, holds_temporaries: bool, lower: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        self.open_scope(holds_temporaries);
        lower(self).map(|value| self.close_scope(Operation::Close, value))
    }

    fn lay_out(&mut self, scope: &Scope, first: u32) {
        self.tables.slots[scope.start as usize].index = first;
        scope.slots.iter().zip(first..).for_each(|(&slot, index)| self.tables.slots[slot as usize].index = index);
        let next = first + scope.slots.len() as u32;
        scope.closed.iter().for_each(|inner| crate::syntax::deeper(|| self.lay_out(inner, next)));
    }

    /// The variable with a name, and the depth of its function.
    pub fn local(&self, name: &str) -> Option<(usize, &Local)> {
        let scopes = self
            .bodies
            .iter()
            .enumerate()
            .rev()
            .flat_map(|(depth, own)| own.scopes.iter().rev().map(move |own| (depth, own)));
        let mut locals = scopes.flat_map(|(depth, scope)| scope.names.iter().rev().map(move |own| (depth, own)));
        locals.clone().find(|own| own.1.name == name).or_else(|| {
            // A macro's body can also name what was in scope where it was defined.
            let (name, mark) = name.split_once(MARK)?;
            let defined: u32 = mark.split(MARK).next()?.parse().ok()?;
            let is_older = |own: &Local| {
                self.tables.slots[own.slot as usize].variable.as_ref().is_some_and(|own| own.1.start < defined)
            };
            locals.find(|own| own.1.name == name && is_older(own.1))
        })
    }

    /// The place of a variable, which the closures between here and its own function capture.
    pub fn variable_place(&mut self, name: &str, mut usage: Option<Usage>) -> Option<Expr> {
        let (depth, slot) = self.local(name).map(|(depth, own)| (depth, own.slot))?;
        let mut captured = None;
        for body in self.bodies[depth + 1..].iter_mut().rev() {
            let index = body.captures.iter().position(|own| own.0 == name).unwrap_or(body.captures.len());
            body.captures.extend((index == body.captures.len()).then(|| (name.into(), Vec::new())));
            body.captures[index].1.extend(usage.clone());
            usage.iter_mut().filter(|_| body.is_move).for_each(|own| own.act = Act::Consumes);
            captured = captured.or(Some(index as u32));
        }
        Some(captured.map_or_else(
            || self.numbered(Operation::Local, slot, []),
            |own| self.numbered(Operation::Captured, own, []),
        ))
    }

    pub fn function(&mut self, function: u32, code: Code<'a>) -> Lowered<()> {
        let (attributes, signature, block) = match code {
            Code::Function(attributes, signature, block) => (attributes, signature, block),
            Code::Constant(ty, value) => {
                let result = self.ty(ty)?;
                return self
                    .define_function(function, Body { result, ..Body::default() }, Vec::new(), |this| {
                        this.extend(value, 0);
                        this.returned(value)
                    })
                    .map(drop);
            }
            Code::Closure | Code::Unparsed(_) => return Ok(()),
        };
        self.context.signature = Some(signature);
        let runtime = if self.is_own() { attributes::runtime(attributes) } else { Ok(None) };
        let parameter = |input: &'a syn::FnArg| match input {
            syn::FnArg::Receiver(_) => (None, None),
            syn::FnArg::Typed(own) => (Some(&*own.pat), Some(&*own.ty)),
        };
        let result = match &signature.output {
            syn::ReturnType::Type(_, ty) => self.declared(ty)?,
            syn::ReturnType::Default => self.unknown(),
        };
        self.tables.functions[function as usize].is_async =
            signature.asyncness.is_some() && matches!(runtime, Ok(None));
        let parameters = signature.inputs.iter().map(parameter).collect();
        self.define_function(function, Body { result, ..Body::default() }, parameters, |this| match runtime {
            Ok(None) => {
                // The caller may say what a parameter that is returned stands for.
                if let (true, syn::ReturnType::Type(_, ty)) = (this.is_own(), &signature.output) {
                    this.body().result = this.dynamic_type(ty)?;
                }
                this.function_block(block)
            }
            Ok(Some(runtime)) => {
                let future = this.async_block(block, false, result)?;
                let body = this.tables.closures.last().expect("it has just been made").function;
                this.tables.functions[body as usize].name = word(&signature.ident);
                this.on_runtime(runtime, future)
            }
            Err(error) => Ok(this.refusal(error.message.trim_end_matches(" is not modelled"), "").kind.at(error.span)),
        })
        .map(drop)
    }

    fn function_block(&mut self, block: &'a syn::Block) -> Lowered {
        let result = self.body().result;
        self.block_value(block, result).map(|value| self.coerced(value, result))
    }

    /// A value that the function returns.
    pub fn returned(&mut self, value: &'a syn::Expr) -> Lowered {
        let result = self.body().result;
        self.value(value, result).map(|value| self.coerced(value, result))
    }

    pub fn coerced(&mut self, value: Expr, ty: u32) -> Expr {
        if !self.is_telling(ty) {
            return value;
        }
        self.expose(ty);
        self.numbered(Operation::Coerce, ty, [value])
    }

    fn define_function(
        &mut self,
        function: u32,
        body: Body,
        parameters: Vec<Parameter<'a>>,
        lower: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered<Body> {
        let (first, is_closure) = (self.tables.slots.len() as u32, !self.bodies.is_empty());
        // What a parameter stands for is in the frame of its own function.
        let result = if self.tables.has_parameter(body.result) { self.unknown() } else { body.result };
        self.bodies.push(Body { result, ..body });
        self.open_scope(false);
        let (mut steps, mut slots) = (Vec::new(), Vec::new());
        slots.extend(is_closure.then(|| (self.slot_in(0), self.unknown())));
        for (pattern, written) in parameters {
            let ty = written.map_or(Ok(self.unknown()), |own| self.declared(own))?;
            let name = pattern.map_or(Some("self".into()), |own| self.simple_name(own));
            let slot = match name {
                Some(name) => {
                    let is_generic =
                        written.and_then(super::types::lone_word).is_some_and(|own| self.bounds_of(&own).is_some());
                    let slot = match pattern {
                        Some(own) => self.at(own, |this| Ok(this.variable_slot(0, &name)))?,
                        None => self.variable_slot(0, &name),
                    };
                    self.introduce(0, vec![Local { name, slot, ty, is_generic }]);
                    slot
                }
                None => self.slot_in(0),
            };
            if self.is_telling(ty) {
                let value = self.coerced(self.numbered(Operation::Use, slot, []), ty);
                steps.push(self.numbered(Operation::Store, slot, [value]));
            }
            if let Some(pattern) = pattern.filter(|own| self.simple_name(own).is_none()) {
                let (pattern, locals) = self.pattern(pattern, 0)?;
                self.introduce(0, locals);
                steps.push(self.numbered(Operation::Bind, pattern, [self.numbered(Operation::Local, slot, [])]));
            }
            slots.push((slot, ty));
        }
        self.open_scope(true);
        let value = lower(self)?;
        let value = self.close_scope(Operation::Close, value);
        let mut body = self.bodies.pop().expect("it has been pushed");
        self.lay_out(&body.scopes[0], 0);
        let own = &mut self.tables.functions[function as usize];
        (own.parameters, own.slots) = (slots, first..self.tables.slots.len() as u32);
        own.generics = body.generics.drain(..).map(|(_, slot, evidence)| (slot, evidence)).collect();
        let is_async = own.is_async && !is_closure;
        let code = self.block(steps.into_iter().map(crate::syntax::Statement::Do).collect(), value);
        let lambda = Lambda {
            is_async,
            is_generator: false,
            parameters: Vec::new(),
            takes: Vec::new(),
            defaults: Vec::new(),
            body: code,
            stands_for: None,
        };
        self.linker.code[function as usize] = Some(self.make(Kind::Lambda(lambda.into())));
        Ok(body)
    }

    pub fn closure(&mut self, closure: &'a syn::ExprClosure) -> Lowered {
        let parameter = |pattern: &'a syn::Pat| match pattern {
            syn::Pat::Type(own) => (Some(&*own.pat), Some(&*own.ty)),
            _ => (Some(pattern), None),
        };
        let result = match &closure.output {
            syn::ReturnType::Type(_, ty) => self.ty(ty)?,
            syn::ReturnType::Default => self.stated_by(&closure.body)?,
        };
        let (body, parameters) = (
            Body { result, is_move: closure.capture.is_some(), ..Body::default() },
            closure.inputs.iter().map(parameter),
        );
        self.capturing(body, parameters.collect(), closure.asyncness.is_some(), false, |this| {
            this.returned(&closure.body)
        })
    }

    pub fn async_block(&mut self, block: &'a syn::Block, is_move: bool, mut result: u32) -> Lowered {
        if let (true, Some(syn::Stmt::Expr(last, None))) = (result == self.unknown(), block.stmts.last()) {
            result = self.stated_by(last)?;
        }
        self.capturing(Body { result, is_move, ..Body::default() }, Vec::new(), true, true, |this| {
            this.function_block(block)
        })
    }

    /// The type that an expression such as `Ok::<_, Error>(())` says that it has.
    fn stated_by(&mut self, last: &'a syn::Expr) -> Lowered<u32> {
        match last {
            syn::Expr::Block(own) if let Some(syn::Stmt::Expr(last, None)) = own.block.stmts.last() => {
                self.stated_by(last)
            }
            syn::Expr::Call(call)
                if let syn::Expr::Path(own) = &*call.func
                    && own.path.segments.last().is_some_and(|own| own.ident == "Ok") =>
            {
                let written = own.path.segments.iter().flat_map(|own| super::types::type_arguments(&own.arguments));
                let arguments = written.map(|own| self.ty(own)).collect::<Lowered<Vec<_>>>()?;
                Ok(if arguments.len() == 2 { self.applied(head::RESULT, arguments) } else { self.unknown() })
            }
            _ => Ok(self.unknown()),
        }
    }

    fn capturing(
        &mut self,
        body: Body,
        parameters: Vec<Parameter<'a>>,
        is_async: bool,
        is_block: bool,
        lower: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let (function, is_move) = (self.new_function(String::new(), Code::Closure), body.is_move);
        self.tables.functions[function as usize].is_async = is_async;
        let (names, captures): (Vec<_>, _) =
            self.define_function(function, body, parameters, lower)?.captures.into_iter().unzip();
        let places = Vec::from_iter(names.iter().filter_map(|name| self.variable_place(name, None)));
        self.tables.closures.push(Closure { function, is_move, is_block, captures });
        Ok(self.numbered(Operation::Closure, self.tables.closures.len() as u32 - 1, places))
    }
}
