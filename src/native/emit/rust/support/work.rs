// Futures, guards and generators, for tokio and for smol. An `O` is a value, or a `Result` of one.

//: Pin
use std::pin::Pin;

//: pin
use std::pin::pin;

//: Context
use std::task::Context;

//: Poll
use std::task::Poll;

//: Waker
use std::task::Waker;

//: Duration
use std::time::Duration;

//: Instant
use std::time::Instant;

//: join_all
use futures::future::join_all;

//: try_join_all
use futures::future::try_join_all;

//: Guard
/// Runs its clean-up when it is dropped.
struct Guard<F: FnMut()>(F);

impl<F: FnMut()> Drop for Guard<F> {
    fn drop(&mut self) {
        self.0();
    }
}

//: Atomic IN_ATOMIC
/// One lock for the whole program, which a thread that has it can take again.
struct Atomic(Option<std::sync::MutexGuard<'static, ()>>);

thread_local!(static IN_ATOMIC: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

impl Atomic {
    fn enter() -> Self {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        Self((!IN_ATOMIC.replace(true)).then(|| ONE_AT_A_TIME.lock().unwrap()))
    }
}

impl Drop for Atomic {
    fn drop(&mut self) {
        IN_ATOMIC.set(self.0.is_none());
    }
}

//: Work
trait Work<O>: Future<Output = O> + Send + 'static {}

impl<F: Future + Send + 'static> Work<F::Output> for F {}

//: Boxed
type Boxed<O> = Pin<Box<dyn Future<Output = O> + Send>>;

//: boxed
fn boxed<O>(work: impl Work<O>) -> Boxed<O> {
    Box::pin(work)
}

//: mapped
async fn mapped<F: Future, O>(work: F, change: impl FnOnce(F::Output) -> O) -> O {
    change(work.await)
}

//: once
/// Panics if it is polled again after it has finished.
async fn once<F: Future>(work: F) -> F::Output {
    work.await
}

//: Held
/// A future that any number of variables hold. Awaiting it moves it out; the last holder to go drops it.
struct Held<F>(Arc<Mutex<Option<F>>>);

impl<F> Clone for Held<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F: Future + Unpin> Held<F> {
    fn holding(future: F) -> Self {
        Self(Arc::new(Mutex::new(Some(future))))
    }

    fn take(&self) -> Option<F> {
        self.0.lock().unwrap().take()
    }

    //: .claim
    fn claim(&self) -> F {
        self.take().unwrap_or_else(|| fault("a handle or a coroutine is awaited twice"))
    }

    //: .wait
    async fn wait(self) -> F::Output {
        self.claim().await
    }

    //: .borrowed
    /// Polls it where it is, as `&mut future` does.
    async fn borrowed(self) -> F::Output {
        std::future::poll_fn(move |context| {
            let mut future = self.claim();
            let poll = Pin::new(&mut future).poll(context);
            *self.0.lock().unwrap() = poll.is_pending().then_some(future);
            poll
        })
        .await
    }
}

//: Coroutine
type Coroutine<O> = Held<Boxed<O>>;

impl<O> Coroutine<O> {
    fn new(work: impl Work<O>) -> Self {
        Self::holding(Box::pin(work))
    }
}

//: Io
/// I/O that starts now, and can be awaited later.
#[derive(Clone)]
struct Io<T>(Instant, T);

impl<T> Io<T> {
    fn new(ticks: i64, value: T) -> Self {
        Self(Instant::now() + delay(ticks), value)
    }

    async fn wait(self) -> T {
        sleep_until(self.0).await;
        self.1
    }
}

//: Closed UnlessClosed
#[derive(Debug)]
struct Closed;

type UnlessClosed<T> = std::result::Result<T, Closed>;

//: Closed + Error
impl From<Closed> for Error {
    fn from(_: Closed) -> Self {
        Self::new(String::from("closed"))
    }
}

//: Generator
/// An async block that yields by leaving an item in a slot, and then suspending.
#[derive(Clone)]
struct Generator<T, O>(Yielder<T>, Coroutine<O>);

#[derive(Clone)]
struct Yielder<T>(Arc<Mutex<Option<T>>>);

/// A generator that a loop has taken for itself.
struct Items<T, O>(Yielder<T>, Boxed<O>);

impl<T: Clone, O> Generator<T, O> {
    fn new<F: Work<O>>(body: impl FnOnce(Yielder<T>) -> F) -> Self {
        let yielder = Yielder(Arc::default());
        Self(yielder.clone(), Coroutine::new(body(yielder)))
    }

    fn start(&self) -> Items<T, O> {
        Items(self.0.clone(), self.1.take().unwrap_or_else(|| fault("a generator is walked twice")))
    }
}

impl<T> Yielder<T> {
    fn give(&self, item: T) -> impl Future<Output = ()> + use<T> {
        *self.0.lock().unwrap() = Some(item);
        let mut is_taken = false;
        std::future::poll_fn(move |_| if std::mem::replace(&mut is_taken, true) { Poll::Ready(()) } else { Poll::Pending })
    }
}

impl<T, O> Items<T, O> {
    /// The next item, or else what the body ended with.
    async fn resume(&mut self) -> std::result::Result<T, O> {
        std::future::poll_fn(|context| match self.1.as_mut().poll(context) {
            Poll::Ready(ending) => Poll::Ready(Err(ending)),
            Poll::Pending => self.0.0.lock().unwrap().take().map_or(Poll::Pending, |item| Poll::Ready(Ok(item))),
        })
        .await
    }

    //: .next_item
    async fn next_item(&mut self) -> Option<T> {
        self.resume().await.ok()
    }
}

//: .try_next
impl<T> Items<T, Result<()>> {
    async fn try_next(&mut self) -> Result<Option<T>> {
        self.resume().await.map_or_else(|ending| ending.map(|()| None), |item| Ok(Some(item)))
    }
}

//: at_once
/// Runs a future that never waits.
fn at_once<F: Future>(work: F) -> F::Output {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => unreachable!(),
    }
}
