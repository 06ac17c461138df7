//! Which syntax a text is in, if it cannot be read in the one that was named.

use super::{Error, Source, Span, Syntax};

/// A longer text is not worth reading five times more.
const LONGEST: usize = 100 << 10;

impl Source {
    /// Another syntax in which the whole text reads, given the error that it has in its own.
    pub fn other_syntax(&self, error: &Error) -> Option<Syntax> {
        // Real code that is well formed, and only refused, is in the right language.
        let is_malformed = !self.syntax.is_real() || error.message.starts_with("invalid ");
        // Pseudocode that lacks only its `main` is well formed too, unless it was written as Python.
        let has_place = error.span != Span::default() || self.text.contains("def ");
        if !is_malformed || !has_place || error.span.is_in_library() || self.text.len() > LONGEST {
            return None;
        }
        // Python and JavaScript read any name, and miss it only as they run.
        let is_plausible = |syntax: &Syntax| match syntax {
            Syntax::Python => !self.text.contains("console."),
            Syntax::JavaScript | Syntax::TypeScript => !self.text.contains("print("),
            _ => true,
        };
        let mut others = Syntax::READ.into_iter().filter(|&syntax| syntax != self.syntax).filter(is_plausible);
        others.find(|&syntax| Self::new("", &self.text, syntax).read().is_ok())
    }
}
