//! One execution, with an account of every step.
//!
//! ```
//! use awaitlab::explore::trace::{Act, Trace, simplest};
//! use awaitlab::explore::{Budget, Can};
//! use awaitlab::syntax::{Syntax, read};
//! use awaitlab::tower::{Settings, System};
//!
//! let text = "async fn main():\n  spawn say()\n  print(\"B\")\nasync fn say():\n  print(\"A\")\n";
//! let system = System::new(&awaitlab::models::tokio::language(), &read(text, Syntax::Await)?, Settings::default())?;
//! let Can::Yes(run) = simplest(&system, "AB", &Budget::default()) else { panic!("tokio can print it") };
//! let trace = Trace::of(&system, &run, 1000);
//! let printers: Vec<_> = (trace.steps.iter().flat_map(|step| &step.happenings))
//!     .filter(|happening| matches!(happening.act, Act::Prints(_)))
//!     .map(|happening| trace.name(happening.task.unwrap()))
//!     .collect();
//! assert_eq!(printers, ["say", "main"]);
//! # Ok::<(), awaitlab::syntax::Error>(())
//! ```

mod account;
mod locks;
mod plain;
mod sharing;
mod simplest;
mod sites;
mod stepper;

pub use self::locks::{Claim, Contest, Stage};
pub(crate) use self::plain::plain_after;
pub use self::plain::plainest;
pub use self::simplest::{simplest, simplest_ending};
pub use self::sites::Site;
pub(super) use self::sites::Sites;
pub use self::stepper::{Reachable, Stepper};
use super::{Budget, Run, Schedule, Stop};
use crate::syntax::Span;
use crate::tower::inspect::{Configuration, Member, TaskId, ThreadName, Variable, Wait, Work};
use crate::tower::{Ending, Rule, Settings, System};

/// How many steps are shown of a run that is known to go on for ever, once it has printed all that counts.
const STEPS_OF_FOREVER: usize = 24;

/// One execution, or the start of one.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The language's name.
    pub model: String,
    /// The clock and the workers.
    pub settings: Settings,
    /// The tasks that the steps made. A [`TaskId`] is an index into this.
    pub tasks: Vec<Member>,
    /// What came before the first of the steps, if they are a later part of a long run.
    pub earlier: Earlier,
    /// The state before the first step.
    pub start: Configuration,
    /// The steps.
    pub steps: Vec<Step>,
    /// What the run printed.
    pub output: String,
    /// How it ended, if that is known.
    pub ending: Option<Ending>,
    /// The picks that it made.
    pub schedule: Schedule,
    /// Whether the run goes on past the last of the steps.
    pub goes_on: bool,
    /// Whether a [later part](Self::around) would show more of it.
    pub has_more: bool,
    /// Why the run or its steps were cut short, if a limit did that.
    pub stop: Option<Stop>,
}

/// The start of a run, of which a trace has kept no more than this.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Earlier {
    /// How many steps it took.
    pub steps: usize,
    /// What it printed.
    pub output: String,
}

/// One move, and all that follows it which no other thread could observe.
#[derive(Clone, Debug)]
pub struct Step {
    /// The thread that took it, unless it is only the clock's.
    pub thread: Option<ThreadName>,
    /// What that thread took up or went on with.
    pub work: Option<Work>,
    /// How many moves were possible.
    pub moves: usize,
    /// Which of them this was.
    pub pick: u32,
    /// The rules that it applied, each once.
    pub rules: Vec<&'static Rule>,
    /// What happened, in order. There is always something.
    pub happenings: Vec<Happening>,
    /// The state that it led to.
    pub after: Configuration,
}

/// Something that a task or the runtime did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Happening {
    /// The task, unless it was the runtime.
    pub task: Option<TaskId>,
    /// The place in the source.
    pub span: Option<Span>,
    /// The rule that did it.
    pub rule: &'static Rule,
    /// What it was.
    pub act: Act,
    /// The lock that the task cannot have yet, if it is at one.
    pub contest: Option<Contest>,
}

/// What a task or the runtime can be seen to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// Takes its first step.
    Starts,
    /// Goes on where it suspended.
    Resumes,
    /// Is taken up, only to meet a cancellation.
    IsStopped,
    /// Makes a task, which is ready.
    Spawns(TaskId),
    /// Makes a task, which runs at once on this thread.
    Calls(TaskId),
    /// Makes a task ready.
    Wakes(TaskId),
    /// Cancels a task.
    Cancels(TaskId),
    /// Prints a text.
    Prints(String),
    /// Reads a top-level variable, or a field that other threads can change.
    Reads(Variable),
    /// Assigns a top-level variable or a field.
    Writes(Variable),
    /// Begins to act on a channel or a signal, or acts on a record of this kind in a library.
    Uses(&'static str, Site),
    /// Picks the branch of a race to try first, from 0.
    Tries(u32),
    /// Takes the operand of `choose` that is at this place.
    Chooses(Span),
    /// Sets a timer, with this delay.
    SetsTimer(i64),
    /// A timer fires.
    Fires(Work),
    /// Queues a microtask, for the function at this place if that is one of the program's.
    Queues(Option<Span>),
    /// Runs a callback of JavaScript's, which is at this place if it is one of the program's functions.
    Runs(Option<Span>),
    /// Takes the lock that is named at this place, or a permit.
    Acquires(Span),
    /// Gives one back.
    Releases(Span),
    /// Joins the line for one.
    LinesUp,
    /// Leaves that line without it.
    GivesUp(Span),
    /// Gives one straight to another who waits.
    HandsOver(Claim),
    /// Puts an item into the channel that real Rust names at this place.
    Sends(Span),
    /// Takes one from it.
    Receives(Span),
    /// Raises an error, which real code names.
    Throws(Option<String>),
    /// Gets an error from what it awaited in a real library, such as a cancellation.
    Meets(String),
    /// Catches an error.
    Catches(String),
    /// Suspends until something happens.
    Waits(Wait),
    /// Holds up its thread until something happens.
    Blocks,
    /// Lets this many ticks pass without suspending.
    Takes(i64),
    /// Suspends, and is ready again at once.
    Yields,
    /// Ends, with a value unless that is void or yet to come.
    Returns(Option<String>),
    /// Ends in an error, or in a cancellation if there is none.
    Fails(Option<String>),
    /// Ends the run with a value.
    Exits,
    /// Ends the run with an error or a fault.
    Aborts,
    /// Applies a rule, with none of the effects above.
    Applies,
}

impl Happening {
    /// Whether it is only the runtime's machinery, which a reader can usually do without.
    pub fn is_quiet(&self) -> bool {
        match self.act {
            Act::Applies | Act::Tries(_) | Act::Wakes(TaskId::ROOT) => true,
            Act::Starts | Act::Resumes | Act::Yields | Act::Waits(Wait::Runtime) => self.task == Some(TaskId::ROOT),
            _ => false,
        }
    }
}

impl Trace {
    /// Up to `most` steps of a run of this system.
    pub fn of(system: &System, run: &Run, most: usize) -> Self {
        Self::within(system, run, most, &Budget::default())
    }

    /// The same, with what is left of the budget that the run was found in.
    pub fn within(system: &System, run: &Run, most: usize, budget: &Budget) -> Self {
        Self::around(system, run, 0, most, budget)
    }

    /// The same for the part of a run that has the place after `step` steps, or else for its last part.
    pub fn around(system: &System, run: &Run, step: usize, most: usize, budget: &Budget) -> Self {
        let (mut stepper, budget) = (Stepper::guided(system, run.schedule.clone()), budget.afterwards());
        // Showing a step takes longer than taking it.
        stepper.hold_to(&budget.within(budget.remaining() / 4));
        let mut last = usize::MAX;
        while stepper.taken() < last && (stepper.has_room(most) || stepper.taken() <= step && stepper.make_room(most)) {
            let (picked, printed) = (stepper.trace().schedule.picks.len(), stepper.trace().output.len());
            if run.ending == Ok(Ending::Forever) && picked >= run.schedule.picks.len() && printed >= run.output.len() {
                last = last.min(stepper.taken() + STEPS_OF_FOREVER);
            }
            stepper.go_on();
        }
        let trace = Self { has_more: stepper.taken() < last && stepper.can_go_on(), ..stepper.into_trace() };
        match run.ending.clone() {
            Ok(ending) => {
                Self { output: run.output.clone(), schedule: run.schedule.clone(), ending: Some(ending), ..trace }
            }
            Err(_) if trace.ending.is_some() => trace,
            Err(stop) => Self { stop: Some(stop), ..trace },
        }
    }

    /// A task's name.
    pub fn name(&self, task: TaskId) -> &str {
        &self.tasks[task.0].name
    }

    /// The state after this many steps.
    pub fn configuration(&self, steps: usize) -> &Configuration {
        steps.checked_sub(1).map_or(&self.start, |last| &self.steps[last].after)
    }
}
