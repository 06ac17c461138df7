//! Formatting: what `format_args!` builds, and where its text can go.

mod builders;
mod formatter;
mod options;
mod traits;

pub use self::builders::{Builder as DebugList, Builder as DebugSet, DebugMap, DebugStruct, DebugTuple};
pub use self::formatter::Formatter;
pub(crate) use self::formatter::Sink;
pub use self::options::Options;
pub use self::traits::{Binary, Debug, Display, LowerExp, LowerHex, Octal, UpperHex};
use crate::kernel;

pub type Result = std::result::Result<(), Error>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Error;

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad("an error occurred when formatting an argument")
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
}

/// The `fmt` of one of the formatting traits.
type Style = fn(&dyn Display, &mut Formatter<'_>) -> Result;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Text(&'static str),
    Plain(&'a dyn Display),
    Styled(&'a dyn Display, Style, Option<Options>),
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    /// An array of any length.
    parts: [Part<'a>; 1],
}

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

impl Debug for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

pub trait Write {
    fn write_str(&mut self, text: &str) -> Result;

    fn write_char(&mut self, character: char) -> Result {
        Write::write_str(self, kernel::show(&character, "", None))
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        write(kernel::cast(self), arguments)
    }
}

pub fn write(target: &mut dyn Write, arguments: Arguments<'_>) -> Result {
    Formatter::feeding(Sink::Writer(target)).write_fmt(arguments)
}

pub fn format(arguments: std::fmt::Arguments<'_>) -> String {
    crate::standard::string::holding(render(arguments))
}

pub(crate) fn render(arguments: std::fmt::Arguments<'_>) -> &'static str {
    let mut f = Formatter::feeding(Sink::Memory);
    if let Err(_) = f.write_fmt(kernel::cast(arguments)) {
        panic!("a formatting trait implementation returned an error when the underlying stream did not: Error");
    }
    f.written
}

/// Pads a text to the width, and does not cut it to the precision.
pub(crate) fn pad_left_aligned(f: &mut std::fmt::Formatter<'_>, text: &str) -> std::fmt::Result {
    let options = kernel::cast::<_, &Formatter<'_>>(&*f).options;
    f.write_str(if let Some(options) = options { options.padded('<', text) } else { text })
}

/// Whether they are a text with no values in it.
pub(crate) fn is_literal(arguments: std::fmt::Arguments<'_>) -> bool {
    let parts = kernel::cast::<_, Arguments<'_>>(arguments).parts;
    kernel::len(&parts) == 0 || (kernel::len(&parts) == 1 && matches!(parts[0], Part::Text(_)))
}
