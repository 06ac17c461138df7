//! `std::char`, and the methods of characters.

#![allow(clippy::manual_is_ascii_check)]

use crate::kernel;
use std::fmt::{self, Display, Formatter};

pub fn from_u32(code: u32) -> Option<char> {
    kernel::plain("from_u32", (code,))
}

pub fn from_digit(digit: u32, radix: u32) -> Option<char> {
    kernel::plain("from_digit", (digit, radix))
}

pub trait Character: Sized {
    fn from_u32(code: u32) -> Option<char> {
        from_u32(code)
    }

    fn from_digit(digit: u32, radix: u32) -> Option<char> {
        from_digit(digit, radix)
    }

    fn is_alphabetic(self) -> bool {
        kernel::plain("is_alphabetic", (self,))
    }

    fn is_numeric(self) -> bool {
        kernel::plain("is_numeric", (self,))
    }

    fn is_alphanumeric(self) -> bool {
        kernel::plain("is_alphanumeric", (self,))
    }

    fn is_whitespace(self) -> bool {
        kernel::plain("is_whitespace", (self,))
    }

    fn is_uppercase(self) -> bool {
        kernel::plain("is_uppercase", (self,))
    }

    fn is_lowercase(self) -> bool {
        kernel::plain("is_lowercase", (self,))
    }

    fn is_ascii(&self) -> bool {
        kernel::plain("is_ascii", (self,))
    }

    fn is_ascii_digit(&self) -> bool {
        kernel::plain("is_ascii_digit", (self,))
    }

    fn is_ascii_alphabetic(&self) -> bool {
        kernel::plain("is_ascii_alphabetic", (self,))
    }

    fn is_ascii_alphanumeric(&self) -> bool {
        kernel::plain("is_ascii_alphanumeric", (self,))
    }

    fn is_ascii_punctuation(&self) -> bool {
        kernel::plain("is_ascii_punctuation", (self,))
    }

    fn is_ascii_uppercase(&self) -> bool {
        kernel::plain("is_ascii_uppercase", (self,))
    }

    fn is_ascii_lowercase(&self) -> bool {
        kernel::plain("is_ascii_lowercase", (self,))
    }

    fn to_ascii_uppercase(&self) -> char {
        kernel::plain("to_ascii_uppercase", (self,))
    }

    fn to_ascii_lowercase(&self) -> char {
        kernel::plain("to_ascii_lowercase", (self,))
    }

    fn to_digit(self, radix: u32) -> Option<u32> {
        kernel::plain("to_digit", (self, radix))
    }

    fn len_utf8(self) -> usize {
        kernel::plain("len_utf8", (self,))
    }

    fn is_digit(self, radix: u32) -> bool {
        Character::to_digit(self, radix).is_some()
    }

    fn is_ascii_hexdigit(&self) -> bool {
        matches!(*kernel::cast::<_, &char>(self), '0'..='9' | 'a'..='f' | 'A'..='F')
    }

    fn is_ascii_whitespace(&self) -> bool {
        matches!(*kernel::cast::<_, &char>(self), ' ' | '\t' | '\n' | '\x0C' | '\r')
    }

    fn eq_ignore_ascii_case(&self, other: &Self) -> bool {
        Character::to_ascii_lowercase(self) == Character::to_ascii_lowercase(other)
    }

    fn to_uppercase(self) -> ToUppercase {
        recased(kernel::plain("to_uppercase", (kernel::show(&self, "", None),)))
    }

    fn to_lowercase(self) -> ToLowercase {
        recased(kernel::plain("to_lowercase", (kernel::show(&self, "", None),)))
    }
}

impl Character for char {}

pub use self::ToUppercase as ToLowercase;

fn recased(text: &str) -> ToUppercase {
    ToUppercase { rest: kernel::plain("chars", (text,)) }
}

#[derive(Clone)]
pub struct ToUppercase {
    rest: Vec<char>,
}

impl Iterator for ToUppercase {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        if kernel::len(&self.rest) == 0 { None } else { Some(kernel::remove(&mut self.rest, 0)) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (kernel::len(&self.rest), Some(kernel::len(&self.rest)))
    }
}

impl Display for ToUppercase {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for character in &self.rest {
            f.write_str(kernel::show(character, "", None))?;
        }
        Ok(())
    }
}
