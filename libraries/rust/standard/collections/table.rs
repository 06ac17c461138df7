//! What the two kinds of map have in common.

use super::entry::{Entry, OccupiedEntry, VacantEntry};
use super::view::View;
use crate::kernel::{self, Type};
use crate::standard::vec::IntoIter;

/// A map's entries. They never move while it is shared, since references lead to them.
#[derive(Clone)]
pub struct Entries<K, V> {
    pub list: Vec<(K, V)>,
    /// The order of visits, as indices, once a `HashMap` has chosen one. Otherwise it is empty.
    pub order: Vec<usize>,
}

impl<K, V> Entries<K, V> {
    pub fn none() -> Self {
        Entries { list: vec![], order: vec![] }
    }

    pub fn add_entry(&mut self, index: usize, key: K, value: V) {
        kernel::insert(&mut self.list, index, (key, value));
        self.order = vec![];
    }

    pub fn take_entry(&mut self, index: usize) -> (K, V) {
        let mut order = vec![];
        for turn in 0..kernel::len(&self.order) {
            let other = self.order[turn];
            if other != index {
                kernel::push(&mut order, if other > index { other - 1 } else { other });
            }
        }
        self.order = if kernel::len(&order) > 1 { order } else { vec![] };
        kernel::remove(&mut self.list, index)
    }

    fn visited_at(&self, turn: usize) -> &mut (K, V) {
        kernel::item(&self.list, if kernel::len(&self.order) == 0 { turn } else { self.order[turn] })
    }

    /// Puts the list itself in the order of visits, which stays chosen.
    pub fn line_up(&mut self) {
        if kernel::len(&self.order) == 0 {
            return;
        }
        let mut list = vec![];
        for turn in 0..kernel::len(&self.list) {
            kernel::push(&mut list, kernel::take(self.visited_at(turn)));
            self.order[turn] = turn;
        }
        self.list = list;
    }
}

pub trait Table<K, V>: Sized {
    fn stored(&self) -> &mut Entries<K, V>;

    /// The same, with the order of visits decided.
    fn ordered(&self) -> &mut Entries<K, V>;

    /// Where a key is in the list, or else where it would go.
    fn index_of<Q: ?Sized>(&self, key: &Q) -> Result<usize, usize>;

    /// The type that the file gives the values.
    fn declared_type(&self) -> Type;

    /// Failing that, the type of one of them.
    fn value_type(&self) -> Type {
        let (declared, list) = (self.declared_type(), &self.stored().list);
        if kernel::is_known(declared) || kernel::len(list) == 0 { declared } else { kernel::type_of(&list[0].1) }
    }

    fn len(&self) -> usize {
        kernel::len(&self.stored().list)
    }

    fn is_empty(&self) -> bool {
        kernel::len(&self.stored().list) == 0
    }

    fn contains_key<Q: ?Sized>(&self, key: &Q) -> bool {
        matches!(self.index_of(key), Ok(_))
    }

    fn get<'a, Q: ?Sized>(&'a self, key: &Q) -> Option<&'a V>
    where
        K: 'a,
    {
        if let Ok(index) = self.index_of(key) { Some(&self.stored().list[index].1) } else { None }
    }

    fn get_mut<'a, Q: ?Sized>(&'a mut self, key: &Q) -> Option<&'a V>
    where
        K: 'a,
    {
        Table::get(self, key)
    }

    fn get_key_value<Q: ?Sized>(&self, key: &Q) -> Option<(&K, &V)> {
        let Ok(index) = self.index_of(key) else { return None };
        let (key, value) = &self.stored().list[index];
        Some((key, value))
    }

    fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.index_of(&key) {
            Ok(index) => Some(kernel::replace(&mut self.stored().list[index].1, value)),
            Err(index) => {
                self.stored().add_entry(index, key, value);
                None
            }
        }
    }

    fn remove<Q: ?Sized>(&mut self, key: &Q) -> Option<V> {
        Some(Table::remove_entry(self, key)?.1)
    }

    fn remove_entry<Q: ?Sized>(&mut self, key: &Q) -> Option<(K, V)> {
        if let Ok(index) = self.index_of(key) { Some(self.stored().take_entry(index)) } else { None }
    }

    fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        match self.index_of(&key) {
            Ok(index) => Entry::Occupied(OccupiedEntry { entries: self.stored(), index }),
            Err(index) => Entry::Vacant(VacantEntry { entries: self.stored(), index, key, ty: self.value_type() }),
        }
    }

    fn clear(&mut self) {
        if Table::len(self) > 1 && !kernel::is_inert(&self.stored().list) {
            self.ordered().line_up();
        }
        kernel::replace(self.stored(), Entries::none());
    }

    fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        let entries = self.ordered();
        entries.line_up();
        let mut index = 0usize;
        while index < kernel::len(&entries.list) {
            let (key, value) = &mut entries.list[index];
            if keep(key, value) {
                index += 1;
            } else {
                entries.take_entry(index);
            }
        }
    }

    fn iter(&self) -> View<(&K, &V)> {
        View { items: visit(self.ordered(), |(key, value)| (key, value)) }
    }

    fn iter_mut(&mut self) -> View<(&K, &V)> {
        Table::iter(self)
    }

    fn keys<'a>(&'a self) -> View<&'a K>
    where
        V: 'a,
    {
        View { items: visit(self.ordered(), |entry| &entry.0) }
    }

    fn values<'a>(&'a self) -> View<&'a V>
    where
        K: 'a,
    {
        View { items: visit(self.ordered(), |entry| &entry.1) }
    }

    fn values_mut<'a>(&'a mut self) -> View<&'a V>
    where
        K: 'a,
    {
        Table::values(self)
    }

    fn drain(&mut self) -> IntoIter<(K, V)> {
        self.ordered().line_up();
        IntoIter { items: kernel::replace(self.stored(), Entries::none()).list }
    }

    fn into_keys(mut self) -> impl Iterator<Item = K> {
        Table::drain(&mut self).map(|entry| entry.0)
    }

    fn into_values(mut self) -> impl Iterator<Item = V> {
        Table::drain(&mut self).map(|entry| entry.1)
    }

    /// `Extend`, whose items may be pairs of references to copy.
    fn insert_each(&mut self, entries: impl IntoIterator<Item = (K, V)>) {
        for (key, value) in entries {
            let like = self.stored().list.first();
            let key = crate::standard::iter::as_member(key, like.map(|entry| &entry.0));
            let value = crate::standard::iter::as_member(value, like.map(|entry| &entry.1));
            Table::insert(self, key, value);
        }
    }
}

fn visit<'a, K, V, T>(entries: &'a Entries<K, V>, view: impl Fn(&'a (K, V)) -> T) -> Vec<T> {
    let mut items = vec![];
    for turn in 0..kernel::len(&entries.list) {
        kernel::push(&mut items, view(entries.visited_at(turn)));
    }
    items
}
