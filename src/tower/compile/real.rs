//! What is particular to a program that was read from a real language.

use std::sync::Arc;

use super::{Compiled, Compiler, Function};
use crate::syntax::python::Operation;
use crate::syntax::{Ability, Error, Expr, Kind, Reading, Var, deeper, javascript};
use crate::tower::Value;
use crate::tower::code::{Code, Op, Unit};
use crate::tower::javascript::{NULL, primitive};
use crate::tower::platform::Rounds;
use crate::tower::python::MISSING;
use crate::tower::real::Floor;

/// About what the libraries have.
const OPS_PER_VARIABLE: usize = 12;
const OPS_PER_UNIT: usize = 24;

impl<'p> Compiler<'p> {
    /// Each definition is a function of its own, which is run before the program is.
    pub(super) fn real_program(mut self, reading: &'p Reading) -> Result<Code, Error> {
        self.code.constants.names = reading.names.iter().map(|name| self.literal(name)).collect();
        // To copy these as they grow would take a tenth of the time.
        let (Code { ops, spans, unit_of, units, .. }, size) =
            (&mut self.code, OPS_PER_VARIABLE * self.program.variables.len());
        ops.reserve(size);
        spans.reserve(size);
        unit_of.reserve(size);
        units.reserve(size / OPS_PER_UNIT);
        self.code.units.push(Unit { most_forms: u32::MAX, ..Unit::default() });
        self.functions.push(Function::default());
        self.tail(&self.program.body)?;
        for (index, (var, value)) in self.program.definitions.iter().enumerate() {
            self.span = value.span;
            self.code.constants.definers.push(self.code.units.len() as u32);
            self.closure(&[], value, false)?;
            if let (Kind::Lambda(_), Some(_)) = (&value.kind, &reading.rust) {
                let name = Some(self.program.name(*var)).filter(|own| !own.is_empty());
                self.code.units[self.code.constants.definers[index] as usize + 1].name = name.map(String::from);
            }
        }
        if Floor::of(reading).knows_literals {
            let literals = self.literals.iter().map(|(&text, &index)| (text.to_owned(), index));
            self.code.constants.literals = Arc::new(literals.collect());
        }
        // Only the loop's turns are tried as moments to collect a task.
        self.code.abilities = Vec::from_iter(reading.blocks.then_some(Ability::Block));
        Ok(Code {
            reads_clock: reading.reads_clock,
            finalises: reading.finalises,
            may_loop: true,
            has_atomic_libraries: Floor::of(reading).has_atomic_libraries,
            collects: reading.collects_tasks,
            ..self.code
        })
    }

    /// Compiles a statement so that it leaves no value to be dropped, if it is of a kind that can, and says whether it is.
    pub(super) fn real_statement(&mut self, expr: &'p Expr) -> Result<bool, Error> {
        let outer = std::mem::replace(&mut self.span, expr.span);
        let is_compiled = deeper(|| {
            match &expr.kind {
                Kind::Void => {}
                Kind::Set(var, value) => self.value(value).map(|()| self.write(*var, true))?,
                Kind::Return(_) | Kind::Break | Kind::Continue => self.value(expr)?,
                Kind::Block(statements, result) => self.statements(statements, false).and(self.discarded(result))?,
                Kind::If(test, yes, no) => self.real_choice(test, yes, no)?,
                _ => return Ok(false),
            }
            Ok(true)
        });
        self.span = outer;
        is_compiled
    }

    fn real_choice(&mut self, test: &'p Expr, yes: &'p Expr, no: &'p Expr) -> Compiled {
        let mut to_no = self.test(test).map(|truth| self.emit_at(test, Op::JumpUnless(truth, 0)))?;
        self.discarded(yes)?;
        if !matches!(no.kind, Kind::Void) {
            let to_end = self.emit(Op::Jump(0));
            self.land(std::mem::replace(&mut to_no, to_end));
            self.discarded(no)?;
        }
        self.land(to_no);
        Ok(())
    }

    pub(super) fn operation(&mut self, operation: Operation, operands: &'p [Expr]) -> Result<Op, Error> {
        use Operation::*;
        let reading = self.program.reading.as_ref().expect("only a reader makes operations");
        let count = match (operation, operands) {
            (Missing, _) => return Ok(Op::Push(MISSING)),
            (Unbound, _) => return Ok(Op::Push(Value::Unset)),
            (Function, [code, Expr { kind: Kind::Int(signature), .. }, ..]) => {
                self.called(&reading.signatures[*signature as usize].name, code)?;
                self.function().pending += 1;
                let count = self.operands(&operands[1..])?;
                self.function().pending -= 1;
                count + 1
            }
            _ => self.operands(operands)?,
        };
        // CPython switches threads only at calls and at the ends of loops, so it is enough to do so before these.
        let may_switch = matches!(operation, Call | CallMethod | CallNamed | Apply | Advance | SetAttribute | SetItem);
        Ok(Op::Python(operation, count, may_switch && reading.has_threads && !self.span.is_in_library()))
    }

    pub(super) fn javascript_operation(
        &mut self,
        operation: javascript::Operation,
        operands: &'p [Expr],
    ) -> Result<Op, Error> {
        use javascript::Operation::*;
        let reading = self.program.reading.as_ref().expect("only a reader makes operations");
        match (operation, operands) {
            (Null, _) => return Ok(Op::Push(NULL)),
            (Unbound, _) => return Ok(Op::Push(Value::Unset)),
            (Function, [code, Expr { kind: Kind::Int(signature), .. }]) => {
                self.called(&reading.shapes[*signature as usize].name, code)?;
                self.emit(Op::Push(Value::Int(*signature)));
            }
            (Primitive, [arguments @ .., Expr { kind: Kind::Str(name), span }]) => {
                let place = primitive(name).ok_or_else(|| Error::new(*span, format!("the kernel has no `{name}`")))?;
                self.operands(arguments)?;
                self.emit(Op::Push(Value::Int(place as i64)));
            }
            _ => _ = self.operands(operands)?,
        }
        Ok(Op::JavaScript(operation, operands.len() as u32))
    }

    /// Only the program's own `while` loops can be polls.
    pub(super) fn real_rounds(&self, test: &Expr) -> Rounds {
        let may_poll = self.floor().is_some_and(|own| own.has_polls) && !self.span.is_in_library();
        if may_poll && !test.is_literal() { Rounds::Working } else { Rounds::Finite }
    }

    /// Whether this use of a variable is no step of its own, since no other task can change it, or a library is atomic.
    pub(super) fn is_quiet(&self, var: Var) -> bool {
        let is_changed = self.analysis.usage(var).assigned_inside;
        self.floor().is_some_and(|own| self.span.is_in_library() || !(is_changed && own.shares_variables))
    }

    fn floor(&self) -> Option<&'static Floor> {
        self.program.reading.as_deref().map(Floor::of)
    }
}
