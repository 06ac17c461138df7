//! What the collections ask of an item's type, where Rust would have chosen an `impl`.

use crate::kernel;

pub fn kind_of<T: ?Sized>(value: &T) -> &'static str {
    kernel::type_name(kernel::type_of(value))
}

pub fn is_primitive(kind: &str) -> bool {
    matches!(
        kind,
        "{integer}" | "usize" | "i32" | "u32" | "u64" | "i64" | "u8" | "i8" | "u16" | "i16" | "isize" | "u128" | "i128"
    ) || matches!(kind, "{float}" | "f64" | "f32" | "bool" | "char" | "str")
}

/// What is at the end of any references.
pub fn referent<T: ?Sized>(value: &T) -> &T {
    if kernel::type_name(kernel::type_of(value)) == "&" { referent(*kernel::cast::<_, &&T>(value)) } else { value }
}

/// What is at the end of any references and pointers, and the text of a `String`, as `Borrow` may give.
pub fn borrowed<T: ?Sized>(value: &T) -> &T {
    match kernel::type_name(kernel::type_of(value)) {
        "&" | "Box" | "Rc" | "Arc" | "Cow" => borrowed(&**kernel::cast::<_, &&T>(value)),
        "String" => borrowed(kernel::cast::<&str, &T>(*kernel::item(value, 0))),
        _ => value,
    }
}

/// `extend` copies what a reference leads to, unless the collection holds references. A member tells which it is.
pub fn as_member<T>(item: T, member: Option<&T>) -> T {
    if kernel::type_name(kernel::type_of(&item)) != "&" {
        return item;
    }
    let target = *kernel::cast::<_, &&T>(&item);
    let copies = match member {
        Some(member) => depth(member) == depth(target),
        None if is_copy(target) => kernel::refuse(
            "`extend` of an empty collection with references that it could either keep or copy",
            "Use `copied`, `extend_from_slice` or `push`.",
        ),
        None => false,
    };
    if copies { kernel::copy(target) } else { item }
}

fn depth<T>(value: &T) -> usize {
    if kind_of(value) == "&" { 1 + depth(*kernel::cast::<_, &&T>(value)) } else { 0usize }
}

fn is_copy<T>(value: &T) -> bool {
    let kind = kind_of(value);
    if is_primitive(kind) || kind == "&" {
        return true;
    }
    if kind == "[]" || (kind != "()" && !kernel::implements(value, "Copy")) {
        return false;
    }
    for index in 0..kernel::len(value) {
        if !is_copy(kernel::item::<_, T>(value, index)) {
            return false;
        }
    }
    true
}
