//! `Semaphore`, and one type for its borrowed and owned permits.

use super::guard::{Origin, origin_of};
use super::permits::{self, AcquireError, Claim, Permits, TryAcquireError, claimed, permits_of, try_claim};
use crate::kernel::{self, Erased, Shared};
use crate::tokio::runtime::block_outside;
use std::fmt;
use std::sync::Arc;

pub struct Semaphore {
    pool: Shared<Permits>,
}

impl Semaphore {
    pub const MAX_PERMITS: usize = permits::MAX_PERMITS;

    pub fn new(count: usize) -> Semaphore {
        Semaphore { pool: permits_of("semaphore", count) }
    }

    pub fn const_new(count: usize) -> Semaphore {
        assert!(count <= permits::MAX_PERMITS, "assertion failed: permits <= Self::MAX_PERMITS");
        Semaphore::new(count)
    }

    pub fn available_permits(&self) -> usize {
        kernel::turn();
        self.pool.free
    }

    pub fn add_permits(&self, count: usize) {
        kernel::turn();
        kernel::open(self.pool).hand_out(count);
    }

    pub fn forget_permits(&self, count: usize) -> usize {
        kernel::turn();
        let pool = kernel::open(self.pool);
        let forgotten = if count < pool.free { count } else { pool.free };
        pool.free -= forgotten;
        forgotten
    }

    pub fn close(&self) {
        kernel::turn();
        kernel::open(self.pool).shut();
    }

    pub fn is_closed(&self) -> bool {
        kernel::turn();
        self.pool.closed
    }

    pub fn acquire(&self) -> impl Future<Output = Result<SemaphorePermit, AcquireError>> {
        self.acquire_many(1)
    }

    pub async fn acquire_many(&self, count: u32) -> Result<SemaphorePermit, AcquireError> {
        if !permits::acquire(self.pool, count as usize).await {
            return Err(AcquireError(()));
        }
        Ok(SemaphorePermit { claim: claimed(self.pool, count as usize), origin: Origin::Borrowed(kernel::cast(self)) })
    }

    pub fn acquire_owned(self: Arc<Self>) -> impl Future<Output = Result<SemaphorePermit, AcquireError>> {
        Semaphore::acquire_many_owned(self, 1)
    }

    pub async fn acquire_many_owned(self: Arc<Self>, count: u32) -> Result<SemaphorePermit, AcquireError> {
        let permit = self.acquire_many(count).await?;
        Ok(SemaphorePermit { claim: permit.claim, origin: Origin::Owned(self) })
    }

    pub fn try_acquire(&self) -> Result<SemaphorePermit, TryAcquireError> {
        self.try_acquire_many(1)
    }

    pub fn try_acquire_many(&self, count: u32) -> Result<SemaphorePermit, TryAcquireError> {
        let claim = try_claim(self.pool, count as usize)?;
        Ok(SemaphorePermit { claim, origin: Origin::Borrowed(kernel::cast(self)) })
    }

    pub fn try_acquire_owned(self: Arc<Self>) -> Result<SemaphorePermit, TryAcquireError> {
        Semaphore::try_acquire_many_owned(self, 1)
    }

    pub fn try_acquire_many_owned(self: Arc<Self>, count: u32) -> Result<SemaphorePermit, TryAcquireError> {
        let permit = self.try_acquire_many(count)?;
        Ok(SemaphorePermit { claim: permit.claim, origin: Origin::Owned(self) })
    }

    pub fn blocking_acquire(&self) -> Result<SemaphorePermit, AcquireError> {
        block_outside(self.acquire_many(1))
    }

    pub fn blocking_acquire_many(&self, count: u32) -> Result<SemaphorePermit, AcquireError> {
        block_outside(self.acquire_many(count))
    }

    pub fn blocking_acquire_owned(self: Arc<Self>) -> Result<SemaphorePermit, AcquireError> {
        block_outside(Semaphore::acquire_many_owned(self, 1))
    }

    pub fn blocking_acquire_many_owned(self: Arc<Self>, count: u32) -> Result<SemaphorePermit, AcquireError> {
        block_outside(Semaphore::acquire_many_owned(self, count))
    }
}

/// What the real `Debug` shows of the batch semaphore.
struct Available(usize);

impl fmt::Debug for Available {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Semaphore").field("permits", &self.0).finish()
    }
}

impl fmt::Debug for Semaphore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Semaphore").field("ll_sem", &Available(self.available_permits())).finish()
    }
}

pub struct SemaphorePermit {
    claim: Claim,
    origin: Origin<Semaphore>,
}

impl SemaphorePermit {
    pub fn forget(mut self) {
        self.claim.count = 0;
    }

    pub fn merge(&mut self, mut other: SemaphorePermit) {
        let is_same = kernel::same(kernel::open(self.claim.holds), kernel::open(other.claim.holds));
        assert!(is_same, "merging permits from different semaphore instances");
        self.claim.count += other.claim.count;
        other.claim.count = 0;
    }

    pub fn split(&mut self, count: usize) -> Option<SemaphorePermit> {
        if count > self.claim.count {
            return None;
        }
        self.claim.count -= count;
        let origin = match &self.origin {
            Origin::Borrowed(semaphore) => Origin::Borrowed(*semaphore),
            Origin::Owned(semaphore) => Origin::Owned(Clone::clone(semaphore)),
        };
        Some(SemaphorePermit { claim: Claim { holds: self.claim.holds, count }, origin })
    }

    pub fn semaphore(&self) -> &Erased {
        origin_of(&self.origin)
    }

    pub fn num_permits(&self) -> usize {
        self.claim.count
    }
}

impl fmt::Debug for SemaphorePermit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &self.origin {
            Origin::Borrowed(_) => "SemaphorePermit",
            Origin::Owned(_) => "OwnedSemaphorePermit",
        };
        let semaphore = Semaphore { pool: self.claim.holds };
        f.debug_struct(name).field("sem", &semaphore).field("permits", &self.claim.count).finish()
    }
}
