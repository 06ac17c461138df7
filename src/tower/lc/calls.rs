//! Calls, of all that can be called. `a_form` says whether a form takes the call as its work.

use super::classes::METHOD;
use super::execute::expect_arguments;
use super::{BUILTIN, PRINT};
use crate::tower::code::Unit;
use crate::tower::coroutine::{CALL, CALL_FOR_FORM, Coroutine, RESUME, START};
use crate::tower::{Flow, Machine, Map, Object, Stack, Step, Value};

impl Machine<'_> {
    /// Calls a function, a continuation or anything else that can be applied.
    pub fn call(&mut self, callee: Value, arguments: &[Value]) -> Step {
        self.call_for(false, callee, arguments)
    }

    pub(super) fn call_for(&mut self, a_form: bool, callee: Value, arguments: &[Value]) -> Step {
        match self.unit_of(callee).map(|unit| &self.system.code.units[unit as usize]) {
            Some(unit) if unit.takes.is_empty() => self.call_function(a_form, unit, callee, arguments),
            _ => self.call_passing(a_form, callee, arguments, Map::default()),
        }
    }

    /// The same, with some arguments that have names.
    pub(super) fn call_passing(&mut self, a_form: bool, callee: Value, unnamed: &[Value], named: Map) -> Step {
        match (self.unit_of(callee), self.peek(callee)) {
            (Some(unit), _) => {
                let unit = &self.system.code.units[unit as usize];
                let arguments = self.assign(unit, callee, unnamed, named)?;
                self.call_function(a_form, unit, callee, &arguments)
            }
            (_, Some(Object::Record(METHOD, parts))) => {
                let (function, arguments) = (parts[0], [&parts[1..], unnamed].concat());
                self.call_passing(a_form, function, &arguments, named)
            }
            (_, Some(Object::Class(..))) => self.construct(callee, unnamed, named),
            _ if named.is_empty() => self.call_other(callee, unnamed),
            _ => self.wrong("a function whose parameters have names", callee),
        }
    }

    /// Calls a function of the program, with one argument for each of its parameters.
    fn call_function(&mut self, a_form: bool, unit: &Unit, callee: Value, arguments: &[Value]) -> Step {
        self.spend_on_round()?;
        expect_arguments(unit.parameters as usize..=unit.parameters as usize, arguments.len(), || unit.title())?;
        let placed = unit.in_library.then(|| [arguments, &[self.top.stack.caller(&self.system.code)]].concat());
        let arguments = placed.as_deref().unwrap_or(arguments);
        if unit.is_generator {
            let generator = self.new_generator(unit.is_async, callee, arguments);
            self.top.stack.input = Some(Ok(generator));
            return Ok(Flow::Continue);
        }
        if !unit.is_async {
            self.leave_finished_frame();
            return self.run_body(callee, arguments);
        }
        let coroutine = Coroutine {
            stack: Some(Stack::of(&START, (callee, arguments))),
            call: self.watched_place(),
            polled: false,
        };
        let coroutine = self.allocate(Object::Coroutine(Box::new(coroutine)));
        let in_place = a_form.then(|| self.answer(&CALL_FOR_FORM)).flatten();
        self.then(in_place.map_or_else(|| self.rule_for(&CALL), Ok)?, coroutine);
        Ok(Flow::Continue)
    }

    fn call_other(&mut self, callee: Value, arguments: &[Value]) -> Step {
        self.spend_on_round()?;
        let kind = self.kind(callee);
        match (callee, kind) {
            (Value::Builtin(builtin), _)
                if super::builtins::is_pure(builtin) && !arguments.iter().any(|&it| self.has_members(it)) =>
            {
                self.top.stack.input = Some(Ok(self.builtin(builtin, arguments, false)?));
            }
            (Value::Builtin(_), _) => self.then(&BUILTIN, (callee, arguments)),
            (Value::Ref(object), "printer" | "continuation" | "coroutine") => {
                expect_arguments(1..=1, arguments.len(), || format!("a {kind}"))?;
                match kind {
                    "printer" => self.then(&PRINT, (callee, arguments)),
                    "continuation" => self.reinstall(object, Ok(arguments[0])),
                    _ => self.then(&RESUME, callee),
                }
            }
            _ => return self.wrong("a function", callee),
        }
        Ok(Flow::Continue)
    }
}
