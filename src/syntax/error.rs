//! Places in the source, and errors in the user's input.

/// How many offsets each file has. The program's own come first, and then those of each library.
const FILE_ROOM: u32 = 2 * super::MAX_BYTES as u32;

/// A range of bytes in a program, or in one of its libraries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// Offsets fit because longer sources are refused.
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Whether it is in a library, as opposed to the program's own file.
    pub fn is_in_library(self) -> bool {
        self.start >= FILE_ROOM
    }

    /// The same bytes of the file with this number, unless it is in a library already.
    pub(super) fn in_file(self, file: usize) -> Self {
        let base = if self.is_in_library() { 0 } else { file as u32 * FILE_ROOM };
        Self { start: base + self.start, end: base + self.end }
    }

    /// The number of its file, and the place within that.
    pub(super) fn located(self) -> (usize, Self) {
        let base = self.start - self.start % FILE_ROOM;
        ((base / FILE_ROOM) as usize, Self { start: self.start - base, end: self.end.saturating_sub(base) })
    }

    /// From the start of this place to the end of another.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// An error in the user's program, found before it runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The cause.
    pub message: String,
    /// The place.
    pub span: Span,
    /// Other places that matter, each with a remark.
    pub notes: Vec<(Span, String)>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Error {
    /// An error with a place and a cause.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span, notes: Vec::new(), help: None }
    }

    /// Adds what to do about it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds another place that matters.
    pub fn note(mut self, span: Span, remark: impl Into<String>) -> Self {
        self.notes.push((span, remark.into()));
        self
    }
}
