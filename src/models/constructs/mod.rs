//! The everyday constructs. Each choice means what one runtime's idiom does, or what several share.

pub mod channel;
pub mod line;
pub mod lock;
pub mod signals;
pub mod yielding;
