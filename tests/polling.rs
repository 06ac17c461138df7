//! On the exact clock, time passes while tasks poll, however they do it, and not while they work towards an end.

use awaitlab::explore::{Budget, Can, Limits, assert_outcomes, can, explore};
use awaitlab::models;
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Settings, System};

const SETTER: &str = "let done = false\nlet n = 0\nlet xs = []\nasync fn setter():\n  await sleep(1)\n  done = true\n";

fn system(model: &str, functions: &str, body: &str) -> System {
    let text = format!("{SETTER}{functions}async fn main():\n  let job = spawn setter()\n{body}  print('done')\n");
    let settings = Settings { clock: Clock::Exact, workers: None };
    System::new(&models::by_name(model).unwrap(), &read(&text, Syntax::Await).unwrap(), settings).unwrap()
}

#[test]
fn a_poll_that_keeps_growing_ends_on_time() {
    let recursion = "async fn poll():\n  if not done:\n    await yield()\n    await poll()\n";
    for (model, functions, body) in [
        ("asyncio", "", "  while not done:\n    n += 1\n    await yield()\n"),
        ("tokio", "", "  while not done:\n    n += 1\n"),
        ("trio", "", "  while not done:\n    xs.append(1)\n    await yield()\n"),
        ("asyncio", recursion, "  await poll()\n"),
        ("javascript", "", "  while now() < 1:\n    n += 1\n"),
    ] {
        let run = can(&system(model, functions, body), "done", &Budget::default());
        assert!(matches!(run, Can::Yes(_)), "{model}: {body}");
    }
}

#[test]
fn a_count_of_polls_has_no_last_value() {
    let system = system("asyncio", "", "  while not done:\n    n += 1\n    await yield()\n  print(n)\n");
    let found = explore(&system, &Limits { memory: 2 << 20, ..Limits::default() }.start());
    assert!(found.stop.is_some());
}

#[test]
fn work_that_comes_to_an_end_takes_no_time() {
    let text = "async fn tick():\n  await sleep(1)\n  print('T')\n\
                async fn feed(c):\n  for i in range(300):\n    await c.send(i)\n\
                async fn main():\n  let c = Channel(1)\n  let timer = spawn tick()\n  let job = spawn feed(c)\n  \
                while true:\n    let item = await c.recv()\n    if item == 299:\n      break\n  print('M')\n  await timer\n";
    assert_outcomes(&models::asyncio::language(), Clock::Exact, Syntax::Await, text, ["MT"]);
}
