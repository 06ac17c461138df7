//! futures 0.3.34.

#![allow(clippy::redundant_pattern_matching)]

pub mod channel;
pub mod executor;
pub mod future;
pub mod lists;
pub mod lock;
pub mod macros;
pub mod sink;
pub mod stream;
pub mod task;

pub use self::future::{Future, FutureExt, TryFuture, TryFutureExt};
pub use self::sink::{Sink, SinkExt};
pub use self::stream::{Stream, StreamExt, TryStream, TryStreamExt};

pub mod prelude {
    pub use crate::futures::future::{Future, FutureExt, TryFuture, TryFutureExt};
    pub use crate::futures::sink::{Sink, SinkExt};
    pub use crate::futures::stream::{Stream, StreamExt, TryStream, TryStreamExt};
    pub use crate::futures::{future, sink, stream};
}
