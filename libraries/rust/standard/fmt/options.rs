//! Widths, precisions and signs. None of this is linked unless a format string has one.

use crate::kernel;

#[derive(Clone, Copy)]
pub struct Options {
    pub fill: char,
    /// `<`, `^`, `>`, or a space for none.
    pub align: char,
    pub plus: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: Option<usize>,
    pub precision: Option<usize>,
}

impl Options {
    pub(super) fn cut_and_padded<'a>(&self, text: &'a str) -> &'a str {
        self.padded('<', if let Some(count) = self.precision { first_characters(text, count) } else { text })
    }

    pub(super) fn padded<'a>(&self, usual: char, text: &'a str) -> &'a str {
        let Some(width) = self.width else { return text };
        let room = room_in(width, text);
        let before = match if self.align == ' ' { usual } else { self.align } {
            '<' => 0,
            '^' => room / 2,
            _ => room,
        };
        let fill = kernel::show(&self.fill, "", None);
        let text = kernel::concat(kernel::plain("repeat", (fill, before)), text);
        kernel::concat(text, kernel::plain("repeat", (fill, room - before)))
    }

    /// Zeros go between the prefix and the digits.
    pub(super) fn signed(&self, number: &str, prefix: &str) -> &'static str {
        let mut head = if self.plus && number != "NaN" { "+" } else { "" };
        let mut digits = number;
        if kernel::plain("starts_with", (number, "-")) {
            head = "-";
            digits = trimmed_by(number, 1, 0);
        }
        if self.alternate {
            head = kernel::concat(head, prefix);
        }
        let text = kernel::concat(head, digits);
        let Options { zero: true, width: Some(width), .. } = *self else { return self.padded('>', text) };
        kernel::concat(head, kernel::concat(kernel::plain("repeat", ("0", room_in(width, text))), digits))
    }
}

/// Drops so many bytes from each end.
pub(super) fn trimmed_by(text: &str, front: usize, back: usize) -> &'static str {
    let end = kernel::plain::<_, usize>("len", (text,)) - back;
    let Some(rest) = kernel::plain("get", (text, front, end)) else { unreachable!() };
    rest
}

fn room_in(width: usize, text: &str) -> usize {
    let length = kernel::len(&kernel::plain::<_, Vec<char>>("chars", (text,)));
    if length < width { width - length } else { 0 }
}

fn first_characters(text: &str, count: usize) -> &'static str {
    let characters = kernel::plain::<_, Vec<char>>("chars", (text,));
    let (mut kept, mut index) = ("", 0);
    while index < count && index < kernel::len(&characters) {
        kept = kernel::concat(kept, kernel::show(&characters[index], "", None));
        index += 1;
    }
    kept
}
