//! Calls, `new`, and the frames of generators.

use smallvec::SmallVec;

use super::objects::Kind;
use super::{Js, unfit};
use crate::rules;
use crate::syntax::javascript::{Known, Name, Role, Shape};
use crate::tower::coroutine::Coroutine;
use crate::tower::real::refuse;
use crate::tower::stack::Work;
use crate::tower::{Flow, Object, Stack, Step, Value};

/// V8's limit depends on the size of the frames, so just when it throws a `RangeError` is not known.
const MOST_FRAMES: usize = 8000;
const MOST_NESTED_TASKS: usize = 2000;

rules! {
    /// A constructor has run, and `new` gives its object, unless it has returned another.
    CONSTRUCTED = "constructed", Local, |m, made: Value| {
        let result = m.input?;
        Flow::give(if Js(m).objects().is_object(result) { result } else { made })
    }

    /// The body of a generator begins.
    BEGIN = "begin-generator", Local, |m, body: Value| { Js(m).call(body, Value::Void, &[]) }

    /// A generator that was resumed has ended.
    RESUMED = "resumed", Local, |_m, _frames: Value| { Ok(Flow::Pass) }
}

impl<'s> Js<'_, 's> {
    fn shape(&self, function: Value) -> Option<&'s Shape> {
        let parts = self.objects().parts(function).filter(|own| own.kind() == Kind::Function)?;
        self.system.program.reading.as_ref()?.shapes.get((parts.state >> super::objects::SHAPE) as usize)
    }

    pub(in crate::tower) fn call(&mut self, callee: Value, receiver: Value, arguments: &[Value]) -> Step {
        self.call_as(Value::Void, callee, receiver, arguments)
    }

    /// `written` is how an error names the callee, if that is known.
    pub(super) fn call_as(&mut self, written: Value, callee: Value, receiver: Value, arguments: &[Value]) -> Step {
        let objects = self.objects();
        match self.shape(callee) {
            Some(shape) if matches!(shape.role, Role::Plain | Role::Method) => {
                self.enter_function(callee, shape, [receiver, Value::Void], arguments)
            }
            Some(_) if let Some(plain) = objects.hidden(callee, objects.name(Name::Call)) => {
                self.call(plain, callee, arguments)
            }
            Some(_) if let Some(plain) = objects.hidden(callee, objects.name(Name::CallOn)) => {
                self.call(plain, receiver, arguments)
            }
            Some(shape) if shape.source.is_in_library() || shape.name.is_empty() => self.fail("TypeError", None),
            Some(shape) => self.type_error(format!("Class constructor {} cannot be invoked without 'new'", shape.name)),
            // `Function.prototype` is itself a function, which does nothing.
            None if callee == objects.known(Known::Function) => Flow::DONE,
            None => self.fail("TypeError", objects.text(written).map(|own| format!("{own} is not a function"))),
        }
    }

    pub(super) fn is_constructor(&self, value: Value) -> bool {
        self.shape(value).is_some_and(|own| own.role != Role::Method)
    }

    pub(super) fn construct(&mut self, written: Value, callee: Value, target: Value, arguments: &[Value]) -> Step {
        let Some(shape) = self.shape(callee).filter(|own| own.role != Role::Method) else {
            return self
                .fail("TypeError", self.objects().text(written).map(|own| format!("{own} is not a constructor")));
        };
        let mut made = Value::Void;
        if shape.role != Role::Derived {
            let prototype = match self.find(target, self.objects().name(Name::Prototype))? {
                Some((_, flags, _)) if flags & super::objects::ACCESSOR != 0 => {
                    return refuse("a getter of `prototype`");
                }
                found => found.map(|(.., own)| own).filter(|&own| self.objects().is_object(own)),
            };
            if prototype.is_none() && target != callee && shape.source.is_in_library() {
                return refuse("making a built-in object for a target that has no `prototype`");
            }
            made = self.new_object(prototype.unwrap_or_default(), Kind::Plain as i64, Value::Void);
            self.then(&CONSTRUCTED, made);
        }
        self.enter_function(callee, shape, [made, target], arguments)
    }

    /// Code takes `this` and `new.target`, its parameters, and then the rest of the arguments and all of them if it asks.
    fn enter_function(&mut self, function: Value, shape: &Shape, implicit: [Value; 2], arguments: &[Value]) -> Step {
        self.spend_on_round()?;
        if self.top.stack.frames.len() > MOST_FRAMES || self.thread.activations.len() > MOST_NESTED_TASKS {
            return refuse("a recursion that nears the limit of the stack");
        }
        let (named, rest) = arguments.split_at(arguments.len().min(shape.parameters));
        let mut values = SmallVec::<[Value; 10]>::from_slice(&implicit);
        values.extend_from_slice(named);
        values.resize(2 + shape.parameters, Value::Void);
        values.extend(shape.takes_rest.then(|| self.new_array(rest)));
        values.extend(shape.takes_all.then(|| self.new_array(arguments)));
        if shape.source.is_in_library() {
            values.push(self.top.stack.caller(&self.system.code));
        }
        let code = self.objects().parts(function).map_or(Value::Void, |own| own.inner);
        self.run_body(code, &values)
    }

    /// The items of an array as arguments.
    pub(super) fn arguments(&self, array: Value) -> Step<Vec<Value>> {
        Ok(self.list(array)?.iter().map(|&item| if item == Value::Unset { Value::Void } else { item }).collect())
    }

    pub(super) fn new_frames(&mut self, body: Value) -> Value {
        self.make(Object::Coroutine(Box::new(Coroutine {
            stack: Some(Stack::of(&BEGIN, body)),
            call: None,
            polled: false,
        })))
    }

    fn stack_of(&mut self, frames: Value) -> Step<&mut Option<Stack>> {
        if let Object::Coroutine(own) = self.changing(frames)? { Ok(&mut own.stack) } else { unfit("a generator") }
    }

    pub(super) fn resume(&mut self, frames: Value, input: Result<Value, Value>) -> Step {
        let Some(stack) = self.stack_of(frames)?.take() else { return unfit("a suspended generator") };
        self.then(&RESUMED, frames);
        self.top.stack.append(&stack);
        self.top.stack.input = Some(input);
        Ok(Flow::Continue)
    }

    pub(super) fn suspend(&mut self, item: Value) -> Step {
        let Some(index) = self.top.stack.frames.iter().rposition(|frame| frame.work == Work::Rule(&RESUMED)) else {
            return unfit("a running generator");
        };
        let (stack, frames) = (self.top.stack.split_off(index + 1), self.top.stack.close()[0]);
        *self.stack_of(frames)? = Some(stack);
        self.top.stack.input = Some(Ok(item));
        Ok(Flow::Continue)
    }
}
