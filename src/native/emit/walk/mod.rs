//! The one walk over the tree. It turns expressions into statements, and knows a target only by its templates.

mod builtins;
mod children;
mod code;
mod control;
mod data;
mod exits;
mod forms;
mod functions;
mod variables;

use super::Target;
use super::names::Names;
use super::targets::{Language, REFUSAL};
use super::text::{Lines, fill};
use super::usage::Usages;
use crate::syntax::{Children, Error, Expr, Kind, Program, Span, Var, deeper};
use crate::types::{self, Concrete, Substitution, Type, Typed, VOID};
use code::{Code, Destination};
use exits::Jump;
use functions::Frame;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use variables::Binding;

type Result<T = ()> = std::result::Result<T, Error>;

/// Python's parser stops at 100 levels of indentation, and the other compilers not far beyond.
const DEEPEST: usize = 90;
/// How many expressions the copies of polymorphic functions may add to a program.
const MOST_COPIED: usize = 500_000;

struct Emitter<'a> {
    typed: &'a Typed<'a>,
    target: Target,
    host: &'static Language,
    templates: FxHashMap<&'static str, &'static str>,
    /// Whether this is a unit of a batch, which pauses between steps.
    instrumented: bool,
    usages: Usages,
    children: Children,
    /// Whether a task may be started other than by an async function calling another by name.
    indirect_starts: bool,
    names: Names,
    bindings: FxHashMap<Var, Binding<'a>>,
    /// Top-level functions that have a copy still to be written.
    wanted: Vec<Var>,
    /// The name of each struct type, and their declarations.
    structs: FxHashMap<Concrete, String>,
    declarations: Vec<Lines>,
    substitution: Rc<Substitution>,
    frame: Frame,
    out: Lines,
    /// The expression being written, for errors.
    span: Span,
    expressions_left: usize,
}

/// Writes a program, without its support: stand-alone, or as the unit with this index.
pub(super) fn program(program: &Program, target: Target, index: Option<usize>) -> Result<String> {
    let templates: FxHashMap<_, _> = target.templates().collect();
    let mut size = 0;
    for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
        size += 1;
        let key = match &expr.kind {
            Kind::Form(form, _) => form.name,
            Kind::Shift(..) => "shift",
            _ => continue,
        };
        look_up(&templates, target, key, expr.span)?;
    }
    let (typed, usages) = (types::check(program, &target.dialect())?, Usages::of(program));
    let emitter = Emitter {
        typed: &typed,
        target,
        host: target.host(),
        templates,
        instrumented: index.is_some(),
        indirect_starts: children::has_indirect_starts(program, &usages),
        usages,
        children: Children::of(program),
        names: Names::new(target),
        bindings: FxHashMap::default(),
        wanted: Vec::new(),
        structs: FxHashMap::default(),
        declarations: Vec::new(),
        substitution: Rc::default(),
        frame: Frame::default(),
        out: Lines::default(),
        span: program.body.span,
        expressions_left: 2 * size + MOST_COPIED,
    };
    emitter.items(index)
}

/// A template, or the reason that the target has none.
fn look_up(templates: &FxHashMap<&str, &'static str>, target: Target, key: &str, span: Span) -> Result<&'static str> {
    let refusal = |reason| Error::new(span, format!("`{key}` cannot be written for {}: {reason}", target.name()));
    let template = templates.get(key).ok_or_else(|| refusal("it has no such form"))?;
    template.strip_prefix(REFUSAL).map_or(Ok(template), |reason| Err(refusal(reason)))
}

impl<'a> Emitter<'a> {
    /// Writes the structs, the shared variables, the functions that are used, and a function for the program's body.
    fn items(mut self, index: Option<usize>) -> Result<String> {
        let (globals, ()) = self.aside(Self::globals)?;
        let name = self.names.global("toplevel", str::to_owned);
        let (root, ()) = self.aside(|this| this.root(&name))?;
        let mut functions = Vec::new();
        while let Some(var) = self.wanted.pop() {
            self.names.next_function();
            functions
                .push((self.typed.program.variables[var.0 as usize].span, self.aside(|this| this.next_copy(var))?.0));
        }
        functions.sort_by_key(|(span, _)| *span);
        let items = self.declarations.drain(..).chain([globals]).chain(functions.into_iter().map(|(_, lines)| lines));
        let items: Vec<_> = items.chain([root]).filter(|item| !item.is_empty()).map(|item| item.to_string()).collect();
        let text = Lines::of(&items.join(&self.target.template("gap")[1..]));
        let key = if index.is_some() { "unit" } else { "standalone" };
        self.out.fill(self.target.template(key), &[&name, &index.unwrap_or(0).to_string()], vec![text]);
        Ok(self.out.to_string())
    }

    fn has(&self, key: &str) -> bool {
        self.templates.contains_key(key)
    }

    fn template(&self, key: &str) -> Result<&'static str> {
        look_up(&self.templates, self.target, key, self.span)
    }

    fn refuse<T>(&self, what: &str, reason: &str) -> Result<T> {
        Err(Error::new(self.span, format!("{what} cannot be written for {}: {reason}", self.target.name())))
    }

    fn text(&self, key: &str, arguments: &[&str]) -> Result<String> {
        self.template(key).map(|template| fill(template, arguments))
    }

    /// Writes a statement.
    fn write(&mut self, key: &str, arguments: &[&str]) -> Result {
        self.write_around(key, arguments, Vec::new())
    }

    /// Writes a statement that has blocks.
    fn write_around(&mut self, key: &str, arguments: &[&str], mut blocks: Vec<Lines>) -> Result {
        for block in blocks.iter_mut().filter(|block| block.is_empty()) {
            block.fill(self.template("nothing")?, &[], Vec::new());
        }
        self.out.fill(self.template(key)?, arguments, blocks);
        if self.out.depth() > DEEPEST {
            return self.refuse("this", &format!("its blocks would nest more than {DEEPEST} deep"));
        }
        Ok(())
    }

    /// Collects the statements that `write` makes, and leaves them out of the current block.
    fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Lines, T)> {
        let outer = std::mem::take(&mut self.out);
        let result = write(self)?;
        Ok((std::mem::replace(&mut self.out, outer), result))
    }

    /// Runs one level of the walk, with errors pointing at `expr`.
    fn at<T>(&mut self, expr: &Expr, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.span, expr.span);
        let Some(left) = self.expressions_left.checked_sub(1) else {
            return self.refuse("this", "a copy of each polymorphic function for each of its types is too much code");
        };
        self.expressions_left = left;
        let result = deeper(|| write(self))?;
        self.span = outer;
        Ok(result)
    }

    fn concrete(&self, ty: Type) -> Result<Concrete> {
        self.typed.concrete(ty, &self.substitution).map_or_else(|| self.too_large(), Ok)
    }

    fn too_large<T>(&self) -> Result<T> {
        self.refuse("this", "its type is too large")
    }

    fn type_of(&self, expr: &Expr) -> Result<Concrete> {
        self.concrete(self.typed.of(expr))
    }

    /// Whether an expression becomes statements in the target, so that its value needs a destination.
    fn is_statement(&self, expr: &Expr) -> bool {
        use Kind::*;
        match &expr.kind {
            Form(form, _) => self.form_is_statement(form.name),
            Void | Bool(_) | Int(_) | Str(_) | Var(_) | Builtin(_) | Lambda(_) => false,
            Call(..) | And(..) | Or(..) | Struct(_) | Field(..) => false,
            _ => true,
        }
    }

    /// Writes the statements that an expression needs, and gives the code for what remains of it.
    fn value(&mut self, expr: &'a Expr) -> Result<Code> {
        if self.is_statement(expr) {
            return self.through_temporary(&self.type_of(expr)?, |this, destination| this.emit(expr, destination));
        }
        self.at(expr, |this| match &expr.kind {
            Kind::Void => this.void(),
            Kind::Bool(value) => this.boolean(*value),
            Kind::Int(value) => this.integer(*value),
            Kind::Str(value) => this.string(value),
            Kind::Var(_) | Kind::Builtin(_) => this.named_value(expr),
            Kind::Lambda(lambda) => this.anonymous(lambda, &this.type_of(expr)?),
            Kind::Call(callee, arguments) => match expr.unawaited() {
                Some((form, operands)) => this.kept(expr, form.name, operands),
                None => this.call(callee, arguments, &this.type_of(expr)?).and_then(|call| this.started(call)),
            },
            Kind::And(operands, _) => this.logical(operands, true, &this.type_of(expr)?),
            Kind::Or(operands, _) => this.logical(operands, false, &this.type_of(expr)?),
            Kind::Struct(fields) => this.structure(fields, &this.type_of(expr)?),
            Kind::Field(name, operand) => this.value(operand).and_then(|code| this.field(name, code)),
            Kind::Form(form, operands) => this.form(form.name, operands, &this.type_of(expr)?),
            _ => unreachable!("the other kinds are statements"),
        })
    }

    /// Writes an expression as statements that leave its value in a destination.
    fn emit(&mut self, expr: &'a Expr, destination: &Destination) -> Result {
        if let (Destination::Discard, Kind::Form(form, operands)) = (destination, &expr.kind)
            && self.at(expr, |this| this.discarded_form(form.name, operands))?
        {
            return Ok(());
        }
        if !self.is_statement(expr) {
            return self.value(expr).and_then(|code| self.deliver(code, destination));
        }
        self.at(expr, |this| {
            match &expr.kind {
                Kind::Block(..) => return this.block(expr, destination),
                Kind::If(test, yes, no) => return this.conditional(test, yes, no, destination),
                Kind::Try(body, handlers) => {
                    let [only] = &handlers[..] else { return this.refuse("this `try`", "it has several handlers") };
                    return this.attempt(body, only.var, &only.body, only.catches.clone(), destination);
                }
                Kind::Finally(body, cleanup) => return this.finally(body, cleanup, destination),
                Kind::Form(form, operands) => return this.form_statement(form.name, operands, expr, destination),
                Kind::TraceStdout(var, body) => return this.trace(*var, body, destination),
                // A program with `shift` has been refused, and without it `reset` does nothing.
                Kind::Reset(body) => return this.emit(body, destination),
                Kind::Return(value) => return this.leave(&this.type_of(value)?, |this, to| this.emit(value, to)),
                Kind::Break => return this.jump(Jump::Break),
                Kind::Continue => return this.jump(Jump::Continue),
                Kind::Set(var, value) => this.assign(*var, value)?,
                Kind::While(test, body) => this.repeat_while(test, body)?,
                Kind::For(var, list, body) => this.repeat_for("for", *var, &[list], body)?,
                Kind::ForRange(var, first, end, body) => this.repeat_for("for range", *var, &[first, end], body)?,
                _ => return this.refuse("this", "it has no such construct"),
            }
            if this.type_of(expr)?.is(VOID) { this.deliver(this.void()?, destination) } else { Ok(()) }
        })
    }
}
