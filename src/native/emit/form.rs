//! The forms that the emitters know.

use crate::syntax::{Expr, Kind};

macro_rules! forms {
    ($($(#[doc = $doc:literal])* $variant:ident $name:literal,)*) => {
        /// A form. Of those that share a name, the tree gives the first, and the walk tells the others from it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Form { $($(#[doc = $doc])* $variant,)* }

        impl Form {
            pub fn named(name: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|form| form.name() == name)
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

forms! {
    Throw "throw",
    Assert "assert",
    Choose "choose",
    /// `await_result`, which differs from `Join` only on a Rust handle.
    AwaitResult "await",
    Join "join",
    Borrow "borrow",
    Spawn "spawn",
    /// A `spawn` that a group owns. The group is its second operand.
    SpawnIn "spawn",
    Detach "detach",
    Launch "launch",
    Cancel "cancel",
    IsCancelled "cancelled?",
    Run "os/block",
    BlockOn "block-on",
    Block "block",
    Now "os/time",
    Io "os/io",
    /// I/O that gives nothing.
    Sleep "os/io",
    Yield "yield",
    Timeout "timeout",
    Shield "shield",
    Race "race",
    All "all",
    /// `all` of one list.
    AllOfList "all",
    Group "group",
    With "with",
    Atomic "atomic",
    Lock "lock",
    Semaphore "semaphore",
    Channel "channel",
    BoundedChannel "channel",
    Send "send",
    TrySend "try-send",
    Receive "recv",
    Close "close",
    Event "event",
    SetEvent "event-set",
    WaitEvent "wait",
    Notify "notify",
    NotifyAll "notify-all",
    WaitNotify "wait",
    Future "future",
    Resolve "resolve",
    Reject "reject",
    WaitFuture "wait",
}

impl Form {
    /// The form that an expression is, and its operands.
    pub fn of(expr: &Expr) -> Option<(Self, &[Expr])> {
        let Kind::Form(form, operands) = &expr.kind else { return None };
        Some((Self::named(form.name)?, operands))
    }

    /// The same, for a form that is written without its `await`.
    pub fn unawaited(expr: &Expr) -> Option<(Self, &[Expr])> {
        expr.unawaited().and_then(|(form, operands)| Some((Self::named(form.name)?, operands)))
    }

    pub fn is(self, expr: &Expr) -> bool {
        matches!(expr.kind, Kind::Form(form, _) if form.name == self.name())
    }

    /// Whether it is a call of the runtime that is then awaited.
    pub fn is_awaited(self) -> bool {
        use Form::*;
        matches!(self, Sleep | Yield | Timeout | Shield | Race | All | AllOfList | Send | Receive)
            || matches!(self, WaitEvent | WaitNotify | WaitFuture)
    }

    /// Whether its operand at an index is work, which it awaits or starts.
    pub fn takes_work(self, index: usize) -> bool {
        use Form::*;
        matches!((self, index), (Timeout, 1) | (Detach | Launch | Run | BlockOn | Shield | Race | All, _))
    }

    /// Whether merely evaluating it may need a runtime that is running.
    pub fn needs_runtime(self) -> bool {
        use Form::*;
        matches!(self, Spawn | Detach | Launch | Io | Sleep | Shield | All | AllOfList)
    }
}

/// Whether an expression may itself suspend.
pub(super) fn suspends(expr: &Expr) -> bool {
    use Form::*;
    matches!(expr.kind, Kind::AsyncFor(..) | Kind::Select(_) | Kind::Yield(_))
        || Form::of(expr)
            .is_some_and(|(form, _)| form.is_awaited() || matches!(form, AwaitResult | Join | Group | With))
}
