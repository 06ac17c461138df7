//! `BTreeSet`.

use super::btree_map::BTreeMap;
use super::set::Set;
use super::table::Table;
use crate::kernel;
use crate::standard::vec::IntoIter;
use std::fmt::{self, Debug, Formatter};

#[derive(Clone, PartialEq, Eq)]
pub struct BTreeSet<T> {
    map: BTreeMap<T, ()>,
}

impl<T: Ord + 'static> BTreeSet<T> {
    pub fn new() -> Self {
        BTreeSet { map: BTreeMap::new() }
    }

    pub fn first(&self) -> Option<&T> {
        Some(self.map.first_key_value()?.0)
    }

    pub fn last(&self) -> Option<&T> {
        Some(self.map.last_key_value()?.0)
    }

    pub fn pop_first(&mut self) -> Option<T> {
        Some(self.map.pop_first()?.0)
    }

    pub fn pop_last(&mut self) -> Option<T> {
        Some(self.map.pop_last()?.0)
    }

    pub fn range<R>(&self, range: R) -> impl Iterator<Item = &T> {
        self.map.within(range, "BTreeSet").map(|entry| entry.0)
    }

    pub fn intersection(&self, other: &Self) -> IntoIter<&T> {
        self.sifted_by(other, true)
    }

    pub fn union<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        merged(Set::iter(self), other.sifted_by(self, false))
    }

    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        merged(self.sifted_by(other, false), other.sifted_by(self, false))
    }
}

impl<T: Ord + 'static> Set<T> for BTreeSet<T> {
    fn table(&self) -> &mut impl Table<T, ()> {
        kernel::unlock(&self.map)
    }
}

impl<T: Ord + 'static> Default for BTreeSet<T> {
    fn default() -> Self {
        BTreeSet::new()
    }
}

impl<T: Ord + Debug + 'static> Debug for BTreeSet<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(Set::iter(self)).finish()
    }
}

impl<T: Ord + 'static, const N: usize> From<[T; N]> for BTreeSet<T> {
    fn from(items: [T; N]) -> Self {
        BTreeSet::from_iter(items)
    }
}

impl<T: Ord + 'static> FromIterator<T> for BTreeSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        BTreeSet { map: BTreeMap::from_iter(Iterator::map(IntoIterator::into_iter(items), |item| (item, ()))) }
    }
}

impl<T: Ord + 'static> Extend<T> for BTreeSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        Set::insert_each(self, items);
    }
}

impl<T: Ord + 'static> IntoIterator for BTreeSet<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(mut self) -> IntoIter<T> {
        Set::drain(&mut self)
    }
}

impl<'a, T: Ord + 'static> IntoIterator for &'a BTreeSet<T> {
    type Item = &'a T;
    type IntoIter = IntoIter<&'a T>;

    fn into_iter(self) -> IntoIter<&'a T> {
        Set::iter(self)
    }
}

fn merged<T: Ord>(mut one: IntoIter<T>, mut other: IntoIter<T>) -> IntoIter<T> {
    one.items.append(&mut other.items);
    one.items.sort();
    one
}
