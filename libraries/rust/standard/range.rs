//! The ranges of `std::ops`. The reader builds them, so their fields keep this order.

use crate::kernel;
use crate::standard::iter::kind_of;
use std::fmt::{self, Debug, Formatter};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Range<T> {
    pub start: T,
    pub end: T,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeInclusive<T> {
    start: T,
    end: T,
    exhausted: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeFrom<T> {
    pub start: T,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeTo<T> {
    pub end: T,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeToInclusive<T> {
    pub end: T,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeFull;

impl<T: PartialOrd> Range<T> {
    pub fn contains(&self, item: &T) -> bool {
        PartialOrd::le(&self.start, item) && PartialOrd::lt(item, &self.end)
    }

    pub fn is_empty(&self) -> bool {
        !PartialOrd::lt(&self.start, &self.end)
    }
}

impl<T: PartialOrd> RangeInclusive<T> {
    pub fn new(start: T, end: T) -> Self {
        RangeInclusive { start, end, exhausted: false }
    }

    pub fn start(&self) -> &T {
        &self.start
    }

    pub fn end(&self) -> &T {
        &self.end
    }

    pub fn into_inner(self) -> (T, T) {
        (self.start, self.end)
    }

    pub fn contains(&self, item: &T) -> bool {
        !self.exhausted && PartialOrd::le(&self.start, item) && PartialOrd::le(item, &self.end)
    }

    pub fn is_empty(&self) -> bool {
        self.exhausted || !PartialOrd::le(&self.start, &self.end)
    }
}

impl<T: PartialOrd> RangeFrom<T> {
    pub fn contains(&self, item: &T) -> bool {
        PartialOrd::le(&self.start, item)
    }
}

impl<T: PartialOrd> RangeTo<T> {
    pub fn contains(&self, item: &T) -> bool {
        PartialOrd::lt(item, &self.end)
    }
}

impl<T: PartialOrd> RangeToInclusive<T> {
    pub fn contains(&self, item: &T) -> bool {
        PartialOrd::le(item, &self.end)
    }
}

impl<T: Debug> Debug for Range<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.start, f)?;
        f.write_str("..")?;
        Debug::fmt(&self.end, f)
    }
}

impl<T: Debug> Debug for RangeInclusive<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.start, f)?;
        f.write_str("..=")?;
        Debug::fmt(&self.end, f)?;
        if self.exhausted { f.write_str(" (exhausted)") } else { Ok(()) }
    }
}

impl<T: Copy + PartialOrd> Iterator for Range<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.start >= self.end {
            return None;
        }
        let item = typed_as(self.start, self.end);
        self.start = after(item);
        Some(item)
    }

    fn nth(&mut self, count: usize) -> Option<T> {
        self.start = if count < distance(self.start, self.end) {
            ahead(typed_as(self.start, self.end), count)
        } else {
            self.end
        };
        Iterator::next(self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = distance(self.start, self.end);
        (len, Some(len))
    }
}

impl<T: Copy + PartialOrd> DoubleEndedIterator for Range<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.start >= self.end {
            return None;
        }
        self.end = before(typed_as(self.end, self.start));
        Some(self.end)
    }
}

impl<T: Copy + PartialOrd> ExactSizeIterator for Range<T> {}

impl<T: Copy + PartialOrd> Iterator for RangeInclusive<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.exhausted || self.start > self.end {
            return None;
        }
        let item = typed_as(self.start, self.end);
        if item == self.end {
            self.exhausted = true;
        } else {
            self.start = after(item);
        }
        Some(item)
    }

    fn nth(&mut self, count: usize) -> Option<T> {
        if self.exhausted || self.start > self.end {
            return None;
        }
        self.exhausted = count > distance(self.start, self.end);
        self.start = if self.exhausted { self.end } else { ahead(typed_as(self.start, self.end), count) };
        Iterator::next(self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.exhausted || self.start > self.end {
            return (0usize, Some(0usize));
        }
        let steps = distance(self.start, self.end);
        if steps == usize::MAX { (steps, None) } else { (steps + 1, Some(steps + 1)) }
    }
}

impl<T: Copy + PartialOrd> DoubleEndedIterator for RangeInclusive<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.exhausted || self.start > self.end {
            return None;
        }
        let item = typed_as(self.end, self.start);
        if item == self.start {
            self.exhausted = true;
        } else {
            self.end = before(item);
        }
        Some(item)
    }
}

impl<T: Copy + PartialOrd> ExactSizeIterator for RangeInclusive<T> {}

impl<T: Copy> Iterator for RangeFrom<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.start;
        self.start = after(item);
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

/// Gives an untyped end, like the 0 of `0..list.len()`, the type of the other.
fn typed_as<T>(end: T, other: T) -> T {
    if kernel::type_name(kernel::type_of(&end)) == "{integer}" {
        kernel::as_type(end, kernel::type_of(&other))
    } else {
        end
    }
}

fn after<T>(value: T) -> T {
    if kernel::type_name(kernel::type_of(&value)) == "char" {
        ahead(value, 1)
    } else {
        kernel::cast(kernel::cast::<_, i64>(value) + 1)
    }
}

fn before<T>(value: T) -> T {
    if kind_of(&value) == "char" {
        char_ranked(rank_of(value) - 1)
    } else {
        kernel::cast(kernel::cast::<_, i64>(value) - 1)
    }
}

/// The result must fit the type, though the count need not.
fn ahead<T>(value: T, count: usize) -> T {
    if kind_of(&value) == "char" {
        return char_ranked(rank_of(value) + count);
    }
    let count = kernel::as_type::<_, T>(count, kernel::type_of(&value));
    kernel::plain("wrapping_add", (value, count))
}

fn distance<T: Copy + PartialOrd>(start: T, end: T) -> usize {
    if start >= end {
        0usize
    } else if kind_of(&start) == "char" {
        rank_of(end) - rank_of(start)
    } else {
        kernel::plain::<_, u64>("abs_diff", (typed_as(start, end), typed_as(end, start))) as usize
    }
}

/// How many characters come before one. The surrogates are none.
fn rank_of<T>(character: T) -> usize {
    let code = kernel::cast::<_, char>(character) as usize;
    if code < 0xD800 { code } else { code - 0x800 }
}

fn char_ranked<T>(rank: usize) -> T {
    let code = if rank < 0xD800 { rank } else { rank + 0x800 };
    let Some(character) = kernel::plain("from_u32", (code as u32,)) else { panic!("overflow in `Step::forward`") };
    character
}

/// The start and the end as they are written, and whether the end is included.
fn ends<R>(range: &R, len: usize) -> (usize, usize, bool) {
    match kind_of(range) {
        "RangeFull" => (0usize, len, false),
        "RangeFrom" => (field(range, 0), len, false),
        "RangeTo" => (0usize, field(range, 0), false),
        "RangeToInclusive" => (0usize, field(range, 0), true),
        "Range" => (field(range, 0), field(range, 1), false),
        "RangeInclusive" if *kernel::item(range, 2) => (field(range, 1) + 1, field(range, 1), true),
        "RangeInclusive" => (field(range, 0), field(range, 1), true),
        _ => kernel::refuse("a range made of `Bound`s", "Write it with `..` or `..=`."),
    }
}

fn field<R>(range: &R, index: usize) -> usize {
    *kernel::item::<_, u64>(range, index) as usize
}

/// The part of a list of this length that a range means, if there is one.
pub fn checked_bounds<R>(range: R, len: usize) -> Option<(usize, usize)> {
    let (start, last, included) = ends(&range, len);
    if last > len || (included && last == len) {
        return None;
    }
    let end = if included { last + 1 } else { last };
    if start <= end { Some((start, end)) } else { None }
}

/// The same, with the panics of slicing.
pub fn bounds<R>(range: R, len: usize) -> (usize, usize) {
    let start = ends(&range, len).0;
    assert!(start <= len, "range start index {start} out of range for slice of length {len}");
    bounds_to_drain(range, len)
}

/// The same, but that a bad end is reported before a bad start.
pub fn bounds_to_drain<R>(range: R, len: usize) -> (usize, usize) {
    let (start, last, included) = ends(&range, len);
    assert!(last < len || (last == len && !included), "range end index {last} out of range for slice of length {len}");
    let end = if included { last + 1 } else { last };
    assert!(start <= len, "range start index {start} out of range for slice of length {len}");
    assert!(start <= end, "slice index starts at {start} but ends at {end}");
    (start, end)
}
