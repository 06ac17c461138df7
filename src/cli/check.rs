//! `awaitlab check`.

use clap::Args;

use super::args::Format;
use super::input::Input;
use super::{Catalogue, Failure, Status, output};
use crate::tower::Settings;
use crate::view::Checked;
use crate::{models, types};

/// Infer the program's types, and look for forgotten awaits
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab check three-tasks
  awaitlab check mine.await --model tokio")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Use this model's forms and types [default: every form, and calls that give coroutines]
    #[arg(long, short, value_name = "M")]
    model: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Check {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.map(|name| catalogue.model(&name)).transpose()?;
        let loaded = self.input.load(catalogue)?;
        let mut dialect = catalogue.dialect.clone();
        if let Some(language) = &language {
            loaded.system(language, Settings::default())?;
            dialect = models::dialect(language, dialect);
        }
        let checked = Checked::new(&loaded.source, types::check(&loaded.program, &dialect));
        if self.format.json {
            output::print_json(&checked.json())?;
        } else {
            output::print(checked.types())?;
            output::remark(checked.problems());
        }
        Ok(Status::answer(Ok(checked.passes())))
    }
}
