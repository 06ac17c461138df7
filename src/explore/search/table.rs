//! The table of visited states: sixteen bytes an entry, with keys compared whole. Threads share it without locks.

use std::iter::repeat_with;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Key;
use crate::explore::{Budget, Stop};

/// The table is in chunks, so that growing can use each old one again as soon as it is emptied.
const CHUNK: usize = 1 << 16;
const LARGE: usize = 16 * CHUNK;
const VACANT: u64 = u64::MAX;

/// Open addressing. An entry's place rises with its hash, so growing reads and writes in order.
#[derive(Default)]
pub struct Table {
    chunks: Vec<Box<[Entry]>>,
    capacity: usize,
    /// How many entries there are, as of the last time that each thread reported.
    pub len: AtomicUsize,
}

/// The low part of a key; then its high part, and the value.
#[repr(align(16))]
pub struct Entry(AtomicU64, AtomicU64);

impl Entry {
    #[inline]
    pub fn set(&self, key: Key, value: u32) {
        self.1.store(u64::from(key.high) << 32 | u64::from(value), Release);
    }

    /// The high part of the key and the value, once whoever claimed the entry has written them.
    #[inline]
    fn rest(&self) -> (u32, u32) {
        loop {
            match self.1.load(Acquire) {
                VACANT => std::hint::spin_loop(),
                rest => return ((rest >> 32) as u32, rest as u32),
            }
        }
    }
}

impl Table {
    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<Entry>()
    }

    /// How many more entries it can take before it should grow.
    pub fn room(&self) -> usize {
        (self.capacity / 5 * 4).saturating_sub(self.len.load(Relaxed))
    }

    #[inline]
    fn home(&self, key: Key) -> usize {
        ((u128::from(key.hash()) * self.capacity as u128) >> 64) as usize
    }

    #[inline]
    fn entry(&self, index: usize) -> &Entry {
        &self.chunks[index / CHUNK][index % CHUNK]
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        if index + 1 == self.capacity { 0 } else { index + 1 }
    }

    /// Starts fetching where a key would be, so that the cache miss overlaps with other work.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let home = std::ptr::from_ref(self.entry(self.home(key)));
        // A probe often runs on into the next cache line.
        for address in [home, home.wrapping_add(4)] {
            prefetch_address(address);
        }
    }

    /// The value of a key. If it has none, `new` is its value from now on. No value is `u32::MAX`.
    #[inline(always)]
    pub fn get(&self, key: Key, new: Option<u32>) -> Option<(&Entry, u32)> {
        let mut index = self.home(key);
        loop {
            let entry = self.entry(index);
            match entry.0.load(Relaxed) {
                VACANT => {
                    let value = new?;
                    if entry.0.compare_exchange(VACANT, key.low, Relaxed, Relaxed).is_ok() {
                        entry.set(key, value);
                        return None;
                    }
                    continue;
                }
                low if low == key.low => {
                    let (high, value) = entry.rest();
                    if high == key.high {
                        return Some((entry, value));
                    }
                }
                _ => {}
            }
            index = self.after(index);
        }
    }

    /// Gives a key a value, and says whether it had none.
    #[inline]
    pub fn set(&self, key: Key, value: u32) -> bool {
        self.get(key, Some(value)).map(|(entry, _)| entry.set(key, value)).is_none()
    }

    /// Grows by a quarter, or by more while it is too small for the waste to matter.
    ///
    /// That can take seconds. If the budget runs out meanwhile, the table is of no further use.
    pub fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        let wanted = match self.capacity {
            ..CHUNK => 4 * self.capacity.max(64),
            CHUNK..LARGE => 2 * self.capacity,
            _ => self.capacity / 4 * 5,
        };
        self.capacity = if wanted < CHUNK { wanted } else { wanted.next_multiple_of(CHUNK) };
        let (size, mut emptied) = (self.capacity.min(CHUNK), Vec::new());
        let vacant = || Entry(VACANT.into(), VACANT.into());
        let fresh = |emptied: &mut Vec<_>| emptied.pop().unwrap_or_else(|| repeat_with(vacant).take(size).collect());
        let unmade = repeat_with(Box::default).take(self.capacity / size).collect();
        for mut old in std::mem::replace(&mut self.chunks, unmade) {
            if old.len() == CHUNK {
                budget.in_time().inspect_err(|_| self.chunks.clear())?;
            }
            for entry in old.iter_mut().filter(|entry| entry.0.load(Relaxed) != VACANT) {
                let mut index = self.home(Key { low: *entry.0.get_mut(), high: entry.rest().0 });
                loop {
                    let chunk = &mut self.chunks[index / CHUNK];
                    if chunk.is_empty() {
                        *chunk = fresh(&mut emptied);
                    }
                    if *chunk[index % CHUNK].0.get_mut() == VACANT {
                        break std::mem::swap(&mut chunk[index % CHUNK], entry);
                    }
                    index = self.after(index);
                }
            }
            emptied.extend((old.len() == size).then_some(old));
        }
        self.chunks.iter_mut().filter(|chunk| chunk.is_empty()).for_each(|chunk| *chunk = fresh(&mut emptied));
        Ok(())
    }
}

#[inline(always)]
fn prefetch_address(_address: *const Entry) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint, which reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
