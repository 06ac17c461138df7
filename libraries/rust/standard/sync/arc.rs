//! `Arc` and its `Weak`.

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
    /// Whether the program has looked at a count. Until it does, only a `Drop` can tell when an owner lets go.
    is_watched: bool,
}

fn watch<T>(mut counted: Shared<Counted<T>>) {
    counted.is_watched = true;
    kernel::turn();
}

pub struct Arc<T>(Shared<Counted<T>>);

impl<T> Arc<T> {
    pub fn new(value: T) -> Arc<T> {
        Arc(kernel::share(Counted { value, strong: 1, weak: 0, is_watched: false }))
    }

    pub fn pin(value: T) -> Pin<Arc<T>> {
        Pin(Arc::new(value))
    }

    pub fn new_cyclic(make: impl FnOnce(&Weak<T>) -> T) -> Arc<T> {
        let counted = kernel::share(Counted { value: kernel::cast(()), strong: 0, weak: 1, is_watched: true });
        let weak = Weak(Some(counted));
        let value = make(&weak);
        kernel::open(counted).value = value;
        kernel::open(counted).strong = 1;
        Arc(counted)
    }

    pub fn ptr_eq(this: &Arc<T>, other: &Arc<T>) -> bool {
        kernel::same(kernel::open(this.0), kernel::open(other.0))
    }

    pub fn strong_count(this: &Arc<T>) -> usize {
        watch(this.0);
        this.0.strong
    }

    pub fn weak_count(this: &Arc<T>) -> usize {
        watch(this.0);
        this.0.weak
    }

    pub fn downgrade(this: &Arc<T>) -> Weak<T> {
        watch(this.0);
        kernel::open(this.0).weak += 1;
        Weak(Some(this.0))
    }

    pub fn get_mut(this: &mut Arc<T>) -> Option<&mut T> {
        watch(this.0);
        let counted = kernel::open(this.0);
        if counted.strong == 1 && counted.weak == 0 { Some(&mut counted.value) } else { None }
    }

    pub fn make_mut(this: &mut Arc<T>) -> &mut T
    where
        T: Clone,
    {
        watch(this.0);
        let counted = kernel::open(this.0);
        if counted.strong > 1 {
            *this = Arc::new(Clone::clone(&counted.value));
        } else if counted.weak > 0 {
            counted.strong = 0;
            kernel::forget(kernel::replace(this, Arc::new(kernel::take(&mut counted.value))));
        }
        &mut kernel::open(this.0).value
    }

    pub fn try_unwrap(this: Arc<T>) -> Result<T, Arc<T>> {
        watch(this.0);
        let counted = kernel::open(this.0);
        if counted.strong > 1 {
            return Err(this);
        }
        kernel::forget(this);
        counted.strong = 0;
        Ok(kernel::take(&mut counted.value))
    }

    pub fn into_inner(this: Arc<T>) -> Option<T> {
        watch(this.0);
        let counted = kernel::open(this.0);
        kernel::forget(this);
        counted.strong -= 1;
        if counted.strong == 0 { Some(kernel::take(&mut counted.value)) } else { None }
    }

    pub fn unwrap_or_clone(this: Arc<T>) -> T
    where
        T: Clone,
    {
        match Arc::try_unwrap(this) {
            Ok(value) => value,
            Err(this) => Clone::clone(&this.0.value),
        }
    }
}

impl<T> Clone for Arc<T> {
    fn clone(&self) -> Arc<T> {
        kernel::open(self.0).strong += 1;
        Arc(self.0)
    }
}

impl<T> Drop for Arc<T> {
    fn drop(&mut self) {
        let counted = kernel::open(self.0);
        if counted.is_watched || !kernel::is_inert(&counted.value) {
            kernel::turn();
        }
        counted.strong -= 1;
        if counted.strong == 0 {
            kernel::take(&mut counted.value);
        }
    }
}

impl<T> From<T> for Arc<T> {
    fn from(value: T) -> Arc<T> {
        Arc::new(contents_for(value, kernel::named::<Self>()))
    }
}

impl<T: Display> Display for Arc<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0.value, f)
    }
}

impl<T: Debug> Debug for Arc<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0.value, f)
    }
}

impl<T: PartialEq> PartialEq for Arc<T> {
    fn eq(&self, other: &Self) -> bool {
        PartialEq::eq(&self.0.value, &other.0.value)
    }
}

impl<T: Eq> Eq for Arc<T> {}

impl<T: PartialOrd> PartialOrd for Arc<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.0.value, &other.0.value)
    }
}

impl<T: Ord> Ord for Arc<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.0.value, &other.0.value)
    }
}

impl<T> Default for Arc<T> {
    fn default() -> Self {
        Arc::new(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> Deref for Arc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> AsRef<T> for Arc<T> {
    fn as_ref(&self) -> &T {
        &self.0.value
    }
}

pub struct Weak<T>(Option<Shared<Counted<T>>>);

impl<T> Weak<T> {
    pub fn new() -> Weak<T> {
        Weak(None)
    }

    pub fn upgrade(&self) -> Option<Arc<T>> {
        let counted = self.0?;
        watch(counted);
        if counted.strong == 0 {
            return None;
        }
        kernel::open(counted).strong += 1;
        Some(Arc(counted))
    }

    pub fn strong_count(&self) -> usize {
        let Some(counted) = self.0 else { return 0 };
        watch(counted);
        counted.strong
    }

    pub fn weak_count(&self) -> usize {
        let Some(counted) = self.0 else { return 0 };
        watch(counted);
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
