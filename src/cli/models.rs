//! `awaitlab models`.

use clap::Args;
use serde_json::{Value, json};

use super::args::Format;
use super::{Catalogue, Failure, Status, output};
use crate::view::{self, json};

/// Show the models and their design choices
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab models
  awaitlab models trio")]
pub struct Models {
    /// Explain this model's choices and rules
    #[arg(value_name = "M")]
    model: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Models {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let all = |languages: &[_]| Value::from_iter(languages.iter().map(json::model));
        match (self.model.map(|name| catalogue.model(&name)).transpose()?, self.format.json) {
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
