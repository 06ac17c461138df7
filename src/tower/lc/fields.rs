//! The fields of structs.

use crate::tower::{Machine, Object, Step, Value, fault};

impl Machine<'_> {
    /// The field whose name is this literal. `shared` says whether other threads may be using it.
    pub(super) fn field(&mut self, holder: Value, name: u32, shared: bool) -> Step<&mut Value> {
        let (Value::Ref(place), Some(&Object::Struct(shape, _))) = (holder, self.state.heap.get(holder)) else {
            return self.wrong("a struct", holder);
        };
        self.effects.touch(shared.then_some(place));
        let code = &self.system.code;
        match (code.shapes[shape as usize].iter().position(|&field| field == name), &mut self.state.heap[place]) {
            (Some(index), Object::Struct(_, fields)) => Ok(&mut fields[index]),
            _ => fault(format!("the struct has no field `{}`", code.literals[name as usize])),
        }
    }
}
