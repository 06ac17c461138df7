//! A state in twelve bytes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::interner::Interner;

const WORLD_BITS: u32 = 24;
const LOCAL_BITS: u32 = 72;
/// In place of a world, says that the rest of the key is the number of a list that did not fit.
const SPILLED: u32 = (1 << WORLD_BITS) - 2;

/// The number of a state's world and those of its threads' locals, side by side. Two states have the same key only if
/// they are the same: this is no hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    /// Never all ones, since no world has the number for that.
    pub(super) low: u64,
    pub(super) high: u32,
}

/// What the numbers in keys stand for. The threads of a search share it.
#[derive(Clone, Default)]
pub struct Numbering(Arc<Mutex<Numbered>>);

#[derive(Default)]
pub struct Numbered {
    pub worlds: Interner<u8>,
    pub locals: Interner<u8>,
    spilled: Interner<u32>,
}

impl Numbered {
    pub fn bytes(&self) -> usize {
        self.worlds.bytes() + self.locals.bytes() + self.spilled.bytes()
    }
}

impl Numbering {
    pub fn lock(&self) -> MutexGuard<'_, Numbered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> usize {
        self.lock().bytes()
    }

    #[inline(always)]
    pub fn key(&self, world: u32, locals: &[u32]) -> Key {
        let width = width(locals.len());
        let (bits, any) =
            locals.iter().rfold((0, 0), |(bits, any), &local| (bits << width | u128::from(local), any | local));
        let fits = world < SPILLED && u64::from(any) >> width == 0;
        let bits = if fits { bits << WORLD_BITS | u128::from(world) } else { self.spill(world, locals) };
        Key { low: bits as u64, high: (bits >> 64) as u32 }
    }

    #[cold]
    fn spill(&self, world: u32, locals: &[u32]) -> u128 {
        u128::from(self.lock().spilled.intern(&[&[world], locals].concat())) << WORLD_BITS | u128::from(SPILLED)
    }

    /// Gives a key's world, and puts its locals in `locals`. Only the world tells how many there are.
    #[inline(always)]
    pub fn open(&self, key: Key, threads: impl FnOnce(u32) -> usize, locals: &mut Vec<u32>) -> u32 {
        let (world, mut bits) =
            (key.low as u32 % (1 << WORLD_BITS), (u128::from(key.high) << 64 | u128::from(key.low)) >> WORLD_BITS);
        locals.clear();
        if world == SPILLED {
            locals.extend_from_slice(self.lock().spilled.get(bits as u32));
            return locals.remove(0);
        }
        let count = threads(world);
        let width = width(count);
        for _ in 0..count {
            locals.push((bits as u64 % (1 << width)) as u32);
            bits >>= width;
        }
        world
    }
}

/// How many bits each of so many locals gets.
#[inline]
fn width(locals: usize) -> u32 {
    // Looking it up is quicker than dividing.
    const WIDTHS: [u8; LOCAL_BITS as usize + 1] = {
        let (mut widths, mut locals) = ([u32::BITS as u8; LOCAL_BITS as usize + 1], 3);
        while locals < widths.len() {
            widths[locals] = (LOCAL_BITS as usize / locals) as u8;
            locals += 1;
        }
        widths
    };
    WIDTHS.get(locals).map_or(0, |&width| u32::from(width % 64))
}

impl Key {
    #[inline]
    pub(super) fn hash(self) -> u64 {
        let product =
            u128::from(self.low ^ 0x9e37_79b9_7f4a_7c15) * u128::from(u64::from(self.high) ^ 0xd6e8_feb8_6659_fd93);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xff51_afd7_ed55_8ccd)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_open_to_what_they_were_made_of_whether_or_not_that_fits() {
        let (numbering, mut opened, mut keys) = (Numbering::default(), Vec::new(), Vec::new());
        for world in [0, 7, SPILLED - 1, SPILLED, u32::MAX] {
            for largest in [1, 63, 64, 1 << 14, u32::MAX] {
                for count in [1, 2, 5, 12, 73] {
                    let locals: Vec<u32> = (0..count).map(|slot| largest - slot % 2).collect();
                    let key = numbering.key(world, &locals);
                    assert_eq!((numbering.open(key, |_| locals.len(), &mut opened), &opened), (world, &locals));
                    keys.push(key);
                }
            }
        }
        assert!(keys.iter().all(|key| key.low != u64::MAX));
    }
}
