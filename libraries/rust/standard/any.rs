//! Asking a value for its type.

use std::fmt::{self, Debug, Formatter};

use crate::kernel::{self, Type};

pub trait Any {
    fn is<U>(&self) -> bool {
        view_as::<Self, U>(self, kernel::named::<U>()).is_some()
    }

    fn downcast_ref<U>(&self) -> Option<&mut U> {
        view_as(self, kernel::named::<U>())
    }

    fn downcast_mut<U>(&mut self) -> Option<&mut U> {
        view_as(self, kernel::named::<U>())
    }
}

impl<T: ?Sized> Any for T {}

/// A panic's payload in its box. The machine has no `dyn Any`, which is shown without its value.
pub struct Veiled<T>(T);

impl<T> Veiled<T> {
    pub fn is<U>(&self) -> bool {
        view_as::<T, U>(&self.0, kernel::named::<U>()).is_some()
    }

    pub fn downcast_ref<U>(&self) -> Option<&mut U> {
        view_as(&self.0, kernel::named::<U>())
    }
}

impl<T> Debug for Veiled<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Any { .. }")
    }
}

fn is_veiled<T: ?Sized>(value: &T) -> bool {
    kernel::is_a(value, kernel::named::<Veiled<()>>())
}

pub(crate) fn veiled(payload: Box<dyn std::any::Any + Send>) -> Box<dyn std::any::Any + Send> {
    if is_veiled(&*payload) { payload } else { Box::new(Veiled(*kernel::cast::<_, Box<String>>(payload))) }
}

pub(crate) fn unveiled<T, U>(value: T) -> U {
    if is_veiled(&value) { kernel::cast::<T, Veiled<U>>(value).0 } else { kernel::cast(value) }
}

/// The text of a `&str` or a `String`, veiled or not.
pub(crate) fn text_in<T: ?Sized>(value: &T) -> Option<&'static str> {
    if is_veiled(value) {
        return text_in(&kernel::cast::<_, &Veiled<()>>(value).0);
    }
    if kernel::is_a(value, kernel::named::<String>()) {
        return Some(String::as_str(kernel::cast(value)));
    }
    if is_str(value) { Some(kernel::show(value, "", None)) } else { None }
}

fn is_str<T: ?Sized>(value: &T) -> bool {
    match kernel::type_name(kernel::type_of(value)) {
        "&" => kernel::type_name(kernel::type_of(*kernel::cast::<_, &&()>(value))) == "str",
        name => name == "str",
    }
}

/// The value, or what it points to, if that is of this type.
pub(crate) fn view_as<'a, T: ?Sized, U>(value: &T, ty: Type) -> Option<&'a mut U> {
    if !kernel::is_known(ty) {
        kernel::refuse("a downcast to a type that is not stated", "Name it, as in `downcast_ref::<String>()`.");
    }
    let wanted = kernel::type_name(ty);
    let fits = match kernel::type_name(kernel::type_of(value)) {
        _ if is_str(value) => wanted == "str" || (wanted == "&" && kernel::type_name(kernel::argument(ty, 0)) == "str"),
        "&" | "Veiled" => return view_as(inside(value), ty),
        "Box" | "Rc" | "Arc" if !kernel::is_a(value, ty) => return view_as(inside(value), ty),
        "{integer}" => wanted == "i32",
        "{float}" => wanted == "f64",
        _ if !kernel::is_a(value, ty) => false,
        _ if kernel::argument_count(ty) > 0 => kernel::refuse("a downcast to a generic type", ""),
        _ => true,
    };
    if fits { Some(kernel::cast(value)) } else { None }
}

fn inside<T: ?Sized>(pointer: &T) -> &impl Sized {
    if is_veiled(pointer) {
        &kernel::cast::<_, &Veiled<()>>(pointer).0
    } else {
        &**kernel::cast::<_, &Box<()>>(pointer)
    }
}
