//! What each language and each runtime looks like: tables of templates, and support files.
//!
//! A template's key is the name of a form or a built-in, or one that the walk asks for. A form with no template is
//! refused, and so is one whose template is [`REFUSAL`] and a reason. A variant of a runtime lists its neighbour's
//! tables and files, then its own few lines.

pub mod asyncio;
pub mod csharp;
pub mod javascript;
mod python;
mod rust;
pub mod smol;
pub mod swift;
pub mod tokio;
pub mod trio;
pub mod variants;

use super::Host;
use super::usage::Usage;
use crate::types::Dialect;

/// Templates by key.
pub type Table = &'static [(&'static str, &'static str)];

/// What a template starts with when the rest of it is the reason that there is none.
pub const REFUSAL: &str = "refuse: ";

/// A programming language.
pub struct Language {
    pub host: Host,
    pub templates: &'static [Table],
    /// Support that all its runtimes share.
    pub support: &'static str,
    /// The hooks of a stand-alone program. In a batch they are the harness's.
    pub hooks: &'static str,
    /// What starts a comment.
    pub comment: &'static str,
    /// Words that no variable may be called, besides those in its templates and support.
    pub keywords: &'static str,
    /// Whether it writes types. If not, a top-level function is also a value as it stands.
    pub typed: bool,
    /// Any character, inside a string literal.
    pub escape: fn(char) -> String,
    /// Whether a variable needs a `Shared` cell to mean what it should.
    pub needs_cell: fn(&Usage) -> bool,
    /// The case of a top-level variable's name.
    pub global_case: fn(&str) -> String,
}

/// A runtime.
pub struct Idioms {
    pub name: &'static str,
    pub language: &'static Language,
    pub templates: &'static [Table],
    pub support: &'static [&'static str],
    pub dialect: fn(&mut Dialect),
}

/// Where threads run side by side, a variable that two of them could write is a sequentially consistent cell.
fn is_shared(usage: &Usage) -> bool {
    usage.global || usage.maybe_unset || (usage.captured && (usage.assigned || usage.early))
}

fn escape_in_braces(c: char) -> String {
    c.escape_unicode().to_string()
}

fn escape_in_eight_digits(c: char) -> String {
    format!("\\U{:08x}", u32::from(c))
}

/// What holds unless a language says otherwise. An empty template writes nothing.
pub const COMMON: Table = &[
    ("shift", "refuse: it has no continuations that can be called more than once"),
    ("throw-in", "refuse: only the runtime resumes a coroutine"),
    ("os/start-soon", "refuse: a callback's error would have to end the program"),
    ("os/start-later", "refuse: a callback's error would have to end the program"),
    ("outside os/block", ""),
    ("gap", "\n\n"),
    ("member", ""),
    ("nothing", ""),
    ("end", ""),
    ("unreachable", ""),
    ("label", ""),
    ("own", ""),
    ("capture", ""),
    ("assigns global", ""),
    ("assigns outer", ""),
    ("passed function", "$0"),
    ("copy", "$0"),
    ("move", "$0"),
    ("check", "$0"),
    ("start", "$0"),
    ("integer", "$0"),
    ("string", "$0"),
    ("true", "true"),
    ("false", "false"),
    ("arguments", "$*"),
    ("call", "@0($1)"),
    ("=", "$0 == $1"),
    ("<", "$0 < $1"),
    (">", "$0 > $1"),
    ("<=", "$0 <= $1"),
    (">=", "$0 >= $1"),
    ("nonzero", "$0 != 0"),
    ("format bool", "$0 ? \"True\" : \"False\""),
    ("not", "!$0"),
    ("and", "$0 && $1"),
    ("or", "$0 || $1"),
    ("string-append", "$0 + $1"),
    ("equal strings", "@0 == @1"),
    ("cell get", "@0.get()"),
    ("unbox", "@0.get()"),
    ("set-box!", "@0.set($1)"),
    ("print", "output($0)"),
    ("os/time", "now()"),
    ("await", "await $0"),
    ("join", ""),
    ("spawn", ""),
    ("borrow", ""),
    ("wait", ""),
    ("race branch", "$0"),
    ("all branch", "$0"),
];

/// The statements of the languages with braces and semicolons.
const BRACES: Table = &[
    ("statement", "$0;"),
    ("assign", "$0 = $1;"),
    ("cell set", "$0.set($1);"),
    ("return", "return $0;"),
    ("break", "break;"),
    ("continue", "continue;"),
    ("pause", "pause();"),
    ("if", "if ($0) {\n    $A"),
    ("else if", "} else if ($0) {\n    $A"),
    ("else", "} else {\n    $A"),
    ("end if", "}"),
    ("while", "while ($1) {\n    $A\n}"),
    ("forever", "while (true) {\n    $A\n}"),
];
