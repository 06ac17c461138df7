//! The built-in functions.

// These take precedence over the built-in functions of the same names.
use std::result::Result::{Err, Ok};

use super::FOR_EACH;
use super::execute::expect_arguments;
use crate::syntax::Builtin::{self, *};
use crate::tower::code::{ERR, OK};
use crate::tower::{Abrupt, Event, Machine, Object, Ref, Step, Value, fault};

/// The longest string that the machine makes, in bytes.
const LONGEST_STRING: usize = 1 << 28;

/// Whether it neither prints nor looks into anything that can change.
pub(super) fn is_pure(builtin: Builtin) -> bool {
    !matches!(
        builtin,
        Equal
            | Cons
            | Car
            | Cdr
            | IsEmpty
            | ForEach
            | Length
            | ListRef
            | ListSet
            | Append
            | Unbox
            | SetBox
            | Print
            | Truthy
            | LooselyEqual
            | In
            | Get
            | Pop
            | Insert
            | Discard
            | IsInstance
            | Initialize
    )
}

/// What an operator gives for two integers. None if it is no operator, or the result is no 64-bit integer.
#[inline(always)]
pub(super) fn on_integers(operator: Builtin, a: i64, b: i64) -> Option<Value> {
    Some(match operator {
        Add | Plus => a.checked_add(b)?.into(),
        Subtract => a.checked_sub(b)?.into(),
        Multiply => a.checked_mul(b)?.into(),
        Quotient => a.checked_div(b)?.into(),
        Remainder => (b != 0).then(|| a.wrapping_rem(b))?.into(),
        FloorQuotient => (a.checked_div(b)? - i64::from(rounds_up(a, b))).into(),
        Modulo => (b != 0).then(|| a.wrapping_rem(b) + if rounds_up(a, b) { b } else { 0 })?.into(),
        ExactQuotient => a.checked_div(b).filter(|_| a % b == 0)?.into(),
        NumberEqual | Equal | LooselyEqual => (a == b).into(),
        Less => (a < b).into(),
        Greater => (a > b).into(),
        LessOrEqual => (a <= b).into(),
        GreaterOrEqual => (a >= b).into(),
        _ => return None,
    })
}

/// Whether rounding `a / b` towards zero makes it larger. `b` is not 0.
fn rounds_up(a: i64, b: i64) -> bool {
    a.wrapping_rem(b) != 0 && (a < 0) != (b < 0)
}

impl Machine<'_> {
    /// Applies a built-in function. `shared` says whether other threads may be using what it looks into.
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Value], shared: bool) -> Step<Value> {
        self.apply_builtin(builtin, arguments, shared).map_err(|abrupt| self.advised(abrupt, builtin, arguments))
    }

    fn apply_builtin(&mut self, builtin: Builtin, arguments: &[Value], shared: bool) -> Step<Value> {
        expect_arguments(builtin.arity(), arguments.len(), || format!("`{}`", builtin.name()))?;
        let [a, b, c] = [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or_default());
        if shared {
            self.effects.touch(arguments.iter().filter_map(|argument| argument.reference()));
        }
        self.spend_on_bulk(arguments.len());
        let made = match builtin {
            Plus if self.text(a).is_some() => self.concatenated(arguments)?,
            Add => return self.fold(Add, 0.into(), arguments),
            Multiply => return self.fold(Multiply, 1.into(), arguments),
            Subtract if arguments.len() == 1 => return self.fold(Multiply, (-1).into(), arguments),
            Plus | Subtract | Quotient | Remainder | FloorQuotient | Modulo | ExactQuotient => {
                return self.fold(builtin, a, &arguments[1..]);
            }
            NumberEqual | Less | Greater | LessOrEqual | GreaterOrEqual => {
                let mut holds = true;
                for pair in arguments.windows(2) {
                    holds &= self.fold(builtin, pair[0], &pair[1..])? == Value::Bool(true);
                }
                return Ok(holds.into());
            }
            Equal | LooselyEqual => return self.equal(a, b, builtin == LooselyEqual).map(Value::Bool),
            Truthy => return Ok(self.is_truthy(a).into()),
            Format if matches!(a, Value::Bool(_)) => {
                Object::Str(if self.is_truthy(a) { "True" } else { "False" }.into())
            }
            Not => return Ok((a == Value::Bool(false)).into()),
            NumberToString => Object::Str(self.integer(a)?.to_string().into()),
            ToString | Format => {
                self.spend_on_bulk(self.text(a).map_or(0, |text| text.len() / 8));
                Object::Str(self.shown(a)?.into())
            }
            StringAppend => self.concatenated(arguments)?,
            List => Object::List(arguments.to_vec()),
            Cons => {
                let rest = self.pairs(b)?;
                Object::Chain(self.allocate(Object::Pair(a, rest)).into())
            }
            Car => return self.first(a)?.map_or_else(|| fault("the list is empty"), Ok),
            Cdr => Object::Chain(self.rest(a)?),
            IsEmpty => return Ok(self.first(a)?.is_none().into()),
            ForEach => {
                let items = self.pairs(b)?;
                self.then(&FOR_EACH, (a, items));
                return Ok(Value::Void);
            }
            Length => {
                self.spend_on_bulk(self.text(a).map_or(0, |text| text.len() / 64));
                let length = self.text(a).map(|text| text.chars().count()).or(self.as_map(a).map(|map| map.len()));
                return Ok(Value::Int(length.map_or_else(|| self.items(a).map(|items| items.len()), Ok)? as i64));
            }
            ListRef if self.as_map(a).is_some() => return self.look_up(a, b)?.map_or_else(|| self.missing(b), Ok),
            ListSet if self.as_map(a).is_some() => return self.insert(a, "map", b, c),
            ListRef => return self.item(a, b).copied(),
            ListSet | SetBox => {
                let (place, new) =
                    if builtin == ListSet { (self.item(a, b)?, c) } else { (self.contents(a, false)?, b) };
                let old = std::mem::replace(place, new);
                return self.replaced(old, new);
            }
            Append => return self.items(a).map(|items| items.push(b)).map(|()| Value::Void),
            Map => Object::Map(Default::default()),
            In => return self.contains(b, a).map(Value::Bool),
            Get => return Ok(self.look_up(a, b)?.unwrap_or(c)),
            Pop => return self.remove(a, "map", b)?.map_or_else(|| self.missing(b), Ok),
            Set => Object::Set(Default::default()),
            Insert => return self.insert(a, "set", b, Value::Void),
            Discard => return self.remove(a, "set", b).map(|_| Value::Void),
            ToFloat => return self.float(a).map(Value::from),
            ToInteger => return self.truncated(a),
            IsInstance => return self.is_instance(a, b).map(Value::Bool),
            Super => self.above(a, b)?,
            Initialize => return self.initialize(a, &arguments[1..]),
            BaseException | Exception | TimeoutError => return self.new_instance(Value::Builtin(builtin), arguments),
            CancelledError => return Ok(Value::Cancelled),
            Box => Object::Box(a),
            Unbox => return self.contents(a, false).copied(),
            Builtin::Ok => return Ok(self.result_struct(Ok(a))),
            Builtin::Err => return Ok(self.result_struct(Err(a))),
            Print => return self.print(a, None).map(|()| Value::Void),
        };
        Ok(self.allocate(made).into())
    }

    /// Lets go of what an assignment has replaced, and gives void.
    pub(super) fn replaced(&mut self, old: Value, new: Value) -> Step<Value> {
        self.state.polling.note_write(old != new);
        self.release(&[old]);
        Ok(Value::Void)
    }

    /// The `Ok` or `Err` struct for a result.
    pub fn result_struct(&mut self, result: Result<Value, Value>) -> Value {
        let fields = result.map_or_else(|error| vec![ERR, self.observe(error)], |value| vec![OK, value]);
        self.allocate(Object::Struct(0, fields)).into()
    }

    /// The integer that a value is. It is a fault if it is none.
    pub fn integer(&self, value: Value) -> Step<i64> {
        self.operand(&mut &[value][..])
    }

    fn fold(&self, operator: Builtin, first: Value, others: &[Value]) -> Step<Value> {
        others.iter().try_fold(first, |so_far, &next| {
            if matches!((so_far, next), (Value::Float(_), _) | (_, Value::Float(_))) {
                return self.on_floats(operator, so_far, next);
            }
            let (a, b) = (self.integer(so_far)?, self.integer(next)?);
            match on_integers(operator, a, b) {
                Some(result) => Ok(result),
                None if b == 0 => fault("division by zero"),
                None if operator == ExactQuotient && b != -1 => {
                    fault(format!("{a} / {b} is not an integer; write `//` to round down, or `float(a) / b`"))
                }
                None => fault("overflow: the result does not fit in 64 bits"),
            }
        })
    }

    fn concatenated(&mut self, strings: &[Value]) -> Step<Object> {
        let text = |&string| self.text(string).map_or_else(|| self.wrong("a string", string), Ok);
        let length = strings.iter().map(|string| Ok(text(string)?.len())).sum::<Step<usize>>()?;
        if length > LONGEST_STRING {
            return Err(Abrupt::TooLarge);
        }
        self.make_room(length)?;
        let texts: Vec<&str> = strings.iter().filter_map(|&string| self.text(string)).collect();
        let joined = Object::Str(texts.concat().into());
        self.spend_on_bytes(length);
        Ok(joined)
    }

    pub(super) fn print(&mut self, value: Value, printer: Option<Ref>) -> Step<()> {
        let text = self.shown(value)?.into_owned();
        if let Some(Object::Printer(printed)) = printer.map(|printer| self.object(printer)) {
            printed.push_str(&text);
        }
        if !self.system.is_muted {
            self.state.output.push_str(&text);
            self.effects.visible = true;
        }
        self.note(Event::Printed(text.len()));
        self.spend_on_bytes(text.len());
        Ok(())
    }

    /// What a box holds.
    pub(super) fn contents(&mut self, value: Value, shared: bool) -> Step<&mut Value> {
        let Some(place) = value.reference().filter(|&place| matches!(self.state.heap[place], Object::Box(_))) else {
            return self.wrong("a box", value);
        };
        self.effects.touch(shared.then_some(place));
        let Object::Box(contents) = &mut self.state.heap[place] else { unreachable!("it was just seen to be a box") };
        Ok(contents)
    }
}
