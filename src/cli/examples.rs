//! `awaitlab examples`.

use clap::Args;
use serde_json::{Value, json};

use super::args::Format;
use super::{Failure, Status, output};
use crate::examples::{ALL, by_name};
use crate::view::{self, json};

/// List the built-in programs, or print one
#[derive(Args)]
#[command(after_help = "\
An example's name stands for a FILE wherever no file has that name.

Examples:
  awaitlab examples
  awaitlab examples lost-update > mine.await")]
pub struct Examples {
    /// Print this one
    name: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Examples {
    pub fn run(self) -> Result<Status, Failure> {
        let find = |name: String| {
            by_name(&name)
                .ok_or_else(|| Failure::new(format!("there is no example `{name}` (see `awaitlab examples`)")))
        };
        match (self.name.map(find).transpose()?, self.format.json) {
            (Some(example), true) => output::print_json(&json::example(example)),
            (Some(example), false) => output::print_verbatim(example.text),
            (None, true) => output::print_json(&json!({"examples": Value::from_iter(ALL.iter().map(json::example))})),
            (None, false) => output::print(view::examples(ALL, output::width())),
        }?;
        Ok(Status::Yes)
    }
}
