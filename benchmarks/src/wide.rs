//! Other models, other commands and other shapes of program, none of which the search was tuned to.

use std::time::{Duration, Instant};

use awaitlab::explore::{Limits, explore};
use awaitlab::models;
use awaitlab::native::generate::{Cost, Recipe};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Settings, System};

use crate::process::awaitlab;
use crate::question::Problem;
use crate::{Failure, head};

const GENERATED: u64 = 20;

pub fn all() -> Result<(), Failure> {
    generated()?;
    commands()?;
    scaling()
}

fn generated() -> Result<(), Failure> {
    head("Model | Complete within 1 s | States | States a second");
    let recipe = Recipe::default();
    for language in models::runtimes() {
        let (mut time, mut complete, mut states) = (Duration::ZERO, 0, 0);
        for seed in 0..GENERATED {
            let tasks = 4 + seed as usize % 5;
            let text = Recipe { size: Cost { steps: 5 * tasks, tasks }, ..recipe.clone() }.generate(seed);
            let system = System::new(&language, &read(&text, Syntax::Await)?, Settings::default())?;
            let start = Instant::now();
            let found = explore(&system, &Limits { time: Duration::from_secs(1), ..Limits::default() }.start());
            time += start.elapsed();
            (complete, states) = (complete + u32::from(found.stop.is_none()), states + found.states);
        }
        let rate = states as f64 / time.as_secs_f64();
        println!("| {} | {complete} of {GENERATED} | {states} | {rate:.0} |", language.name);
    }
    Ok(())
}

fn commands() -> Result<(), Failure> {
    let (fan, counter) = (Problem::Fan(12).program(), Problem::Counter { tasks: 5, rounds: 4, sorted: true }.program());
    let rows = [
        (
            "a million rounds of a loop",
            "outcomes --model asyncio",
            include_str!("../../tests/workloads/long-loop.await"),
        ),
        ("the same", "run --model tokio", include_str!("../../tests/workloads/long-loop.await")),
        ("8 sleepers, late clock", "outcomes --model asyncio", include_str!("../../tests/workloads/timers.await")),
        ("the same", "outcomes --model csharp", include_str!("../../tests/workloads/timers.await")),
        ("a channel, races and cancellation", "compare", include_str!("../../tests/workloads/pipeline.await")),
        ("fan, 12", "can --model tokio --output LlKkJjIiHhGgFfEeDdCcBbAa", &fan),
        ("fan, 12", "can --model tokio --output ABCDEFGHIJKLabcdefghijkk", &fan),
        ("fan, 12", "diff --model tokio --against asyncio", &fan),
        ("counter, 5 and 4", "can --model tokio --clock exact --output 20", &counter),
        ("philosophers, 7", "audit --all --model tokio", &Problem::Philosophers(7).program()),
    ];
    println!();
    head("Program | Command | Seconds | MB");
    for (title, words, program) in rows {
        let run = awaitlab(words, program)?;
        println!("| {title} | `{words}` | {:.2} | {} |", run.seconds, run.megabytes());
    }
    Ok(())
}

fn scaling() -> Result<(), Failure> {
    let program = |functions: usize| {
        let function =
            |n| format!("async fn f{n}(x):\n  let y = x + {n}\n  if y < 0:\n    print(\"never\")\n  return y\n");
        let calls: String = (0..functions).map(|n| format!("  total = await f{n}(total)\n")).collect();
        (0..functions).map(function).collect::<String>()
            + "async fn main():\n  let total = 0\n"
            + &calls
            + "  print(total)\n"
    };
    println!();
    head("Command | 2,000 functions, s | 20,000, s | Ratio");
    for words in ["check", "emit --model tokio", "run --model tokio", "outcomes --model asyncio"] {
        let (small, large) = (awaitlab(words, &program(2000))?.seconds, awaitlab(words, &program(20_000))?.seconds);
        println!("| `{words}` | {small:.3} | {large:.3} | {:.1} |", large / small);
    }
    Ok(())
}
