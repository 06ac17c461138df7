//! What can be told from the step that each thread is about to take.

use crate::tower::code::Op;
use crate::tower::platform::FINISH;
use crate::tower::stack::Work;
use crate::tower::{Move, State, System, Thread};

impl System {
    /// Whether all that a thread has left to do is end its task with a value.
    pub(crate) fn is_silent(&self, thread: &Thread) -> bool {
        let [only] = &thread.activations[..] else { return false };
        let finishing =
            matches!(only.stack.frames[..], [frame] if Some(frame.work) == self.answer(&FINISH).map(Work::Rule));
        finishing && matches!(only.stack.input, Some(Ok(_))) && !self.code.owning
    }

    /// The top-level variable that a thread's next step assigns, if that is what it does.
    pub(super) fn overwrites(&self, thread: &Thread) -> Option<u32> {
        let stack = &thread.activations.last()?.stack;
        let Work::Code(pc) = stack.frames.last().filter(|_| stack.input.is_none())?.work else { return None };
        if let Op::StoreGlobal(global) = self.code.ops[pc as usize] { Some(global) } else { None }
    }

    /// A top-level variable that will be assigned before anything reads it, whichever way the state goes on.
    pub(super) fn dead_global(&self, state: &State) -> Option<u32> {
        let global = state.threads.iter().find_map(|thread| self.overwrites(thread)).filter(|_| !self.code.owning)?;
        let wakes_nobody = |thread: &Thread| {
            let task = thread.activations[0].owner.and_then(|task| state.task(task));
            self.is_silent(thread) && task.is_some_and(|task| task.future.waiters.is_empty() && task.home.is_none())
        };
        let harmless = |thread: &Thread| self.overwrites(thread) == Some(global) || wakes_nobody(thread);
        // A queued job could take the worker that a task gives up.
        let only_threads =
            state.queue.is_empty() && self.moves(state).iter().all(|choice| matches!(choice, Move::Run(..)));
        let timers_wait = self.language.scheduler.is_unbounded() || state.timers.is_empty();
        (only_threads && timers_wait && state.threads.iter().all(harmless)).then_some(global)
    }
}
