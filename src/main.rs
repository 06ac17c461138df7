//! The `awaitlab` command.

use awaitlab::cli::{self, Allocator, Catalogue};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    cli::main(&Catalogue::default(), std::env::args_os())
}
