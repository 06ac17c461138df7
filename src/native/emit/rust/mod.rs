//! Rust, with tokio or smol. Every function gives a `Result`, and reading a variable clones it.

mod data;
mod smol;
mod statements;
mod tasks;
mod tokio;

use super::language::{Files, Items, Lexicon};
use super::pieces::Support;
use super::text::{braced, escape_in_braces, lines, listed, paragraphs};
use super::{Host, Target, Unit};
use crate::types::Dialect;

pub struct Rust {
    runtime: Target,
}

impl Rust {
    pub fn new(runtime: Target) -> Self {
        Self { runtime }
    }

    fn is_smol(&self) -> bool {
        self.runtime == Target::Smol
    }
}

const LEXICON: Lexicon = Lexicon {
    host: Host::Rust,
    file_name: "main.rs",
    hooks: include_str!("support/standalone.rs"),
    comment: "//",
    gap: "\n\n",
    reserved: "abstract as async await become box break const continue crate do dyn else enum extern false final fn \
        for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
        trait true try type typeof unsafe unsized use virtual where while yield drop entry main pause tuple won",
    typed: true,
    escape: escape_in_braces,
    // The suffix keeps a static from sharing its name with a type, such as `T`.
    global_case: |name| name.to_ascii_uppercase() + if name.len() == 1 { "_" } else { "" },
};

impl Files for Rust {
    fn lexicon(&self) -> &'static Lexicon {
        &LEXICON
    }

    fn dialect(&self, dialect: &mut Dialect) {
        (dialect.handles_give_results, dialect.cancel_is_awaitable) = (true, self.is_smol());
    }

    fn support(&self) -> Vec<&'static str> {
        let common = include_str!("support/common.rs");
        match self.runtime {
            Target::Smol => vec![common, smol::SUPPORT],
            Target::TokioCurrentThread => vec![common, tokio::SUPPORT, tokio::CURRENT_THREAD],
            _ => vec![common, tokio::SUPPORT],
        }
    }

    fn build_command(&self) -> &'static str {
        if self.is_smol() { smol::BUILD } else { tokio::BUILD }
    }

    fn standalone(&self, program: &Items, support: &Support) -> String {
        let main = braced("fn main() -> Result<()>", &format!("{}().map(drop)", program.root));
        paragraphs(&["#![allow(unused)]", &support.imports, &program.all(LEXICON.gap), &main, &support.definitions])
    }

    fn unit(&self, program: &Items, index: usize) -> String {
        let entry = format!("pub fn entry() -> (&'static str, String) {{ ending_of({}()) }}", program.root);
        braced(&format!("mod program_{index}"), &lines(&["use super::*;", &entry, &program.all(LEXICON.gap)]))
    }

    fn batch_file_name(&self, _: usize) -> String {
        "src/programs.rs".into()
    }

    fn batch(&self, units: &[Unit], support: &Support) -> String {
        let top = "#![allow(warnings)]\nuse crate::hooks::{delay, fault, now, output, pause};";
        let table = listed(units, |unit| format!("program_{}::entry", unit.index));
        let table = format!("pub const PROGRAMS: &[fn() -> (&'static str, String)] = &[{table}];");
        paragraphs(&[top, &support.imports, &Unit::all(units), &support.definitions, &table])
    }
}
