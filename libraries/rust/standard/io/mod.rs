//! Standard output and standard error.

mod error;

use std::fmt::Arguments;

pub use self::error::{Error, ErrorKind};
use super::console::{Tenure, seize};
use super::fmt::render;
use crate::{kernel, language};

pub mod prelude {
    pub use super::Write;
}

pub type Result<T> = std::result::Result<T, Error>;

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;

    fn flush(&mut self) -> Result<()>;

    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while kernel::len(bytes) > 0 {
            match Write::write(self, bytes) {
                Ok(0) => kernel::refuse("a writer that takes no bytes", ""),
                Ok(count) => bytes = kernel::slice(bytes, count, kernel::len(bytes)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn write_fmt(&mut self, _arguments: Arguments<'_>) -> Result<()> {
        kernel::refuse(
            "`write!` to a writer other than standard output or error",
            "Give `format!`'s bytes to `write_all`.",
        )
    }
}

/// It holds the lock if it is a `StdoutLock`.
pub struct Stdout {
    _tenure: Option<Tenure>,
}

pub type StdoutLock = Stdout;

pub fn stdout() -> Stdout {
    Stdout { _tenure: None }
}

impl Stdout {
    pub fn lock(&self) -> Stdout {
        kernel::keeps_console();
        kernel::turn();
        Stdout { _tenure: Some(seize()) }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let Ok(text) = std::str::from_utf8(bytes) else { kernel::refuse("output that is not UTF-8", "") };
        language::print(format_args!("{text}"));
        Ok(kernel::len(bytes))
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
        language::print(arguments);
        Ok(())
    }
}

pub struct Stderr;

pub fn stderr() -> Stderr {
    Stderr
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(kernel::len(bytes))
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
        render(arguments);
        Ok(())
    }
}
