//! The table of visited states: sixteen bytes an entry, with keys compared whole.

use super::Key;

const SHARD_BITS: u32 = 8;

/// Open addressing, in shards that each grow by half, so that growing never needs much spare memory.
pub struct Table {
    shards: Vec<Shard>,
    len: usize,
    capacity: usize,
}

#[derive(Clone, Default)]
struct Shard {
    entries: Vec<Entry>,
    len: usize,
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Entry {
    key: Key,
    value: u32,
}

const VACANT: Entry = Entry { key: Key::VACANT, value: 0 };

impl Default for Table {
    fn default() -> Self {
        Self { shards: vec![Shard::default(); 1 << SHARD_BITS], len: 0, capacity: 0 }
    }
}

impl Table {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<Entry>()
    }

    /// Reads where a key would be. Doing so for several keys in a row lets their cache misses overlap.
    #[inline]
    pub fn warm(&self, key: Key) -> u32 {
        let hash = key.hash();
        let shard = &self.shards[shard_of(hash)];
        shard.entries.get(shard.home(hash)).map_or(0, |entry| entry.value)
    }

    pub fn get(&self, key: Key) -> Option<u32> {
        let shard = Some(&self.shards[shard_of(key.hash())]).filter(|shard| shard.len > 0)?;
        let entry = shard.entries[shard.find(key)];
        (entry.key == key).then_some(entry.value)
    }

    /// The value of a key, and whether the key was there. If it was not, it now is, with `value`.
    #[inline]
    pub fn get_or_insert(&mut self, key: Key, value: u32) -> (&mut u32, bool) {
        let shard = &mut self.shards[shard_of(key.hash())];
        if shard.len * 5 >= shard.entries.len() * 4 {
            self.capacity += shard.grow();
        }
        let index = shard.find(key);
        let entry = &mut shard.entries[index];
        let known = entry.key == key;
        if !known {
            *entry = Entry { key, value };
            shard.len += 1;
            self.len += 1;
        }
        (&mut entry.value, known)
    }
}

fn shard_of(hash: u64) -> usize {
    (hash >> (64 - SHARD_BITS)) as usize
}

impl Shard {
    fn home(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.entries.len() as u64) >> 32) as usize
    }

    /// Where a key is, or else where it belongs.
    #[inline]
    fn find(&self, key: Key) -> usize {
        let mut index = self.home(key.hash());
        while self.entries[index].key != key && self.entries[index].key != Key::VACANT {
            index = if index + 1 == self.entries.len() { 0 } else { index + 1 };
        }
        index
    }

    /// Gives how many entries were added.
    #[cold]
    fn grow(&mut self) -> usize {
        let capacity = (self.entries.len() * 3 / 2).max(8);
        let old = std::mem::replace(&mut self.entries, vec![VACANT; capacity]);
        for entry in old.iter().filter(|entry| entry.key != Key::VACANT) {
            let index = self.find(entry.key);
            self.entries[index] = *entry;
        }
        capacity - old.len()
    }
}
