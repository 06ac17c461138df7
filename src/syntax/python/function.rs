//! Functions, and calls.

use ruff_python_ast::{self as ast, Expr as E};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use super::lowering::Lowering;
use super::names::{Binding, Region};
use super::survey::Block;
use super::{Makes, Operation, Signature};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Lambda, Statement};

pub(super) struct Heading<'a> {
    pub name: &'a str,
    pub is_async: bool,
    pub parameters: Option<&'a ast::Parameters>,
    pub doc: Option<String>,
}

impl<'a> Lowering<'a> {
    pub fn decorated_function(&mut self, function: &'a ast::StmtFunctionDef) -> Lowered {
        let is_top = self.scopes.is_empty();
        let name =
            self.library.filter(|_| is_top).map_or(function.name.as_str(), |module| module.spelled(&function.name));
        let (parameters, doc) = (Some(&*function.parameters), self.docstring(&function.body));
        let heading = Heading { name, is_async: function.is_async, parameters, doc };
        let decorators = self.expressions(function.decorator_list.iter().map(|own| &own.expression))?;
        let made = self.at(function.range.add_start(function.name.start() - function.start()), |this| {
            this.function(heading, &Block::of(&function.body), |this| this.body(&function.body))
        })?;
        Ok(self.decorated(decorators, made))
    }

    pub fn decorated(&self, decorators: Vec<Expr>, made: Expr) -> Expr {
        let apply = |inner, decorator: Expr| Expr { span: decorator.span, kind: self.call(decorator, [inner]).kind };
        decorators.into_iter().rfold(made, apply)
    }

    pub fn lambda(&mut self, lambda: &'a ast::ExprLambda) -> Lowered {
        let heading =
            Heading { name: "<lambda>", is_async: false, parameters: lambda.parameters.as_deref(), doc: None };
        self.function(heading, &Block::of_expressions([&*lambda.body]), |this| this.expression(&lambda.body))
    }

    pub fn function(
        &mut self,
        heading: Heading<'a>,
        block: &Block<'a>,
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let Heading { name, is_async, parameters: written, doc } = heading;
        let named = Vec::from_iter(written.iter().flat_map(|all| all.iter_non_variadic_params()));
        let (rest, keywords) = written.map_or((None, None), |all| (all.vararg.as_deref(), all.kwarg.as_deref()));
        let all = named.iter().map(|own| &own.parameter).chain(rest).chain(keywords);
        let mut names = Vec::from_iter(all.map(|own| own.name.as_str()));
        // A generator expression takes the iterator of its first clause.
        let implicit = usize::from(name == "<genexpr>");
        names.resize(names.len() + implicit, "");
        let defaults = self.expressions(named.iter().filter_map(|own| own.default.as_deref()))?;
        let signature = Signature {
            name: name.into(),
            qualified: self.qualified(name),
            doc,
            line: self.text.line(self.span),
            makes: [[Makes::Result, Makes::Generator], [Makes::Coroutine, Makes::AsyncGenerator]]
                [usize::from(is_async)][usize::from(block.yields)],
            parameters: names.iter().map(|&own| own.into()).collect(),
            positional_only: written.map_or(0, |all| all.posonlyargs.len()),
            positional: written.map_or(implicit, |all| all.posonlyargs.len() + all.args.len()),
            named: named.len() + implicit,
            has_rest: rest.is_some(),
            has_keywords: keywords.is_some(),
            defaults: (0..named.len()).filter(|&index| named[index].default.is_some()).collect(),
            in_library: self.library.is_some(),
            cleans_up: block.yields && block.cleans_up && self.library.is_none(),
        };
        let parameters = Vec::from_iter(names.iter().map(|name| self.variable(name)));
        self.enter(
            Region::Function(is_async, parameters.first().copied()),
            [&signature.qualified, ".<locals>."].concat(),
        );
        for (&name, &var) in names.iter().zip(&parameters) {
            if self.scope().names.insert(name, Binding::Variable(var)).is_some() {
                return self.error(format!("two parameters are called `{name}`"));
            }
        }
        self.scope().is_async_generator = is_async && block.yields;
        let (declarations, body) = (self.declare(block)?, body(self)?);
        self.scopes.pop();
        let body = self.block(declarations, body);
        let code = Lambda {
            is_async,
            is_generator: block.yields,
            parameters,
            takes: Vec::new(),
            defaults: Vec::new(),
            body,
            stands_for: None,
        };
        self.signatures.push(signature);
        let operands = [self.make(Kind::Lambda(code.into())), self.count(self.signatures.len() - 1)];
        Ok(self.op(Operation::Function, Vec::from_iter(operands.into_iter().chain(defaults))))
    }

    pub fn call_expression(&mut self, call: &'a ast::ExprCall) -> Lowered {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let mut seen = FxHashSet::default();
        if let Some(name) = keywords.iter().filter_map(|own| own.arg.as_ref()).find(|name| !seen.insert(name.as_str()))
        {
            return self.at(name.range, |this| this.error(format!("the keyword `{name}` is given twice")));
        }
        if let Some(implicit) = self.bare_super(call)? {
            return Ok(implicit);
        }
        // A library may see the classes that stand in for CPython's own, which `type` hides from a program.
        if self.library.is_some() && args.len() == 1 && call.func.as_name_expr().is_some_and(|own| own.id == "type") {
            let callee = self.required("_kernel", "type_of").map(|var| self.read(var))?;
            return self.call_with(callee, args, keywords);
        }
        // Looking a method up after its arguments saves binding it, and cannot be told if they do nothing.
        if let E::Attribute(method) = &*call.func
            && keywords.is_empty()
            && args.iter().all(|argument| argument.is_name_expr() || argument.is_literal_expr())
            && self.static_target(&call.func)?.is_none()
        {
            let first = [self.expression(&method.value)?, self.attribute(&method.attr)];
            return self.operands(first, args).map(|all| self.op(Operation::CallMethod, all));
        }
        let callee = self.expression(&call.func)?;
        self.call_with(callee, args, keywords)
    }

    fn operands<const N: usize>(&mut self, first: [Expr; N], rest: &'a [E]) -> Lowered<Vec<Expr>> {
        let mut all = Vec::with_capacity(N + rest.len());
        all.extend(first);
        rest.iter().try_for_each(|own| self.expression(own).map(|own| all.push(own))).and(Ok(all))
    }

    pub fn call_with(&mut self, callee: Expr, arguments: &'a [E], keywords: &'a [ast::Keyword]) -> Lowered {
        if let [E::Starred(all)] = arguments {
            return self.holding(callee, |this, callee| {
                let all = this.expression(&all.value)?;
                let arguments = this.help("unpacking.arguments", [this.read(callee), all])?;
                this.keywords(keywords).map(|named| this.op(Operation::Apply, [this.read(callee), arguments, named]))
            });
        }
        if arguments.iter().any(E::is_starred_expr) || keywords.iter().any(|keyword| keyword.arg.is_none()) {
            let (arguments, keywords) = (self.list(arguments)?, self.keywords(keywords)?);
            return Ok(self.op(Operation::Apply, [callee, arguments, keywords]));
        }
        let mut operands = self.operands([callee], arguments)?;
        for keyword in keywords {
            operands.extend([self.keyword(keyword), self.expression(&keyword.value)?]);
        }
        operands.extend((!keywords.is_empty()).then(|| self.count(keywords.len())));
        Ok(self.op(if keywords.is_empty() { Operation::Call } else { Operation::CallNamed }, operands))
    }

    /// A keyword may become an attribute, as those of `SimpleNamespace` do.
    fn keyword(&mut self, keyword: &ast::Keyword) -> Expr {
        let name = keyword.arg.as_deref().unwrap_or_default();
        self.linker.words.push(name.into());
        if self.library.is_some() { self.string(name) } else { self.literal(name) }
    }

    /// A dict of keyword arguments.
    pub fn keywords(&mut self, keywords: &'a [ast::Keyword]) -> Lowered {
        self.holding(self.op(Operation::Dict, []), |this, all| {
            let mut steps = Vec::new();
            for keyword in keywords {
                let value = this.expression(&keyword.value)?;
                steps.push(Statement::Do(this.at(keyword.range(), |this| match keyword.arg {
                    Some(_) => {
                        let name = this.keyword(keyword);
                        this.help("unpacking.add_keyword", [this.read(all), name, value])
                    }
                    None => this.help("unpacking.add_keywords", [this.read(all), value]),
                })?));
            }
            Ok(this.block(steps, this.read(all)))
        })
    }

    fn bare_super(&mut self, call: &ast::ExprCall) -> Lowered<Option<Expr>> {
        let is_bare = call.arguments.is_empty() && call.func.as_name_expr().is_some_and(|name| name.id == "super");
        let (true, Some(class), Region::Function(_, Some(receiver))) = (is_bare, self.enclosing_class(), self.region())
        else {
            return Ok(None);
        };
        self.load("super").map(|callee| Some(self.call(callee, [self.read(class), self.read(receiver)])))
    }
}
