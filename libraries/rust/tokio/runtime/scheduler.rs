//! The state of a runtime of either flavour.

use std::future::Future;
use std::task::Waker;

use super::context::Scope;
use super::job::{self, Home, Job};
use super::pool::MultiThread;
use super::single::{self, CurrentThread};
use crate::kernel::{self, Gate, Shared};
use crate::standard::task::Wakes;
use crate::standard::thread::Parker;
use crate::tokio::task::JoinHandle;
use crate::tokio::time::alarm::Alarm;
use crate::tokio::time::paused::Clock;

#[derive(Clone, Copy)]
pub struct Options {
    /// None is as many as the program can use.
    pub workers: Option<usize>,
    pub most_threads: usize,
    pub has_timers: bool,
    /// How many tasks run between two turns of the driver.
    pub batch: usize,
    pub remote_interval: usize,
    /// None if a function of the program's names each thread.
    pub thread_name: Option<&'static str>,
}

/// Each scheduler is reached through the methods of a type, so that it is linked only if the program can build it.
#[derive(Clone, Copy)]
pub enum Flavor {
    Pool(MultiThread),
    Single(CurrentThread),
}

pub struct Core {
    pub flavor: Flavor,
    pub is_pool: bool,
    pub options: Options,
    /// The thread of a `LocalRuntime`.
    pub owner: Option<Shared<Scope>>,
    /// The tasks that have not ended, oldest first.
    pub owned: Vec<Shared<Job>>,
    pub is_closed: bool,

    // current_thread.
    pub queues: Queues,
    pub deferred: Vec<Waker>,
    pub is_driven: bool,
    pub is_main_woken: bool,
    /// What the loop sleeps on, while it does.
    pub parker: Option<Shared<Parker>>,

    // multi_thread, if the workers are limited.
    pub busy: usize,
    pub waiting: Vec<Shared<Job>>,

    // Blocking closures.
    pub threads: Vec<Shared<Job>>,
    pub backlog: Vec<Shared<Job>>,
    pub has_idle_thread: bool,
    pub are_threads_closed: bool,
    /// Where the thread that drops the runtime waits.
    pub ended: Option<Gate>,

    // Time.
    /// The alarms whose time has passed since the driver's last turn.
    pub due: Vec<Shared<Alarm>>,
    pub turned_at: u128,
    /// How many alarms a current_thread runtime has.
    pub alarms: usize,
    pub clock: Option<Shared<Clock>>,
}

pub fn fresh(flavor: Flavor, options: Options) -> Shared<Core> {
    let is_pool = matches!(flavor, Flavor::Pool(_));
    if is_pool {
        job::forget_ids();
    }
    kernel::share(Core {
        flavor,
        is_pool,
        options,
        owner: None,
        owned: vec![],
        is_closed: false,
        queues: Queues { local: vec![], remote: vec![], ticks: Some(0) },
        deferred: vec![],
        is_driven: false,
        is_main_woken: false,
        parker: None,
        busy: 0,
        waiting: vec![],
        threads: vec![],
        backlog: vec![],
        has_idle_thread: false,
        are_threads_closed: false,
        ended: None,
        due: vec![],
        turned_at: kernel::stamp(),
        alarms: 0,
        clock: None,
    })
}

/// The waker of the future that `block_on` was given.
impl Wakes for Core {
    fn wake_up(&mut self) {
        self.is_main_woken = true;
        single::unpark(kernel::cast(self));
    }
}

pub fn spawn_on<F: Future>(core: Shared<Core>, future: F) -> JoinHandle<F::Output> {
    kernel::turn();
    let home = match core.flavor {
        Flavor::Pool(pool) => Home::Pool(pool, core),
        Flavor::Single(single) => Home::Single(single, core),
    };
    job::launch(home, &mut kernel::open(core).owned, core.is_closed, future)
}

/// The tasks that are ready on one thread: those that it woke, and those that other threads did.
pub struct Queues {
    pub local: Vec<Shared<Job>>,
    pub remote: Vec<Shared<Job>>,
    /// The place in the cycle that lets a remote task go first. It is known only while the tasks that were spawned
    /// before the first `block_on` are being taken, since to count on would make equal situations differ.
    pub ticks: Option<usize>,
}

pub fn next_job(queues: &mut Queues, remote_interval: usize) -> Option<Shared<Job>> {
    kernel::turn();
    let has_local = kernel::len(&queues.local) > 0;
    if kernel::len(&queues.remote) == 0 {
        queues.ticks = None;
        return if has_local { Some(kernel::remove(&mut queues.local, 0)) } else { None };
    }
    let is_remote_first = match queues.ticks {
        Some(ticks) => {
            queues.ticks = Some((ticks + 1) % remote_interval);
            ticks + 1 == remote_interval
        }
        None => has_local && (remote_interval == 1 || kernel::choose(2) == 1),
    };
    Some(kernel::remove(if has_local && !is_remote_first { &mut queues.local } else { &mut queues.remote }, 0))
}

pub fn unlist<T>(list: &mut Vec<Shared<T>>, item: Shared<T>) {
    let mut index = 0;
    while index < kernel::len(list) {
        if kernel::same(&*list[index], &*item) {
            kernel::remove(list, index);
            return;
        }
        index += 1;
    }
}
