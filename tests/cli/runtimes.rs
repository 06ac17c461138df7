//! `real`, `fuzz` and `doctor`. The ignored tests need all seven real runtimes.

use crate::cli::{Finished, Folder, finish};

const ALL: &str = "asyncio,trio,javascript,csharp,swift,tokio,smol";

impl Folder {
    /// Runs a command with no program on `PATH`, and these settings alone.
    fn run_bare(&self, arguments: &str, settings: &[(&str, &str)]) -> Finished {
        let mut command = self.command(arguments);
        command.env_clear().env("XDG_CACHE_HOME", self.path("cache")).env("PATH", self.path("nothing"));
        finish(command.envs(settings.iter().copied()).spawn().unwrap())
    }
}

#[test]
fn a_missing_runtime_is_never_a_pass() {
    let bare = |arguments| Folder::new().run_bare(arguments, &[]);
    bare("real lost-update --model swift").exits(2).says("swift: missing: swiftc is not on PATH");
    assert_eq!(bare("real lost-update --json").exits(2).json()["models"][6]["status"], "missing");
    assert_eq!(bare("fuzz --json").exits(2).json()["models"][0]["status"], "missing");
    bare("doctor").exits(0).says("AWAITLAB_DOTNET").says("https://nodejs.org");
    assert_eq!(bare("doctor --model trio --json").exits(2).json()["runtimes"][0]["found"], false);
    bare("real lost-update --model lc").exits(2).remarks("has no real runtime");
}

#[test]
fn records_never_replace_a_file() {
    let folder = Folder::with("mine.jsonl", "mine");
    folder.run_bare("fuzz --records mine.jsonl", &[]).exits(2).remarks("cannot write mine.jsonl");
    assert_eq!(folder.read("mine.jsonl"), "mine");
}

/// A folder whose `node` is a script that has this version, and answers every request with these lines.
#[cfg(unix)]
fn with_fake_node(version: &str, answer: &str, arguments: &str) -> (Folder, Finished) {
    let folder = Folder::with("a.await", "async fn main():\n  print('A')\n");
    let serve = format!("while echo '\"ready\"' && read -r _; do printf '%s\\n' {answer}; done");
    folder.write("text", format!("#!/bin/sh\n[ \"$1\" = --version ] && echo {version} && exit\n{serve}\n"));
    // A file that this process wrote could still be open in another test's child, and then could not be run.
    let mut install = std::process::Command::new("install");
    assert!(install.args([folder.path("text"), folder.path("node")]).status().unwrap().success());
    let finished = folder.run_bare(arguments, &[("AWAITLAB_NODE", "./node")]);
    (folder, finished)
}

#[cfg(unix)]
#[test]
fn the_exit_code_follows_what_the_runtime_did() {
    let real = |version, answer| with_fake_node(version, answer, "real a.await --runs 5").1;
    let good = real("v22.1.0", r#"'{"print":"A"}' '{"value":null}'"#).exits(0);
    good.says(r#"5  on time  "A""#).says("swift: missing");
    real("v22.1.0", r#"'{"print":"B"}' '{"value":null}'"#).exits(1).says(r#"outside   "B""#).says(r#"not seen  "A""#);
    real("v22.1.0", r#"'{"print":"A"}' '"hung"'"#).exits(1).says(r#""A" deadlock"#);
    real("v22.1.0", "nonsense").exits(3).says("undecided").says("said nonsense");
    real("v12.1.0", "nonsense").exits(2).says("Node.js 12.1.0 is too old");
}

#[cfg(unix)]
#[test]
fn a_mismatch_is_recorded_shrunk_and_saved_as_a_failing_test() {
    let arguments = "fuzz --model javascript --count 4 --shard 2/2 --runs 1 --records all.jsonl --json";
    let (folder, finished) = with_fake_node("v22.1.0", r#"'{"print":"?"}' '{"value":null}'"#, arguments);
    let summary = &finished.exits(1).json()["models"][0];
    assert_eq!((summary["mismatches"].as_u64(), folder.read("all.jsonl").lines().count()), (Some(2), 2));
    let saved = summary["shrunk"][0]["saved"].as_str().unwrap();
    assert!(folder.read(saved).ends_with("possible: \"?\" value null\n\nasync fn main():\n  pass\n"), "{summary}");
    folder.run("test mismatches").exits(1).says("cannot give");
}

#[test]
#[ignore = "needs the real runtimes"]
fn every_runtime_fails_against_another_runtimes_model() {
    let folder = Folder::new();
    for (runtimes, model) in [("asyncio,trio,csharp,swift,tokio,smol", "javascript"), ("javascript", "asyncio")] {
        let found = folder.run(&format!("fuzz --model {runtimes} --against {model} --count 12 --runs 20 --json"));
        for summary in found.exits(1).json()["models"].as_array().unwrap() {
            assert!(summary["shrunk"][0]["source"].as_str().unwrap().lines().count() <= 20, "{summary}");
        }
    }
    folder.run("test mismatches").exits(1).says("0 checks passed, 7 failed");
}

#[test]
#[ignore = "needs the real runtimes"]
fn every_kind_of_ending_comes_back_from_every_runtime() {
    let folder = Folder::new();
    folder.write("p/spin.await", "async fn main():\n  print('A')\n  while true:\n    pass\n");
    folder.write("p/fault.await", "async fn main():\n  print('é\\n\"\\\\😀')\n  print([1][1])\n");
    folder.write("p/value.await", "async fn main():\n  await sleep(100000)\n  return [9223372036854775807]\n");
    let own = "let jobs = []\nasync fn f(i):\n  while len(jobs) < 2:\n    await sleep(1)\n  await jobs[i]\n";
    folder.write(
        "stuck.await",
        format!("{own}async fn main():\n  jobs.append(spawn f(1))\n  jobs.append(spawn f(0))\n  await f(0)\n"),
    );
    folder.run(&format!("real p --model {ALL} --runs 4")).exits(0);
    folder.run("real stuck.await --model asyncio,javascript,csharp --runs 4").exits(0).says("deadlock");
}
