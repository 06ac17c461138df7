//! `LocalPoolHandle`: threads that each have a runtime of their own, for tasks that may not move between threads.

use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;

use crate::futures::future::{AbortHandle, Abortable};
use crate::kernel::{self, Shared};
use crate::standard::thread;
use crate::tokio::runtime::{Builder, Handle};
use crate::tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use crate::tokio::sync::oneshot;
use crate::tokio::task::{JoinHandle, spawn_local, yield_now};

type Errand = Box<dyn FnOnce()>;

struct Worker {
    runtime: Handle,
    errands: UnboundedSender<Errand>,
    /// How many of its tasks have not ended.
    load: Shared<usize>,
}

fn start_worker() -> Worker {
    let ((errands, inbox), load) = (unbounded_channel(), kernel::share(0usize));
    let (mut runtime, started) = (kernel::share(None), kernel::gate());
    thread::spawn(move || {
        let Ok(own) = Builder::new_current_thread().enable_all().build_local(()) else { unreachable!() };
        *runtime = Some(Clone::clone(own.handle()));
        kernel::open_gate(started);
        own.block_on(run_errands(inbox));
        // Tasks get more turns for as long as each turn ends one.
        let mut before = usize::MAX;
        while before != *load {
            before = *load;
            own.block_on(yield_now());
        }
    });
    kernel::block_at(started);
    let Some(runtime) = kernel::replace(kernel::open(runtime), None) else { unreachable!() };
    Worker { runtime, errands, load }
}

async fn run_errands(mut inbox: UnboundedReceiver<Errand>) {
    while let Some(errand) = inbox.recv().await {
        errand();
    }
}

/// Counts a task towards its worker's load.
struct Burden(Shared<usize>);

impl Drop for Burden {
    fn drop(&mut self) {
        kernel::turn();
        *kernel::open(self.0) -= 1;
    }
}

struct Leash(AbortHandle);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Worker {
    /// The handle is that of a second task, which has the worker make the first, and then waits for it.
    fn pin_task<F: Future + 'static>(&self, make: impl FnOnce() -> F + 'static) -> JoinHandle<F::Output> {
        *kernel::open(self.load) += 1;
        let (burden, errands) = (Burden(self.load), Clone::clone(&self.errands));
        self.runtime.spawn(async move {
            let (_burden, (handle, registration), (reply, replies)) =
                (burden, AbortHandle::new_pair(), oneshot::channel());
            let _leash = Leash(handle);
            let errand: Errand = Box::new(move || {
                if let Err(unwanted) =
                    reply.send(spawn_local(async move { Abortable::new(make(), registration).await }))
                {
                    unwanted.abort();
                }
            });
            let task = if errands.send(errand).is_ok() { replies.await.ok() } else { None };
            let Some(task) = task else { panic!("Worker failed to send join handle: channel closed") };
            match task.await {
                Ok(Ok(output)) => output,
                Err(error) if error.is_panic() => kernel::resume(error.into_panic()),
                _ => panic!("spawn_pinned task was canceled"),
            }
        })
    }
}

#[derive(Clone)]
pub struct LocalPoolHandle {
    workers: Arc<Vec<Worker>>,
}

impl LocalPoolHandle {
    #[allow(clippy::arc_with_non_send_sync)]
    pub fn new(size: usize) -> LocalPoolHandle {
        assert!(size > 0, "assertion failed: pool_size > 0");
        let mut workers = Vec::new();
        while kernel::len(&workers) < size {
            kernel::push(&mut workers, start_worker());
        }
        LocalPoolHandle { workers: Arc::new(workers) }
    }

    pub fn num_threads(&self) -> usize {
        self.workers.len()
    }

    pub fn spawn_pinned<F: Future + 'static>(&self, make: impl FnOnce() -> F + 'static) -> JoinHandle<F::Output> {
        let (mut least, mut lightest) = (usize::MAX, 0);
        for index in 0..self.num_threads() {
            kernel::turn();
            if *self.workers[index].load < least {
                (least, lightest) = (*self.workers[index].load, index);
            }
        }
        self.workers[lightest].pin_task(make)
    }

    pub fn spawn_pinned_by_idx<F: Future + 'static>(
        &self,
        make: impl FnOnce() -> F + 'static,
        index: usize,
    ) -> JoinHandle<F::Output> {
        kernel::turn();
        self.workers[index].pin_task(make)
    }
}

impl Debug for LocalPoolHandle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("LocalPoolHandle")
    }
}
