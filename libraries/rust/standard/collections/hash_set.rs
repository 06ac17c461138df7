//! `HashSet`.

use super::hash_map::HashMap;
use super::set::Set;
use super::table::Table;
use crate::kernel;
use crate::standard::vec::IntoIter;
use std::fmt::{self, Debug, Formatter};

#[derive(Clone, PartialEq, Eq)]
pub struct HashSet<T> {
    map: HashMap<T, ()>,
}

impl<T: PartialEq + 'static> HashSet<T> {
    pub fn new() -> Self {
        HashSet { map: HashMap::new() }
    }

    pub fn with_capacity(_: usize) -> Self {
        HashSet::new()
    }

    pub fn reserve(&mut self, _: usize) {}

    pub fn intersection<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        if Set::len(self) <= Set::len(other) { self.sifted_by(other, true) } else { other.sifted_by(self, true) }
    }

    pub fn union<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        let (larger, smaller) = if Set::len(self) >= Set::len(other) { (self, other) } else { (other, self) };
        Set::iter(larger).chain(smaller.sifted_by(larger, false))
    }

    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        self.sifted_by(other, false).chain(other.sifted_by(self, false))
    }
}

impl<T: PartialEq + 'static> Set<T> for HashSet<T> {
    fn table(&self) -> &mut impl Table<T, ()> {
        kernel::unlock(&self.map)
    }
}

impl<T: PartialEq + 'static> Default for HashSet<T> {
    fn default() -> Self {
        HashSet::new()
    }
}

impl<T: PartialEq + Debug + 'static> Debug for HashSet<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(Set::iter(self)).finish()
    }
}

impl<T: PartialEq + 'static, const N: usize> From<[T; N]> for HashSet<T> {
    fn from(items: [T; N]) -> Self {
        HashSet::from_iter(items)
    }
}

impl<T: PartialEq + 'static> FromIterator<T> for HashSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        HashSet { map: HashMap::from_iter(Iterator::map(IntoIterator::into_iter(items), |item| (item, ()))) }
    }
}

impl<T: PartialEq + 'static> Extend<T> for HashSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        Set::insert_each(self, items);
    }
}

impl<T: PartialEq + 'static> IntoIterator for HashSet<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(mut self) -> IntoIter<T> {
        Set::drain(&mut self)
    }
}

impl<'a, T: PartialEq + 'static> IntoIterator for &'a HashSet<T> {
    type Item = &'a T;
    type IntoIter = IntoIter<&'a T>;

    fn into_iter(self) -> IntoIter<&'a T> {
        Set::iter(self)
    }
}
