//! Runtimes, their handles, and their end.

pub(crate) mod blocking;
mod builder;
pub(crate) mod context;
pub(crate) mod job;
pub(crate) mod pool;
pub(crate) mod scheduler;
pub(crate) mod single;

use std::fmt;
use std::future::Future;
use std::time::Duration;

pub use self::builder::Builder;
pub use self::context::{EnterGuard, block_outside};
use self::scheduler::{Core, Flavor};
use crate::kernel::{self, Shared};
pub use crate::tokio::task::Id;
use crate::tokio::task::JoinHandle;

pub struct Runtime {
    handle: Handle,
}

impl Runtime {
    pub fn new() -> std::io::Result<Runtime> {
        Builder::new_multi_thread().enable_all().build()
    }

    pub fn handle(&self) -> &Handle {
        &self.handle
    }

    pub fn enter(&self) -> EnterGuard {
        context::set_current(self.handle.core)
    }

    pub fn spawn<F: Future>(&self, future: F) -> JoinHandle<F::Output> {
        scheduler::spawn_on(self.handle.core, future)
    }

    pub fn spawn_blocking<F: FnOnce() -> T, T>(&self, work: F) -> JoinHandle<T> {
        blocking::spawn_on(self.handle.core, work)
    }

    pub fn block_on<F: Future>(&self, future: F) -> F::Output {
        let core = self.handle.core;
        match core.flavor {
            Flavor::Pool(pool) => pool.run_main(core, future),
            Flavor::Single(single) => single.run_main(core, future),
        }
    }

    pub fn shutdown_timeout(self, limit: Duration) {
        kernel::turn();
        if let Flavor::Pool(pool) = self.handle.core.flavor {
            pool.stop_tasks(self.handle.core);
        }
        blocking::close(self.handle.core, Some(limit.as_nanos()));
    }

    pub fn shutdown_background(self) {
        self.shutdown_timeout(Duration::from_nanos(0));
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        let core = self.handle.core;
        kernel::turn();
        match core.flavor {
            Flavor::Pool(pool) => pool.stop_tasks(core),
            Flavor::Single(single) => single.stop_tasks(core),
        }
        blocking::close(core, None);
    }
}

pub struct LocalRuntime {
    runtime: Runtime,
}

impl LocalRuntime {
    pub fn new() -> std::io::Result<LocalRuntime> {
        Builder::new_current_thread().enable_all().build_local(())
    }

    pub fn spawn_local<F: Future>(&self, future: F) -> JoinHandle<F::Output> {
        self.runtime.spawn(future)
    }
}

impl std::ops::Deref for LocalRuntime {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.runtime
    }
}

pub struct Handle {
    pub(crate) core: Shared<Core>,
}

impl Clone for Handle {
    fn clone(&self) -> Handle {
        Handle { core: self.core }
    }
}

impl Handle {
    pub fn current() -> Handle {
        Handle { core: context::current_core() }
    }

    pub fn try_current() -> Result<Handle, TryCurrentError> {
        match context::here().runtime {
            Some(core) => Ok(Handle { core }),
            None => Err(TryCurrentError { kind: NoContext }),
        }
    }

    pub fn enter(&self) -> EnterGuard {
        context::set_current(self.core)
    }

    pub fn spawn<F: Future>(&self, future: F) -> JoinHandle<F::Output> {
        scheduler::spawn_on(self.core, future)
    }

    pub fn spawn_blocking<F: FnOnce() -> T, T>(&self, work: F) -> JoinHandle<T> {
        blocking::spawn_on(self.core, work)
    }

    pub fn block_on<F: Future>(&self, future: F) -> F::Output {
        context::block_inside(self.core, future)
    }

    pub fn runtime_flavor(&self) -> RuntimeFlavor {
        if self.core.is_pool { RuntimeFlavor::MultiThread } else { RuntimeFlavor::CurrentThread }
    }

    pub fn id(&self) -> Id {
        Id { owner: kernel::cast(self.core) }
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner = if self.core.is_pool {
            Inner::MultiThread(Elided("multi"))
        } else {
            Inner::CurrentThread(Elided("current"))
        };
        f.debug_struct("Handle").field("inner", &inner).finish()
    }
}

#[derive(Debug)]
#[allow(dead_code)]
enum Inner {
    CurrentThread(Elided),
    MultiThread(Elided),
}

struct Elided(&'static str);

impl fmt::Debug for Elided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_thread::Handle {{ ... }}", self.0)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum RuntimeFlavor {
    CurrentThread,
    MultiThread,
}

#[derive(Debug)]
pub struct TryCurrentError {
    #[allow(dead_code)]
    kind: NoContext,
}

#[derive(Debug)]
struct NoContext;

impl TryCurrentError {
    pub fn is_missing_context(&self) -> bool {
        true
    }

    pub fn is_thread_local_destroyed(&self) -> bool {
        false
    }
}

impl fmt::Display for TryCurrentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(context::NO_RUNTIME)
    }
}

impl std::error::Error for TryCurrentError {}
