//! Wakers, and the traits that spawn.

use std::fmt::{self, Debug, Display, Formatter};
use std::sync::Arc;
use std::task::Wake;
pub use std::task::{Context, Poll, Waker};

use crate::futures::future::remote::{RemoteHandle, remote_handle};
use crate::kernel;
use crate::standard::task::wake_slot;

pub fn noop_waker() -> Waker {
    Waker::noop().clone()
}

pub fn noop_waker_ref() -> &'static Waker {
    Waker::noop()
}

pub trait ArcWake: Sized {
    fn wake(self: Arc<Self>) {
        relay_by_ref(&*self, &self);
    }

    fn wake_by_ref(arc_self: &Arc<Self>);
}

struct Relay<W> {
    target: Arc<W>,
}

impl<W: ArcWake> Wake for Relay<W> {
    fn wake(self: Arc<Self>) {
        ArcWake::wake(Arc::clone(&self.target));
    }

    fn wake_by_ref(self: &Arc<Self>) {
        relay_by_ref(&*self.target, &self.target);
    }
}

/// `ArcWake::wake_by_ref` has no `self` to be found by, so the first argument says what `W` is.
fn relay_by_ref<W: ArcWake>(_target: &W, arc: &Arc<W>) {
    W::wake_by_ref(arc);
}

pub fn waker<W: ArcWake + Send + Sync + 'static>(target: Arc<W>) -> Waker {
    Waker::from(Arc::new(Relay { target }))
}

pub struct WakerRef(Waker);

pub fn waker_ref<W: ArcWake + Send + Sync + 'static>(target: &Arc<W>) -> WakerRef {
    WakerRef(waker(Arc::clone(target)))
}

impl std::ops::Deref for WakerRef {
    type Target = Waker;

    fn deref(&self) -> &Waker {
        &self.0
    }
}

#[derive(Default)]
pub struct AtomicWaker {
    waker: Option<Waker>,
}

impl AtomicWaker {
    pub fn new() -> Self {
        AtomicWaker { waker: None }
    }

    pub fn register(&self, waker: &Waker) {
        kernel::turn();
        drop(kernel::replace(&mut kernel::unlock(self).waker, Some(waker.clone())));
    }

    pub fn wake(&self) {
        kernel::turn();
        wake_slot(&mut kernel::unlock(self).waker);
    }

    pub fn take(&self) -> Option<Waker> {
        kernel::turn();
        kernel::replace(&mut kernel::unlock(self).waker, None)
    }
}

impl Debug for AtomicWaker {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("AtomicWaker")
    }
}

pub struct SpawnError;

impl SpawnError {
    pub fn is_shutdown(&self) -> bool {
        true
    }
}

impl Debug for SpawnError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SpawnError").field(&"shutdown").finish()
    }
}

impl Display for SpawnError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Executor is shutdown")
    }
}

impl std::error::Error for SpawnError {}

/// One trait stands for both, as the only spawner is a local one.
pub trait SpawnExt {
    fn spawn_local<F: Future>(&self, future: F) -> Result<(), SpawnError>;

    fn spawn<F: Future>(&self, future: F) -> Result<(), SpawnError> {
        SpawnExt::spawn_local(self, future)
    }

    fn spawn_local_with_handle<F: Future>(&self, future: F) -> Result<RemoteHandle<F::Output>, SpawnError> {
        let (remote, handle) = remote_handle(future);
        SpawnExt::spawn_local(self, remote)?;
        Ok(handle)
    }

    fn spawn_with_handle<F: Future>(&self, future: F) -> Result<RemoteHandle<F::Output>, SpawnError> {
        SpawnExt::spawn_local_with_handle(self, future)
    }
}

pub use self::SpawnExt as LocalSpawnExt;
