//! The commands, and the arguments of those that have no file of their own.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use clap_complete::Shell;

use super::args::{Format, Injection, Limit, Model, Models, Pair, at_least_one};
use super::ask::{Ask, Search};
use super::input::Input;
use super::{fuzz, real, serve, step, test};
use crate::explore::Sampling;

const AFTER_HELP: &str = "\
Examples:
  awaitlab bug.py                   All that it can print, and whether it can hang
  awaitlab audit server.ts          Its hangs and lost errors, each at its line
  awaitlab trace main.rs            One run, step by step
  awaitlab diff bug.py fix.py       What the fix changes
  awaitlab spawn-outlives-function  A built-in example, under seven runtimes

Exit codes: 0 done or yes, 1 no, 2 bad input or usage, 3 incomplete";

// Only the command that is run has its arguments built. A doc comment on those would take the place of its own.
/// See all that an async program can print, and whether it can hang. FILE is Python, JavaScript, TypeScript, Rust or pseudocode.
#[derive(Parser)]
#[command(name = "awaitlab", version, after_help = AFTER_HELP, defer = true)]
pub enum Command {
    /// Show all that it can print, and whether it can hang (the default)
    #[command(after_help = "\
This is what `awaitlab FILE` does. Pseudocode gets a row for each runtime.

Examples:
  awaitlab bug.py
  awaitlab compare original.py port.py
  awaitlab compare spawn-outlives-function
  awaitlab compare mine.await --model tokio --model smol --clock exact")]
    Compare(Ask<Models, Compare, Limit>),
    /// Count and list its outcomes under one runtime
    #[command(after_help = "\
Examples:
  awaitlab outcomes three-tasks --model tokio
  awaitlab outcomes mine.await --model asyncio --limit 0 --json")]
    Outcomes(Ask<Model, (), Limit>),
    /// Run the program once, and say how to replay that run
    #[command(after_help = "\
The program's output goes to standard output, and the rest to standard error.

Examples:
  awaitlab run three-tasks --model tokio
  awaitlab run three-tasks --model tokio --seed 7")]
    Run(Ask<Model, Run>),
    /// Try many random runs of a program that is too large to search
    #[command(after_help = "\
Every outcome that it shows is real. One that it does not show may still be possible.

Examples:
  awaitlab sample bug.py
  awaitlab sample lost-update --model tokio
  awaitlab sample large.await --model tokio --runs 100000 --seed 7")]
    Sample(Ask<Model, Sample, Limit>),
    /// Ask whether the program can end having printed a text
    #[command(after_help = "\
Examples:
  awaitlab can spawn-outlives-function --model tokio --output CAB
  awaitlab can mine.await --model asyncio --output $'one\\ntwo\\n'")]
    Can(Ask<Model, Can>),
    /// Ask whether two programs, or two models, have the same outcomes
    #[command(after_help = "\
Examples:
  awaitlab diff discarded-handle --model tokio --against smol
  awaitlab diff bug.await fix.await --model asyncio
  awaitlab diff original.py port.py")]
    Diff(Ask<Model, Diff, Limit>),
    /// Find the design choices that make two models disagree on it
    #[command(after_help = "\
Examples:
  awaitlab why discarded-handle --model tokio --against smol --clock exact
  awaitlab why mine.await --model javascript --against csharp")]
    Why(Ask<Pair>),
    /// Find hangs, failing assertions, and what goes unnoticed
    #[command(after_help = "\
It exits with 1 if some run hangs or faults, and with 3 if the search was stopped before it found one.

Examples:
  awaitlab audit bug.py
  awaitlab audit propagation
  awaitlab audit mine.await --model tokio --strict")]
    Audit(Ask<Models, Audit>),
    /// Cancel a function at each of its awaits, and see what breaks
    #[command(after_help = "\
The caller gets an error, as from a timeout: TimeoutError in asyncio, TooSlowError in Trio, \"cancelled\" in pseudocode.
If nothing catches that, the caller goes on.
It exits with 1 if some run then hangs or faults, so assert what must hold afterwards.
An await is safe only if the assertions are reached after each cancellation there.

Examples:
  awaitlab cancel bug.py --function Pool.acquire
  awaitlab cancel mine.await --function transfer
  awaitlab cancel mine.await --function read_message --model tokio")]
    Cancel(Ask<Models, Cancel>),
    /// Explain one execution, step by step or as a timeline
    #[command(after_help = "\
Unless told which, it shows the plainest run: tasks go in order, and timers are on time.
In a lane, ┃ is running, │ is ready and ┊ is waiting.

Examples:
  awaitlab trace bug.py
  awaitlab trace spawn-outlives-function --model tokio --output CAB
  awaitlab trace cancel-chain --model asyncio --svg >timeline.svg")]
    Trace(Ask<Model, Trace>),
    /// Walk through a run, and pick each move yourself
    Step(step::Step),
    /// Print a graph of its states or outcomes, for Graphviz
    #[command(after_help = "\
Examples:
  awaitlab graph spawn-then-return --model tokio | dot -Tsvg >states.svg
  awaitlab graph three-tasks --model trio --outcomes | dot -Tsvg >outcomes.svg")]
    Graph(Ask<Model, Graph>),
    /// Print a smallest program on which two models disagree
    #[command(after_help = "\
Examples:
  awaitlab distinguish --model tokio --against smol
  awaitlab distinguish --model mine.toml --against trio > probe.await")]
    Distinguish {
        #[command(flatten)]
        pair: Pair,
        #[command(flatten)]
        search: Search,
    },
    /// Open the playground in a browser
    Serve(serve::Serve),
    /// Run the tests that files carry in their comments
    Test(test::Test),
    /// Infer the program's types, and look for forgotten awaits
    #[command(after_help = "\
Examples:
  awaitlab check three-tasks
  awaitlab check mine.await --model tokio")]
    Check {
        #[command(flatten)]
        input: Input,
        /// Use this model's forms and types [default: every form, and calls that give coroutines]
        #[arg(long, short, value_name = "M")]
        model: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// Print the program in a runtime's own language
    #[command(after_help = "\
The first line of the code says how to build and run it.

Examples:
  awaitlab emit three-tasks --model trio > main.py
  awaitlab emit three-tasks --model tokio > main.rs")]
    Emit {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        model: Model,
        #[command(flatten)]
        format: Format,
    },
    /// Run it on the real runtime, and hold that against the model
    Real(real::Real),
    /// Hold the real runtimes against the models, on generated programs
    Fuzz(fuzz::Fuzz),
    /// Show which real runtimes are installed, and how to get the rest
    #[command(after_help = "\
Examples:
  awaitlab doctor
  awaitlab doctor --model swift    Exits with 2 if Swift is missing")]
    Doctor {
        #[command(flatten)]
        models: Models,
        #[command(flatten)]
        format: Format,
    },
    /// Show the models and their design choices
    #[command(after_help = "\
Examples:
  awaitlab models
  awaitlab models trio
  awaitlab models trio --file > mine.toml
  awaitlab models --choices")]
    Models {
        /// Explain this model's choices and rules
        #[arg(value_name = "M")]
        model: Option<String>,
        /// Print the model as a model file to start from
        #[arg(long, requires = "model", conflicts_with = "json")]
        file: bool,
        /// Explain every point on every dimension
        #[arg(long, conflicts_with = "model")]
        choices: bool,
        #[command(flatten)]
        format: Format,
    },
    /// List the built-in programs, or print one
    #[command(after_help = "\
An example's name stands for a FILE wherever no file has that name.

Examples:
  awaitlab examples
  awaitlab examples lost-update > mine.await")]
    Examples {
        /// Print this one
        name: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// Print a script that makes a shell complete these commands
    #[command(after_help = "\
Examples:
  source <(awaitlab completions bash)
  awaitlab completions fish > ~/.config/fish/completions/awaitlab.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(Args)]
pub struct Compare {
    /// More programs, to hold against the first
    #[arg(value_name = "OTHER")]
    pub others: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    /// Make the run's choices from this seed [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Make the choices of an earlier run
    #[arg(long, value_name = "S", conflicts_with = "seed", allow_hyphen_values = true)]
    pub schedule: Option<String>,
    #[command(flatten)]
    pub injection: Injection,
}

#[derive(Args)]
pub struct Sample {
    /// How many runs
    #[arg(long, value_name = "N", default_value_t = Sampling::default().runs, value_parser = at_least_one)]
    pub runs: usize,
    /// The seed that decides them all
    #[arg(long, value_name = "N", default_value_t = Sampling::default().seed)]
    pub seed: u64,
    /// Aim at outcomes that need up to N steps to come before certain others
    #[arg(long, value_name = "N", default_value_t = Sampling::default().depth, value_parser = at_least_one)]
    pub depth: usize,
}

#[derive(Args)]
pub struct Can {
    /// The whole output, exactly
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub output: String,
}

#[derive(Args)]
pub struct Diff {
    /// The program on the other side [default: the same]
    pub file2: Option<PathBuf>,
    /// The model on the other side [default: the same, or the one that real code needs]
    #[arg(long, value_name = "M2")]
    pub against: Option<String>,
}

#[derive(Args)]
pub struct Audit {
    /// Exit with 1 on any finding, even one that is no hang or fault
    #[arg(long)]
    pub strict: bool,
    /// Look for every finding, and do not stop a large search at its first hang or fault
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub struct Trace {
    /// The simplest run that prints exactly this
    #[arg(long, value_name = "TEXT", group = "which", allow_hyphen_values = true)]
    pub output: Option<String>,
    /// The run that `run` makes from this seed
    #[arg(long, value_name = "N", group = "which")]
    pub seed: Option<u64>,
    /// The run that another command gave this schedule for
    #[arg(long, value_name = "S", group = "which", allow_hyphen_values = true)]
    pub schedule: Option<String>,
    /// Show the whole configuration (t σ Q T P) after each step
    #[arg(long, short, conflicts_with = "svg")]
    pub configuration: bool,
    /// Show the runtime's own steps too, and the rule of each step
    #[arg(long, short, conflicts_with = "svg")]
    pub all: bool,
    /// Print a timeline as SVG
    #[arg(long, conflicts_with = "json")]
    pub svg: bool,
    /// Show no more steps than this
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one)]
    pub max_steps: usize,
    #[command(flatten)]
    pub injection: Injection,
}

#[derive(Args)]
pub struct Graph {
    /// Draw the automaton whose paths spell the outcomes, in place of the states
    #[arg(long, conflicts_with_all = ["edge", "max_states"])]
    pub outcomes: bool,
    /// How much of a run one edge covers
    #[arg(long, value_enum, default_value = "choice")]
    pub edge: Edge,
    /// Stop at about this many states
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one)]
    pub max_states: usize,
}

#[derive(Args)]
pub struct Cancel {
    /// The async function to cancel
    #[arg(long, short, value_name = "NAME", display_order = 1)]
    pub function: String,
    /// Exit with 1 unless the function is shown to be safe, as when an await is unchecked
    #[arg(long)]
    pub strict: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Edge {
    /// Every step up to the next choice
    Choice,
    /// One step, as in a trace
    Step,
    /// One rule or instruction
    Rule,
}
