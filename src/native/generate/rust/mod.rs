//! Seeded programs in real Rust. Three in four are about moves and drops, and the rest use a runtime.

use super::grammar::grow;

/// The program for a seed, on tokio's multi-threaded runtime.
pub fn for_tokio(seed: u64) -> String {
    mixed(include_str!("tokio.grammar"), seed)
}

/// The program for a seed, on tokio's current-thread runtime.
pub fn for_tokio_current_thread(seed: u64) -> String {
    for_tokio(seed).replace("#[tokio::main]", "#[tokio::main(flavor = \"current_thread\")]")
}

/// The program for a seed, on smol.
pub fn for_smol(seed: u64) -> String {
    mixed(include_str!("smol.grammar"), seed)
}

fn mixed(runtime: &'static str, seed: u64) -> String {
    if seed.is_multiple_of(4) { grow(runtime, seed, 4) } else { grow(include_str!("drops.grammar"), seed, 8) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::native::generate::Seeded;

    #[test]
    fn programs_depend_on_the_seed_alone_and_name_their_runtime() {
        let writers: [(Seeded, _); 3] =
            [(for_tokio, "#[tokio::main]"), (for_tokio_current_thread, "current_thread"), (for_smol, "smol::")];
        for (write, runtime) in writers {
            for seed in 0..100 {
                let text = write(seed);
                assert_eq!(text.contains(runtime), seed.is_multiple_of(4), "{text}");
                assert_eq!(text, write(seed));
                assert_ne!(text, write(seed + 1));
            }
        }
    }
}
