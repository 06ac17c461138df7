//! The `awaitlab` command.

fn main() -> std::process::ExitCode {
    awaitlab::cli::main(&awaitlab::cli::Catalogue::default(), std::env::args_os())
}
