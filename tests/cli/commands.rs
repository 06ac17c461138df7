//! Each command's answers, JSON and exit codes.

use serde_json::json;

use crate::cli::{Folder, fan, finish, run};

const FAULTY: &str = "async fn main():\n  print('A')\n  print(1 + 'x')\n";

#[test]
fn outcomes_has_the_documented_json() {
    let report = run("outcomes timeout-uncaught --model asyncio --json").exits(0).json();
    assert_eq!([&report["model"], &report["clock"]], ["asyncio", "late"]);
    assert_eq!(report["complete"], true);
    assert!(report["states"].is_u64());
    let outcomes = report["outcomes"].as_array().unwrap();
    assert_eq!(report["count"], outcomes.len().to_string());
    assert_eq!(outcomes[0], json!({"output": "A", "ending": "error", "value": "cancelled", "on_time": true}));
    assert!(outcomes.contains(&json!({"output": "ABC", "ending": "value", "value": null, "on_time": false})));
}

#[test]
fn values_are_json() {
    let program = r#"(list 1 #t (void) (struct [b "x"] [a (list)]))"#;
    let report = Folder::new().run_with_input("outcomes - --syntax sexp --model lc --json", program).exits(0).json();
    assert_eq!(report["outcomes"][0]["value"], json!([1, true, null, {"b": "x", "a": []}]));
}

#[test]
fn a_large_set_is_counted_and_sampled() {
    let folder = Folder::with("fan.await", fan(4));
    let listed = |flags: &str| {
        let report = folder.run(&format!("outcomes fan.await --model tokio --json {flags}")).exits(0).json();
        assert_eq!(report["count"], "2520");
        report["outcomes"].as_array().unwrap().len()
    };
    assert_eq!(["", "--limit 3", "--limit 0"].map(listed), [50, 3, 2520]);
    let table = folder.run("compare fan.await").exits(0).says("… 2,520 in all");
    assert!(table.stdout.lines().all(|line| line.chars().count() <= 80), "{}", table.stdout);
}

#[test]
fn an_infinite_set_is_complete() {
    let report = run("outcomes endless-worker --model tokio --json --limit 0").exits(0).remarks("infinite").json();
    assert_eq!((&report["complete"], &report["count"]), (&json!(true), &json!("infinite")));
}

#[test]
fn compare_says_which_form_a_model_lacks() {
    let report = run("compare ui-deadlock --json").exits(0).json();
    assert_eq!(report["models"].as_array().unwrap().len(), 7);
    assert_eq!(report["models"][1]["model"], "trio");
    assert!(report["models"][1]["unsupported"].as_str().unwrap().contains("block-on"));
    run("compare ui-deadlock --model trio").exits(2).says("block-on");
    run("outcomes ui-deadlock --model trio").exits(2).remarks("block-on").remarks("trio");
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    assert_eq!(run("compare three-tasks --jobs 1").exits(0).stdout, run("compare three-tasks --jobs 5").stdout);
}

#[test]
fn workers_bound_the_pool() {
    let folder = Folder::with("fan.await", fan(2));
    assert_eq!(folder.run("outcomes fan.await --model tokio --workers 1 --json").json()["count"], "2");
    assert_eq!(folder.run("outcomes fan.await --model tokio --workers 2 --json").json()["count"], "6");
}

#[test]
fn a_fault_shows_its_place() {
    let folder = Folder::with("bad.await", FAULTY);
    folder.run("compare bad.await").exits(0).says("\"A\" fault").says("bad.await:3:");
    folder.run("run bad.await --model trio").exits(1).says("A").remarks("bad.await:3:");
    assert_eq!(folder.run("outcomes bad.await --model trio --json").json()["outcomes"][0]["fault"]["line"], 3);
}

#[test]
fn odd_and_huge_outputs_are_tamed_in_text_and_whole_in_json() {
    let program = "async fn main():\n  print('\\x1b[2J\\n')\n  for i in range(1000):\n    print('ab')\n";
    let folder = Folder::with("odd.await", program);
    let table = folder.run("compare odd.await").exits(0).says(r#""\u001b[2J\nabab"#).says("(2,005 characters)");
    assert!(table.stdout.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')));
    let whole = format!("\x1b[2J\n{}", "ab".repeat(1000));
    assert_eq!(folder.run("outcomes odd.await --model smol --json").json()["outcomes"][0]["output"], whole);
    assert_eq!(folder.run("run odd.await --model smol").exits(0).stdout, whole);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let coloured = |variables: &[&str]| {
        let folder = Folder::new();
        let mut command = folder.command("compare eagerness");
        finish(command.envs(variables.iter().map(|name| (name, "1"))).spawn().unwrap()).stdout.contains('\x1b')
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(coloured), [false, true, false]);
}

#[test]
fn the_replay_command_of_a_run_repeats_it() {
    let folder = Folder::with("it's $a fan.await", fan(4));
    let mut outputs = std::collections::BTreeSet::new();
    for seed in 0..5 {
        let first =
            folder.run(&format!(r#"run "it's \$a fan.await" --model tokio --workers 2 --seed {seed}"#)).exits(0);
        let (_, replay) = first.stderr.split_once("replay: awaitlab ").unwrap();
        assert_eq!(folder.run(replay).exits(0).stdout, first.stdout);
        outputs.insert(first.stdout);
    }
    assert!(outputs.len() > 1);
}

#[test]
fn a_run_that_ends_in_an_error_is_a_no() {
    let report = run("run error-in-main --model asyncio --clock exact --json").exits(1).json();
    assert_eq!([&report["ending"], &report["value"]], ["error", "boom"]);
}

#[test]
fn can_gives_a_schedule_or_the_longest_prefix() {
    let yes = run("can spawn-outlives-function --model tokio --output CAB --json").exits(0).json();
    let schedule = yes["schedule"].as_str().unwrap();
    assert_eq!(run(&format!("run spawn-outlives-function --model tokio --schedule '{schedule}'")).stdout, "CAB");
    let no = run("can spawn-outlives-function --model trio --output ACB --json").exits(1).json();
    assert_eq!((&no["possible"], &no["longest_prefix"]), (&json!(false), &json!("A")));
    run("can spawn-outlives-function --model trio --output AB").exits(1).says("goes on to print more");
}

#[test]
fn diff_compares_models_and_programs() {
    run("diff spawn-outlives-function --model tokio --against smol").exits(0).says("equal");
    let report = run("diff spawn-outlives-function --model tokio --against smol --clock exact --json").exits(1).json();
    assert_eq!(report["shortest"], json!({"side": "right", "output": "C", "ending": "value", "value": null}));

    let folder = Folder::with("a.await", "async fn main():\n  print('A')\n  print('B')\n");
    folder.write("b.sexp", r#"(print "AB")"#);
    folder.write("c.sexp", r#"(print "B")"#);
    folder.run("diff a.await b.sexp --model swift").exits(0);
    folder.run("diff a.await c.sexp --model swift").exits(1).says(r#"only c.sexp has "B""#);
}

#[test]
fn models_lists_choices_and_rules() {
    let report = run("models --json").exits(0).json();
    assert_eq!(report["models"][4]["model"], "swift");
    assert_eq!(report["models"][4]["choices"]["eagerness"], "semi-eager");
    assert!(run("models").exits(0).says("persistence").stdout.lines().all(|line| line.len() <= 80));
    run("models trio").exits(0).says("trio's rules");
}

#[test]
fn examples_are_listed_and_printed_and_a_file_goes_first() {
    run("examples").exits(0).says("lost-update");
    assert_eq!(run("examples lost-update").stdout, include_str!("../../programs/scheduling/lost-update.await"));
    Folder::with("eagerness.await", "async fn main():\n  print('mine')\n").run("compare eagerness.await").says("mine");
}

#[test]
fn completions_know_the_commands_and_the_models() {
    run("completions bash").exits(0).says("outcomes").says("asyncio");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with("fan.await", fan(7));
    let mut child = folder.command("outcomes fan.await --model tokio --limit 0").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(finish(child).exits(0).stderr, "");
}
