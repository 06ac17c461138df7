//! `audit`, `cancel`, and the findings that `compare` mentions.

use serde_json::json;

use crate::cli::{Finished, Folder, UNBOUNDED, run};

const TRANSFER: &str = "\
let total = 10
async fn transfer():
  total -= 1
  await sleep(1)
  total += 1
async fn main():
  await transfer()
  assert total == 10, \"lost\\u{1b}[2J\"
";

/// Runs the first command that a report gives for a replay.
fn replay(folder: &Folder, report: &Finished) -> Finished {
    folder.run(report.stdout.lines().find_map(|line| line.strip_prefix("replay: awaitlab ")).unwrap())
}

#[test]
fn audit_exits_with_1_on_a_hang_and_its_command_replays_it() {
    let folder = Folder::with("my file.await", "let c = Channel()\nasync fn main():\n  await c.recv()\n");
    let report = folder.run("audit 'my file.await' --workers 2").exits(1).says("main waits for an item");
    replay(&folder, &report).exits(1).remarks("deadlock");
    let report = folder.run("audit 'my file.await' --model tokio --json").exits(1).json();
    let (model, finding) = (&report["models"][0], &report["models"][0]["findings"][0]);
    assert_eq!(json!([report["passed"], model["can_hang"], model["can_fault"]]), json!([false, true, false]));
    assert_eq!(
        json!([finding["kind"], finding["line"], finding["tasks"][0]["on"]]),
        json!(["deadlock", 3, "receivers"])
    );
}

#[test]
fn what_goes_unnoticed_fails_only_a_strict_audit() {
    run("audit call-never-awaited").exits(0).says("never awaited").says("no hang");
    run("audit call-never-awaited --strict").exits(1);
    run("audit equal-sleeps --strict").exits(0);
}

#[test]
fn an_incomplete_audit_never_says_no_hang() {
    let folder = Folder::with("p.await", UNBOUNDED);
    let report = folder.run("audit p.await --model tokio --max-memory 1").exits(3).says("may hang");
    assert!(!report.stdout.contains("no hang"));
    let report = folder.run("audit p.await --model tokio --max-memory 1 --json").exits(3).json();
    assert_eq!(
        json!([report["complete"], report["passed"], report["models"][0]["can_hang"]]),
        json!([false, null, null])
    );
    folder.write("p.await", format!("{UNBOUNDED}  assert n < 2\n"));
    folder.run("audit p.await --model tokio --max-memory 1").exits(1).says("can fault");
}

#[test]
fn an_incomplete_answer_says_so_first_and_names_what_grows() {
    let folder = Folder::with("p.await", UNBOUNDED);
    for command in ["audit", "cancel --function count", "why --against smol"] {
        let command = format!("{command} p.await --model tokio --max-memory 1");
        let report = folder.run(&command).exits(3);
        assert!(report.stdout.starts_with("incomplete: the memory limit"), "{}", report.stdout);
        assert!(command.starts_with("why") || report.stdout.contains("`n` keeps growing"), "{}", report.stdout);
        assert!(folder.run(&format!("{command} --json")).exits(3).stdout.starts_with(r#"{"complete":false"#));
    }
}

#[test]
fn a_hang_on_few_cores_replays_on_that_many() {
    let folder = Folder::with("p.await", "async fn main():\n  block_on(sleep(1))\n");
    let report = folder.run("audit p.await --model swift").exits(1).says("on 1 core, every worker is held");
    replay(&folder, &report).exits(1).remarks("deadlock");
    folder.run("compare p.await").says("the program can deadlock on 1 core (swift)");
    folder.run("audit p.await --model swift --workers 2").exits(0);
}

#[test]
fn a_process_that_exits_is_not_said_to_hang() {
    let folder = Folder::with("p.await", "async fn main():\n  await Event().wait()\n");
    let report = folder.run("audit p.await --model node").exits(1).says("the process exits").says("no hang");
    assert!(!report.stdout.contains("deadlock"), "{}", report.stdout);
    replay(&folder, &report).exits(1).remarks("the process exits");
    for command in ["outcomes", "trace", "can --output ''"] {
        folder.run(&format!("{command} p.await --model javascript")).says("the process exits");
        assert!(!folder.run(&format!("{command} p.await --model trio")).stdout.contains("exits"));
    }
    folder.run("compare p.await").says("the process can exit before main finishes (javascript)");
    assert_eq!(folder.run("run p.await --model node --json").json()["ending"], "deadlock");
}

#[test]
fn compare_mentions_each_finding() {
    run("compare call-never-awaited").exits(0).says("this call is never awaited");
    let report = run("compare call-never-awaited --model javascript --model tokio --json").exits(0).json();
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.iter().any(|own| own["model"] == "tokio" && own["kind"] == "never-awaited"));
    assert!(findings.iter().all(|own| own["model"] != "javascript"));
}

#[test]
fn cancel_lists_the_unsafe_awaits_and_its_command_replays_one() {
    let folder = Folder::with("p.await", TRANSFER);
    let report = folder.run("cancel p.await --function transfer").exits(1);
    let report = report.says("line 4:3  assertion failed: lost").says("csharp has no cancellation");
    assert!(!report.stdout.contains('\u{1b}'));
    replay(&folder, &report).exits(1).remarks("assertion failed");
    folder.write("p.await", TRANSFER.replace("  await sleep(1)\n ", "  try: await sleep(1)\n  finally:"));
    folder.run("cancel p.await --function transfer").exits(0).says("transfer is safe to cancel");
    folder.write("p.await", TRANSFER.split("  assert").next().unwrap());
    folder.run("cancel p.await --function transfer").exits(0).says("The program has no `assert`").says("unchecked");
    let report = folder.run("cancel p.await --function transfer --strict").exits(1);
    assert!(!report.stdout.contains("safe"), "{}", report.stdout);
}

#[test]
fn cancel_refuses_what_it_cannot_do() {
    let folder = Folder::with("p.await", TRANSFER);
    folder.run("cancel p.await --function transfer --model javascript").exits(2).remarks("has no cancellation");
    folder.run("cancel p.await --function nope").exits(2).remarks("the async functions are transfer, main");
    folder.run("run p.await --model tokio --cancel-at 3:3").exits(2).remarks("no await starts at line 3");
    folder.run("run p.await --model tokio --cancel-at 4").exits(2).remarks("a line and a column");
}
