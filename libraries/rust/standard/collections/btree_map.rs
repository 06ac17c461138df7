//! `BTreeMap`: a list of entries, in the order of their keys.

pub use super::entry::{Entry, OccupiedEntry, VacantEntry};

use super::table::{Entries, Table};
use super::view::View;
use crate::kernel::{self, Type, Witness};
use crate::standard::iter::{borrowed, kind_of};
use crate::standard::vec::IntoIter;
use std::cmp::Ordering;
use std::fmt::{self, Debug, Formatter};
use std::ops::Index;

pub struct BTreeMap<K, V> {
    entries: Entries<K, V>,
    value: Witness<V>,
}

impl<K: Ord, V> BTreeMap<K, V> {
    pub fn new() -> Self {
        BTreeMap { entries: Entries::none(), value: kernel::witness::<V>() }
    }

    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        let (key, value) = self.entries.list.first()?;
        Some((key, value))
    }

    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        let (key, value) = self.entries.list.last()?;
        Some((key, value))
    }

    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        if Table::len(self) == 0 { None } else { Some(OccupiedEntry { entries: &mut self.entries, index: 0usize }) }
    }

    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        Some(OccupiedEntry { index: Table::len(self).checked_sub(1)?, entries: &mut self.entries })
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        Some(self.first_entry()?.remove_entry())
    }

    pub fn pop_last(&mut self) -> Option<(K, V)> {
        self.entries.list.pop()
    }

    pub fn split_off<Q: ?Sized>(&mut self, key: &Q) -> Self {
        let list = self.entries.list.split_off(self.count_before(key, false));
        BTreeMap { entries: Entries { list, order: vec![] }, value: kernel::copy(&self.value) }
    }

    pub fn range<R>(&self, range: R) -> IntoIter<(&K, &V)> {
        self.within(range, "BTreeMap")
    }

    pub fn range_mut<R>(&mut self, range: R) -> IntoIter<(&K, &V)> {
        self.within(range, "BTreeMap")
    }

    pub fn within<R>(&self, range: R, owner: &str) -> IntoIter<(&K, &V)> {
        let kind = kind_of(&range);
        let bound = |index| &*kernel::item::<_, K>(&range, index);
        let (start, end) = match kind {
            "RangeFull" => (0usize, Table::len(self)),
            "RangeFrom" => (self.count_before(bound(0), false), Table::len(self)),
            "RangeTo" | "RangeToInclusive" => (0usize, self.count_before(bound(0), kind == "RangeToInclusive")),
            "Range" | "RangeInclusive" => {
                let backwards = Table::len(self) > 0 && PartialOrd::gt(bound(0), bound(1));
                assert!(!backwards, "range start is greater than range end in {owner}");
                (self.count_before(bound(0), false), self.count_before(bound(1), kind == "RangeInclusive"))
            }
            _ => kernel::refuse("a range made of `Bound`s", "Write it with `..` or `..=`."),
        };
        IntoIter { items: kernel::cut(&mut Table::iter(self).items, start, end) }
    }

    fn count_before<Q: ?Sized>(&self, key: &Q, or_at: bool) -> usize {
        match self.index_of(key) {
            Ok(index) if or_at => index + 1,
            Ok(index) | Err(index) => index,
        }
    }
}

impl<K: Ord, V> Table<K, V> for BTreeMap<K, V> {
    fn stored(&self) -> &mut Entries<K, V> {
        kernel::unlock(&self.entries)
    }

    fn declared_type(&self) -> Type {
        kernel::witnessed(&self.value)
    }

    fn ordered(&self) -> &mut Entries<K, V> {
        self.stored()
    }

    /// It searches from the front, as the real one does within a node.
    fn index_of<Q: ?Sized>(&self, key: &Q) -> Result<usize, usize> {
        let key = borrowed(kernel::cast::<_, &K>(key));
        let mut index = 0usize;
        while index < kernel::len(&self.entries.list) {
            match Ord::cmp(key, borrowed(&self.entries.list[index].0)) {
                Ordering::Less => break,
                Ordering::Equal => return Ok(index),
                Ordering::Greater => index += 1,
            }
        }
        Err(index)
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for BTreeMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        PartialEq::eq(&self.entries.list, &other.entries.list)
    }
}

impl<K: Eq, V: Eq> Eq for BTreeMap<K, V> {}

impl<K: Ord, V> FromIterator<(K, V)> for BTreeMap<K, V> {
    /// Of entries with one key, the last is kept whole.
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut list = Vec::from_iter(entries);
        list.sort_by(|one, other| Ord::cmp(&one.0, &other.0));
        let mut index = 1usize;
        while index < kernel::len(&list) {
            if PartialEq::eq(&list[index - 1].0, &list[index].0) {
                kernel::remove(&mut list, index - 1);
            } else {
                index += 1;
            }
        }
        BTreeMap { entries: Entries { list, order: vec![] }, value: kernel::witness::<V>() }
    }
}

impl<K, V> Default for BTreeMap<K, V> {
    fn default() -> Self {
        BTreeMap { entries: Entries::none(), value: kernel::witness::<V>() }
    }
}

impl<K: Clone, V: Clone> Clone for BTreeMap<K, V> {
    fn clone(&self) -> Self {
        BTreeMap { entries: Clone::clone(&self.entries), value: kernel::copy(&self.value) }
    }
}

impl<K: Ord + Debug, V: Debug> Debug for BTreeMap<K, V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(Table::iter(self)).finish()
    }
}

impl<K: Ord, V, Q: ?Sized> Index<&Q> for BTreeMap<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        Table::get(self, key).expect("no entry found for key")
    }
}

impl<K: Ord, V, const N: usize> From<[(K, V); N]> for BTreeMap<K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V> Extend<(K, V)> for BTreeMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        self.insert_each(entries);
    }
}

impl<K: Ord, V> IntoIterator for BTreeMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<(K, V)>;

    fn into_iter(mut self) -> Self::IntoIter {
        Table::drain(&mut self)
    }
}

impl<'a, K: Ord, V> IntoIterator for &'a BTreeMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = View<(&'a K, &'a V)>;

    fn into_iter(self) -> Self::IntoIter {
        Table::iter(self)
    }
}
