//! `awaitlab step`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::atomic::Ordering;

use clap::Args;

use super::args::{Injection, Model, Platform, Resolve};
use super::input::{Input, is_stdin};
use super::limits::{INTERRUPT, SearchLimits};
use super::{Catalogue, Problem, Status, output};
use crate::explore::trace::Stepper;
use crate::explore::{Budget, Schedule};
use crate::syntax::Source;
use crate::view::text::{self, FAINT, paint, safe};
use crate::view::trace::{self, Detail, Told};

/// The most steps that one command takes.
const LONGEST_STRIDE: usize = 1000;
const LONGEST_COMMAND: u64 = 1024;

const COMMANDS: &str = "\
Commands:
  1, 2, ...    Make that move
  Enter        Make the move marked *
  c, choice    Go on to the next choice
  e, end       Go on to the end
  b, back      Take back the last command that moved
  r, restart   Go back to the start
  o, outcomes  List the outcomes that are still reachable, and by which move
  t, trace     Show the run so far, and its schedule
  q, quit      Leave
";

/// Walk through a run, and pick each move yourself
#[derive(Args)]
#[command(after_help = format!("{COMMANDS}\nExample:\n  awaitlab step lost-update --model tokio"))]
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
        let language = self.model.resolve(catalogue)?;
        let mut asked = self.input.load(catalogue, self.platform.settings())?;
        self.injection.apply(&mut asked)?;
        let system = asked.system(&language)?;
        let guide = self.limits.watch(|budget| self.schedule.clone().unwrap_or_default().upgraded(&system, budget));
        let guide = guide.map_err(|error| Problem::new(format!("cannot follow this schedule: {error}")))?;
        let stepper = Stepper::guided(&system, guide);
        let mut session = Session { source: &asked.source, stepper, stops: Vec::new(), limits: &self.limits };

        output::print(format_args!("{}\n", paint(FAINT, "Pick a move by its number. ? lists the commands.")))?;
        output::print(session.within_limits("restart"))?;
        while let Some(command) = prompt()?.filter(|command| !matches!(command.as_str(), "q" | "quit")) {
            output::print(session.within_limits(&command))?;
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

struct Session<'a> {
    source: &'a Source,
    stepper: Stepper<'a>,
    /// How many steps had been taken before each command that moved.
    stops: Vec<usize>,
    limits: &'a SearchLimits,
}

impl Session<'_> {
    /// Obeys a command. Each has the whole of the limits.
    fn within_limits(&mut self, command: &str) -> String {
        let reply = self.limits.watch(|budget| {
            // Showing a step takes longer than taking it.
            self.stepper.hold_to(&budget.within(budget.remaining() / 2));
            self.obey(command, budget)
        });
        // A Ctrl-C that stopped this command is spent.
        INTERRUPT.store(false, Ordering::Relaxed);
        reply.unwrap_or_else(|complaint| format!("{complaint}\n"))
    }

    fn obey(&mut self, command: &str, budget: &Budget) -> Result<String, String> {
        match command {
            "" => self.advance(self.stepper.suggestion(), |_| false),
            "c" | "choice" => self.advance(self.stepper.suggestion(), |stepper| stepper.moves() == 1),
            "e" | "end" => self.advance(self.stepper.suggestion(), |_| true),
            "b" | "back" => self.stops.pop().map(|steps| self.rewind(steps)).ok_or("this is the start".into()),
            "r" | "restart" => {
                self.stops.clear();
                Ok(self.rewind(0))
            }
            "o" | "outcomes" => Ok(self.outcomes(budget)),
            "t" | "trace" => {
                let trace = self.stepper.trace();
                let lanes = Told::new(self.source, trace).lanes(Detail::default());
                Ok(format!("{lanes}{} {}\n", paint(FAINT, "schedule:"), trace.schedule))
            }
            "?" | "h" | "help" => Ok(COMMANDS.into()),
            _ => match command.parse::<u32>() {
                Ok(number @ 1..) => self.advance(number - 1, |_| false),
                _ => Err("that is not a move or a command; ? lists the commands".into()),
            },
        }
    }

    /// Makes a move, and then suggested ones for as long as a test passes.
    fn advance(&mut self, pick: u32, go_on: impl Fn(&Stepper) -> bool) -> Result<String, String> {
        let before = self.stepper.trace().steps.len();
        match self.stepper.moves() {
            0 => return Err("the run is over; `back` or `restart` tries another".into()),
            _ if !self.stepper.has_room(usize::MAX) => {
                let limit = self.stepper.trace().stop.map(text::stopped).unwrap_or_default();
                return Err(limit + "the run is too large to follow further");
            }
            moves => self.stepper.take(pick).map_err(|_| format!("the moves here go up to {moves}"))?,
        }
        while self.stepper.has_room(before + LONGEST_STRIDE) && go_on(&self.stepper) {
            self.stepper.go_on();
        }
        self.stops.push(before);
        Ok(trace::moment(self.source, &self.stepper, before))
    }

    fn rewind(&mut self, steps: usize) -> String {
        self.stepper.rewind(steps);
        trace::moment(self.source, &self.stepper, steps)
    }

    fn outcomes(&self, budget: &Budget) -> String {
        let here = self.stepper.reachable(&budget.within(budget.remaining() / 2));
        let by_move = if self.stepper.moves() > 1 { self.stepper.reachable_by_move(budget) } else { Vec::new() };
        let stop = by_move.iter().fold(here.rest.stop, |stop, own| stop.or(own.rest.stop));
        let line =
            |(number, own)| format!("{} {}\n", paint(FAINT, format_args!("  after {number}:")), trace::reachable(own));
        let by_move: String = (1..).zip(&by_move).map(line).collect();
        let report = format!("{} {}\n{by_move}", paint(FAINT, "reachable:"), trace::reachable(&here));
        stop.map(text::stopped).unwrap_or_default() + &report
    }
}
