//! `std::collections`.

// To the machine, shared and unique references are one.
#![allow(clippy::mut_from_ref)]

pub mod binary_heap;
pub mod btree_map;
pub mod btree_set;
mod entry;
pub mod hash_map;
pub mod hash_set;
pub mod set;
pub mod table;
pub mod vec_deque;
mod view;

pub use binary_heap::BinaryHeap;
pub use btree_map::BTreeMap;
pub use btree_set::BTreeSet;
pub use hash_map::HashMap;
pub use hash_set::HashSet;
pub use vec_deque::VecDeque;
