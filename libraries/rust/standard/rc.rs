//! `Rc` and its `Weak`.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

use crate::kernel::{self, Shared};
use crate::standard::convert::contents_for;
use crate::standard::pin::Pin;

struct Counted<T> {
    value: T,
    strong: usize,
    weak: usize,
}

pub struct Rc<T>(Shared<Counted<T>>);

impl<T> Rc<T> {
    pub fn new(value: T) -> Rc<T> {
        Rc(kernel::share(Counted { value, strong: 1, weak: 0 }))
    }

    pub fn pin(value: T) -> Pin<Rc<T>> {
        Pin(Rc::new(value))
    }

    pub fn new_cyclic(make: impl FnOnce(&Weak<T>) -> T) -> Rc<T> {
        let counted = kernel::share(Counted { value: kernel::cast(()), strong: 0, weak: 1 });
        let weak = Weak(Some(counted));
        let value = make(&weak);
        kernel::open(counted).value = value;
        kernel::open(counted).strong = 1;
        Rc(counted)
    }

    pub fn ptr_eq(this: &Rc<T>, other: &Rc<T>) -> bool {
        kernel::same(kernel::open(this.0), kernel::open(other.0))
    }

    pub fn strong_count(this: &Rc<T>) -> usize {
        this.0.strong
    }

    pub fn weak_count(this: &Rc<T>) -> usize {
        this.0.weak
    }

    pub fn downgrade(this: &Rc<T>) -> Weak<T> {
        kernel::open(this.0).weak += 1;
        Weak(Some(this.0))
    }

    pub fn get_mut(this: &mut Rc<T>) -> Option<&mut T> {
        let counted = kernel::open(this.0);
        if counted.strong == 1 && counted.weak == 0 { Some(&mut counted.value) } else { None }
    }

    pub fn make_mut(this: &mut Rc<T>) -> &mut T
    where
        T: Clone,
    {
        let counted = kernel::open(this.0);
        if counted.strong > 1 {
            *this = Rc::new(Clone::clone(&counted.value));
        } else if counted.weak > 0 {
            counted.strong = 0;
            kernel::forget(kernel::replace(this, Rc::new(kernel::take(&mut counted.value))));
        }
        &mut kernel::open(this.0).value
    }

    pub fn try_unwrap(this: Rc<T>) -> Result<T, Rc<T>> {
        let counted = kernel::open(this.0);
        if counted.strong > 1 {
            return Err(this);
        }
        kernel::forget(this);
        counted.strong = 0;
        Ok(kernel::take(&mut counted.value))
    }

    pub fn into_inner(this: Rc<T>) -> Option<T> {
        let counted = kernel::open(this.0);
        kernel::forget(this);
        counted.strong -= 1;
        if counted.strong == 0 { Some(kernel::take(&mut counted.value)) } else { None }
    }

    pub fn unwrap_or_clone(this: Rc<T>) -> T
    where
        T: Clone,
    {
        match Rc::try_unwrap(this) {
            Ok(value) => value,
            Err(this) => Clone::clone(&this.0.value),
        }
    }
}

impl<T> Clone for Rc<T> {
    fn clone(&self) -> Rc<T> {
        kernel::open(self.0).strong += 1;
        Rc(self.0)
    }
}

impl<T> Drop for Rc<T> {
    fn drop(&mut self) {
        let counted = kernel::open(self.0);
        counted.strong -= 1;
        if counted.strong == 0 {
            kernel::take(&mut counted.value);
        }
    }
}

impl<T> From<T> for Rc<T> {
    fn from(value: T) -> Rc<T> {
        Rc::new(contents_for(value, kernel::named::<Self>()))
    }
}

impl<T: Display> Display for Rc<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0.value, f)
    }
}

impl<T: Debug> Debug for Rc<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0.value, f)
    }
}

impl<T: PartialEq> PartialEq for Rc<T> {
    fn eq(&self, other: &Self) -> bool {
        PartialEq::eq(&self.0.value, &other.0.value)
    }
}

impl<T: Eq> Eq for Rc<T> {}

impl<T: PartialOrd> PartialOrd for Rc<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.0.value, &other.0.value)
    }
}

impl<T: Ord> Ord for Rc<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.0.value, &other.0.value)
    }
}

impl<T> Default for Rc<T> {
    fn default() -> Self {
        Rc::new(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> Deref for Rc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> AsRef<T> for Rc<T> {
    fn as_ref(&self) -> &T {
        &self.0.value
    }
}

pub struct Weak<T>(Option<Shared<Counted<T>>>);

impl<T> Weak<T> {
    pub fn new() -> Weak<T> {
        Weak(None)
    }

    pub fn upgrade(&self) -> Option<Rc<T>> {
        let counted = self.0?;
        if counted.strong == 0 {
            return None;
        }
        kernel::open(counted).strong += 1;
        Some(Rc(counted))
    }

    pub fn strong_count(&self) -> usize {
        let Some(counted) = self.0 else { return 0 };
        counted.strong
    }

    pub fn weak_count(&self) -> usize {
        let Some(counted) = self.0 else { return 0 };
        if counted.strong == 0 { 0 } else { counted.weak }
    }

    pub fn ptr_eq(&self, other: &Weak<T>) -> bool {
        match (self.0, other.0) {
            (Some(one), Some(other)) => kernel::same(kernel::open(one), kernel::open(other)),
            (None, None) => true,
            _ => false,
        }
    }
}

impl<T> Clone for Weak<T> {
    fn clone(&self) -> Weak<T> {
        if let Some(counted) = self.0 {
            kernel::open(counted).weak += 1;
        }
        Weak(self.0)
    }
}

impl<T> Drop for Weak<T> {
    fn drop(&mut self) {
        if let Some(counted) = self.0 {
            kernel::open(counted).weak -= 1;
        }
    }
}

impl<T> Default for Weak<T> {
    fn default() -> Weak<T> {
        Weak(None)
    }
}

impl<T> Debug for Weak<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("(Weak)")
    }
}
