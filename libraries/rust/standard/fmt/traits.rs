//! The formatting traits, and how the language's own types are shown.

use super::{Formatter, Result};
use crate::kernel;

pub trait Display {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl Display for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "", None), "")
    }
}

impl Display for f64 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "", f.precision()), "")
    }
}

impl Display for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(kernel::show(self, "", None))
    }
}

impl Display for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(kernel::show(self, "", None))
    }
}

impl Display for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(self)
    }
}

impl<T: Display + ?Sized> Display for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(&**self, f)
    }
}

pub trait Debug {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl Debug for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "", None), "")
    }
}

impl Debug for f64 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "?", f.precision()), "")
    }
}

impl Debug for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(kernel::show(self, "", None))
    }
}

impl Debug for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(kernel::show(self, "?", None))
    }
}

impl Debug for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(kernel::show(self, "?", None))
    }
}

impl<T: Debug + ?Sized> Debug for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Debug::fmt(&**self, f)
    }
}

impl<T: Debug> Debug for (T,) {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if kernel::len(self) == 0 { f.pad("()") } else { f.debug_tuple("").with_parts_of(self) }
    }
}

impl<T: Debug, const N: usize> Debug for [T; N] {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_list().with_parts_of(self)
    }
}

impl<T: Debug> Debug for [T] {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_list().with_parts_of(self)
    }
}

pub trait LowerHex {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl LowerHex for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "x", None), "0x")
    }
}

impl<T: LowerHex + ?Sized> LowerHex for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        LowerHex::fmt(&**self, f)
    }
}

pub trait UpperHex {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl UpperHex for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "X", None), "0x")
    }
}

impl<T: UpperHex + ?Sized> UpperHex for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        UpperHex::fmt(&**self, f)
    }
}

pub trait Binary {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl Binary for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "b", None), "0b")
    }
}

impl<T: Binary + ?Sized> Binary for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Binary::fmt(&**self, f)
    }
}

pub trait Octal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl Octal for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "o", None), "0o")
    }
}

impl<T: Octal + ?Sized> Octal for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Octal::fmt(&**self, f)
    }
}

pub trait LowerExp {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

impl LowerExp for i32 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "e", f.precision()), "")
    }
}

impl LowerExp for f64 {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad_signed(kernel::show(self, "e", f.precision()), "")
    }
}

impl<T: LowerExp + ?Sized> LowerExp for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        LowerExp::fmt(&**self, f)
    }
}
