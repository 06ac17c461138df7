//! Sorting, searching and reordering of slices.

use crate::kernel::{self, Erased};
use crate::standard::iter::{is_primitive, kind_of, referent};
use std::cmp::Ordering;

/// Up to this length both of `std`'s sorts are an insertion sort, and ours makes the same comparisons.
const SHORT: usize = 20;

pub fn exchange<L: ?Sized>(items: &L, one: usize, other: usize) {
    if one != other {
        let first = kernel::take::<Erased>(kernel::item(items, one));
        kernel::put(kernel::item(items, one), kernel::replace(kernel::item(items, other), first));
    }
}

pub fn mirror<L: ?Sized>(items: &L, start: usize, end: usize) {
    for offset in 0..(end - start) / 2 {
        exchange(items, start + offset, end - 1 - offset);
    }
}

pub fn stable<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    if kernel::len(items) > SHORT {
        return by_halving(items, is_less);
    }
    for sorted in 1..kernel::len(items) {
        let mut at = sorted;
        while at > 0 && is_less(&items[at], &items[at - 1]) {
            exchange(items, at, at - 1);
            at -= 1;
        }
    }
}

pub fn unstable<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    stable(items, &mut is_less);
    if kernel::len(items) <= SHORT {
        return;
    }
    for index in 1..kernel::len(items) {
        if !is_less(&items[index - 1], &items[index]) && !are_alike(&items[index - 1], &items[index]) {
            kernel::refuse("an unstable sort of more than 20 items, some of which tie", "Use a stable sort.");
        }
    }
}

fn are_alike<T>(one: &T, other: &T) -> bool {
    let (one, other) = (referent(one), referent(other));
    (is_primitive(kind_of(one)) || kind_of(one) == "String")
        && PartialEq::eq(kernel::cast::<_, &u8>(one), kernel::cast::<_, &u8>(other))
}

/// Nothing moves until the order is known, so a comparison may panic.
fn by_halving<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    let mut order = vec![];
    for index in 0..kernel::len(items) {
        let (mut low, mut high) = (0usize, index);
        while low < high {
            let middle = (low + high) / 2;
            if is_less(&items[index], kernel::item(items, order[middle])) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        kernel::insert(&mut order, low, index);
    }
    let mut sorted = vec![];
    for index in 0..kernel::len(items) {
        kernel::push(&mut sorted, kernel::take::<T>(kernel::item(items, order[index])));
    }
    for index in 0..kernel::len(items) {
        kernel::put(kernel::item(items, index), kernel::remove(&mut sorted, 0));
    }
}

/// Mirrors `binary_search_by`, so that it finds the same one of several equal items.
pub fn search<T>(items: &[T], mut compare: impl FnMut(&T) -> Ordering) -> Result<usize, usize> {
    let (mut low, mut span) = (0usize, kernel::len(items));
    if span == 0 {
        return Err(low);
    }
    while span > 1 {
        if !matches!(compare(&items[low + span / 2]), Ordering::Greater) {
            low += span / 2;
        }
        span -= span / 2;
    }
    match compare(&items[low]) {
        Ordering::Less => Err(low + 1),
        Ordering::Equal => Ok(low),
        Ordering::Greater => Err(low),
    }
}
