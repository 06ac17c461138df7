//! The commands that show what is on offer: models, examples, real runtimes and completions.

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;
use serde_json::{Value, json};

use super::args::{Models, Resolve};
use super::limits::INTERRUPT;
use super::{Catalogue, Command, Problem, Status, output, program_name};
use crate::answers::runtimes;
use crate::design::write_file;
use crate::examples::{ALL, REAL, by_name};
use crate::real::Toolchain;
use crate::tower::Language;
use crate::view::real::doctor;
use crate::view::{self, Page, json};

pub fn models(
    catalogue: &Catalogue,
    model: Option<Language>,
    file: bool,
    choices: bool,
    page: &Page,
) -> Result<(), Problem> {
    let Catalogue { runtimes, others, .. } = catalogue;
    let (space, all) = (&catalogue.space(), |models: &[_]| Value::from_iter(models.iter().map(json::model)));
    match model {
        Some(floor) if file && floor.choices().is_empty() => {
            Err(Problem::new(format!("{} makes no choices, so no model file can start from it", floor.name)))
        }
        Some(model) if file => page.produce(&write_file(space, &model)),
        Some(model) => page.either(|| json::model(&model), || view::model(&model, page.width)),
        None if choices => {
            page.either(|| json!({"dimensions": view::space_json(space)}), || view::choices(space, page.width))
        }
        None => page.either(
            || json!({"models": all(runtimes), "others": all(others)}),
            || view::models(runtimes, others, page.width),
        ),
    }
}

pub fn examples(name: Option<String>, page: &Page) -> Result<(), Problem> {
    let Some(name) = name else {
        let all = [ALL, REAL].concat();
        let json = || json!({"examples": Value::from_iter(all.iter().map(json::example))});
        return page.either(json, || view::examples(&all, page.width));
    };
    let missing = || Problem::new(format!("there is no example `{name}` (see `awaitlab examples`)"));
    let example = by_name(&name).ok_or_else(missing)?;
    if page.wants_json { page.json(&json::example(example)) } else { page.produce(example.text) }
}

pub fn doctor(catalogue: &Catalogue, models: &Models, page: &Page) -> Result<Status, Problem> {
    let targets = runtimes(catalogue, &models.named(catalogue)?.unwrap_or_default(), &[])?.into_iter();
    let found: Vec<_> = targets.map(|(target, _)| (target, Toolchain::find(target, &INTERRUPT))).collect();
    page.either(|| doctor::json(&found), || doctor::text(&found, page.width))?;
    let lacking = !models.models.is_empty() && found.iter().any(|(_, found)| found.is_err());
    Ok(if lacking { Status::BadInput } else { Status::Yes })
}

pub fn completions(catalogue: &Catalogue, shell: Shell) -> Result<(), Problem> {
    let names = PossibleValuesParser::new(catalogue.languages().map(|language| language.name.clone()));
    let offer_models = |argument: Arg| match argument.get_long() {
        Some("model" | "against") => argument.value_parser(names.clone()),
        _ => argument,
    };
    let mut command = Command::command().bin_name(program_name());
    command.build();
    let mut command = command.mut_subcommands(|command| command.mut_args(offer_models));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program_name(), &mut script);
    output::write(view::Channel::Product, &mut |out| out.write_all(&script))
}
