mod bad_files;
mod findings;
mod haste;
mod programs;

use awaitlab::syntax::{Source, Syntax};

fn rust(text: &str) -> Source {
    Source::new("a.rs", text, Syntax::Rust)
}
