//! Lets a language single out one place in one async function, as injecting a cancellation there needs.

use super::code::Op;
use super::stack::Work;
use super::{Hook, Machine, Rule, System, Value};
use crate::syntax::Span;

/// Told as a call of the [targeted](System::targeting) function starts, ahead of every other hook.
pub static TARGET: Hook = Hook { purpose: "starting the targeted function" };

/// A function, by its unit, and a place in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub function: u32,
    /// None is after its body, where it may wait for its tasks.
    place: Option<Span>,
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
            Op::Closure(unit) if span == function => Some(Target { function: unit, place }),
            _ => None,
        });
        Self { target, ..self }
    }

    /// Whether an instruction is the targeted function's own.
    pub(super) fn is_targeted(&self, pc: u32) -> bool {
        self.target.is_some_and(|target| self.code.unit_at(pc).function == target.function)
    }
}

impl Machine<'_> {
    /// If the running stack's innermost call of the function is at an open target: the first operand of the frame
    /// that [`TARGET`]'s rule added for that call, which applies the rule `around`.
    pub fn at_target(&self, around: &'static Rule) -> Option<Value> {
        let target = self.system.target.filter(|_| self.state.stage == Stage::Open)?;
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
        self.effects.sweeping = true;
        &mut self.state.stage
    }
}
