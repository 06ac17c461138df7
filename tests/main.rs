//! All the tests are one program, so that it is linked once and a slow test leaves no core idle.

mod answers;
#[cfg(feature = "cli")]
mod cli;
mod conformance;
mod design;
mod emit;
mod emit_rust;
mod findings;
#[cfg(feature = "real")]
mod generate;
mod hybrids;
mod language;
mod layers;
mod loose;
mod polling;
mod properties;
mod python;
mod read_back;
mod real_code;
mod reductions;
mod rules;
mod stored;
mod syntax;
mod syntax_errors;
mod syntax_properties;
mod trace;
#[cfg(feature = "real")]
mod twins;
mod types;
