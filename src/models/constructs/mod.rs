//! The everyday constructs. Each choice means what one runtime's idiom does, or what several share.

pub mod all;
pub mod blocking;
pub mod borrow;
pub mod channel;
pub mod detach;
pub mod finally;
pub mod group;
pub mod line;
pub mod lock;
pub mod polling;
pub mod race;
pub mod shield;
pub mod signals;
pub mod tally;
pub mod work;
pub mod yielding;
