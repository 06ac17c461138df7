//! What keeps an incomplete search from ending.

use awaitlab::explore::Limits;
use awaitlab::explore::findings::audit;
use awaitlab::models;
use awaitlab::tower::inspect::Quantity::{self, Depth, Local, Shared, Tasks};

use crate::findings::{LATE, source};

#[track_caller]
fn assert_grows(text: &str, models: &str, expected: &[Quantity]) {
    for model in models.split(' ') {
        let (program, language) = (source(text).read().unwrap(), [models::by_name(model).unwrap()]);
        let budget = Limits { memory: 200 << 10, ..Limits::default() }.start();
        let found = audit(&program, &language, LATE, &budget).remove(0).unwrap();
        assert!(found.stop.is_some(), "under {model}");
        assert_eq!(found.growing, expected, "under {model}");
    }
}

/// A task that does something in each round, until main cancels it.
fn in_each_round(first: &str, each: &str) -> String {
    format!(
        "
let beats = 1000
let phase = 0
let log = []
let queue = Channel()
async fn idle(): await queue.recv()
async fn pinger():
  {first}
  while true:
    await sleep(2)
    phase = (phase + 1) % 7
    {each}
async fn main():
  let job = spawn pinger()
  await sleep(5)
  job.cancel()
"
    )
}

#[test]
fn a_variable_a_list_a_channel_and_tasks_are_named() {
    let local = || Local { name: "text".into(), function: "pinger".into() };
    for (first, each, expected) in [
        ("pass", "beats += 1", Shared("beats".into())),
        ("pass", "log.append(true)", Shared("log".into())),
        ("pass", "await queue.send(0)", Shared("queue".into())),
        ("let text = ''", "text += 'a'", local()),
    ] {
        assert_grows(&in_each_round(first, each), "asyncio tokio", &[expected]);
    }
    let text = in_each_round("pass", "detach idle()").replace("queue.recv()", "Event().wait()");
    assert_grows(&text, "tokio-current-thread", &[Tasks("idle".into())]);
}

#[test]
fn a_string_that_doubles_without_a_pause_is_named() {
    let text = "async fn main():\n  let text = 'a'\n  while true: text += text\n";
    assert_grows(text, "smol", &[Local { name: "text".into(), function: "main".into() }]);
}

#[test]
fn endless_recursion_is_named() {
    let text = "async fn again():\n  await sleep(1)\n  await again()\n  print('A')\nasync fn main(): await again()\n";
    assert_grows(text, "asyncio", &[Depth("again".into())]);
}

#[test]
fn nothing_is_blamed_in_a_program_that_is_only_large() {
    let text = "
let total = 0
async fn add(n):
  let round = 0
  while round < 3:
    await sleep(1)
    total = total * 2 + n
    round += 1
async fn main(): await all(add(1), add(2), add(3), add(4), add(5), add(6))
";
    assert_grows(text, "asyncio tokio", &[]);
}
