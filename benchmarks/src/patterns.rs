//! `audit` of textbook programs, beside SPIN on one of them.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::process::{awaitlab, timed};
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

/// Each program's name and text, and how many times SPIN's time it is to take at most.
fn programs() -> Result<Vec<(String, String, f64)>, Failure> {
    let (folder, mut all) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/workloads/patterns"), Vec::new());
    for entry in folder.read_dir()? {
        let path = entry?.path();
        all.push((path.file_stem().unwrap_or_default().display().to_string(), fs::read_to_string(path)?, 0.5));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0));
    let text = |name: &str| fs::read_to_string(folder.join(name));
    let pool = text("worker-pool-fixed.await")?.replace("WORKERS = 3", "WORKERS = 5").replace("JOBS = 5", "JOBS = 10");
    let sleepers =
        "async fn nap():\n  await sleep(1)\nasync fn main():\n  group:\n    for i in range(12):\n      spawn nap()";
    all.extend([
        ("5 workers and 10 jobs".into(), pool.replace("0, 0, 0, 0, 0", &["0"; 10].join(", ")), 5.0),
        ("10 clients of a lock".into(), text("lock-clients-fixed.await")?.replace("CLIENTS = 6", "CLIENTS = 10"), 5.0),
        ("12 sleepers".into(), format!("# {ALL_SEVEN}\n{sleepers}\n"), 5.0),
    ]);
    Ok(all)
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
            let words = format!("audit --model {model} --clock {clock} --jobs 1 --max-seconds {:.0}", 7.0 * spin);
            match awaitlab(&words, &text) {
                Ok(run) if run.seconds <= aim => {
                    bytes = bytes.max(run.bytes.unwrap_or(0.0));
                    met.push(run.seconds);
                }
                Ok(run) => others.push(format!("{model} {:.1}", run.seconds)),
                Err(failure) if failure.to_string().contains("exit status: 3") => {
                    others.push(format!("{model} incomplete"))
                }
                Err(failure) => return Err(failure),
            }
        }
        let (count, slowest) = (met.len(), met.into_iter().fold(0.0, f64::max));
        let (all, others) = (count + others.len(), others.join(", "));
        println!("| {name} | {aim:.1} | {count} of {all} | {slowest:.2} | {:.0} | {others} |", bytes / 1e6);
    }
    Ok(())
}
