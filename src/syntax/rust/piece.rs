//! Splits a library into its items by their indentation, so that only those which a program reaches are parsed.

use std::ops::Range;
use std::sync::OnceLock;

/// Each file's path and text.
pub(super) static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rust.rs"));

/// An item of a file that rustfmt has laid out, or a member of one.
pub(super) struct Piece {
    text: &'static str,
    pub range: Range<usize>,
    indent: usize,
    /// `fn`, `struct`, `impl` and so on.
    pub keyword: &'static str,
    /// Its name. For an `impl`, all that follows the keyword on its line.
    pub name: &'static str,
    pub is_public: bool,
    members: OnceLock<Vec<Piece>>,
    paths: OnceLock<[&'static str; 2]>,
}

/// The items of one of the files.
pub(super) fn items_of(file: usize) -> &'static [Piece] {
    static ALL: [OnceLock<Vec<Piece>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    ALL[file].get_or_init(|| pieces(FILES[file].1, 0..FILES[file].1.len(), 0))
}

fn pieces(text: &'static str, within: Range<usize>, indent: usize) -> Vec<Piece> {
    let (mut all, mut start, mut at) = (Vec::<Piece>::new(), None, within.start);
    for end in memchr::memchr_iter(b'\n', text[within.clone()].as_bytes()) {
        let line = &text[at..=within.start + end];
        let (margin, rest) = line.as_bytes().split_at(indent.min(line.len()));
        match rest {
            [] | [b'\n' | b'/', ..] | [b'#', b'!', ..] => {}
            [b'#', b'[', ..] => _ = start.get_or_insert(at),
            [b'a'..=b'z', ..] if margin.iter().all(|&own| own == b' ') && !rest.starts_with(b"where") => {
                let (keyword, name, is_public) = heading(&line[indent..]);
                let (range, members, paths) =
                    (start.take().unwrap_or(at)..at + line.len(), OnceLock::new(), OnceLock::new());
                all.push(Piece { text, range, indent, keyword, name, is_public, members, paths });
            }
            _ => all.last_mut().filter(|_| start.is_none()).into_iter().for_each(|own| own.range.end = at + line.len()),
        }
        at += line.len();
    }
    all
}

pub(super) fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn heading(line: &'static str) -> (&'static str, &'static str, bool) {
    let mut rest = if line.starts_with("pub") { line.split_once(' ').map_or("", |own| own.1) } else { line };
    for qualifier in ["const ", "async "] {
        rest = rest.strip_prefix(qualifier).filter(|own| own.starts_with("fn ")).unwrap_or(rest);
    }
    let (keyword, rest) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(0));
    let name =
        if keyword == "impl" { rest } else { rest.trim_start().split(|c| !is_word(c)).next().unwrap_or_default() };
    (keyword, name, line.starts_with("pub "))
}

impl Piece {
    pub fn source(&self) -> &'static str {
        &self.text[self.range.clone()]
    }

    /// An `impl`, a trait or a module up to its opening brace.
    pub fn header(&self) -> &'static str {
        let source = self.source();
        let mut braces = source.match_indices('{').map(|own| own.0);
        &source[..braces.find(|&at| source[at + 1..].starts_with(['\n', '}'])).unwrap_or(0)]
    }

    pub fn members(&self) -> &[Piece] {
        self.members.get_or_init(|| self.find_members())
    }

    fn find_members(&self) -> Vec<Piece> {
        let start = self.range.start + self.header().len() + 2;
        let end = self.range.start
            + self.source().rfind('\n').and_then(|end| self.source()[..end].rfind('\n')).map_or(0, |at| at + 1);
        if start < end { pieces(self.text, start..end, self.indent + 4) } else { Vec::new() }
    }

    /// The paths of an `impl`'s trait and of its type, which may be behind a reference.
    pub fn paths(&self) -> [&'static str; 2] {
        *self.paths.get_or_init(|| self.find_paths())
    }

    fn find_paths(&self) -> [&'static str; 2] {
        let (mut words, mut depth, mut last) = ([""; 2], 0, ' ');
        let ends_word = |c: char| {
            depth += i32::from(c == '<') - i32::from(c == '>' && last != '-');
            last = c;
            depth == 0 && c.is_ascii_whitespace()
        };
        let all = self.header().split(ends_word).skip_while(|own| !own.starts_with("impl")).skip(1);
        for word in all.take_while(|&own| own != "where").map(|own| own.trim_start_matches('&')) {
            match word {
                "for" => words = [words[1], ""],
                "" | "mut" | "dyn" => {}
                _ if word.starts_with('\'') || !words[1].is_empty() => {}
                _ => words[1] = word,
            }
        }
        words.map(|own| own.split(|c| !is_word(c) && c != ':').next().unwrap_or_default())
    }

    /// The last words of those paths.
    pub fn subjects(&self) -> [&'static str; 2] {
        self.paths().map(|own| &own[own.bytes().rposition(|own| own == b':').map_or(0, |at| at + 1)..])
    }
}
