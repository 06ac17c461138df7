//! `Pin`. The machine itself polls through one.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy)]
pub struct Pin<P>(pub(crate) P);

impl<P> Pin<P> {
    pub fn new(pointer: P) -> Pin<P> {
        Pin(pointer)
    }

    pub fn new_unchecked(pointer: P) -> Pin<P> {
        Pin(pointer)
    }

    pub fn get_unchecked_mut(self) -> P {
        self.0
    }

    pub fn map_unchecked<Q>(self, project: impl FnOnce(P) -> Q) -> Pin<Q> {
        Pin(project(self.0))
    }

    pub fn map_unchecked_mut<Q>(self, project: impl FnOnce(P) -> Q) -> Pin<Q> {
        Pin(project(self.0))
    }

    pub fn into_inner(pin: Pin<P>) -> P {
        pin.0
    }

    pub fn get_ref(self) -> P {
        self.0
    }

    pub fn get_mut(self) -> P {
        self.0
    }

    pub fn into_ref(self) -> Pin<P> {
        self
    }

    pub fn as_ref<T>(&self) -> Pin<&T>
    where
        P: Deref<Target = T>,
    {
        Pin(&*self.0)
    }

    pub fn as_mut<T>(&mut self) -> Pin<&mut T>
    where
        P: DerefMut<Target = T>,
    {
        Pin(&mut *self.0)
    }

    pub fn set<T>(&mut self, value: T)
    where
        P: DerefMut<Target = T>,
    {
        *self.0 = value;
    }
}

impl<P: Deref> Deref for Pin<P> {
    type Target = P::Target;

    #[expect(clippy::explicit_auto_deref, reason = "the machine cannot see the target's type")]
    fn deref(&self) -> &P::Target {
        &*self.0
    }
}

impl<T> From<Box<T>> for Pin<Box<T>> {
    fn from(boxed: Box<T>) -> Self {
        Pin(boxed)
    }
}

impl<P: Display> Display for Pin<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl<P: Debug> Debug for Pin<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}
