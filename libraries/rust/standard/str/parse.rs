//! `FromStr`.

use crate::kernel;
use crate::standard::num::{self, ParseFloatError, ParseIntError};
use std::fmt::{self, Display, Formatter};

pub trait FromStr: Sized {
    type Err;

    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

impl FromStr for i32 {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        num::parse_integer(text, kernel::named::<Self>(), 10)
    }
}

impl FromStr for f64 {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<Self, ParseFloatError> {
        num::parse_float(text, kernel::named::<Self>())
    }
}

impl FromStr for bool {
    type Err = ParseBoolError;

    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        match text {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(ParseBoolError),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoolError;

impl Display for ParseBoolError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("provided string was not `true` or `false`")
    }
}

impl std::error::Error for ParseBoolError {}
