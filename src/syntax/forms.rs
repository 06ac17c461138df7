//! The forms whose meaning is up to the language, and how each is written.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

/// How a form is written. A language gives it meaning, by its name.
#[derive(Debug, PartialEq, Eq)]
pub struct Form {
    /// Its name in an s-expression.
    pub name: &'static str,
    /// How many operands it takes.
    pub operands: RangeInclusive<usize>,
    /// Whether the last operand is evaluated inside the form, by its rule, and not before it.
    pub encloses: bool,
    /// Whether its operands are work that it awaits or starts, so that a call among them is the form's to run.
    pub takes_work: bool,
    /// How pseudocode writes it.
    pub spelling: Spelling,
    /// What it makes possible.
    pub abilities: &'static [Ability],
}

/// Something that a form makes possible, and that rules need not allow for in a program that has no such form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Work is cut short at a deadline.
    TimeOut,
    /// A task waits for several pieces of work at once.
    Branch,
    /// A block owns the tasks that are spawned in it.
    Group,
    /// A task has a handle, which another can wait for.
    Spawn,
    /// A thread is held for a time.
    Block,
    /// A thread is held until work is done.
    BlockOn,
    /// A task waits on something that no timer or other task has to refer to.
    Strand,
    /// Code runs as a stack is dropped.
    CleanUp,
    /// The program cancels a task.
    Cancel,
}

impl Ability {
    /// Every one.
    pub const ALL: [Self; 9] = [TimeOut, Branch, Group, Spawn, Self::Block, BlockOn, Strand, CleanUp, Cancel];
}

/// How pseudocode writes a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `name(a, b)`.
    Call(&'static str),
    /// `a.name(b)`.
    Method(&'static str),
    /// `await name(a, b)`. Without `await` it gives work to await: see [`Expr::unawaited`](super::Expr::unawaited).
    AwaitedCall(&'static str),
    /// `await a.name(b)`. Without `await` it gives work to await: see [`Expr::unawaited`](super::Expr::unawaited).
    AwaitedMethod(&'static str),
    /// `name a`.
    Prefix(&'static str),
    /// `name a, b` on a line of its own.
    Statement(&'static str),
    /// `name a:`, with the last operand as an indented block.
    Block(&'static str),
}

impl Spelling {
    /// The word that stands for the form.
    pub fn word(self) -> &'static str {
        match self {
            Call(word) | Method(word) | AwaitedCall(word) | AwaitedMethod(word) => word,
            Prefix(word) | Statement(word) | Block(word) => word,
        }
    }

    /// Whether the first operand stands before a dot.
    pub fn is_method(self) -> bool {
        matches!(self, Method(_) | AwaitedMethod(_))
    }

    /// Whether `await` is part of the spelling.
    pub fn is_awaited(self) -> bool {
        matches!(self, AwaitedCall(_) | AwaitedMethod(_))
    }
}

impl Form {
    /// A form whose operands are all evaluated first.
    pub const fn new(name: &'static str, operands: RangeInclusive<usize>, spelling: Spelling) -> Self {
        Self { name, operands, encloses: false, takes_work: false, spelling, abilities: &[] }
    }

    /// The same form, with its last operand evaluated inside it.
    pub const fn enclosing(self) -> Self {
        Self { encloses: true, ..self }
    }

    /// The same form, with operands that are work.
    pub const fn taking_work(self) -> Self {
        Self { takes_work: true, ..self }
    }

    /// The same form, which makes these possible.
    pub const fn able_to(self, abilities: &'static [Ability]) -> Self {
        Self { abilities, ..self }
    }
}

use Ability::{BlockOn, Branch, Cancel, CleanUp, Group, Spawn, Strand, TimeOut};
use Spelling::*;

static STANDARD: [Form; 42] = [
    Form::new("throw", 1..=1, Statement("throw")),
    Form::new("throw-in", 2..=2, Call("throw_in")),
    Form::new("await", 1..=1, Call("await_result")).taking_work(),
    Form::new("join", 1..=1, Prefix("await")).taking_work(),
    Form::new("spawn", 1..=1, Prefix("spawn")).able_to(&[Spawn]),
    Form::new("timeout", 2..=2, AwaitedCall("timeout")).enclosing().taking_work().able_to(&[TimeOut]),
    Form::new("cancel", 1..=1, Method("cancel")).able_to(&[Cancel]),
    Form::new("cancelled?", 0..=0, Call("cancelled")),
    Form::new("os/block", 1..=1, Call("run")),
    Form::new("os/io", 2..=2, Call("io")),
    Form::new("os/time", 0..=0, Call("now")),
    Form::new("os/start-soon", 1..=1, Call("start_soon")),
    Form::new("os/start-later", 2..=2, Call("start_later")),
    Form::new("race", 1..=usize::MAX, AwaitedCall("race")).taking_work().able_to(&[Branch]),
    Form::new("all", 1..=usize::MAX, AwaitedCall("all")).taking_work().able_to(&[Branch]),
    Form::new("group", 1..=1, Block("group")).enclosing().able_to(&[Group]),
    Form::new("detach", 1..=1, Prefix("detach")).enclosing().taking_work(),
    Form::new("shield", 1..=1, AwaitedCall("shield")).enclosing().taking_work(),
    Form::new("borrow", 1..=1, Prefix("borrow")),
    Form::new("lock", 0..=0, Call("Lock")).able_to(&[Strand]),
    Form::new("with", 2..=2, Block("with")).enclosing().able_to(&[CleanUp]),
    Form::new("channel", 0..=1, Call("Channel")).able_to(&[Strand]),
    Form::new("send", 2..=2, AwaitedMethod("send")),
    Form::new("recv", 1..=1, AwaitedMethod("recv")),
    Form::new("event", 0..=0, Call("Event")).able_to(&[Strand]),
    Form::new("event-set", 1..=1, Method("set")),
    Form::new("notify", 0..=0, Call("Notify")).able_to(&[Strand]),
    Form::new("notify-all", 1..=1, Method("notify_all")),
    Form::new("wait", 1..=1, AwaitedMethod("wait")),
    Form::new("yield", 0..=0, AwaitedCall("yield")),
    Form::new("block", 1..=1, Call("block")).able_to(&[Ability::Block]),
    Form::new("block-on", 1..=1, Call("block_on")).enclosing().taking_work().able_to(&[BlockOn]),
    Form::new("assert", 1..=2, Statement("assert")),
    Form::new("semaphore", 1..=1, Call("Semaphore")).able_to(&[Strand]),
    Form::new("future", 0..=0, Call("Future")).able_to(&[Strand]),
    Form::new("resolve", 2..=2, Method("resolve")),
    Form::new("reject", 2..=2, Method("reject")),
    Form::new("close", 1..=1, Method("close")),
    Form::new("try-send", 2..=2, Method("try_send")),
    Form::new("choose", 1..=usize::MAX, Call("choose")),
    Form::new("launch", 1..=1, Call("launch")).enclosing().taking_work().able_to(&[Spawn]),
    Form::new("atomic", 1..=1, Block("atomic")).enclosing(),
];

/// The forms that no program names, and that its statements come down to.
static INTERNAL: [Form; 2] = [
    Form::new("recv-next", 1..=1, Block("async for")),
    Form::new("select", 1..=usize::MAX, Block("select")).taking_work().able_to(&[Branch]),
];

impl Form {
    /// The form of this name that awaitlab comes with.
    pub fn standard(name: &str) -> Option<&'static Self> {
        STANDARD.iter().chain(&INTERNAL).find(|form| form.name == name)
    }
}

/// The forms that the readers know: the standard ones, and any that another crate adds.
#[derive(Clone, Debug)]
pub struct Grammar {
    forms: Vec<&'static Form>,
    /// The words that pseudocode has for them.
    words: FxHashSet<&'static str>,
}

impl Default for Grammar {
    fn default() -> Self {
        Self { forms: STANDARD.iter().collect(), words: STANDARD.iter().map(|form| form.spelling.word()).collect() }
    }
}

impl Grammar {
    /// Adds a form.
    pub fn add(&mut self, form: &'static Form) {
        self.forms.push(form);
        self.words.insert(form.spelling.word());
    }

    /// Whether any form is spelt with a word.
    pub(super) fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// The form that passes a test. Of several, the one added last.
    pub(super) fn find(&self, test: impl Fn(&Form) -> bool) -> Option<&'static Form> {
        self.forms.iter().copied().rfind(|form| test(form))
    }

    /// Every form.
    pub fn forms(&self) -> &[&'static Form] {
        &self.forms
    }
}
