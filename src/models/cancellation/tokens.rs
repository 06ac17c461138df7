//! Cancelling by a token that is passed from call to call, as JavaScript's `AbortSignal` and C#'s `CancellationToken` are.
//!
//! The runtime knows nothing of it, so the task itself is never interrupted: only the waits that were given its token
//! fail. A `spawn` or a `launch` of a call makes a new token, and every other call is passed its caller's.

use crate::models::common::tasks::reject;
use crate::syntax::Ability;
use crate::tower::coroutine::SPAWN_CALL;
use crate::tower::{Attribute, Choice, Event, Flow, Machine, Meaning, Ref, Rest, Rule, Source, Step, Value, fault};
use crate::{hooks, record, rules};

/// As in JavaScript.
pub static ABORT_SIGNAL: Choice = Choice {
    forms: &forms(&ABORT),
    hooks: &[SPAWN_CALL.by(&CALL_WITH_TOKEN)],
    rules: &[&KEEP_TOKEN],
    ..Choice::new("cancel", "abort signal", "`cancel` aborts a signal that calls pass on, and only I/O listens to it.")
};

/// The forms, given the rule for `cancel`.
pub const fn forms(cancel: &'static Rule) -> [Meaning; 2] {
    [Meaning::new("cancel", cancel), Meaning::new("cancelled?", &READ_TOKEN)]
}

record! {
    /// A token, and its source.
    pub struct Token("a token": "cancellation token") {
        /// Whether it has been cancelled.
        is_cancelled: bool,
        ..
        /// The futures that fail when it is, oldest first.
        waits: Rest<Ref>,
    }
}

hooks! {
    /// A task that has a token wants a permit. Without a rule, neither locks nor channels take tokens.
    pub ACQUIRE(permits: Value, token: Token) = "waiting for a lock with a token";
}

/// The token that a task passes on.
static PASSED: Attribute<Option<Ref>> = Attribute::inherited("token");
/// The token that was made for a task. What the task started may still hold it after the task has ended.
static OWN: Attribute<Option<Ref>> = Attribute::for_good("own token");

rules! {
    /// Makes a call with a new token. Mirrors `new AbortController()` and `new CancellationTokenSource()`.
    pub CALL_WITH_TOKEN = "call-with-token", Shared, |m, function: Value, arguments: Vec<Value>| {
        Token::renew(m);
        m.call(function, &arguments)
    }

    /// Keeps a new token with the task that the call gave, and gives the caller its own back.
    pub KEEP_TOKEN = "keep-token", Shared, |m, outer: Option<Ref>| {
        let token = m.update(&PASSED, m.current(), |passed| std::mem::replace(passed, outer));
        m.as_task(m.input?).into_iter().for_each(|task| m.set(&OWN, task, token));
        Ok(Flow::Pass)
    }

    /// Reads the token. Mirrors `signal.aborted` and `IsCancellationRequested`.
    READ_TOKEN = "read-token", Shared, |m| { Flow::give(Token::of_io(m).is_some_and(|token| token.is_cancelled().get(m))) }

    /// Clears each timer that listens to a signal and rejects its promise, oldest first. Mirrors "signal abort" in the
    /// DOM standard.
    ABORT = "abort", Shared, |m, task: Value| {
        for io in Token::cancel(m, task)? {
            m.withdraw(io);
            reject(m, io, Value::Cancelled)?;
        }
        Flow::DONE
    }
}

impl Token {
    /// Whether this program passes tokens.
    pub fn is_passed(m: &Machine) -> bool {
        m.may(Ability::Cancel) && m.answers(&SPAWN_CALL)
    }

    /// The token that the running task gives to I/O. Main has none.
    pub fn of_io(m: &mut Machine) -> Option<Self> {
        Self::is_passed(m).then(|| m.get(&PASSED, m.current()))?.map(Self)
    }

    /// The one that it gives to locks and channels.
    pub fn of_turn(m: &mut Machine) -> Option<Self> {
        Self::of_io(m).filter(|_| m.answers(&ACQUIRE))
    }

    /// Has the running task pass a new token on, until the frames that are added next have given the task that it is for.
    pub fn renew(m: &mut Machine) {
        let token = Self::new(m, false);
        let outer = m.update(&PASSED, m.current(), |passed| passed.replace(token.0));
        m.then(&KEEP_TOKEN, outer);
    }

    /// Cancels a task's own token, and gives the futures that are to fail.
    pub fn cancel(m: &mut Machine, operand: Value) -> Step<Vec<Ref>> {
        if m.as_future(operand).is_none() {
            return m.wrong("a task", operand);
        }
        let Some((task, token)) = m.as_task(operand).and_then(|task| Some((task, Self(m.get(&OWN, task)?)))) else {
            return fault("this task has no token of its own; start it with `spawn` or `launch` of a function's call");
        };
        if !m.is_settled(task) {
            m.note_requested_stop(task);
            m.note(Event::Cancelled(task));
        }
        token.is_cancelled().set(m, true);
        Ok(token.take_pending(m))
    }

    /// Has a future fail if the token is cancelled before that settles.
    pub fn register(self, m: &mut Machine, wait: Ref) {
        self.waits().push(m, wait);
        self.take_pending(m).into_iter().for_each(|pending| self.waits().push(m, pending));
    }

    fn take_pending(self, m: &mut Machine) -> Vec<Ref> {
        self.waits().take_all(m).into_iter().filter(|&wait| !m.is_settled(wait)).collect()
    }
}

/// Starts a wait that is given a token, if there is one. If that has been cancelled, the wait has failed already.
pub fn start_with(m: &mut Machine, token: Option<Token>, start: impl FnOnce(&mut Machine) -> Step<Ref>) -> Step<Ref> {
    let Some(token) = token else { return start(m) };
    if token.is_cancelled().get(m) {
        let failed = m.new_future(Source::Promise);
        return reject(m, failed, Value::Cancelled).map(|()| failed);
    }
    start(m).inspect(|&wait| token.register(m, wait))
}
