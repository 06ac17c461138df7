//! A compiled program: instructions for a stack machine.

use super::platform::Rounds;
use std::ops::Range;

use super::real::Constants;
use super::{Rule, Value};
use crate::syntax::{Ability, Builtin, Form, Passing, Span, Takes};
use crate::syntax::{javascript, python, rust};

/// An instruction. Where it has a flag, that says whether another thread could observe it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Push(Value),
    Pop,
    Load(u32),
    /// Loads a variable that may not have been assigned yet.
    LoadChecked(u32),
    Store(u32),
    /// Wraps the top value in a box, for a variable that closures share.
    MakeCell,
    LoadCell(u32, bool),
    StoreCell(u32, bool),
    LoadGlobal(u32, bool),
    StoreGlobal(u32),
    /// The same, where that is no step of its own.
    Define(u32),
    /// Ends the scope of the variables in these slots.
    Release(u32, u32),
    Jump(u32),
    /// Jumps back, which costs fuel.
    Loop(u32, Rounds),
    JumpUnless(Test, u32),
    /// Jumps, keeping the top value, if its truth is this one. Otherwise pops it.
    ShortCircuit(Test, bool, u32),
    /// Faults if the top value is a result that is still to be awaited.
    Awaited,
    /// Makes a function, with the default arguments that are on the stack.
    Closure(u32),
    /// Calls a function with this many arguments. The flag says whether a form takes the call as its work.
    Call(u32, bool),
    /// The same, for arguments that are passed in the ways of one of [`Code::passings`].
    CallPassing(u32, bool),
    Builtin(Builtin, u32, bool),
    Struct(u32),
    /// Makes a class from a base and the members of a shape. The literal is its name.
    Class(u32, u32),
    /// Takes the field whose name is this literal.
    Field(u32, bool),
    SetField(u32, bool),
    /// Replaces a map by a list of its keys.
    Keys(bool),
    /// Makes this many values the operands of a rule.
    Form(&'static Rule, u32),
    /// Applies one of Python's operations to this many values.
    Python(python::Operation, u32, bool),
    /// The same for JavaScript, which has no threads.
    JavaScript(javascript::Operation, u32),
    /// The same for Rust, with a number that says more.
    Rust(rust::Operation, u32, u32),
    /// Leaves a function or a block.
    Return,
}

/// How an instruction tells the truth of a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    /// Only false is false.
    Calculus,
    /// As Python does. The flag says whether another thread could change the value, if it is a list or a map.
    Python(bool),
    /// Only what a loop is given at the end of its source is false.
    Item,
    /// Only a generator is true, and the flag says whether it must be async or must not.
    Generator(bool),
    /// Only what has methods of its own is true.
    Object,
}

/// A function, or a block: an enclosed operand, which shares the slots of its function.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unit {
    pub entry: u32,
    pub name: Option<String>,
    pub is_async: bool,
    pub is_generator: bool,
    /// The form that it awaits, if that was written without its `await`.
    pub stands_for: Option<&'static Form>,
    pub parameters: u32,
    /// What each of those takes, unless they all take one argument.
    pub takes: Vec<Takes>,
    pub defaults: u32,
    /// Whether it is a library's function, which has the place of its call in the slot after its parameters.
    pub in_library: bool,
    /// Whether it has a `spawn` of its own, outside any async function or `group` in it.
    pub spawns: bool,
    /// Whether it is async and may call itself, which is a way to poll.
    pub may_poll: bool,
    /// The most forms that a task which starts here applies, or `u32::MAX`.
    pub most_forms: u32,
    /// For a block, the slots that it binds.
    pub block: Option<Range<u32>>,
    /// The function whose slots it uses: itself, unless it is a block.
    pub function: u32,
    pub slots: Vec<Slot>,
    /// The slots that are variables of the program, with their names.
    pub variables: Vec<(u32, String)>,
    /// For each captured variable, its slot in the enclosing function and its slot here.
    pub captures: Vec<(u32, u32)>,
}

impl Unit {
    /// What a fault calls it.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or("this function".into(), |name| format!("`{name}`"))
    }

    pub fn is_sleep(&self) -> bool {
        self.stands_for.is_some_and(|form| form.name == "os/io")
    }
}

/// A variable of a function. Only from `from` to `to` can its value matter, so elsewhere states leave it out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub from: u32,
    pub to: u32,
    pub captured: bool,
}

/// A compiled program. Unit 0 is the top level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    /// The unit of each instruction.
    pub unit_of: Vec<u32>,
    pub units: Vec<Unit>,
    pub literals: Vec<String>,
    /// The sets of field names that structs have, as literals.
    pub shapes: Vec<Vec<u32>>,
    /// How the arguments of a call are passed, where that is not simply in order.
    pub passings: Vec<Vec<Option<Passing>>>,
    pub globals: Vec<String>,
    /// The names of the forms that the program uses.
    pub forms: Vec<&'static str>,
    /// What those make possible.
    pub abilities: Vec<Ability>,
    pub reads_clock: bool,
    /// Whether it matters when a value goes out of scope.
    pub owning: bool,
    /// Whether a task could be collected, so that it matters what variables still hold.
    pub collects: bool,
    /// Whether the program can tell when an object loses its last reference, for which that matters too.
    pub finalises: bool,
    /// Whether a step goes on through a library's code, however long, to where that lets other threads in.
    pub has_atomic_libraries: bool,
    pub constants: Constants,
    /// False only if every run is finite.
    pub may_loop: bool,
}

/// The literals that every program starts with. The first is [`Value::CANCELLED_TEXT`].
pub(crate) const LITERALS: [&str; 7] = ["cancelled", "Ok", "Err", "type", "value", "__init__", "the message"];
pub(crate) const INIT: u32 = 5;
/// The name of the field that has an error's message, which pseudocode cannot write.
pub(crate) const MESSAGE: u32 = 6;
pub(crate) const OK: Value = Value::Literal(1);
pub(crate) const ERR: Value = Value::Literal(2);
/// The field names of shape 0, which `ok` and `err` make.
pub(crate) const RESULT_FIELDS: [u32; 2] = [3, 4];

impl Code {
    pub fn may(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// Where a frame is in the source, if this is its next instruction. Before a function's first, that is the function.
    pub fn span_before(&self, pc: u32) -> Span {
        self.spans[pc.saturating_sub(1) as usize]
    }

    pub fn unit_at(&self, pc: u32) -> &Unit {
        &self.units[self.unit_of[pc as usize] as usize]
    }
}
