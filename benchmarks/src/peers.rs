//! The large questions: against other model checkers, and on two threads against one.

use std::process::Command;

use serde_json::Value;

use crate::process::{Timed, awaitlab, contender, timed};
use crate::question::{ALL, Problem, deadlock, totals};
use crate::{Failure, head};

/// The answer, and the number of states.
fn ours(problem: Problem, jobs: usize) -> Result<(Timed, String, f64), Failure> {
    let run = awaitlab(&format!("outcomes --model tokio --clock exact --json --jobs {jobs}"), &problem.program())?;
    let report: Value = serde_json::from_str(&run.output)?;
    let mut outcomes = report["outcomes"].as_array().into_iter().flatten();
    let answer = match problem {
        Problem::Counter { .. } => totals(outcomes.filter_map(|outcome| outcome["output"].as_str()?.parse().ok())),
        Problem::Fan(_) => report["count"].as_str().unwrap_or_default().into(),
        Problem::Philosophers(_) => deadlock(outcomes.any(|outcome| outcome["ending"] == "deadlock")),
    };
    Ok((run, answer, report["states"].as_f64().unwrap_or_default()))
}

/// The time of the search alone, and the answer.
fn spin(problem: Problem) -> Result<(f64, String), Failure> {
    let (folder, (text, sizes)) = (tempfile::tempdir()?, problem.promela());
    std::fs::write(folder.path().join("question.pml"), text)?;
    timed(Command::new("spin").args(sizes).args(["-a", "question.pml"]).current_dir(&folder))?;
    timed(Command::new("gcc").args("-O2 -DSAFETY -DNOBOUNDCHECK -o pan pan.c".split(' ')).current_dir(&folder))?;
    let run = timed(Command::new(folder.path().join("pan")).args(["-n", "-c0", "-w26"]).current_dir(&folder))?;
    let errors = run
        .output
        .split("errors: ")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next())
        .ok_or("SPIN gave no count")?;
    let answer = match problem {
        Problem::Counter { .. } => {
            totals(run.output.lines().filter_map(|line| line.strip_prefix("final ")?.parse().ok()))
        }
        Problem::Fan(_) => errors.into(),
        Problem::Philosophers(_) => deadlock(errors != "0"),
    };
    Ok((run.seconds, answer))
}

fn agree(who: &str, theirs: &str, ours: &str) -> Result<(), Failure> {
    if theirs.trim() == ours { Ok(()) } else { Err(format!("{who} answers {theirs}, and awaitlab {ours}").into()) }
}

pub fn against_peers() -> Result<(), Failure> {
    head("Question | States | awaitlab, s | MB | Bytes a state | stateright, s | Ratio | SPIN, s | Ratio");
    for (index, question) in ALL.iter().enumerate() {
        let (run, answer, states) = ours(question.ours, 1)?;
        let answer = if question.peer == question.ours { answer } else { ours(question.peer, 1)?.1 };
        // awaitlab's search does without huge pages too.
        let stateright = timed(contender("stateright")?.arg(index.to_string()).env("MIMALLOC_ALLOW_THP", "0"))?;
        agree("stateright", &stateright.output, &answer)?;
        let beside = |seconds: f64| format!("{seconds:.1} | {:.1}x", seconds / run.seconds);
        let spin = match question.spin.then(|| spin(question.peer)).transpose()? {
            Some((seconds, theirs)) => agree("SPIN", &theirs, &answer).map(|()| beside(seconds))?,
            None => "not run | ".into(),
        };
        let (title, each) = (question.title, run.bytes.unwrap_or(f64::NAN) / states);
        println!(
            "| {title} | {states} | {:.2} | {} | {each:.0} | {} | {spin} |",
            run.seconds,
            run.megabytes(),
            beside(stateright.seconds)
        );
    }
    Ok(())
}

pub fn two_threads() -> Result<(), Failure> {
    head("Question | One thread, s | Two, s | Ratio | Output");
    for question in &ALL {
        let ((one, answer, _), (two, other, _)) = (ours(question.ours, 1)?, ours(question.ours, 2)?);
        agree("a second thread", &other, &answer)?;
        let output = if one.output == two.output { "identical" } else { "the same answer; another count of states" };
        println!(
            "| {} | {:.2} | {:.2} | {:.2}x | {output} |",
            question.title,
            one.seconds,
            two.seconds,
            one.seconds / two.seconds
        );
    }
    Ok(())
}
