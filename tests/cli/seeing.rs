//! `trace`, `step` and `graph`.

use serde_json::json;

use crate::cli::{Folder, UNBOUNDED, run};

/// Its names and its output would mean something to a terminal, to XML and to Graphviz.
const AWKWARD: &str = r#"
(define <b>&\N (async/lambda () (print "</text><x a='\\N &lt; \"\u001b[2J\uffff") (await (os/io 1 "<i>"))))
(os/block (<b>&\N))"#;

#[test]
fn the_timeline_in_the_manual_is_current() {
    let arguments = "trace cancel-chain --model asyncio --svg";
    assert!(include_str!("../../docs/seeing.md").contains(arguments));
    let kept = include_str!("../../docs/timeline.svg").replace("\r\n", "\n");
    assert!(run(arguments).exits(0).stdout == kept, "run `cargo run -- {arguments} >docs/timeline.svg`");
}

#[test]
fn a_run_is_chosen_by_seed_by_schedule_or_by_output() {
    let ran = run("run three-tasks -m tokio --seed 5 --json").json();
    let (schedule, output) = (ran["schedule"].as_str().unwrap(), ran["output"].as_str().unwrap());
    for choice in ["--seed 5".to_owned(), format!("--schedule {schedule}"), format!("--output {output}")] {
        let trace = run(&format!("trace three-tasks -m tokio --json {choice}")).exits(0).json();
        let events = trace["steps"].as_array().unwrap().iter().flat_map(|step| step["events"].as_array().unwrap());
        assert_eq!(events.filter_map(|event| event["output"].as_str()).collect::<String>(), output);
    }
    run("trace three-tasks -m tokio --output nothing").exits(1).remarks("cannot end having printed");
    run("trace three-tasks -m tokio --schedule s1:zzz").exits(2).remarks("cannot replay this schedule");
    run("trace three-tasks -m tokio --seed 1 --output A").exits(2);
}

#[test]
fn a_flag_shows_the_configuration() {
    run("trace lost-update -m tokio --configuration").exits(0).says("σ  n = 1").says("Q  bump, bump#2");
    let trace = run("trace lost-update -m asyncio --configuration --json").json();
    let mut states = trace["steps"].as_array().unwrap().iter().map(|step| &step["configuration"]);
    let timer = |name, task| json!({"due": 1, "when": "1", "task": task, "text": format!("{name}: sleep(1)")});
    assert!(states.any(|state| state["timers"] == json!([timer("bump", 2), timer("bump#2", 3)])));
    assert!(run("trace lost-update -m asyncio --json").json()["steps"][0].get("configuration").is_none());
}

#[test]
fn a_trace_says_how_it_ends() {
    let trace = |text: &str, flags: &str| Folder::with("p.await", text).run(&format!("trace p.await {flags}"));
    let stuck = "async fn main():\n  await Event().wait()\n";
    trace(stuck, "-m trio").exits(0).says("stuck: main waits for Event().wait()").says("deadlock");
    trace("async fn main():\n  while true:\n    pass\n", "-m asyncio").exits(0).says("for ever");
    trace("async fn main():\n  assert false\n", "-m smol").exits(0).says("assertion failed");
    trace("fn main():\n  print(1)\n", "-m lc").exits(0).says("top level prints \"1\"");
    run("trace spawn-outlives-function -m csharp").exits(0).says("cut off: save waits for sleep(2)");
    run("trace three-tasks -m tokio --max-steps 8").exits(3).says("goes on past these 8 steps");
}

#[test]
fn a_trace_shows_locks_and_blocked_threads() {
    let folder = Folder::with("p.await", "async fn main():\n  with Lock():\n    block(2)\n");
    folder.run("trace p.await -m asyncio").says("main acquires Lock()").says("main takes 2 ticks");
    folder.run("trace p.await -m tokio --clock exact -c").says("main blocks its thread").says("main blocks root");
}

#[test]
fn program_text_stays_text() {
    let folder = Folder::with("p.sexp", AWKWARD);
    for flags in ["", "--all --configuration"] {
        let lanes = folder.command(&format!("trace p.sexp -m asyncio {flags}")).env("CLICOLOR_FORCE", "1").output();
        let lanes = String::from_utf8(lanes.unwrap().stdout).unwrap();
        assert!(lanes.contains("\\u001b[2J") && !lanes.contains("\u{1b}[2J"), "{lanes}");
    }

    let svg = folder.run("trace p.sexp -m asyncio --svg").exits(0).stdout;
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.descendants().any(|node| node.text() == Some("<b>&\\N")));
    assert!(picture.descendants().all(|node| !["b", "x", "i"].contains(&node.tag_name().name())));

    folder.run("graph p.sexp -m asyncio").exits(0).says(r#"\"</text><x a='\\\\N &amp;lt; \\\"\\u001b[2J"#);
}

#[test]
fn the_stepper_goes_forwards_and_back() {
    let step = |input| Folder::new().run_with_input("step spawn-then-return -m tokio", input).exits(0);
    step("c\n").says("Q  save").says("* 1  main prints \"C\"").says("2  save starts");
    step("c\n2\n2\n").says("having printed \"A\"");
    let shown = step("c\n2\n2\nb\nb\ne\nt\n").says("the run is over: \"CA\"").says("schedule: s2:0").stdout;
    assert_eq!(shown.matches("after step 5,").count(), 2, "{shown}");
    step("c\n9\nwhat\ne\n1\n").says("go up to 2").says("not a move or a command").says("the run is over;");
    assert!(!step("q\nc\n").stdout.contains("after step"));
    run("step - --syntax await -m tokio").exits(2).remarks("must be in a file");
}

#[test]
fn the_stepper_lists_what_is_still_reachable() {
    let step = |input| Folder::new().run_with_input("step spawn-then-return -m tokio --clock exact", input);
    step("c\n2\no\n").says("reachable: \"AC\", \"CA\"\n  after 1: \"CA\"\n  after 2: \"AC\"\n");
    let folder = Folder::with("p.await", UNBOUNDED);
    folder.run_with_input("step p.await -m tokio --max-seconds 0.1", "o\n").says("perhaps more");
}

#[test]
fn the_stepper_follows_a_schedule() {
    let found = run("can lost-update -m tokio --output 1 --json").json();
    let arguments = format!("step lost-update -m tokio --schedule {}", found["schedule"].as_str().unwrap());
    Folder::new().run_with_input(&arguments, "e\n").says("the run is over: \"1\"");
}

#[test]
fn graphs_have_rules_on_their_edges() {
    run("graph spawn-then-return -m tokio").exits(0).says("digraph {").says(r#" print :10\l \"C\""#);
    let automaton = run("graph lost-update -m tokio --outcomes --json").exits(0).json();
    let edges = automaton["edges"].as_array().unwrap();
    assert_eq!(Vec::from_iter(edges.iter().map(|edge| edge["output"].as_str().unwrap())), ["1", "2", ""]);
    run("graph three-tasks -m tokio --max-states 10").exits(3).says("incomplete").remarks("--max-states");
}

#[test]
fn no_picture_has_a_character_that_xml_forbids() {
    let odd = r"a\uffff\ufffe\u0001\u001b";
    let name = if cfg!(unix) { "a\u{ffff}\u{1}.await" } else { "a.await" };
    let folder = Folder::with(name, format!("async fn main():\n  print(\"{odd}\")\n  throw [\"{odd}\"]\n"));
    for question in ["graph", "graph --outcomes", "trace --svg"] {
        let picture = folder.run(&format!("{question} '{name}' --model tokio")).exits(0).says("{ffff}").stdout;
        assert!(picture.chars().all(|c| matches!(c, '\n' | ' '..='\u{fffd}')), "{question}: {picture}");
    }
}

#[test]
fn the_schedule_of_a_trace_knows_its_outcome() {
    let shown = run("trace cancel-chain --model tokio --output ABMC").exits(0).stdout;
    let schedule: awaitlab::explore::Schedule = shown.split_whitespace().last().unwrap().parse().unwrap();
    assert!(schedule.seal.is_some(), "{shown}");
}
