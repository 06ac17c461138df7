//! An executor's queues, and those who take jobs from them. Mirrors async-executor's `State`, `Ticker` and `Runner`.

use std::task::Waker;

use crate::futures::lists::{Slab, shift, unlist};
use crate::kernel::{self, Shared};
use crate::smol::task::Job;
use crate::standard::task::wake_slot;

const LOCAL_CAPACITY: usize = 512;
const REFILL_EVERY: usize = 64;
const YIELD_EVERY: usize = 200;
/// The least multiple of both.
const CYCLE: usize = 1600;

/// One call of `run` or `tick`. It has been roused if it is asleep and has no waker.
struct Seat {
    local: Vec<Shared<Job>>,
    is_asleep: bool,
    waker: Option<Waker>,
}

pub struct Queue {
    pub jobs: Vec<Shared<Job>>,
    pub active: Slab<Shared<Job>>,
    runners: Vec<Shared<Seat>>,
    sleepers: Vec<Shared<Seat>>,
    has_roused_one: bool,
}

pub fn new_queue() -> Shared<Queue> {
    let (runners, sleepers) = (Vec::new(), Vec::new());
    kernel::share(Queue { jobs: Vec::new(), active: Slab::unoccupied(), runners, sleepers, has_roused_one: false })
}

impl Queue {
    pub fn enqueue_job(&mut self, job: Shared<Job>) {
        kernel::push(&mut self.jobs, job);
        self.rouse_one();
    }

    /// Wakes the last to fall asleep, unless another is on its way.
    pub fn rouse_one(&mut self) {
        let count = kernel::len(&self.sleepers);
        if count > 0 && !self.has_roused_one {
            self.has_roused_one = true;
            let mut seat = kernel::remove(&mut self.sleepers, count - 1);
            wake_slot(&mut seat.waker);
        }
    }
}

pub struct Ticker {
    queue: Shared<Queue>,
    seat: Shared<Seat>,
}

pub fn new_ticker(queue: Shared<Queue>) -> Ticker {
    Ticker { queue, seat: kernel::share(Seat { local: Vec::new(), is_asleep: false, waker: None }) }
}

impl Ticker {
    /// The first job of the shared queue. If there is none, the waker is kept for when there is.
    pub fn next_job(&mut self, waker: &Waker) -> Option<Shared<Job>> {
        let job = shift(&mut self.queue.jobs);
        self.note_search(job.is_some(), waker);
        job
    }

    fn note_search(&mut self, has_found: bool, waker: &Waker) {
        if has_found {
            self.get_up();
            return self.queue.rouse_one();
        }
        if self.seat.waker.is_none() {
            self.get_up();
            kernel::push(&mut self.queue.sleepers, self.seat);
        }
        self.seat.is_asleep = true;
        self.seat.waker = Some(waker.clone());
    }

    /// True if it had been roused.
    fn get_up(&mut self) -> bool {
        if !kernel::replace(&mut self.seat.is_asleep, false) {
            return false;
        }
        if kernel::replace(&mut self.seat.waker, None).is_some() {
            unlist(&mut self.queue.sleepers, self.seat);
            return false;
        }
        self.queue.has_roused_one = false;
        true
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if self.get_up() {
            self.queue.rouse_one();
        }
    }
}

/// Runs a job. Whoever awaited it may cancel the next before that starts, so its end is followed by a turn.
pub fn run_before(job: Shared<Job>, queue: Shared<Queue>, has_local_jobs: bool) {
    if job.run_job() && (has_local_jobs || kernel::len(&queue.jobs) > 0) {
        kernel::turn();
    }
}

fn steal_half(from: &mut Vec<Shared<Job>>, to: &mut Vec<Shared<Job>>) {
    let kept = kernel::len(from) / 2;
    while kernel::len(from) > kept && kernel::len(to) < LOCAL_CAPACITY {
        kernel::push(to, kernel::remove(from, 0));
    }
}

pub struct Runner {
    ticker: Ticker,
    ticks: usize,
}

pub fn new_runner(mut queue: Shared<Queue>) -> Runner {
    let ticker = new_ticker(queue);
    kernel::push(&mut queue.runners, ticker.seat);
    Runner { ticker, ticks: 0 }
}

impl Runner {
    /// Runs jobs until there are none, or it is time to yield.
    pub fn run_jobs(&mut self, waker: &Waker) {
        let (mut queue, mut seat) = (self.ticker.queue, self.ticker.seat);
        loop {
            let job = self.search_queues();
            self.ticker.note_search(job.is_some(), waker);
            let Some(job) = job else { return };
            self.ticks = (self.ticks + 1) % CYCLE;
            if self.ticks % REFILL_EVERY == 0 {
                steal_half(&mut queue.jobs, &mut seat.local);
            }
            run_before(job, queue, kernel::len(&seat.local) > 0);
            if self.ticks % YIELD_EVERY == 0 {
                return waker.wake_by_ref();
            }
        }
    }

    fn search_queues(&mut self) -> Option<Shared<Job>> {
        let (mut queue, mut seat) = (self.ticker.queue, self.ticker.seat);
        loop {
            if let Some(job) = shift(&mut seat.local) {
                return Some(job);
            }
            if let Some(job) = shift(&mut queue.jobs) {
                steal_half(&mut queue.jobs, &mut seat.local);
                return Some(job);
            }
            let mut victims = Vec::new();
            let mut index = 0;
            while index < kernel::len(&queue.runners) {
                if kernel::len(&queue.runners[index].local) > 0 {
                    kernel::push(&mut victims, queue.runners[index]);
                }
                index += 1;
            }
            // Others may run during the choice and empty the victim's queue, so the search starts again.
            let chosen = match kernel::len(&victims) {
                0 => return None,
                1 => 0,
                count => kernel::choose(count),
            };
            steal_half(&mut victims[chosen].local, &mut seat.local);
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let (mut queue, mut seat) = (self.ticker.queue, self.ticker.seat);
        unlist(&mut queue.runners, seat);
        while let Some(job) = shift(&mut seat.local) {
            queue.enqueue_job(job);
        }
    }
}
