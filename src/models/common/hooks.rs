//! The questions that the runtimes answer differently.

use crate::hooks;
pub use crate::tower::platform::{REJECT, RESOLVE};
use crate::tower::{Ref, Value};

// Tasks and scopes.
hooks! {
    /// A coroutine is to become a task. Without a rule, the task is queued.
    pub START_AT_ONCE(call: Value) = "starting a task at once";
    /// A new task needs a home.
    pub ADOPT(task: Ref) = "giving a task a scope";
    /// A new task has yet to be woken.
    pub CREATED(task: Ref) = "choosing where a task runs";
    /// A task has ended in an error.
    pub FAIL(task: Ref, error: Value, home: Option<Ref>) = "failing a task";
    /// There is a `spawn` in a group's block. The rule gives the task.
    pub ENLIST(group: Ref, work: Value) = "spawning in a group";
    /// A group's block has ended, with the value or error that is the rule's input.
    pub END_GROUP(group: Ref) = "ending a group";
    /// A block is about to run, and may need a scope of its own.
    pub ENCLOSE(block: Value) = "opening a scope";
    /// A scope's body has ended. When the rule returns, the scope has no tasks left.
    pub END_SCOPE(scope: Ref) = "ending a scope's tasks";
    /// A scope's body has ended in an error.
    pub FAIL_SCOPE(scope: Ref, error: Value) = "an error in a scope";
}

// Waiting.
hooks! {
    /// A task or I/O is awaited.
    pub AWAIT_FUTURE(future: Ref) = "awaiting a task";
    /// A task awaits itself. Without a rule it waits for ever.
    pub AWAIT_SELF() = "a task that awaits itself";
    /// A plain value is awaited.
    pub AWAIT_VALUE(value: Value) = "awaiting a plain value";
    /// A task that has failed is awaited.
    pub AWAIT_FAILED(task: Ref, error: Value) = "awaiting a task that failed";
    /// An await may be about to go on without having had to wait. The rule may add a frame to stop that.
    pub NO_WAIT() = "awaiting something complete";
    /// An await has got its result. The rule may add a frame to hold that back.
    pub AWAITED(is_from_set: bool) = "completing an await";
    /// An await has found a future pending. Without a rule, the task waits for it in that same step.
    pub FOUND_PENDING(future: Ref) = "starting to wait";
    /// Whether the task has done all that it may in one poll.
    pub OUT_OF_BUDGET() -> bool = "limiting a poll";
    /// The task is about to block, on a thread that is no worker.
    pub BLOCKING_OUTSIDE_POOL() = "blocking outside the pool";
    /// The running stack would suspend, on something or only to yield. The rule may raise an error instead.
    pub DEADLINES(on: Option<Ref>) = "polling timeouts";
    /// The same, and the rule may divert it, since it cannot.
    pub MAY_SUSPEND(on: Option<Ref>) = "suspending a task that is being closed";
    /// The running stack, or the coroutine that it polls, suspends. The rule may add a frame for after that.
    pub SUSPENDING() = "being about to suspend";
    /// The rule parks the current task.
    pub PAUSE(on: Option<Ref>) = "suspending a task";
}

// The library.
hooks! {
    /// A library function is about to run. The rule may divert it to another thread.
    pub ENTER_LIBRARY() = "calling the library";
    /// A lock or a channel is about to be used, unless the rule diverts the task.
    pub BEFORE_TURN() = "starting to use a lock or a channel";
    /// A task receives from a channel, as `recv` does.
    pub RECEIVE(channel: Value) = "receiving";
    /// An event is set, as `set` does.
    pub GIVE_SIGNAL(signal: Value) = "setting an event";
    /// A task waits in line, or need not. Without a rule its ticket is awaited as any future is.
    pub AWAIT_TURN(ticket: Ref) = "waiting in line";
    /// The program is to have a ticket as a task of its own. Without a rule, it gets the ticket itself.
    pub KEEP_TURN(ticket: Ref) = "keeping a place in line";
}

// Time.
hooks! {
    /// A delay is negative, and counts as 0 unless the rule raises an error.
    pub NEGATIVE_DELAY(blocks_thread: bool) = "a negative delay";
    /// I/O has just been started.
    pub IO_STARTED(io: Ref) = "starting I/O";
    /// The timer of I/O has fired, and has yet to wake anyone.
    pub IO_ELAPSING(io: Ref) = "a timer firing";
    /// A timeout has expired.
    pub EXPIRED() = "a timeout expiring";
}

// Cancellation.
hooks! {
    /// An unfinished task is to be cancelled.
    pub CANCEL(task: Ref) = "cancelling a task";
    /// A scope has just been cancelled. Without a rule, its owner is cancelled, and then the tasks in it.
    pub CANCEL_SCOPE(scope: Ref) = "cancelling a scope";
    /// Whether a future that is neither a task nor I/O takes a cancellation. With no answer, it fails as cancelled.
    pub CANCEL_FUTURE(future: Ref) -> bool = "cancelling a future";
    /// A cancelled task is receiving from a channel.
    pub CANCEL_RECEIVER(channel: Value) = "cancelling a receiver";
    /// Whether the rule has cut short what a cancelled task is waiting for.
    pub INTERRUPT(task: Ref) -> bool = "interrupting a wait";
    /// A task has been cancelled.
    pub REMEMBER(task: Ref, was_interrupted: bool) = "remembering a cancellation";
    /// A cancelled scope has closed. The rule gives whether its request was the only one that was made inside it.
    pub TAKE_BACK(scope: Ref) -> bool = "taking back a scope's cancellation";
    /// The error, if any, that a task ends in which has returned with a mark still on it.
    pub RETURN_MARKED(task: Ref) -> Value = "returning while cancelled";
    /// What a cancellation raises.
    pub SIGNAL() -> Value = "raising a cancellation";
}

// Shutting down.
hooks! {
    /// Main has ended, and other tasks have not.
    pub END_ALL() = "ending the tasks that outlive main";
    /// The same, where those tasks are to be cancelled.
    pub CANCEL_ALL() = "cancelling the tasks that outlive main";
    /// A task that is being closed needs the runtime. The rule may raise an error, because that has stopped.
    pub NEED_RUNTIME() = "using a runtime that has stopped";
    /// The runtime is about to forget the tasks that are left.
    pub ABANDONING() = "abandoning tasks";
    /// The tasks that outlived main have ended. The rule may raise an error.
    pub AT_EXIT() = "leaving the runtime";
}
