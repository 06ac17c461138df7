//! Runs a walk within its budget, with helpers on other threads once it has grown large.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::Key;
use super::depth_first::Walk;
use super::languages::NOTHING;
use super::loose::Loose;
use super::table::Table;
use crate::explore::repetition::Phase;
use crate::explore::sample::glimpse;
use crate::explore::{Budget, Edge, Graph, Outcome, Progress, Stop};
use crate::tower::{Ending, State};

/// The most states that a thread adds between two looks at the table's size, and at the budget.
const BATCH: usize = 2048;
/// How many states there must be before more threads are worth starting.
const WORTH_SHARING: usize = 8192;

/// How many states a search stores between two turns of a loose one.
const TURN: usize = 512;

/// How many there may be, and a search still not stop at a failure. They take a few hundredths of a second.
pub(in crate::explore) const FEW_STATES: usize = 1500;

/// A search that is over.
pub struct Search<'s> {
    pub walk: Walk<'s>,
    /// The outcomes of some random runs, if it has made those.
    pub glimpsed: Option<Vec<Outcome>>,
    pub states: usize,
    start: u32,
    table: Table,
}

pub struct Crew {
    budget: Budget,
    table: RwLock<Table>,
    /// The way to the table. Without it, a busy reader could keep a thread that wants to grow it waiting for long.
    /// It says why the table was lost, if it was.
    gate: Mutex<Result<(), Stop>>,
    size: usize,
    is_over: AtomicBool,
    /// The memory that the helpers hold.
    bytes: AtomicUsize,
}

impl Crew {
    /// A crew of one, whose walk has entered its first state.
    pub fn begun(walk: &mut Walk, start: &State) -> Self {
        let (budget, (table, is_over, bytes)) = (walk.space.planner.budget.clone(), Default::default());
        let crew = Self { budget, table, gate: Mutex::new(Ok(())), size: 1, is_over, bytes };
        crew.begin(walk, start);
        crew
    }

    pub fn states(&self) -> usize {
        self.table.read().unwrap_or_else(PoisonError::into_inner).len.load(Relaxed)
    }

    /// The table, and how many entries each thread may add before it comes back.
    fn table(&self) -> Result<(RwLockReadGuard<'_, Table>, usize), Stop> {
        let mut lost = self.gate.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            (*lost)?;
            let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
            // Each share is small enough that the others' unreported entries cannot fill the table.
            match (table.room() / self.size).min(table.bytes() / 256 / self.size).min(BATCH) {
                0 => drop(table),
                room => return Ok((table, room)),
            }
            *lost = self.table.write().unwrap_or_else(PoisonError::into_inner).grow(&self.budget);
        }
    }

    fn begin(&self, walk: &mut Walk, start: &State) {
        let start = walk.space.key(start);
        match self.table() {
            Ok((table, _)) => walk.begin(start, &table),
            Err(stop) => walk.stop = Some(stop),
        }
    }

    /// Lets a walk go on for a while. Gives the start's node if that is then finished, and how large the table is.
    fn shift(&self, walk: &mut Walk) -> Result<(Option<u32>, Progress), Stop> {
        let (table, room) = self.table()?;
        let (start, added) = (walk.go_on(&table, room), std::mem::take(&mut walk.added));
        Ok((start, Progress { states: table.len.fetch_add(added, Relaxed) + added, memory: table.bytes() }))
    }

    /// Takes the main walk on until the table has so many states, or it is over. Then it gives the start's node.
    pub fn lead(&self, walk: &mut Walk, until: usize) -> Option<u32> {
        while walk.stop.is_none() {
            walk.stop = match self.shift(walk) {
                _ if walk.has_assumed_too_much() => return Some(NOTHING),
                Ok((node, table)) if node.is_some() || table.states > until && walk.stop.is_none() => return node,
                Ok((_, table)) => {
                    let shared = walk.space.planner.numbering.bytes() + walk.languages.bytes();
                    let memory = table.memory + shared + self.bytes.load(Relaxed) + walk.bytes();
                    let is_answered =
                        self.budget.limits.stops_at_failure && table.states > FEW_STATES && walk.has_failed();
                    let stop = walk.stop.or(is_answered.then_some(Stop::Answered));
                    stop.or_else(|| self.budget.check(Progress { memory, ..table }).err())
                }
                Err(stop) => Some(stop),
            };
        }
        self.is_over.store(true, Relaxed);
        let afterwards = self.budget.afterwards();
        Some(walk.wind_up(&afterwards.within(afterwards.remaining() / 2)))
    }

    /// The same, in turns with a loose search. If that ends it, it gives no node, and the loose one's count of states.
    fn race(&self, walk: &mut Walk, loose: &mut Loose, until: usize) -> Option<Result<u32, usize>> {
        let (mut before, mut stored) = (self.states(), TURN);
        while !loose.is_useless() && walk.stop.is_none() && before <= until {
            if let Some(count) = loose.settles(walk, stored) {
                return Some(Err(count));
            } else if let Some(node) = self.lead(walk, before + TURN) {
                return Some(Ok(node));
            }
            let now = self.states();
            (before, stored) = (now, now - before);
        }
        self.lead(walk, until).map(Ok)
    }

    fn help<'s>(&self, mut walk: Walk<'s>, start: &State) -> Walk<'s> {
        let mut reported = 0;
        self.begin(&mut walk, start);
        while !self.is_over.load(Relaxed) && !walk.has_given_up() && matches!(self.shift(&mut walk), Ok((None, _))) {
            let more = walk.bytes().saturating_sub(reported);
            self.bytes.fetch_add(more, Relaxed);
            reported += more;
        }
        walk
    }
}

impl<'s> Search<'s> {
    pub fn run(mut walk: Walk<'s>, start: &State, loose: &mut Loose) -> Self {
        let mut crew = Crew::begun(&mut walk, start);
        let mut node = crew.lead(&mut walk, FEW_STATES).map(Ok);
        let mut glimpsed = None;
        if node.is_none() && crew.budget.limits.stops_at_failure {
            let outcomes = glimpsed.insert(glimpse(walk.space.planner.system, start, &crew.budget));
            let fails = |outcome: &Outcome| !matches!(outcome.ending, Ending::Value(_) | Ending::Error(_));
            walk.stop = (walk.has_failed() || outcomes.iter().any(fails)).then_some(Stop::Answered);
        }
        node = node.or_else(|| crew.race(&mut walk, loose, WORTH_SHARING)).or_else(|| {
            // A helper could see a trap half finished, which matters only to the careful searches that loops lead to.
            let careful = !walk.space.planner.reductions.stretch || walk.space.planner.starvation;
            crew.size = if careful { 1 } else { crew.budget.limits.jobs.clamp(1, 64) };
            let crew = &crew;
            std::thread::scope(|scope| {
                let spawn = |helper| scope.spawn(move || crew.help(helper, start));
                let helpers: Vec<_> = (1..crew.size).map(|number| walk.helper(number)).map(spawn).collect();
                let node = crew.race(&mut walk, loose, usize::MAX);
                crew.is_over.store(true, Relaxed);
                for helper in helpers {
                    let helper = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    walk.space.has_pruned |= helper.space.has_pruned;
                    walk.space.planner.seen.add(helper.space.planner.seen);
                }
                node
            })
        });
        let node = node.expect("there is no limit on the states");
        let states = crew.states() + node.err().unwrap_or(0);
        let table = crew.table.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut search = Self { walk, glimpsed, states, start: node.unwrap_or(NOTHING), table };
        if node.is_err() {
            let endings = search.walk.space.planner.seen.endings.clone();
            endings.into_iter().for_each(|ending| search.add(&Outcome { output: String::new(), ending }));
        }
        search
    }

    /// Whether the search met this state, and found that it prints no more before it is in a trap.
    pub fn is_trapped(&self, key: Key) -> bool {
        self.table.get(key, None).is_some_and(|(_, node)| node == self.walk.languages.ending(&Ending::Forever))
    }

    /// Adds an outcome that was found in some other way.
    pub fn add(&mut self, outcome: &Outcome) {
        let (seen, languages) = (&mut self.walk.space.planner.seen, &mut self.walk.languages);
        let (label, to) =
            (languages.label(seen.labels.intern(outcome.output.as_bytes()), seen), languages.ending(&outcome.ending));
        let edges = vec![Edge::Print { label, to }, Edge::Print { label: 0, to: self.start }];
        self.start = languages.looping(|_| [edges].into_iter());
    }

    pub fn into_graph(self) -> (Graph, Vec<(u32, Phase)>) {
        self.walk.languages.into_graph(self.start)
    }
}
