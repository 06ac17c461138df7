//! What `audit`, `cancel`, `trace`, `step` and `sample` say of a Python file, in its own lines and names.

use serde_json::{Value, json};

use crate::cli::{Finished, Folder};

/// Two functions that take two locks in opposite orders.
const TWO_LOCKS: &str = "\
import asyncio
a, b = asyncio.Lock(), asyncio.Lock()
async def one():
    async with a:
        await asyncio.sleep(1)
        async with b: pass
async def two():
    async with b:
        await asyncio.sleep(1)
        async with a: pass
async def main():
    await asyncio.gather(one(), two())
asyncio.run(main())
";

const TWO_THREADS: &str = "\
import asyncio, threading
a, b = threading.Lock(), threading.Lock()
def one():
    with a:
        with b: print('one')
def two():
    with b:
        with a: print('two')
async def main():
    threading.Thread(target=two, name='rival').start()
    await asyncio.to_thread(one)
asyncio.run(main())
";

const NURSERY: &str = "\
import trio
async def hold(lock):
    async with lock:
        await trio.sleep(5)
async def fail():
    await trio.sleep(1)
    raise ValueError('boom')
async def main():
    await trio.to_thread.run_sync(print, 'hi')
    async with trio.open_nursery() as nursery:
        nursery.start_soon(hold, trio.Lock())
        nursery.start_soon(fail)
trio.run(main)
";

fn on(program: &str, arguments: &str) -> Finished {
    Folder::with("a.py", program).run(arguments)
}

/// The line and the remark of each task in the gravest finding.
fn remarks(program: &str) -> Vec<String> {
    let report = on(program, "audit a.py --json").json();
    let remark = |task: &Value| format!("{}: {}", task["line"], task["message"].as_str().unwrap());
    report["models"][0]["findings"][0]["tasks"].as_array().unwrap().iter().map(remark).collect()
}

/// The arguments of each command that a report suggests.
fn timelines(report: &Finished) -> Vec<&str> {
    report.stdout.lines().filter_map(|line| line.strip_prefix("timeline: awaitlab ")).collect()
}

#[test]
fn a_deadlock_says_where_each_lock_was_taken() {
    let holders = ["4: one holds this lock", "8: two holds this lock"];
    let waiters = ["6: one waits for the lock that two holds", "10: two waits for the lock that one holds"];
    assert_eq!(remarks(TWO_LOCKS), [&["12: main waits for one and two"], &waiters[..], &holders].concat());

    let in_trio = TWO_LOCKS.replace(
        "await asyncio.gather(one(), two())",
        "async with trio.open_nursery() as n: n.start_soon(one); n.start_soon(two)",
    );
    let in_trio = remarks(&in_trio.replace("asyncio", "trio").replace("run(main())", "run(main)"));
    assert_eq!(in_trio[1..], [waiters, holders].concat());

    let mut threads = remarks(TWO_THREADS);
    threads.sort();
    let expected = [
        "11: main waits for thread one",
        "4: thread one holds this lock",
        "5: thread one waits for the lock that thread rival holds",
        "7: thread rival holds this lock",
        "8: thread rival waits for the lock that thread one holds",
    ];
    assert_eq!(threads, expected);
}

#[test]
fn a_deadlock_names_the_task_that_has_gone() {
    let worker = "\
import asyncio
async def work(queue):
    print(1 // await queue.get())
    queue.task_done()
async def main():
    queue = asyncio.Queue()
    queue.put_nowait(0)
    task = asyncio.create_task(work(queue))
    await queue.join()
asyncio.run(main())
";
    let died = "3: work has died of ZeroDivisionError('division by zero'), which nothing has retrieved";
    assert_eq!(remarks(worker), ["9: main waits for a `task_done` for every item", died]);
    let retrieved = worker.replace(
        "    await queue.join()",
        "    await asyncio.gather(task, return_exceptions=True); await queue.join()",
    );
    assert_eq!(remarks(&retrieved).len(), 1);

    let leak = "\
import asyncio
slots = asyncio.Semaphore(1)
async def take():
    await slots.acquire()
async def main():
    await asyncio.create_task(take())
    async with slots: pass
asyncio.run(main())
";
    assert_eq!(remarks(leak)[1], "4: take took a permit, and has ended without releasing it");
}

#[test]
fn a_thread_that_dies_is_shown_with_its_whole_message() {
    let program = "\
import queue, threading
jobs = queue.Queue()
jobs.put('one, two or three')
threading.Thread(target=lambda: int(jobs.get())).start()
jobs.join()
";
    let error = "ValueError(\"invalid literal for int() with base 10: 'one, two or three'\")";
    assert_eq!(remarks(program)[1], format!("4: thread <lambda> has died of {error}, which nothing has retrieved"));
    on(program, "trace a.py").says(&format!("thread <lambda> fails with {error}"));
    Folder::with("a.py", program).run_with_input("step a.py", "end\n").says("tasks    top level blocks on jobs.join()");
}

#[test]
fn a_hang_points_at_the_handler_that_swallowed_a_cancellation() {
    let program = "\
import asyncio
async def poll():
    while True:
        try:
            await asyncio.sleep(1)
        except asyncio.CancelledError:
            pass
async def main():
    task = asyncio.create_task(poll())
    await asyncio.sleep(0)
asyncio.run(main())
";
    let expected = ["5: poll is woken again and again", "6: poll has caught its cancellation here, and has not ended"];
    assert_eq!(remarks(program), expected);
    assert_eq!(remarks(&program.replace("pass", "asyncio.current_task().uncancel()")), expected[..1]);
}

#[test]
fn a_deadlock_says_what_blocks_a_thread() {
    let program = |body: &str| {
        let start = "import asyncio, queue, threading\nfrom concurrent.futures import ThreadPoolExecutor\n";
        format!("{start}async def main():\n    loop = asyncio.get_running_loop()\n    {body}\nasyncio.run(main())\n")
    };
    for (body, expected) in [
        (
            "asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop).result()",
            "5: main blocks the event loop, and waits for the future",
        ),
        (
            "loop.call_soon(lambda: queue.Queue().get()); await asyncio.sleep(1)",
            "5: a callback blocks the event loop, and waits for an item from the queue",
        ),
        ("with (c := threading.Condition()): c.wait()", "5: main blocks the event loop, and waits to be notified"),
        ("loop.run_in_executor(None, queue.Queue().get)", "null: top level cannot exit until thread Queue.get ends"),
        (
            "pool = ThreadPoolExecutor(1); await loop.run_in_executor(pool, lambda: pool.submit(print).result())",
            "5: thread <lambda> waits for a call that no thread of the pool is free to make",
        ),
    ] {
        let found = remarks(&program(body));
        assert!(found.iter().any(|remark| remark == expected), "{body}: {found:?}");
    }
    let idle = remarks("import asyncio\nasyncio.new_event_loop().run_forever()\n");
    assert_eq!(idle, ["2: top level runs the event loop, which has nothing left to do and is never stopped"]);
}

#[test]
fn an_exception_group_is_taken_apart() {
    assert_eq!(remarks(NURSERY), ["7: fail raises ValueError('boom')"]);
    on(NURSERY, "a.py").exits(0).says("fail raises ValueError('boom')");
    on(NURSERY, "audit a.py").exits(0).says("can end with an error");
}

#[test]
fn what_goes_unnoticed_is_shown_in_the_usual_run_and_in_pythons_words() {
    let program = "\
import asyncio
async def fail():
    raise ValueError('boom')
async def idle():
    try:
        await asyncio.sleep(10)
    finally:
        await asyncio.sleep(1)
async def main():
    tasks = asyncio.create_task(fail()), asyncio.create_task(idle())
    await asyncio.sleep(1)
    asyncio.sleep(1)
asyncio.run(main())
";
    let report = on(program, "audit a.py").exits(0).says("the exception ValueError('boom') is never retrieved");
    let report = report.says("this coroutine is never awaited").says("is still pending when the program ends");
    assert_eq!(timelines(&report), ["trace a.py"; 3]);
    assert_eq!(on(program, "audit a.py --json").json()["models"][0]["findings"][2]["tasks"][0]["line"], 6);
}

#[test]
fn cancel_shows_each_await_and_the_caller_gets_a_timeout() {
    let program = "\
import asyncio
slots = asyncio.Semaphore(1)
async def job():
    await slots.acquire()
    await asyncio.sleep(1)
    slots.release()
    return f'done {1}'
async def main():
    for _ in range(2):
        try:
            print(await job())
        except TimeoutError:
            print('late')
asyncio.run(main())
";
    let folder = Folder::with("a.py", program);
    let report = folder.run("cancel a.py -f job").exits(1).says("line 5:5  await asyncio.sleep(1)  the program can");
    let trace = folder.run(timelines(&report)[0]).exits(0).says("the added timeout cancels main");
    let trace = trace.says("main catches TimeoutError()").says("stuck: main waits for slots.acquire(), on line 4");
    assert!(!trace.stdout.contains("timer of 0 s"), "{}", trace.stdout);

    let mended = program.replace("await slots.acquire()", "pass");
    on(&mended, "cancel a.py -f job").exits(0).says("job causes no hang if it is cancelled");
    assert_eq!(on(&mended, "cancel a.py -f job --json").json()["models"][0]["points"].as_array().unwrap().len(), 1);
    on("async def items(): yield\n", "cancel a.py -f items").exits(2).remarks("not a coroutine function");
    on(NURSERY, "cancel a.py -f hold").says("line 3:16  async with lock").says("line 4:9   await trio.sleep(5)");
    on(&mended, "trace a.py --cancel-at 5:5").says("prints \"late\"").says("prints \"done 1\"");
}

#[test]
fn a_trace_tells_of_locks_and_cancellations_and_hides_the_runtimes_tasks() {
    let trace = on(NURSERY, "trace a.py").exits(0).says("hold acquires lock").says("fail cancels hold");
    trace.says("hold releases lock").says("main gets ExceptionGroup(…, [ValueError('boom')])");
    let names = |program: &str| {
        let trace = on(program, "trace a.py --json").json();
        Value::from_iter(trace["tasks"].as_array().unwrap().iter().map(|task| task["name"].clone()))
    };
    assert_eq!(names(NURSERY), json!(["top level", "main", "thread print", "hold", "fail"]));

    let group = "\
import asyncio, time
async def numbers():
    try:
        yield 1
    finally:
        print('closed')
async def fail():
    time.sleep(2)
    raise KeyError(1)
async def main():
    async for _ in numbers(): break
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(asyncio.Event().wait())
            group.create_task(fail())
    except* KeyError:
        raise ValueError('boom')
try:
    asyncio.run(main())
except ValueError: pass
";
    assert_eq!(names(group), json!(["top level", "main", "Event.wait", "fail", "numbers.aclose"]));
    let trace = on(group, "trace a.py --json").json();
    let events = trace["steps"].as_array().unwrap().iter().flat_map(|step| step["events"].as_array().unwrap());
    let events = Vec::from_iter(events.map(|event| format!("{}: {}", event["line"], event["text"].as_str().unwrap())));
    for expected in [
        "8: fail blocks for 2 s",
        "9: fail fails with KeyError(1)",
        "null: a TaskGroup cancels Event.wait",
        "16: main catches ExceptionGroup(…, [KeyError(1)])",
    ] {
        assert!(events.iter().any(|event| event == expected), "{expected}: {events:#?}");
    }
    on(group, "trace a.py --svg").says(">closed<").says(">KeyError(1)<").says(">except ValueError");
}

#[test]
fn each_step_and_each_sampled_outcome_leads_back_to_the_file() {
    let session = Folder::with("a.py", TWO_LOCKS).run_with_input("step a.py", "end\n").exits(0);
    session
        .says("one resumes, waits for b, which two took on line 8 (line 6)")
        .says("a = <Lock locked>")
        .says("two waits for a (line 10)");

    let folder = Folder::with("a.py", TWO_THREADS);
    let sample = folder.run("sample a.py --runs 100").exits(0).says("a.py: 3 outcomes seen");
    let hangs = timelines(&sample).into_iter().map(|command| folder.run(command).exits(0).stdout.contains("it hangs"));
    assert_eq!(hangs.filter(|&hangs| hangs).count(), 1);
}
