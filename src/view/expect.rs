//! The results of the tests that files carry.

use std::fmt;

use serde::Serialize;

use super::text::{self, BAD, GOOD, UNSURE, counted, paint};
use crate::explore::expect::{Check, Mismatch, Verdict};
use crate::explore::{Outcome, Stop};
use crate::syntax::{Error, Source};

/// How many of the missing outcomes a failure lists.
const MISSING_SHOWN: usize = 10;

/// What came of one file's tests.
pub struct FileReport<'a> {
    /// The file, as it is now.
    pub source: &'a Source,
    /// Its checks.
    pub checks: Vec<Check<'a>>,
    /// If it was to be blessed: whether that changed it, or why it could not be done.
    pub blessed: Option<Result<bool, Stop>>,
}

/// Totals over several files.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    /// Files that were tried.
    pub files: usize,
    /// Files that could not be tested.
    pub errors: usize,
    /// Checks that passed.
    pub passed: usize,
    /// Checks that failed.
    pub failed: usize,
    /// Checks, or blessings, that a limit stopped.
    pub incomplete: usize,
}

impl Tally {
    /// Counts a file's results.
    pub fn add(&mut self, report: &FileReport) {
        self.files += 1;
        self.incomplete += usize::from(matches!(report.blessed, Some(Err(_))));
        for check in &report.checks {
            *match check.verdict {
                Verdict::Passed => &mut self.passed,
                Verdict::Failed(_) => &mut self.failed,
                Verdict::Undecided(_) => &mut self.incomplete,
            } += 1;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} passed", counted(self.files, "file"), counted(self.passed, "check"))?;
        let others = [(self.failed, BAD, "failed"), (self.incomplete, UNSURE, "incomplete")];
        for (count, style, what) in others.into_iter().filter(|&(count, ..)| count > 0) {
            write!(f, ", {}", paint(style, format_args!("{} {what}", text::number(count))))?;
        }
        if self.errors > 0 {
            write!(f, "; {}", paint(BAD, format_args!("{} could not be tested", counted(self.errors, "file"))))?;
        }
        Ok(())
    }
}

/// A line for the file, and then the place and cause of each check that did not pass.
pub fn file_report(report: &FileReport) -> String {
    let mut tally = Tally::default();
    tally.add(report);
    let (style, status) = match (tally.failed, tally.incomplete, report.blessed) {
        (1.., ..) => (BAD, "FAILED"),
        (_, 1.., _) => (UNSURE, "incomplete"),
        (.., Some(Ok(true))) => (GOOD, "blessed"),
        _ => (GOOD, "ok"),
    };
    let source = report.source;
    let mut text = format!("{} {}\n", paint(style, format_args!("{status:7}")), text::safe(&source.name));
    if let Some(Err(stop)) = report.blessed {
        text += &format!("left as it was, because the search was {}", text::incomplete(stop));
    }
    for check in &report.checks {
        let (kind, cause) = match &check.verdict {
            Verdict::Passed => continue,
            Verdict::Failed(mismatch) => ("failed", cause(mismatch)),
            Verdict::Undecided(stop) => ("incomplete", stop.to_string()),
        };
        let subject = format!("{} ({})", check.subject.model, text::settings(check.subject.settings));
        let error = Error::new(check.expectation.span, format!("{subject}: {cause}"));
        text += &format!("\n{}\n", source.render_as(kind, &error, true));
        if let Verdict::Failed(Mismatch::Outcomes { unexpected, .. }) = &check.verdict {
            text += &text::faults(source, unexpected.iter().map(|outcome: &Outcome| &outcome.ending));
        }
    }
    if tally.passed < report.checks.len() { text + "\n" } else { text }
}

/// Why a check failed, in a phrase.
pub(super) fn cause(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::Outcomes { unexpected, missing } => {
            let unexpected: Vec<_> = unexpected.iter().map(text::outcome).collect();
            let missing: Vec<_> = missing.iter().take(MISSING_SHOWN).map(|expected| expected.written.clone()).collect();
            let parts =
                [("can give", unexpected), ("cannot give", missing)].into_iter().filter(|(_, list)| !list.is_empty());
            Vec::from_iter(parts.map(|(verb, list)| format!("it {verb} {}", list.join(", ")))).join("; ")
        }
        Mismatch::Count(count, None) => format!("it has {}", counted(count.clone(), "outcome")),
        Mismatch::Count(count, Some(_)) => format!("it has at least {}", counted(count.clone(), "outcome")),
        Mismatch::Unsupported(error) => error.message.clone(),
        Mismatch::Supported => "it has every form that the program uses".to_owned(),
    }
}
