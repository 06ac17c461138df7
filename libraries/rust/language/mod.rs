//! What the reader lowers macros and `main` to.

// The shorter forms would be more calls, and more to link.
#![allow(clippy::comparison_to_empty, clippy::redundant_pattern_matching)]

pub mod derived;

use std::fmt::{Arguments, Debug};

use crate::kernel;
use crate::standard::any::veiled;
use crate::standard::console::{CONSOLE, seize};
use crate::standard::fmt::{Formatter, Sink, render};
use crate::standard::panic::report_of;
use crate::standard::process::{ExitCode, cause_of};
use crate::standard::string::holding;
use crate::standard::thread::{Origin, christen, leave_locals};

pub fn print(arguments: Arguments<'_>) {
    if !kernel::is_muted() {
        kernel::turn();
    }
    if let Some(_) = CONSOLE.owner {
        seize();
    }
    if let Err(_) = Formatter::feeding(Sink::Console).write_fmt(kernel::cast(arguments)) {
        panic_text("a formatting trait implementation returned an error when the underlying stream did not");
    }
}

pub fn eprint(arguments: Arguments<'_>) {
    render(arguments);
}

pub fn panic_text(text: &'static str) -> ! {
    kernel::panic(veiled(Box::new(text)), text)
}

pub fn panic(arguments: Arguments<'_>) -> ! {
    let text = render(arguments);
    kernel::panic(veiled(Box::new(holding(text))), text)
}

pub fn assert_failed<A: Debug, B: Debug>(operator: &str, left: &A, right: &B, message: Option<Arguments<'_>>) -> ! {
    let note = match message {
        Some(message) => kernel::concat(": ", render(message)),
        None => "",
    };
    panic(format_args!("assertion `left {operator} right` failed{note}\n  left: {left:?}\n right: {right:?}"))
}

pub fn run_main<R>(main: impl FnOnce() -> R, judge: fn(R) -> &'static str) -> ! {
    christen(kernel::current(), Origin::Main);
    let cause = cause_after(main, judge);
    leave_locals();
    kernel::turn();
    kernel::exit(cause)
}

pub fn run_tests<R, F: FnOnce() -> R, const N: usize>(tests: [F; N], judge: fn(R) -> &'static str) -> ! {
    let mut tests = kernel::to_vec::<_, F>(tests);
    let mut first = "";
    while kernel::len(&tests) > 0 {
        christen(kernel::current(), Origin::Test);
        let cause = cause_after(kernel::remove(&mut tests, 0), judge);
        leave_locals();
        if first == "" {
            first = cause;
        }
    }
    kernel::turn();
    kernel::exit(first)
}

/// Why a function failed, which is empty if it did not.
fn cause_after<R>(body: impl FnOnce() -> R, judge: fn(R) -> &'static str) -> &'static str {
    match kernel::catch(move || judge(body())) {
        Ok(cause) => cause,
        Err(payload) => kernel::concat("panicked: ", report_of(&payload)),
    }
}

pub fn no_cause(_: ()) -> &'static str {
    ""
}

/// Mirrors Termination in std's process.rs.
pub fn cause_in<R>(value: R) -> &'static str {
    match kernel::type_name(kernel::type_of(&value)) {
        "Result" => match kernel::cast::<R, Result<R, String>>(value) {
            Ok(value) => cause_in(value),
            Err(error) => render(format_args!("Error: {error:?}")),
        },
        "ExitCode" => cause_of(kernel::cast::<R, ExitCode>(value).0 as i32),
        "()" => "",
        _ => kernel::refuse("a `Termination` of the program's own", "Return an `ExitCode`."),
    }
}
