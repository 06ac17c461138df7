//! Traits and types that only the compiler looks at.

use std::fmt::{self, Debug, Formatter};

use crate::kernel;

pub trait Copy {}

pub trait Send {}

pub trait Sync {}

pub trait Sized {}

pub trait Unpin {}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhantomData;

impl Debug for PhantomData {
    fn fmt(&self, _: &mut Formatter<'_>) -> fmt::Result {
        kernel::refuse("the text of a `PhantomData`", "Write a `Debug` that leaves the field out.")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhantomPinned;
