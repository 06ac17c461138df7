//! Reports, errors and exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use crate::explore::Stop;
use crate::syntax::{Error, Source};
use crate::view::json;
use crate::view::text::{self, BAD, paint};

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Incomplete = 3,
}

impl Status {
    /// The status for the answer to a question.
    pub fn answer(answer: Result<bool, Stop>) -> Self {
        answer.map_or(Self::Incomplete, |yes| if yes { Self::Yes } else { Self::No })
    }

    /// The status for a report that asks no question.
    pub fn done(stop: Option<Stop>) -> Self {
        stop.map_or(Self::Yes, |_| Self::Incomplete)
    }
}

/// Bad input or usage, which ends a command.
#[derive(Debug)]
pub struct Failure {
    /// The cause alone.
    pub message: String,
    rendered: String,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        let message = message.to_string();
        Self { rendered: format!("{}: {}", paint(BAD.bold(), "error"), text::safe(&message)), message }
    }

    /// An error at a place in a source.
    pub fn at(source: &Source, error: &Error) -> Self {
        Self { message: error.message.clone(), rendered: source.render(error, true) }
    }

    /// Tells the user.
    pub fn report(&self) -> Status {
        remark(format_args!("{}\n", self.rendered));
        Status::BadInput
    }
}

/// What a command's standard output is for.
#[derive(Clone, Copy)]
pub enum Medium {
    Text,
    Json,
    /// A program, its output or a picture. The report goes to standard error.
    Product,
}

struct Answer {
    medium: Medium,
    /// Whether it is still being worked out, as opposed to written.
    is_awaited: bool,
}

fn answer() -> MutexGuard<'static, Answer> {
    static ANSWER: Mutex<Answer> = Mutex::new(Answer { medium: Medium::Text, is_awaited: false });
    ANSWER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says what the command that is about to run writes.
pub fn begin(medium: Medium) {
    answer().medium = medium;
}

/// Says that work on an answer has started.
pub fn await_answer() {
    answer().is_awaited = true;
}

/// Does something that must not be left half done. It may print nothing.
pub fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _keeps_from_giving_up = answer();
    work()
}

/// Ends the process in place of work that has overrun a limit, with an answer that says only that.
///
/// An answer that is being written may be waiting for its reader, so time alone does not end it.
pub fn give_up(stop: Stop) {
    let answer = answer();
    let report = text::stopped(stop);
    if answer.is_awaited && io::stderr().is_terminal() {
        // The line may show progress.
        eprint!("\r\x1b[K");
    }
    // If this cannot be written, there is nobody to tell.
    let _ = match (answer.is_awaited, answer.medium) {
        (false, _) if stop == Stop::Time => return,
        (true, Medium::Json) => writeln!(io::stdout(), "{}", json::completeness(Some(stop))),
        (true, Medium::Text) => write!(anstream::stdout(), "{report}"),
        _ => write!(anstream::stderr(), "{report}"),
    };
    std::process::exit(Status::Incomplete as i32)
}

/// Writes to standard error. If that fails, there is nobody to tell.
pub fn remark(text: impl Display) {
    let _ = write!(anstream::stderr(), "{text}");
}

/// Writes text to standard output, in colour only where that is wanted.
pub fn print(text: impl Display) -> Result<(), Failure> {
    stream(|out| write!(out, "{text}"))
}

/// [`print`] for text that is made as it is written.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    finish(|| anstream::stdout().lock(), write)
}

/// Writes exactly these bytes to standard output.
pub fn print_verbatim(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    finish(|| io::stdout().lock(), |out| out.write_all(bytes.as_ref()))
}

/// Writes one JSON value to standard output.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    finish(
        || io::stdout().lock(),
        |out| {
            serde_json::to_writer(&mut *out, value)?;
            writeln!(out)
        },
    )
}

/// A reader that has gone away, as `head` does, is no failure.
fn finish<W: Write>(
    open: impl FnOnce() -> W,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    answer().is_awaited = false;
    let mut out = BufWriter::with_capacity(64 << 10, open());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// The columns that a report may fill: the terminal's, within reason, or 80.
pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| usize::from(width.0).clamp(40, 120))
}
