//! A file's text as Python sees it, in which every line ends in a line feed.

use ruff_python_ast::{PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, parse_cells_unchecked};
use ruff_text_size::{TextRange, TextSize};

use crate::syntax::{Error, Span};

pub(super) struct Text {
    pub clean: String,
    /// Whether it has U+FFFD.
    pub has_replacement: bool,
    /// The places in `clean` of the line feeds that had a carriage return before them.
    shortened: Vec<usize>,
    /// The places of the lines' ends in the file.
    line_ends: Vec<usize>,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let shortened = text.match_indices("\r\n").enumerate().map(|(before, (at, _))| at - before).collect();
        let line_ends =
            text.match_indices(['\r', '\n']).map(|(at, _)| at).filter(|&at| !text[at..].starts_with("\r\n"));
        let clean = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { has_replacement: clean.contains('\u{fffd}'), clean, shortened, line_ends: line_ends.collect() }
    }

    /// Where a part of the clean text is in the file.
    pub fn span(&self, range: TextRange) -> Span {
        let offset = |at: TextSize| at.to_usize() + self.shortened.partition_point(|&own| own < at.to_usize());
        Span::new(offset(range.start()), offset(range.end()))
    }

    pub fn line(&self, span: Span) -> usize {
        1 + self.line_ends.partition_point(|&end| end < span.start as usize)
    }

    pub fn parse(&self) -> Result<Vec<Stmt>, Error> {
        let placed = |span: Span| self.span(TextRange::new(span.start.into(), span.end.into()));
        parse(&self.clean, TextRange::up_to(TextSize::of(&self.clean)))
            .map_err(|error| Error { span: placed(error.span), ..error })
    }
}

/// The statements in a part of a text.
pub(super) fn parse(text: &str, part: TextRange) -> Result<Vec<Stmt>, Error> {
    let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY314);
    let parsed = parse_cells_unchecked(text, [part], &options);
    let wrong = parsed.errors().iter().map(|own| (own.location, own.error.to_string()));
    let too_new = parsed.unsupported_syntax_errors().iter().map(|own| (own.range, own.to_string()));
    match wrong.chain(too_new).next() {
        Some((range, cause)) => {
            // A tree with errors may be too deep to drop.
            std::mem::forget(parsed);
            Err(Error::new(Span::new(range.start().into(), range.end().into()), format!("invalid Python: {cause}")))
        }
        None => Ok(parsed.into_syntax().body.into()),
    }
}
