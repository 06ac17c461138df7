//! `block_on` and `LocalPool`.

use std::task::{Context, Poll};

use crate::futures::lists::shift;
use crate::futures::stream::{FuturesUnordered, Stream, poll_stream};
use crate::futures::task::{SpawnError, SpawnExt};
use crate::kernel::{self, Erased, Shared};
use crate::standard::task::{Wakes, waker_of};
use crate::standard::thread::Parker;

const LOCAL_KEY: usize = 2;

/// Mirrors `ThreadNotify` in local_pool.rs, which shares its token with `thread::park`.
struct Bell {
    parker: Shared<Parker>,
    has_rung: bool,
    is_entered: bool,
}

impl Wakes for Bell {
    fn wake_up(&mut self) {
        if !kernel::replace(&mut self.has_rung, true) {
            Wakes::wake_up(kernel::open(self.parker));
        }
    }
}

fn bell_of_thread() -> Shared<Bell> {
    let Some(thread) = kernel::thread() else { kernel::refuse("an executor inside a timer's waker", "") };
    if let Some(bell) = kernel::local(thread, LOCAL_KEY) {
        return bell;
    }
    let bell = kernel::share(Bell { parker: Parker::of_thread(), has_rung: false, is_entered: false });
    kernel::set_local(thread, LOCAL_KEY, Some(bell));
    bell
}

struct Entered(Shared<Bell>);

impl Drop for Entered {
    fn drop(&mut self) {
        self.0.is_entered = false;
    }
}

fn run_executor<T>(mut step: impl FnMut(&mut Context<'_>) -> Poll<T>) -> T {
    let mut bell = bell_of_thread();
    if kernel::replace(&mut bell.is_entered, true) {
        panic!("cannot execute `LocalPool` executor from within another executor: EnterError");
    }
    let _entered = Entered(bell);
    let waker = waker_of(bell);
    let mut cx = Context::from_waker(&waker);
    loop {
        if let Poll::Ready(output) = step(&mut cx) {
            return output;
        }
        if bell.has_rung {
            kernel::turn();
        }
        while !kernel::replace(&mut bell.has_rung, false) {
            bell.parker.sleep_until_woken();
        }
    }
}

pub fn block_on<F: Future>(mut future: F) -> F::Output {
    run_executor(|cx| kernel::poll(&mut future, cx))
}

pub struct BlockingStream<S>(S);

pub fn block_on_stream<S: Stream>(stream: S) -> BlockingStream<S> {
    BlockingStream(stream)
}

impl<S: Stream> Iterator for BlockingStream<S> {
    type Item = S::Item;

    fn next(&mut self) -> Option<S::Item> {
        run_executor(|cx| poll_stream(&mut self.0, cx))
    }
}

struct Incoming {
    futures: Vec<Erased>,
    is_open: bool,
}

pub struct LocalPool {
    running: FuturesUnordered<Erased>,
    incoming: Shared<Incoming>,
}

impl Default for LocalPool {
    fn default() -> Self {
        LocalPool::new()
    }
}

impl LocalPool {
    pub fn new() -> Self {
        let incoming = kernel::share(Incoming { futures: Vec::new(), is_open: true });
        LocalPool { running: FuturesUnordered::new(), incoming }
    }

    pub fn spawner(&self) -> LocalSpawner {
        LocalSpawner(self.incoming)
    }

    pub fn run(&mut self) {
        run_executor(|cx| self.advance_all(cx));
    }

    pub fn run_until<F: Future>(&mut self, mut future: F) -> F::Output {
        run_executor(|cx| {
            let result = kernel::poll(&mut future, cx);
            if let Poll::Pending = result {
                let _ = self.advance_all(cx);
            }
            result
        })
    }

    pub fn run_until_stalled(&mut self) {
        run_executor(|cx| match self.advance_all(cx) {
            Poll::Pending if bell_of_thread().has_rung => Poll::Pending,
            _ => Poll::Ready(()),
        });
    }

    pub fn try_run_one(&mut self) -> bool {
        run_executor(|cx| {
            loop {
                if let Poll::Ready(finished) = self.advance_one(cx) {
                    return Poll::Ready(finished.is_some());
                }
                if kernel::len(&self.incoming.futures) == 0 {
                    return if bell_of_thread().has_rung { Poll::Pending } else { Poll::Ready(false) };
                }
            }
        })
    }

    fn advance_one(&mut self, cx: &mut Context<'_>) -> Poll<Option<()>> {
        while let Some(future) = shift(&mut self.incoming.futures) {
            self.running.push(future);
        }
        self.running.poll_members(cx)
    }

    fn advance_all(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        loop {
            let result = self.advance_one(cx);
            if kernel::len(&self.incoming.futures) == 0 {
                match result {
                    Poll::Ready(Some(())) => {}
                    Poll::Ready(None) => return Poll::Ready(()),
                    Poll::Pending => return Poll::Pending,
                }
            }
        }
    }
}

impl Drop for LocalPool {
    fn drop(&mut self) {
        self.running.release_members();
        self.incoming.is_open = false;
        drop(kernel::replace(&mut self.incoming.futures, Vec::new()));
    }
}

pub struct LocalSpawner(Shared<Incoming>);

impl Clone for LocalSpawner {
    fn clone(&self) -> Self {
        LocalSpawner(self.0)
    }
}

impl SpawnExt for LocalSpawner {
    fn spawn_local<F: Future>(&self, future: F) -> Result<(), SpawnError> {
        if !self.0.is_open {
            return Err(SpawnError);
        }
        kernel::push(&mut kernel::open(self.0).futures, kernel::cast(future));
        Ok(())
    }
}
