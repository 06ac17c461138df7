//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::explore::Stop;
use crate::view::{Channel, Problem, Status, Writing, json, text};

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

/// Tells the user of a problem.
pub fn report(problem: &Problem) -> Status {
    remark(format_args!("{}\n", problem.text()));
    problem.status()
}

/// Tells of a problem that ends the command. Programs that ask about real code get a refusal as JSON too.
pub fn conclude(problem: &Problem) -> Status {
    let wants_json = matches!(answer().medium, Medium::Json);
    if wants_json && matches!(problem, Problem::At(source, _) | Problem::Misread(source, ..) if source.syntax.is_real())
    {
        let _nobody_to_tell = write(Channel::Product, &mut |out| writeln!(out, "{}", problem.json()));
    }
    report(problem)
}

/// Writes to standard error. If that fails, there is nobody to tell.
pub fn remark(text: impl Display) {
    let _ = write!(anstream::stderr(), "{text}");
}

/// Writes text to standard output, in colour only where that is wanted.
pub fn print(text: impl Display) -> Result<(), Problem> {
    write(Channel::Report, &mut |out| write!(out, "{text}"))
}

/// A reader that has gone away, as `head` does, is no failure.
pub fn write(channel: Channel, write: Writing) -> Result<(), Problem> {
    let out: Box<dyn Write> = match channel {
        Channel::Remark => return write(&mut anstream::stderr()).map_err(Problem::new),
        // To strip the colours is to write each piece between them, so the buffer must come after that.
        Channel::Report if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never => {
            Box::new(anstream::StripStream::new(Box::new(BufWriter::new(io::stdout())) as Box<dyn Write>))
        }
        Channel::Report => Box::new(anstream::stdout()),
        Channel::Product => Box::new(io::stdout()),
    };
    answer().is_awaited = false;
    let mut out = BufWriter::with_capacity(64 << 10, out);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// The columns that a report may fill: the terminal's, within reason, or 80.
pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| usize::from(width.0).clamp(40, 120))
}
