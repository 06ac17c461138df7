//! Asks a harness for runs, and watches each until it ends or plainly will not.
//!
//! A harness writes one JSON [`Event`] a line. It says `"ready"`, reads a request, and tells of the run as it happens.
//! Then it says `"ready"` again, or exits. A request is `INDEX TICK;PAUSE ...;EXTRA ...`, in microseconds: each call
//! of `pause` blocks for the next PAUSE, and each timer is longer by the next EXTRA.
//!
//! Runs are kept apart. A Swift or Rust run is a process of its own, a Python run has a fresh module and event loop,
//! and a JavaScript run lasts until Node's loop has drained. A C# run is a fresh object, and if it leaves the thread
//! pool busy, the next run gets a new process. tokio has six workers, smol one, and .NET at least eight.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::Failure;
use super::process::{Child, Heard, OUTPUT_LIMIT};
use crate::explore::Outcome;
use crate::syntax::{Span, deeper};
use crate::tower::{Data, Ending, Fault};

/// How long a run must be silent, with no timer pending, to count as hung where the model says that it can hang.
const EXPECTED_SILENCE: Duration = Duration::from_millis(300);
/// The same, where the model says that it cannot.
const UNEXPECTED_SILENCE: Duration = Duration::from_secs(3);
/// The longest that one run may take.
pub(super) const RUN_LIMIT: Duration = Duration::from_secs(10);
const START_LIMIT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Ready,
    Print(String),
    /// A timer of this many microseconds was set.
    Timer(f64),
    Value(Value),
    Error(Value),
    Fault(String),
    /// The runtime itself found that nothing is left to wake main.
    Hung,
}

/// One harness process at a time, started when it is needed.
pub(super) struct Runner<'a> {
    command: Command,
    child: Option<Child>,
    interrupt: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    pub fn new(command: Command, interrupt: &'a AtomicBool) -> Self {
        Self { command, child: None, interrupt }
    }

    /// Does one run. One that falls asleep for good ends in a deadlock, and one that is cut off at work in `forever`.
    ///
    /// `expected` says whether the model has such an outcome, which is only a reason to stop waiting sooner.
    pub fn run(&mut self, request: &str, expected: impl Fn(&Outcome) -> bool) -> Result<Outcome, Failure> {
        let mut child = self.ready()?;
        child.tell(request);
        let mut watch = child.stopwatch();
        let mut outcome = Outcome { output: String::new(), ending: Ending::Forever };
        let mut due = Duration::ZERO;
        outcome.ending = loop {
            watch.update();
            if watch.elapsed > RUN_LIMIT || outcome.output.len() > OUTPUT_LIMIT {
                return Ok(Outcome { ending: Ending::Forever, ..outcome });
            }
            match child.listen(self.interrupt)? {
                Heard::Line(line) => {
                    due = due.max(watch.elapsed);
                    match serde_json::from_str(&line) {
                        Ok(Event::Print(text)) => outcome.output += &text,
                        Ok(Event::Timer(micros)) => due = due.max(watch.elapsed + Duration::from_micros(micros as u64)),
                        Ok(Event::Value(value)) => break Ending::Value(data(value)),
                        Ok(Event::Error(value)) => break Ending::Error(data(value)),
                        Ok(Event::Fault(message)) => {
                            break Ending::Fault(Fault { span: Span::default(), message, within: None });
                        }
                        Ok(Event::Hung) => break Ending::Deadlock,
                        Err(_) if line.len() > OUTPUT_LIMIT => {
                            return Err(self.broke(child, "printed too much at once"));
                        }
                        Ok(Event::Ready) | Err(_) => return Err(self.broke(child, &format!("said {line:.200}"))),
                    }
                }
                Heard::Closed => return Err(self.broke(child, "died in a run")),
                Heard::Nothing => {
                    let silence = watch.elapsed.saturating_sub(due);
                    outcome.ending = if watch.busy { Ending::Forever } else { Ending::Deadlock };
                    if silence > EXPECTED_SILENCE && expected(&outcome) || silence > UNEXPECTED_SILENCE && !watch.busy {
                        return Ok(outcome);
                    }
                }
            }
        };
        self.child = Some(child);
        Ok(outcome)
    }

    /// A process that waits for a request: the last one, unless it has exited.
    fn ready(&mut self) -> Result<Child, Failure> {
        if let Some(child) = self.child.take()
            && self.says_ready(&child)?
        {
            return Ok(child);
        }
        let child = Child::spawn(&mut self.command)?;
        if self.says_ready(&child)? { Ok(child) } else { Err(self.broke(child, "did not start")) }
    }

    fn says_ready(&self, child: &Child) -> Result<bool, Failure> {
        let mut watch = child.stopwatch();
        while watch.elapsed < START_LIMIT {
            match child.listen(self.interrupt)? {
                Heard::Line(line) => return Ok(matches!(serde_json::from_str(&line), Ok(Event::Ready))),
                Heard::Closed => break,
                Heard::Nothing => watch.update(),
            }
        }
        Ok(false)
    }

    fn broke(&self, child: Child, what: &str) -> Failure {
        let what = format!("{}\n{}", what.trim_end(), child.finish().1);
        Failure::Tool { tool: self.command.get_program().into(), what: what.trim_end().into() }
    }
}

/// The data that a harness's JSON stands for.
pub(super) fn data(json: Value) -> Data {
    deeper(|| match json {
        Value::Null => Data::Void,
        Value::Bool(truth) => Data::Bool(truth),
        Value::Number(number) => number.as_i64().map_or(Data::Opaque("number"), Data::Int),
        Value::String(text) => Data::Str(text),
        Value::Array(items) => Data::List(items.into_iter().map(data).collect()),
        Value::Object(fields) => Data::Struct(fields.into_iter().map(|(name, value)| (name, data(value))).collect()),
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Two runs of a harness that is a shell script.
    fn runs(script: &str) -> [Result<(String, Ending), String>; 2] {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ready() {{ echo '\"ready\"'; read -r request; }}; {script}")]);
        let interrupt = AtomicBool::new(false);
        let mut runner = Runner::new(command, &interrupt);
        ["1\n", "2\n"].map(|request| {
            let outcome = runner.run(request, |outcome| outcome.ending == Ending::Deadlock);
            outcome.map(|outcome| (outcome.output, outcome.ending)).map_err(|failure| failure.to_string())
        })
    }

    #[test]
    fn a_harness_may_serve_many_runs_or_one() {
        let answer = r#"echo '{"print":"A"}'; echo "{\"value\":$request}""#;
        let expected = [1, 2].map(|number| Ok(("A".into(), Ending::Value(Data::Int(number)))));
        assert_eq!(runs(&format!("while ready; do {answer}; done")), expected);
        assert_eq!(runs(&format!("ready; {answer}")), expected);
    }

    #[test]
    fn a_run_that_falls_asleep_is_a_deadlock_with_its_output() {
        let script = r#"ready; echo '{"print":"A"}'; [ "$request" = 2 ] || exec sleep 600; echo '{"error":"x"}'"#;
        let endings = [Ending::Deadlock, Ending::Error(Data::Str("x".into()))];
        assert_eq!(runs(script), endings.map(|ending| Ok(("A".into(), ending))));
    }

    #[test]
    fn a_crash_is_no_outcome() {
        assert_eq!(runs("ready; echo oops >&2")[0], Err("sh died in a run\noops".into()));
        assert_eq!(runs("exit")[0], Err("sh did not start".into()));
    }
}
