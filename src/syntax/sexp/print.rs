//! From the tree to s-expressions.

use super::datum::{is_numeric, is_symbol_char};
use super::layout::Layout;
use super::{EXTENSIONS, RESERVED};
use crate::syntax::names::Names;
use crate::syntax::{
    Branch, Catches, Expr, Handler, Kind, Lambda, Passing, Program, Statement, Takes, Truth, Var, deeper, literal,
};

/// A block with more runs of bindings and expressions than this is written flat, not nested.
const MOST_NESTED: usize = 12;

pub fn print(program: &Program) -> String {
    let needs = |expr: &Expr| match expr.kind {
        Kind::Builtin(builtin) => Some(builtin.name()),
        Kind::Form(form, _) => Some(form.name),
        Kind::Yield(_) => Some("yield"),
        _ => None,
    };
    let names = Names::new(program, legal, &[RESERVED, EXTENSIONS].concat(), needs);
    let mut printer = Printer { names, loop_exits: 0, returns: 0 };
    let mut out = String::new();
    for (name, value) in printer.recursive(&program.definitions) {
        Layout::form("define", 1, [name.into(), value]).write(0, &mut out);
        out.push_str("\n\n");
    }
    printer.expr(&program.body).write(0, &mut out);
    out + "\n"
}

fn legal(name: &str) -> String {
    let name = name.replace(|c| !is_symbol_char(c), "_");
    if name.is_empty() || name.starts_with('#') || is_numeric(&name) { format!("_{name}") } else { name }
}

struct Printer {
    names: Names,
    /// The jumps seen so far, less those whose loop or function has ended.
    loop_exits: usize,
    returns: usize,
}

impl Printer {
    fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Layout> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn recursive(&mut self, bindings: &[(Var, Expr)]) -> Vec<(String, Layout)> {
        let names: Vec<_> = bindings.iter().map(|(var, _)| self.names.bind(*var)).collect();
        names.into_iter().zip(self.each(bindings.iter().map(|(_, value)| value))).collect()
    }

    fn expr(&mut self, expr: &Expr) -> Layout {
        let block = self.names.enter();
        let layout = deeper(|| self.layout(expr));
        self.names.leave(block);
        layout
    }

    fn layout(&mut self, expr: &Expr) -> Layout {
        let mut plain = |word, header| Layout::form(word, header, self.each(expr.children()));
        match &expr.kind {
            Kind::Void => plain("void", 0),
            Kind::Bool(value) => if *value { "#t" } else { "#f" }.into(),
            Kind::Int(value) => value.to_string().into(),
            Kind::Float(value) => format!("{value:?}").into(),
            Kind::Str(value) => literal::quote(value).into(),
            Kind::Var(var) => self.names.of(*var).into(),
            Kind::Builtin(builtin) => builtin.name().into(),
            Kind::Call(..) => match expr.unawaited() {
                Some((form, operands)) if form.name == "os/io" => Layout::form("sleep", 0, [self.expr(&operands[0])]),
                Some((form, operands)) => {
                    Layout::form("unawaited", 0, [Layout::form(form.name, 0, self.each(operands))])
                }
                None => Layout::list(self.each(expr.children())),
            },
            Kind::And(_, Truth::Calculus) => plain("and", 0),
            Kind::Or(_, Truth::Calculus) => plain("or", 0),
            Kind::And(_, Truth::Python) => plain("truthy-and", 0),
            Kind::Or(_, Truth::Python) => plain("truthy-or", 0),
            Kind::Reset(_) => plain("reset", 0),
            Kind::Finally(..) => plain("finally", 0).broken(),
            Kind::Form(form, operands) if form.encloses => plain(form.name, operands.len().saturating_sub(1)),
            Kind::Form(form, _) => plain(form.name, 0),
            Kind::If(test, yes, no) if no.kind == Kind::Void => Layout::form("when", 1, self.each([&**test, yes])),
            Kind::If(..) => plain("if", 1),
            Kind::Break | Kind::Continue => {
                self.loop_exits += 1;
                Layout::form(if expr.kind == Kind::Break { "break" } else { "continue" }, 0, [])
            }
            Kind::Return(value) | Kind::Yield(value) => {
                self.returns += 1;
                Layout::form(
                    if matches!(expr.kind, Kind::Yield(_)) { "yield" } else { "return" },
                    0,
                    [self.expr(value)],
                )
            }
            Kind::Lambda(lambda) => {
                let parameters = self.parameters(lambda);
                let returns = self.returns;
                let body = self.expr(&lambda.body);
                self.returns = returns;
                function(lambda.is_async, parameters, body)
            }
            Kind::Block(statements, result) => self.block(statements, result),
            Kind::Set(var, value) => Layout::form("set!", 1, [self.names.of(*var).into(), self.expr(value)]),
            Kind::While(test, body) => Layout::form("while", 1, [self.expr(test), self.loop_body(body)]).broken(),
            Kind::For(var, list, body) => self.for_loop("for", *var, &[list], body),
            Kind::AsyncFor(var, source, body) => self.for_loop("async/for", *var, &[source], body),
            Kind::ForRange(var, from, to, body) => self.for_loop("for-range", *var, &[from, to], body),
            Kind::Argument(Passing::Named(name), value) => Layout::form("named", 1, [name.into(), self.expr(value)]),
            Kind::Argument(Passing::Spread, _) => plain("spread", 0),
            Kind::Argument(Passing::SpreadNamed, _) => plain("spread-named", 0),
            Kind::Struct(fields) => Layout::form("struct", 0, self.fields(fields)),
            Kind::Class(base, members) => {
                Layout::form("class", 1, [self.expr(base)].into_iter().chain(self.fields(members)))
            }
            Kind::Field(name, value) => Layout::form("field", 1, [name.into(), self.expr(value)]),
            Kind::SetField(name, holder, value) => {
                Layout::form("set-field!", 2, [name.into(), self.expr(holder), self.expr(value)])
            }
            Kind::Select(branches) => {
                Layout::form("select", 0, branches.iter().map(|branch| self.branch(branch))).broken()
            }
            Kind::Shift(var, body) => Layout::form("shift", 1, [self.names.bind(*var).into(), self.expr(body)]),
            Kind::TraceStdout(var, body) => {
                Layout::form("trace-stdout", 1, [Layout::list([self.names.bind(*var).into()]), self.expr(body)])
                    .broken()
            }
            Kind::Try(body, handlers) => self.attempt(body, handlers),
        }
    }

    fn fields(&mut self, fields: &[(String, Expr)]) -> Vec<Layout> {
        fields.iter().map(|(name, value)| Layout::clause(name, [self.expr(value)])).collect()
    }

    fn parameters(&mut self, lambda: &Lambda) -> Vec<Layout> {
        let mut defaults = self.each(&lambda.defaults).into_iter();
        let parameter = |(var, takes, _)| {
            let name = self.names.bind_parameter(var);
            match takes {
                Takes::One => name.into(),
                Takes::OneOrDefault => Layout::clause(&name, ["=".into()].into_iter().chain(defaults.next())),
                Takes::Rest => Layout::clause("*", [name.into()]),
                Takes::NamedRest => Layout::clause("**", [name.into()]),
            }
        };
        lambda.signature().map(parameter).collect()
    }

    /// A variable's name, and a body in its scope.
    fn under(&mut self, var: Option<Var>, body: &Expr) -> (Vec<Layout>, Layout) {
        let block = self.names.enter();
        let parts = (Vec::from_iter(var.map(|var| self.names.bind(var).into())), self.expr(body));
        self.names.leave(block);
        parts
    }

    fn branch(&mut self, branch: &Branch) -> Layout {
        let (work, (name, body)) = (self.expr(&branch.work), self.under(branch.var, &branch.body));
        Layout::square([Layout::list(name), work, body])
    }

    fn attempt(&mut self, body: &Expr, handlers: &[Handler]) -> Layout {
        let (mut parts, jumps) = (vec![self.expr(body)], (self.loop_exits, self.returns));
        for handler in handlers {
            let class = self.each(handler.catches.class());
            let (name, body) = self.under(Some(handler.var), &handler.body);
            if handlers.len() == 1 && handler.catches == Catches::All && jumps == (self.loop_exits, self.returns) {
                return Layout::form("catch", 0, [function(false, name, body)].into_iter().chain(parts));
            }
            parts.push(
                Layout::form(handler.catches.name(), 1 + class.len(), class.into_iter().chain(name).chain([body]))
                    .broken(),
            );
        }
        Layout::form("try", 0, parts)
    }

    fn loop_body(&mut self, body: &Expr) -> Layout {
        let exits = self.loop_exits;
        let body = self.expr(body);
        self.loop_exits = exits;
        body
    }

    fn for_loop(&mut self, word: &str, var: Var, over: &[&Expr], body: &Expr) -> Layout {
        let over = self.each(over.iter().copied());
        Layout::form(word, 1, [Layout::clause(&self.names.bind(var), over), self.loop_body(body)]).broken()
    }

    fn block(&mut self, statements: &[Statement], result: &Expr) -> Layout {
        use Statement::{Declare, Do, Let};
        let runs = statements
            .chunk_by(|a, b| matches!((a, b), (Do(_), Do(_)) | (Let(..), Let(..)) | (Declare(_), Declare(_))));
        let runs: Vec<_> = runs.map(|run| self.run(run)).collect();
        let result = self.expr(result);
        if runs.len() > MOST_NESTED {
            let steps = runs.into_iter().flat_map(|(word, items)| match word {
                "begin" => items,
                _ => vec![Layout::form(word, 1, items)],
            });
            return Layout::form("begin", 0, steps.chain([result])).broken();
        }
        runs.into_iter().rfold(result, |rest, (word, items)| {
            Layout::form(word, usize::from(word != "begin"), items.into_iter().chain([rest])).broken()
        })
    }

    /// The form for a run of statements of one kind, and its operands apart from the last.
    fn run(&mut self, run: &[Statement]) -> (&'static str, Vec<Layout>) {
        let (mut word, mut items) = ("begin", Vec::new());
        for statement in run {
            match statement {
                Statement::Do(expr) => items.push(self.expr(expr)),
                Statement::Let(var, value) => {
                    word = if run.len() == 1 { "let" } else { "let*" };
                    let value = self.expr(value);
                    items.push(Layout::clause(&self.names.bind(*var), [value]));
                }
                Statement::Declare(var) => {
                    word = "declare";
                    items.push(self.names.bind(*var).into());
                }
                Statement::Recursive(bindings) => {
                    word = "letrec";
                    items.extend(
                        self.recursive(bindings).into_iter().map(|(name, value)| Layout::clause(&name, [value])),
                    );
                }
            }
        }
        match word {
            "begin" => (word, items),
            "declare" => (word, vec![Layout::list(items)]),
            _ => (word, vec![Layout::column(items)]),
        }
    }
}

fn function(is_async: bool, parameters: Vec<Layout>, body: Layout) -> Layout {
    Layout::form(if is_async { "async/lambda" } else { "lambda" }, 1, [Layout::list(parameters), body]).broken()
}
