//! `std::str`, and the methods of text.

mod iter;
mod parse;
mod pattern;

pub use iter::{CharIndices, Chars, Split, Split as Lines, Split as SplitWhitespace};
pub use parse::{FromStr, ParseBoolError};

use crate::kernel;
use crate::standard::iter::{borrowed, kind_of};
use crate::standard::range;

pub trait Text {
    fn len(&self) -> usize {
        kernel::plain("len", (self,))
    }

    fn is_empty(&self) -> bool {
        Text::len(self) == 0
    }

    fn is_ascii(&self) -> bool {
        kernel::len(&Text::chars(self).rest) == Text::len(self)
    }

    fn is_char_boundary(&self, index: usize) -> bool {
        kernel::plain::<_, Option<&str>>("get", (self, 0usize, index)).is_some()
    }

    fn get<R>(&self, range: R) -> Option<&str> {
        let (start, end) = range::checked_bounds(range, Text::len(self))?;
        kernel::plain("get", (self, start, end))
    }

    fn split_at(&self, middle: usize) -> (&str, &str) {
        (&own(self)[..middle], &own(self)[middle..])
    }

    fn chars(&self) -> Chars {
        Chars { rest: kernel::plain("chars", (self,)) }
    }

    fn char_indices(&self) -> CharIndices {
        CharIndices { chars: Text::chars(self), offset: 0usize }
    }

    fn bytes(&self) -> std::vec::IntoIter<u8> {
        kernel::plain::<_, Vec<u8>>("bytes", (self,)).into_iter()
    }

    fn as_bytes(&self) -> &[u8] {
        kernel::open(kernel::share(kernel::plain::<_, Vec<u8>>("bytes", (self,)))).as_slice()
    }

    fn parse<F: FromStr>(&self) -> Result<F, F::Err> {
        F::from_str(own(self))
    }

    fn trim(&self) -> &str {
        kernel::plain("trim", (self,))
    }

    fn trim_start(&self) -> &str {
        kernel::plain("trim_start", (self,))
    }

    fn trim_end(&self) -> &str {
        kernel::plain("trim_end", (self,))
    }

    fn to_uppercase(&self) -> String {
        String::from(kernel::plain::<_, &str>("to_uppercase", (self,)))
    }

    fn to_lowercase(&self) -> String {
        String::from(kernel::plain::<_, &str>("to_lowercase", (self,)))
    }

    fn to_ascii_uppercase(&self) -> String {
        String::from(kernel::plain::<_, &str>("to_ascii_uppercase", (self,)))
    }

    fn to_ascii_lowercase(&self) -> String {
        String::from(kernel::plain::<_, &str>("to_ascii_lowercase", (self,)))
    }

    fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        Text::to_ascii_lowercase(self).as_str() == Text::to_ascii_lowercase(other).as_str()
    }

    fn repeat(&self, count: usize) -> String {
        String::from(kernel::plain::<_, &str>("repeat", (self, count)))
    }

    fn contains<P>(&self, mut pattern: P) -> bool {
        pattern::first(own(self), &mut pattern).is_some()
    }

    fn find<P>(&self, mut pattern: P) -> Option<usize> {
        Some(pattern::first(own(self), &mut pattern)?.0)
    }

    fn rfind<P>(&self, mut pattern: P) -> Option<usize> {
        Some(pattern::last(own(self), &mut pattern)?.0)
    }

    fn starts_with<P>(&self, mut pattern: P) -> bool {
        pattern::after_prefix(own(self), &mut pattern).is_some()
    }

    fn ends_with<P>(&self, mut pattern: P) -> bool {
        pattern::before_suffix(own(self), &mut pattern).is_some()
    }

    fn strip_prefix<P>(&self, mut pattern: P) -> Option<&str> {
        pattern::after_prefix(own(self), &mut pattern)
    }

    fn strip_suffix<P>(&self, mut pattern: P) -> Option<&str> {
        pattern::before_suffix(own(self), &mut pattern)
    }

    fn trim_start_matches<P>(&self, mut pattern: P) -> &str {
        let mut text = own(self);
        while let Some(rest) = pattern::after_prefix(text, &mut pattern)
            && rest != text
        {
            text = rest;
        }
        text
    }

    fn trim_end_matches<P>(&self, mut pattern: P) -> &str {
        let mut text = own(self);
        while let Some(rest) = pattern::before_suffix(text, &mut pattern)
            && rest != text
        {
            text = rest;
        }
        text
    }

    fn trim_matches<P>(&self, mut pattern: P) -> &str {
        Text::trim_end_matches(Text::trim_start_matches(self, &mut pattern), &mut pattern)
    }

    fn split_once<P>(&self, mut pattern: P) -> Option<(&str, &str)> {
        Some(pattern::around(own(self), pattern::first(own(self), &mut pattern)?))
    }

    fn rsplit_once<P>(&self, mut pattern: P) -> Option<(&str, &str)> {
        Some(pattern::around(own(self), pattern::last(own(self), &mut pattern)?))
    }

    fn split<P>(&self, pattern: P) -> Split {
        Split { rest: pattern::pieces(own(self), pattern, usize::MAX) }
    }

    fn splitn<P>(&self, count: usize, pattern: P) -> Split {
        Split { rest: pattern::pieces(own(self), pattern, count) }
    }

    fn rsplit<P>(&self, pattern: P) -> Split {
        Split { rest: pattern::pieces_from_end(own(self), pattern, usize::MAX) }
    }

    fn rsplitn<P>(&self, count: usize, pattern: P) -> Split {
        Split { rest: pattern::pieces_from_end(own(self), pattern, count) }
    }

    fn split_terminator<P>(&self, pattern: P) -> Split {
        let mut rest = pattern::pieces(own(self), pattern, usize::MAX);
        if rest[kernel::len(&rest) - 1].is_empty() {
            rest.pop();
        }
        Split { rest }
    }

    fn split_whitespace(&self) -> Split {
        Split { rest: kernel::plain("split_whitespace", (self,)) }
    }

    fn split_ascii_whitespace(&self) -> Split {
        let mut rest = pattern::pieces(own(self), |c: char| c.is_ascii_whitespace(), usize::MAX);
        rest.retain(|piece| !piece.is_empty());
        Split { rest }
    }

    fn lines(&self) -> Split {
        Split { rest: kernel::plain("lines", (self,)) }
    }

    fn matches<P>(&self, pattern: P) -> Split {
        let mut rest = vec![];
        for (start, end) in pattern::spans(own(self), pattern, usize::MAX) {
            kernel::push(&mut rest, part(own(self), start, end));
        }
        Split { rest }
    }

    fn replace<P>(&self, pattern: P, new: &str) -> String {
        pattern::pieces(own(self), pattern, usize::MAX).join(new)
    }

    fn replacen<P>(&self, pattern: P, new: &str, count: usize) -> String {
        pattern::pieces(own(self), pattern, count.saturating_add(1)).join(new)
    }
}

impl Text for str {}

fn own<T: ?Sized>(text: &T) -> &'static str {
    kernel::show(text, "", None)
}

/// The text of a `str`, a `String` or a `char`, behind any pointers.
pub fn text_of<T: ?Sized>(value: &T) -> Option<&'static str> {
    let value = borrowed(value);
    if matches!(kind_of(value), "str" | "char") { Some(own(value)) } else { None }
}

/// The text between two boundaries.
pub fn part(text: &str, start: usize, end: usize) -> &'static str {
    let Some(part) = kernel::plain("get", (text, start, end)) else { unreachable!() };
    part
}

pub fn from_utf8(bytes: &[u8]) -> Result<&str, std::convert::Infallible> {
    Ok(decoded(bytes))
}

pub fn decoded(bytes: &[u8]) -> &'static str {
    let Some(text) = kernel::plain("from_utf8", (bytes,)) else { kernel::refuse("text that is not UTF-8", "") };
    text
}
