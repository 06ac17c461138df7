//! The command line, as a function, so that another crate can run it with models and forms of its own.
//!
//! ```no_run
//! use awaitlab::cli::{Catalogue, main};
//!
//! let mine = awaitlab::models::tokio::language().named("mine");
//! let mut catalogue = Catalogue::default();
//! catalogue.runtimes.push(mine);
//! main(&catalogue, std::env::args_os());
//! ```

mod args;
mod audit;
mod can;
mod cancel;
mod catalogue;
mod check;
mod compare;
mod completions;
mod diff;
mod distinguish;
mod doctor;
mod emit;
mod examples;
mod fuzz;
mod graph;
mod input;
mod limits;
mod models;
mod outcomes;
mod output;
mod real;
mod run;
mod runtimes;
mod sample;
mod serve;
mod step;
mod test;
mod trace;
mod why;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

pub use crate::answers::Catalogue;
pub use crate::watchdog::Allocator;
use output::{Failure, Medium, Status};

const AFTER_HELP: &str = "\
Examples:
  awaitlab examples                           List the built-in programs
  awaitlab compare spawn-outlives-function    One of them under seven runtimes
  awaitlab outcomes mine.await --model tokio  All that your own can print

Exit codes: 0 done or yes, 1 no, 2 bad input or usage, 3 incomplete";

/// See everything that an async program can print, under seven runtimes
#[derive(Parser)]
#[command(name = "awaitlab", version, after_help = AFTER_HELP)]
enum Command {
    Compare(compare::Compare),
    Outcomes(outcomes::Outcomes),
    Run(run::Run),
    Sample(sample::Sample),
    Can(can::Can),
    Diff(diff::Diff),
    Why(why::Why),
    Audit(audit::Audit),
    Cancel(cancel::Cancel),
    Trace(trace::Trace),
    Step(step::Step),
    Graph(graph::Graph),
    Distinguish(distinguish::Distinguish),
    Serve(serve::Serve),
    Test(test::Test),
    Check(check::Check),
    Emit(emit::Emit),
    Real(real::Real),
    Fuzz(fuzz::Fuzz),
    Doctor(doctor::Doctor),
    Models(models::Models),
    Examples(examples::Examples),
    Completions(completions::Completions),
}

impl Command {
    fn medium(&self, matches: &ArgMatches) -> Medium {
        let has = |flag| matches.subcommand().is_some_and(|(_, own)| matches!(own.try_get_one(flag), Ok(Some(true))));
        match self {
            _ if has("json") => Medium::Json,
            _ if has("svg") => Medium::Product,
            Self::Run(_) | Self::Graph(_) | Self::Distinguish(_) => Medium::Product,
            _ => Medium::Text,
        }
    }

    fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        match self {
            Self::Compare(command) => command.run(catalogue),
            Self::Outcomes(command) => command.run(catalogue),
            Self::Run(command) => command.run(catalogue),
            Self::Sample(command) => command.run(catalogue),
            Self::Can(command) => command.run(catalogue),
            Self::Diff(command) => command.run(catalogue),
            Self::Why(command) => command.run(catalogue),
            Self::Audit(command) => command.run(catalogue),
            Self::Cancel(command) => command.run(catalogue),
            Self::Trace(command) => command.run(catalogue),
            Self::Step(command) => command.run(catalogue),
            Self::Graph(command) => command.run(catalogue),
            Self::Distinguish(command) => command.run(catalogue),
            Self::Serve(command) => command.run(catalogue),
            Self::Test(command) => command.run(catalogue),
            Self::Check(command) => command.run(catalogue),
            Self::Emit(command) => command.run(catalogue),
            Self::Real(command) => command.run(catalogue),
            Self::Fuzz(command) => command.run(catalogue),
            Self::Doctor(command) => command.run(catalogue),
            Self::Models(command) => command.run(catalogue),
            Self::Examples(command) => command.run(),
            Self::Completions(command) => command.run(catalogue),
        }
    }
}

/// Runs the command that the arguments name. The first of them is the program's own name.
pub fn main(catalogue: &Catalogue, arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let parsed = Command::command().try_get_matches_from(arguments);
    let status = match parsed.and_then(|matches| Ok((Command::from_arg_matches(&matches)?, matches))) {
        Ok((command, matches)) => {
            output::begin(command.medium(&matches));
            let status = command.run(catalogue).unwrap_or_else(|failure| failure.report());
            limits::lift();
            status
        }
        Err(usage) => {
            // If even this cannot be written, there is nobody to tell.
            let _ = usage.print();
            if usage.use_stderr() { Status::BadInput } else { Status::Yes }
        }
    };
    ExitCode::from(status as u8)
}

/// What the user calls this program, which is not `awaitlab` if another crate runs the command line.
fn program_name() -> String {
    let path = std::env::args_os().next().map(std::path::PathBuf::from);
    path.and_then(|path| Some(path.file_stem()?.to_str()?.to_owned())).unwrap_or_else(|| "awaitlab".to_owned())
}
