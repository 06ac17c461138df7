//! The commands, through the built binary.

mod advice;
mod bad_input;
mod busy;
mod commands;
mod design;
mod docs;
mod endless;
mod file_tests;
mod findings;
mod javascript;
mod libraries;
mod limits;
mod python_reports;
mod real_code;
mod reports;
mod runtimes;
mod rust;
mod sample;
mod seeing;
mod sentences;
mod serve;
mod types_and_code;
mod vocabulary;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run commands in.
struct Folder(TempDir);

#[derive(Debug)]
struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split as a shell would split them.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_awaitlab"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Finished {
        finish(self.command(arguments).spawn().unwrap())
    }

    fn run_with_input(&self, arguments: &str, input: &str) -> Finished {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        finish(child)
    }
}

fn finish(child: std::process::Child) -> Finished {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { code: output.status.code().unwrap_or_else(|| panic!("killed by a signal: {stderr}")), stdout, stderr }
}

fn run(arguments: &str) -> Finished {
    Folder::new().run(arguments)
}

impl Finished {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    fn remarks(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A program in which this many tasks each print two letters of their own.
fn fan(tasks: u8) -> String {
    let mut text = "async fn pair(a, b):\n  print(a)\n  print(b)\nasync fn main():\n  let jobs = []\n".to_owned();
    for (a, b) in ('A'..).zip('a'..).take(tasks.into()) {
        text += &format!("  jobs.append(spawn pair('{a}', '{b}'))\n");
    }
    text + "  for job in jobs:\n    await job\n"
}

/// With threads it prints any number at all, so no search can finish. In asyncio and Trio it prints 0.
const UNBOUNDED: &str = "\
let n = 0
let done = false
async fn count():
  while not done:
    n += 1
async fn main():
  let job = spawn count()
  done = true
  await job
  print(n)
";
