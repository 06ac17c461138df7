//! Schedulers that a model file describes part by part.

use std::sync::{Mutex, PoisonError};

use toml::de::DeValue;

use super::Space;
use super::space::{offer, same_name};
use crate::tower::{Choice, Order, Overtaking, Scheduler, Timing};

const MOST_WORKERS: usize = 64;
const KEYS: [&str; 12] = [
    "threads",
    "order",
    "timers",
    "overtaking",
    "main-on-root",
    "root-in-pool",
    "queues-timers",
    "keeps-timer-order",
    "timer-lists",
    "starves",
    "fixed-pool",
    "library-aside",
];
const THREADS: [(&str, bool); 2] = [("single", true), ("unbounded", false)];
const ORDERS: [(&str, Order); 3] = [("fifo", Order::Fifo), ("any", Order::Any), ("behind posted", Order::BehindPosted)];
const TIMINGS: [(&str, Timing); 4] = [
    ("anytime", Timing::Anytime),
    ("between batches", Timing::BetweenBatches),
    ("between rounds", Timing::BetweenRounds),
    ("when idle", Timing::WhenIdle),
];
const OVERTAKINGS: [(&str, Overtaking); 3] =
    [("never", Overtaking::Never), ("when polled", Overtaking::WhenPolled), ("always", Overtaking::Always)];

/// Why a part cannot be set, as what to tell the user.
pub(super) enum Misfit {
    Key(String),
    Value(String),
}

/// Sets one part of a scheduler.
pub(super) fn set(scheduler: &mut Scheduler, key: &str, value: &DeValue) -> Result<(), Misfit> {
    let flag = || value.as_bool().ok_or_else(|| Misfit::Value("write `true` or `false`".into()));
    match KEYS.into_iter().find(|known| same_name(known, key)).unwrap_or_default() {
        "threads" => {
            let workers = super::file::integer(value).filter(|count| (1..=MOST_WORKERS).contains(count));
            let help = format!("write \"single\", \"unbounded\", or a number of workers from 1 to {MOST_WORKERS}");
            let single = workers.map_or_else(|| word(&THREADS, value).or(Err(Misfit::Value(help))), |_| Ok(false))?;
            (scheduler.single_threaded, scheduler.workers) = (single, workers);
        }
        "order" => scheduler.order = word(&ORDERS, value)?,
        "timers" => scheduler.timing = word(&TIMINGS, value)?,
        "overtaking" => scheduler.overtaking = word(&OVERTAKINGS, value)?,
        "main-on-root" => scheduler.main_on_root = flag()?,
        "root-in-pool" => scheduler.root_in_pool = flag()?,
        "queues-timers" => scheduler.queues_timers = flag()?,
        "keeps-timer-order" => scheduler.keeps_timer_order = flag()?,
        "timer-lists" => scheduler.timer_lists = flag()?,
        "starves" => scheduler.starves = flag()?,
        "fixed-pool" => scheduler.fixed_pool = flag()?,
        "library-aside" => scheduler.library_aside = flag()?,
        _ => return Err(Misfit::Key(offer(key, &KEYS))),
    }
    Ok(())
}

fn word<T: Copy>(words: &[(&str, T)], value: &DeValue) -> Result<T, Misfit> {
    let typed = value.as_str().unwrap_or_default();
    let names: Vec<_> = words.iter().map(|&(name, _)| name).collect();
    let found = words.iter().find(|(name, _)| same_name(name, typed));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| Misfit::Value(offer(typed, &names)))
}

/// Every part of a scheduler, as a line of TOML.
pub(super) fn lines(scheduler: &Scheduler) -> Vec<String> {
    fn name<T: PartialEq>(words: &[(&str, T)], meaning: T) -> String {
        words.iter().filter(|(_, own)| *own == meaning).map(|(name, _)| format!("\"{name}\"")).collect()
    }
    let workers = scheduler.workers.filter(|_| !scheduler.single_threaded);
    let threads = workers.map_or(name(&THREADS, scheduler.single_threaded), |count| count.to_string());
    let words = [
        threads,
        name(&ORDERS, scheduler.order),
        name(&TIMINGS, scheduler.timing),
        name(&OVERTAKINGS, scheduler.overtaking),
    ];
    let flags = [
        scheduler.main_on_root,
        scheduler.root_in_pool,
        scheduler.queues_timers,
        scheduler.keeps_timer_order,
        scheduler.timer_lists,
        scheduler.starves,
        scheduler.fixed_pool,
        scheduler.library_aside,
    ];
    let values = words.into_iter().chain(flags.map(|flag| flag.to_string()));
    KEYS.into_iter().zip(values).map(|(key, value)| format!("{key} = {value}")).collect()
}

/// The point of a scheduler that no model has.
pub(super) const CUSTOM: &str = "custom";

impl Space {
    /// The choice of just this scheduler: a model's, if one has it.
    pub fn scheduler(&self, scheduler: Scheduler) -> &'static Choice {
        // Choices live for ever, so each of the finitely many is made only once.
        static MADE: Mutex<Vec<&'static Choice>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = self.points("scheduler").into_iter().chain(made.iter().copied());
        known.find(|choice| choice.scheduler == Some(scheduler) && choice.hooks.is_empty()).unwrap_or_else(|| {
            let about = format!("Jobs and timers are run with {}.", lines(&scheduler).join(", ")).leak();
            made.push(Box::leak(Box::new(Choice {
                scheduler: Some(scheduler),
                ..Choice::new("scheduler", CUSTOM, about)
            })));
            made[made.len() - 1]
        })
    }
}
