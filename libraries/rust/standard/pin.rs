//! `Pin`. The machine itself polls through one.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy)]
pub struct Pin<P>(pub(crate) P);

impl<P> Pin<P> {
    pub fn new(pointer: P) -> Pin<P> {
        Pin(pointer)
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
}

impl<T, P: DerefMut<Target = T>> Pin<P> {
    pub fn as_ref(&self) -> Pin<&T> {
        Pin(&*self.0)
    }

    pub fn as_mut(&mut self) -> Pin<&mut T> {
        Pin(&mut *self.0)
    }

    pub fn set(&mut self, value: T) {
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
