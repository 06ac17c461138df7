//! The lists that futures and smol keep their waiters in.

use crate::kernel::{self, Shared};

/// Takes a node out of a list, if it is there.
pub fn unlist<T>(list: &mut Vec<Shared<T>>, node: Shared<T>) {
    let mut index = 0;
    while index < kernel::len(list) {
        if kernel::same(&*list[index], &*node) {
            kernel::remove(list, index);
            return;
        }
        index += 1;
    }
}

pub fn shift<T>(list: &mut Vec<T>) -> Option<T> {
    if kernel::len(list) == 0 { None } else { Some(kernel::remove(list, 0)) }
}

/// Mirrors the slab crate, whose reuse of the last freed key decides who is woken or dropped first.
pub struct Slab<T> {
    pub slots: Vec<Option<T>>,
    vacant: Vec<usize>,
}

impl<T> Slab<T> {
    pub fn unoccupied() -> Self {
        Slab { slots: Vec::new(), vacant: Vec::new() }
    }

    pub fn occupy(&mut self, value: T) -> usize {
        let vacant = kernel::len(&self.vacant);
        if vacant == 0 {
            kernel::push(&mut self.slots, Some(value));
            return kernel::len(&self.slots) - 1;
        }
        let key = kernel::remove(&mut self.vacant, vacant - 1);
        self.slots[key] = Some(value);
        key
    }

    pub fn vacate(&mut self, key: usize) -> Option<T> {
        let value = kernel::replace(&mut self.slots[key], None);
        kernel::push(&mut self.vacant, key);
        // A last slot that would be reused last is as good as none.
        while kernel::len(&self.vacant) > 0 && self.vacant[0] + 1 == kernel::len(&self.slots) {
            let last = kernel::remove(&mut self.vacant, 0);
            kernel::remove(&mut self.slots, last);
        }
        value
    }

    pub fn is_occupied(&self) -> bool {
        kernel::len(&self.slots) > kernel::len(&self.vacant)
    }
}
