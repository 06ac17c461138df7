//! async-lock. A guard's `Arc` form is the same type as its borrowed one, with the `Arc` in a field.

pub mod barrier;
pub mod mutex;
pub mod once_cell;
pub mod raw_rwlock;
pub mod rwlock;
pub mod semaphore;

pub use self::barrier::{Barrier, BarrierWaitResult};
pub use self::mutex::{Mutex, MutexGuard, MutexGuard as MutexGuardArc};
pub use self::once_cell::OnceCell;
pub use self::rwlock::RwLock;
pub use self::rwlock::{RwLockGuard as RwLockReadGuard, RwLockGuard as RwLockReadGuardArc};
pub use self::rwlock::{RwLockGuard as RwLockUpgradableReadGuard, RwLockGuard as RwLockUpgradableReadGuardArc};
pub use self::rwlock::{RwLockGuard as RwLockWriteGuard, RwLockGuard as RwLockWriteGuardArc};
pub use self::semaphore::{Semaphore, SemaphoreGuard, SemaphoreGuard as SemaphoreGuardArc};
