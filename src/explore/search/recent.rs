//! A small cache before a large map, whose entries the table of states would push out of the processor's caches.

const ENTRIES: usize = 1 << 12;
/// A map with no more entries than this needs no cache.
const SMALL_MAP: usize = 256;

/// It keeps one entry for each hash, so a look is a single load.
pub struct Recent<V> {
    entries: Vec<Option<((u32, u32), V)>>,
}

impl<V> Default for Recent<V> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<V: Copy> Recent<V> {
    #[inline(always)]
    fn place(&self, key: (u32, u32)) -> usize {
        let hash = key.0.wrapping_mul(0x9e37_79b1) ^ key.1.wrapping_mul(0x85eb_ca6b);
        ((u64::from(hash) * self.entries.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: (u32, u32)) -> Option<&V> {
        self.entries.get(self.place(key))?.as_ref().filter(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// Keeps an entry of a map that has so many.
    #[inline]
    pub fn put(&mut self, key: (u32, u32), value: V, among: usize) {
        if self.entries.is_empty() && among > SMALL_MAP {
            self.entries.resize(ENTRIES, None);
        }
        let place = self.place(key);
        self.entries.get_mut(place).into_iter().for_each(|entry| *entry = Some((key, value)));
    }
}
