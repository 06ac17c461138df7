//! Real files, through the whole command, beside the time that their runtime takes to start, or their compiler to check them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::process::{awaitlab_on, contender, timed};
use crate::small::median;
use crate::{Failure, head};

type Seconds = Result<f64, Failure>;

/// A search that takes longer than this counts as not answered.
const PATIENCE: &str = "2";

/// The crates that a Rust file may use.
const MANIFEST: &str = r#"
[package]
name = "program"
edition = "2024"

[dependencies]
anyhow = "1"
event-listener = "5"
futures = "0.3"
smol = "2"
tokio = { version = "1", features = ["full", "test-util"] }
tokio-util = { version = "0.7", features = ["rt"] }

[workspace]
"#;

struct Language<'a> {
    /// The variable that names a folder of programs, and the test programs that stand in for it.
    programs: (&'static str, &'static [&'static str]),
    extensions: &'static [&'static str],
    /// What the language's own tools do in comparison, and their seconds on a file.
    rival: (&'static str, &'a dyn Fn(&Path) -> Seconds),
    /// A program with this many parts.
    grown: fn(usize) -> String,
}

pub fn python() -> Result<(), Failure> {
    tables(&Language {
        programs: ("PYTHON_PROGRAMS", &["python/asyncio", "python/trio"]),
        extensions: &["py"],
        rival: ("The runtime's start", &|_| start("AWAITLAB_PYTHON", "python3", ["-c", "import asyncio"])),
        grown: |parts| {
            let part = |n| {
                format!(
                    "class Job{n}:\n    def __init__(self, size):\n        self.size = size + {n}\n\n\
                     async def work{n}(size):\n    job = Job{n}(size)\n    await asyncio.sleep(0.01)\n    \
                     print(f\"job {{job.size}}\")\n    return job.size % 7\n\n"
                )
            };
            let calls = String::from_iter((0..parts).map(|n| format!("    total += await work{n}(total)\n")));
            let parts = String::from_iter((0..parts).map(part));
            format!("import asyncio\n\n{parts}async def main():\n    total = 0\n{calls}\nasyncio.run(main())\n")
        },
    })
}

pub fn javascript() -> Result<(), Failure> {
    tables(&Language {
        programs: ("JAVASCRIPT_PROGRAMS", &["javascript/node"]),
        extensions: &["js", "cjs", "mjs", "ts"],
        rival: ("The runtime's start", &|_| start("AWAITLAB_NODE", "node", ["--", "/dev/null"])),
        grown: |parts| {
            let part = |n| {
                format!(
                    "class Job{n} {{\n  constructor(size) {{ this.size = size + {n}; }}\n}}\n\
                     async function work{n}(size) {{\n  const job = new Job{n}(size);\n  \
                     await new Promise((resolve) => setTimeout(resolve, 10));\n  \
                     console.log(`job ${{job.size}}`);\n  return job.size % 7;\n}}\n"
                )
            };
            let calls = String::from_iter((0..parts).map(|n| format!("total += await work{n}(total);\n")));
            format!("{}let total = 0;\n{calls}", String::from_iter((0..parts).map(part)))
        },
    })
}

pub fn rust() -> Result<(), Failure> {
    let project = tempfile::tempdir()?;
    fs::create_dir(project.path().join("src"))?;
    fs::write(project.path().join("Cargo.toml"), MANIFEST)?;
    let check = |text: &str| -> Seconds {
        fs::write(project.path().join("src/main.rs"), text)?;
        let mut cargo = Command::new("cargo");
        cargo.args(["check", "--quiet", "--target-dir=target"]).current_dir(project.path());
        Ok(timed(cargo.args((!text.contains("fn main")).then_some("--tests")))?.seconds)
    };
    // After this the dependencies are warm.
    check("fn main() {}")?;
    tables(&Language {
        programs: ("RUST_PROGRAMS", &["rust/tokio", "rust/smol"]),
        extensions: &["rs"],
        rival: ("`cargo check`", &|file| check(&fs::read_to_string(file)?)),
        grown: |parts| {
            let part = |n| {
                format!(
                    "struct Job{n} {{\n    size: u64,\n}}\nasync fn work{n}(size: u64) -> u64 {{\n    \
                     let job = Job{n} {{ size: size + {n} }};\n    \
                     tokio::time::sleep(std::time::Duration::from_millis(10)).await;\n    \
                     println!(\"job {{}}\", job.size);\n    job.size % 7\n}}\n"
                )
            };
            let calls = String::from_iter((0..parts).map(|n| format!("    total += work{n}(total).await;\n")));
            let parts = String::from_iter((0..parts).map(part));
            format!("{parts}#[tokio::main]\nasync fn main() {{\n    let mut total: u64 = 0;\n{calls}}}\n")
        },
    })
}

/// Starts the runtime that a variable names, or else the usual one.
fn start(variable: &str, usual: &str, arguments: [&str; 2]) -> Seconds {
    Ok(timed(Command::new(std::env::var_os(variable).unwrap_or(usual.into())).args(arguments))?.seconds)
}

fn tables(language: &Language) -> Result<(), Failure> {
    everyday(language)?;
    println!();
    scaling(language)
}

fn programs(language: &Language) -> Result<Vec<PathBuf>, Failure> {
    let (variable, own) = language.programs;
    let own = own.iter().map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/programs").join(folder));
    let mut files = Vec::new();
    for folder in std::env::var_os(variable).map_or(own.collect(), |folder| vec![PathBuf::from(folder)]) {
        files.extend(folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Failure>>()?);
    }
    files.retain(|file| language.extensions.iter().any(|own| file.extension() == Some(own.as_ref())));
    Ok(files)
}

/// The seconds to a whole answer, which are infinite if there is none in time. A file that is refused has no time.
fn answer(file: &Path) -> Result<Option<f64>, Failure> {
    let once = || -> Result<_, Failure> {
        let mut command = contender("awaitlab")?;
        let start = Instant::now();
        let status = command.arg("compare").arg(file).args(["--max-seconds", PATIENCE]).output()?.status;
        Ok((status.code(), start.elapsed().as_secs_f64()))
    };
    match once()?.0 {
        Some(0) => median(5, || Ok(once()?.1)).map(Some),
        Some(2) => Ok(None),
        Some(3) => Ok(Some(f64::INFINITY)),
        other => Err(format!("{} ended with {other:?}", file.display()).into()),
    }
}

fn everyday(language: &Language) -> Result<(), Failure> {
    let (heading, rival) = language.rival;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for file in programs(language)? {
        let Some(seconds) = answer(&file)? else { continue };
        ours.push(seconds);
        theirs.push(rival(&file)?);
    }
    let [ours, theirs] = [ours, theirs].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times
    });
    let at = |times: &[f64], quarter: usize| times.get(times.len() * quarter / 4).map_or(f64::NAN, |time| time * 1e3);
    let (middle, rival) = (at(&ours, 2), at(&theirs, 2));
    head(&format!("Programs read | Complete | First quartile, ms | Median, ms | Third, ms | {heading}, ms | Ratio"));
    println!(
        "| {} | {} | {:.1} | {middle:.1} | {:.1} | {rival:.1} | {:.1}x |",
        ours.len(),
        ours.iter().filter(|time| time.is_finite()).count(),
        at(&ours, 1),
        at(&ours, 3),
        rival / middle
    );
    Ok(())
}

fn scaling(language: &Language) -> Result<(), Failure> {
    head("Lines | `compare`, ms | MB");
    let ending = format!(".{}", language.extensions[0]);
    for text in [30, 300, 3000].map(language.grown) {
        let seconds = median(5, || Ok(awaitlab_on(&ending, "compare", &text)?.seconds))?;
        let held = awaitlab_on(&ending, "compare", &text)?.megabytes();
        println!("| {} | {:.0} | {held} |", text.lines().count(), seconds * 1e3);
    }
    Ok(())
}
