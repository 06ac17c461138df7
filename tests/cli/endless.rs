//! Programs that never end give an outcome or an incomplete report, and an incomplete search claims nothing.

use serde_json::{Value, json};

use crate::cli::{Folder, UNBOUNDED};

const SMALL: &str = "--max-memory 2M --max-seconds 5";

#[test]
fn an_endless_loop_is_an_outcome() {
    let folder = Folder::with("a.await", "async fn main():\n  print('A')\n  while true:\n    pass\n");
    folder.run("compare a.await").exits(0).says("7 models agree").says("\"A\" forever");
}

#[test]
fn an_endless_run_shows_what_it_repeats() {
    for (body, line, repeats) in [
        ("while true: print('a')", r#""" forever repeating "a""#, json!([["a"]])),
        ("print('x')\n  while true:\n    print('é')\n    print('b')", r#""x" forever repeating "éb""#, json!([["éb"]])),
        ("while true:\n    for i in range(3): print('ha')", r#""" forever repeating "ha""#, json!([["ha"]])),
        ("while true: pass", r#""" forever"#, Value::Null),
    ] {
        let folder = Folder::with("a.await", format!("async fn main():\n  {body}\n"));
        folder.run("outcomes a.await --model asyncio").exits(0).says(&format!("  {line}\n"));
        folder.run("compare a.await --model asyncio").exits(0).says(line);
        assert_eq!(folder.run("outcomes a.await --model asyncio --json").json()["outcomes"][0]["repeats"], repeats);
    }
    let chatter = "async fn say(s):\n  while true:\n    print(s)\n    await sleep(1)\n\
                   async fn main():\n  await all(say('a'), say('b'))\n";
    let folder = Folder::with("a.await", chatter);
    folder.run("outcomes a.await --model asyncio --clock exact").exits(0).says(r#""a" forever repeating "ba""#);
    folder.run("outcomes a.await --model asyncio").exits(0).says(r#"a mix of "a" and "b""#);
    let stored = "async fn main():\n  while true: print('a')\n# expect all outcomes: \"\" forever\n";
    Folder::with("a.await", stored).run("test a.await").exits(0);
}

#[test]
fn the_schedule_of_a_starved_run_replays() {
    let program = "async fn spin():\n  while true: pass\nasync fn quick():\n  print('A')\n\
                   async fn work():\n  await race(quick(), spin())\n\
                   async fn main():\n  let a = spawn work()\n  await spawn quick()\n  await spin()\n";
    let folder = Folder::with("a.await", program);
    let report = folder.run("audit a.await --model tokio").exits(1).stdout;
    let replay = report.lines().find_map(|line| line.strip_prefix("replay: awaitlab ")).unwrap();
    folder.run(replay).exits(1).remarks("ending: forever");
}

#[test]
fn the_schedule_of_a_stopped_run_replays_with_higher_limits() {
    let program = "async fn f():\n  pass\nasync fn main():\n  let l = []\n  for i in range(20000): l.append(i)\n  \
                   spawn f()\n  spawn f()\n  print(len(l))\n";
    let folder = Folder::with("a.await", program);
    let stopped = folder.run("run a.await --model tokio --max-memory 100K --json").exits(3).json();
    let schedule = stopped["schedule"].as_str().unwrap();
    folder.run(&format!("run a.await --model tokio --schedule {schedule}")).exits(0).says("20000");
}

#[test]
fn endless_growth_reaches_the_memory_limit() {
    for program in [
        "fn f(n):\n  return 1 + f(n)\nasync fn main():\n  print(f(0))\n",
        "async fn f():\n  await f()\n  print('A')\nasync fn main():\n  await f()\n",
        "async fn f():\n  await sleep(1)\nasync fn main():\n  while true:\n    spawn f()\n",
        "async fn main():\n  let s = 'ab'\n  while true:\n    s = s + s\n",
        "async fn main():\n  let xs = []\n  while true:\n    xs.append(1)\n",
    ] {
        let folder = Folder::with("a.await", program);
        let report = folder.run(&format!("outcomes a.await --model asyncio --json {SMALL}")).exits(3).json();
        assert_eq!((&report["complete"], &report["stopped"]), (&json!(false), &json!("memory")), "{program}");
        folder.run(&format!("run a.await --model asyncio {SMALL}")).exits(3).remarks("incomplete");
    }
}

#[test]
fn endless_nesting_of_scopes_reaches_a_limit() {
    let folder = Folder::with("a.await", "async fn f():\n  await spawn f()\nasync fn main():\n  await f()\n");
    for model in ["trio", "swift"] {
        folder.run(&format!("run a.await --model {model} --max-seconds 0.2")).exits(3).remarks("time limit");
    }
}

#[test]
fn endless_counting_reaches_the_time_limit() {
    let folder = Folder::with("a.await", "async fn main():\n  let n = 0\n  while true:\n    n += 1\n");
    folder.run("compare a.await --max-seconds 0.2").exits(3).says("incomplete: the time limit was reached");
}

#[test]
fn an_incomplete_search_never_says_impossible_or_equal() {
    let folder = Folder::with("a.await", UNBOUNDED);
    let ask = |question: &str| folder.run(&format!("{question} --json {SMALL}")).exits(3).json();
    assert_eq!(ask("can a.await --model tokio --output x")["possible"], Value::Null);
    assert_eq!(ask("diff a.await a.await --model tokio")["equal"], Value::Null);
    let report = ask("outcomes a.await --model tokio");
    assert!(report["outcomes"].as_array().unwrap().iter().all(|outcome| outcome["on_time"] != false));
}

#[test]
fn diff_stops_once_a_difference_is_certain() {
    let folder = Folder::with("a.await", UNBOUNDED);
    folder.write("b.await", UNBOUNDED.replace("  let job", "  print('b')\n  let job"));
    // One side is complete, and then neither is.
    for question in ["a.await --model tokio --against asyncio", "a.await b.await --model tokio"] {
        let report = folder.run(&format!("diff {question} --max-seconds 600 --max-memory 2M --json")).exits(1).json();
        assert_eq!([&report["equal"], &report["complete"]], [false, false], "{question}");
        assert_eq!([&report["stopped"], &report["shortest"]["side"]], ["answered", "left"], "{question}");
    }
}

#[test]
fn one_endless_model_spoils_no_other_and_joins_no_group() {
    let folder = Folder::with("a.await", UNBOUNDED);
    let report = folder.run(&format!("compare a.await -m tokio,asyncio,smol,trio --json {SMALL}")).exits(3).json();
    assert_eq!(report["groups"], json!([["tokio"], ["asyncio", "trio"], ["smol"]]));
    assert_eq!([&report["models"][0]["complete"], &report["models"][1]["complete"]], [false, true]);
}

/// Linux shows when the handler is in place, so the test needs no guess about time.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_what_was_found() {
    let folder = Folder::with("a.await", UNBOUNDED);
    let child = folder.command("outcomes a.await --model tokio --json").spawn().unwrap();
    let catches_interrupt = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0
    };
    assert!((0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        catches_interrupt()
    }));
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(crate::cli::finish(child).exits(3).json()["stopped"], "interrupted");
}
