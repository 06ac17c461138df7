//! A trace as lanes of text, as a timeline and as JSON.

mod json;
mod lanes;
mod report;
mod rows;
mod sharing;
mod stepping;
mod timeline;
mod words;

pub use self::lanes::Detail;
pub use self::report::{Shown, Sought};
pub use self::stepping::{moment, reachable};
pub use self::timeline::Frame;
pub(super) use self::words::cut;
use crate::explore::trace::Trace;
use crate::syntax::{Lines, Source, Span};
use crate::view::text;

/// A trace, and the source that it is about.
pub struct Told<'a> {
    trace: &'a Trace,
    source: &'a Source,
    lines: Lines,
}

impl<'a> Told<'a> {
    /// Gets ready to show a trace.
    pub fn new(source: &'a Source, trace: &'a Trace) -> Self {
        Self { trace, source, lines: source.lines() }
    }

    fn is_real(&self) -> bool {
        self.source.syntax.is_real()
    }

    fn is_for_node(&self) -> bool {
        self.source.syntax.is_for_node()
    }

    /// A time or a delay: in ticks, or for real code in seconds.
    fn time(&self, ticks: i64) -> String {
        match self.is_real() {
            true if self.is_for_node() => format!("{} ms", ticks as f64 / 1e3),
            true => text::seconds(ticks) + " s",
            false => ticks.to_string(),
        }
    }

    fn line(&self, span: Option<Span>) -> Option<usize> {
        self.lines.of(span?)
    }
}
