//! The entries of both kinds of map.

use super::table::Entries;
use crate::kernel::{self, Type};

pub enum Entry<'a, K, V> {
    Occupied(OccupiedEntry<'a, K, V>),
    Vacant(VacantEntry<'a, K, V>),
}

impl<'a, K, V> Entry<'a, K, V> {
    pub fn key(&self) -> &K {
        match self {
            Entry::Occupied(entry) => entry.key(),
            Entry::Vacant(entry) => entry.key(),
        }
    }

    pub fn or_insert(self, value: V) -> &'a mut V {
        match self {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(value),
        }
    }

    pub fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
        match self {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(make()),
        }
    }

    pub fn or_insert_with_key(self, make: impl FnOnce(&K) -> V) -> &'a mut V {
        match self {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let value = make(&entry.key);
                entry.insert(value)
            }
        }
    }

    pub fn or_default(self) -> &'a mut V {
        match self {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let value = kernel::default_of(entry.ty);
                entry.insert(value)
            }
        }
    }

    pub fn and_modify(mut self, change: impl FnOnce(&mut V)) -> Self {
        if let Entry::Occupied(entry) = &mut self {
            change(entry.get_mut());
        }
        self
    }
}

pub struct OccupiedEntry<'a, K, V> {
    pub entries: &'a mut Entries<K, V>,
    pub index: usize,
}

impl<'a, K, V> OccupiedEntry<'a, K, V> {
    pub fn key(&self) -> &K {
        &self.entries.list[self.index].0
    }

    pub fn get(&self) -> &V {
        &self.entries.list[self.index].1
    }

    pub fn get_mut(&mut self) -> &mut V {
        &mut self.entries.list[self.index].1
    }

    pub fn into_mut(self) -> &'a mut V {
        &mut self.entries.list[self.index].1
    }

    pub fn insert(&mut self, value: V) -> V {
        kernel::replace(self.get_mut(), value)
    }

    pub fn remove(self) -> V {
        self.entries.take_entry(self.index).1
    }

    pub fn remove_entry(self) -> (K, V) {
        self.entries.take_entry(self.index)
    }
}

pub struct VacantEntry<'a, K, V> {
    pub entries: &'a mut Entries<K, V>,
    pub index: usize,
    pub key: K,
    /// The type of the map's values.
    pub ty: Type,
}

impl<'a, K, V> VacantEntry<'a, K, V> {
    pub fn key(&self) -> &K {
        &self.key
    }

    pub fn into_key(self) -> K {
        self.key
    }

    pub fn insert(self, value: V) -> &'a mut V {
        self.entries.add_entry(self.index, self.key, value);
        &mut self.entries.list[self.index].1
    }
}
