//! The null pointer, which is the only raw one: a `RawWaker` that does nothing has it for its data.

#[derive(Clone, Copy)]
pub struct Null;

pub fn null() -> Null {
    Null
}

pub fn null_mut() -> Null {
    Null
}
