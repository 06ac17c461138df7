//! Who can move next. All nondeterminism is a pick among these moves.

use crate::syntax::Ability;
use smallvec::SmallVec;

use super::aside::TIME_UP;
use super::disciplines::starvation::STARVE;
use super::{Job, Overdue, Overtaking, Polling, QUEUE_TIMER, TICK, WAKE, Working};
use crate::tower::garbage::COLLECT;
use crate::tower::state::Phase;
use crate::tower::{Effects, Event, Grain, Machine, Object, State, System, Thread, Value};

/// When timers may fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Clock {
    /// I/O takes at least its delay and perhaps much more, so any pending timer may fire.
    #[default]
    Late,
    /// Timers are real timers, on a machine that may stall anywhere. None overtakes one that must be due before it.
    Busy,
    /// Computing takes no time. The clock moves only when nothing else can happen.
    Exact,
}

impl Clock {
    /// Every one. Each has all the outcomes of the one before it.
    pub const ALL: [Self; 3] = [Self::Exact, Self::Busy, Self::Late];

    /// `late`, `busy` or `exact`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Late => "late",
            Self::Busy => "busy",
            Self::Exact => "exact",
        }
    }

    /// The clock with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|clock| clock.name() == name)
    }
}

/// How a runtime runs jobs and delivers timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheduler {
    /// Whether code runs on the root thread, and nothing else happens until it suspends.
    pub single_threaded: bool,
    /// Otherwise, how many workers there are. None is as many as there are ready jobs.
    pub workers: Option<usize>,
    /// Whether main runs on the root thread, beside the workers.
    pub main_on_root: bool,
    /// Whether the top level takes a worker as any task does, so that there is no root thread beside them.
    pub root_in_pool: bool,
    /// Which ready job a free thread takes.
    pub order: Order,
    /// When timers are delivered.
    pub timing: Timing,
    /// Whether a timer's job joins the ready queue when it fires. Otherwise it is done there and then.
    pub queues_timers: bool,
    /// Whether timers that are set with one delay fire in that order, on every clock but the late one.
    pub keeps_timer_order: bool,
    /// Whether timers are in a list for each delay, and all that is due in one fires before the next is looked at.
    pub timer_lists: bool,
    /// Whether timers that are overdue can fire out of order, on the busy clock.
    pub overtaking: Overtaking,
    /// Whether workers that never suspend can keep timers and ready tasks waiting, though other workers are idle.
    pub starves: bool,
    /// Whether the real pool has a worker for each core and never grows, so that blocked threads can use it up.
    pub fixed_pool: bool,
    /// Whether jobs that are no task's, such as a combinator's, run on other threads and need none of the workers.
    pub library_aside: bool,
}

/// Which ready job a free thread takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The one that has waited longest.
    Fifo,
    /// Any.
    Any,
    /// Any that is not behind a [posted](Machine::post) task. The others come by way of other threads, and may be late.
    BehindPosted,
}

/// When timers are delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// At any point at which a thread is free to.
    Anytime,
    /// Between batches. A batch is the jobs that were ready when it began.
    BetweenBatches,
    /// Between rounds. A round runs main, if it is ready, and then other jobs until none is ready or 61 have run.
    /// Main, and a task that yields, wait for the next round.
    BetweenRounds,
    /// Serial dispatch: only when no job is running or queued.
    WhenIdle,
}

impl Scheduler {
    /// A worker for every ready job, and timers at any point.
    pub const POOL: Self = Self {
        single_threaded: false,
        workers: None,
        main_on_root: false,
        root_in_pool: false,
        order: Order::Any,
        timing: Timing::Anytime,
        queues_timers: false,
        keeps_timer_order: false,
        timer_lists: false,
        overtaking: Overtaking::Never,
        starves: false,
        fixed_pool: false,
        library_aside: false,
    };

    /// Whether every ready job can start at once, whatever else is ready or running.
    pub fn is_unbounded(&self) -> bool {
        !self.single_threaded && self.workers.is_none() && self.order == Order::Any && self.timing == Timing::Anytime
    }
}

impl Default for Scheduler {
    fn default() -> Self {
        Self::POOL
    }
}

/// One way in which a state can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The thread at an index takes a step, on a branch if its rule chooses.
    Run(u32, u32),
    /// A free thread takes the job at this place in the ready queue.
    Dispatch(u32),
    /// The timer at this index fires.
    Fire(u32),
    /// The exact clock moves to the earliest deadline.
    Tick,
    /// Time passes if tasks are only polling. Otherwise nothing happens.
    Elapse,
    /// The root, which waited until nothing else could happen, goes on.
    Idle,
    /// The unfinished task at this index, which nothing can reach, is collected.
    Collect(u32),
    /// From now on the busy workers starve all else. [`System::moves`] never offers this: it can lead only to
    /// `forever`, so a search asks [`System::may_starve`] once it has met a loop.
    Starve,
}

impl Thread {
    /// Its next step on each branch, if it is the thread at this index.
    pub(super) fn moves(&self, index: u32) -> impl Iterator<Item = Move> {
        (0..self.branches.max(1)).map(move |branch| Move::Run(index, branch))
    }
}

impl State {
    /// The firing of the first [urgent](super::Timer::urgent) timer.
    pub(super) fn next_urgent(&self) -> Option<Move> {
        self.timers.iter().position(|timer| timer.urgent && timer.behind == 0).map(|index| Move::Fire(index as u32))
    }
}

impl System {
    /// Every way in which a state can go on. None means that the run has ended, or is deadlocked.
    pub fn moves(&self, state: &State) -> SmallVec<[Move; 8]> {
        let (scheduler, mut moves) = (&self.language.scheduler, SmallVec::new());
        if state.ending.is_some() {
            return moves;
        }
        if scheduler.starves && state.is_starving() {
            return state.moves_while_starving();
        }
        // Most steps of most runs are those of one thread that has nothing beside it.
        if let [Thread { branches: 0, held_by: None, .. }] = state.threads[..]
            && state.queue.is_empty()
            && state.timers.is_empty()
            && !(self.code.collects || state.polling.is_suspicious())
        {
            return SmallVec::from_buf_and_len([Move::Run(0, 0); 8], 1);
        }
        if scheduler.single_threaded && state.has_work_aside() {
            return self.moves_with_work_aside(state);
        }
        for (index, thread) in state.threads.iter().enumerate() {
            if !state.holds_up(thread) {
                thread.moves(index as u32).for_each(|own| moves.push(own));
            }
            if scheduler.single_threaded {
                // Only clean-up can show that a collection came in the middle of another task's step.
                if self.code.collects && self.code.may(Ability::CleanUp) && state.threads.len() == 1 {
                    moves.extend(self.unreachable_tasks(state).map(Move::Collect));
                }
                self.offer_elapse(state, false, &mut moves);
                return moves;
            }
        }
        let busy = state.threads.iter().filter(|thread| thread.worker).count();
        if !state.queue.is_empty() && scheduler.workers.is_none_or(|workers| busy < workers.max(1)) {
            self.offer_jobs(state, &mut moves);
        }
        if moves.is_empty()
            && let Some(urgent) = state.next_urgent()
        {
            moves.push(urgent);
            return moves;
        }
        // A worker that is blocked holds no timer back, or nothing could ever release it.
        let delivers = moves.is_empty() || self.delivers(state);
        if delivers {
            self.offer_timers(state, &mut moves);
        }
        if moves.is_empty() && !state.timers.is_empty() {
            moves.push(Move::Tick);
        } else if moves.is_empty() && state.phase == Phase::Draining {
            moves.push(Move::Idle);
        }
        // A program that has stopped allocates nothing, so it collects nothing.
        if self.code.collects && delivers && !moves.is_empty() {
            moves.extend(self.unreachable_tasks(state).map(Move::Collect));
        }
        let can_go_on = moves.first().is_some_and(|first| !matches!(first, Move::Tick | Move::Idle));
        if can_go_on {
            self.offer_elapse(state, delivers, &mut moves);
        }
        moves
    }

    /// Adds the jobs that a free thread can take.
    #[inline]
    pub(super) fn offer_jobs(&self, state: &State, moves: &mut SmallVec<[Move; 8]>) {
        let scheduler = &self.language.scheduler;
        let ready = if state.batch > 0 { state.batch } else { state.queue.len() as u32 };
        let ready = 0..match self.order() {
            Order::Fifo => ready.min(1),
            Order::Any => ready,
            Order::BehindPosted => state.first_posted().map_or(ready, |posted| ready.min(posted + 1)),
        };
        let main = (scheduler.timing == Timing::BetweenRounds).then(|| state.main_to_start_round()).flatten();
        main.map_or(ready, |main| main..main + 1).for_each(|index| moves.push(Move::Dispatch(index)));
    }

    /// Adds the timers that can be delivered. If one is overdue, they take the place of the other moves.
    #[inline]
    pub(super) fn offer_timers(&self, state: &State, moves: &mut SmallVec<[Move; 8]>) {
        let due = state.first_due();
        if due.0 != Overdue::No || self.has_overrun_timer(state) {
            moves.clear();
        }
        for (index, timer) in state.timers.iter().enumerate().filter(|(_, timer)| timer.waits_for_loop()) {
            let may_fire = match self.settings.clock {
                Clock::Exact => (timer.overdue, timer.deadline) == due && timer.behind == 0,
                Clock::Busy | Clock::Late => self.may_fire(state, timer),
            };
            if may_fire {
                moves.push(Move::Fire(index as u32));
            }
        }
    }

    /// Whether the runtime looks at its timers in this state.
    pub(super) fn delivers(&self, state: &State) -> bool {
        let scheduler = &self.language.scheduler;
        // Under a single-threaded scheduler, the workers are the threads beside the loop's.
        let is_free = || state.threads.iter().all(|thread| thread.worker == scheduler.single_threaded);
        match self.timing() {
            Timing::Anytime => !scheduler.single_threaded || is_free(),
            Timing::BetweenBatches => state.batch == 0 && is_free(),
            Timing::BetweenRounds => state.is_between_rounds() && is_free(),
            Timing::WhenIdle => state.queue.is_empty() && is_free(),
        }
    }

    /// Makes one of a state's [moves](Self::moves).
    pub fn step(&self, state: &mut State, choice: Move, grain: Grain, effects: &mut Effects) {
        let scheduler = &self.language.scheduler;
        let applied = |rule| Event::Applied { rule, task: None, span: None };
        let (job, worker) = match choice {
            Move::Run(index, branch) => {
                let thread = &mut state.threads[index as usize];
                thread.held_by = None;
                if let (1.., Some(top)) = (std::mem::take(&mut thread.branches), thread.activations.last_mut()) {
                    top.stack.input = Some(Ok(Value::Int(branch.into())));
                }
                return Machine::step(self, state, index as usize, grain, effects);
            }
            Move::Dispatch(index) => {
                if self.timing() == Timing::BetweenBatches {
                    state.take_turn_in_batch();
                }
                let in_rounds = scheduler.timing == Timing::BetweenRounds;
                let Some(index) = (if in_rounds { state.take_turn_in_round(index) } else { Some(index) }) else {
                    return;
                };
                (state.queue.remove(index as usize).expect("the move is one of the state's"), true)
            }
            Move::Fire(index) => {
                state.learn_from(index as usize);
                let timer = state.remove_timer(index as usize);
                effects.affects_all |= timer.bounds.is_some();
                state.begin_turn_with(&timer);
                state.end_round();
                if timer.deadline > state.clock {
                    (state.clock, state.polling.working) = (timer.deadline, Working::default());
                }
                effects.touch(timer.job.operands().iter().filter_map(|operand| operand.reference()));
                if timer.is_alarm() {
                    effects.events.push(applied(&TIME_UP));
                    return self.ring(state, &timer);
                }
                match timer.job {
                    Job::Resume(task) => (Job::call(&WAKE, task), false),
                    job if self.queues_timers() => {
                        effects.events.push(applied(&QUEUE_TIMER));
                        return state.queue.push_back(job);
                    }
                    job => (job, false),
                }
            }
            Move::Tick => {
                effects.events.push(applied(&TICK));
                state.polling = Polling::default();
                // A blocked loop may be holding back timers that are due already.
                let first = state.timers.iter().map(|timer| timer.deadline).min();
                let next = if state.has_alarm() { state.next_deadline() } else { first };
                return state.clock = next.unwrap_or(state.clock);
            }
            Move::Elapse => return self.elapse(state, grain, effects),
            Move::Idle => {
                state.phase = Phase::Running;
                if let Object::Task(root) = &mut state.heap[state.root] {
                    root.waiting = false;
                }
                (Job::Resume(state.root), false)
            }
            Move::Collect(index) => {
                let rule = self.answer(&COLLECT).expect("the move is one of the state's");
                state.start_job(Job::call(rule, state.tasks[index as usize]), false);
                state.threads.rotate_right(1);
                return Machine::step(self, state, 0, grain, effects);
            }
            Move::Starve => {
                effects.events.push(applied(&STARVE));
                return state.begin_to_starve();
            }
        };
        state.start_job(job, worker && !scheduler.single_threaded);
        Machine::step(self, state, state.threads.len() - 1, grain, effects);
    }
}
