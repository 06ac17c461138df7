//! Reading and assigning fields, whose names are literals. `shared` says whether other threads may be using them.

use crate::tower::{Machine, Object, Step, Value, fault};

impl Machine<'_> {
    pub(super) fn field(&mut self, holder: Value, name: u32, shared: bool) -> Step<Value> {
        if self.has_members(holder) {
            self.member(holder, name, shared)
        } else {
            self.field_to_assign(holder, name, shared).copied()
        }
    }

    /// A struct has the fields that it was made with. An instance or a class gets one by its first assignment.
    pub(super) fn field_to_assign(&mut self, holder: Value, name: u32, shared: bool) -> Step<&mut Value> {
        let (Value::Ref(place), Some(Object::Struct(..) | Object::Class(..) | Object::Instance(_))) =
            (holder, self.peek(holder))
        else {
            return self.wrong("a struct", holder);
        };
        self.effects.touch(shared.then_some(place));
        let code = &self.system.code;
        match &mut self.state.heap[place] {
            Object::Class(_, members) | Object::Instance(members) => Ok(members.place(name)),
            Object::Struct(shape, fields) => match code.shapes[*shape as usize].iter().position(|&field| field == name)
            {
                Some(index) => Ok(&mut fields[index]),
                None => fault(format!("the struct has no field `{}`", code.literals[name as usize])),
            },
            _ => unreachable!("it was just seen to have fields"),
        }
    }
}
