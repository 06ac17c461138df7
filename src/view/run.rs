//! One execution, and the answer to whether there is one with a given output.

use super::text::{self, BAD, FAINT, GOOD, UNSURE, paint};
use crate::explore::{Can, Run};
use crate::syntax::Source;
use crate::tower::{Data, Ending};

/// How a run ended, if it did, and the command that replays it.
pub fn run_ending(source: &Source, run: &Run, replay: &str) -> String {
    let ending = match &run.ending {
        Ok(Ending::Value(Data::Void)) | Err(_) => String::new(),
        Ok(fault @ Ending::Fault(_)) => text::faults(source, [fault]).trim_start().to_owned(),
        Ok(ending) => {
            format!("{} {}\n", paint(FAINT, "ending:"), paint(text::style_of(ending, GOOD), text::ending(ending)))
        }
    };
    format!("{ending}{} {}\n", paint(FAINT, "replay:"), text::safe(replay))
}

/// Whether `model` can print `output`. `replay` gives the command that repeats a run.
pub fn can(source: &Source, model: &str, output: &str, answer: &Can, replay: impl Fn(&Run) -> String) -> String {
    let (model, quoted) = (text::safe(model), text::output(output));
    match answer {
        Can::Yes(run) => {
            format!("{}: {model} can print {quoted}\n{}", paint(GOOD, "yes"), run_ending(source, run, &replay(run)))
        }
        Can::No { longest_prefix } => {
            let how_far = match longest_prefix.as_str() {
                prefix if prefix == output => "it can print all of that, but always goes on to print more".to_owned(),
                prefix => format!("the longest possible prefix is {}", text::output(prefix)),
            };
            format!("{}: {model} cannot end having printed {quoted}\n{how_far}\n", paint(BAD, "no"))
        }
        Can::Unknown { longest_prefix, stop } => format!(
            "{}\n{}: no run of {model} that prints {quoted} was found\nthe longest prefix found is {}\n",
            text::incomplete(*stop),
            paint(UNSURE, "unknown"),
            text::output(longest_prefix),
        ),
    }
}
