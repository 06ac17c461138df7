//! From threads to futures and back: the two `block_on`s, and `unblock`.

use std::task::{Context, Poll};

use crate::kernel::{self, Shared};
use crate::smol::task::{Task, discard, handle_of, new_job, reported};
use crate::standard::task::waker_of;
use crate::standard::thread::{Parker, start};

const LOCAL_KEY: usize = 3;

/// Each `block_on` keeps a parker for its thread, so a waker from one call can wake the next.
struct Parkers {
    of_async_io: Option<Shared<Parker>>,
    of_futures_lite: Option<Shared<Parker>>,
}

fn parkers_of_thread() -> Shared<Parkers> {
    let Some(thread) = kernel::thread() else { kernel::refuse("an executor inside a timer's waker", "") };
    if let Some(parkers) = kernel::local(thread, LOCAL_KEY) {
        return parkers;
    }
    let parkers = kernel::share(Parkers { of_async_io: None, of_futures_lite: None });
    kernel::set_local(thread, LOCAL_KEY, Some(parkers));
    parkers
}

/// A parker out of its slot. A nested call finds the slot empty, and has a fresh one.
struct Loan<'a> {
    slot: &'a mut Option<Shared<Parker>>,
    parker: Shared<Parker>,
}

fn borrow_parker(slot: &mut Option<Shared<Parker>>) -> Loan<'_> {
    let parker = if let Some(parker) = kernel::replace(slot, None) { parker } else { Parker::fresh() };
    Loan { slot, parker }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.slot = Some(self.parker);
    }
}

fn poll_to_end<F: Future>(future: &mut F, mut parker: Shared<Parker>) -> F::Output {
    let waker = waker_of(parker);
    let mut cx = Context::from_waker(&waker);
    loop {
        if let Poll::Ready(output) = kernel::poll(future, &mut cx) {
            return output;
        }
        parker.sleep_until_woken();
    }
}

pub fn block_on<F: Future>(mut future: F) -> F::Output {
    let mut loan = borrow_parker(&mut kernel::open(parkers_of_thread()).of_async_io);
    let output = poll_to_end(&mut future, loan.parker);
    loan.parker.take_token();
    output
}

pub fn lite_block_on<F: Future>(mut future: F) -> F::Output {
    let loan = borrow_parker(&mut kernel::open(parkers_of_thread()).of_futures_lite);
    poll_to_end(&mut future, loan.parker)
}

/// The pool grows whenever a job would wait for a busy thread, so each job has a thread to itself.
pub fn unblock<T, F: FnOnce() -> T>(f: F) -> Task<T> {
    let mut job = new_job(None);
    let work = kernel::share(f);
    let task = start(&*work, Some("blocking-1"), move || {
        let mut job = job;
        if job.is_closed {
            discard(kernel::take(kernel::open(work)));
            kernel::fails(false);
            return job.settle_job(None);
        }
        job.begin_poll();
        let result = kernel::catch::<_, T>(|| perform(kernel::take(kernel::open(work))));
        job.settle_job(reported(result));
    });
    job.task = Some(task);
    handle_of(job)
}

fn perform<T>(f: impl FnOnce() -> T) -> T {
    f()
}
