//! The helpers of `Debug`, on one line or on many.

use super::{Debug, Formatter, Result};
use crate::kernel;

/// Entries between brackets. By itself it is a list or a set.
pub struct Builder<'a, 'b> {
    f: &'b mut Formatter<'a>,
    result: Result,
    count: usize,
    /// Written before the first entry. If it is empty, the head has the bracket, which is always closed.
    opener: &'static str,
    closer: &'static str,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub(super) fn begun(f: &'b mut Formatter<'a>, head: &str, opener: &'static str, closer: &'static str) -> Self {
        let result = f.write_str(head);
        Builder { f, result, count: 0, opener, closer }
    }

    fn put_text(&mut self, text: &str) {
        if let Ok(()) = self.result {
            self.result = self.f.write_str(text);
        }
    }

    fn put_value(&mut self, value: &dyn Debug) {
        if let Ok(()) = self.result {
            self.result = Debug::fmt(value, self.f);
        }
    }

    /// Gives the margin to go back to.
    fn open_entry(&mut self) -> &'static str {
        let margin = self.f.margin;
        if self.f.alternate() {
            if self.count == 0 {
                self.put_text(kernel::concat(self.opener, "\n"));
            }
            self.f.margin = kernel::concat(margin, "    ");
            self.f.starts_line = true;
        } else if self.count > 0 {
            self.put_text(", ");
        } else {
            self.put_text(if self.opener == " {" { " { " } else { self.opener });
        }
        self.count += 1;
        margin
    }

    fn close_entry(&mut self, value: &dyn Debug, margin: &'static str) {
        self.put_value(value);
        if self.f.alternate() {
            self.put_text(",\n");
            self.f.margin = margin;
        }
    }

    pub fn entry(&mut self, value: &dyn Debug) -> &mut Self {
        let margin = self.open_entry();
        self.close_entry(value, margin);
        self
    }

    pub fn entries<T: Debug>(&mut self, values: impl IntoIterator<Item = T>) -> &mut Self {
        for value in values {
            self.entry(&value);
        }
        self
    }

    pub fn finish(&mut self) -> Result {
        if self.count > 0 && self.opener == " {" && !self.f.alternate() {
            self.put_text(" }");
        } else if self.count > 0 || self.opener == "" {
            self.put_text(self.closer);
        }
        self.result
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        let is_tall = self.f.alternate() && self.count > 0;
        let options = self.f.options;
        if !is_tall {
            self.f.options = None;
        }
        let margin = self.open_entry();
        self.put_text(if is_tall { "..\n" } else { ".." });
        self.f.margin = margin;
        let result = self.finish();
        self.f.options = options;
        result
    }

    fn put_parts<L: ?Sized>(&mut self, list: &L) {
        while self.count < kernel::len(list) {
            self.entry(kernel::item::<L, bool>(list, self.count));
        }
    }

    pub(crate) fn with_parts_of<L: ?Sized>(&mut self, list: &L) -> Result {
        self.put_parts(list);
        self.finish()
    }
}

pub struct DebugStruct<'a, 'b>(pub(super) Builder<'a, 'b>);

impl DebugStruct<'_, '_> {
    pub fn field(&mut self, name: &str, value: &dyn Debug) -> &mut Self {
        let margin = self.0.open_entry();
        self.0.put_text(kernel::concat(name, ": "));
        self.0.close_entry(value, margin);
        self
    }

    pub fn finish(&mut self) -> Result {
        self.0.finish()
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.finish_non_exhaustive()
    }
}

pub struct DebugTuple<'a, 'b> {
    pub(super) builder: Builder<'a, 'b>,
    pub(super) is_nameless: bool,
}

impl DebugTuple<'_, '_> {
    pub fn field(&mut self, value: &dyn Debug) -> &mut Self {
        self.builder.entry(value);
        self
    }

    pub fn finish(&mut self) -> Result {
        if self.is_nameless && self.builder.count == 1 && !self.builder.f.alternate() {
            self.builder.put_text(",");
        }
        self.builder.finish()
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.builder.finish_non_exhaustive()
    }

    pub(crate) fn with_parts_of<L: ?Sized>(&mut self, list: &L) -> Result {
        self.builder.put_parts(list);
        self.finish()
    }
}

pub struct DebugMap<'a, 'b>(pub(super) Builder<'a, 'b>);

impl DebugMap<'_, '_> {
    pub fn entry(&mut self, key: &dyn Debug, value: &dyn Debug) -> &mut Self {
        let margin = self.0.open_entry();
        self.0.put_value(key);
        self.0.put_text(": ");
        self.0.close_entry(value, margin);
        self
    }

    pub fn entries<K: Debug, V: Debug>(&mut self, pairs: impl IntoIterator<Item = (K, V)>) -> &mut Self {
        for (key, value) in pairs {
            self.entry(&key, &value);
        }
        self
    }

    pub fn finish(&mut self) -> Result {
        self.0.finish()
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.finish_non_exhaustive()
    }
}
