//! Times awaitlab beside stateright and SPIN, checks that their answers agree, and prints Markdown tables.
//!
//! `cargo run --release --manifest-path benchmarks/Cargo.toml [peers] [threads] [redex] [corpus] [python]
//! [javascript] [rust] [wide]`

mod by_hand;
mod patterns;
mod peers;
mod process;
mod question;
mod real_code;
mod small;
mod wide;

use std::process::ExitCode;

/// The command's own allocator, which stateright gets too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Failure = Box<dyn std::error::Error>;
type Table = fn() -> Result<(), Failure>;

const TABLES: [(&str, Table); 9] = [
    ("peers", peers::against_peers),
    ("patterns", patterns::against_spin),
    ("threads", peers::two_threads),
    ("redex", small::against_redex),
    ("corpus", small::corpus),
    ("python", real_code::python),
    ("javascript", real_code::javascript),
    ("rust", real_code::rust),
    ("wide", wide::all),
];

fn main() -> Result<ExitCode, Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // Each contender runs as a whole process: this program again, playing that part.
    let code = match arguments.first().map(String::as_str) {
        Some("awaitlab") => awaitlab::cli::main(&Default::default(), &arguments),
        Some("stateright") => {
            println!("{}", by_hand::answer(question::ALL[arguments[1].parse::<usize>()?].peer));
            ExitCode::SUCCESS
        }
        _ => return tables(&arguments),
    };
    process::report_memory();
    Ok(code)
}

fn tables(wanted: &[String]) -> Result<ExitCode, Failure> {
    if let Some(unknown) = wanted.iter().find(|name| TABLES.iter().all(|(known, _)| known != name)) {
        return Err(format!("there is no table called {unknown}").into());
    }
    for (name, table) in TABLES.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name)) {
        println!("\n## {name}\n");
        table()?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the head of a Markdown table.
fn head(columns: &str) {
    println!("| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}
