//! Compiles the tree, once, to instructions.

mod analysis;
mod calls;
mod clauses;
mod control;
mod loops;
mod real;
mod rounds;
mod rust;
mod unawaited;
mod variables;

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use self::analysis::{Analysis, Bound};
use self::control::{Exit, Region};
use self::unawaited::Unawaited;
use super::code::{Code, LITERALS, Op, RESULT_FIELDS, Unit};
use super::coroutine::CALL;
use super::lc::{RESET, SHIFT, TRACE_STDOUT};
use super::{Language, Rule, Value, garbage, generator, ownership};
use crate::syntax::javascript;
use crate::syntax::python::Operation;
use crate::syntax::{Ability, Children, Error, Expr, Form, Kind, Lambda, Program, Span, Statement, Var, deeper};

type Compiled = Result<(), Error>;

pub(super) fn compile(program: &Program, language: &Language) -> Result<Code, Error> {
    let code = Code {
        shapes: vec![RESULT_FIELDS.to_vec()],
        globals: program.definitions.iter().map(|(var, _)| program.name(*var).into()).collect(),
        owning: ownership::matters(program, language),
        ..Code::default()
    };
    let (analysis, span) = (Analysis::of(program), program.body.span);
    let (literals, shapes) = (FxHashMap::default(), [(RESULT_FIELDS.to_vec(), 0)].into_iter().collect());

    let mut compiler = Compiler {
        program,
        language,
        analysis,
        children: OnceCell::new(),
        unawaited: Unawaited::of(program),
        code,
        functions: vec![],
        unit: 0,
        span,
        literals,
        shapes,
        handed_over: FxHashSet::default(),
        stored: FxHashMap::default(),
        made_by: FxHashMap::default(),
    };
    LITERALS.iter().for_each(|text| _ = compiler.literal(text));
    if let Some(reading) = &program.reading {
        return compiler.real_program(reading);
    }
    compiler.top_level()?;
    let collects = garbage::matters(&compiler.code, language, compiler.analysis.can_share_later());
    Ok(Code { collects, ..compiler.code })
}

struct Compiler<'p> {
    program: &'p Program,
    language: &'p Language,
    analysis: Analysis<'p>,
    children: OnceCell<Children>,
    unawaited: Unawaited<'p>,
    code: Code,
    /// The functions being compiled, innermost last.
    functions: Vec<Function>,
    unit: u32,
    span: Span,
    literals: FxHashMap<&'p str, u32>,
    shapes: FxHashMap<Vec<u32>, u32>,
    /// The calls that are the operands of a form which takes work.
    handed_over: FxHashSet<*const Expr>,
    /// The operands that have been evaluated already, with their slots.
    stored: FxHashMap<*const Expr, u32>,
    /// The calls that a rule makes.
    made_by: FxHashMap<*const Expr, &'static Rule>,
}

#[derive(Default)]
struct Function {
    unit: u32,
    slot_of: FxHashMap<Var, u32>,
    /// The loops and blocks around the present instruction, innermost last.
    regions: Vec<Region>,
    /// How many operands are waiting in the present frame.
    pending: u32,
    labels: Vec<rust::Label>,
}

impl<'p> Compiler<'p> {
    fn top_level(&mut self) -> Compiled {
        self.code.units.push(Unit { most_forms: u32::MAX, ..Unit::default() });
        self.functions.push(Function::default());
        let mut whole = self.analysis.bound(&self.program.body);
        for (index, (var, value)) in self.program.definitions.iter().enumerate() {
            let unit = self.code.units.len();
            self.named(*var, value)?;
            let store = self.emit(Op::StoreGlobal(index as u32));
            self.code.spans[store] = self.program.variables[var.0 as usize].span;
            if value.is_inert_function() {
                let Bound { forms, foreign, .. } = self.analysis.bound_of_call(*var);
                self.code.units[unit].may_poll = self.analysis.usage(*var).recurs && self.code.units[unit].is_async;
                self.code.units[unit].most_forms = if foreign { u32::MAX } else { forms };
            } else {
                whole = whole.and(self.analysis.bound(value));
            }
        }
        self.tail(&self.program.body)?;
        self.code.may_loop = whole.endless;
        self.code.units.iter_mut().for_each(|unit| unit.most_forms = unit.most_forms.min(whole.forms));
        Ok(())
    }

    fn emit(&mut self, op: Op) -> usize {
        self.code.ops.push(op);
        self.code.spans.push(self.span);
        self.code.unit_of.push(self.unit);
        self.code.ops.len() - 1
    }

    fn here(&self) -> u32 {
        self.code.ops.len() as u32
    }

    /// Points an earlier jump at the next instruction.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(to) | Op::JumpUnless(_, to) | Op::ShortCircuit(.., to) = &mut self.code.ops[jump] {
            *to = here;
        }
    }

    fn function(&mut self) -> &mut Function {
        self.functions.last_mut().expect("the top level is a function")
    }

    fn literal(&mut self, text: &'p str) -> u32 {
        *self.literals.entry(text).or_insert_with(|| {
            self.code.literals.push(text.into());
            self.code.literals.len() as u32 - 1
        })
    }

    /// Compiles an expression that leaves its value on the stack.
    fn value(&mut self, expr: &'p Expr) -> Compiled {
        self.expression(expr, false)
    }

    /// Compiles an expression whose value is that of its function or block.
    fn tail(&mut self, expr: &'p Expr) -> Compiled {
        self.expression(expr, true)
    }

    fn discarded(&mut self, expr: &'p Expr) -> Compiled {
        if self.program.reading.is_some() && self.real_statement(expr)? {
            return Ok(());
        }
        self.value(expr)?;
        // A handle that this drops is dropped here, and not somewhere in the block around it.
        let outer = std::mem::replace(&mut self.span, expr.span);
        self.emit(Op::Pop);
        self.span = outer;
        Ok(())
    }

    /// Compiles a variable's value. A function or a class takes the variable's name.
    fn named(&mut self, var: Var, value: &'p Expr) -> Compiled {
        self.called(self.program.name(var), value)
    }

    fn called(&mut self, name: &'p str, value: &'p Expr) -> Compiled {
        let outer = std::mem::replace(&mut self.span, value.span);
        deeper(|| match &value.kind {
            Kind::Lambda(lambda) => self.lambda(lambda, Some(name)),
            Kind::Class(base, members) => self.class(name, base, members),
            _ => self.value(value),
        })?;
        self.span = outer;
        Ok(())
    }

    fn lambda(&mut self, lambda: &'p Lambda, name: Option<&str>) -> Compiled {
        if lambda.is_async && self.language.answer(&CALL).is_none() {
            return Err(self.lacks("async/lambda"));
        }
        let (defaults, index) = (self.operands(&lambda.defaults)?, self.code.units.len());
        self.closure(&lambda.parameters, &lambda.body, lambda.is_async)?;
        let unit = &mut self.code.units[index];
        (unit.name, unit.stands_for, unit.is_generator) =
            (name.map(String::from), lambda.stands_for, lambda.is_generator);
        (unit.takes, unit.defaults) = (lambda.takes.clone(), defaults);
        Ok(())
    }

    fn class(&mut self, name: &'p str, base: &'p Expr, members: &'p [(String, Expr)]) -> Compiled {
        let before = self.function().pending;
        for (name, value) in [("", base)].into_iter().chain(members.iter().map(|(name, value)| (&**name, value))) {
            let unit = self.code.units.len();
            self.called(name, value)?;
            if let (Kind::Lambda(method), true) = (&value.kind, value.is_inert_function()) {
                let is_itself = |part: &Expr| matches!(&part.kind, Kind::Field(own, _) if own == name);
                self.code.units[unit].may_poll = method.is_async && method.body.own_parts().any(is_itself);
            }
            self.function().pending += 1;
        }
        self.function().pending = before;
        let op = Op::Class(self.shape(members), self.literal(name));
        self.emit(op);
        Ok(())
    }

    fn shape(&mut self, fields: &'p [(String, Expr)]) -> u32 {
        let shape: Vec<u32> = fields.iter().map(|(name, _)| self.literal(name)).collect();
        *self.shapes.entry(shape).or_insert_with_key(|shape| {
            self.code.shapes.push(shape.clone());
            self.code.shapes.len() as u32 - 1
        })
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = &'p Expr>) -> Result<u32, Error> {
        self.operands_by(operands, Self::value)
    }

    fn operands_by(
        &mut self,
        operands: impl IntoIterator<Item = &'p Expr>,
        compile: fn(&mut Self, &'p Expr) -> Compiled,
    ) -> Result<u32, Error> {
        let before = self.function().pending;
        for operand in operands {
            compile(self, operand)?;
            self.function().pending += 1;
        }
        Ok(std::mem::replace(&mut self.function().pending, before) - before)
    }

    fn expression(&mut self, expr: &'p Expr, tail: bool) -> Compiled {
        let outer = std::mem::replace(&mut self.span, expr.span);
        deeper(|| match &expr.kind {
            _ if self.stored.contains_key(&std::ptr::from_ref(expr)) => {
                self.load(self.stored[&std::ptr::from_ref(expr)]);
                Ok(())
            }
            Kind::Block(statements, _) if self.ends_children(statements, tail) => self.child_block(expr, tail),
            Kind::Block(statements, result) => self.sequence(statements, result, tail, false),
            Kind::If(test, yes, no) => self.conditional(test, yes, no, tail),
            Kind::And(operands, truth) => self.short_circuit(operands, *truth, false, tail),
            Kind::Or(operands, truth) => self.short_circuit(operands, *truth, true, tail),
            _ => self.dispatched(expr).map(|()| _ = tail.then(|| self.emit(Op::Return))),
        })?;
        self.span = outer;
        Ok(())
    }

    /// Compiles an expression that has no tail position inside it.
    fn simple(&mut self, expr: &'p Expr) -> Compiled {
        let op = match &expr.kind {
            Kind::Block(..) | Kind::If(..) | Kind::And(..) | Kind::Or(..) => return self.value(expr),
            Kind::Void => Op::Push(Value::Void),
            Kind::Bool(truth) => Op::Push(Value::Bool(*truth)),
            Kind::Int(number) => Op::Push(Value::Int(*number)),
            Kind::Float(number) => Op::Push((*number).into()),
            Kind::Str(text) => Op::Push(Value::Literal(self.literal(text))),
            Kind::Builtin(builtin) => Op::Push(Value::Builtin(*builtin)),
            Kind::Var(var) => self.read(*var),
            Kind::Set(var, value) => {
                self.value(value)?;
                self.write(*var, true);
                Op::Push(Value::Void)
            }
            Kind::Lambda(lambda) => return self.lambda(lambda, None),
            Kind::Class(base, members) => return self.class("class", base, members),
            Kind::Argument(_, value) => return self.value(value),
            Kind::Call(callee, arguments) => self.call(expr, callee, arguments)?,
            Kind::Struct(fields) => {
                self.operands(fields.iter().map(|(_, value)| value))?;
                Op::Struct(self.shape(fields))
            }
            Kind::Field(name, holder) => {
                self.value(holder)?;
                Op::Field(self.literal(name), self.analysis.is_shared_field(name, holder))
            }
            Kind::SetField(name, holder, value) => {
                self.operands([&**holder, value])?;
                Op::SetField(self.literal(name), self.analysis.is_shared_field(name, holder))
            }
            Kind::Yield(item) => self.value(item).map(|()| Op::Form(&generator::YIELD, 1))?,
            // These bodies are closures, so that the frames which `shift` captures need none below them.
            Kind::Reset(body) => self.closure(&[], body, false).map(|()| Op::Form(&RESET, 1))?,
            Kind::Shift(var, body) => self.closure(&[*var], body, false).map(|()| Op::Form(&SHIFT, 1))?,
            Kind::While(test, body) => return self.while_loop(test, body),
            Kind::For(var, source, body) => return self.each(*var, source, body, false),
            Kind::AsyncFor(var, source, body) => return self.each(*var, source, body, true),
            Kind::ForRange(var, from, to, body) => return self.range_loop(*var, from, to, body),
            Kind::Break => return self.exit(Exit::Break),
            Kind::Continue => return self.exit(Exit::Continue),
            Kind::Return(value) if !self.in_block() => return self.tail(value),
            Kind::Return(value) => return self.value(value).and_then(|()| self.exit(Exit::Return)),
            Kind::TraceStdout(var, body) => return self.enclose(&TRACE_STDOUT, &[], &[(Some(*var), body)]),
            Kind::Try(body, handlers) => return self.attempt(expr, body, handlers),
            Kind::Select(branches) => return self.select(branches),
            Kind::Finally(body, clean_up) => {
                let rule = self.meaning("finally", &expr.children())?;
                self.note_abilities(&[Ability::CleanUp]);
                return self.enclose(rule, &[], &[(None, body), (None, clean_up)]);
            }
            Kind::Form(form, operands) if let Some(operation) = Operation::of(form) => {
                self.operation(operation, operands)?
            }
            Kind::Form(form, operands) if let Some(operation) = javascript::Operation::of(form) => {
                self.javascript_operation(operation, operands)?
            }
            Kind::Form(form, operands) if let Some(operation) = crate::syntax::rust::Operation::of(form) => {
                let Some(op) = self.rust_operation(operation, operands)? else { return Ok(()) };
                op
            }
            Kind::Form(form, operands) => {
                let rule = self.meaning(form.name, &expr.children())?;
                self.note_abilities(form.abilities);
                self.hand_over(form, operands);
                self.note_start(form, operands);
                match operands.split_last().filter(|_| form.encloses) {
                    Some((last, others)) => {
                        // The `spawn`s in a group are the group's, and give the code around it no reason for a scope.
                        let spawns = self.code.units[self.unit as usize].spawns;
                        self.enclose(rule, others, &[(None, last)])?;
                        self.code.units[self.unit as usize].spawns &= spawns || form.name != "group";
                        return Ok(());
                    }
                    None => Op::Form(rule, self.operands(operands)? + self.describe(form.name, &expr.children())),
                }
            }
        };
        self.emit(op);
        Ok(())
    }

    fn meaning(&mut self, form: &str, operands: &[&Expr]) -> Result<&'static Rule, Error> {
        let meaning = self.language.meaning(form).ok_or_else(|| self.lacks(form))?;
        (meaning.check)(operands)
            .map_err(|error| Error { message: format!("in {}, {}", self.language.name, error.message), ..error })?;
        self.code.reads_clock |= meaning.reads_clock;
        self.note_form(meaning.form);
        self.code.units[self.unit as usize].spawns |= form == "spawn";
        Ok(meaning.rule)
    }

    fn note_form(&mut self, form: &'static str) {
        if !self.code.forms.contains(&form) {
            self.code.forms.push(form);
            self.note_abilities(Form::standard(form).map_or(&[], |form| form.abilities));
        }
    }

    fn note_abilities(&mut self, abilities: &[Ability]) {
        for ability in abilities {
            if !self.code.may(*ability) {
                self.code.abilities.push(*ability);
            }
        }
    }

    /// Pushes what a form's rule wants to know about how its operands are written, and gives how many values that is.
    fn describe(&mut self, form: &str, operands: &[&Expr]) -> u32 {
        let Some(test) = self.language.meaning(form).and_then(|meaning| meaning.describes) else { return 0 };
        operands.iter().for_each(|operand| _ = self.emit(Op::Push(test(operand).into())));
        operands.len() as u32
    }

    fn lacks(&self, form: &str) -> Error {
        Error::new(self.span, format!("{} has no `{form}`", self.language.name))
    }

    /// Compiles a block. If it `has_children`, it is inside the scope that ends them.
    fn sequence(&mut self, statements: &'p [Statement], result: &'p Expr, tail: bool, has_children: bool) -> Compiled {
        let first_slot = self.slots().len() as u32;
        self.statements(statements, has_children)?;
        self.expression(result, tail)?;
        if !tail {
            self.release_from(first_slot);
        }
        Ok(())
    }

    fn statements(&mut self, statements: &'p [Statement], has_children: bool) -> Compiled {
        for statement in statements {
            match statement {
                _ if has_children && self.start_child(statement)? => {}
                Statement::Do(expr) => self.discarded(expr)?,
                Statement::Let(var, value) if self.is_idle_sleep(*var, value) => self.discarded(value)?,
                Statement::Let(var, value) => self.named(*var, value).map(|()| self.bind(*var))?,
                Statement::Declare(var) => self.declare(*var),
                Statement::Recursive(group) => {
                    group.iter().for_each(|(var, _)| self.declare(*var));
                    let may_escape = !group.iter().all(|(_, value)| matches!(value.kind, Kind::Lambda(_)));
                    for (var, value) in group {
                        self.named(*var, value)?;
                        self.write(*var, may_escape);
                    }
                }
            }
        }
        Ok(())
    }

    fn closure(&mut self, parameters: &[Var], body: &'p Expr, is_async: bool) -> Compiled {
        let unit = self.code.units.len() as u32;
        self.emit(Op::Closure(unit));
        let skip = self.emit(Op::Jump(0));
        self.functions.push(Function { unit, ..Function::default() });
        self.in_unit(Unit { is_async, parameters: parameters.len() as u32, function: unit, ..Unit::default() }, |c| {
            c.bind_parameters(parameters);
            c.tail(body)
        })?;
        self.functions.pop();
        self.land(skip);
        Ok(())
    }

    /// Compiles a new unit that starts at the next instruction.
    fn in_unit(&mut self, unit: Unit, body: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        let outer = std::mem::replace(&mut self.unit, self.code.units.len() as u32);
        self.code.units.push(Unit { entry: self.here(), most_forms: u32::MAX, ..unit });
        body(self)?;
        let inner = &self.code.units[std::mem::replace(&mut self.unit, outer) as usize];
        self.code.units[outer as usize].spawns |= inner.spawns && !inner.is_async;
        Ok(())
    }
}
