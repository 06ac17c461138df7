//! Format strings.

use super::lowering::Lowering;
use super::place::lone_name;
use super::{Operation, variant};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Var};

/// The trait that each last letter of a specification asks for.
const STYLES: [(&str, &str); 7] = [
    ("", "Display"),
    ("?", "Debug"),
    ("x", "LowerHex"),
    ("X", "UpperHex"),
    ("o", "Octal"),
    ("b", "Binary"),
    ("e", "LowerExp"),
];

/// The arguments of one format string, each with its name if it has one, and a reference to it.
struct Arguments {
    all: Vec<(Option<String>, Var)>,
    next: usize,
    steps: Vec<crate::syntax::Statement>,
}

/// Takes a prefix off a text, and says whether it was there.
fn eat(text: &mut &str, prefix: char) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

impl<'a> Lowering<'a> {
    /// `format_args!`, with some text before and after.
    pub fn format_arguments(&mut self, all: &[&'a syn::Expr], [before, after]: [&str; 2]) -> Lowered {
        let (template, rest) = match all {
            [] => (String::new(), all),
            [syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(own), .. }), rest @ ..] => (own.value(), rest),
            _ => return Ok(self.refusal("a format string that is no literal", "")),
        };
        let mut arguments = Arguments { all: Vec::new(), next: 0, steps: Vec::new() };
        for &argument in rest {
            let (name, value) = if let syn::Expr::Assign(own) = argument {
                (
                    lone_name(&own.left).and_then(|own| own.split(super::expansion::MARK).next().map(String::from)),
                    &*own.right,
                )
            } else {
                (None, argument)
            };
            let place = self.borrow(value)?;
            arguments.all.push((name, self.hold(place, &mut arguments.steps)));
        }
        let (mut parts, mut text, mut rest) = (Vec::new(), String::from(before), &*template);
        while let Some(at) = rest.find(['{', '}']) {
            text += &rest[..at];
            let (brace, inside) = rest[at..].split_at(1);
            if let Some(after) = inside.strip_prefix(brace) {
                (text, rest) = (text + brace, after);
                continue;
            }
            let Some((hole, after)) = inside.split_once('}').filter(|_| brace == "{") else {
                return self.error("invalid Rust: a brace in this format string is not matched");
            };
            parts.extend(self.text_part(std::mem::take(&mut text))?);
            parts.push(self.hole(hole, &mut arguments)?);
            rest = after;
        }
        parts.extend(self.text_part(text + rest + after)?);
        let parts = self.construct(variant::ARRAY, parts);
        self.library_value("standard::fmt::Arguments", vec![parts]).map(|made| self.block(arguments.steps, made))
    }

    fn text_part(&mut self, text: String) -> Lowered<Option<Expr>> {
        (!text.is_empty()).then(|| self.library_value("standard::fmt::Part::Text", vec![self.string(text)])).transpose()
    }

    /// A reference to the argument with a name or a number, or with neither to the next.
    fn argument(&mut self, name: &str, arguments: &mut Arguments) -> Lowered {
        let index = match name.parse::<usize>() {
            _ if name.is_empty() => {
                Some(std::mem::replace(&mut arguments.next, usize::MAX)).inspect(|own| arguments.next = own + 1)
            }
            Ok(index) => Some(index),
            Err(_) => arguments.all.iter().position(|own| own.0.as_deref() == Some(name)),
        };
        match index.map(|own| arguments.all.get(own)) {
            Some(Some(&(_, var))) => Ok(self.read(var)),
            None if let Ok(name) =
                syn::parse::Parser::parse_str(<syn::Ident as syn::ext::IdentExt>::parse_any, name) =>
            {
                let span = self.span;
                let path =
                    self.keep(syn::Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path: name.into() }));
                self.borrow(path).map(|mut place| (place.rewrite(&|own| own.span = span), place).1)
            }
            _ => self.error("invalid Rust: this format string lacks an argument"),
        }
    }

    /// A width or a precision, if the rest of a specification starts with one.
    fn count_in(&mut self, rest: &mut &str, arguments: &mut Arguments) -> Lowered {
        let (word, digits) =
            (rest.find(|c: char| !c.is_alphanumeric() && c != '_'), rest.find(|c: char| !c.is_ascii_digit()));
        let value = match (word.filter(|&at| rest[at..].starts_with('$')), digits.unwrap_or(rest.len())) {
            _ if eat(rest, '*') => self.argument("", arguments).map(|own| self.unary(Operation::Take, own))?,
            (Some(end), _) => {
                let value = self.argument(&rest[..end], arguments).map(|own| self.unary(Operation::Take, own))?;
                *rest = &rest[end + 1..];
                value
            }
            (_, 0) => return Ok(self.optional(None)),
            (_, end) => {
                let value = rest[..end].parse::<u16>().map(|own| self.number(own.into()));
                *rest = &rest[end..];
                value.or_else(|_| self.error("invalid Rust: this width is too large"))?
            }
        };
        Ok(self.optional(Some(value)))
    }

    fn hole(&mut self, hole: &str, arguments: &mut Arguments) -> Lowered {
        let (name, mut rest) =
            hole.split_once(':').map_or((hole.trim(), ""), |(name, rest)| (name.trim(), rest.trim_end()));
        if rest.is_empty() {
            return self
                .argument(name, arguments)
                .and_then(|own| self.library_value("standard::fmt::Part::Plain", vec![own]));
        }
        let options = if rest == "?" { None } else { Some(self.options_in(&mut rest, arguments)?) };
        let options = self.optional(options);
        let Some((_, style)) = STYLES.iter().find(|own| own.0 == rest) else {
            return Ok(self.refusal(&format!("the format `{{{hole}}}`"), ""));
        };
        let operands = vec![
            self.argument(name, arguments)?,
            self.method_value(&format!("standard::fmt::{style}"), "fmt")?,
            options,
        ];
        self.library_value("standard::fmt::Part::Styled", operands)
    }

    /// Takes all but the style off a specification.
    fn options_in(&mut self, rest: &mut &str, arguments: &mut Arguments) -> Lowered {
        let mut signs = rest.chars();
        let (fill, align) = match (signs.next(), signs.next()) {
            (Some(fill), Some(align @ ('<' | '^' | '>'))) => (Some(fill), Some(align)),
            (Some(align @ ('<' | '^' | '>')), _) => (None, Some(align)),
            _ => (None, None),
        };
        fill.into_iter().chain(align).for_each(|own| _ = eat(rest, own));
        let mut options = [fill, align].map(|own| self.character(own.unwrap_or(' '))).to_vec();
        let flags = [eat(rest, '+'), eat(rest, '#'), !rest.starts_with("0$") && eat(rest, '0')];
        options.extend(flags.map(|own| self.boolean(own)));
        options.push(self.count_in(rest, arguments)?);
        options.push(if eat(rest, '.') { self.count_in(rest, arguments)? } else { self.optional(None) });
        self.library_value("standard::fmt::Options", options)
    }
}
