//! The platform, and what the conformance corpus leaves out of the seven models.

use awaitlab::tower::{Clock, Settings};

use super::{Case, EXACT, check, outcomes};

const SEVEN: &str = "asyncio trio javascript csharp swift tokio smol";

#[rustfmt::skip]
pub const PLATFORM: &[Case] = &[
    (SEVEN, "(list (os/block ((async/lambda () (await (os/io 2 1))))) (os/time) (os/block (os/io 3 4)) (os/time))", "=[1,2,4,5]"),
    (SEVEN, "(catch (lambda (e) (list e)) (os/block ((async/lambda () (throw 1)))))", "=[1]"),
    (SEVEN, "(os/block ((async/lambda () (os/block (os/io 1 1)))))", "?`os/block` is only for the top level, and this is inside a task"),
    (SEVEN, "(os/block 1)", "?expected a task or a coroutine, found the integer 1"),
    (SEVEN, "(await (os/io 1 1))", "?the top level cannot await; move this into `async fn main():`, or use `os/block` there"),
    ("asyncio javascript swift tokio smol", "(os/io -1 1)", "=<I/O operation>"),
("trio", "(os/io -1 1)", "!ValueError"),
("csharp", "(os/io -1 1)", "!ArgumentOutOfRangeException"),
    (SEVEN, "(os/start-soon 1)", "?expected a function, found the integer 1"),
    (SEVEN, "(reset (os/block ((async/lambda () (shift k 1)))))", "?`shift` has no `reset` inside its own task, nursery or timeout"),
    (SEVEN, "(os/block ((async/lambda () (reset (+ (await (os/io 1 1)) (shift k (k (k 1))))))))", "=3"),
    (SEVEN, "(begin (os/start-later 2 (lambda () (print (os/time)))) (os/block (os/io 3 (void))))", "2"),
    (SEVEN, r#"(begin (os/start-soon (lambda () (throw "x"))) (os/block (os/io 1 (void))))"#, "!x"),
    ("asyncio trio javascript", r#"(begin (os/start-soon (lambda () (print "B"))) (os/block ((async/lambda () (print "A") (await (os/io 1 (void)))))))"#, "AB"),
    ("csharp swift tokio smol", r#"(begin (os/start-soon (lambda () (print "B"))) (os/block ((async/lambda () (print "A") (await (os/io 1 (void)))))))"#, "AB | BA"),
    // A plain function may await, for the task that called it.
    (SEVEN, "(define nap (lambda () (await (os/io 1 5)))) (os/block ((async/lambda () (+ 1 (nap)))))", "=6"),
    // What runs on after `os/block`.
    ("csharp smol", r#"(begin (os/block ((async/lambda () (os/start-soon (lambda () (print "A")))))) (print "B"))"#, "B | AB | BA"),
    ("tokio", r#"(begin (os/block ((async/lambda () (os/start-soon (lambda () (print "A")))))) (print "B"))"#, "B | AB"),
    ("javascript", r#"(begin ((async/lambda () (await (os/io 1 1)) (print "B"))) (print "A") 1)"#, "AB=1"),
    // Endless loops.
    ("asyncio trio javascript", "async fn spin():\n  print('A')\n  while true: pass\nasync fn main():\n  spawn spin()\n  await sleep(1)\n  print('B')", "A?forever"),
    ("asyncio trio tokio smol", "async fn main():\n  print('A')\n  while true:\n    print('B')\n    await sleep(1)", "A?forever"),
    ("tokio", SPIN_ON_FLAG, "?forever | A"),
    ("swift", SPIN_ON_FLAG, "A"),
    ("javascript csharp", "let job = 0\nasync fn own():\n  await sleep(1)\n  await job\nasync fn main():\n  job = spawn own()\n  await job", "?deadlock"),
];

const SPIN_ON_FLAG: &str = "let set = false
async fn setter():
  set = true
async fn spinner():
  let job = spawn setter()
  while not set: pass
async fn main():
  await spawn spinner()
  print('A')";

#[rustfmt::skip]
pub const MODELS: &[Case] = &[
    // A sender that times out leaves nothing behind, or these states would have no end.
    ("trio", "async fn main():\n  let c = Channel(0)\n  while true:\n    await race(c.send(1), sleep(1))", "?forever"),
    ("asyncio trio csharp swift tokio smol", "(os/block ((async/lambda () (await 1))))", "?expected something that can be awaited, found the integer 1; if this is a function's result, write `async fn` for that function"),
    ("javascript", "(os/block ((async/lambda () (await 1))))", "=1"),
    ("asyncio trio tokio smol", "(os/block ((async/lambda () (join (spawn (os/io 1 2))))))", "=2"),
    ("asyncio trio swift tokio smol", "(cancel 1)", "?expected a task, found the integer 1"),
    ("asyncio tokio smol", "(cancelled?)", "refused: {language} has no `cancelled?`"),
    (SEVEN, "async fn main():\n  try: await timeout(1, sleep(2))\n  catch e: print(e + '!')\n  return now()", "cancelled!=1"),
    // A caught cancellation stays one. The string that it reads as is an ordinary error.
    ("asyncio trio", "async fn f():\n  try: await sleep(2)\n  catch e: throw e\nasync fn g():\n  try: await timeout(1, f())\n  catch e: print('T')\nasync fn main():\n  await g()", "T"),
    ("asyncio", "let job = 0\nasync fn f():\n  job.cancel()\n  return 1\nasync fn main():\n  job = spawn f()\n  await job", "!cancelled"),
    ("asyncio", "let job = 0\nasync fn f():\n  job.cancel()\n  try: await sleep(5)\n  catch e: return now()\nasync fn main():\n  job = spawn f()\n  return await job", "=0"),
    ("asyncio", "async fn f():\n  try: await timeout(1, sleep(5))\n  catch e: throw e\nasync fn g():\n  try: await timeout(1, f())\n  catch e: print('T')\nasync fn main():\n  await g()", "T"),
    // Trio: a task that no async function owns belongs to `os/block`, or to the timeout whose operand spawns it.
    ("trio", "async fn f():\n  await sleep(1)\n  print('B')\nfn start():\n  spawn f()\nasync fn main():\n  start()\n  print('A')", "AB"),
    ("trio", "async fn f():\n  await sleep(2)\n  print('B')\nasync fn main():\n  try: await timeout(1, spawn f())\n  catch e: print('T')", "T"),
    ("trio", "let job = 0\nasync fn f():\n  throw 1\nasync fn g():\n  job = spawn f()\nasync fn main():\n  try: await g()\n  catch e: print(e)\n  await job", "1?this task failed, and its error went to a nursery that the joiner is not in"),
    // JavaScript: returning a promise settles two turns later than returning what it gives.
    ("javascript", "async fn one(): return 1\nasync fn adopt(): return one()\nasync fn count():\n  for i in range(4):\n    await 0\n    print(i)\nasync fn main():\n  count()\n  await adopt()\n  print('A')", "012A3"),
    ("swift", "async fn f():\n  try: await sleep(2)\n  catch e: pass\n  return cancelled()\nasync fn main():\n  return [await timeout(1, f()), await timeout(3, f())]", "=[true,false]"),
    ("swift", "async fn main():\n  let job = sleep(1)\n  await timeout(1, job)", "refused: in swift, `timeout` needs a call or I/O"),
    // A function outlasts a child that cancellation cannot hurry, and a timeout that is met leaves no timer.
    ("swift", "async fn f(io): await io\nasync fn h(io): f(io)\nasync fn main():\n  await h(sleep(2))\n  return now()", "=2"),
    ("javascript", "(begin (os/block ((async/lambda () (timeout 5 (os/io 1 1))))) (os/time))", "=1"),
    ("smol", STALE_WAKE, "!cancelled | ADT | ATD"),
    // Rust's handles.
    ("tokio smol", "(os/block ((async/lambda () (list (await (spawn ((async/lambda () 1)))) (await (spawn ((async/lambda () (throw 2)))))))))", "=[{type:Ok,value:1},{type:Err,value:2}]"),
    ("tokio smol", "async fn f(): pass\nasync fn main():\n  let job = spawn f()\n  await job\n  await job", "?this task's handle has already been awaited"),
    ("smol", "async fn f():\n  try: await sleep(5)\n  finally: print('A')\nasync fn main():\n  let job = spawn f()\n  await sleep(1)\n  await job.cancel()\n  print('B')", "AB"),
    ("smol", DROP_ORDER, "4.321"),
    // The budget makes a loop that never has to wait suspend, and so lets its timeout expire. The sleep
    // before it is the first of the 128.
    ("tokio", BUDGET, "127 | 200"),
    ("smol", BUDGET, "200"),
];

/// Only a wake that outlives the await after the timeout can put `T` before `D`.
const STALE_WAKE: &str = "async fn say(text): print(text)
async fn nested(): await spawn say('D')
async fn timed():
  await timeout(1, sleep(1))
  await spawn say('')
  let x = spawn nested()
  await spawn say('A')
  print('T')
  await x
async fn main(): await spawn timed()";

const DROP_ORDER: &str = "async fn guard(n):
  try: await sleep(9)
  finally: print(n)
async fn hold():
  let a = spawn guard(1)
  let b = [spawn guard(3), spawn guard(2)]
  let c = [spawn guard(4)]
  let alias = b
  await sleep(1)
  c = []
  await sleep(1)
  print('.')
async fn main():
  await hold()
  await sleep(1)";

const BUDGET: &str = "let done = 0
async fn drain(timers):
  for timer in timers:
    await timer
    done += 1
async fn main():
  let timers = []
  for i in range(200):
    let timer = sleep(1)
    timers.append(timer)
    await timer
  await sleep(1)
  await sleep(1)
  try: await timeout(0, drain(timers))
  catch e: pass
  print(done)";

#[test]
fn platform() {
    check(PLATFORM);
}

#[test]
fn models() {
    check(MODELS);
}

#[test]
fn scarce_workers_take_turns() {
    let text = "async fn f(a, b):\n  print(a)\n  print(b)\nasync fn main():\n  let x = spawn f(1, 2)\n  let y = spawn f(3, 4)\n  await x\n  await y";
    assert_eq!(outcomes("tokio", text, Settings { workers: Some(1), ..EXACT }), "1234 | 3412");
    assert_eq!(
        outcomes("smol", text, Settings { workers: Some(2), ..EXACT }),
        "1234 | 1324 | 1342 | 3124 | 3142 | 3412"
    );
    assert_eq!(outcomes("asyncio", text, Settings { workers: Some(2), ..EXACT }), "1234");
}

#[test]
fn the_late_clock_jumps_to_the_deadline_that_fires() {
    let text = "async fn main():\n  let slow = sleep(5)\n  await sleep(1)\n  print(now())";
    assert_eq!(outcomes("javascript", text, EXACT), "1");
    assert_eq!(outcomes("javascript", text, Settings { clock: Clock::Late, ..EXACT }), "1 | 5");
}
