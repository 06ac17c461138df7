//! What findings and traces say of semaphores, futures, closing, `select`, `choose` and fields.

use crate::cli::Folder;

/// What the tasks in the first finding do, under each runtime.
fn parts(program: &str) -> Vec<Vec<String>> {
    let found = Folder::with("p.await", program).run("audit p.await --clock exact --json").exits(1).json();
    let message = |task: &serde_json::Value| task["message"].as_str().unwrap().to_owned();
    let models = found["models"].as_array().unwrap().iter();
    models.map(|model| model["findings"][0]["tasks"].as_array().unwrap().iter().map(message).collect()).collect()
}

#[test]
fn a_hang_says_what_nobody_will_do() {
    let cases = [
        ("await Future().wait()", "main waits for a future that nobody resolves"),
        ("async for _ in Channel():\n    pass", "main waits for an item from a channel that nobody closes"),
        ("with Semaphore(0):\n    pass", "main waits for a permit, and the semaphore has none"),
    ];
    for (statement, words) in cases {
        assert_eq!(parts(&format!("async fn main():\n  {statement}\n")), vec![[words]; 7]);
    }
}

#[test]
fn a_hang_says_who_holds_the_permits() {
    let program = "let s = Semaphore(2)\nlet never = Event()\nasync fn hog():\n  with s:\n    await never.wait()\n\
                   async fn main():\n  let jobs = [spawn hog(), spawn hog()]\n  await sleep(1)\n  with s:\n    await all(jobs)\n";
    for parts in parts(program) {
        for words in
            ["main waits for a permit, and hog and hog#2 hold them all", "hog holds a permit", "hog#2 holds a permit"]
        {
            assert!(parts.iter().any(|part| part == words), "{parts:?}");
        }
    }
}

#[test]
fn a_trace_and_the_stepper_name_each_form() {
    let program = "async fn feed(c, f, s):\n  s.n += choose(1, 2)\n  c.try_send(s.n)\n  c.close()\n  f.resolve(3)\n\
                   async fn main():\n  let c = Channel(1)\n  let f = Future()\n  let job = spawn feed(c, f, {n: 4})\n  \
                   async for x in c:\n    print(x)\n  select:\n    case sleep(1):\n      await f.wait()\n";
    let folder = Folder::with("p.await", program);
    let mut trace = folder.run("trace p.await --model tokio --output 6").exits(0);
    for deed in ["reads .n = 4", "chooses 2", "sets .n = 6", "tries to send to c", "closes c", "resolves f"] {
        trace = trace.says(&format!("feed {deed}"));
    }
    trace.says("main waits for the next item").says("main waits for one of its cases");
    folder.run_with_input("step p.await --model asyncio", "c\n").says("1  feed chooses 1").says("2  feed chooses 2");
}

#[test]
fn cancel_tries_a_loop_over_a_channel_and_a_select() {
    let program = "let busy = 0\nasync fn f(c):\n  async for _ in c:\n    pass\n  busy += 1\n  \
                   select:\n    case sleep(1):\n      busy -= 1\n\
                   async fn shut(c):\n  await sleep(1)\n  c.close()\n\
                   async fn main():\n  let c = Channel()\n  let job = spawn shut(c)\n  await f(c)\n  assert busy == 0\n";
    let found = Folder::with("p.await", program).run("cancel p.await -f f -m asyncio,tokio --json").exits(1).json();
    for model in found["models"].as_array().unwrap() {
        let points = model["points"].as_array().unwrap().iter();
        let verdicts =
            Vec::from_iter(points.map(|point| (point["line"].as_u64().unwrap(), point["verdict"].as_str().unwrap())));
        assert_eq!(verdicts, [(3, "safe"), (6, "unsafe")]);
    }
}
