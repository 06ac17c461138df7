//! Futures, and what combines them.

pub mod abort;
pub mod adapters;
pub mod ext;
pub mod join;
pub mod optional;
pub mod remote;
pub mod select;
pub mod shared;
pub mod sources;

pub use std::future::{Future, poll_fn};
use std::pin::Pin;

pub use self::abort::{AbortHandle, AbortRegistration, Abortable, Aborted, abortable};
pub use self::adapters::{CatchUnwind, Flatten, Fuse, Map};
pub use self::ext::{FutureExt, TryFutureExt};
pub use self::join::{Join, JoinAll, TryJoinAll, join, join_all, join3, join4, join5};
pub use self::join::{try_join, try_join_all, try_join3, try_join4, try_join5};
pub use self::optional::{MaybeDone, OptionFuture, maybe_done, poll_immediate};
pub use self::remote::RemoteHandle;
pub use self::select::{Either, Select, SelectAll, select, select_all, select_ok};
pub use self::shared::Shared;
pub use self::sources::{Lazy, Pending, Ready, err, lazy, ok, pending, ready};
use crate::kernel;
pub use std::future::Future as TryFuture;

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;
pub type LocalBoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub trait FusedFuture: Future {
    fn is_terminated(&self) -> bool;
}

impl<F: FusedFuture + Unpin + ?Sized> FusedFuture for &mut F {
    fn is_terminated(&self) -> bool {
        FusedFuture::is_terminated(&**self)
    }
}

impl<F: FusedFuture + Unpin + ?Sized> FusedFuture for Box<F> {
    fn is_terminated(&self) -> bool {
        FusedFuture::is_terminated(&**self)
    }
}

impl<F: FusedFuture + ?Sized> FusedFuture for Pin<&mut F> {
    fn is_terminated(&self) -> bool {
        FusedFuture::is_terminated(&**self)
    }
}

impl<F: FusedFuture + ?Sized> FusedFuture for Pin<Box<F>> {
    fn is_terminated(&self) -> bool {
        FusedFuture::is_terminated(&**self)
    }
}

/// `Pin::new` for what is not `Unpin`.
pub fn pinned<T: ?Sized>(place: &mut T) -> Pin<&mut T> {
    kernel::cast(Pin::new(kernel::cast::<_, &mut ()>(place)))
}

/// Calls a closure and uses it up, as the machine only does to a parameter.
pub fn call_once<A, B>(f: impl FnOnce(A) -> B, argument: A) -> B {
    f(argument)
}
