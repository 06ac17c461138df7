//! The limits of a search, its progress on a terminal, and Ctrl-C.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use super::args::at_least_one;
use super::output;
use crate::explore::{Budget, Limits, Progress, Stop};
use crate::view::text::counted;
use crate::watchdog::{self, Guard};

const MOMENT: Duration = Duration::from_secs(1);

/// Set by the first Ctrl-C, which asks for a report. A later one ends the process.
///
/// The handler is installed on first use, so that until then, as when input is awaited, Ctrl-C works as usual.
pub static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let interrupt = Arc::<AtomicBool>::default();
    let (flag, mut first) = (interrupt.clone(), None);
    // This fails only if the crate that runs us has a handler of its own.
    let _ = ctrlc::set_handler(move || {
        flag.store(true, Ordering::Relaxed);
        // One signal often arrives twice: for the process, and for its group.
        if first.get_or_insert_with(Instant::now).elapsed() > MOMENT {
            std::process::exit(130);
        }
    });
    interrupt
});

thread_local! {
    static GUARD: Cell<Option<Guard>> = const { Cell::new(None) };
}

// How far a search may go.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct SearchLimits {
    /// Stop after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Stop at this much memory, such as 500M or 2GiB; a bare number is MiB [default: 4GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<usize>,
    /// How many threads to search with [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = at_least_one)]
    jobs: Option<usize>,
}

impl SearchLimits {
    fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            time: self.max_seconds.unwrap_or(default.time),
            memory: self.max_memory.unwrap_or(default.memory),
            jobs: self.jobs.unwrap_or_else(cores),
            interrupt: INTERRUPT.clone(),
            ..default
        }
    }

    /// Starts the clock, and listens for Ctrl-C. The limits hold until the command ends, or starts them again.
    pub fn start(&self) -> Budget {
        output::await_answer();
        guarded(self.limits(), output::give_up)
    }

    /// The limits for each search of a command that does much else, and that no overrun ends. They share the memory.
    pub fn for_each_search(&self) -> Limits {
        Limits { whole: None, ..guarded(self.limits(), |_| {}).limits }
    }

    /// Runs a search within the limits. If it takes more than a moment, a terminal shows its progress.
    pub fn watch<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        let mut budget = self.start();
        if !io::stderr().is_terminal() {
            return search(&budget);
        }
        let style = ProgressStyle::with_template("{elapsed:>3}  {wide_msg}").expect("the template is fixed");
        let bar = ProgressBar::no_length().with_style(style);
        let shown = bar.clone();
        budget.limits.progress = Some(Arc::new(move |Progress { states, memory }| {
            if shown.elapsed() > MOMENT {
                let (states, memory) = (counted(states, "state"), HumanBytes(memory as u64));
                shown.set_message(format!("{states}, {memory}; Ctrl-C reports what was found"));
            }
        }));
        let result = search(&budget);
        if bar.elapsed() > MOMENT {
            bar.finish_and_clear();
        }
        result
    }
}

fn guarded(limits: Limits, overrun: fn(Stop)) -> Budget {
    lift();
    let (budget, guard) = watchdog::guard(limits, overrun);
    GUARD.set(Some(guard));
    budget
}

/// Ends the limits that were last started.
pub fn lift() {
    GUARD.take();
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0).ok_or("expected a number above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// K, M, G and T are powers of 1024, with or without `B` or `iB`.
pub fn size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size above 0, such as 500M or 2GiB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_lowercase().as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 10,
        "" | "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(EXPECTED),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * (1u64 << shift) as f64;
    if bytes >= 1.0 { Ok(bytes as usize) } else { Err(EXPECTED) }
}

#[test]
fn sizes_have_units() {
    assert_eq!(["500M", "2GiB", "64", "1.5 kb"].map(size), [500 << 20, 2 << 30, 64 << 20, 1536].map(Ok));
    assert!(["", "0", "-1G", "G", "5 bananas", "nan"].into_iter().all(|text| size(text).is_err()));
}
