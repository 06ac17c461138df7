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
mod ask;
mod catalogue;
mod command;
mod dispatch;
mod fuzz;
mod input;
mod limits;
mod offer;
mod output;
mod overview;
mod real;
mod runtimes;
mod serve;
mod step;
mod test;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};

pub use crate::answers::Catalogue;
use crate::view::{Problem, Status};
pub use crate::watchdog::Allocator;
use command::Command;
use output::Medium;

impl Command {
    fn medium(&self, matches: &ArgMatches) -> Medium {
        let has = |flag| matches.subcommand().is_some_and(|(_, own)| matches!(own.try_get_one(flag), Ok(Some(true))));
        match self {
            _ if has("json") => Medium::Json,
            _ if has("svg") => Medium::Product,
            Self::Run(_) | Self::Graph(_) | Self::Distinguish { .. } => Medium::Product,
            _ => Medium::Text,
        }
    }
}

/// Runs the command that the arguments name. The first of them is the program's own name.
pub fn main(catalogue: &Catalogue, arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let mut parser = Command::command();
    let mut arguments = Vec::from_iter(arguments.into_iter().map(Into::into));
    if names_only_a_file(&parser, arguments.get(1..).unwrap_or_default()) {
        arguments.insert(1, "compare".into());
    }
    if arguments.get(1).and_then(|word| parser.find_subcommand(word)).is_none() {
        parser = overview::grouped(parser);
    }
    // Freeing the description of every command would be a noticeable part of a small question.
    let mut parser = std::mem::ManuallyDrop::new(parser);
    let parsed = parser.try_get_matches_from_mut(arguments);
    let status = match parsed.and_then(|matches| Ok((Command::from_arg_matches(&matches)?, matches))) {
        Ok((command, matches)) => {
            output::begin(command.medium(&matches));
            let status = command.run(catalogue).unwrap_or_else(|problem| output::conclude(&problem));
            limits::lift();
            crate::watchdog::expect_the_end();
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

/// Whether the arguments lack a command, and have a program. A mistyped command is neither, and gets its suggestion.
fn names_only_a_file(parser: &clap::Command, arguments: &[OsString]) -> bool {
    let is_command = |word: &OsString| word == "help" || parser.find_subcommand(word).is_some();
    let is_program = |word: &OsString| {
        let (path, is_example) = (Path::new(word), word.to_str().and_then(crate::examples::by_name).is_some());
        input::is_stdin(path) || path.extension().is_some() || path.is_file() || is_example
    };
    match arguments.first() {
        Some(flag) if flag.as_encoded_bytes().starts_with(b"-") && flag != "-" => {
            !arguments.iter().any(is_command) && arguments.iter().any(is_program)
        }
        first => first.is_some_and(|word| !is_command(word) && is_program(word)),
    }
}

/// What the user calls this program, which is not `awaitlab` if another crate runs the command line.
fn program_name() -> String {
    let path = std::env::args_os().next().map(std::path::PathBuf::from);
    path.and_then(|path| Some(path.file_stem()?.to_str()?.to_owned())).unwrap_or_else(|| "awaitlab".to_owned())
}
