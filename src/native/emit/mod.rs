//! Programs in the runtimes' own languages.
//!
//! One walk over the typed tree (`walk`) fills in the templates of a target (`targets`). What templates cannot say
//! in a line is in real source files (`support`), of which a program gets the pieces that it names.

mod names;
mod pieces;
mod target;
mod targets;
mod text;
mod usage;
mod walk;

pub use target::{Host, Target};

use crate::syntax::{Error, Program};
use text::{Lines, fill};

/// A stand-alone program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitted {
    /// The name to save it under.
    pub file_name: &'static str,
    /// Its text.
    pub source: String,
    /// The part of that which is the program itself, without its support.
    pub program: String,
    /// The shell command that builds and runs it, in the folder where it is saved.
    pub build_command: &'static str,
}

/// One instrumented program, for a [`batch`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    index: usize,
    text: String,
}

/// Writes a program as readable source for a runtime, or says why it is ill-typed or cannot be expressed there.
///
/// ```
/// use awaitlab::native::{Target, emit};
/// use awaitlab::syntax::{Syntax, read};
///
/// let program = read("async fn main():\n  await sleep(2)\n", Syntax::Await)?;
/// assert!(emit::standalone(&program, Target::Trio)?.source.contains("await trio.sleep(delay(2))"));
/// # Ok::<(), awaitlab::syntax::Error>(())
/// ```
pub fn standalone(program: &Program, target: Target) -> Result<Emitted, Error> {
    let (file_name, build_command) = (target.template("file"), target.template("build"));
    let text = walk::program(program, target, None)?;
    let arguments = [target.name(), file_name, build_command];
    Ok(Emitted {
        file_name,
        build_command,
        source: file(target, "standalone file", &arguments, &text, true),
        program: text,
    })
}

/// Writes the same code as [`standalone`], with pauses between its steps, as program `index` of a batch.
pub fn unit(program: &Program, target: Target, index: usize) -> Result<Unit, Error> {
    walk::program(program, target, Some(index)).map(|text| Unit { index, text })
}

/// The names and contents of the files that hold some units, which are numbered from 0 in this order.
/// The harness adds its own files, which define the hooks that these call.
pub fn batch(units: &[Unit], target: Target) -> Vec<(String, String)> {
    let numbered = |key, unit: &Unit| fill(target.template(key), &[&unit.index.to_string()]);
    let name = target.template("batch name");
    if name.contains("$0") {
        let own_file = |unit| (numbered("batch name", unit), file(target, "batch file", &[], &unit.text, false));
        return units.iter().map(own_file).collect();
    }
    let table: Vec<_> = units.iter().map(|unit| numbered("batch entry", unit)).collect();
    let texts: Vec<_> = units.iter().map(|unit| unit.text.as_str()).collect();
    vec![(name.into(), file(target, "batch file", &[&table.join(", ")], &texts.join("\n"), false))]
}

/// Puts program text into the template of a file, after the support that it needs.
fn file(target: Target, key: &str, arguments: &[&str], text: &str, with_hooks: bool) -> String {
    let template = target.template(key);
    let support = pieces::needed(target, with_hooks, &[template, text]);
    let mut lines = Lines::default();
    lines.fill(template, arguments, vec![Lines::of(text), Lines::of(&support)]);
    lines.to_string()
}
