//! Random runs of programs that are too large to search.

use serde_json::json;

use crate::cli::{Folder, UNBOUNDED, run};

/// It fails only if one task runs from its start to its middle, and waits there while another does all of its work.
/// With even choices the two would keep pace.
const RARE: &str = "\
let noise = 0
let half_done = false
async fn work(rounds):
  for i in range(rounds):
    noise = noise * 3 % 1000003 + rounds
async fn writer():
  await work(1)
  half_done = true
  await work(2)
  half_done = false
async fn reader():
  await work(20)
  if half_done:
    throw 'torn'
async fn main():
  let jobs = [spawn reader(), spawn writer(), spawn work(3), spawn work(4)]
  for job in jobs:
    await job
  return noise > 0
";

#[test]
fn a_sample_finds_a_rare_order_where_the_search_cannot_finish() {
    let folder = Folder::with("a.await", RARE);
    folder.run("outcomes a.await --model tokio --max-memory 1M").exits(3).says("`awaitlab sample`");
    let report = folder.run("sample a.await --model tokio --runs 300 --json").exits(0).json();
    let first = &report["outcomes"][0];
    assert_eq!([&first["ending"], &first["value"]], ["error", "torn"]);
    let replay = format!("run a.await --model tokio --schedule {}", first["schedule"].as_str().unwrap());
    folder.run(&replay).exits(1).remarks("torn");
}

#[test]
fn a_sample_is_never_called_complete() {
    let command = "sample three-tasks --model javascript --clock exact --runs 5";
    run(command).exits(0).says("1 outcome seen in 5 random runs").says("This is a sample");
    let report = run(&format!("{command} --json")).exits(0).json();
    assert_eq!([&report["complete"], &report["stopped"], &report["runs"]], [&json!(false), &json!(null), &json!(5)]);
}

#[test]
fn the_seed_decides_the_sample() {
    let with = |seed| run(&format!("sample three-tasks --model tokio --runs 20 --seed {seed}")).exits(0).stdout;
    assert_eq!(with(1), with(1));
    assert_ne!(with(1), with(2));
}

#[test]
fn a_leader_that_spins_lets_the_others_in() {
    let report =
        Folder::with("a.await", UNBOUNDED).run("sample a.await --model swift --runs 50 --json").exits(0).json();
    assert_eq!(report["runs"], 50);
}

#[test]
fn runs_that_are_given_up_are_counted_apart() {
    let folder = Folder::with("a.await", "async fn main():\n  let s = 'ab'\n  while true:\n    s = s + s\n");
    let report = folder.run("sample a.await --model tokio --runs 3 --max-memory 1M --json").exits(3).json();
    assert_eq!([&report["runs"], &report["unfinished"], &report["stopped"]], [&json!(0), &json!(3), &json!("memory")]);
}
