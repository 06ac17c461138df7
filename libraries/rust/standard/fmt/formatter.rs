//! `Formatter`, which writes the parts of a format string.

use super::builders::{Builder, DebugMap, DebugStruct, DebugTuple};
use super::options::trimmed_by;
use super::{Alignment, Arguments, Display, Options, Part, Result, Style, Write};
use crate::kernel;
use crate::standard::console;

pub enum Sink<'a> {
    Console,
    Memory,
    Writer(&'a mut dyn Write),
}

pub struct Formatter<'a> {
    sink: Sink<'a>,
    pub(super) written: &'static str,
    pub(super) options: Option<Options>,
    /// What `{:#?}` puts before each line here.
    pub(super) margin: &'static str,
    pub(super) starts_line: bool,
}

impl<'a> Formatter<'a> {
    pub(crate) fn feeding(sink: Sink<'a>) -> Formatter<'a> {
        Formatter { sink, written: "", options: None, margin: "", starts_line: false }
    }

    pub fn write_str(&mut self, text: &str) -> Result {
        if self.margin != "" {
            return self.write_with_margin(text);
        }
        match &mut self.sink {
            Sink::Console => kernel::write(text),
            Sink::Memory => self.written = kernel::concat(self.written, text),
            Sink::Writer(target) => return Write::write_str(*target, text),
        }
        Ok(())
    }

    fn write_with_margin(&mut self, text: &str) -> Result {
        if text == "" {
            return Ok(());
        }
        let margin = kernel::replace(&mut self.margin, "");
        let ends_line = kernel::plain("ends_with", (text, "\n"));
        let mut lines = text;
        if ends_line {
            lines = trimmed_by(text, 0, 1);
        }
        lines = kernel::plain("replace", (lines, "\n", kernel::concat("\n", margin)));
        if kernel::replace(&mut self.starts_line, ends_line) {
            lines = kernel::concat(margin, lines);
        }
        let result = self.write_str(if ends_line { kernel::concat(lines, "\n") } else { lines });
        self.margin = margin;
        result
    }

    pub fn write_char(&mut self, character: char) -> Result {
        self.write_str(kernel::show(&character, "", None))
    }

    pub fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        let mut index = 0;
        while index < kernel::len(&arguments.parts) {
            match arguments.parts[index] {
                Part::Text(text) => self.write_str(text)?,
                Part::Plain(value) => match kernel::type_name(kernel::type_of(value)) {
                    "str" | "{integer}" | "i32" | "usize" | "u64" | "u32" | "i64" | "u8" => {
                        self.write_str(kernel::show(value, "", None))?
                    }
                    "&" if kernel::type_name(kernel::type_of(*kernel::cast::<_, &&()>(value))) == "str" => {
                        self.write_str(kernel::show(value, "", None))?
                    }
                    "String" => self.write_str(String::as_str(kernel::cast(value)))?,
                    _ => self.write_styled(value, |value, f| Display::fmt(value, f), None)?,
                },
                Part::Styled(value, style, options) => self.write_styled(value, style, options)?,
            }
            index += 1;
        }
        Ok(())
    }

    fn write_styled(&mut self, value: &dyn Display, style: Style, options: Option<Options>) -> Result {
        // A value's `fmt` may take turns, and no other thread may print in the middle of a line.
        let _tenure = if let Sink::Console = self.sink { Some(console::seize()) } else { None };
        let outer = kernel::replace(&mut self.options, options);
        let result = style(value, self);
        self.options = outer;
        result
    }

    pub fn pad(&mut self, text: &str) -> Result {
        self.write_str(if let Some(options) = &self.options { options.cut_and_padded(text) } else { text })
    }

    pub(super) fn pad_signed(&mut self, number: &str, prefix: &str) -> Result {
        self.write_str(if let Some(options) = &self.options { options.signed(number, prefix) } else { number })
    }

    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        self.pad_signed(if is_nonnegative { digits } else { kernel::concat("-", digits) }, prefix)
    }

    pub fn alternate(&self) -> bool {
        matches!(self.options, Some(Options { alternate: true, .. }))
    }

    pub fn width(&self) -> Option<usize> {
        self.options?.width
    }

    pub fn precision(&self) -> Option<usize> {
        self.options?.precision
    }

    pub fn fill(&self) -> char {
        if let Some(options) = &self.options { options.fill } else { ' ' }
    }

    pub fn align(&self) -> Option<Alignment> {
        match self.options?.align {
            '<' => Some(Alignment::Left),
            '^' => Some(Alignment::Center),
            '>' => Some(Alignment::Right),
            _ => None,
        }
    }

    pub fn sign_plus(&self) -> bool {
        matches!(self.options, Some(Options { plus: true, .. }))
    }

    pub fn sign_aware_zero_pad(&self) -> bool {
        matches!(self.options, Some(Options { zero: true, .. }))
    }

    pub fn debug_struct<'b>(&'b mut self, name: &str) -> DebugStruct<'a, 'b> {
        DebugStruct(Builder::begun(self, name, " {", "}"))
    }

    pub fn debug_tuple<'b>(&'b mut self, name: &str) -> DebugTuple<'a, 'b> {
        DebugTuple { builder: Builder::begun(self, name, "(", ")"), is_nameless: name == "" }
    }

    pub fn debug_list<'b>(&'b mut self) -> Builder<'a, 'b> {
        Builder::begun(self, "[", "", "]")
    }

    pub fn debug_set<'b>(&'b mut self) -> Builder<'a, 'b> {
        Builder::begun(self, "{", "", "}")
    }

    pub fn debug_map<'b>(&'b mut self) -> DebugMap<'a, 'b> {
        DebugMap(Builder::begun(self, "{", "", "}"))
    }
}

impl Write for Formatter<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        Formatter::write_str(self, text)
    }
}
