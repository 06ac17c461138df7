//! What a choice can declare about its language, for rules that have to suit any mix of choices.

use crate::tower::Trait;

/// A call of an async function gives a coroutine.
pub static LAZY_CALLS: Trait = Trait::new("lazy calls");
/// A task belongs to a scope of the function that started it.
pub static SCOPES_OWN_TASKS: Trait = Trait::new("scopes own tasks");
/// The runtime keeps every task alive.
pub static HOLDS_TASKS: Trait = Trait::new("holds tasks");
/// A task's error goes to its scope.
pub static ERRORS_REACH_SCOPE: Trait = Trait::new("errors reach scope");
/// A cancellation can be caught.
pub static CANCELS_BY_ERROR: Trait = Trait::new("cancels by error");
/// A cancelled task is dropped.
pub static CANCELS_BY_DROP: Trait = Trait::new("cancels by drop");
/// Cancelling a task flags it and its descendants for good.
pub static FLAGS_DESCENDANTS: Trait = Trait::new("flags descendants");
/// A cancellation stands after it has been caught.
pub static CANCELLATION_STANDS: Trait = Trait::new("cancellation stands");
/// A cancelled task stops waiting for another.
pub static ABANDONS_WAITS: Trait = Trait::new("abandons waits");
/// A cancelled task goes on waiting for another.
pub static WAITS_ON: Trait = Trait::new("waits on");
/// A timer with no delay is due at once.
pub static ZERO_DELAY_IS_OVER: Trait = Trait::new("zero delay is over");
/// The role of a frame that polls a coroutine, which is its first operand.
pub static POLLER: Trait = Trait::new("poller");
/// The role of a frame that puts the work which it is given in a task that is nobody's child.
pub static DETACHER: Trait = Trait::new("detacher");
/// A `Future` is one of the runtime's own, and not an event with a result.
pub static NATIVE_FUTURES: Trait = Trait::new("native futures");
/// The role of a frame that holds a lock or a permit of a semaphore, which is its first operand.
pub static HOLDER: Trait = Trait::new("holder");
/// A group awaits its members one by one, so that their order matters once any task has failed.
pub static JOINS_IN_ORDER: Trait = Trait::new("joins in order");
