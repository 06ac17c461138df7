//! The questions that the runtimes answer differently. Each says what operands its rule gets.

use crate::tower::Hook;

/// A task, or I/O, and the value that it has come to.
pub static RESOLVE: Hook = Hook { purpose: "completing a task" };
/// A task, the error that it has ended in, and the scope that it belonged to or void.
pub static FAIL: Hook = Hook { purpose: "failing a task" };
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
/// Nothing. An await has got its result.
pub static AWAITED: Hook = Hook { purpose: "completing an await" };
/// What the task would wait for, or void. The running stack would suspend, and the rule may raise an error instead.
pub static DEADLINES: Hook = Hook { purpose: "polling timeouts" };
/// Nothing. The running stack, or the coroutine that it polls, would suspend. The rule may add a frame for after that.
pub static SUSPENDING: Hook = Hook { purpose: "being about to suspend" };
/// What the current task waits for, or void if it only yields. The rule parks it.
pub static PAUSE: Hook = Hook { purpose: "suspending a task" };
/// Nothing. A lock or a channel is about to be used. A rule that has arranged otherwise gives `Flow::Continue`.
pub static BEFORE_TURN: Hook = Hook { purpose: "starting to use a lock or a channel" };
/// The ticket of one who waits in line, or need not. Without a rule it is awaited as any future is.
pub static AWAIT_TURN: Hook = Hook { purpose: "waiting in line" };
/// I/O whose timer has fired, before it wakes anyone, in a program that polls several things or blocks on one.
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
