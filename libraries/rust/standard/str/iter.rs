//! The iterators over text.

use crate::kernel;

#[derive(Clone)]
pub struct Chars {
    pub rest: Vec<char>,
}

impl Chars {
    pub fn as_str(&self) -> &'static str {
        let mut text = "";
        for index in 0..kernel::len(&self.rest) {
            text = kernel::concat(text, kernel::show(&self.rest[index], "", None));
        }
        text
    }
}

impl Iterator for Chars {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        if kernel::len(&self.rest) == 0 { None } else { Some(kernel::remove(&mut self.rest, 0)) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let bytes = self.as_str().len();
        (bytes.div_ceil(4), Some(bytes))
    }
}

impl DoubleEndedIterator for Chars {
    fn next_back(&mut self) -> Option<char> {
        self.rest.pop()
    }
}

#[derive(Clone)]
pub struct CharIndices {
    pub chars: Chars,
    pub offset: usize,
}

impl Iterator for CharIndices {
    type Item = (usize, char);

    fn next(&mut self) -> Option<(usize, char)> {
        let (offset, character) = (self.offset, self.chars.next()?);
        self.offset += character.len_utf8();
        Some((offset, character))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.chars.size_hint()
    }
}

impl DoubleEndedIterator for CharIndices {
    fn next_back(&mut self) -> Option<(usize, char)> {
        let character = self.chars.next_back()?;
        Some((self.offset + self.chars.as_str().len(), character))
    }
}

/// Pieces of a text. Like the real ones, it does not say how many are left.
#[derive(Clone)]
pub struct Split {
    pub rest: Vec<&'static str>,
}

impl Iterator for Split {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        if kernel::len(&self.rest) == 0 { None } else { Some(kernel::remove(&mut self.rest, 0)) }
    }
}

impl DoubleEndedIterator for Split {
    fn next_back(&mut self) -> Option<&'static str> {
        self.rest.pop()
    }
}
