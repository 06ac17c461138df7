//! What the machine and the compiler ask of a real language.

use crate::syntax::{Reading, Syntax};
use crate::tower::{Choice, Machine, Rule, Scheduler, Step, System, Trait, Value, javascript, python, rust};

/// The floor that one real language stands on.
pub(crate) struct Floor {
    pub choice: &'static Choice,
    /// The dimensions on which a file runs by its model's own choices. The rest is in its libraries.
    pub keeps: &'static [&'static str],
    /// The scheduler that it runs on, given its model's.
    pub scheduler: fn(Scheduler) -> Scheduler,
    /// The kinds of callback that run in no task.
    pub lanes: &'static [Lane],
    /// Whether the program's own loops can be polls that wait for time to pass.
    pub has_polls: bool,
    /// Whether its libraries say where threads can switch, and must not be interrupted elsewhere.
    pub has_atomic_libraries: bool,
    /// Whether another thread can see a variable change.
    pub shares_variables: bool,
    /// Whether a string that is made at run time must be known for a literal.
    pub knows_literals: bool,
    /// A variable has been read that has no value. The flag says whether it is local.
    pub unbound: fn(&mut Machine, bool) -> Step,
    /// Calls a value with no arguments.
    pub call: fn(&mut Machine, Value) -> Step,
    /// Refuses an error that has come out of a library's job, since that is a gap in the library.
    pub require_no_error: fn(&mut Machine) -> Step,
}

/// A kind of callback, which traces show as if it were one task.
pub(crate) struct Lane {
    pub name: &'static str,
    /// The rule that runs the program's callbacks.
    pub rule: &'static Rule,
    /// The role of the model's own jobs that are of this kind.
    pub role: Option<&'static Trait>,
}

impl Floor {
    pub fn of(reading: &Reading) -> &'static Self {
        match reading.source.syntax {
            Syntax::Python => &python::FLOOR,
            Syntax::Rust => &rust::FLOOR,
            _ => &javascript::FLOOR,
        }
    }
}

impl System {
    /// The kind of callback that a rule runs, if it runs one.
    pub(crate) fn lane(&self, rule: &Rule) -> Option<&'static Lane> {
        let is_its = |lane: &&Lane| lane.rule == rule || lane.role.is_some_and(|role| self.plays(role, rule));
        Floor::of(self.program.reading.as_ref()?).lanes.iter().find(is_its)
    }
}

impl Machine<'_> {
    pub(in crate::tower) fn floor(&self) -> &'static Floor {
        Floor::of(self.system.program.reading.as_ref().expect("only a real file applies a floor's rules"))
    }
}
