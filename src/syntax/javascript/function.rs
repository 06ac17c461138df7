//! Functions. The body of an async function or a generator is a function of its own, which a library runs.

use oxc_ast::ast::{self, ArrowFunctionBody};
use oxc_semantic::{ScopeId, SymbolId};
use oxc_span::GetSpan;

use super::loops::Level;
use super::lowering::Lowering;
use super::{Makes, Operation, Role, Shape};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Lambda, Statement, Var};

/// What `super` and a constructor need of the class or the object that a function is in.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub holder: Var,
    /// Whether the function belongs to the holder's prototype.
    pub is_inherited: bool,
    /// The function that gives an instance its fields.
    pub fields: Option<Var>,
}

/// A function that is being lowered.
pub(super) struct Frame<'a> {
    pub is_arrow: bool,
    pub role: Role,
    pub makes: Makes,
    pub home: Option<Home>,
    /// The name that an expression gives it inside itself.
    pub own_name: Option<SymbolId>,
    pub levels: Vec<Level<'a>>,
    /// How many `try` statements are around what is being lowered.
    pub attempts: usize,
    /// The parameters for `this` and `new.target`.
    pub implicit: [Var; 2],
    /// These exist once they are used.
    this: Option<Var>,
    arguments: Option<Var>,
    is_loose: bool,
}

pub(super) struct Heading<'n> {
    pub name: &'n str,
    pub role: Role,
    pub makes: Makes,
    pub is_arrow: bool,
    pub home: Option<Home>,
    pub own_name: Option<SymbolId>,
}

impl<'n> Heading<'n> {
    pub fn of(name: &'n str, role: Role, home: Option<Home>) -> Self {
        Self { name, role, makes: Makes::Result, is_arrow: false, home, own_name: None }
    }
}

/// What a function's code takes, after `this` and `new.target`, and what it does.
#[derive(Default)]
pub(super) struct Parameters {
    pub named: Vec<Var>,
    pub rest: Option<Var>,
    pub length: usize,
}

impl<'a> Lowering<'a> {
    pub fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("statements are in a function")
    }

    /// The function whose `this` is meant.
    pub fn receiver_frame(&self) -> Option<&Frame<'a>> {
        self.frames.iter().rfind(|frame| !frame.is_arrow)
    }

    pub fn is_strict(&self) -> bool {
        self.scopes.last().is_none_or(|&scope| self.file().scoping.scope_flags(scope).is_strict_mode())
    }

    pub fn this_var(&mut self) -> Option<Var> {
        let place = self.frames.iter().rposition(|frame| !frame.is_arrow)?;
        let this = self.frames[place].this.unwrap_or_else(|| self.variable("this"));
        Some(*self.frames[place].this.insert(this))
    }

    pub fn this(&mut self) -> Lowered {
        match self.this_var() {
            Some(this) => Ok(self.read(this)),
            None if self.file().program.source_type.is_commonjs() => self.exports(),
            None => Ok(self.void()),
        }
    }

    pub fn arguments_object(&mut self) -> Option<Expr> {
        let Some(place) = self.frames.iter().rposition(|frame| !frame.is_arrow) else {
            return self
                .file()
                .program
                .source_type
                .is_commonjs()
                .then(|| self.refusal("the `arguments` of a script", ""));
        };
        let arguments = self.frames[place].arguments.unwrap_or_else(|| self.variable("arguments"));
        self.frames[place].arguments = Some(arguments);
        Some(self.read(arguments))
    }

    /// The program, as a function.
    pub fn top_level(&mut self) -> Lowered {
        let program = self.file().program;
        let name = if program.source_type.is_module() { "module" } else { "script" };
        self.code(Heading { is_arrow: true, ..Heading::of(name, Role::Method, None) }, |this, _| {
            this.scoped(program.scope_id(), |this| this.statements(&program.body))
        })
    }

    pub fn function(&mut self, function: &'a ast::Function<'a>, name: &str, role: Role, home: Option<Home>) -> Lowered {
        let makes = [[Makes::Result, Makes::Generator], [Makes::Promise, Makes::AsyncGenerator]]
            [usize::from(function.r#async)][usize::from(function.generator)];
        let own_name = function.id.as_ref().filter(|_| function.is_expression()).map(|id| id.symbol_id());
        if own_name.is_some_and(|own| !self.file().scoping.symbol_redeclarations(own).is_empty()) {
            return Ok(self.refusal("a variable with the name of the function that it is in", ""));
        }
        let itself = own_name.filter(|&own| !self.file().scoping.symbol_is_unused(own));
        let itself = itself.map(|own| self.claim(own)).transpose()?.flatten();
        let heading = Heading {
            makes,
            own_name,
            ..Heading::of(name, if makes == Makes::Result { role } else { Role::Method }, home)
        };
        let made = self.callable(heading, function.scope_id(), &function.params, |this| {
            this.statements(function.body.as_ref().map_or(&[], |body| &body.statements))
        })?;
        let Some(itself) = itself else { return Ok(made) };
        Ok(self.block(vec![Statement::Declare(itself), Statement::Do(self.write(itself, made))], self.read(itself)))
    }

    pub fn arrow(&mut self, arrow: &'a ast::ArrowFunctionExpression<'a>, name: &str) -> Lowered {
        let makes = if arrow.r#async { Makes::Promise } else { Makes::Result };
        let heading = Heading { makes, is_arrow: true, ..Heading::of(name, Role::Method, None) };
        self.callable(heading, arrow.scope_id(), &arrow.params, |this| match &arrow.body {
            ArrowFunctionBody::FunctionBody(body) => this.statements(&body.statements),
            body => this.expression(body.to_expression()),
        })
    }

    fn callable(
        &mut self,
        heading: Heading,
        scope: ScopeId,
        written: &'a ast::FormalParameters<'a>,
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let (name, makes) = (heading.name, heading.makes);
        self.code(heading, |this, parameters| {
            this.scoped(scope, |this| {
                this.frame().is_loose = !this.is_strict();
                let (binding, body) = (this.parameters(written, parameters)?, body(this)?);
                if this.frame().arguments.is_some() && !this.is_strict() && this.assigns_a_parameter(written) {
                    return Ok(
                        this.refusal("`arguments` beside a parameter that is assigned, outside strict mode,", "")
                    );
                }
                // An error in the parameters rejects the promise of an async function, but is thrown by a generator.
                let (helper, before, body) = match makes {
                    Makes::Result => return Ok(this.block(binding, body)),
                    Makes::Promise => ("language/async.start", Vec::new(), this.block(binding, body)),
                    Makes::Generator => ("language/generators.generator", binding, body),
                    Makes::AsyncGenerator => ("language/async_generators.asyncGenerator", binding, body),
                };
                let body =
                    this.code(Heading { is_arrow: true, ..Heading::of(name, Role::Method, None) }, |_, _| Ok(body))?;
                this.help(helper, [body]).map(|run| this.block(before, run))
            })
        })
    }

    fn assigns_a_parameter(&self, written: &ast::FormalParameters) -> bool {
        let mut names = written.items.iter().filter_map(|own| own.pattern.get_binding_identifier());
        names.any(|name| self.file().scoping.symbol_is_mutated(name.symbol_id()))
    }

    /// Gives the code its parameters, and the statements that take those apart.
    fn parameters(&mut self, written: &'a ast::FormalParameters<'a>, into: &mut Parameters) -> Lowered<Vec<Statement>> {
        let mut steps = Vec::new();
        let named = written.items.iter().map(|own| (&own.pattern, own.initializer.as_deref(), own.span));
        for (pattern, default, span) in
            named.chain(written.rest.iter().map(|own| (&own.rest.argument, None, own.span())))
        {
            let name = pattern.get_binding_identifier().filter(|_| default.is_none());
            let var = name.map(|name| self.claim(name.symbol_id())).transpose()?.flatten();
            into.named.push(var.map_or_else(
                || {
                    self.at(span, |this| {
                        let var = this.variable("");
                        steps.push(Statement::Do(this.bind_parameter(pattern, default, this.read(var))?));
                        Ok(var)
                    })
                },
                Ok,
            )?);
        }
        if let Some(property) = written.items.iter().find(|own| own.has_modifier()) {
            return self
                .at(property.span, |this| this.not_erasable("a parameter property", "declare a field, and assign it"));
        }
        into.rest = written.rest.as_ref().and_then(|_| into.named.pop());
        into.length = written.items.iter().take_while(|own| own.initializer.is_none()).count();
        Ok(steps)
    }

    pub fn not_erasable<T>(&self, what: &str, advice: &str) -> Lowered<T> {
        self.unread(what, &format!("Node runs only the TypeScript that can be erased, so {advice}"))
    }

    /// A function, given a way to lower its parameters and its body.
    pub fn code(&mut self, heading: Heading, lower: impl FnOnce(&mut Self, &mut Parameters) -> Lowered) -> Lowered {
        let Heading { name, role, makes, is_arrow, home, own_name } = heading;
        let (implicit, mut taken) = ([(); 2].map(|()| self.variable("")), Parameters::default());
        let levels = Vec::new();
        self.frames.push(Frame {
            is_arrow,
            role,
            makes,
            home,
            own_name,
            levels,
            attempts: 0,
            implicit,
            this: None,
            arguments: None,
            is_loose: false,
        });
        let mut body = lower(self, &mut taken)?;
        if role == Role::Derived {
            body = self.this().map(|this| self.after(body, this))?;
        }
        let Frame { this, arguments, is_loose, .. } = self.frames.pop().expect("it has just been pushed");

        let (mut before, mut parameters) = (Vec::new(), [&implicit[..], &taken.named, taken.rest.as_slice()].concat());
        match this {
            Some(this) if role == Role::Derived => before.push(Statement::Declare(this)),
            Some(this) if is_loose => {
                before.push(Statement::Let(this, self.help("language/global.looseThis", [self.read(implicit[0])])?))
            }
            Some(this) => before.push(Statement::Let(this, self.read(implicit[0]))),
            None => {}
        }
        if let Some(arguments) = arguments {
            let all = self.variable("");
            parameters.push(all);
            before.push(Statement::Let(arguments, self.help("language/operators.argumentsOf", [self.read(all)])?));
        }
        if let Some(fields) = home.and_then(|own| own.fields).filter(|_| role == Role::Base) {
            before.push(Statement::Do(self.call_on(self.read(fields), self.read(implicit[0]), [])));
        }
        let (takes, defaults, body) = (Vec::new(), Vec::new(), self.block(before, body));
        let code = Lambda { is_async: false, is_generator: false, parameters, takes, defaults, body, stands_for: None };
        self.shapes.push(Shape {
            name: name.into(),
            role,
            makes,
            source: self.span,
            length: taken.length,
            parameters: taken.named.len(),
            takes_rest: taken.rest.is_some(),
            takes_all: arguments.is_some(),
        });
        Ok(self
            .op(Operation::Function, [self.make(Kind::Lambda(code.into())), self.number(self.shapes.len() as i64 - 1)]))
    }

    /// `return`, which in a derived constructor gives `this` unless it has an object.
    pub fn returning(&mut self, value: Option<&'a ast::Expression<'a>>) -> Lowered {
        let given = value.map_or(Ok(self.void()), |value| self.expression(value))?;
        let result = match (self.frame().role, self.frame().makes) {
            (_, Makes::AsyncGenerator) if value.is_some() => self.help("language/async.wait", [given])?,
            (Role::Derived, _) if self.frame().attempts > 0 => {
                self.refusal("`return` inside `try`, in the constructor of a derived class,", "")
            }
            (Role::Derived, _) => self.holding(given, |this, given| {
                let (check, made) = (this.help("language/classes.requireNothing", [this.read(given)])?, this.this()?);
                Ok(this.branch(this.kernel("isObject", [this.read(given)]), this.read(given), this.after(check, made)))
            })?,
            _ => given,
        };
        Ok(self.make(Kind::Return(result.into())))
    }

    pub fn yielding(&mut self, own: &'a ast::YieldExpression<'a>) -> Lowered {
        let item = own.argument.as_ref().map_or(Ok(self.void()), |item| self.expression(item))?;
        let sent = match (self.frame().makes == Makes::AsyncGenerator, own.delegate) {
            (false, false) => self.kernel("suspend", [item]),
            (false, true) => self.help("language/generators.delegate", [item])?,
            (true, false) => self.help("language/async_generators.yieldAsync", [item])?,
            (true, true) => self.help("language/async_generators.delegateAsync", [item])?,
        };
        self.holding(sent, |this, sent| {
            let result = this.op(Operation::Slot, [this.read(sent), this.string("_value")]);
            Ok(this.branch(this.has_slot(sent, "_returns"), this.make(Kind::Return(result.into())), this.read(sent)))
        })
    }

    pub fn note_await(&mut self) {
        self.awaits_at_top |= self.frames.len() == 1 && !self.in_library();
    }
}
