//! Lets a language single out one place in one async function, as injecting a cancellation there needs.

use crate::hooks;
use serde::{Deserialize, Serialize};

use super::code::Op;
use super::stack::Work;
use super::{Data, Ending, Machine, Rule, System, Value};
use crate::syntax::python::Operation;
use crate::syntax::{Span, rust};

hooks! {
    /// Told as a call of the [targeted](System::targeting) function starts, ahead of every other hook.
    pub TARGET() = "starting the targeted function";
    /// Told as a task of a real program is about to suspend.
    pub(crate) PARKING() = "suspending in a real program";
    /// Asked as a Rust future is pending at the target. It gives true if that is to be dropped.
    pub(crate) PENDING() = "being pending at the target";
}

/// Calls past this many are told apart only by their callers, so that an endless loop of them has few states.
const MOST_CALLS: u32 = 16;

/// A function, by its unit, and a place in it.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub function: u32,
    pub(super) span: Span,
    /// None is after its body, where it may wait for its tasks.
    pub(super) place: Option<Span>,
    /// The calls that get other treatment than the rest.
    pub(super) excepted: Vec<Call>,
}

/// What tells one call of the targeted function from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Call {
    /// How many had ended before it.
    pub(super) number: u32,
    /// The byte at which its caller waits for it.
    pub caller: u32,
}

/// What a run has checked, before its target was hit and since. An assertion is the byte at which it starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Log {
    /// Whether a call has been hit.
    pub is_hit: bool,
    /// That call, if it has ended because of that.
    pub stopped: Option<Call>,
    /// The assertions that were made before, in order.
    pub before: Vec<u32>,
    /// Those that have been made since.
    pub after: Vec<u32>,
    /// How many calls have ended, unless one has been stopped.
    pub(super) calls: u32,
}

impl Log {
    /// As what a run ends with, so that a search for outcomes collects the logs.
    pub fn data(&self) -> Data {
        Data::Str(serde_json::to_string(self).expect("a log is plain data"))
    }

    /// The log that a run ended with.
    pub fn of(ending: &Ending) -> Option<Self> {
        let (Ending::Value(Data::Str(text)) | Ending::Error(Data::Str(text))) = ending else { return None };
        serde_json::from_str(text).ok()
    }

    /// Notes that an assertion is made.
    pub fn assert(&mut self, assertion: Span) {
        let made = if self.is_hit { &mut self.after } else { &mut self.before };
        if let Err(index) = made.binary_search(&assertion.start) {
            made.insert(index, assertion.start);
        }
    }

    /// Notes that a call has ended, and gone back to this place.
    pub fn end_call(&mut self, caller: Span, was_stopped: bool) {
        if was_stopped {
            self.stopped = Some(Call { number: self.calls, caller: caller.start });
        }
        self.calls = if self.stopped.is_some() { 0 } else { MOST_CALLS.min(self.calls + 1) };
    }
}

/// How far a run has come with its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// No call has been hit there.
    #[default]
    Open,
    /// One has, so no other will be.
    Hit,
    /// That call has ended because of it.
    Stopped,
}

impl System {
    /// The same system, with a target: the function at one span, and the form in it at another, or else its end.
    pub fn targeting(self, function: Span, place: Option<Span>) -> Self {
        let target = self.code.ops.iter().zip(&self.code.spans).find_map(|(op, &span)| match *op {
            Op::Closure(unit) if span == function => Some(Target { function: unit, span, place, excepted: Vec::new() }),
            _ => None,
        });
        Self { target, ..self }
    }

    /// The same system, in which some calls of the targeted function are [excepted](Machine::is_excepted).
    pub(crate) fn excepting(self, excepted: Vec<Call>) -> Self {
        Self { target: self.target.map(|target| Target { excepted, ..target }), ..self }
    }

    /// The same system, with a rule in place of the form at a span.
    pub(crate) fn replacing_form(mut self, place: Span, rule: &'static Rule) -> Self {
        for (op, _) in self.code.ops.iter_mut().zip(&self.code.spans).filter(|&(_, &span)| span == place) {
            if let Op::Form(_, count)
            | Op::Python(Operation::Await, count, _)
            | Op::Rust(rust::Operation::Await, count, _) = *op
            {
                *op = Op::Form(rule, count);
            }
        }
        self
    }

    /// Whether an instruction is the targeted function's own.
    pub(super) fn is_targeted(&self, pc: u32) -> bool {
        self.target.as_ref().is_some_and(|target| self.code.unit_at(pc).function == target.function)
    }
}

impl Machine<'_> {
    /// If the running stack's innermost call of the function is at an open target: the first operand of the frame
    /// that `TARGET`'s rule added for that call, which applies the rule `around`.
    pub fn at_target(&self, around: &'static Rule) -> Option<Value> {
        let target = self.system.target.as_ref().filter(|_| self.state.stage == Stage::Open)?;
        let (stack, mut place) = (&self.top.stack, None);
        for (index, frame) in stack.frames.iter().enumerate().rev() {
            match frame.work {
                Work::Code(pc) if self.system.is_targeted(pc) => _ = place.get_or_insert(pc),
                Work::Rule(rule) if rule == around => {
                    let place = place.map(|pc| self.system.code.span_before(pc));
                    return stack.values_of(index).first().copied().filter(|_| place == target.place);
                }
                _ => {}
            }
        }
        None
    }

    /// How far this run has come with its target. Every other step is ordered around one that asks.
    pub fn stage(&mut self) -> &mut Stage {
        self.effects.affects_all = true;
        &mut self.state.stage
    }

    /// This run's log, which starts when it is first asked for. Every other step is ordered around one that asks.
    pub fn log(&mut self) -> &mut Log {
        let is_hit = *self.stage() != Stage::Open;
        let log = self.state.log.get_or_insert_default();
        log.is_hit = is_hit;
        log
    }

    /// Whether the call that was stopped is one of those that the system excepts.
    pub fn is_excepted(&mut self) -> bool {
        let call = self.log().stopped;
        self.system.target.as_ref().zip(call).is_some_and(|(target, call)| target.excepted.contains(&call))
    }
}
