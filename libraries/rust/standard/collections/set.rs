//! What the two kinds of set have in common. Each is a map to `()`.

use super::table::Table;
use crate::kernel;
use crate::standard::iter::as_member;
use crate::standard::vec::IntoIter;

pub trait Set<T: 'static>: Sized {
    fn table(&self) -> &mut impl Table<T, ()>;

    fn len(&self) -> usize {
        Table::len(self.table())
    }

    fn is_empty(&self) -> bool {
        Table::len(self.table()) == 0
    }

    fn contains<Q: ?Sized>(&self, item: &Q) -> bool {
        Table::contains_key(self.table(), item)
    }

    fn get<Q: ?Sized>(&self, item: &Q) -> Option<&T> {
        Some(Table::get_key_value(self.table(), item)?.0)
    }

    fn insert(&mut self, item: T) -> bool {
        Table::insert(self.table(), item, ()).is_none()
    }

    fn remove<Q: ?Sized>(&mut self, item: &Q) -> bool {
        Table::remove_entry(self.table(), item).is_some()
    }

    fn take<Q: ?Sized>(&mut self, item: &Q) -> Option<T> {
        Some(Table::remove_entry(self.table(), item)?.0)
    }

    fn clear(&mut self) {
        Table::clear(self.table());
    }

    fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        Table::retain(self.table(), |item, _| keep(item));
    }

    fn iter(&self) -> IntoIter<&T> {
        IntoIter { items: Table::keys(self.table()).items }
    }

    fn drain(&mut self) -> IntoIter<T> {
        let mut items = vec![];
        for (item, _) in Table::drain(self.table()) {
            kernel::push(&mut items, item);
        }
        IntoIter { items }
    }

    fn is_subset(&self, other: &Self) -> bool {
        self.count_in(other) == Set::len(self)
    }

    fn is_superset(&self, other: &Self) -> bool {
        Set::is_subset(other, self)
    }

    fn is_disjoint(&self, other: &Self) -> bool {
        self.count_in(other) == 0
    }

    fn difference(&self, other: &Self) -> IntoIter<&T> {
        self.sifted_by(other, false)
    }

    /// The items that another set has too, or those that it lacks.
    fn sifted_by(&self, other: &Self, shared: bool) -> IntoIter<&T> {
        let mut found = Set::iter(self);
        found.items.retain(|item| Set::contains(other, *item) == shared);
        found
    }

    /// How many of the items another set has too. It needs no order to be chosen.
    fn count_in(&self, other: &Self) -> usize {
        let mut count = 0usize;
        for (item, _) in &self.table().stored().list {
            if Set::contains(other, item) {
                count += 1;
            }
        }
        count
    }

    /// `Extend`, whose items may be references to copy.
    fn insert_each(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            let item = as_member(item, self.table().stored().list.first().map(|entry| &entry.0));
            Set::insert(self, item);
        }
    }
}
