//! `awaitlab test`.

mod overwrite;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;
use serde_json::{Value, json};

use self::overwrite::overwrite;
use super::args::{Format, Models, Platform, Resolve};
use super::input::{SyntaxFlag, is_stdin, programs_under};
use super::limits::{INTERRUPT, SearchLimits};
use super::{Catalogue, Problem, Status, output};
use crate::answers::{Asked, Testing};
use crate::explore::Stop;
use crate::view::{self, FileReport, Tally, json, text};

#[derive(Args)]
#[command(after_help = r#"Tests (in an .sexp file they start with ; instead):
  # expect asyncio trio exact outcomes: "AC", "A" error "boom"
  # expect tokio late count: infinite
  # expect tokio workers=1 possible: "AAC"
  # expect smol impossible: "CA", "" deadlock
  # expect all matches: /A*C/
  # expect swift unsupported
In real code a test needs no model:
  # expect impossible: "" deadlock

--model, --clock and --workers choose which tests to run, and which --bless adds.
The limits apply to each file.

Examples:
  awaitlab test programs
  awaitlab test --bless mine.await --model tokio"#)]
pub struct Test {
    /// Files, folders to search for programs, or built-in examples
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// First write the outcomes that the models give into the files, as their tests
    #[arg(long)]
    bless: bool,
    #[command(flatten)]
    syntax: SyntaxFlag,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Test {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Problem> {
        let (models, Platform { clock, workers }) = (self.models.named(catalogue)?.unwrap_or_default(), &self.platform);
        let testing =
            Testing { catalogue, resolve: &|name| catalogue.model(name), models, clock: *clock, workers: *workers };
        let files = programs_under(&self.paths)?;
        let (mut tally, mut reports, mut stop) = (Tally::default(), Vec::new(), None);
        for (index, path) in files.iter().enumerate() {
            if index > 0 && INTERRUPT.load(Ordering::Relaxed) {
                stop = Some(Stop::Interrupted);
                break;
            }
            reports.push(self.test_file(path, &testing, &mut tally).unwrap_or_else(|failure| {
                output::report(&failure);
                (tally.files, tally.errors) = (tally.files + 1, tally.errors + 1);
                json!({"file": path.display().to_string(), "error": failure.to_string()})
            }));
        }

        let complete = stop.is_none() && tally.incomplete == 0;
        let text = || format!("\n{tally}\n{}", stop.map(text::incomplete).unwrap_or_default());
        self.format.page().either(|| json!({"complete": complete, "totals": tally, "files": reports}), text)?;
        Ok(match tally {
            Tally { errors: 1.., .. } => Status::BadInput,
            Tally { failed: 1.., .. } => Status::No,
            _ if complete => Status::Yes,
            _ => Status::Incomplete,
        })
    }

    fn test_file(&self, path: &Path, testing: &Testing, tally: &mut Tally) -> Result<Value, Problem> {
        let mut asked = self.syntax.load(path, testing.catalogue, &self.platform)?;
        let blessed = if self.bless { Some(self.bless(path, &mut asked, testing)?) } else { None };
        let tests = if matches!(blessed, Some(Err(_))) { Vec::new() } else { testing.tests(&asked)? };
        let checks = self.limits.watch(|budget| asked.test(&tests, budget))?;
        let report = FileReport { source: &asked.source, checks, blessed };
        if !self.format.json {
            output::print(view::file_report(&report))?;
        }
        tally.add(&report);
        Ok(json::file_report(&report))
    }

    /// Brings the file and `asked` up to date. Gives whether that changed them, or why a search stopped.
    fn bless(&self, path: &Path, asked: &mut Asked, testing: &Testing) -> Result<Result<bool, Stop>, Problem> {
        if is_stdin(path) || !path.is_file() {
            return Err(Problem::new(format!("cannot bless {}: it is not a file", asked.source.name)));
        }
        Ok(match self.limits.watch(|budget| testing.bless(asked, budget))? {
            Ok(Some(blessed)) => {
                output::undisturbed(|| overwrite(path, &asked.source.text, &blessed.source.text))
                    .map_err(|error| Problem::new(format!("cannot bless {}: {error}", path.display())))?;
                *asked = blessed;
                Ok(true)
            }
            unchanged => unchanged.map(|_| false),
        })
    }
}
