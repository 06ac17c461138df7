//! Compiles files of real Rust.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::TempDir;

use super::build::BUILD_LIMIT;
use super::cache::Files;
use super::crates::Crates;
use super::process::capture;
use super::{Bench, Failure, Plan};
use crate::syntax::Source;

/// The crates that a file may use.
const CRATES: [(&str, &str); 6] = [
    ("tokio", r#"{ version = "1", features = ["full", "test-util"] }"#),
    ("tokio-util", r#"{ version = "0.7", features = ["rt"] }"#),
    ("event-listener", r#""5""#),
    ("futures", r#""0.3""#),
    ("smol", r#""2""#),
    ("anyhow", r#""1""#),
];
/// How rustc says that there is no `main`.
const NO_MAIN: &str = "error[E0601]";
/// What lets a module's `main` be called from outside, whatever it returns.
const ENTRY: &str = "pub fn entry() -> std::process::ExitCode { std::process::Termination::report(main()) }";

/// A compiled file.
#[derive(Clone)]
pub(super) struct Binary {
    path: PathBuf,
    /// Whether it is the file's tests, under the standard harness.
    pub is_test: bool,
    /// Which of several programs in it is meant.
    index: Option<usize>,
    /// Its folder, unless that stays in the cache.
    _scratch: Option<Arc<TempDir>>,
}

impl Binary {
    /// The command that starts it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(self.index.map(|index| index.to_string()));
        if self.is_test {
            command.args(["--nocapture", "--test-threads=1", "--color=never"]);
        }
        // The models have a worker for each task, whatever the number of processors.
        command.env("TOKIO_WORKER_THREADS", "6");
        command.env_remove("SMOL_THREADS").env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
        command
    }
}

/// A binary for each file. Several share one, as its modules, so they must not name the root of their crate.
pub(super) fn compile(sources: &[&Source], bench: &Bench, plan: &Plan) -> Vec<Result<Binary, Failure>> {
    let links = match links(bench, plan) {
        Ok(links) => links,
        Err(failure) => return vec![Err(failure); sources.len()],
    };
    if let [source] = sources {
        let name = format!("--remap-path-prefix=main.rs={}", source.name.replace('=', "_"));
        let files = vec![("main.rs".to_owned(), source.text.clone())];
        return vec![build(&files, &[links, vec![name]].concat(), bench, plan)];
    }
    match build(&modules(sources), &links, bench, plan) {
        Ok(binary) => (0..sources.len()).map(|index| Ok(Binary { index: Some(index), ..binary.clone() })).collect(),
        // Halving finds the programs that the compiler refuses, and saves the others.
        Err(Failure::Tool { .. }) => {
            sources.chunks(sources.len().div_ceil(2)).flat_map(|half| compile(half, bench, plan)).collect()
        }
        Err(failure) => vec![Err(failure); sources.len()],
    }
}

fn links(bench: &Bench, plan: &Plan) -> Result<Vec<String>, Failure> {
    // Runtimes work at once and need the same crates, which only one of them should compile.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(Crates::build(&CRATES, bench.toolchain(), &bench.cache, &plan.limits.interrupt)?.links)
}

/// A crate that runs the program whose index is its argument.
fn modules(sources: &[&Source]) -> Files {
    let (mut files, mut declarations, mut entries) = (Files::new(), String::new(), String::new());
    for (index, source) in sources.iter().enumerate() {
        files.push((format!("program{index}.rs"), format!("{}\n{ENTRY}\n", source.text)));
        declarations += &format!("mod program{index};\n");
        entries += &format!("program{index}::entry, ");
    }
    let index = "std::env::args().nth(1).unwrap().parse::<usize>().unwrap()";
    let main = format!("{declarations}fn main() -> std::process::ExitCode {{ [{entries}][{index}]() }}\n");
    files.push(("main.rs".to_owned(), main));
    files
}

/// Compiles `main.rs` among some files: as a program, or else as tests if it has no `main`.
fn build(files: &Files, arguments: &[String], bench: &Bench, plan: &Plan) -> Result<Binary, Failure> {
    let (program, tests) = (format!("program{EXE_SUFFIX}"), format!("tests{EXE_SUFFIX}"));
    let rustc = |folder: &Path, kind: &[&str]| {
        let mut command = bench.toolchain().command();
        command.args(["--edition=2024", "--cap-lints=allow", "--error-format=short", "-Cstrip=symbols", "main.rs"]);
        capture(command.args(kind).args(arguments).current_dir(folder), BUILD_LIMIT, &plan.limits.interrupt)
    };
    let either = |folder: &Path| {
        let built = match rustc(folder, &["-o", program.as_str()]) {
            Err(Failure::Tool { what, .. }) if what.contains(NO_MAIN) => {
                rustc(folder, &["--test", "-o", tests.as_str()])
            }
            other => other,
        };
        built.map(drop).map_err(first_error)
    };
    let (folder, scratch) = if plan.keep_builds {
        (bench.cache.built(&format!("{:?}", (bench.toolchain(), arguments)), files, either)?, None)
    } else {
        let scratch = bench.cache.scratch(files)?;
        either(scratch.path())?;
        (scratch.path().to_owned(), Some(Arc::new(scratch)))
    };
    let is_test = folder.join(&tests).exists();
    Ok(Binary { path: folder.join(if is_test { tests } else { program }), is_test, index: None, _scratch: scratch })
}

/// Cuts rustc's complaint down to its first error in the file, if it has one.
fn first_error(failure: Failure) -> Failure {
    let Failure::Tool { tool, what } = failure else { return failure };
    let first = what.lines().find(|line| line.contains(": error[") || line.contains(": error: "));
    let first = first.map(|line| format!("rejects it: {line}"));
    Failure::Tool { tool, what: first.unwrap_or(what) }
}

#[test]
fn a_rejected_file_gets_its_first_error() {
    let shown = |what: &str| first_error(Failure::Tool { tool: "rustc".into(), what: what.into() }).to_string();
    let two = "failed:\na.rs:2:5: error[E0382]: use of moved value\na.rs:3:1: error: more\nerror: aborting";
    assert_eq!(shown(two), "rustc rejects it: a.rs:2:5: error[E0382]: use of moved value");
    assert_eq!(shown("took more than 900 s"), "rustc took more than 900 s");
}
