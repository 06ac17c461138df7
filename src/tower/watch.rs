//! Notices what a run lets slip: errors, calls, tasks and clean-up that come to nothing without anyone being told.
//!
//! Only a [watching](System::watching) system keeps the books for this, since they make states differ. It has the
//! same moves and outcomes as any other, so one schedule fits both.

use super::canonical::references;
use super::code::Op;
use super::exn::MIXED;
use super::lc::SHIFT;
use super::{Effects, Ending, Fault, Future, Machine, Object, Ref, Source, State, System, Value};
use crate::syntax::Span;

/// The kind of record that an error travels in: its value, and where it arose until it is observed.
const ERROR: &str = "watched error";

/// Something that went unnoticed, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Note {
    /// What it is.
    pub lapse: Lapse,
    /// Where the error arose, the call, the function that the task began with, or the `try`.
    pub span: Span,
}

/// A kind of thing that can go unnoticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lapse {
    /// An assertion of a real program failed. That raises an exception, which may well be lost.
    FailedAssertion,
    /// An error reached no handler, became no `Err` struct, and did not end the run.
    UnobservedError,
    /// A call gave a coroutine that nothing started, or a sleep that nothing waited for.
    NeverAwaited,
    /// A task did not reach the end of its function, though the program never asked for it to be cancelled.
    CutOff(Cause),
    /// A cancellation came out of a `finally` clause.
    CleanUpCancelled,
    /// The run ended before a `finally` clause did.
    CleanUpSkipped,
}

/// Why a task is cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The program ends.
    Exit,
    /// Its handle is dropped.
    DroppedHandle,
    /// Nothing refers to it any more, and it is collected.
    Collected,
    /// The function that started it ends.
    ScopeEnd,
}

/// What is to be said of a task if it does not reach the end of its function. The number is where that begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fate {
    #[default]
    Unwatched,
    Running(u32),
    Doomed(u32, Cause),
}

/// What a system watches for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watch {
    pub on: bool,
    /// Whether each `try` is left once for each time that it is entered, which `shift` can undo.
    counts_guards: bool,
    /// The note that ends a run, so that a search for an ending finds it.
    until: Option<Note>,
}

impl Note {
    /// How a run of a system that watches [until](System::watching_until) this note ends there.
    pub(crate) fn ending(self) -> Ending {
        Ending::Fault(Fault { span: self.span, message: String::new(), within: None })
    }
}

impl System {
    /// The same system, keeping the books from which a search learns its [`Note`]s.
    pub fn watching(self) -> Self {
        let shifts = self.code.ops.iter().any(|op| matches!(op, Op::Form(rule, _) if *rule == &SHIFT));
        Self { watch: Watch { on: true, counts_guards: !shifts, until: None }, ..self }
    }

    pub(crate) fn unwatched(self) -> Self {
        Self { watch: Watch::default(), ..self }
    }

    pub(crate) fn watching_until(self, note: Note) -> Self {
        let system = self.watching();
        Self { watch: Watch { until: Some(note), ..system.watch }, ..system }
    }

    /// Adds the notes that a state shows to those of the steps that led to it. It takes a pass over the store.
    #[inline]
    pub(crate) fn take_stock(&self, state: &mut State, effects: &mut Effects) {
        if !self.watch.on {
            return;
        }
        let exited = matches!(state.ending, Some(Ending::Value(_) | Ending::Error(_)));
        self.note_losses(state, exited, effects);
        if exited {
            state.tasks.iter().for_each(|&task| effects.notes.extend(self.cut_off(state, task)));
            effects.notes.extend(state.guards.iter().map(|&pc| (self.note(Lapse::CleanUpSkipped, pc), None)));
        }
        if let Some(wanted) = self.watch.until.filter(|&wanted| effects.notes.iter().any(|&(note, _)| note == wanted)) {
            (state.ending, effects.affects_all) = (Some(wanted.ending()), true);
        }
    }

    /// Notes the errors and calls that nothing will see to. Those of a task that the exit cuts off are not its fault.
    fn note_losses(&self, state: &State, exited: bool, effects: &mut Effects) {
        let mut live = None;
        for (index, object) in state.heap.objects.iter().enumerate() {
            let (lapse, pc, subject) = match object {
                Object::Coroutine(coroutine) => (Lapse::NeverAwaited, coroutine.call, None),
                Object::Record(ERROR, fields) => match fields[..] {
                    [error, Value::Int(pc)] => (Lapse::UnobservedError, Some(pc as u32), Some(error)),
                    _ => continue,
                },
                _ => continue,
            };
            let Some(pc) = pc else { continue };
            let live = live.get_or_insert_with(|| match exited {
                true => {
                    let mut roots = state.tasks.clone();
                    state.threads.iter().for_each(|thread| references(&thread.activations, &self.code, &mut roots));
                    self.reachable(state, roots)
                }
                false => self.live(state),
            });
            effects.notes.extend((!live[index]).then(|| (self.note(lapse, pc), subject)));
        }
    }

    fn cut_off(&self, state: &State, task: Ref) -> Option<(Note, Option<Value>)> {
        let (entry, cause) = match state.task(task)?.fate {
            Fate::Unwatched => return None,
            Fate::Running(entry) => (entry, Cause::Exit),
            Fate::Doomed(entry, cause) => (entry, cause),
        };
        Some((self.note(Lapse::CutOff(cause), entry), Some(task.into())))
    }

    fn note(&self, lapse: Lapse, next: u32) -> Note {
        Note { lapse, span: self.code.span_before(next) }
    }
}

/// What rules tell a watching system. To any other, these do nothing.
impl Machine<'_> {
    /// The value of an error that the program is about to see. A rule must not look into an error in any other way.
    pub fn observe(&mut self, error: Value) -> Value {
        let error = self.unmixed(error);
        match error.reference().map(|record| &mut self.state.heap[record]) {
            Some(Object::Record(ERROR, fields)) => {
                if let Some(Value::Int(pc)) = fields.drain(1..).next() {
                    self.effects.observed = Some(self.system.code.span_before(pc as u32));
                }
                fields[0]
            }
            _ => error,
        }
    }

    /// The value of an error, for a handler that may yet let it past.
    pub(super) fn glimpse(&self, error: Value) -> Value {
        if let Some(Object::Record(ERROR, fields)) = self.peek(error) { fields[0] } else { error }
    }

    /// Says that a task is about to be stopped, though the program did not ask for that.
    pub fn note_forced_stop(&mut self, task: Ref, cause: Cause) {
        if let Fate::Running(entry) = self.task(task).fate {
            self.task(task).fate = Fate::Doomed(entry, cause);
        }
    }

    /// Says that the program has asked for a task to be stopped, unless that is doomed already.
    pub fn note_requested_stop(&mut self, task: Ref) {
        if let Fate::Running(_) = self.task(task).fate {
            self.task(task).fate = Fate::Unwatched;
        }
    }

    /// Says that the program has awaited a value, so that it is not to blame if that is a call which never starts.
    pub fn count_as_awaited(&mut self, work: Value) {
        if let Some(Object::Coroutine(coroutine)) = work.reference().map(|object| &mut self.state.heap[object]) {
            coroutine.call = None;
        }
    }

    /// Where the running stack is, if the system is watching.
    pub(super) fn watched_place(&self) -> Option<u32> {
        self.system.watch.on.then(|| self.top.stack.own_pc(&self.system.code))?
    }

    /// The fate of a new task that begins with this function.
    pub(super) fn first_fate(&self, function: Option<u32>) -> Fate {
        let unit = function.filter(|_| self.system.watch.on).map(|unit| &self.system.code.units[unit as usize]);
        // Nothing is lost with a sleep that is cut off.
        let entry = unit
            .filter(|unit| !unit.is_sleep())
            .map(|unit| self.watched_place().filter(|_| unit.in_library).unwrap_or(unit.entry));
        entry.map_or(Fate::Unwatched, Fate::Running)
    }

    /// Notes a lapse where the running stack is. That needs no books, so any system does.
    pub(super) fn note_here(&mut self, lapse: Lapse, subject: Option<Value>) {
        let place = self.top.stack.own_pc(&self.system.code);
        self.effects.notes.extend(place.map(|pc| (self.system.note(lapse, pc), subject)));
    }

    /// In a watching system, a record that is noted if it is lost before it is [observed](Self::observe).
    pub(super) fn watched_error(&mut self, error: Value, pc: u32) -> Option<Value> {
        self.system.watch.on.then(|| self.allocate(Object::Record(ERROR, vec![error, Value::Int(pc.into())])).into())
    }

    /// Notes a sleep or I/O that has been started, and that the program is throwing away.
    #[inline]
    pub(super) fn watch_discard(&mut self, value: Value) {
        let Some(pc) = self.watched_place() else { return };
        let is_sleep = matches!(self.state.heap.get(value), Some(Object::Future(Future { source: Source::Io, waiters, .. })) if waiters.is_empty());
        self.effects.notes.extend(is_sleep.then(|| (self.system.note(Lapse::NeverAwaited, pc), None)));
    }

    /// Gives an error that has reached the program's code an identity, unless it has one or is a cancellation.
    pub(super) fn watch_error(&mut self, error: Value) -> Value {
        let Some(pc) = self.watched_place().filter(|_| !self.is_real() && ![ERROR, MIXED].contains(&self.kind(error)))
        else {
            return error;
        };
        if !matches!(error, Value::Cancelled | Value::Dropped) {
            return self.watched_error(error, pc).unwrap_or(error);
        }
        let task = self.current();
        if self.state.task(task).is_some_and(|task| matches!(task.fate, Fate::Doomed(..))) {
            self.effects.unwound.push((task, self.system.code.span_before(pc)));
        }
        error
    }

    /// A frame of code has just ended. If it was its task's last, there is nothing left to cut off.
    pub(super) fn watch_return(&mut self, result: Result<Value, Value>) {
        // This commutes with dooming and dismissing, so it need not count as touching the task.
        if !matches!(result, Err(Value::Cancelled | Value::Dropped))
            && self.top.stack.pc().is_none()
            && !self.is_real()
            && let Some(Object::Task(task)) = self.top.owner.map(|owner| &mut self.state.heap[owner])
        {
            task.fate = Fate::Unwatched;
        }
    }

    /// Notes a task that is still watched, as it is forgotten.
    pub(super) fn note_cut_off(&mut self, task: Ref) {
        self.effects.notes.extend(self.system.cut_off(self.state, task));
    }

    /// The running stack enters a `try` that has a `finally` clause.
    pub(super) fn open_guard(&mut self) {
        if let Some(pc) = self.watched_place().filter(|_| self.system.watch.counts_guards) {
            self.state.guards.insert(self.state.guards.partition_point(|&other| other <= pc), pc);
        }
    }

    /// The running stack comes out of a `finally` clause.
    pub(super) fn close_guard(&mut self) {
        let Some(pc) = self.watched_place() else { return };
        if let Some(index) = self.state.guards.iter().rposition(|&other| other == pc) {
            self.state.guards.remove(index);
        }
        if matches!(self.input, Err(Value::Cancelled | Value::Dropped)) {
            self.effects.notes.push((self.system.note(Lapse::CleanUpCancelled, pc), None));
        }
    }
}
