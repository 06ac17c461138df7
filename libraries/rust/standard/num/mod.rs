//! `std::num`.

mod methods;

pub use methods::{Float, Integer};

use crate::kernel::{self, Type};
use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseIntError {
    kind: IntErrorKind,
}

impl ParseIntError {
    pub fn kind(&self) -> &IntErrorKind {
        &self.kind
    }
}

impl Display for ParseIntError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            IntErrorKind::Empty => "cannot parse integer from empty string",
            IntErrorKind::InvalidDigit => "invalid digit found in string",
            IntErrorKind::PosOverflow => "number too large to fit in target type",
            IntErrorKind::NegOverflow => "number too small to fit in target type",
        })
    }
}

impl Error for ParseIntError {}

pub fn parse_integer<T>(text: &str, ty: Type, radix: u32) -> Result<T, ParseIntError> {
    let kind = match kernel::parse(text, ty, radix) {
        Ok(number) => return Ok(number),
        Err("Empty") => IntErrorKind::Empty,
        Err("PosOverflow") => IntErrorKind::PosOverflow,
        Err("NegOverflow") => IntErrorKind::NegOverflow,
        Err(_) => IntErrorKind::InvalidDigit,
    };
    Err(ParseIntError { kind })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FloatErrorKind {
    Empty,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFloatError {
    kind: FloatErrorKind,
}

impl Display for ParseFloatError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            FloatErrorKind::Empty => "cannot parse float from empty string",
            FloatErrorKind::Invalid => "invalid float literal",
        })
    }
}

impl Error for ParseFloatError {}

pub fn parse_float<T>(text: &str, ty: Type) -> Result<T, ParseFloatError> {
    match kernel::parse(text, ty, 10) {
        Ok(number) => Ok(number),
        Err("Empty") => Err(ParseFloatError { kind: FloatErrorKind::Empty }),
        Err(_) => Err(ParseFloatError { kind: FloatErrorKind::Invalid }),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(pub ());

impl Display for TryFromIntError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("out of range integral type conversion attempted")
    }
}

impl Error for TryFromIntError {}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NonZeroUsize(usize);

impl NonZeroUsize {
    pub const MIN: NonZeroUsize = NonZeroUsize(1usize);

    pub fn new(number: usize) -> Option<Self> {
        if number == 0 { None } else { Some(NonZeroUsize(number)) }
    }

    pub fn get(self) -> usize {
        self.0
    }
}

impl Debug for NonZeroUsize {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

impl Display for NonZeroUsize {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}
