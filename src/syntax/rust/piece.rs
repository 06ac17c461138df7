//! Splits a library into its items by their indentation, so that only those which a program reaches are parsed.

use std::ops::Range;

/// An item of a file that rustfmt has laid out, or a member of one.
#[derive(Clone)]
pub(super) struct Piece {
    pub text: &'static str,
    pub range: Range<usize>,
    /// `fn`, `struct`, `impl` and so on.
    pub keyword: &'static str,
    /// Its name. For an `impl`, all that follows the keyword on its line.
    pub name: &'static str,
    pub is_public: bool,
}

pub(super) fn pieces(text: &'static str, within: Range<usize>, indent: usize) -> Vec<Piece> {
    let (mut all, mut start, mut at) = (Vec::<Piece>::new(), None, within.start);
    for line in text[within].split_inclusive('\n') {
        let first = line.as_bytes().get(indent).filter(|_| line.as_bytes()[..indent].iter().all(|&own| own == b' '));
        match first {
            Some(b'#') if line.as_bytes()[indent + 1] == b'[' => _ = start.get_or_insert(at),
            Some(b'a'..=b'z') if !line[indent..].starts_with("where") => {
                let (keyword, name, is_public) = heading(&line[indent..]);
                all.push(Piece { text, range: start.take().unwrap_or(at)..at + line.len(), keyword, name, is_public });
            }
            _ if line.trim_start().starts_with(['/', '#']) || line.trim().is_empty() => {}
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
        &source[..source.find("{\n").or(source.rfind('{')).unwrap_or(0)]
    }

    pub fn members(&self, indent: usize) -> Vec<Piece> {
        let start = self.range.start + self.header().len() + 2;
        let end = self.range.start
            + self.source().rfind('\n').and_then(|end| self.source()[..end].rfind('\n')).map_or(0, |at| at + 1);
        if start < end { pieces(self.text, start..end, indent + 4) } else { Vec::new() }
    }

    /// The last words of the paths of an `impl`'s trait and of its type, which may be behind a reference.
    pub fn subjects(&self) -> [&'static str; 2] {
        let header = self.header();
        let header = &header[header.find("impl").map_or(0, |at| at + 4)..];
        let mut depth = 0;
        let is_past_generics = |c: char| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            depth <= 0 && c.is_whitespace()
        };
        // An arrow would close a bracket.
        let start = header.replace("->", "--").find(is_past_generics).unwrap_or(0);
        let rest = header[start..].trim_start();
        let word = |path: &'static str| {
            let path = path.trim_start_matches('&');
            let path = if path.starts_with('\'') { path.split_once(' ').map_or("", |own| own.1) } else { path };
            let path = path.trim_start_matches("mut ").trim_start_matches("dyn ");
            path.split(|c| !is_word(c) && c != ':').next().and_then(|own| own.rsplit(':').next()).unwrap_or_default()
        };
        rest.split_once(" for ").map_or(["", word(rest)], |(of_trait, ty)| [word(of_trait), word(ty)])
    }
}
