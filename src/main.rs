//! The `awaitlab` command.

/// A search copies many small states, and spends a third of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    awaitlab::cli::main(&awaitlab::cli::Catalogue::default(), std::env::args_os())
}
