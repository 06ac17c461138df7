//! The futures of async functions and blocks. One is its function, how far it has got, and its frame.
//!
//! That is unset before its first poll, void during one, its stack between two, and a boolean once it has ended.

use super::memory::{Place, unit};
use super::{Call, Rs, unfit};
use crate::rules;
use crate::syntax::rust::{head, variant};
use crate::tower::{Event, Flow, Lapse, Object, Ref, Step, Value};

pub(super) const PROGRESS: u32 = 1;

rules! {
    /// The body of a future has ended, so its frame is dropped.
    pub(super) ENDED = "future-ended", Local, |m, future: Ref, _cx: Value, frame: Ref| {
        let (result, mut m) = (m.input, Rs::new(m));
        m.store(Place(future, PROGRESS), Value::Bool(result.is_ok()));
        let result = result.map(|own| m.make(variant::READY, [own]));
        m.close(frame, 0, result)
    }

    /// Gives the output of what is awaited, or else suspends the future that awaits it.
    AWAITED = "awaited", Local, |m, slot: usize| {
        let (poll, mut m) = (m.input?, Rs::new(m));
        match m.memory().parts(poll) {
            Some((variant::READY, &[output])) => Flow::give(output),
            Some((variant::PENDING, _)) => m.offer_cancellation(slot, true),
            _ => unfit("a `Poll`"),
        }
    }

    /// Polls again what a future was awaiting.
    POLL_AGAIN = "poll-again", Local, |m, slot: usize| { Rs::new(m).offer_cancellation(slot, false) }
}

impl Rs<'_, '_> {
    pub(super) fn wait(&mut self, slot: u32) -> Step {
        let (future, cx) = (self.slot(slot), self.under(2));
        self.then(&AWAITED, slot as usize);
        self.poll(future.into(), cx)
    }

    pub(super) fn suspend(&mut self, slot: usize) -> Step {
        self.then(&POLL_AGAIN, slot);
        let stack = &mut self.top.stack;
        let (rest, future) = (stack.split_off(stack.frames.len() - 2), stack.close()[0]);
        let rest = self.allocate(Object::Continuation(rest.into()));
        self.store(Place(future.reference().unwrap_or_default(), PROGRESS), rest.into());
        Flow::give(unit(variant::PENDING))
    }

    /// Polls what a reference, a box or a pin leads to.
    pub(super) fn poll(&mut self, pointer: Value, cx: Value) -> Step {
        let memory = self.memory();
        let Some(place) = std::iter::successors(memory.target(pointer), |&own| memory.target(memory.load(own))).last()
        else {
            return unfit("a future");
        };
        let (future, is_outermost) =
            (self.load(place), !self.effects.is_terse && !self.top.stack.rules().any(|own| own.0 == &ENDED));
        let (Value::Ref(own), Some(&[Value::Int(function), progress, frame, ..])) =
            (future, memory.fields_of(variant::FUTURE, future))
        else {
            future.reference().into_iter().for_each(|own| self.tell(Event::Polls(own, is_outermost)));
            let pin = self.make(variant::PIN, [place.into()]);
            return self.call_trait("poll", &[pin, cx]).unwrap_or_else(|| self.lacks(future, "poll"));
        };
        if let Value::Bool(has_returned) = progress {
            return self.panic(if has_returned {
                "`async fn` resumed after completion"
            } else {
                "`async fn` resumed after panicking"
            });
        }
        self.tell(Event::Polls(own, is_outermost));
        self.store(Place(own, PROGRESS), Value::Void);
        self.then(&ENDED, (own, cx, frame));
        match progress.reference().map(|own| &mut self.state.heap[own]) {
            Some(Object::Continuation(rest)) => {
                let rest = std::mem::take(&mut **rest);
                self.top.stack.append(&rest);
                Ok(Flow::Continue)
            }
            _ => {
                self.remember_arguments(own, function as u32, frame);
                self.enter_function(function as u32)
            }
        }
    }

    pub(super) fn as_future(&mut self, value: Value) -> Step {
        if self.memory().head(value) == head::FUTURE || self.memory().has_trait(value, "Future") {
            return Flow::give(value);
        }
        self.call_trait("into_future", &[value]).unwrap_or_else(|| self.lacks(value, "await"))
    }

    pub(super) fn note_dropped(&mut self, future: Value) {
        if let Some(Call { future: Some(own), span: Some(span), .. }) = self.memory().suspended(future) {
            self.tell(Event::Abandoned(own, span));
        }
    }

    /// Notes a future that a statement makes and throws away.
    pub(super) fn note_discarded(&mut self, value: Value) {
        let memory = self.memory();
        let is_sleep =
            || !memory.declaration(value).is_own && ["Sleep", "Timer"].contains(&&*memory.declaration(value).name);
        if (matches!(memory.fields_of(variant::FUTURE, value), Some([_, Value::Unset, ..])) || is_sleep())
            && !self.is_in_library()
        {
            self.note_here(Lapse::NeverAwaited, None);
        }
    }

    /// Tells of an item that each future being polled has taken from a channel.
    pub(super) fn note_received(&mut self) -> Step {
        let polled = self
            .top
            .stack
            .rules()
            .filter(|own| own.0 == &ENDED && !self.effects.is_terse)
            .filter_map(|own| own.1[0].reference());
        Vec::from_iter(polled).into_iter().for_each(|own| self.tell(Event::Received(own)));
        Flow::DONE
    }
}
