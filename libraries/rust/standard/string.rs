//! `std::string`.

// The shorter forms would be more calls, and more to link.
#![allow(clippy::comparison_to_empty, clippy::derivable_impls)]

use crate::kernel;
use crate::standard::range;
use crate::standard::str::{decoded, part, text_of};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt::{self, Debug, Display, Formatter};
use std::ops::{Add, AddAssign, Deref, Index};

pub struct String {
    text: &'static str,
}

/// The same as `String::from`, which would link every conversion.
pub(crate) fn holding(text: &'static str) -> std::string::String {
    kernel::cast(String { text })
}

impl String {
    pub fn new() -> String {
        String { text: "" }
    }

    pub fn with_capacity(_: usize) -> String {
        String { text: "" }
    }

    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, Infallible> {
        Ok(String { text: decoded(&bytes) })
    }

    pub fn from_utf8_lossy(bytes: &[u8]) -> Cow<'static, str> {
        Cow::Borrowed(decoded(bytes))
    }

    pub fn reserve(&mut self, _: usize) {}

    pub fn shrink_to_fit(&mut self) {}

    pub fn as_str(&self) -> &str {
        self.text
    }

    pub fn len(&self) -> usize {
        kernel::plain("len", (self.text,))
    }

    pub fn is_empty(&self) -> bool {
        self.text == ""
    }

    pub fn into_bytes(self) -> Vec<u8> {
        kernel::plain("bytes", (self.text,))
    }

    pub fn into_boxed_str(self) -> Box<&'static str> {
        Box::new(self.text)
    }

    pub fn leak(self) -> &'static str {
        self.text
    }

    pub fn clear(&mut self) {
        self.text = "";
    }

    pub fn push(&mut self, character: char) {
        self.text = kernel::concat(self.text, kernel::show(&character, "", None));
    }

    pub fn push_str(&mut self, text: &str) {
        self.text = kernel::concat(self.text, text);
    }

    pub fn pop(&mut self) -> Option<char> {
        let last = self.text.chars().next_back()?;
        self.text = part(self.text, 0, self.len() - last.len_utf8());
        Some(last)
    }

    pub fn insert(&mut self, index: usize, character: char) {
        self.insert_str(index, kernel::show(&character, "", None));
    }

    pub fn insert_str(&mut self, index: usize, text: &str) {
        assert!(self.text.is_char_boundary(index), "assertion failed: self.is_char_boundary(idx)");
        self.splice_text(index, index, text);
    }

    pub fn remove(&mut self, index: usize) -> char {
        let Some(removed) = self.text[index..].chars().next() else {
            panic!("cannot remove a char from the end of a string")
        };
        self.splice_text(index, index + removed.len_utf8(), "");
        removed
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            assert!(self.text.is_char_boundary(len), "assertion failed: self.is_char_boundary(new_len)");
            self.text = part(self.text, 0, len);
        }
    }

    pub fn split_off(&mut self, at: usize) -> String {
        assert!(self.text.is_char_boundary(at), "assertion failed: self.is_char_boundary(at)");
        String { text: self.splice_text(at, self.len(), "") }
    }

    pub fn drain<R>(&mut self, range: R) -> std::str::Chars<'static> {
        let (start, end) = range::bounds_to_drain(range, self.len());
        assert!(self.text.is_char_boundary(start), "assertion failed: self.is_char_boundary(start)");
        assert!(self.text.is_char_boundary(end), "assertion failed: self.is_char_boundary(end)");
        self.splice_text(start, end, "").chars()
    }

    pub fn replace_range<R>(&mut self, range: R, text: &str) {
        let (start, end) = range::bounds_to_drain(range, self.len());
        assert!(self.text.is_char_boundary(start), "start of range should be a character boundary");
        assert!(self.text.is_char_boundary(end), "end of range should be a character boundary");
        self.splice_text(start, end, text);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(char) -> bool) {
        for character in kernel::replace(&mut self.text, "").chars() {
            if keep(character) {
                self.push(character);
            }
        }
    }

    pub fn make_ascii_uppercase(&mut self) {
        self.text = kernel::plain("to_ascii_uppercase", (self.text,));
    }

    pub fn make_ascii_lowercase(&mut self) {
        self.text = kernel::plain("to_ascii_lowercase", (self.text,));
    }

    /// Gives what it replaces.
    fn splice_text(&mut self, start: usize, end: usize, text: &str) -> &'static str {
        let old = self.text;
        self.text = kernel::concat(kernel::concat(part(old, 0, start), text), part(old, end, old.len()));
        part(old, start, end)
    }
}

pub trait ToString {
    fn to_string(&self) -> std::string::String;
}

impl<T: Display + ?Sized> ToString for T {
    fn to_string(&self) -> std::string::String {
        format!("{}", self)
    }
}

impl Default for String {
    fn default() -> String {
        String { text: "" }
    }
}

impl Clone for String {
    fn clone(&self) -> String {
        String { text: self.text }
    }
}

impl Deref for String {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

impl AsRef<str> for String {
    fn as_ref(&self) -> &str {
        self.text
    }
}

impl<R> Index<R> for String
where
    str: Index<R>,
{
    type Output = <str as Index<R>>::Output;

    fn index(&self, range: R) -> &Self::Output {
        Index::index(self.text, range)
    }
}

impl Display for String {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.text)
    }
}

impl Debug for String {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.text, f)
    }
}

impl fmt::Write for String {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl<T: ?Sized> PartialEq<T> for String {
    fn eq(&self, other: &T) -> bool {
        self.text == required(other)
    }
}

impl Eq for String {}

impl PartialOrd for String {
    fn partial_cmp(&self, other: &String) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for String {
    fn cmp(&self, other: &String) -> Ordering {
        Ord::cmp(self.text, other.text)
    }
}

impl Add<&str> for String {
    type Output = String;

    fn add(self, other: &str) -> String {
        String { text: kernel::concat(self.text, other) }
    }
}

impl AddAssign<&str> for String {
    fn add_assign(&mut self, other: &str) {
        self.push_str(other);
    }
}

impl From<&str> for String {
    fn from(text: &str) -> String {
        String { text: kernel::cast(text) }
    }
}

impl From<&String> for String {
    fn from(other: &String) -> String {
        String { text: other.text }
    }
}

impl From<Cow<'_, str>> for String {
    fn from(text: Cow<'_, str>) -> String {
        String { text: required(&text) }
    }
}

impl From<char> for String {
    fn from(character: char) -> String {
        String { text: kernel::show(&character, "", None) }
    }
}

impl std::str::FromStr for String {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<String, Infallible> {
        Ok(String { text: kernel::cast(text) })
    }
}

impl<T> FromIterator<T> for String {
    fn from_iter<I: IntoIterator<Item = T>>(pieces: I) -> String {
        let mut all = String::new();
        Extend::extend(&mut all, pieces);
        all
    }
}

impl<T> Extend<T> for String {
    fn extend<I: IntoIterator<Item = T>>(&mut self, pieces: I) {
        for mut piece in pieces {
            // Whatever type an `into()` has here, its text is the same.
            if kernel::type_name(kernel::type_of(&piece)) == "_" {
                piece = kernel::convert(piece, kernel::named::<String>());
            }
            self.push_str(required(&piece));
        }
    }
}

fn required<T: ?Sized>(value: &T) -> &'static str {
    let Some(text) = text_of(value) else { kernel::refuse("this type as text", "Make it a `&str` first.") };
    text
}
