//! `awaitlab step`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::atomic::Ordering;

use clap::Args;

use super::args::{Injection, Model, Platform};
use super::input::{Input, is_stdin};
use super::limits::{INTERRUPT, SearchLimits};
use super::{Catalogue, Problem, Status, output};
use crate::answers::Session;
use crate::explore::Schedule;
use crate::view::text::{FAINT, paint, safe};

const LONGEST_COMMAND: u64 = 1024;

#[derive(Args)]
#[command(after_help = format!("{}\nExamples:\n  awaitlab step bug.py\n  awaitlab step lost-update --model tokio", Session::COMMANDS))]
pub struct Step {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    /// Mark the moves of this schedule, for as long as the run keeps to it
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    schedule: Option<Schedule>,
    #[command(flatten)]
    injection: Injection,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Step {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Problem> {
        if is_stdin(&self.input.path) {
            return Err(Problem::new(
                "`step` reads its commands from standard input, so the program must be in a file",
            ));
        }
        let (mut asked, model) = self.input.load_for(&self.model, catalogue, &self.platform)?;
        self.injection.apply(&mut asked)?;
        let (system, guide) = (asked.system(&model)?, self.schedule.clone().unwrap_or_default());
        let mut session = self.limits.watch(|budget| Session::new(&asked, &system, guide, budget))?;
        let mut obey = |command: &str| {
            // Each command has the whole of the limits, and a Ctrl-C that stopped one is spent.
            let reply = self.limits.watch(|budget| session.reply(command, budget));
            INTERRUPT.store(false, Ordering::Relaxed);
            output::print(reply?)
        };

        output::print(format_args!("{}\n", paint(FAINT, "Pick a move by its number. ? lists the commands.")))?;
        obey("restart")?;
        while let Some(command) = prompt()?.filter(|command| !matches!(command.as_str(), "q" | "quit")) {
            obey(&command)?;
        }
        Ok(Status::Yes)
    }
}

/// The next command, unless the input has ended.
fn prompt() -> Result<Option<String>, Problem> {
    output::print("\n> ")?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(LONGEST_COMMAND).read_until(b'\n', &mut line);
    let length = read.map_err(|error| Problem::new(format!("cannot read a command: {error}")))?;
    let command = String::from_utf8_lossy(&line).trim().to_lowercase();
    if length == 0 || !io::stdin().is_terminal() {
        output::print(format_args!("{}\n", safe(&command)))?;
    }
    Ok((length > 0).then_some(command))
}
