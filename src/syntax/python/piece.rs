//! The statements of a library, found by their indentation, so that only those which a program reaches are parsed.

use std::ops::Range;
use std::sync::OnceLock;

use ruff_python_ast::{Decorator, Stmt};
use ruff_text_size::{TextRange, TextSize};

use super::text::parse;
use crate::syntax::Error;

const INDENT: usize = 4;
const QUOTES: &[u8; 3] = b"\"\"\"";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Function,
    Class,
    Import,
    /// An assignment, or what only a type checker reads.
    Other,
}

/// A statement of a module, or of a class in one.
#[derive(Debug)]
pub(super) struct Piece {
    pub kind: Kind,
    /// The name that it defines.
    pub name: Option<&'static str>,
    /// The whole file.
    source: &'static str,
    /// From its first decorator, if it has any, up to the next statement.
    place: Range<usize>,
    /// Where it starts without them.
    head: usize,
    indent: usize,
    parsed: OnceLock<Result<Stmt, Error>>,
    members: OnceLock<Vec<Piece>>,
}

/// The statements in some whole lines that have this indentation, apart from docstrings.
pub(super) fn pieces(source: &'static str, lines: Range<usize>, indent: usize) -> Vec<Piece> {
    let (mut found, mut next, mut first, mut is_quoted) = (Vec::<Piece>::new(), lines.start, None, false);
    for line in source[lines.clone()].split_inclusive('\n') {
        let (head, code) = (next + indent, line.trim_ascii());
        let is_level = !is_quoted && line.len() - line.trim_ascii_start().len() == indent;
        next += line.len();
        is_quoted ^= code.contains('"') && code.as_bytes().windows(3).filter(|own| own == QUOTES).count() % 2 == 1;
        if is_level && code.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '@') {
            let start = first.take().unwrap_or(head);
            found.last_mut().into_iter().for_each(|last| last.place.end = start - indent);
            if code.starts_with('@') {
                first = Some(start);
                continue;
            }
            let ((kind, name), (parsed, members)) = (heading(code), Default::default());
            found.push(Piece { kind, name, source, place: start..lines.end, head, indent, parsed, members });
        }
    }
    found
}

fn heading(line: &'static str) -> (Kind, Option<&'static str>) {
    let mut words = line.split([' ', '(', ':', '[']);
    match words.next().unwrap_or_default() {
        "async" => (Kind::Function, words.nth(1)),
        "def" => (Kind::Function, words.next()),
        "class" => (Kind::Class, words.next()),
        "from" | "import" => (Kind::Import, None),
        "type" => (Kind::Other, None),
        name => (Kind::Other, words.any(|word| word == "=").then_some(name)),
    }
}

fn range(place: Range<usize>) -> TextRange {
    TextRange::new(TextSize::new(place.start as u32), TextSize::new(place.end as u32))
}

impl Piece {
    /// Without its decorators.
    pub fn text(&self) -> &'static str {
        &self.source[self.head..self.place.end]
    }

    pub fn range(&self) -> TextRange {
        range(self.place.start..self.head + self.text().trim_ascii_end().len())
    }

    /// Those of a module's class.
    pub fn members(&self) -> &[Self] {
        let has_any = self.kind == Kind::Class && self.indent == 0;
        self.members
            .get_or_init(|| if has_any { pieces(self.source, self.head..self.place.end, INDENT) } else { vec![] })
    }

    /// Its tree. That of a module's class ends with the first of its [members](Self::members).
    pub fn statement(&self) -> Result<&Stmt, Error> {
        self.parsed.get_or_init(|| self.parse()).as_ref().map_err(Error::clone)
    }

    fn parse(&self) -> Result<Stmt, Error> {
        let one = |place| parse(self.source, range(place)).map(|mut all| all.remove(0));
        let end = self.members().first().map_or(self.place.end, |first| first.place.end);
        // An indented statement parses only if it starts on its first line, so each decorator is parsed by itself.
        let (mut statement, mut decorators, mut start) = (one(self.head..end)?, Vec::new(), self.place.start);
        for line in self.source[start..self.head].split_inclusive('\n') {
            if let (Some(at), end) = (line.find('@').map(|at| start + at), start + line.trim_end().len())
                && let Stmt::Expr(own) = one(at + 1..end)?
            {
                decorators.push(Decorator {
                    range: range(at..end),
                    node_index: own.node_index,
                    expression: *own.value,
                });
            }
            start += line.len();
        }
        match &mut statement {
            Stmt::FunctionDef(own) => own.decorator_list = decorators.into(),
            Stmt::ClassDef(own) => own.decorator_list = decorators.into(),
            _ => {}
        }
        Ok(statement)
    }
}

#[cfg(test)]
mod tests {
    use ruff_python_ast::comparable::ComparableStmt;

    use super::*;

    fn defined(statement: &Stmt) -> Option<&str> {
        let target = match statement {
            Stmt::FunctionDef(own) => return Some(&own.name),
            Stmt::ClassDef(own) => return Some(&own.name),
            Stmt::Assign(own) => &own.targets[0],
            _ => &statement.as_ann_assign_stmt().filter(|own| own.value.is_some())?.target,
        };
        Some(&target.as_name_expr()?.id)
    }

    fn assert_same(found: &[Piece], whole: &[Stmt], path: &str) {
        let expected = Vec::from_iter(whole.iter().filter(|own| !own.is_expr_stmt()));
        assert_eq!(found.len(), expected.len(), "{path}");
        for (piece, statement) in found.iter().zip(expected) {
            assert_eq!(piece.name, defined(statement), "{path}");
            let mut statement = statement.clone();
            if let (Stmt::ClassDef(class), [_, ..]) = (&mut statement, piece.members()) {
                assert_same(piece.members(), &class.body, path);
                class.body.truncate(1 + class.body.iter().take_while(|own| own.is_expr_stmt()).count());
            }
            assert_eq!(ComparableStmt::from(piece.statement().unwrap()), ComparableStmt::from(&statement), "{path}");
        }
    }

    #[test]
    fn the_pieces_of_every_library_are_its_statements() {
        for &(path, text) in super::super::library::FILES {
            assert_same(&pieces(text, 0..text.len(), 0), &parse(text, range(0..text.len())).unwrap(), path);
        }
    }
}
