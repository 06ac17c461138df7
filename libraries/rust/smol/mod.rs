//! smol 2.0.2, and the crates that it is made of.

#![allow(clippy::manual_is_multiple_of, clippy::redundant_pattern_matching, clippy::while_immutable_condition)]

pub mod blocking;
pub mod channel;
pub mod event;
pub mod executor;
pub mod future;
pub mod lock;
pub mod queue;
pub mod stream;
pub mod task;
pub mod timer;

pub use self::blocking::{block_on, unblock};
pub use self::executor::{Executor, LocalExecutor, spawn};
pub use self::task::{FallibleTask, Task};
pub use self::timer::Timer;

pub mod prelude {
    pub use crate::smol::future::{Future, FutureExt};
    pub use crate::smol::stream::{Stream, StreamExt};
}
