//! What each of the reader's operations does.

use std::cmp::Ordering;

use super::memory::{Place, place};
use super::numbers::{count, float, integer, real, wrapped};
use super::patterns::Bindings;
use super::{Rs, unfit, unstated};
use crate::syntax::rust::{Operation, Operator, head, tag, variant};
use crate::tower::python::CHECK;
use crate::tower::real::refuse_with;
use crate::tower::{Flow, Step, Value};

impl Rs<'_, '_> {
    #[inline]
    pub(in crate::tower) fn operate(&mut self, operation: Operation, number: u32, operands: &[Value]) -> Step {
        use Operation::*;
        match (operation, operands) {
            (Local, _) => {
                let Place(frame, index) = self.slot(number);
                Flow::give(self.memory().at(frame, index))
            }
            (Use, _) => {
                let Place(frame, index) = self.slot(number);
                self.take(self.memory().at(frame, index)).map(Flow::Give)
            }
            (Captured, _) => Flow::give(self.captured(number)),
            (Static, _) => self.static_place(number),
            (Take, &[from]) => self.take(place(from)?).map(Flow::Give),
            (Promote, &[value]) if !self.memory().has_drop(value) => Flow::give(self.cell(value)),
            (Store | Promote | Keep, &[value]) => {
                let slot = self.slot(number);
                self.store(slot, value);
                Flow::give(if operation == Keep { value } else { slot.into() })
            }
            (Forget, &[value]) => {
                let Place(frame, kept) = self.slot(number);
                self.fields_mut(frame).truncate(kept as usize);
                Flow::give(value)
            }
            (Empty, &[value]) => {
                self.store(self.slot(number), Value::Unset);
                Flow::give(value)
            }
            (Close, &[value]) => {
                let Place(frame, kept) = self.slot(number);
                self.close(frame, kept as usize, Ok(value))
            }
            (Discard, &[Value::Void]) => Flow::DONE,
            (Discard, &[value]) => {
                self.note_discarded(value);
                self.discard(value)
            }
            (Field | PrivateField, &[holder]) => self.field_place(place(holder)?, operation, number),
            (Deref, &[pointer]) => {
                let (own, value) = (place(pointer)?, self.load(place(pointer)?));
                match self.behind(own).or(self.memory().str(value).and(Some(own))) {
                    Some(target) => Flow::give(target),
                    None => self.again_behind(own, Deref, 0, &[]).unwrap_or_else(|| self.lacks(value, "deref")),
                }
            }
            (Index, &[list, index]) => self.index(place(list)?, index),
            (Assign, &[value, target]) => self.assign(place(target)?, value),
            (Update, &[value, target]) => self.update(Operator::ALL[number as usize], place(target)?, value),
            (Binary, &[left, right]) => {
                let operator = Operator::ALL[number as usize];
                let [a, b] = self.alike(left, right)?;
                match self.arithmetic(operator, a, b) {
                    Some(result) => result.map(Flow::Give),
                    None => self.overloaded(operator.method(), operands),
                }
            }
            (Compare, &[left, right]) => self.compare(Operator::ALL[number as usize], left, right),
            (Negate, &[value]) => match self.memory().peeled(value) {
                own if let Some((head, own)) = integer(own) => {
                    self.checked(head, [-1, own], Some(-own), "negate").map(Flow::Give)
                }
                own if let Some((head, own)) = float(own) => Flow::give(real(head, -own)),
                _ => self.overloaded("neg", operands),
            },
            (Not, &[value]) => match self.memory().peeled(value) {
                Value::Bool(truth) => Flow::give(!truth),
                Value::Int(_) => unstated("the type of this integer"),
                own if let Some((head, own)) = integer(own) => wrapped(head, !own).map(Flow::Give),
                _ => self.overloaded("not", operands),
            },
            (Cast, &[value]) => self.cast(value, number),
            (Coerce, &[value]) => self.coerce(value, number),
            (Make, _) => Flow::give(self.make(number, operands)),
            (Repeat, &[item, length]) => {
                self.make_room(count(length)?.saturating_mul(size_of::<Value>()))?;
                let items = Vec::from_iter((0..count(length)?).map(|_| self.copy(item)));
                Flow::give(self.make(variant::ARRAY, items))
            }
            (Call, _) => self.call_site(number, operands),
            (Method | Receiver, [receiver, arguments @ ..]) => {
                self.probe(place(*receiver)?, operation, number, arguments)
            }
            (Apply, [callee, arguments @ ..]) => self.call_place(place(*callee)?, arguments),
            (Callee, &[callee]) => self.callee(place(callee)?),
            (ApplyTaken, [callee, arguments @ ..]) => self.call_value(*callee, arguments),
            (Closure, _) => self.closure(number, operands),
            (Matches, &[subject]) => {
                Flow::give(self.memory().matches(number, place(subject)?, false, &mut Bindings::new())?)
            }
            (Preview | Bind, &[subject]) => self.bind(number, place(subject)?, operation == Preview),
            (Succeeds, &[value]) => match self.memory().parts(value) {
                Some((own @ variant::NONE..=variant::ERR, _)) => Flow::give(own == variant::SOME || own == variant::OK),
                _ => self.lacks(value, "?"),
            },
            (Success, &[value]) => Flow::give(self.memory().parts(value).map_or(value, |own| own.1[0])),
            (Failure, &[value]) => self.failure(value, number),
            (IntoFuture, &[value]) => self.as_future(value),
            (Await, _) => self.wait(number),
            (Assert, &[truth]) => self.apply(&CHECK, truth),
            (Primitive, _) => self.call_primitive(number as usize, operands),
            (Refuse, &[what, advice]) => refuse_with(self.text(what)?, self.text(advice)?),
            _ => unreachable!("the reader gives {operation:?} other operands"),
        }
    }

    fn overloaded(&mut self, method: &str, operands: &[Value]) -> Step {
        self.call_trait(method, operands).unwrap_or_else(|| self.lacks(operands[0], method))
    }

    fn field_place(&mut self, mut holder: Place, operation: Operation, name: u32) -> Step {
        loop {
            let value = self.load(holder);
            if let (Value::Ref(own), Some(index)) =
                (value, self.own_field(value, name, operation == Operation::PrivateField))
            {
                return Flow::give(self.memory().at(own, index));
            }
            // A closure does not capture what it only matches with `_`.
            if value == Value::Unset {
                return Flow::give(holder);
            }
            let Some(target) = self.memory().target(value) else {
                return self
                    .again_behind(holder, operation, name, &[])
                    .unwrap_or_else(|| self.lacks(value, self.tables.name(name)));
            };
            holder = target;
        }
    }

    fn index(&mut self, mut list: Place, index: Value) -> Step {
        loop {
            let (memory, value) = (self.memory(), self.load(list));
            if let (head::VEC | head::ARRAY | head::SLICE, Some((_, index)), Some((first, length))) =
                (memory.head(value), integer(index), memory.items(value))
            {
                return match (0..length as i128).contains(&index) {
                    true => Flow::give(Place(first.0, first.1 + index as u32)),
                    false => self.panic(&format!("index out of bounds: the len is {length} but the index is {index}")),
                };
            } else if let Some(step) = self.call_then("index", &[list.into(), index], Operation::Deref, 0, &[]) {
                return step;
            }
            let Some(target) = self.behind(list) else {
                return self
                    .again_behind(list, Operation::Index, 0, &[index])
                    .unwrap_or_else(|| self.lacks(value, "index"));
            };
            list = target;
        }
    }

    fn update(&mut self, operator: Operator, target: Place, value: Value) -> Step {
        let [old, right] = self.alike(target.into(), value)?;
        match self.arithmetic(operator, old, right) {
            Some(result) => self.assign(target, result?),
            None => self.overloaded(&format!("{}_assign", operator.method()), &[target.into(), value]),
        }
    }

    fn compare(&mut self, operator: Operator, left: Value, right: Value) -> Step {
        let [a, b] = self.alike(left, right)?;
        let order = match (self.order(a, b), a, b) {
            (Some(order), ..) => order,
            (_, Value::Void, Value::Void) => Some(Ordering::Equal),
            (_, Value::Scalar(tag::VARIANT, a), Value::Scalar(tag::VARIANT, b)) if self.is_in_library() => {
                Some(a.cmp(&b))
            }
            _ if a == Value::Unset || b == Value::Unset => return unfit("a value"),
            _ => {
                let mut innermost = |own| {
                    std::iter::successors(Place::of(own), |&own| Place::of(self.load(own)))
                        .last()
                        .unwrap_or_else(|| self.cell(own))
                        .into()
                };
                let operands = [innermost(left), innermost(right)];
                return self.overloaded(operator.method(), &operands);
            }
        };
        let tests =
            [Ordering::is_eq, Ordering::is_ne, Ordering::is_lt, Ordering::is_le, Ordering::is_gt, Ordering::is_ge];
        Flow::give(order.map_or(operator == Operator::Ne, tests[operator as usize - Operator::Eq as usize]))
    }
}
