//! `HashMap`: a list of entries, which is visited in a random order.

pub use super::entry::{Entry, OccupiedEntry, VacantEntry};

use super::table::{Entries, Table};
use super::view::View;
use crate::kernel::{self, Type, Witness};
use crate::standard::iter::borrowed;
use crate::standard::vec::IntoIter;
use std::fmt::{self, Debug, Formatter};
use std::ops::Index;

/// A map of up to so many entries is visited in every order, and a larger one in two.
const FEW: usize = 4;

pub struct HashMap<K, V> {
    entries: Entries<K, V>,
    value: Witness<V>,
}

impl<K, V> HashMap<K, V> {
    pub fn new() -> Self {
        HashMap { entries: Entries::none(), value: kernel::witness::<V>() }
    }

    pub fn with_capacity(_: usize) -> Self {
        Self::new()
    }

    pub fn reserve(&mut self, _: usize) {}

    pub fn shrink_to_fit(&mut self) {}
}

impl<K: PartialEq, V> Table<K, V> for HashMap<K, V> {
    fn stored(&self) -> &mut Entries<K, V> {
        kernel::unlock(&self.entries)
    }

    fn declared_type(&self) -> Type {
        kernel::witnessed(&self.value)
    }

    fn ordered(&self) -> &mut Entries<K, V> {
        shuffle(self.stored());
        self.stored()
    }

    fn index_of<Q: ?Sized>(&self, key: &Q) -> Result<usize, usize> {
        let key = borrowed(kernel::cast::<_, &K>(key));
        let mut index = 0usize;
        while index < kernel::len(&self.entries.list) {
            if PartialEq::eq(key, borrowed(&self.entries.list[index].0)) {
                return Ok(index);
            }
            index += 1;
        }
        Err(index)
    }
}

fn shuffle<K, V>(entries: &mut Entries<K, V>) {
    let len = kernel::len(&entries.list);
    if len < 2 || kernel::len(&entries.order) > 0 {
        return;
    }
    let mut order = vec![];
    if len > FEW {
        kernel::sampled();
        let forwards = kernel::choose(2) == 0;
        for index in 0..len {
            kernel::push(&mut order, if forwards { index } else { len - 1 - index });
        }
    } else {
        let mut orders = 1usize;
        for index in 0..len {
            orders *= index + 1;
        }
        let mut choice = kernel::choose(orders);
        for index in 0..len {
            kernel::insert(&mut order, index - choice % (index + 1), index);
            choice /= index + 1;
        }
    }
    // Another reader may have chosen meanwhile.
    if kernel::len(&entries.order) == 0 {
        entries.order = order;
    }
}

impl<K, V> Drop for HashMap<K, V> {
    fn drop(&mut self) {
        if !kernel::is_inert(&self.entries.list) {
            shuffle(&mut self.entries);
            self.entries.line_up();
        }
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for HashMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        for (key, value) in &self.entries.list {
            if !matches!(Table::get(other, key), Some(theirs) if PartialEq::eq(value, theirs)) {
                return false;
            }
        }
        Table::len(self) == Table::len(other)
    }
}

impl<K: Eq, V: Eq> Eq for HashMap<K, V> {}

impl<K: PartialEq, V> FromIterator<(K, V)> for HashMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        for (key, value) in entries {
            Table::insert(&mut map, key, value);
        }
        map
    }
}

impl<K, V> Default for HashMap<K, V> {
    fn default() -> Self {
        HashMap { entries: Entries::none(), value: kernel::witness::<V>() }
    }
}

impl<K: Clone, V: Clone> Clone for HashMap<K, V> {
    fn clone(&self) -> Self {
        HashMap { entries: Clone::clone(&self.entries), value: kernel::copy(&self.value) }
    }
}

impl<K: PartialEq + Debug, V: Debug> Debug for HashMap<K, V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(Table::iter(self)).finish()
    }
}

impl<K: PartialEq, V, Q: ?Sized> Index<&Q> for HashMap<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        Table::get(self, key).expect("no entry found for key")
    }
}

impl<K: PartialEq, V, const N: usize> From<[(K, V); N]> for HashMap<K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: PartialEq, V> Extend<(K, V)> for HashMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        self.insert_each(entries);
    }
}

impl<K: PartialEq, V> IntoIterator for HashMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<(K, V)>;

    fn into_iter(mut self) -> Self::IntoIter {
        Table::drain(&mut self)
    }
}

impl<'a, K: PartialEq, V> IntoIterator for &'a HashMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = View<(&'a K, &'a V)>;

    fn into_iter(self) -> Self::IntoIter {
        Table::iter(self)
    }
}
