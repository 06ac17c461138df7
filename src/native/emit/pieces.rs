//! Cuts the support files into pieces, and picks those that a program needs.
//!
//! A piece starts at a comment such as `//: name other`, and is needed by any code that has one of those words.
//! What comes before a file's first piece is there only so that the file can be checked by itself.

use super::Target;
use super::text::words;
use rustc_hash::{FxHashMap, FxHashSet};

struct Piece {
    names: &'static str,
    lines: Vec<&'static str>,
}

impl Piece {
    /// The words of its code, without those of its comments.
    fn words(&self, comment: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.lines.iter().filter(move |line| !line.trim_start().starts_with(comment)).flat_map(|line| words(line))
    }

    fn is_import(&self) -> bool {
        self.lines
            .first()
            .is_some_and(|line| ["import ", "from ", "use ", "#if "].iter().any(|word| line.starts_with(word)))
    }
}

fn pieces(target: Target, with_hooks: bool) -> Vec<Piece> {
    let marker = format!("{}: ", target.host().comment);
    let mut pieces = Vec::new();
    for file in target.support(with_hooks) {
        pieces.push(Piece { names: "", lines: Vec::new() });
        for line in file.lines() {
            match (line.trim_start().strip_prefix(&marker), pieces.last_mut()) {
                (Some(names), _) => pieces.push(Piece { names, lines: Vec::new() }),
                (None, piece) => {
                    piece.into_iter().for_each(|piece| piece.lines.push(line.trim_start_matches("export ")))
                }
            }
        }
    }
    pieces
}

/// The text of every piece that some code needs, directly or through other pieces.
pub(super) fn needed(target: Target, with_hooks: bool, code: &[&str]) -> String {
    let pieces = pieces(target, with_hooks);
    let names =
        pieces.iter().enumerate().flat_map(|(at, piece)| piece.names.split_whitespace().map(move |name| (name, at)));
    let mut unclaimed: FxHashMap<_, _> = names.collect();
    let mut claim = |(word, _): (&str, &str)| unclaimed.remove(word);
    let mut pending: Vec<_> = code.iter().flat_map(|code| words(code)).filter_map(&mut claim).collect();
    let mut chosen = std::collections::BTreeSet::new();
    while let Some(at) = pending.pop() {
        chosen.insert(at);
        pending.extend(pieces[at].words(target.host().comment).filter_map(&mut claim));
    }
    let line = |line: &&str| match line.split_once("func ") {
        Some((margin, rest)) if margin.trim().is_empty() && rest.contains(") async ") => {
            format!("{margin}{}func {rest}", target.template("isolation"))
        }
        _ => (*line).to_owned(),
    };
    let text = |piece: &Piece| Vec::from_iter(piece.lines.iter().map(line)).join("\n").trim_matches('\n').to_owned();
    let (imports, others): (Vec<_>, Vec<_>) = chosen.iter().map(|&at| &pieces[at]).partition(|piece| piece.is_import());
    let mut imports: Vec<_> = imports.into_iter().map(text).collect();
    imports.sort();
    let paragraphs = [imports.join("\n")].into_iter().chain(others.into_iter().map(text));
    paragraphs.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join(target.template("gap"))
}

/// The names that the support defines or calls, which a program must not hide.
pub(super) fn reserved(target: Target) -> FxHashSet<&'static str> {
    let mut reserved = FxHashSet::default();
    for piece in pieces(target, true).iter().filter(|piece| !piece.names.is_empty()) {
        reserved.extend(piece.names.split_whitespace());
        let calls = piece.words(target.host().comment).filter(|(_, after)| after.starts_with('('));
        reserved.extend(calls.map(|(word, _)| word));
    }
    reserved
}
