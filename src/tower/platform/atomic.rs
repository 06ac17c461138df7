//! `atomic` blocks, of which only one thread runs any at a time.

use crate::rules;
use crate::tower::{Attribute, Choice, Flow, Machine, Meaning, Ref, Source, Stack, Trait, Value};

/// The floor that has them.
pub static ATOMIC: Choice = Choice {
    forms: &[Meaning::new("atomic", &ENTER_ATOMIC)],
    rules: &[&LEAVE_ATOMIC],
    roles: &[(&SECTION, &LEAVE_ATOMIC)],
    ..Choice::new("floor", "atomic", "No two threads are in `atomic` blocks at once.")
};

static SECTION: Trait = Trait::new("atomic section");
/// The root's: while a thread is in a block, a future that settles as it leaves.
static TAKEN: Attribute<Option<Ref>> = Attribute::new("atomic");

rules! {
    /// Runs a block, once no other thread is in one. Mirrors a re-entrant lock that all such blocks share.
    ENTER_ATOMIC = "enter-atomic", Shared, |m, body: Value| {
        m.effects.affects_all = true;
        let is_inside = m.thread.activations.iter().chain([&m.top]).any(|own| is_in_block(&own.stack));
        if let Some(taken) = m.state.get(&TAKEN, m.root()).filter(|_| !is_inside) {
            m.then(&ENTER_ATOMIC, body);
            return m.hold_thread(taken);
        }
        let taken = (!is_inside).then(|| m.new_future(Source::Turn));
        taken.into_iter().for_each(|own| m.state.set(&TAKEN, m.state.root, Some(own)));
        m.then(&LEAVE_ATOMIC, taken);
        m.enter(body, Value::Void)
    }

    /// Lets other threads in, if this was the outermost block.
    LEAVE_ATOMIC = "leave-atomic", Shared, |m, taken: Option<Ref>| {
        if let Some(taken) = taken {
            m.effects.affects_all = true;
            m.state.set(&TAKEN, m.state.root, None);
            m.settle(taken, Ok(Value::Void));
        }
        Ok(Flow::Pass)
    }
}

impl Machine<'_> {
    /// Whether the running stack is inside an `atomic` block.
    pub fn is_atomic(&self) -> bool {
        self.is_played(&SECTION) && is_in_block(&self.top.stack)
    }
}

fn is_in_block(stack: &Stack) -> bool {
    stack.rules().any(|(rule, _)| rule == &LEAVE_ATOMIC)
}
