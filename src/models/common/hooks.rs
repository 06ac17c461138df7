//! The questions that the runtimes answer differently. Each says what operands its rule gets.

use crate::tower::Hook;

/// A task, or I/O, and the value that it has come to.
pub static RESOLVE: Hook = Hook { purpose: "completing a task" };
/// A task, the error that it has ended in, and the scope that it belonged to or void.
pub static FAIL: Hook = Hook { purpose: "failing a task" };
/// A combinator's future, and the error that it has come to. Without a rule it simply settles.
pub static REJECT: Hook = Hook { purpose: "failing a combinator" };
/// A new task, to give a home.
pub static ADOPT: Hook = Hook { purpose: "giving a task a scope" };
/// A group, and the operand of a `spawn` in its block. The rule gives the task.
pub static ENLIST: Hook = Hook { purpose: "spawning in a group" };
/// A block that is about to run, to give a scope of its own if it needs one.
pub static ENCLOSE: Hook = Hook { purpose: "opening a scope" };
/// A scope whose body has ended. When the rule returns, the scope has no tasks left.
pub static END_SCOPE: Hook = Hook { purpose: "ending a scope's tasks" };
/// A scope, and the error that its body has ended in.
pub static FAIL_SCOPE: Hook = Hook { purpose: "an error in a scope" };
/// Nothing. Main has ended, and other tasks have not.
pub static END_ALL: Hook = Hook { purpose: "ending the tasks that outlive main" };
/// Nothing. The same, where those tasks are to be cancelled.
pub static CANCEL_ALL: Hook = Hook { purpose: "cancelling the tasks that outlive main" };

/// A task or I/O that is awaited.
pub static AWAIT_FUTURE: Hook = Hook { purpose: "awaiting a task" };
/// Nothing. A task awaits itself. Without a rule it waits for ever.
pub static AWAIT_SELF: Hook = Hook { purpose: "a task that awaits itself" };
/// A plain value that is awaited.
pub static AWAIT_VALUE: Hook = Hook { purpose: "awaiting a plain value" };
/// A failed task that is awaited, and its error.
pub static AWAIT_FAILED: Hook = Hook { purpose: "awaiting a task that failed" };
/// Nothing. An await may be about to go on without having had to wait, and the rule may add a frame to stop that.
pub static NO_WAIT: Hook = Hook { purpose: "awaiting something complete" };
/// Whether it is a `JoinSet` that has it. An await has got its result, and the rule may add a frame to hold that back.
pub static AWAITED: Hook = Hook { purpose: "completing an await" };
/// A future that an await has found pending. Without a rule, the task waits for it in that same step.
pub static FOUND_PENDING: Hook = Hook { purpose: "starting to wait" };
/// Nothing. A timeout has expired.
pub static EXPIRED: Hook = Hook { purpose: "a timeout expiring" };
/// Nothing. The rule gives whether the task has done all that it may in one poll.
pub static OUT_OF_BUDGET: Hook = Hook { purpose: "limiting a poll" };
/// Nothing. The task is about to block, on a thread that is no worker.
pub static BLOCKING_OUTSIDE_POOL: Hook = Hook { purpose: "blocking outside the pool" };
/// What the task would wait for, or void. The running stack would suspend, and the rule may raise an error instead.
pub static DEADLINES: Hook = Hook { purpose: "polling timeouts" };
/// Nothing. The running stack, or the coroutine that it polls, would suspend. The rule may add a frame for after that.
pub static SUSPENDING: Hook = Hook { purpose: "being about to suspend" };
/// What the task would wait for, or void. The rule gives `Flow::Continue` if it cannot, and has arranged otherwise.
pub static MAY_SUSPEND: Hook = Hook { purpose: "suspending a task that is being closed" };
/// What the current task waits for, or void if it only yields. The rule parks it.
pub static PAUSE: Hook = Hook { purpose: "suspending a task" };
/// Nothing. A lock or a channel is about to be used. A rule that has arranged otherwise gives `Flow::Continue`.
pub static BEFORE_TURN: Hook = Hook { purpose: "starting to use a lock or a channel" };
/// The ticket of one who waits in line, or need not. Without a rule it is awaited as any future is.
pub static AWAIT_TURN: Hook = Hook { purpose: "waiting in line" };
/// A ticket that the program is to have as a task of its own. Without a rule, it gets the ticket itself.
pub static KEEP_TURN: Hook = Hook { purpose: "keeping a place in line" };

/// Whether it is for blocking the thread. A delay is negative, and counts as 0 unless the rule raises an error.
pub static NEGATIVE_DELAY: Hook = Hook { purpose: "a negative delay" };
/// I/O whose timer has fired, before it wakes anyone.
pub static IO_ELAPSING: Hook = Hook { purpose: "a timer firing" };
/// I/O that has just been started.
pub static IO_STARTED: Hook = Hook { purpose: "starting I/O" };

/// An unfinished task to cancel.
pub static CANCEL: Hook = Hook { purpose: "cancelling a task" };
/// A scope that has just been cancelled. Without a rule, its owner is cancelled, and then the tasks in it.
pub static CANCEL_SCOPE: Hook = Hook { purpose: "cancelling a scope" };
/// A cancelled task. The rule gives whether it has cut short what the task is waiting for.
pub static INTERRUPT: Hook = Hook { purpose: "interrupting a wait" };
/// A cancelled task, and whether its wait was cut short.
pub static REMEMBER: Hook = Hook { purpose: "remembering a cancellation" };
/// A task that has returned with a mark still on it. The rule may give an error for it to end in.
pub static RETURN_MARKED: Hook = Hook { purpose: "returning while cancelled" };
/// Nothing. The rule gives what a cancellation raises.
pub static SIGNAL: Hook = Hook { purpose: "raising a cancellation" };
/// A future that is neither a task nor I/O. The rule gives whether it has taken the cancellation, or else void.
pub static CANCEL_FUTURE: Hook = Hook { purpose: "cancelling a future" };

/// A new task that has yet to be woken.
pub static CREATED: Hook = Hook { purpose: "choosing where a task runs" };
/// Nothing. A library function is about to run. The rule gives `Flow::Continue` if it has moved to another thread.
pub static ENTER_LIBRARY: Hook = Hook { purpose: "calling the library" };
/// Nothing. A task that is being closed needs the runtime, and the rule may raise an error because that has stopped.
pub static NEED_RUNTIME: Hook = Hook { purpose: "using a runtime that has stopped" };
/// Nothing. The runtime is about to forget the tasks that are left.
pub static ABANDONING: Hook = Hook { purpose: "abandoning tasks" };

/// A group whose block has ended, with a value or an error.
pub static END_GROUP: Hook = Hook { purpose: "ending a group" };

/// A coroutine that is to become a task. Without a rule, the task is queued.
pub static START_AT_ONCE: Hook = Hook { purpose: "starting a task at once" };

/// Nothing. The tasks that outlived main have ended, and the rule may raise an error.
pub static AT_EXIT: Hook = Hook { purpose: "leaving the runtime" };

/// A channel that a cancelled task is receiving from.
pub static CANCEL_RECEIVER: Hook = Hook { purpose: "cancelling a receiver" };
