//! `awaitlab emit`.

use clap::Args;
use serde_json::json;

use super::args::{Format, Model};
use super::input::Input;
use super::{Catalogue, Failure, Status, output, runtimes};
use crate::native::emit;
use crate::types;

/// Print the program in a runtime's own language
#[derive(Args)]
#[command(after_help = "\
The first line of the code says how to build and run it.

Examples:
  awaitlab emit three-tasks --model trio > main.py
  awaitlab emit three-tasks --model tokio > main.rs")]
pub struct Emit {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    format: Format,
}

impl Emit {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.resolve(catalogue)?;
        let (name, target) = (&language.name, runtimes::target(&language)?);
        let loaded = self.input.load(catalogue)?;
        match emit::standalone(&loaded.program, target) {
            Ok(code) if self.format.json => output::print_json(
                &json!({"model": name, "file": code.file_name, "command": code.build_command, "source": code.source}),
            )?,
            Ok(code) => output::print_verbatim(code.source)?,
            // An ill-typed program is an answer, with the exit code that `check` gives it.
            Err(error) if types::check(&loaded.program, &target.dialect()).is_err_and(|same| same == error) => {
                loaded.failure(&error).report();
                return Ok(Status::No);
            }
            Err(error) => return Err(loaded.failure(&error)),
        }
        Ok(Status::Yes)
    }
}
