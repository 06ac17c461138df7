//! The tokens of the libraries, without their places. To keep those would take a fifth of the time to read a program.
//!
//! A library has no block comment, no raw string and no word that is not ASCII.

use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

use super::piece::is_word;

pub(super) fn parse<T: syn::parse::Parse>(text: &str) -> syn::Result<T> {
    syn::parse2(tokens(&mut { text }))
}

/// Takes tokens off a text, up to and with the bracket that closes them.
fn tokens(text: &mut &str) -> TokenStream {
    let group = |delimiter, text: &mut &str| Group::new(delimiter, tokens(text)).into();
    TokenStream::from_iter(std::iter::from_fn(|| {
        *text = text.trim_ascii_start();
        while text.starts_with("//") {
            *text = text.split_once('\n').map_or("", |own| own.1.trim_ascii_start());
        }
        let length = literal_length(text.as_bytes());
        let word = text.bytes().position(|own| !is_word(own.into())).unwrap_or(text.len());
        let (token, rest) = text.split_at_checked(length.unwrap_or(word.max(1)))?;
        *text = rest;
        Some(match token.as_bytes()[0] {
            _ if length.is_some() => literal(token),
            _ if word > 0 => Ident::new(token, Span::call_site()).into(),
            b'(' => group(Delimiter::Parenthesis, text),
            b'[' => group(Delimiter::Bracket, text),
            b'{' => group(Delimiter::Brace, text),
            b')' | b']' | b'}' => return None,
            mark => {
                let is_joint = mark == b'\''
                    || rest.starts_with(|own: char| own.is_ascii_punctuation() && !"\"_()[]{}".contains(own));
                Punct::new(mark.into(), if is_joint { Spacing::Joint } else { Spacing::Alone }).into()
            }
        })
    }))
}

fn literal(text: &str) -> TokenTree {
    let mut literal: Literal = text.parse().expect("the libraries compile");
    literal.set_span(Span::call_site());
    literal.into()
}

/// The length of the literal that a text starts with, if it does.
fn literal_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'b', rest @ ..] if matches!(rest, [b'"' | b'\'', ..]) => Some(1 + literal_length(rest)?),
        // A lifetime.
        [b'\'', first, second, ..] if is_word((*first).into()) && *second != b'\'' => None,
        [quote @ (b'"' | b'\''), rest @ ..] => {
            let mut is_escaped = false;
            let closes = |own: &u8| {
                let was_escaped = is_escaped;
                is_escaped = *own == b'\\' && !was_escaped;
                own == quote && !was_escaped
            };
            Some(rest.iter().position(closes)? + 2)
        }
        [b'0'..=b'9', ..] => {
            let goes_on = |at: usize| match text[at - 1..] {
                [_, b'.', next, ..] | [b'e', b'-', next, ..] => next.is_ascii_digit(),
                _ => is_word(text[at].into()),
            };
            Some((1..text.len()).find(|&at| !goes_on(at)).unwrap_or(text.len()))
        }
        _ => None,
    }
}

#[test]
fn every_library_has_the_tokens_that_rustc_finds() {
    for (path, text) in super::piece::FILES {
        let code = Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        assert_eq!(tokens(&mut { text }).to_string(), code.parse::<TokenStream>().unwrap().to_string(), "{path}");
    }
}
