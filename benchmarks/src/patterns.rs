//! `audit` of textbook programs, beside SPIN on one of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::process::{Timed, awaitlab_on, timed};
use crate::small::median;
use crate::{Failure, head};

const ALL_SEVEN: &str = "Models: asyncio trio javascript csharp swift tokio smol";

/// The seconds that SPIN takes on the worker pool, with its build.
fn spin() -> Result<f64, Failure> {
    let (folder, start) = (tempfile::tempdir()?, Instant::now());
    fs::write(folder.path().join("pool.pml"), include_str!("../promela/worker-pool.pml"))?;
    timed(Command::new("sh").args(["-c", "spin -a pool.pml && gcc -O2 -o pan pan.c && ./pan"]).current_dir(&folder))?;
    Ok(start.elapsed().as_secs_f64())
}

fn workloads(folder: &str) -> Result<Vec<PathBuf>, Failure> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/workloads").join(folder).read_dir()?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Failure>>()?;
    paths.sort();
    Ok(paths)
}

/// Each program's name and text, and how many times SPIN's time it is to take at most.
fn programs() -> Result<Vec<(String, String, f64)>, Failure> {
    let mut all = Vec::new();
    for path in workloads("patterns")? {
        all.push((path.file_stem().unwrap_or_default().display().to_string(), fs::read_to_string(path)?, 0.5));
    }
    let text = |name: &str| all.iter().find(|own| own.0 == name).map(|own| own.1.clone()).ok_or("a pattern is missing");
    let pool = text("worker-pool-fixed")?.replace("WORKERS = 3", "WORKERS = 5").replace("JOBS = 5", "JOBS = 10");
    let clients = text("lock-clients-fixed")?.replace("CLIENTS = 6", "CLIENTS = 10");
    let sleepers =
        "async fn nap():\n  await sleep(1)\nasync fn main():\n  group:\n    for i in range(12):\n      spawn nap()";
    all.extend([
        ("5 workers and 10 jobs".into(), pool.replace("0, 0, 0, 0, 0", &["0"; 10].join(", ")), 5.0),
        ("10 clients of a lock".into(), clients, 5.0),
        ("12 sleepers".into(), format!("# {ALL_SEVEN}\n{sleepers}\n"), 5.0),
    ]);
    Ok(all)
}

/// There is no run if the search is incomplete after seven times SPIN's seconds.
fn audit(extension: &str, options: &str, text: &str, spin: f64) -> Result<Option<Timed>, Failure> {
    match awaitlab_on(extension, &format!("audit --jobs 1 --max-seconds {:.0}{options}", 7.0 * spin), text) {
        Err(failure) if failure.to_string().contains("exit status: 3") => Ok(None),
        run => run.map(Some),
    }
}

pub fn against_spin() -> Result<(), Failure> {
    let spin = median(3, spin)?;
    println!("SPIN takes {spin:.2} s.\n");
    head("Program | Aim, s | Models that meet it | Slowest of those, s | Most MB | The others, s");
    for (name, text, share) in programs()? {
        let models = text.lines().next().and_then(|line| line.split_once("Models: ")).ok_or("no models are named")?.1;
        let clock = if models.contains("exact") { "exact" } else { "late" };
        let (aim, mut met, mut bytes, mut others) = (share * spin, Vec::new(), 0.0_f64, Vec::new());
        for model in models.split(' ').take_while(|word| !word.starts_with('(')) {
            match audit(".await", &format!(" --model {model} --clock {clock}"), &text, spin)? {
                Some(run) if run.seconds <= aim => {
                    bytes = bytes.max(run.bytes.unwrap_or(0.0));
                    met.push(run.seconds);
                }
                Some(run) => others.push(format!("{model} {:.1}", run.seconds)),
                None => others.push(format!("{model} incomplete")),
            }
        }
        let (count, slowest) = (met.len(), met.into_iter().fold(0.0, f64::max));
        let (all, others) = (count + others.len(), others.join(", "));
        println!("| {name} | {aim:.1} | {count} of {all} | {slowest:.2} | {:.0} | {others} |", bytes / 1e6);
    }
    println!();
    real_code(spin)
}

fn real_code(spin: f64) -> Result<(), Failure> {
    head("Real program | Aim, s | Seconds | MB");
    for path in workloads("real-patterns")? {
        let [name, extension] = [path.file_name(), path.extension()].map(|own| own.unwrap_or_default().display());
        let run = audit(&format!(".{extension}"), "", &fs::read_to_string(&path)?, spin)?;
        let figures = run.map_or("incomplete |".into(), |run| format!("{:.2} | {}", run.seconds, run.megabytes()));
        println!("| {name} | {:.1} | {figures} |", spin / 2.0);
    }
    Ok(())
}
