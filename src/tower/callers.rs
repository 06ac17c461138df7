//! Places what a library does at the program's own call of it.
//!
//! A library's function takes that place as one more argument, and hands it on to those that it calls. The frames
//! below would not do: a tail call removes them, and a call that becomes a task has none.

use super::code::Code;
use super::stack::Work;
use super::{Stack, Value};

impl Stack {
    /// The next instruction of the innermost frame that runs code, or if that is a library's, of its caller.
    pub(crate) fn own_pc(&self, code: &Code) -> Option<u32> {
        (0..self.frames.len()).rev().find_map(|index| self.own_pc_at(index, code))
    }

    /// The same for one frame, if it runs code.
    pub(crate) fn own_pc_at(&self, index: usize, code: &Code) -> Option<u32> {
        let frame = self.frames[index];
        let Work::Code(pc) = frame.work else { return None };
        let function = code.span_before(pc).is_in_library().then(|| &code.units[code.unit_at(pc).function as usize]);
        match function
            .filter(|unit| unit.in_library)
            .and_then(|unit| self.values.get((frame.slots + unit.parameters) as usize))
        {
            Some(&Value::Int(caller)) => Some(caller as u32),
            _ => Some(pc),
        }
    }

    /// The last argument for a library's function that is called from here.
    pub(super) fn caller(&self, code: &Code) -> Value {
        self.own_pc(code).map_or(Value::Void, |pc| Value::Int(pc.into()))
    }
}
