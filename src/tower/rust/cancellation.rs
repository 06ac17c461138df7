//! What `cancel` does to a Rust function: it drops the future at one await, and calls the function again.
//!
//! That is what a `select!` in a loop does, and to survive it is what Rust means by cancel safety.

use super::Rs;
use super::futures::PROGRESS;
use super::memory::Place;
use crate::rules;
use crate::syntax::rust::variant;
use crate::tower::target::{PENDING, Stage};
use crate::tower::{Flow, Ref, Step, Value};

/// The fields of a future that hold its frame, and a copy of that as it began.
const FRAME: u32 = 2;
const ARGUMENTS: u32 = 3;

rules! {
    /// The call has been given something that it would drop with itself, so it cannot be made again.
    pub(crate) CANNOT_REPEAT = "call-owns-arguments", Local, |_m| { Ok(Flow::Pass) }

    /// Drops the call if it has been cancelled, and otherwise goes on with its await.
    OFFERED = "cancellation-offered", Local, |m, slot: usize, is_pending: bool| {
        let (is_cancelled, mut m) = (m.input? == Value::Bool(true), Rs::new(m));
        if !is_cancelled {
            return m.go_on(slot, is_pending);
        }
        let (future, cx, frame) = (m.under(3), m.under(2), m.frame());
        m.suspend(slot)?;
        m.note_dropped(future);
        m.then(&REPEAT, (future, cx));
        m.close(frame, 0, Ok(Value::Void))
    }

    /// Makes the call again, in the place of the one that was dropped.
    REPEAT = "repeat-call", Local, |m, future: Ref, cx: Value| {
        let (_, mut m) = (m.input?, Rs::new(m));
        let arguments = m.store(Place(future, ARGUMENTS), Value::Unset);
        m.store(Place(future, FRAME), arguments);
        m.store(Place(future, PROGRESS), Value::Unset);
        let place = m.cell(future.into());
        m.poll(place.into(), cx)
    }
}

impl Rs<'_, '_> {
    fn is_open_target(&self, function: u32) -> bool {
        self.system.target.as_ref().is_some_and(|target| target.span == self.tables.functions[function as usize].span)
            && self.state.stage == Stage::Open
    }

    pub(super) fn remember_arguments(&mut self, future: Ref, function: u32, frame: Value) {
        let memory = self.memory();
        if self.is_open_target(function)
            && memory.parts(frame).is_some_and(|own| own.1.iter().all(|&own| memory.is_copy(own)))
        {
            let arguments = self.copy(frame);
            self.store(Place(future, ARGUMENTS), arguments);
        }
    }

    /// A future can be dropped as soon as it is pending, and as late as in place of its next poll.
    pub(super) fn offer_cancellation(&mut self, slot: usize, is_pending: bool) -> Step {
        let is_here = |place| self.top.stack.pc().map(|pc| self.system.code.span_before(pc)) == place;
        if self.system.target.as_ref().is_some_and(|target| is_here(target.place)) {
            match self.memory().fields_of(variant::FUTURE, self.under(3)) {
                Some(&[Value::Int(function), ..]) if !self.is_open_target(function as u32) => {}
                Some([_, _, _, _]) => {
                    self.then(&OFFERED, (slot, is_pending));
                    return self.hook_if_any(&PENDING, ());
                }
                _ => self.record(&CANNOT_REPEAT),
            }
        }
        self.go_on(slot, is_pending)
    }

    fn go_on(&mut self, slot: usize, is_pending: bool) -> Step {
        if is_pending { self.suspend(slot) } else { self.wait(slot as u32) }
    }
}
