//! `tokio::sync`, as of tokio 1.55.

#![allow(clippy::should_implement_trait)]

mod barrier;
pub mod broadcast;
mod guard;
pub mod mpsc;
mod mutex;
mod notify;
mod once_cell;
pub mod oneshot;
mod permits;
mod rwlock;
mod semaphore;
mod set_once;
mod thread_lock;
pub mod waiters;
pub mod watch;

pub use barrier::{Barrier, BarrierWaitResult};
pub use guard::{
    Guard as MappedMutexGuard, Guard as MutexGuard, Guard as OwnedMappedMutexGuard, Guard as OwnedMutexGuard,
    Guard as OwnedRwLockMappedWriteGuard, Guard as OwnedRwLockReadGuard, Guard as RwLockMappedWriteGuard,
    Guard as RwLockReadGuard, TryLockError,
};
pub use mutex::Mutex;
pub use notify::Notify;
pub use once_cell::{OnceCell, SetError};
pub use permits::{AcquireError, TryAcquireError};
pub use rwlock::{RwLock, RwLockWriteGuard, RwLockWriteGuard as OwnedRwLockWriteGuard};
pub use semaphore::{Semaphore, SemaphorePermit, SemaphorePermit as OwnedSemaphorePermit};
pub use set_once::{SetOnce, SetOnceError};

pub mod futures {
    pub use super::notify::{Notified, Notified as OwnedNotified};
}
