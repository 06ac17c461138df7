//! Strings, integers and the other characters that both syntaxes treat alike.

use super::{Error, Kind, Span, Syntax};

/// Where the program starts: after a byte-order mark, if there is one.
pub(super) fn start(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}

/// The length of the run of characters that pass a test, at the start of a text.
pub(super) fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

pub(super) fn ends_line(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Whether a character shows as nothing, or could steer a terminal.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The error for a character that starts no token.
pub(super) fn stray(c: char, at: usize) -> Error {
    let span = Span::new(at, at + c.len_utf8());
    if is_hidden(c) {
        let help = if c == '\0' { "save the file as UTF-8" } else { "delete it" };
        return Error::new(span, format!("unexpected invisible character U+{:04X}", u32::from(c))).help(help);
    }
    let error = Error::new(span, format!("unexpected character `{c}`"));
    match c {
        '`' => error.help("write strings in straight quotes, and join them with `+`: \"n = \" + str(n)"),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '\'' => {
            error.help("write strings in straight quotes: \"text\"")
        }
        '−' | '–' | '—' => error.help("write a minus as `-`"),
        _ => error,
    }
}

/// A decimal number, perhaps signed, perhaps with `_` between its digits. With a `.` or an exponent it is a float.
pub(super) fn number(text: &str, span: Span) -> Result<Kind, Error> {
    match text.replace('_', "").parse::<f64>() {
        Ok(float) if text.contains(['.', 'e', 'E']) && float.is_finite() => Ok(Kind::Float(float)),
        Ok(_) if text.contains(['.', 'e', 'E']) => Err(Error::new(span, "this float does not fit in 64 bits")),
        _ => integer(text, span).map(Kind::Int),
    }
}

fn integer(text: &str, span: Span) -> Result<i64, Error> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    text.replace('_', "").parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        PosOverflow | NegOverflow => Error::new(span, "this integer does not fit in 64 bits").help(format!(
            "integers run from {} to {}",
            i64::MIN,
            i64::MAX
        )),
        _ => Error::new(span, format!("`{text}` is not a number")).help("numbers are decimal: `42`, `1.5` or `1e-3`"),
    })
}

/// Reads the string whose opening quote is at `start`. Gives its value and the offset after it.
pub(super) fn string(text: &str, start: usize, syntax: Syntax) -> Result<(String, usize), Error> {
    let quote = char::from(text.as_bytes()[start]);
    let mut value = String::new();
    let mut at = start + 1;
    while let Some(c) = text[at..].chars().next().filter(|&c| syntax == Syntax::Sexp || !ends_line(c)) {
        let (meaning, length) = match c {
            _ if c == quote => return Ok((value, at + 1)),
            '\\' if syntax == Syntax::Await && matches!(text.as_bytes()[at + 1..], [b'0', b'0'..=b'7', ..]) => {
                return Err(Error::new(Span::new(at, at + 3), "there are no octal escapes")
                    .help(r"write the code in hexadecimal, as in \x1b"));
            }
            '\\' => escape(&text[at..]).ok_or_else(|| {
                Error::new(Span::new(at, at + 1), "unknown escape in a string")
                    .help(r#"the escapes are \n \r \t \0 \\ \" \' \x41 \u0041 and \u{41}"#)
            })?,
            '\r' => ('\n', if text[at..].starts_with("\r\n") { 2 } else { 1 }),
            _ => (c, c.len_utf8()),
        };
        value.push(meaning);
        at += length;
    }
    Err(Error::new(Span::new(start, start + 1), "this string is never closed").help(format!("end it with {quote}")))
}

/// The character that a text's opening escape stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let code = |end: usize, from: usize| {
        let digits = text.get(from..end).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    };
    Some(match text[1..].chars().next()? {
        'n' => ('\n', 2),
        'r' => ('\r', 2),
        't' => ('\t', 2),
        '0' => ('\0', 2),
        c @ ('\\' | '"' | '\'') => (c, 2),
        'x' => (code(4, 2)?, 4),
        'u' if text[2..].starts_with('{') => {
            let end = text.find('}')?;
            (code(end, 3)?, end + 1)
        }
        'u' => (code(6, 2)?, 6),
        _ => return None,
    })
}

/// A string as both syntaxes write it.
pub(crate) fn quote(value: &str) -> String {
    let mut quoted = String::from('"');
    for c in value.chars() {
        if is_hidden(c) || matches!(c, '"' | '\\') { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + "\""
}

/// The brackets that are open, innermost last.
#[derive(Default)]
pub(super) struct Brackets(Vec<(char, Span)>);

impl Brackets {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn open(&mut self, bracket: char, span: Span) -> Result<(), Error> {
        self.0.push((bracket, span));
        super::limits::check_depth(self.0.len(), span)
    }

    /// Gives the place of the whole pair.
    pub fn close(&mut self, bracket: char, span: Span) -> Result<Span, Error> {
        match self.0.pop() {
            Some((open, start)) if matches!((open, bracket), ('(', ')') | ('[', ']') | ('{', '}')) => {
                Ok(start.to(span))
            }
            Some((open, start)) => {
                Err(Error::new(span, format!("this `{bracket}` does not match `{open}`")).note(start, "opened here"))
            }
            None => Err(Error::new(span, format!("this `{bracket}` closes nothing"))),
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.0.last().map_or(Ok(()), |(open, span)| Err(Error::new(*span, format!("this `{open}` is never closed"))))
    }
}
