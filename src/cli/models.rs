//! `awaitlab models`.

use clap::Args;
use serde_json::{Value, json};

use super::args::Format;
use super::{Catalogue, Failure, Status, output};
use crate::design::write_file;
use crate::view::{self, json};

/// Show the models and their design choices
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab models
  awaitlab models trio
  awaitlab models trio --file > mine.toml
  awaitlab models --choices")]
pub struct Models {
    /// Explain this model's choices and rules
    #[arg(value_name = "M")]
    model: Option<String>,
    /// Print the model as a model file to start from
    #[arg(long, requires = "model", conflicts_with = "json")]
    file: bool,
    /// Explain every point on every dimension
    #[arg(long, conflicts_with = "model")]
    choices: bool,
    #[command(flatten)]
    format: Format,
}

impl Models {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let all = |languages: &[_]| Value::from_iter(languages.iter().map(json::model));
        match (self.model.map(|name| catalogue.model(&name)).transpose()?, self.format.json) {
            (Some(floor), _) if self.file && floor.choices().is_empty() => {
                Err(Failure::new(format!("{} makes no choices, so no model file can start from it", floor.name)))
            }
            (Some(language), _) if self.file => output::print_verbatim(write_file(&catalogue.space(), &language)),
            (None, true) if self.choices => {
                output::print_json(&json!({"dimensions": view::space_json(&catalogue.space())}))
            }
            (None, false) if self.choices => output::print(view::choices(&catalogue.space(), output::width())),
            (Some(language), true) => output::print_json(&json::model(&language)),
            (Some(language), false) => output::print(view::model(&language, output::width())),
            (None, true) => {
                output::print_json(&json!({"models": all(&catalogue.runtimes), "others": all(&catalogue.others)}))
            }
            (None, false) => output::print(view::models(&catalogue.runtimes, &catalogue.others, output::width())),
        }?;
        Ok(Status::Yes)
    }
}
