//! Runs instructions.

use crate::tower::platform::Rounds;
use smallvec::SmallVec;

use super::{EVALUATE, Members, PRINT, READ, RESTORE, WRITE};
use crate::syntax::{Builtin, Passing};
use crate::tower::code::{Op, Test, Unit};
use crate::tower::javascript::Js;
use crate::tower::python::Py;
use crate::tower::rust::Rs;
use crate::tower::stack::{Frame, Work};
use crate::tower::{Event, Flow, Grain, Machine, Object, Rule, Stack, Step, Value, fault, generator};

impl Machine<'_> {
    /// Runs the top frame until the stack changes. Gives false if it stopped before an instruction that must
    /// begin a step.
    pub(in crate::tower) fn execute(&mut self, mut first: bool) -> Step<bool> {
        match self.top.stack.input.take() {
            Some(Ok(value)) => self.top.stack.values.push(value),
            Some(Err(error)) => {
                let error = self.watch_error(error);
                self.leave_frame(Err(error));
                return Ok(true);
            }
            None => {}
        }
        let (ops, depth) = (&self.system.code.ops, self.top.stack.frames.len());
        let Frame { work: Work::Code(mut pc), slots, .. } = self.top.stack.frames[depth - 1] else { return Ok(true) };
        loop {
            if self.grain != Grain::Full && self.fuel > 0 {
                let start = pc;
                pc = self.top.stack.shuffle(ops, pc, slots);
                first &= pc == start;
            }
            let op = ops[pc as usize];
            let shared = self.shared_rule(op, slots);
            if shared.is_some() && !first {
                self.top.stack.frames[depth - 1].work = Work::Code(pc);
                return Ok(false);
            }
            pc += 1;
            self.top.stack.frames[depth - 1].work = Work::Code(pc);
            if let Some(rule) = shared.or((self.grain == Grain::Full).then_some(&EVALUATE)) {
                self.record(rule);
            }
            match self.instruction(op, slots, shared.is_some())? {
                Next::Jump(to) => pc = to,
                Next::Stay if self.top.stack.frames.len() == depth => {}
                Next::Stay | Next::Leave => return Ok(true),
            }
            if self.grain == Grain::Full || self.fuel <= 0 {
                self.top.stack.frames[depth - 1].work = Work::Code(pc);
                return Ok(true);
            }
            first = false;
        }
    }

    /// The rule that names an instruction, if another thread could observe it.
    #[inline(always)]
    fn shared_rule(&self, op: Op, slots: u32) -> Option<&'static Rule> {
        match op {
            Op::LoadGlobal(index, shared) => {
                (shared || matches!(self.state.globals[index as usize], Value::Unset)).then_some(&READ)
            }
            Op::LoadCell(slot, shared) => {
                let cell = self.state.heap.get(self.top.stack.values[(slots + slot) as usize]);
                (shared || matches!(cell, Some(Object::Box(Value::Unset)))).then_some(&READ)
            }
            Op::Field(_, true) | Op::Keys(true) => Some(&READ),
            Op::StoreGlobal(_) | Op::StoreCell(_, true) | Op::SetField(_, true) => Some(&WRITE),
            Op::Builtin(Builtin::Print, count, _) => {
                let shown = &self.top.stack.values[self.top.stack.values.len() - count as usize..];
                let can_change = |&value: &Value| value.reference().is_some() && self.text(value).is_none();
                (!self.system.is_muted || shown.iter().any(can_change)).then_some(&PRINT)
            }
            Op::Builtin(
                Builtin::SetBox
                | Builtin::Append
                | Builtin::ListSet
                | Builtin::Pop
                | Builtin::Insert
                | Builtin::Discard,
                _,
                true,
            ) => Some(&WRITE),
            Op::Builtin(Builtin::Equal | Builtin::LooselyEqual, count, true) => {
                let arguments = &self.top.stack.values[self.top.stack.values.len() - count as usize..];
                arguments
                    .iter()
                    .all(|&value| value.reference().is_some() && self.text(value).is_none())
                    .then_some(&READ)
            }
            Op::JumpUnless(Test::Python(true), _)
            | Op::ShortCircuit(Test::Python(true), ..)
            | Op::Builtin(Builtin::Truthy, _, true) => {
                let tested = self.top.stack.values.last().and_then(|&value| self.state.heap.get(value));
                matches!(tested, Some(Object::List(_) | Object::Chain(_) | Object::Map(_) | Object::Set(_)))
                    .then_some(&READ)
            }
            Op::Builtin(Builtin::ToString | Builtin::Format, _, true) => {
                self.top.stack.values.last().filter(|&&shown| self.kind(shown) == "object").map(|_| &READ)
            }
            Op::CallPassing(ways, _) => {
                let spreads = |way: &Option<Passing>| matches!(way, Some(Passing::Spread | Passing::SpreadNamed));
                self.system.code.passings[ways as usize].iter().any(spreads).then_some(&READ)
            }
            Op::Builtin(_, _, true) => Some(&READ),
            Op::Python(_, _, true) if self.has_other_threads() => Some(&READ),
            _ => None,
        }
    }

    #[inline(always)]
    fn instruction(&mut self, op: Op, slots: u32, shared: bool) -> Step<Next> {
        let at = |slot: u32| (slots + slot) as usize;
        match op {
            Op::Push(value) => self.push(value),
            Op::Pop => {
                let value = self.pop();
                self.watch_discard(value);
                self.discard(&[value]);
            }
            Op::Load(slot) => self.push(self.top.stack.values[at(slot)]),
            Op::LoadChecked(slot) => return self.push_assigned(self.top.stack.values[at(slot)]),
            Op::Store(slot) => {
                let value = self.pop();
                let old = std::mem::replace(&mut self.top.stack.values[at(slot)], value);
                self.discard(&[old]);
            }
            Op::MakeCell => {
                let value = self.pop();
                let cell = self.allocate(Object::Box(value));
                self.push(cell.into());
            }
            Op::LoadCell(slot, _) => {
                let value = match self.top.stack.values[at(slot)] {
                    cell @ Value::Frozen(_) if let Some(&Object::Box(value)) = self.system.view(self.state, cell) => {
                        value
                    }
                    cell => *self.contents(cell, shared)?,
                };
                return self.push_assigned(value);
            }
            Op::StoreCell(slot, _) => {
                let value = self.pop();
                let old = std::mem::replace(self.contents(self.top.stack.values[at(slot)], shared)?, value);
                self.state.polling.note_write(old != value);
                self.discard(&[old]);
            }
            Op::LoadGlobal(index, _) => {
                self.effects.visible |= shared;
                match self.state.globals[index as usize] {
                    Value::Unset if self.is_real() => return self.undefined(index as usize).map(|_| Next::Leave),
                    Value::Unset => {
                        return fault(format!(
                            "`{}` is used before its definition",
                            self.system.code.globals[index as usize]
                        ));
                    }
                    value => {
                        self.effects.events.extend(shared.then_some(Event::Read(index, value)));
                        self.push(value);
                    }
                }
            }
            Op::StoreGlobal(index) => {
                self.effects.visible = true;
                let value = self.pop();
                let old = std::mem::replace(&mut self.state.globals[index as usize], value);
                self.state.polling.note_write(old != value);
                self.effects.events.extend((old != Value::Unset).then_some(Event::Wrote(index, value)));
                self.discard(&[old]);
            }
            Op::Define(index) => self.state.globals[index as usize] = self.pop(),
            Op::Release(first, end) => {
                let values = self.take_slots(first..end);
                self.discard(&values);
            }
            Op::Jump(to) => return Ok(Next::Jump(to)),
            Op::Loop(to, rounds) => {
                self.spend_on_round()?;
                self.count_round(rounds);
                return Ok(Next::Jump(to));
            }
            Op::JumpUnless(test, to) => {
                let value = self.pop();
                if !self.passes(test, value, shared) {
                    return Ok(Next::Jump(to));
                }
                self.discard(&[value]);
            }
            Op::ShortCircuit(test, decisive, to) => {
                let value = self.pop();
                if self.passes(test, value, shared) == decisive {
                    self.push(value);
                    return Ok(Next::Jump(to));
                }
                self.discard(&[value]);
            }
            Op::Awaited => self.require_awaited(self.top.stack.values.last().copied().unwrap_or_default())?,
            Op::Closure(unit) => {
                let Unit { captures, defaults, .. } = &self.system.code.units[unit as usize];
                let defaults = self.pop_many(*defaults as usize);
                let captured: Vec<Value> =
                    captures.iter().map(|&(outer, _)| self.top.stack.values[at(outer)]).chain(defaults).collect();
                let closure = if captured.is_empty() {
                    Value::Function(unit)
                } else {
                    self.allocate(Object::Closure(unit, captured)).into()
                };
                self.push(closure);
            }
            Op::Call(count, handed_over) => {
                let arguments = self.pop_many(count as usize);
                let callee = self.pop();
                self.call_for(handed_over, callee, &arguments)?;
                return Ok(Next::Leave);
            }
            Op::CallPassing(ways, handed_over) => {
                let ways = &self.system.code.passings[ways as usize];
                let (arguments, callee) = (self.pop_many(ways.len()), self.pop());
                let (unnamed, named) = self.spread(ways, &arguments)?;
                self.call_passing(handed_over, callee, &unnamed, named)?;
                return Ok(Next::Leave);
            }
            Op::Class(shape, name) => {
                let names = self.system.code.shapes[shape as usize].clone();
                let (values, parent) = (self.pop_many(names.len()).to_vec(), self.pop());
                let class = self.new_class(name, Members { parent, names, values })?;
                self.push(class);
            }
            Op::Builtin(builtin, count, _) => return self.builtin_instruction(builtin, count as usize, shared),
            Op::Struct(shape) => {
                let fields = self.pop_many(self.system.code.shapes[shape as usize].len()).to_vec();
                let made = self.allocate(Object::Struct(shape, fields));
                self.push(made.into());
            }
            Op::Field(name, _) => {
                let holder = self.pop();
                let value = self.field(holder, name, shared)?;
                self.push(value);
                self.discard(&[holder]);
            }
            Op::SetField(name, _) => {
                let (value, holder) = (self.pop(), self.pop());
                let old = std::mem::replace(self.field_to_assign(holder, name, shared)?, value);
                self.state.polling.note_write(old != value);
                self.push(Value::Void);
                self.discard(&[old, holder]);
            }
            Op::Keys(_) => {
                let source = self.pop();
                self.effects.touch(source.reference().filter(|_| shared));
                let keys = self.keys(source);
                self.push(keys);
                self.discard(&[source]);
            }
            Op::Form(rule, count) => self.top.stack.open(Work::Rule(rule), count as usize),
            Op::Python(operation, count, _) => {
                return self.real_instruction(count, |m, operands| Py(m).operate(operation, operands));
            }
            Op::JavaScript(operation, count) => {
                return self.real_instruction(count, |m, operands| Js(m).operate(operation, operands));
            }
            Op::Rust(operation, count, number) => {
                return self.real_instruction(count, |m, operands| Rs::new(m).operate(operation, number, operands));
            }
            Op::Return => {
                let value = self.pop();
                self.leave_frame(Ok(value));
                return Ok(Next::Leave);
            }
        }
        Ok(Next::Stay)
    }

    /// Whether the program was read from a real language.
    pub(crate) fn is_real(&self) -> bool {
        self.system.program.reading.is_some()
    }

    #[inline(never)]
    fn real_instruction(&mut self, count: u32, operate: impl FnOnce(&mut Self, &[Value]) -> Step) -> Step<Next> {
        let (operands, depth) = (self.pop_many(count as usize), self.top.stack.frames.len());
        match operate(self, &operands)? {
            Flow::Give(value) if self.top.stack.frames.len() == depth && self.thread.branches == 0 => {
                self.push(value);
                return Ok(Next::Stay);
            }
            Flow::Give(value) => self.top.stack.input = Some(Ok(value)),
            Flow::Pass | Flow::Continue => {}
        }
        Ok(Next::Leave)
    }

    #[inline(always)]
    fn push_assigned(&mut self, value: Value) -> Step<Next> {
        match value {
            Value::Unset if self.is_real() => return (self.floor().unbound)(self, true).map(|_| Next::Leave),
            Value::Unset => return fault("this variable is used before it has a value"),
            _ => self.push(value),
        }
        Ok(Next::Stay)
    }

    #[inline(always)]
    fn passes(&mut self, test: Test, value: Value, shared: bool) -> bool {
        match (value, test) {
            (_, Test::Object) => self.has_members(value),
            (_, Test::Item) => value != Value::Unset,
            (_, Test::Generator(is_async)) => self.kind(value) == generator::kind(is_async),
            (Value::Bool(truth), _) => truth,
            (_, Test::Calculus) => true,
            (_, Test::Python(_)) => {
                self.effects.touch(value.reference().filter(|_| shared));
                self.is_truthy(value)
            }
        }
    }

    #[inline(always)]
    fn builtin_instruction(&mut self, builtin: Builtin, count: usize, shared: bool) -> Step<Next> {
        let values = &mut self.top.stack.values;
        if let (2, &[.., Value::Int(a), Value::Int(b)]) = (count, &values[..])
            && let Some(result) = super::builtins::on_integers(builtin, a, b)
        {
            values.truncate(values.len() - 2);
            values.push(result);
            return Ok(Next::Stay);
        }
        if let (Builtin::Truthy | Builtin::Not, 1, Some(Value::Bool(truth))) = (builtin, count, values.last_mut()) {
            *truth ^= builtin == Builtin::Not;
            return Ok(Next::Stay);
        }
        let (arguments, depth) = (self.pop_many(count), self.top.stack.frames.len());
        let result = self.builtin(builtin, &arguments, shared)?;
        if self.top.stack.frames.len() == depth {
            self.push(result);
            self.discard(&arguments);
        } else {
            self.top.stack.input = Some(Ok(result));
            self.release(&arguments);
        }
        Ok(Next::Stay)
    }

    /// Lets go of values between two instructions, where the frame expects nothing back.
    #[inline]
    fn discard(&mut self, values: &[Value]) {
        if self.system.code.owning {
            self.then(&RESTORE, ());
            let depth = self.top.stack.frames.len();
            self.release(values);
            if self.top.stack.frames.len() == depth {
                self.top.stack.frames.pop();
            }
        }
    }

    fn push(&mut self, value: Value) {
        self.top.stack.values.push(value);
    }

    fn pop(&mut self) -> Value {
        self.top.stack.values.pop().unwrap_or_default()
    }

    fn pop_many(&mut self, count: usize) -> SmallVec<[Value; 4]> {
        let start = self.top.stack.values.len() - count;
        let values = SmallVec::from_slice(&self.top.stack.values[start..]);
        self.top.stack.values.truncate(start);
        values
    }

    /// Removes the top frame, which runs code, and hands its result to the one below.
    fn leave_frame(&mut self, result: Result<Value, Value>) {
        let held = if self.system.code.owning { self.take_frame_values() } else { Vec::new() };
        let stack = &mut self.top.stack;
        stack.values.truncate(stack.frames.pop().map_or(0, |frame| frame.base as usize));
        stack.input = Some(result);
        if self.system.watch.on {
            self.watch_return(result);
        }
        self.release(&held);
    }

    /// Removes the top frame if all that it has left to do is return, so that a tail call takes no space.
    pub(in crate::tower) fn leave_finished_frame(&mut self) {
        let Some(&Frame { work: Work::Code(pc), base, slots }) = self.top.stack.frames.last() else { return };
        let held = &self.top.stack.values[slots as usize..];
        if matches!(self.system.code.ops[pc as usize], Op::Return)
            && !self.holds_owned(held)
            && !self.system.is_targeted(pc)
        {
            self.top.stack.frames.pop();
            self.top.stack.values.truncate(base as usize);
        }
    }

    pub(in crate::tower) fn unit_of(&self, code: Value) -> Option<u32> {
        match (code, self.system.view(self.state, code)) {
            (Value::Function(unit) | Value::Block(unit), _) | (_, Some(&Object::Closure(unit, _))) => Some(unit),
            _ => None,
        }
    }

    /// Starts the body of a function on this stack, whether or not it is async.
    pub(in crate::tower) fn run_body(&mut self, function: Value, arguments: &[Value]) -> Step {
        let Some(unit) = self.unit_of(function) else { return self.wrong("a function", function) };
        let unit = &self.system.code.units[unit as usize];
        self.spend_on_bulk(unit.slots.len());
        self.count_round(if unit.may_poll { Rounds::Working } else { Rounds::Finite });
        let (stack, captures) = (&mut self.top.stack, self.system.view(self.state, function));
        let base = stack.values.len();
        stack.frames.push(Frame { work: Work::Code(unit.entry), base: base as u32, slots: base as u32 });
        stack.values.extend_from_slice(arguments);
        stack.values.resize(base + unit.slots.len(), Value::Unset);
        if let Some(Object::Closure(_, captured)) = captures {
            for (&(_, slot), &value) in unit.captures.iter().zip(captured) {
                stack.values[base + slot as usize] = value;
            }
        }
        Ok(Flow::Continue)
    }

    /// Evaluates a form's enclosed operand, on the stack that evaluated the form. A handler takes the argument.
    pub fn enter(&mut self, block: Value, argument: Value) -> Step {
        let Value::Block(unit) = block else { return self.wrong("an enclosed operand", block) };
        self.top.stack.open(Work::Code(self.system.code.units[unit as usize].entry), 0);
        Flow::give(argument)
    }

    /// Whether a function or a block has a `spawn` of its own, outside any async function in it.
    pub fn spawns(&self, code: Value) -> bool {
        self.unit_of(code).is_some_and(|unit| self.system.code.units[unit as usize].spawns)
    }
}

impl Stack {
    /// Runs the instructions from `pc` on that only copy values or jump forward, which most do. Gives the next.
    #[inline(always)]
    fn shuffle(&mut self, ops: &[Op], mut pc: u32, slots: u32) -> u32 {
        let values = &mut self.values;
        loop {
            match ops[pc as usize] {
                Op::Push(value) => values.push(value),
                Op::Load(slot) | Op::LoadChecked(slot) => match values[(slots + slot) as usize] {
                    Value::Unset => return pc,
                    value => values.push(value),
                },
                Op::Jump(to) => {
                    pc = to;
                    continue;
                }
                Op::JumpUnless(Test::Calculus, to) if let Some(&Value::Bool(truth)) = values.last() => {
                    values.pop();
                    pc = if truth { pc + 1 } else { to };
                    continue;
                }
                _ => return pc,
            }
            pc += 1;
        }
    }
}

enum Next {
    Stay,
    Jump(u32),
    Leave,
}

pub(super) fn expect_arguments(
    expected: std::ops::RangeInclusive<usize>,
    given: usize,
    callee: impl FnOnce() -> String,
) -> Step<()> {
    if expected.contains(&given) {
        return Ok(());
    }
    let least = *expected.start();
    let (bound, plural) = (if least == *expected.end() { "" } else { "at least " }, if least == 1 { "" } else { "s" });
    fault(format!("{} takes {bound}{least} argument{plural}, but got {given}", callee()))
}
