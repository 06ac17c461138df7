//! Why a question has no answer.

use std::fmt::Display;

use serde_json::{Value, json};

use super::Status;
use super::json::{completeness, merged, place};
use super::text::{BAD, line, paint, safe};
use crate::design::Refusal;
use crate::explore::Stop;
use crate::syntax::{Error, Source, Span, Syntax};

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// It is at fault in a way that has no place.
    #[error("{0}")]
    Plain(String),
    /// A program or a model file has a mistake.
    #[error("{1}")]
    At(Box<Source>, Error),
    /// A program has a mistake, but reads in another syntax.
    #[error("{1}")]
    Misread(Box<Source>, Error, Syntax),
    /// The program is ill-typed, which is an answer of a kind.
    #[error("{1}")]
    IllTyped(Box<Source>, Error),
    /// Its choices make no model.
    #[error(transparent)]
    Refused(Refusal),
    /// A limit was reached before there was anything to show.
    #[error("{0}: {1}")]
    Stopped(&'static str, Stop),
}

impl Problem {
    /// One that has no place.
    pub fn new(message: impl Display) -> Self {
        Self::Plain(message.to_string())
    }

    /// An error at a place in a source.
    pub fn at(source: &Source, error: &Error) -> Self {
        Self::At(source.clone().into(), error.clone())
    }

    /// The same for an error in reading it, which may come of its being in another syntax.
    pub fn unread(source: &Source, error: &Error) -> Self {
        match source.other_syntax(error) {
            Some(other) => Self::Misread(source.clone().into(), error.clone(), other),
            None => Self::at(source, error),
        }
    }

    /// It, for a terminal, with no final newline.
    pub fn text(&self) -> String {
        match self {
            Self::At(source, error) | Self::IllTyped(source, error) => source.render(error, true),
            Self::Misread(source, error, other) => format!(
                "{}\n\nThis is not {}, but it reads as {}: add `--syntax {}`, or end the file's name with `.{}`.",
                source.render(error, true),
                source.syntax.title(),
                other.title(),
                other.name(),
                other.extension()
            ),
            _ => format!("{}: {}", paint(BAD.bold(), "error"), safe(&self.to_string())),
        }
    }

    /// Its `message`, and perhaps `help`, the place in the program that it starts at and the one that it ends before.
    /// `reads_as` names another syntax in which the program reads.
    pub fn json(&self) -> Value {
        let more = match self {
            Self::Plain(_) => Value::Null,
            Self::At(source, error) | Self::IllTyped(source, error) => {
                let mut places = [error.span].into_iter().chain(error.notes.iter().map(|(span, _)| *span));
                let Span { start, end } = places.find(|span| !span.is_in_library()).unwrap_or_default();
                let place = |start| (end > 0).then(|| place(source, Span { start, end }));
                let within = if error.span.is_in_library() { line(source, error.span) + ": " } else { String::new() };
                json!({"message": within + &error.message, "help": error.help, "from": place(start), "to": place(end)})
            }
            Self::Misread(source, error, other) => {
                merged(Self::at(source, error).json(), json!({"reads_as": other.name()}))
            }
            Self::Refused(Refusal { reason, help, dimensions }) => {
                json!({"refused": reason, "help": help, "dimensions": dimensions})
            }
            Self::Stopped(_, stop) => completeness(Some(*stop)),
        };
        merged(json!({"message": self.to_string()}), more)
    }

    /// What it comes to.
    pub fn status(&self) -> Status {
        match self {
            Self::IllTyped(..) => Status::No,
            Self::Stopped(..) => Status::Incomplete,
            _ => Status::BadInput,
        }
    }
}
