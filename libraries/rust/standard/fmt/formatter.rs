//! `Formatter`: writing parts, and padding them.

use super::builders::{Builder, DebugMap, DebugStruct, DebugTuple};
use super::traits::{Binary, Debug, Display, LowerExp, LowerHex, Octal, UpperHex};
use super::{Alignment, Arguments, Options, Part, Result, Write};
use crate::kernel;
use crate::standard::console;

const PLAIN: Options =
    Options { fill: ' ', align: ' ', plus: false, alternate: false, zero: false, width: None, precision: None };

pub enum Sink<'a> {
    Console,
    Memory,
    Writer(&'a mut dyn Write),
}

pub struct Formatter<'a> {
    sink: Sink<'a>,
    pub(super) written: &'static str,
    pub(super) options: Options,
    /// What `{:#?}` puts before each line here.
    pub(super) margin: &'static str,
    pub(super) starts_line: bool,
}

impl<'a> Formatter<'a> {
    pub(crate) fn feeding(sink: Sink<'a>) -> Formatter<'a> {
        Formatter { sink, written: "", options: PLAIN, margin: "", starts_line: false }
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
                Part::Plain(value, style) => match kernel::type_name(kernel::type_of(value)) {
                    "str" | "{integer}" | "i32" | "usize" | "u64" | "u32" | "i64" | "u8" if style == "" => {
                        self.write_str(kernel::show(value, style, None))?
                    }
                    "&" if style == ""
                        && kernel::type_name(kernel::type_of(*kernel::cast::<_, &&()>(value))) == "str" =>
                    {
                        self.write_str(kernel::show(value, style, None))?
                    }
                    "String" if style == "" => self.write_str(String::as_str(kernel::cast(value)))?,
                    _ => self.write_styled(value, style, PLAIN)?,
                },
                Part::Styled(value, style, options) => self.write_styled(value, style, options)?,
            }
            index += 1;
        }
        Ok(())
    }

    fn write_styled(&mut self, value: &dyn Display, style: &str, options: Options) -> Result {
        // A value's `fmt` may take turns, and no other thread may print in the middle of a line.
        let _tenure = if let Sink::Console = self.sink { Some(console::seize()) } else { None };
        let outer = kernel::replace(&mut self.options, options);
        let result = match style {
            "" => Display::fmt(value, self),
            "?" => Debug::fmt(kernel::cast::<_, &dyn Debug>(value), self),
            "x" => LowerHex::fmt(kernel::cast::<_, &dyn LowerHex>(value), self),
            "X" => UpperHex::fmt(kernel::cast::<_, &dyn UpperHex>(value), self),
            "b" => Binary::fmt(kernel::cast::<_, &dyn Binary>(value), self),
            "o" => Octal::fmt(kernel::cast::<_, &dyn Octal>(value), self),
            "e" => LowerExp::fmt(kernel::cast::<_, &dyn LowerExp>(value), self),
            _ => kernel::refuse(kernel::concat("the format `{:", kernel::concat(style, "}`")), ""),
        };
        self.options = outer;
        result
    }

    pub fn pad(&mut self, mut text: &str) -> Result {
        if let Some(precision) = self.options.precision {
            text = first_characters(text, precision);
        }
        self.pad_toward('<', text)
    }

    pub(super) fn pad_toward(&mut self, usual: char, text: &str) -> Result {
        let Some(width) = self.options.width else { return self.write_str(text) };
        let room = room_in(width, text);
        let before = match if self.options.align == ' ' { usual } else { self.options.align } {
            '<' => 0,
            '^' => room / 2,
            _ => room,
        };
        let fill = kernel::show(&self.options.fill, "", None);
        let text = kernel::concat(kernel::plain("repeat", (fill, before)), text);
        self.write_str(kernel::concat(text, kernel::plain("repeat", (fill, room - before))))
    }

    pub(super) fn pad_signed(&mut self, number: &str, prefix: &str) -> Result {
        if matches!(self.options, Options { plus: false, alternate: false, width: None, .. }) {
            return self.write_str(number);
        }
        if number == "NaN" {
            return self.pad_after("", number);
        }
        if kernel::plain("starts_with", (number, "-")) {
            self.pad_integral(false, prefix, trimmed_by(number, 1, 0))
        } else {
            self.pad_integral(true, prefix, number)
        }
    }

    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        let sign = if !is_nonnegative {
            "-"
        } else if self.options.plus {
            "+"
        } else {
            ""
        };
        self.pad_after(if self.options.alternate { kernel::concat(sign, prefix) } else { sign }, digits)
    }

    /// Zeros go between the head and the digits.
    fn pad_after(&mut self, head: &str, digits: &str) -> Result {
        let text = kernel::concat(head, digits);
        let Options { zero: true, width: Some(width), .. } = self.options else { return self.pad_toward('>', text) };
        let zeros = kernel::plain("repeat", ("0", room_in(width, text)));
        self.write_str(kernel::concat(head, kernel::concat(zeros, digits)))
    }

    pub fn alternate(&self) -> bool {
        self.options.alternate
    }

    pub fn width(&self) -> Option<usize> {
        self.options.width
    }

    pub fn precision(&self) -> Option<usize> {
        self.options.precision
    }

    pub fn fill(&self) -> char {
        self.options.fill
    }

    pub fn align(&self) -> Option<Alignment> {
        match self.options.align {
            '<' => Some(Alignment::Left),
            '^' => Some(Alignment::Center),
            '>' => Some(Alignment::Right),
            _ => None,
        }
    }

    pub fn sign_plus(&self) -> bool {
        self.options.plus
    }

    pub fn sign_aware_zero_pad(&self) -> bool {
        self.options.zero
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

/// Drops so many bytes from each end.
fn trimmed_by(text: &str, front: usize, back: usize) -> &'static str {
    let end = kernel::plain::<_, usize>("len", (text,)) - back;
    let Some(rest) = kernel::plain("get", (text, front, end)) else { unreachable!() };
    rest
}

fn room_in(width: usize, text: &str) -> usize {
    let length = kernel::len(&kernel::plain::<_, Vec<char>>("chars", (text,)));
    if length < width { width - length } else { 0 }
}

fn first_characters(text: &str, count: usize) -> &'static str {
    let characters = kernel::plain::<_, Vec<char>>("chars", (text,));
    let (mut kept, mut index) = ("", 0);
    while index < count && index < kernel::len(&characters) {
        kept = kernel::concat(kept, kernel::show(&characters[index], "", None));
        index += 1;
    }
    kept
}
