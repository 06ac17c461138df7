//! Cuts the support files into pieces, and picks those that a program needs.
//!
//! A piece starts at a comment such as `//: name other`, and is needed by code that has one of those words. `.name`
//! stands for a use after `.` or `::`, and `//: one + other` asks for both. A piece that is indented further than the
//! one around it is a member of that, and ends with the indentation. Of two pieces with the same comment, the later
//! holds. What comes before a file's first piece is there only so that the file can be checked by itself.

use super::language::Language;
use super::text::joined;
use rustc_hash::FxHashSet;

/// The pieces that a file needs.
#[derive(Default)]
pub struct Support {
    pub imports: String,
    pub definitions: String,
}

/// An identifier, and whether it is a member of something.
type Word<'c> = (&'c str, bool);

struct Piece {
    /// What follows the colon of its comment.
    names: &'static str,
    /// Each line, with the names of the member that it is part of.
    lines: Vec<(Option<&'static str>, &'static str)>,
}

impl Support {
    /// Every piece that some code needs, directly or through other pieces.
    pub fn needed_by(code: &str, language: &dyn Language, with_hooks: bool) -> Self {
        let (pieces, code) = (pieces(language, with_hooks), without_prose(code));
        let mut used: FxHashSet<Word> = words(&code).map(|(word, _)| word).collect();
        let chosen = loop {
            let chosen: Vec<_> = pieces.iter().map(|piece| piece.lines_for(&used)).collect();
            let before = used.len();
            used.extend(chosen.iter().flatten().flat_map(|line| code_words(line, language)).map(|(word, _)| word));
            if used.len() == before {
                break chosen;
            }
        };
        let texts = chosen.iter().map(|lines| text_of(lines));
        let is_import =
            |text: &String| ["import ", "from ", "use ", "using ", "#if "].iter().any(|word| text.starts_with(word));
        let (mut imports, definitions): (Vec<_>, Vec<_>) = texts.partition(is_import);
        imports.sort_by_key(|import| (import.starts_with("from "), import.replace(';', "")));
        Self { imports: imports.join("\n"), definitions: joined(&definitions, language.lexicon().gap) }
    }
}

/// The names that the support defines or calls, which a program must not hide.
pub(super) fn reserved(language: &dyn Language) -> FxHashSet<&'static str> {
    let mut reserved = FxHashSet::default();
    for piece in pieces(language, true) {
        reserved.extend(piece.names.split_whitespace());
        let words = piece.lines.iter().flat_map(|(_, line)| code_words(line, language));
        reserved.extend(words.filter(|((_, is_member), after)| !is_member && after.starts_with('(')).map(|w| w.0.0));
    }
    reserved
}

impl Piece {
    fn lines_for(&self, used: &FxHashSet<Word>) -> Vec<&'static str> {
        let is_used = |name: &str| used.contains(&(name.trim_start_matches('.'), name.starts_with('.')));
        let is_needed = |names: &str| names.split(" + ").all(|any| any.split_whitespace().any(is_used));
        let lines = if is_needed(self.names) { &self.lines[..] } else { &[] };
        lines.iter().filter(|(member, _)| member.is_none_or(is_needed)).map(|&(_, line)| line).collect()
    }
}

fn pieces(language: &dyn Language, with_hooks: bool) -> Vec<Piece> {
    let (lexicon, mut pieces) = (language.lexicon(), Vec::<Piece>::new());
    let marker = format!("{}: ", lexicon.comment);
    for file in with_hooks.then_some(lexicon.hooks).into_iter().chain(language.support()) {
        let (mut margin, mut member) = (None, None);
        for line in file.lines() {
            let depth = line.len() - line.trim_start().len();
            member = member.filter(|&(_, own)| line.is_empty() || depth >= own);
            match (line.trim_start().strip_prefix(&marker), margin.and(pieces.last_mut())) {
                (Some(names), Some(_)) if Some(depth) > margin => member = Some((names, depth)),
                (Some(names), _) => {
                    pieces.retain(|piece| piece.names != names);
                    pieces.push(Piece { names, lines: Vec::new() });
                    margin = Some(depth);
                }
                (None, Some(piece)) => piece.lines.push((member.map(|m| m.0), line.trim_start_matches("export "))),
                (None, None) => {}
            }
        }
    }
    pieces
}

/// Joins lines, without the empty ones that are left at the end of a block when its last member is not needed.
fn text_of(lines: &[&str]) -> String {
    lines.join("\n").replace("\n\n}", "\n}").trim_matches('\n').to_owned()
}

/// Code without its string literals, except those that may interpolate something.
fn without_prose(code: &str) -> String {
    let is_code = |&(at, part): &(usize, &str)| at % 2 == 0 || part.contains(['{', '\\']);
    let mut kept = String::with_capacity(code.len());
    for line in code.lines() {
        if line.contains('"') {
            let unescaped = line.replace("\\\\", "").replace("\\\"", "");
            kept.extend(unescaped.split('"').enumerate().filter(is_code).flat_map(|(_, part)| [part, " "]));
        } else {
            kept.extend([line, " "]);
        }
    }
    kept
}

/// The words of a line of support, unless it is a comment.
fn code_words(line: &'static str, language: &dyn Language) -> impl Iterator<Item = (Word<'static>, &'static str)> {
    let is_comment = [language.lexicon().comment, "/*", "\"\"\""].iter().any(|start| line.trim().starts_with(start));
    words(if is_comment { "" } else { line })
}

/// The identifiers in some code, each with the text after it.
fn words(mut code: &str) -> impl Iterator<Item = (Word<'_>, &str)> {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    std::iter::from_fn(move || {
        let (gap, tail) = code.split_at(code.bytes().position(in_word)?);
        let word;
        (word, code) = tail.split_at(tail.bytes().position(|byte| !in_word(byte)).unwrap_or(tail.len()));
        Some(((word, gap.ends_with("::") || (gap.ends_with('.') && !gap.ends_with(".."))), code))
    })
}
