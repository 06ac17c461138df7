//! A file as text: its limits, its comments, and its parsing.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::attributes::has;
use super::lowering::{invalid, span_of, word};
use super::piece::is_word;
use crate::syntax::{Error, Span};

const MOST_BYTES: usize = 1 << 20;
/// Each level costs a pass over all that is inside it.
const DEEPEST: usize = 256;
/// The most marks in one chain of operators, calls or type arguments. The parser recurses on each, and has no limit of its own.
const LONGEST_CHAIN: usize = 2048;
const STACK: usize = LONGEST_CHAIN * if cfg!(debug_assertions) { 128 << 10 } else { 32 << 10 };

/// Works on a text with stack enough for however it is nested, unless it is past a limit.
pub(super) fn with_room_for<T>(text: &str, work: impl FnOnce() -> T) -> Result<T, Error> {
    if text.len() > MOST_BYTES {
        return Err(Error::new(Span::default(), format!("the source is longer than {} MiB", MOST_BYTES >> 20)));
    }
    let done = stacker::grow(STACK, work);
    // The parser keeps every text that it has seen, for the sake of spans.
    proc_macro2::extra::invalidate_current_thread_spans();
    Ok(done)
}

/// The tokens of a text. A byte-order mark and a `#!` line become blanks, so that places still hold.
fn tokens(text: &str) -> Result<TokenStream, Error> {
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let body =
        if body.starts_with("#!") && !body.starts_with("#![") { body.trim_start_matches(|c| c != '\n') } else { body };
    (" ".repeat(text.len() - body.len()) + body).parse().map_err(|error: proc_macro2::LexError| {
        let start = span_of(error.span()).start as usize;
        Error::new(
            Span::new(start, (start + 1).min(text.len())),
            "invalid Rust: a bracket, a quote or a comment is not closed, or this is no token",
        )
    })
}

/// Each token's place, in order, with its depth. A group has one for each of its brackets.
fn places(tokens: TokenStream) -> impl Iterator<Item = (Span, usize)> {
    let mut open = vec![(tokens.into_iter(), None)];
    std::iter::from_fn(move || match open.last_mut()?.0.next() {
        Some(TokenTree::Group(group)) => {
            open.push((group.stream().into_iter(), Some(span_of(group.span_close()))));
            Some((span_of(group.span_open()), open.len()))
        }
        Some(token) => Some((span_of(token.span()), open.len())),
        None => Some((open.pop()?.1?, open.len())),
    })
}

/// Where a chain gets too long, if one does. `outer` is the length of those around these tokens.
fn overlong(tokens: TokenStream, outer: usize) -> Option<Span> {
    let (mut length, mut open, mut follows_block) = (outer, 0_usize, false);
    tokens.into_iter().find_map(|token| {
        let (mark, span) = (if let TokenTree::Punct(own) = &token { own.as_char() } else { ' ' }, token.span());
        let word = if let TokenTree::Ident(own) = &token { own.to_string() } else { String::new() };
        let starts_anew = follows_block
            && (mark == '#' || !["", "else", "as"].contains(&&*word) || matches!(token, TokenTree::Literal(_)));
        // A comma between type arguments ends nothing.
        open = (open + usize::from(mark == '<')).saturating_sub(usize::from(mark == '>'));
        if starts_anew || mark == ';' || mark == ',' && open == 0 {
            (length, open) = (outer, 0);
        }
        // A doc comment is an attribute, and any number may come in a row.
        length += usize::from(!" #!:".contains(mark) || ["else", "as", "return", "break"].contains(&&*word));
        follows_block = matches!(&token, TokenTree::Group(own) if own.delimiter() == Delimiter::Brace);
        match token {
            _ if length > LONGEST_CHAIN => Some(span_of(span)),
            TokenTree::Group(group) => {
                length += usize::from(group.delimiter() == Delimiter::Parenthesis);
                overlong(group.stream(), length)
            }
            _ => None,
        }
    })
}

pub(super) fn check_nesting(tokens: &TokenStream) -> Result<(), Error> {
    if let Some((span, _)) = places(tokens.clone()).find(|&(_, depth)| depth > DEEPEST) {
        return Err(Error::new(span, format!("the program is nested more than {DEEPEST} levels deep")));
    } else if let Some(span) = overlong(tokens.clone(), 0) {
        return Err(Error::new(
            span,
            format!("the program is nested too deeply: this chain has more than {LONGEST_CHAIN} parts"),
        ));
    }
    Ok(())
}

pub(super) fn parse(text: &str) -> Result<syn::File, Error> {
    if let (Some(at), false) = (text.find('\r'), text.contains('\n')) {
        let words = "invalid Rust: its lines end in carriage returns alone, which to rustc are no line ends";
        return Err(Error::new(Span::new(at, at + 1), words).help("save it with line feeds"));
    }
    let tokens = tokens(text)?;
    check_nesting(&tokens)?;
    let at_end = Span::new(text.trim_end().len().saturating_sub(1), text.trim_end().len());
    syn::parse2(tokens).map_err(|error| {
        Some(invalid(&error))
            .filter(|own| own.span != Span::default())
            .unwrap_or(Error { span: at_end, ..invalid(&error) })
    })
}

/// Where a text's comments of one line are: between its tokens.
pub(in crate::syntax) fn comments(text: &str) -> Vec<Span> {
    let find = || {
        let (mut found, mut at) = (Vec::new(), 0);
        for (token, _) in places(tokens(text).unwrap_or_default()).chain([(Span::new(text.len(), text.len()), 0)]) {
            let (end, mut depth) = (token.start as usize, 0);
            while let Some(rest) = text.get(at..end).filter(|own| !own.is_empty()) {
                let length = match rest.get(..2) {
                    Some("//") if depth == 0 => rest.find(['\r', '\n']).unwrap_or(rest.len()),
                    Some("/*" | "*/") => 2,
                    _ => rest.chars().next().map_or(1, char::len_utf8),
                };
                found.extend((depth == 0 && rest.starts_with("//")).then(|| Span::new(at, at + length)));
                depth += i32::from(rest.starts_with("/*")) - i32::from(rest.starts_with("*/"));
                at += length;
            }
            at = at.max(token.end as usize);
        }
        found
    };
    with_room_for(text, find).unwrap_or_default()
}

/// The types of numbers that a text names, as bits by their heads.
pub(super) fn stated_numbers(text: &str) -> u32 {
    let has_bytes = ["b'", "b\"", "bytes"].iter().any(|own| text.contains(own));
    let words = text.split(|c| !is_word(c)).map(|own| own.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_'));
    let heads = words.chain(has_bytes.then_some("u8")).filter_map(super::resolve::primitive);
    heads.fold(0, |bits, head| bits | 1 << head)
}

/// The paths of the tests, in the order that they are run.
pub(super) fn tests(items: &[syn::Item]) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    for item in items {
        match item {
            syn::Item::Fn(own) if has(&own.attrs, "test") && !has(&own.attrs, "ignore") => {
                all.push(vec![word(&own.sig.ident)])
            }
            syn::Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                all.extend(tests(items).into_iter().map(|path| [vec![word(ident)], path].concat()))
            }
            _ => {}
        }
    }
    all.sort_by_key(|path| path.join("::"));
    all
}
