//! Variables, blocks, and the copies of polymorphic functions.

use super::code::{Code, Destination, Weight};
use super::data::simple;
use super::{Emitter, Result};
use crate::native::emit::text::Lines;
use crate::syntax::{Expr, Kind, Statement, Var};
use crate::types::{Concrete, LIST, STRING, Substitution, VOID};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What a variable of the program has become.
pub(super) enum Binding<'a> {
    Slot(Slot),
    /// A function that is written once for each type at which it is used.
    Copies(Copies<'a>),
    /// Another name for a polymorphic function, and the substitution where it is bound.
    Alias(&'a Expr, Rc<Substitution>),
    /// The printer of a `trace-stdout`: the list of what it was given.
    Printer(Slot),
    /// A Swift `async let`.
    Child(String),
}

/// A variable of the target.
#[derive(Clone)]
pub(super) struct Slot {
    pub name: String,
    pub var: Var,
    pub ty: Concrete,
    /// Whether it holds a `Shared` cell, and not the value itself.
    cell: bool,
    /// How many functions deep it is bound.
    pub depth: usize,
}

pub(super) struct Copies<'a> {
    value: &'a Expr,
    outer: Rc<Substitution>,
    depth: usize,
    made: FxHashMap<Concrete, Slot>,
    unwritten: Vec<(Slot, Rc<Substitution>)>,
}

/// One statement of a block. Copies of its polymorphic functions are added once the rest of the block has asked for them.
#[derive(Default)]
struct Part {
    declarations: Lines,
    definitions: Vec<(Option<Var>, Lines)>,
}

impl<'a> Emitter<'a> {
    fn slot(&self, var: Var, name: String, ty: Concrete, depth: usize) -> Slot {
        Slot { name, var, ty, cell: (self.host.needs_cell)(&self.usages[var]), depth }
    }

    /// Makes a local variable of the target for one of the program.
    fn bind(&mut self, var: Var) -> Result<Slot> {
        let name = self.names.local(self.typed.program.name(var));
        let slot = self.slot(var, name, self.concrete(self.typed.of_variable(var))?, self.frame.depth);
        self.bindings.insert(var, Binding::Slot(slot.clone()));
        Ok(slot)
    }

    /// Binds a variable to what a parameter of the target brings, and gives that parameter's name.
    pub(super) fn parameter(&mut self, var: Var) -> Result<String> {
        let slot = self.bind(var)?;
        // A target's own parameters and loop variables are constant, or shared by all rounds.
        if !slot.cell && !self.usages[var].assigned {
            return Ok(slot.name);
        }
        let name = self.names.local(&format!("first_{}", slot.name));
        self.initialize(&slot, Code::new(&name, &slot.ty, Weight::Constant)).map(|()| name)
    }

    pub(super) fn define_as(&mut self, var: Var, code: Code) -> Result {
        self.bind(var).and_then(|slot| self.initialize(&slot, code))
    }

    fn initialize(&mut self, slot: &Slot, code: Code) -> Result {
        let (ty, code) = (self.spell(&slot.ty)?, if code.ty.is(VOID) { self.settle(code)? } else { code });
        let key = if slot.cell {
            "let cell"
        } else if self.usages[slot.var].assigned {
            "let mutable"
        } else {
            "let"
        };
        self.write(key, &[&slot.name, &code.text, &ty])
    }

    fn declare(&mut self, slot: &Slot) -> Result {
        let ty = self.spell(&slot.ty)?;
        self.write(if slot.cell { "declare cell" } else { "declare" }, &[&slot.name, &ty])
    }

    /// The value of a variable of the target.
    pub(super) fn variable(&self, name: &str, ty: &Concrete, weight: Weight) -> Result<Code> {
        let is_small = ty.is_plain() && ty.arguments.is_empty() && !ty.is(STRING) && !ty.is("struct");
        let mut code = Code::new(if is_small { name.into() } else { self.text("copy", &[name])? }, ty, weight);
        code.place = name.into();
        Ok(code)
    }

    pub(super) fn read(&mut self, slot: &Slot) -> Result<Code> {
        self.mention(slot);
        let changes = self.usages[slot.var].assigned;
        let code = self.variable(&slot.name, &slot.ty, if changes { Weight::Read } else { Weight::Constant })?;
        match (slot.cell, changes) {
            (true, true) => self.step("cell get", vec![code.weighing(Weight::Constant)], &slot.ty),
            (true, false) => self.operation("cell get", &[code], &slot.ty),
            (false, _) => Ok(code),
        }
    }

    pub(super) fn assign(&mut self, var: Var, value: &'a Expr) -> Result {
        let Some(Binding::Slot(slot)) = self.bindings.get(&var) else {
            return self.refuse("this assignment", "its variable names a printer");
        };
        let (slot, code) = (slot.clone(), self.value(value)?);
        let code = if slot.cell { self.pause_after(vec![code])?.remove(0) } else { code };
        self.store(&slot, code)
    }

    fn store(&mut self, slot: &Slot, code: Code) -> Result {
        self.mention(slot);
        if !slot.cell && (self.usages[slot.var].global || slot.depth < self.frame.depth) {
            let key = if self.usages[slot.var].global { "assigns global" } else { "assigns outer" };
            self.frame.assigned.insert(slot.name.clone(), key);
        }
        self.deliver(code, &Destination::Store(if slot.cell { "cell set" } else { "assign" }, slot.name.clone()))
    }

    /// Notes a variable that the current function must capture.
    fn mention(&mut self, slot: &Slot) {
        if !self.usages[slot.var].global && slot.depth < self.frame.depth {
            self.frame.captured.insert(slot.name.clone(), slot.clone());
        }
    }

    /// Binds a name for a function that is written on demand, if it is one.
    fn defer(&mut self, var: Var, value: &'a Expr) -> bool {
        let (usage, outer) = (self.usages[var], self.substitution.clone());
        let polymorphic = self.typed.is_polymorphic(var);
        let binding = match value.kind {
            Kind::Lambda(_) if polymorphic || (usage.global && !usage.assigned) => Binding::Copies(Copies {
                value,
                outer,
                depth: self.frame.depth,
                made: FxHashMap::default(),
                unwritten: Vec::new(),
            }),
            _ if polymorphic && !self.typed.is_recursive(var) => Binding::Alias(value, outer),
            _ => return false,
        };
        self.bindings.insert(var, binding);
        true
    }

    /// The copy of a function that this use of its name needs, and that function.
    pub(super) fn copy(&mut self, var: Var, usage: &Expr) -> Result<(Slot, &'a Expr)> {
        let ty = self.type_of(usage)?;
        let Binding::Copies(copies) = &self.bindings[&var] else { unreachable!("the caller matched it") };
        let (value, depth) = (copies.value, copies.depth);
        if let Some(slot) = copies.made.get(&ty) {
            return Ok((slot.clone(), value));
        }
        let Some(substitution) = self.typed.instance(usage, &self.substitution, &copies.outer) else {
            return self.too_large();
        };
        let (wish, global) = (self.typed.program.name(var), self.usages[var].global);
        let name = if global { self.names.global(wish, str::to_owned) } else { self.names.local(wish) };
        let slot = self.slot(var, name, ty.clone(), depth);
        if let Some(Binding::Copies(copies)) = self.bindings.get_mut(&var) {
            copies.made.insert(ty, slot.clone());
            copies.unwritten.push((slot.clone(), Rc::new(substitution)));
        }
        self.wanted.extend(global.then_some(var));
        Ok((slot, value))
    }

    /// Writes one copy of a function that has been asked for, and gives its variable.
    pub(super) fn next_copy(&mut self, var: Var) -> Result<Option<Slot>> {
        let Some(Binding::Copies(copies)) = self.bindings.get_mut(&var) else { return Ok(None) };
        let Some(((slot, substitution), value)) = copies.unwritten.pop().zip(Some(copies.value)) else {
            return Ok(None);
        };
        let outer = std::mem::replace(&mut self.substitution, substitution);
        match &value.kind {
            Kind::Lambda(lambda) if self.usages[var].global => self.at(value, |this| this.top_level(&slot, lambda))?,
            _ => self.define(&slot, value)?,
        }
        self.substitution = outer;
        Ok(Some(slot))
    }

    /// Gives a variable its first value. One that is mentioned early has been declared.
    fn define(&mut self, slot: &Slot, value: &'a Expr) -> Result {
        let usage = self.usages[slot.var];
        match &value.kind {
            Kind::Lambda(lambda) if self.is_named_function(slot) => {
                self.at(value, |this| this.closure(&slot.name, lambda, &slot.ty))
            }
            _ if usage.early || usage.global => self.value(value).and_then(|code| self.store(slot, code)),
            _ => self.value(value).and_then(|code| self.initialize(slot, code)),
        }
    }

    /// Declares a variable ahead of its definition, if it is mentioned early and is more than a function's name.
    fn declare_early(&mut self, slot: &Slot, value: &Expr) -> Result {
        let is_named = matches!(value.kind, Kind::Lambda(_)) && self.is_named_function(slot);
        if self.usages[slot.var].early && !is_named { self.declare(slot) } else { Ok(()) }
    }

    /// Whether a variable that holds a function can be that function's own name.
    fn is_named_function(&self, slot: &Slot) -> bool {
        !slot.cell && !self.usages[slot.var].assigned
    }

    /// Binds the top-level definitions, and declares those that are not functions.
    pub(super) fn globals(&mut self) -> Result {
        for (var, value) in &self.typed.program.definitions {
            if !self.defer(*var, value) {
                let name = self.names.global(self.typed.program.name(*var), self.host.global_case);
                let slot = self.slot(*var, name, self.concrete(self.typed.of_variable(*var))?, 0);
                let (ty, member) = (self.spell(&slot.ty)?, self.member()?);
                self.write(if slot.cell { "global cell" } else { "global" }, &[&slot.name, &ty, member])?;
                self.bindings.insert(*var, Binding::Slot(slot));
            }
        }
        Ok(())
    }

    pub(super) fn define_globals(&mut self) -> Result {
        self.typed.program.definitions.iter().try_for_each(|(var, value)| match &self.bindings[var] {
            Binding::Slot(slot) => self.define(&slot.clone(), value),
            _ => Ok(()),
        })
    }

    /// Writes a block among other statements. It gets braces only if they decide when a handle is dropped.
    pub(super) fn block(&mut self, block: &'a Expr, destination: &Destination) -> Result {
        let mut holds_handles = false;
        for statement in spine(block).0 {
            for var in bound_by(statement) {
                holds_handles |= !self.concrete(self.typed.of_variable(var))?.is_plain();
            }
        }
        let lines = self.body(block, destination)?;
        if !(holds_handles && self.has("braces")) {
            return self.ending_children(block, lines).map(|lines| self.out.append(lines));
        }
        self.write_around("braces", &[], vec![lines])
    }

    /// The statements of an expression that gets a block of the target to itself.
    pub(super) fn body(&mut self, expr: &'a Expr, destination: &Destination) -> Result<Lines> {
        self.aside(|this| this.sequence(expr, destination)).map(|(lines, ())| lines)
    }

    /// Writes an expression without braces.
    pub(super) fn sequence(&mut self, expr: &'a Expr, destination: &Destination) -> Result {
        self.statements(expr, destination, true)
    }

    /// The same. Without `async_lets`, the calls that its own statements start are left to its function's `scope`.
    pub(super) fn statements(&mut self, expr: &'a Expr, destination: &Destination, async_lets: bool) -> Result {
        let (statements, result) = spine(expr);
        let (mut parts, mut reachable) = (Vec::new(), true);
        for statement in statements {
            parts.push(self.statement(statement, async_lets)?);
            reachable = !statement.values().iter().any(|value| self.typed.diverges(value));
            if !reachable {
                break;
            }
        }
        let (end, ()) = self.aside(|this| if reachable { this.emit(result, destination) } else { Ok(()) })?;
        parts.iter_mut().rev().try_for_each(|part| self.add_copies(part))?;
        for part in parts {
            self.out.append(part.declarations);
            part.definitions.into_iter().for_each(|(_, lines)| self.out.append(lines));
        }
        self.out.append(end);
        Ok(())
    }

    fn statement(&mut self, statement: &'a Statement, async_lets: bool) -> Result<Part> {
        let mut part = Part::default();
        let (lines, bindings) = self.aside(|this| match statement {
            _ if async_lets && this.async_let(statement)? => Ok(Vec::new()),
            Statement::Do(expr) => this.emit(expr, &Destination::Discard).map(|()| Vec::new()),
            Statement::Declare(var) => this.bind(*var).and_then(|slot| this.declare(&slot)).map(|()| Vec::new()),
            Statement::Let(var, value) => Ok(vec![this.prepare(*var, value)?]),
            Statement::Recursive(bindings) => bindings.iter().map(|(var, value)| this.prepare(*var, value)).collect(),
        })?;
        part.declarations = lines;
        for (var, slot, value) in bindings {
            part.definitions.push(match slot {
                Some(slot) => (None, self.aside(|this| this.define(&slot, value))?.0),
                None => (Some(var), Lines::default()),
            });
        }
        Ok(part)
    }

    fn prepare(&mut self, var: Var, value: &'a Expr) -> Result<(Var, Option<Slot>, &'a Expr)> {
        if self.defer(var, value) {
            return Ok((var, None, value));
        }
        let slot = self.bind(var)?;
        self.declare_early(&slot, value).map(|()| (var, Some(slot), value))
    }

    /// Writes the copies that have been asked for, until writing them asks for no more.
    fn add_copies(&mut self, part: &mut Part) -> Result {
        loop {
            let mut wrote = false;
            for (var, lines) in part.definitions.iter_mut().rev() {
                let Some(var) = *var else { continue };
                while let (copy, Some(slot)) = self.aside(|this| this.next_copy(var))? {
                    let Binding::Copies(Copies { value, .. }) = self.bindings[&var] else { break };
                    part.declarations.append(self.aside(|this| this.declare_early(&slot, value))?.0);
                    lines.append(copy);
                    wrote = true;
                }
            }
            if !wrote {
                return Ok(());
            }
        }
    }

    /// Writes a `trace-stdout`: its printer also appends to a list, which is joined at the end.
    pub(super) fn trace(&mut self, var: Var, body: &'a Expr, destination: &Destination) -> Result {
        let (name, ty) = (self.names.local("printed"), Concrete::named(LIST, &[simple(STRING)]));
        let (slot, empty) = (self.slot(var, name, ty.clone(), self.frame.depth), self.operation("list", &[], &ty)?);
        self.initialize(&slot, empty)?;
        self.bindings.insert(var, Binding::Printer(slot.clone()));
        self.emit(body, &Destination::Discard)?;
        let list = self.read(&slot)?;
        self.step("join strings", vec![list], &simple(STRING)).and_then(|text| self.deliver(text, destination))
    }
}

/// The statements of a block and of the blocks that end it, and the expression that gives their value.
pub(super) fn spine(mut expr: &Expr) -> (Vec<&Statement>, &Expr) {
    let mut all = Vec::new();
    while let Kind::Block(statements, result) = &expr.kind {
        all.extend(statements);
        expr = result;
    }
    (all, expr)
}

fn bound_by(statement: &Statement) -> Vec<Var> {
    match statement {
        Statement::Do(_) => Vec::new(),
        Statement::Let(var, _) | Statement::Declare(var) => vec![*var],
        Statement::Recursive(bindings) => bindings.iter().map(|(var, _)| *var).collect(),
    }
}
