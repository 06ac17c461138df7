//! Columns of wrapped, coloured text.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::text::paint;

/// The space between two columns.
pub const GAP: usize = 2;

/// Phrases that flow, with a space between two. One is broken only if it is wider than its column.
#[derive(Clone, Default)]
pub struct Cell(Vec<(Style, String)>);

impl Cell {
    /// Prose, which may break at any space.
    pub fn prose(style: Style, text: &str) -> Self {
        Self(text.split(' ').map(|word| (style, word.to_owned())).collect())
    }

    /// Phrases with commas between them.
    pub fn list(phrases: impl IntoIterator<Item = (Style, String)>) -> Self {
        let mut phrases = Vec::from_iter(phrases);
        phrases.iter_mut().rev().skip(1).for_each(|(_, text)| text.push(','));
        Self(phrases)
    }

    /// This cell, and then another.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its width on one line.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width() + 1).sum::<usize>().saturating_sub(1)
    }

    /// The least width that breaks no phrase.
    pub fn least_width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).max().unwrap_or(0)
    }

    /// Its lines, each with its width.
    fn lines(&self, width: usize) -> Vec<(String, usize)> {
        let mut lines: Vec<(String, usize)> = Vec::new();
        for (style, text) in &self.0 {
            for piece in pieces(text, width) {
                match lines.last_mut() {
                    Some((line, used)) if *used + 1 + piece.width() <= width => {
                        line.extend([" ", &paint(*style, piece)]);
                        *used += 1 + piece.width();
                    }
                    _ => lines.push((paint(*style, piece), piece.width())),
                }
            }
        }
        lines
    }
}

fn pieces(text: &str, width: usize) -> Vec<&str> {
    let (mut pieces, mut start, mut used) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        let own = c.width().unwrap_or(0);
        if used + own > width && at > start {
            pieces.push(&text[start..at]);
            (start, used) = (at, 0);
        }
        used += own;
    }
    pieces.push(&text[start..]);
    pieces
}

/// Cells side by side, each in a column of the given width.
pub fn row<'a>(cells: impl IntoIterator<Item = (usize, &'a Cell)>) -> String {
    let columns: Vec<_> = cells.into_iter().map(|(width, cell)| (width, cell.lines(width))).collect();
    let mut text = String::new();
    for index in 0..columns.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0) {
        let mut padding = 0;
        for (width, lines) in &columns {
            let mut used = 0;
            if let Some((line, line_width)) = lines.get(index) {
                text.extend([&" ".repeat(std::mem::take(&mut padding)), line.as_str()]);
                used = *line_width;
            }
            padding += (width + GAP).saturating_sub(used);
        }
        text.push('\n');
    }
    text
}

/// Indented rows of a label and a cell, in two columns.
pub fn labelled(rows: &[(Cell, Cell)], width: usize) -> String {
    let labels = rows.iter().map(|(label, _)| label.width()).max().unwrap_or(0).min(width / 2);
    let rest = width.saturating_sub(labels + 2 * GAP);
    rows.iter().map(|(label, cell)| row([(0, &Cell::default()), (labels, label), (rest, cell)])).collect()
}
