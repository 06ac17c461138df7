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
use crate::answers::Asked;
use crate::explore::Stop;
use crate::explore::expect::{self, Expectation, Subject};
use crate::syntax::Source;
use crate::tower::{Clock, Language, Settings};
use crate::view::{self, FileReport, Tally, json, text};

/// Run the tests that files carry in their comments
#[derive(Args)]
#[command(after_help = r#"Tests (in an .sexp file they start with ; instead):
  # expect asyncio trio exact outcomes: "AC", "A" error "boom"
  # expect tokio late count: infinite
  # expect tokio workers=1 possible: "AAC"
  # expect smol impossible: "CA", "" deadlock
  # expect all matches: /A*C/
  # expect swift unsupported

--model, --clock and --workers choose which tests to run, and which --bless adds.
The limits apply to each file.

Examples:
  awaitlab test programs
  awaitlab test --bless mine.await --model tokio"#)]
pub struct Test {
    /// Files, folders to search for .await and .sexp files, or built-in examples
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
        let languages = self.models.resolve(catalogue)?;
        let files = programs_under(&self.paths)?;
        let (mut tally, mut reports, mut stop) = (Tally::default(), Vec::new(), None);
        for (index, path) in files.iter().enumerate() {
            if index > 0 && INTERRUPT.load(Ordering::Relaxed) {
                stop = Some(Stop::Interrupted);
                break;
            }
            reports.push(self.test_file(path, &languages, catalogue, &mut tally).unwrap_or_else(|failure| {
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

    fn test_file(
        &self,
        path: &Path,
        languages: &[Language],
        catalogue: &Catalogue,
        tally: &mut Tally,
    ) -> Result<Value, Problem> {
        let mut asked = self.syntax.load(path, catalogue, self.platform.settings())?;
        let blessed = if self.bless { Some(self.bless(path, &mut asked, languages, catalogue)?) } else { None };
        let mut tests = tests_in(&asked, catalogue)?;
        let carries_tests = !tests.is_empty();
        tests.iter_mut().for_each(|test| test.subjects.retain(|subject| self.chooses(subject, languages)));

        let checks = match blessed {
            Some(Err(_)) => Vec::new(),
            _ if tests.iter().all(|test| test.subjects.is_empty()) => {
                let which = if carries_tests { " for that model and clock" } else { "" };
                let name = &asked.source.name;
                return Err(Problem::new(format!("{name} has no tests{which}; `test --bless` writes them")));
            }
            _ => self.limits.watch(|budget| expect::check(&asked.program, &tests, budget)),
        };
        let report = FileReport { source: &asked.source, checks, blessed };
        if !self.format.json {
            output::print(view::file_report(&report))?;
        }
        tally.add(&report);
        Ok(json::file_report(&report))
    }

    fn chooses(&self, subject: &Subject, languages: &[Language]) -> bool {
        (self.models.models.is_empty() || languages.iter().any(|language| language.name == subject.language.name))
            && self.platform.clock.is_none_or(|clock| clock == subject.settings.clock)
            && self.platform.workers.is_none_or(|workers| Some(workers) == subject.settings.workers)
    }

    /// Brings the file and `asked` up to date. Gives whether that changed them, or why a search stopped.
    fn bless(
        &self,
        path: &Path,
        asked: &mut Asked,
        languages: &[Language],
        catalogue: &Catalogue,
    ) -> Result<Result<bool, Stop>, Problem> {
        if is_stdin(path) || !path.is_file() {
            return Err(Problem::new(format!("cannot bless {}: it is not a file", asked.source.name)));
        }
        let tests = tests_in(asked, catalogue)?;
        let chosen = |subject: &Subject| self.chooses(subject, languages);
        let adds = !self.models.models.is_empty() || !tests.iter().flat_map(|test| &test.subjects).any(chosen);
        let clocks = self.platform.clock.map_or(vec![Clock::Exact, Clock::Late], |clock| vec![clock]);
        let subjects = clocks.into_iter().flat_map(|clock| {
            let settings = Settings { clock, ..self.platform.settings() };
            languages.iter().map(move |one| Subject { model: one.name.clone(), language: one.clone(), settings })
        });
        let wanted: Vec<_> = subjects.filter(|subject| adds && chosen(subject)).collect();

        let text =
            self.limits.watch(|budget| expect::bless(&asked.source, &asked.program, &tests, chosen, &wanted, budget));
        Ok(match text {
            Ok(text) if text != asked.source.text => {
                // Nothing is written that cannot be read back.
                let blessed = Asked::new(catalogue, Source { text, ..asked.source.clone() }, asked.settings)?;
                tests_in(&blessed, catalogue)?;
                output::undisturbed(|| overwrite(path, &asked.source.text, &blessed.source.text))
                    .map_err(|error| Problem::new(format!("cannot bless {}: {error}", path.display())))?;
                *asked = blessed;
                Ok(true)
            }
            unchanged => unchanged.map(|_| false),
        })
    }
}

fn tests_in(asked: &Asked, catalogue: &Catalogue) -> Result<Vec<Expectation>, Problem> {
    let models = |word: &str| match word {
        "all" => Ok(catalogue.runtimes.iter().map(|language| (language.name.clone(), language.clone())).collect()),
        _ => catalogue.model(word).map(|language| vec![(word.to_owned(), language)]).map_err(|own| own.to_string()),
    };
    expect::parse(&asked.source, models).map_err(|error| asked.problem(&error))
}
