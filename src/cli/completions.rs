//! `awaitlab completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory};
use clap_complete::Shell;

use super::{Catalogue, Command, Failure, Status, output, program_name};

/// Print a script that makes a shell complete these commands
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(awaitlab completions bash)
  awaitlab completions fish > ~/.config/fish/completions/awaitlab.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let names = PossibleValuesParser::new(catalogue.languages().map(|language| language.name.clone()));
        let offer_models = |argument: Arg| match argument.get_long() {
            Some("model" | "against") => argument.value_parser(names.clone()),
            _ => argument,
        };
        let mut command = Command::command().mut_subcommands(|command| command.mut_args(offer_models));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, program_name(), &mut script);
        output::print_verbatim(script)?;
        Ok(Status::Yes)
    }
}
