//! One step of one thread, and the words in which rules steer it.

use std::mem;

use super::canonical::Part;
use super::code::Op;
use super::lc::{Allowance, FAULT};
use super::stack::{Frame, Work};
use super::state::Activation;
use super::{Abrupt, Flow, Object, Operands, Ref, Rule, Sharing, Stack, State, Step, System, Thread, Trait};
use super::{Caveats, Note, Value, fault};
use crate::syntax::{Ability, Span, deeper};

/// How many calls and rounds of loops a step may make, so that an endless loop still passes through states.
const FUEL: isize = 4096;
/// How deep rules may apply one another within a step.
const MOST_NESTED_RULES: u32 = 100_000;

/// How much a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// One instruction or one rule.
    Full,
    /// That, and all that follows which no other thread could observe.
    Collapsed,
}

/// What steps did, apart from changing the state.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// What happened, in order.
    pub events: Vec<Event>,
    /// What a watching system noticed, each with the task or the error that it is about.
    pub(crate) notes: Vec<(Note, Option<Value>)>,
    /// Where the last error that it saw observed had arisen.
    pub(crate) observed: Option<Span>,
    /// Each place at which it saw a cancellation unwind a doomed task.
    pub(crate) unwound: Vec<(Ref, Span)>,
    /// The changeable objects that were read or written.
    pub(crate) touched: Vec<(Ref, Part)>,
    /// Whether they did more to another task than start, join or wake it, or ended main with a task not joined.
    pub(crate) meddled: bool,
    /// Whether they depended on the order of a [roll](super::Roll).
    pub(crate) reads_order: bool,
    /// Whether they printed, or used a shared top-level variable.
    pub(crate) visible: bool,
    /// Whether they did something that every other step depends on.
    pub(crate) affects_all: bool,
    /// Whether the last one only took up a task that has had a thread to itself since it was ready.
    pub(crate) only_resumed: bool,
    /// Whether they set a timer.
    pub(crate) timed: bool,
    /// Roughly, the calls, rounds of loops and words of memory that they took.
    pub(crate) work: usize,
    /// Whether one was given up, because a value was too large to make.
    pub too_large: bool,
    /// What they did that a model of real code can only stand in for.
    pub caveats: Caveats,
    /// What a budget allows them. Running out of that gives a step up in the same way.
    pub(crate) allowance: Allowance,
    /// Whether to leave out who applied each rule, and where.
    pub(crate) is_terse: bool,
    /// Whether to pass over waits that make no difference, which gives steps that no schedule has.
    pub(crate) is_hasty: bool,
}

impl Effects {
    pub(crate) fn terse() -> Self {
        Self { is_terse: true, ..Self::default() }
    }

    /// Forgets everything, and keeps the room.
    pub fn clear(&mut self) {
        let Self {
            events,
            notes,
            observed,
            unwound,
            touched,
            meddled,
            reads_order,
            visible,
            affects_all,
            only_resumed,
            timed,
            work,
            too_large,
            caveats,
            allowance,
            is_terse: _,
            is_hasty: _,
        } = self;
        events.clear();
        notes.clear();
        unwound.clear();
        touched.clear();
        (*observed, *meddled, *visible, *affects_all, *only_resumed, *timed, *work, *too_large) = Default::default();
        (*reads_order, *caveats) = Default::default();
        allowance.shortage = None;
    }

    pub(super) fn touch(&mut self, objects: impl IntoIterator<Item = Ref>) {
        self.touched.extend(objects.into_iter().map(|object| (object, Part::Outside)));
    }

    /// The rules that were applied, in order.
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.events.iter().filter_map(|event| if let Event::Applied { rule, .. } = event { Some(*rule) } else { None })
    }
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A rule was applied.
    Applied {
        /// The rule.
        rule: &'static Rule,
        /// The task that was running, if any.
        task: Option<Ref>,
        /// Where that task was in the source.
        span: Option<Span>,
    },
    /// A task was made.
    Created(Ref),
    /// A task became ready.
    Woken(Ref),
    /// A task suspended.
    Parked(Ref),
    /// A task ended.
    Finished(Ref),
    /// A cancellation reached a task.
    Cancelled(Ref),
    /// This many bytes were added to the output.
    Printed(usize),
    /// A top-level variable that can change was read: its number, and its value.
    Read(u32, Value),
    /// A top-level variable was assigned, after its definition.
    Wrote(u32, Value),
    /// A handler took an error.
    Caught(Value),
    /// Real code assigned an attribute: the literal that is its name, and the value.
    Stored(u32, Value),
    /// An await in real code raised what a library gave it, such as a cancellation.
    Met(Value),
    /// Real code raised an exception.
    Raised(Value),
    /// This exception ends its process.
    Fatal(Value),
    /// A task took a lock, or a permit of a semaphore.
    Acquired(Ref),
    /// It gave one back.
    Released(Ref),
    /// It joined the line for a lock, or for something else that is waited for in turn.
    LinedUp {
        /// What it waits for.
        line: Ref,
        /// What stands for it there.
        ticket: Ref,
        /// The call of the function that it is in.
        caller: Option<Span>,
    },
    /// A lock or a permit was handed to the one with this ticket.
    Handed(Ref),
    /// The one with this ticket stopped waiting, and did not get what it waited for.
    Left(Ref),
    /// The next task or thread that real code makes is for this coroutine or function.
    NamedAfter(Value),
    /// A job joined the queue: its rule, and its first operand.
    Queued(&'static Rule, Value),
    /// The loop runs this callback.
    Runs(Value),
    /// The coroutine of a real task returned.
    Returned(Value),
    /// It raised an error.
    Failed(Value),
    /// A call gave a coroutine, or real Rust made the future of an async function or block.
    Made(Ref),
    /// It polled a future, which may be the outermost of its task.
    Polls(Ref, bool),
    /// It put an item into a channel.
    Enqueued,
    /// It took one out.
    Dequeued,
    /// One that it was polling took an item from a channel.
    Received(Ref),
    /// It dropped one that had got to a place, and not ended.
    Abandoned(Ref, Span),
    /// Its task is about to wait: at an object of some kind, or else for a task, or else for time to pass.
    Awaits(Value, Value),
    /// A timer was set.
    TimerSet {
        /// The first operand of its job, if that is an object.
        subject: Option<Ref>,
        /// How many ticks it waits.
        delay: i64,
    },
}

/// A state in the middle of a step, as a rule sees it.
pub struct Machine<'a> {
    /// The value or error that the frame above gave to the rule being applied.
    pub input: Result<Value, Value>,
    pub(super) system: &'a System,
    pub(super) state: &'a mut State,
    pub(super) effects: &'a mut Effects,
    pub(super) grain: Grain,
    /// The running thread, less its top activation.
    pub(super) thread: Thread,
    pub(super) top: Activation,
    pub(super) fuel: isize,
    /// The task that this step last made or parked.
    pub(super) in_hand: Option<Ref>,
    /// Whether a Rust library has said that this step has done nothing yet that another thread could see.
    pub(super) has_had_turn: bool,
    nesting: u32,
}

impl<'a> Machine<'a> {
    /// Lets the thread at this index take a step.
    pub(super) fn step(system: &'a System, state: &'a mut State, index: usize, grain: Grain, effects: &'a mut Effects) {
        let mut thread = mem::take(&mut state.threads[index]);
        let top = thread.activations.pop().unwrap_or_default();
        let input = Ok(Value::Void);
        let mut m = Machine {
            input,
            system,
            state,
            effects,
            grain,
            thread,
            top,
            fuel: FUEL,
            in_hand: None,
            has_had_turn: false,
            nesting: 0,
        };
        m.effects.only_resumed = false;
        m.run();
        m.effects.work += (FUEL - m.fuel) as usize + 1;
        if m.top.stack.frames.is_empty() {
            m.effects.only_resumed = false;
            m.state.threads.remove(index);
        } else {
            m.thread.activations.push(m.top);
            m.state.threads[index] = m.thread;
        }
    }

    fn run(&mut self) {
        let mut first = true;
        while let Some(frame) = self.top.stack.frames.last() {
            let is_spent = (self.grain == Grain::Full || self.fuel <= 0) && !self.is_in_atomic_library();
            if !first && (is_spent || self.thread.branches > 0) {
                return;
            }
            let flow = match frame.work {
                Work::Rule(rule) if first || self.is_local(rule) => self.apply_top_frame(rule),
                Work::Rule(_) => return,
                Work::Code(_) => match self.execute(first) {
                    Ok(true) => Ok(()),
                    Ok(false) => return,
                    Err(abrupt) => Err(abrupt),
                },
            };
            match flow {
                Ok(()) => {}
                Err(Abrupt::Raise(error)) => self.top.stack.input = Some(Err(error)),
                // Ending the run is a step of its own, since other threads can print before it.
                Err(Abrupt::Fault(message)) => {
                    let message = self.allocate(Object::Str(message.into()));
                    self.then(&FAULT, message);
                }
                Err(Abrupt::TooLarge) => return self.effects.too_large = true,
            }
            while self.top.stack.frames.is_empty() && !self.thread.activations.is_empty() {
                self.take_activation();
            }
            if self.state.ending.is_some() {
                return;
            }
            first = false;
        }
    }

    fn is_in_atomic_library(&self) -> bool {
        let code = &self.system.code;
        code.has_atomic_libraries && self.top.stack.pc().is_some_and(|pc| code.spans[pc as usize].is_in_library())
    }

    fn is_local(&self, rule: &'static Rule) -> bool {
        let operands = self.top.stack.values_of(self.top.stack.frames.len() - 1);
        match self.system.replaced(rule).sharing {
            Sharing::Local => true,
            Sharing::Settled => operands.first().and_then(|&future| self.peek(future)?.future()?.result).is_some(),
            Sharing::Unless(test) => test(self, operands),
            Sharing::Shared => false,
        }
    }

    fn apply_top_frame(&mut self, rule: &'static Rule) -> Step<()> {
        let operands = self.top.stack.close();
        let input = self.top.stack.input.take().unwrap_or(Ok(Value::Void));
        self.input = input;
        self.fuel -= 1;
        match self.apply_to(rule, &operands)? {
            Flow::Give(value) => self.top.stack.input = Some(Ok(value)),
            Flow::Pass => self.top.stack.input = Some(input),
            Flow::Continue => {}
        }
        Ok(())
    }

    /// Takes the top activation off the thread, which goes on with the one below.
    pub(super) fn take_activation(&mut self) -> Activation {
        mem::replace(&mut self.top, self.thread.activations.pop().unwrap_or_default())
    }

    /// Runs a stack on this thread, above the present one.
    pub(super) fn activate(&mut self, owner: Ref, stack: Stack) {
        let below = mem::replace(&mut self.top, Activation { owner: Some(owner), stack });
        if !below.stack.frames.is_empty() {
            self.thread.activations.push(below);
        }
    }

    #[inline]
    pub(super) fn record(&mut self, rule: &'static Rule) {
        let (task, span) = if self.effects.is_terse { (None, None) } else { (self.running_task(), self.span()) };
        self.effects.events.push(Event::Applied { rule, task, span });
    }
}

/// Applying rules.
impl Machine<'_> {
    /// Applies a rule now, as part of this step.
    pub fn apply(&mut self, rule: &'static Rule, operands: impl Operands) -> Step {
        self.apply_to(rule, &operands.values())
    }

    fn apply_to(&mut self, rule: &'static Rule, operands: &[Value]) -> Step {
        if self.nesting > MOST_NESTED_RULES {
            return fault(format!("the rule `{}` leads back to itself without end", rule.name));
        }
        let rule = self.system.replaced(rule);
        self.record(rule);
        self.nesting += 1;
        let step =
            if self.nesting > 4 { deeper(|| (rule.apply)(self, operands)) } else { (rule.apply)(self, operands) };
        self.nesting -= 1;
        step
    }

    /// Adds a frame that applies a rule, as a step of its own, to whatever comes back to it.
    pub fn then(&mut self, rule: &'static Rule, operands: impl Operands) {
        self.top.stack.push(rule, operands);
    }

    /// Lets the scheduler pick a number below `branches`, and applies a rule with that as its input.
    pub fn choose(&mut self, branches: usize, rule: &'static Rule, operands: impl Operands) -> Step {
        self.then(rule, operands);
        self.thread.branches = if branches > 1 { branches as u32 } else { 0 };
        Flow::give(0)
    }

    /// Says what a rule has done, for traces. It changes nothing.
    pub fn note(&mut self, event: Event) {
        self.effects.events.push(event);
    }

    /// Says that the running task has joined a line, for traces.
    pub(crate) fn note_in_line(&mut self, line: Ref, ticket: Ref) {
        if !self.effects.is_terse {
            self.note(Event::LinedUp { line, ticket, caller: self.caller() });
        }
    }

    /// Where the running task has called the innermost of the program's own functions that it is in.
    fn caller(&self) -> Option<Span> {
        let (code, mut places) = (&self.system.code, Vec::new());
        for Activation { owner, stack } in [&self.top].into_iter().chain(self.thread.activations.iter().rev()) {
            let calls = (0..stack.frames.len()).rev().filter_map(|index| stack.reached(index, code));
            let own = calls.map(|(_, pc)| code.span_before(pc)).filter(|span| !span.is_in_library());
            places.extend(own.take(2));
            if owner.is_some_and(|owner| self.state.task(owner).is_some()) {
                break;
            }
        }
        places.get(1).copied()
    }

    /// The fault for a value that is not what was expected.
    pub fn wrong<T>(&self, expected: &str, found: Value) -> Step<T> {
        let wants_work = ["task", "coroutine", "async", "await"].iter().any(|word| expected.contains(word));
        let lacks_await = self.is_awaitable(found) && !wants_work;
        let found = if lacks_await { self.describe_unawaited(found) } else { self.describe_misfit(expected, found) };
        fault(format!("expected {expected}, found {found}"))
    }
}

/// Looking around.
impl<'s> Machine<'s> {
    /// Whether one of the language's choices declares a trait.
    pub fn has(&self, wanted: &'static Trait) -> bool {
        self.system.note_question(wanted);
        self.system.traits.contains(&wanted)
    }

    /// Whether any frame in this program can play a role.
    pub fn is_played(&self, role: &'static Trait) -> bool {
        self.system.roles.iter().any(|&(own, _)| own == role)
    }

    /// A test of whether a rule's frames play a role.
    pub fn plays(&self, role: &'static Trait) -> impl Fn(&Rule) -> bool + use<'s> {
        let system = self.system;
        move |rule| system.plays(role, rule)
    }

    /// False only if no form in the program has an ability, so that a rule can skip what only such a form could notice.
    /// That must change no outcome, and a system [without shortcuts](System::without_shortcuts) never says so.
    pub fn may(&self, ability: Ability) -> bool {
        self.system.code.may(ability)
    }

    /// Whether the search assumes that tasks are only started, woken and joined, and that every run ends.
    /// It starts again without that if a step does more, or if a rule [says so](Self::break_trust).
    pub fn is_trusted(&self) -> bool {
        self.state.unjoined.is_some() && !self.system.is_loose
    }

    /// Says that something has happened which a [trusting](Self::is_trusted) search assumed would not.
    pub fn break_trust(&mut self) {
        self.effects.meddled = true;
    }

    /// Says that every other step depends on this one.
    pub fn concerns_all(&mut self) {
        self.effects.affects_all = true;
    }

    /// Does something that, if a condition holds, no other thread could tell from its being done later.
    pub fn unobserved_if<T>(&mut self, condition: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let (touched, done) = (self.effects.touched.len(), work(self));
        if condition {
            self.effects.touched.truncate(touched);
        }
        done
    }

    /// The running stack.
    pub fn stack(&mut self) -> &mut Stack {
        &mut self.top.stack
    }

    /// The frames that apply rules inside the running function, with their operands, innermost first.
    pub fn enclosing_rules(&self) -> impl Iterator<Item = (&'static Rule, &[Value])> {
        let (stack, code) = (&self.top.stack, &self.system.code);
        let own = stack.frames.iter().rev().map_while(|frame| match frame.work {
            Work::Code(pc) => code.unit_at(pc).block.as_ref().map(|_| 0),
            Work::Rule(_) => Some(1),
        });
        stack.rules().take(own.sum())
    }

    /// The rule that will get what the running rule gives, if no code comes between but the end of a block.
    pub fn next_rule(&self) -> Option<&'static Rule> {
        match self.top.stack.frames[..] {
            [.., Frame { work: Work::Rule(rule), .. }, Frame { work: Work::Code(pc), .. }] => {
                matches!(self.system.code.ops[pc as usize], Op::Return).then_some(rule)
            }
            _ => None,
        }
    }

    /// Where the running stack is in the source.
    pub fn span(&self) -> Option<Span> {
        self.system.span_of(&self.top.stack)
    }

    /// Whether the running stack is inside a function, as opposed to the top level.
    pub(crate) fn is_in_a_function(&self) -> bool {
        let (stack, code) = (&self.top.stack, &self.system.code);
        (0..stack.frames.len())
            .filter_map(|at| stack.reached(at, code))
            .any(|(unit, _)| code.units[unit].name.is_some())
    }

    /// Adds an object to the store.
    pub fn allocate(&mut self, object: Object) -> Ref {
        self.state.heap.add(object)
    }

    /// The object that a value is, for a look at something about it that no other thread can change.
    pub fn peek(&self, value: Value) -> Option<&Object> {
        self.state.heap.get(value)
    }

    /// An object, to read or change. Other threads' steps are ordered around this one if they can reach it.
    pub fn object(&mut self, object: Ref) -> &mut Object {
        self.effects.touch([object]);
        &mut self.state.heap[object]
    }

    pub(super) fn fields(&mut self, record: Ref) -> &mut Vec<Value> {
        match self.object(record) {
            Object::Record(_, fields) => fields,
            other => panic!("a rule took {other:?} for a record"),
        }
    }

    /// The untyped fields of a record of this kind, for one that has no [type](crate::record). Anything else is a fault.
    pub fn record_of(&mut self, kind: &str, value: Value) -> Step<&mut Vec<Value>> {
        let Some(record) = value.reference().filter(|_| self.kind(value) == kind) else {
            return self.wrong(&super::lc::with_article(kind), value);
        };
        match self.object(record) {
            Object::Record(_, fields) => Ok(fields),
            _ => fault(format!("a {kind} is not a record")),
        }
    }
}
