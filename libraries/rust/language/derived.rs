//! What `derive` gives a struct or an enum. Tuples, arrays and slices use it too.

use std::cmp::Ordering;
use std::fmt::{self, Formatter};

use crate::kernel::{self, Type};

/// Stands for the type of any field, for rustc.
type Field = String;

pub fn clone<T>(value: &T) -> T {
    let mut fields = vec![];
    let mut index = 0;
    while index < kernel::len(value) {
        kernel::push(&mut fields, Clone::clone(kernel::item::<T, Field>(value, index)));
        index += 1;
    }
    kernel::rebuild(value, fields)
}

pub fn default<T>(ty: Type) -> T {
    let types = kernel::field_types(ty);
    let mut fields = vec![];
    let mut index = 0;
    while index < kernel::len(&types) {
        kernel::push(&mut fields, kernel::default_of::<Field>(types[index]));
        index += 1;
    }
    kernel::build(ty, fields)
}

pub fn eq<T>(one: &T, other: &T) -> bool {
    kernel::variant_index(one) == kernel::variant_index(other) && items_eq(one, other)
}

pub fn items_eq<T: ?Sized>(one: &T, other: &T) -> bool {
    if kernel::len(one) != kernel::len(other) {
        return false;
    }
    let mut index = 0;
    while index < kernel::len(one) {
        if !PartialEq::eq(&*kernel::item::<T, Field>(one, index), &*kernel::item::<T, Field>(other, index)) {
            return false;
        }
        index += 1;
    }
    true
}

pub fn partial_cmp<T>(one: &T, other: &T) -> Option<Ordering> {
    match order(kernel::variant_index(one), kernel::variant_index(other)) {
        Ordering::Equal => items_partial_cmp(one, other),
        unequal => Some(unequal),
    }
}

pub fn items_partial_cmp<T: ?Sized>(one: &T, other: &T) -> Option<Ordering> {
    let mut index = 0;
    while index < kernel::len(one) && index < kernel::len(other) {
        match PartialOrd::partial_cmp(&*kernel::item::<T, Field>(one, index), &*kernel::item::<T, Field>(other, index))
        {
            Some(Ordering::Equal) => index += 1,
            unequal => return unequal,
        }
    }
    Some(order(kernel::len(one), kernel::len(other)))
}

pub fn cmp<T>(one: &T, other: &T) -> Ordering {
    match order(kernel::variant_index(one), kernel::variant_index(other)) {
        Ordering::Equal => items_cmp(one, other),
        unequal => unequal,
    }
}

pub fn items_cmp<T: ?Sized>(one: &T, other: &T) -> Ordering {
    let mut index = 0;
    while index < kernel::len(one) && index < kernel::len(other) {
        match Ord::cmp(&*kernel::item::<T, Field>(one, index), &*kernel::item::<T, Field>(other, index)) {
            Ordering::Equal => index += 1,
            unequal => return unequal,
        }
    }
    order(kernel::len(one), kernel::len(other))
}

/// A discriminant may be negative.
fn order<N: PartialOrd>(one: N, other: N) -> Ordering {
    if one < other {
        Ordering::Less
    } else if one == other {
        Ordering::Equal
    } else {
        Ordering::Greater
    }
}

pub fn debug<T>(value: &T, f: &mut Formatter<'_>) -> fmt::Result {
    let name = kernel::variant_name(value);
    if kernel::len(value) == 0 {
        return f.write_str(name);
    }
    if kernel::field_name(value, 0) == "" {
        let f = kernel::cast::<_, &mut crate::standard::fmt::Formatter<'_>>(f);
        return kernel::cast(f.debug_tuple(name).with_parts_of(value));
    }
    let mut fields = f.debug_struct(name);
    let mut index = 0;
    while index < kernel::len(value) {
        fields.field(kernel::field_name(value, index), kernel::item::<T, Field>(value, index));
        index += 1;
    }
    fields.finish()
}
