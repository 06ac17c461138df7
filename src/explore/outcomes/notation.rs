//! How an outcome is written, in reports and in tests alike: `"AB"`, `"A" error "boom"`, `"" deadlock`.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::Outcome;
use crate::syntax::{deeper, is_hidden};
use crate::tower::{Data, Ending};

impl Ending {
    /// `value`, `error`, `deadlock`, `fault` or `forever`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Value(_) => "value",
            Self::Error(_) => "error",
            Self::Deadlock => "deadlock",
            Self::Fault(_) => "fault",
            Self::Forever => "forever",
        }
    }

    /// The result, or the error's payload.
    pub fn data(&self) -> Option<&Data> {
        match self {
            Self::Value(data) | Self::Error(data) => Some(data),
            _ => None,
        }
    }

    /// Its name, and then its data as JSON.
    pub fn notation(&self) -> String {
        match self.data() {
            Some(data) => format!("{} {}", self.name(), visible_json(data)),
            None => self.name().to_owned(),
        }
    }
}

/// Void is null, a list an array and a struct an object. Anything opaque is a string such as `<function>`.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Void => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(value) => value.serialize(serializer),
            Self::Float(value) if value.get().is_finite() => value.get().serialize(serializer),
            Self::Float(value) => serializer.collect_str(value),
            Self::Str(value) => value.serialize(serializer),
            Self::List(items) => deeper(|| serializer.collect_seq(items.iter())),
            Self::Struct(fields) => deeper(|| serializer.collect_map(fields.iter().map(|(name, data)| (name, data)))),
            Self::Opaque(kind) => serializer.collect_str(&format_args!("<{kind}>")),
        }
    }
}

/// A text in double quotes, with everything that is hard to see escaped, as both JSON and programs read it.
pub fn quoted(text: &str) -> String {
    visible_json(text)
}

fn visible_json(value: &(impl Serialize + ?Sized)) -> String {
    let mut visible = String::new();
    for c in serde_json::to_string(value).expect("every key is a string").chars() {
        if is_hidden(c) || c.is_whitespace() && c != ' ' {
            let _ = write!(visible, "\\u{:04x}", u32::from(c));
        } else {
            visible.push(c);
        }
    }
    visible
}

/// The quoted output, and then the ending, unless that is the void value.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&self.output))?;
        match &self.ending {
            Ending::Value(Data::Void) => Ok(()),
            ending => write!(f, " {}", ending.notation()),
        }
    }
}
