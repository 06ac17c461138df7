//! Every command keeps to its limits on programs that fight them, names the one that stopped it, and says so first.
//!
//! The bounds on time are many times the limit, so they hold on a busy machine.

use std::time::{Duration, Instant};

use awaitlab::explore::findings::{cancel_safety, points_in};
use awaitlab::explore::trace::{Trace, plainest};
use awaitlab::explore::{Limits, Stop, explore};
use awaitlab::models;
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Settings, System};

use crate::cli::{Finished, Folder, UNBOUNDED};

const PATIENCE: Duration = Duration::from_secs(5);
/// The MiB of the two huge pages that the allocator may take before any work has begun.
const AT_START: usize = 4;

const FORK_TREE: &str = "async fn f():\n  let a = spawn f()\n  let b = spawn f()\n  await a\n  await b\n";
const APPEND_FOREVER: &str = "async fn f():\n  let l = []\n  while true:\n    l.append(1)\n";
const DOUBLING: &str = "async fn f():\n  let s = 'a'\n  while true:\n    s = s + s\n";
const HUGE_OUTPUT: &str =
    "async fn f():\n  let s = 'a'\n  for i in range(16): s = s + s\n  for i in range(600): print(s)\n";

/// Each command that searches or runs, but for its program.
const QUESTIONS: [&str; 12] = [
    "run -m smol",
    "trace -m smol",
    "graph -m smol",
    "graph -m smol --outcomes",
    "sample -m smol --runs 3",
    "can -m smol --output x",
    "outcomes -m smol",
    "compare -m smol,asyncio",
    "diff -m smol --against asyncio",
    "why -m smol --against asyncio",
    "audit -m smol",
    "cancel -m smol --function f",
];

fn calling(function: &str) -> String {
    format!("{function}async fn main():\n  return await f()\n")
}

/// A program whose result is a list that has been doubled so many times.
pub fn doubled(times: u32) -> String {
    calling(&format!("async fn f():\n  let l = [1]\n  for i in range({times}): l = [l, l]\n  return l\n"))
}

/// Runs a command, and gives the most memory that its work was seen to hold, where the system tells, in MiB.
fn measured(folder: &Folder, arguments: &str) -> (Finished, usize) {
    let (child, started) = (folder.command(arguments).spawn().unwrap(), Instant::now());
    let (status, waiter) = (format!("/proc/{}/status", child.id()), std::thread::spawn(|| crate::cli::finish(child)));
    let mut peak = 0_usize;
    while !waiter.is_finished() {
        let status = std::fs::read_to_string(&status).unwrap_or_default();
        let held =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.trim_end_matches("kB").trim().parse().ok());
        peak = peak.max(held.unwrap_or(0) >> 10);
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(started.elapsed() < PATIENCE, "`{arguments}` took {:?}", started.elapsed());
    (waiter.join().unwrap(), peak.saturating_sub(AT_START))
}

impl Finished {
    /// The first line of its report, which is on standard error if standard output is for something else.
    fn opening(&self) -> &str {
        if self.stderr.is_empty() { &self.stdout } else { &self.stderr }.lines().next().unwrap_or_default()
    }
}

#[test]
fn a_result_that_no_limit_allows_is_named_as_the_cause() {
    for times in [20, 60] {
        let folder = Folder::with("a.await", doubled(times));
        for question in QUESTIONS {
            let (answer, peak) = measured(&folder, &format!("{question} a.await --max-memory 100M"));
            let answer = answer.exits(3);
            assert!(peak < 20 && answer.opening().starts_with("incomplete"), "{question}: {peak} MiB, {answer:?}");
            let text = answer.stdout + &answer.stderr;
            assert!(text.contains("is too large") && !text.contains("--max-"), "{question}: {text}");
        }
        assert_eq!(folder.run("compare a.await --json").exits(3).json()["stopped"], "size");
    }
}

#[test]
fn a_result_that_more_memory_allows_asks_for_that() {
    let folder = Folder::with("a.await", doubled(12));
    folder.run("outcomes a.await -m smol --max-memory 2M").exits(3).says("--max-memory raises it");
    folder.run("outcomes a.await -m smol --max-memory 20M").exits(0).says("value [[[[");
}

#[test]
fn a_string_that_doubles_stays_within_the_memory() {
    let folder = Folder::with("a.await", calling(DOUBLING));
    for question in QUESTIONS {
        let (answer, peak) = measured(&folder, &format!("{question} a.await --max-memory 10M"));
        assert!(peak <= 15 && answer.opening().starts_with("incomplete"), "{question}: {peak} MiB, {answer:?}");
        assert!((answer.stdout + &answer.stderr).contains("the memory limit"), "{question}");
    }
    let stepped = folder.run_with_input("step a.await -m smol --max-memory 10M", "end\n");
    stepped.exits(0).says("incomplete: the memory limit was reached");
}

#[test]
fn an_output_that_a_small_automaton_spells_stays_within_the_memory() {
    let folder = Folder::with("a.await", calling(HUGE_OUTPUT));
    for question in ["run", "outcomes --json", "compare"] {
        let (answer, peak) = measured(&folder, &format!("{question} a.await -m asyncio --max-memory 20M"));
        assert!(peak <= 30 && answer.code == 3, "{question}: {peak} MiB");
    }
}

#[test]
fn the_time_holds_on_the_command_line() {
    for (function, question) in [(FORK_TREE, "cancel -m tokio --function f"), (APPEND_FOREVER, "trace -m asyncio")] {
        let folder = Folder::with("a.await", calling(function));
        let (answer, _) = measured(&folder, &format!("{question} a.await --max-seconds 0.1"));
        answer.exits(3).says("the time limit");
    }
}

/// The library has no watchdog, so these show that a budget is enough.
#[test]
fn the_time_holds_in_the_library() {
    let (tokio, settings) = (models::tokio::language(), Settings::default());
    let budget = || Limits { time: Duration::from_millis(100), ..Limits::default() }.start();
    for function in [FORK_TREE, APPEND_FOREVER] {
        let (program, started) = (read(&calling(function), Syntax::Await).unwrap(), Instant::now());
        let system = System::new(&tokio, &program, settings).unwrap();
        assert_eq!(explore(&system, &budget()).stop, Some(Stop::Time));
        let tracing = budget();
        assert_eq!(Trace::within(&system, &plainest(&system, &tracing), 1000, &tracing).stop, Some(Stop::Time));
        let (points, languages) = (points_in(&program, "f").unwrap(), [tokio.clone()]);
        let safety = cancel_safety(&program, &points, &languages, settings, &budget()).remove(0).unwrap();
        assert_eq!(safety.stop(), Some(Stop::Time));
        assert!(started.elapsed() < PATIENCE, "{:?}:\n{function}", started.elapsed());
    }
}

#[test]
fn an_incomplete_answer_says_so_first() {
    let folder = Folder::with("a.await", format!("{UNBOUNDED}# expect tokio count: infinite\n"));
    for question in [
        "compare a.await --max-memory 1M",
        "outcomes a.await -m tokio --max-memory 1M",
        "can a.await -m tokio --output x --max-memory 1M",
        "trace a.await -m tokio --output x --max-memory 1M",
        "diff a.await a.await -m tokio --max-memory 1M",
        "sample a.await -m tokio --runs 1000000000 --max-seconds 0.1",
        "trace a.await -m tokio --max-steps 2",
        "trace a.await -m tokio --max-steps 2 --svg",
        "graph a.await -m tokio --max-states 2",
        "test a.await --max-memory 1M",
        "distinguish -m tokio --against tokio --max-seconds 0.1",
    ] {
        let answer = folder.run(question).exits(3);
        assert!(answer.opening().starts_with("incomplete"), "{question}: {answer:?}");
    }
}
