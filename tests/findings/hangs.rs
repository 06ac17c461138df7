//! Deadlocks, endless runs and faults.

use awaitlab::explore::findings::{Symptom, audit};
use awaitlab::explore::{Limits, Stop};
use awaitlab::models;

use crate::findings::{ALL, EXACT, LATE, Settings, assert_findings, assert_tasks, audited, source};

#[test]
fn a_deadlock_names_who_waits_for_each_lock_and_who_holds_it() {
    let text = "
let a = Lock()
let b = Lock()
async fn both(first, second):
  with first:
    await sleep(1)
    with second: pass
async fn main():
  let x = spawn both(a, b)
  let y = spawn both(b, a)
  await x
  await y
";
    let tasks = [
        "10: main waits for both",
        "6: both waits for the lock that both#2 holds",
        "6: both#2 waits for the lock that both holds",
        "4: both holds this lock",
        "4: both#2 holds this lock",
    ];
    assert_tasks(text, ALL, EXACT, "deadlock", &tasks);
    assert_findings(&text.replace("(b, a)", "(a, b)"), ALL, LATE, &[]);
}

#[test]
fn a_deadlock_says_what_kind_of_wait_each_is() {
    let text = "
let full = Channel(1)
async fn producer():
  await full.send(1)
  await full.send(2)
async fn consumer(): await Channel().recv()
async fn watcher(signal): await signal.wait()
let signals = [Event(), Notify()]
async fn main():
  let jobs = [spawn producer(), spawn watcher(signals[0]), spawn watcher(signals[1])]
  await signals[0].wait()
";
    let tasks = [
        "10: main waits for the event to be set",
        "4: producer waits for room in the channel",
        "6: watcher waits for the event to be set",
        "6: watcher#2 waits to be notified",
    ];
    assert_tasks(text, "asyncio trio javascript csharp tokio smol", EXACT, "deadlock", &tasks);
    let receive = "let c = Channel()\nasync fn main(): await c.recv()";
    assert_tasks(receive, ALL, LATE, "deadlock", &["2: main waits for an item from the channel"]);
}

#[test]
fn futurelock_names_the_future_that_is_no_longer_polled() {
    let text = "
let lock = Lock()
async fn work(delay):
  with lock: await sleep(delay)
async fn main():
  let holder = spawn work(5)
  await sleep(1)
  let first = work(0)
  await race(borrow first, sleep(1))
  await work(0)
";
    let tasks = [
        "9: main waits for a lock that it holds itself",
        "3: main holds this lock, in a future that it no longer polls",
        "7: main makes the future here",
    ];
    assert_tasks(text, "tokio", EXACT, "deadlock", &tasks);
}

#[test]
fn a_deadlock_is_followed_into_the_branches_of_all() {
    let text = "
let never = Event()
let empty = Channel()
async fn a(): await never.wait()
async fn b(): await empty.recv()
async fn main(): await all(a(), b())
";
    let branches = ["3: main waits for the event to be set", "4: main waits for an item from the channel"];
    assert_tasks(text, "tokio smol", LATE, "deadlock", &branches);
    let tasks =
        ["5: main waits for a and b", "3: a waits for the event to be set", "4: b waits for an item from the channel"];
    assert_tasks(text, "asyncio trio javascript csharp", LATE, "deadlock", &tasks);
}

#[test]
fn a_task_that_blocks_the_only_thread_is_named() {
    let text = "async fn fetch(): await sleep(1)\nasync fn main(): block_on(fetch())\n";
    let tasks = ["2: main blocks its thread, and waits for fetch", "1: fetch never gets a turn"];
    assert_tasks(text, "csharp-ui", EXACT, "deadlock", &tasks);
}

const POLLING: &str = "
let done = false
async fn check(): pass
async fn poll():
  while not done:
    await check()
async fn main():
  let job = spawn poll()
  await sleep(1)
  done = true
  await job
";

#[test]
fn a_task_that_never_suspends_is_told_apart_from_one_that_always_does() {
    let starved = "8: main never gets a turn";
    assert_tasks(POLLING, "asyncio", LATE, "spin", &["5: poll spins here", starved]);
    assert_tasks(POLLING, "trio", LATE, "spin", &["4: poll spins here", starved]);
    // Microtasks keep JavaScript's timers waiting.
    assert_tasks(POLLING, "javascript", LATE, "livelock", &["5: poll is woken again and again", starved]);
    // Another thread ends the loop. On the exact clock it could not, which is no reason to report it.
    assert_findings(POLLING, "swift smol", Settings { workers: Some(2), ..LATE }, &[]);
    assert_findings(POLLING, "smol", LATE, &[]);
    // Swift has no other thread on one core.
    assert_findings(POLLING, "swift", LATE, &["4: spin"]);
}

#[test]
fn a_loop_that_sleeps_starves_nobody() {
    let text = POLLING.replace("check()\n", "sleep(1)\n").replace("done = true", "pass");
    assert_tasks(&text, ALL, LATE, "livelock", &["5: poll is woken again and again", "10: main waits for poll"]);
}

#[test]
fn a_spinning_task_starves_its_own_timeout() {
    let text = "
async fn nothing(): pass
async fn work():
  while true: await nothing()
async fn main():
  await timeout(1, work())
";
    assert_tasks(text, "trio", EXACT, "spin", &["3: main spins here", "5: main's timer never fires"]);
}

#[test]
fn a_long_loop_before_the_endless_one_is_not_blamed() {
    let text = "
async fn main():
  for i in range(20000): pass
  while true: await sleep(1)
";
    assert_tasks(text, "asyncio", LATE, "livelock", &["3: main is woken again and again"]);
}

#[test]
fn faults_that_follow_one_output_are_each_found() {
    let text = "
let n = 0
async fn bump(): n += 1
async fn main():
  let job = spawn bump()
  let seen = n
  assert seen == 0
  assert seen == 1 / seen
";
    assert_findings(text, "tokio", LATE, &["6: assertion", "7: fault"]);
}

#[test]
fn the_schedule_of_an_assertion_is_a_shortest() {
    let text = "
let n = 0
async fn chatter():
  for i in range(5): print(\".\")
async fn bump(): n += 1
async fn main():
  let jobs = [spawn chatter(), spawn bump()]
  assert n == 0
  await jobs[0]
  await jobs[1]
";
    let evidence = audited(text, "tokio", LATE).findings.remove(0).evidence.unwrap();
    assert_eq!((evidence.run.output.as_str(), evidence.is_shortest), ("", true));
}

#[test]
fn an_uncaught_error_has_the_place_where_it_was_thrown() {
    let text = "async fn f():\n  throw 1\nasync fn main():\n  await f()\n";
    assert_findings(text, ALL, LATE, &["2: uncaught-error"]);
    assert_eq!(audited(text, "tokio", LATE).passes(), Ok(true));
}

#[test]
fn an_incomplete_search_does_not_rule_out_a_hang() {
    let counting = source("let n = 0\nasync fn main():\n  while true:\n    n += 1\n    await sleep(1)\n");
    let budget = Limits { memory: 1 << 20, ..Limits::default() }.start();
    let found = audit(&counting.read().unwrap(), &[models::asyncio::language()], LATE, &budget).remove(0).unwrap();
    assert_eq!((found.passes(), found.can(Symptom::is_hang)), (Err(Stop::Memory), Err(Stop::Memory)));
}
