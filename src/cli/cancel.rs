//! `awaitlab cancel`, and the flags that replay its runs.

use clap::Args;

use super::args::{Format, Model, Models, Platform};
use super::input::{Input, Loaded};
use super::limits::SearchLimits;
use super::run::replay_command;
use super::{Catalogue, Failure, Status, output};
use crate::explore::findings::{CancelSafety, Point, all_pass, all_points, cancel_safety, points_in};
use crate::tower::{Language, Settings, System};
use crate::view::findings;

/// Cancel a function at each of its awaits, and see what breaks
#[derive(Args)]
#[command(after_help = "\
The caller gets the error \"cancelled\", as from a timeout. If nothing catches that, the caller goes on.
It exits with 1 if some run then hangs or faults, so assert what must hold afterwards.
An await is safe only if the assertions are reached after each cancellation there.

Examples:
  awaitlab cancel mine.await --function transfer
  awaitlab cancel mine.await --function read_message --model tokio")]
pub struct Cancel {
    #[command(flatten)]
    input: Input,
    /// The async function to cancel
    #[arg(long, short, value_name = "NAME")]
    function: String,
    #[command(flatten)]
    models: Models,
    /// Exit with 1 unless the function is shown to be safe, as when an await is unchecked
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Cancel {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let languages = self.models.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let points = points_in(&loaded.program, &self.function).map_err(|error| loaded.failure(&error))?;
        let settings = self.platform.settings();
        let reports = self.limits.watch(|budget| cancel_safety(&loaded.program, &points, &languages, settings, budget));
        let reports: Vec<_> = languages.iter().map(|language| language.name.as_str()).zip(reports).collect();
        let supported = loaded.supported(&reports)?;

        if self.format.json {
            output::print_json(&findings::json::cancel_safety(&loaded.source, &reports))?;
        } else {
            let replay = |index: usize, point: Option<&Point>, schedule| {
                let (model, at) =
                    (self.models.name(index, &languages), |at: &Point| loaded.source.line_column(at.span()));
                let injection = Injection { cancel_at: point.map(at), carry_on: point.is_some_and(|at| at.carry_on) };
                let choices = injection.flags().chain(["--schedule".into(), schedule]);
                replay_command(&self.input, &Model { model }, &self.platform, choices)
            };
            let source = &loaded.source;
            output::print(findings::cancel_safety(source, &self.function, &reports, replay, output::width()))?;
        }
        let passes = if self.strict { CancelSafety::is_safe } else { CancelSafety::passes };
        Ok(Status::answer(all_pass(supported.into_iter().map(passes))))
    }
}

/// Where a run may be cancelled from outside.
#[derive(Args)]
pub struct Injection {
    /// Let one call be cancelled at this await, as `cancel` does
    #[arg(long, value_name = "LINE:COLUMN", value_parser = line_and_column)]
    cancel_at: Option<(usize, usize)>,
    /// Let the caller of that call go on, and not get an error
    #[arg(long, requires = "cancel_at")]
    carry_on: bool,
}

impl Injection {
    /// The program, ready to run in a language with this injection.
    pub fn system(&self, loaded: &Loaded, language: &Language, settings: Settings) -> Result<System, Failure> {
        let Some(wanted @ (line, column)) = self.cancel_at else { return loaded.system(language, settings) };
        let points = all_points(&loaded.program);
        let at = |point: &Point| loaded.source.line_column(point.span());
        let point = points.get(points.partition_point(|point| at(point) < wanted)).filter(|point| at(point) == wanted);
        let point = point.ok_or_else(|| Failure::new(format!("no await starts at line {line}, column {column}")))?;
        let point = Point { carry_on: self.carry_on, ..*point };
        point.system(language, &loaded.program, settings).map_err(|error| loaded.failure(&error))
    }

    /// The words that ask for it.
    pub fn flags(&self) -> impl Iterator<Item = String> + use<> {
        let at = self.cancel_at.map(|(line, column)| ["--cancel-at".into(), format!("{line}:{column}")]);
        at.into_iter().flatten().chain(self.carry_on.then(|| "--carry-on".into()))
    }
}

fn line_and_column(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once(':').and_then(|(line, column)| line.parse().ok().zip(column.parse().ok()));
    numbers.ok_or("expected a line and a column, such as 12:3")
}
