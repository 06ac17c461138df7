//! Templates, and the indented lines that they make.
//!
//! In a template, `$0` to `$9` stand for arguments, and a line that holds only `$A`, `$B` or `$C` for a block.

use std::fmt;

/// Puts text for each placeholder that `argument` knows. It is given the text before the placeholder, the
/// placeholder's two characters, and the text after. What it gives is never read as a template.
pub(super) fn substitute(template: &str, mut argument: impl FnMut(&str, [u8; 2], &str) -> Option<String>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (at, _) in template.match_indices(['$', '@']) {
        let Some(&[sigil, name]) = template.as_bytes().get(at..at + 2) else { continue };
        if let Some(replacement) = argument(&template[..at], [sigil, name], &template[at + 2..]) {
            text += &template[done..at];
            text += &replacement;
            done = at + 2;
        }
    }
    text + &template[done..]
}

/// Fills in a template of one line.
pub(super) fn fill(template: &str, arguments: &[&str]) -> String {
    substitute(template, |_, [_, name], _| name.is_ascii_digit().then(|| arguments[usize::from(name - b'0')].into()))
}

/// The identifiers in some code that are not members of something, each with the text after it.
pub(super) fn words(code: &str) -> impl Iterator<Item = (&str, &str)> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut rest = code;
    std::iter::from_fn(move || {
        loop {
            let (gap, tail) = rest.split_at(rest.find(in_word)?);
            let word;
            (word, rest) = tail.split_at(tail.find(|c| !in_word(c)).unwrap_or(tail.len()));
            if !gap.ends_with('.') || gap.ends_with("..") {
                return Some((word, rest));
            }
        }
    })
}

/// Lines of code. Blocks nest without being copied.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    items: Vec<Item>,
    /// How many indented blocks deep it goes.
    depth: usize,
}

#[derive(Clone, Debug)]
enum Item {
    Line(String),
    Block(usize, Lines),
}

impl Lines {
    pub fn of(text: &str) -> Self {
        Self { items: text.lines().map(|line| Item::Line(line.into())).collect(), depth: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn append(&mut self, other: Self) {
        self.depth = self.depth.max(other.depth);
        self.items.extend(other.items);
    }

    /// Adds the lines of a template.
    pub fn fill(&mut self, template: &str, arguments: &[&str], mut blocks: Vec<Self>) {
        for line in template.lines() {
            let &[b'$', name @ b'A'..=b'C'] = line.trim_start().as_bytes() else {
                self.items.push(Item::Line(fill(line, arguments)));
                continue;
            };
            let (block, indent) = (&mut blocks[usize::from(name - b'A')], line.len() - 2);
            let block =
                if template.matches(line.trim_start()).count() > 1 { block.clone() } else { std::mem::take(block) };
            if !block.is_empty() {
                self.depth = self.depth.max(block.depth + usize::from(indent > 0));
                self.items.push(Item::Block(indent, block));
            }
        }
    }

    fn write(&self, indent: usize, out: &mut fmt::Formatter) -> fmt::Result {
        self.items.iter().try_for_each(|item| match item {
            Item::Line(line) if line.is_empty() => writeln!(out),
            Item::Line(line) => writeln!(out, "{:indent$}{line}", ""),
            Item::Block(more, block) => block.write(indent + more, out),
        })
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(0, out)
    }
}
