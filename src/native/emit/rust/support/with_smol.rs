// Support for programs on smol.

//: AtomicBool Ordering
use std::sync::atomic::{AtomicBool, Ordering};

//: run
fn run<T>(work: impl Work<T>) -> Result<T> {
    smol::block_on(Box::pin(work) as Boxed<T>)
}

//: sleep_until
fn sleep_until(deadline: Instant) -> smol::Timer {
    smol::Timer::at(deadline)
}

//: timeout
async fn timeout<T>(ticks: i64, work: impl Future<Output = Result<T>>) -> Result<T> {
    let timer = smol::Timer::after(delay(ticks));
    let expiry = async {
        timer.await;
        Err(Error::cancelled())
    };
    smol::future::or(work, expiry).await
}

//: Task spawn
/// A `smol::Task`, which cancels its task when it is dropped, and whether `cancel` has taken it.
#[derive(Clone)]
struct Task<T>(Held<smol::Task<Result<T>>>, Arc<AtomicBool>);

fn spawn<T: Send + 'static>(work: impl Work<T>) -> Task<T> {
    Task(Held::holding(smol::spawn(Box::pin(work) as Boxed<T>)), Arc::default())
}

impl<T: Send + 'static> Task<T> {
    //: .take_unfinished
    fn take_unfinished(&self) -> Option<smol::Task<Result<T>>> {
        let mut held = self.0.0.lock().unwrap();
        let task = held.take_if(|task| !task.is_finished());
        self.1.fetch_or(task.is_some(), Ordering::SeqCst);
        task
    }

    //: .drop_handle
    fn drop_handle(&self) {
        drop(self.take_unfinished());
    }

    //: .cancel
    /// Cancels now, and gives a future that waits until the task has stopped.
    fn cancel(&self) -> Coroutine<()> {
        let mut stopped = self.take_unfinished().map(|task| Box::pin(task.cancel()));
        let mut context = std::task::Context::from_waker(std::task::Waker::noop());
        stopped.take_if(|stopped| stopped.as_mut().poll(&mut context).is_ready());
        Coroutine::new(async {
            if let Some(stopped) = stopped {
                stopped.await;
            }
            Ok(())
        })
    }

    //: .wait
    async fn wait(self) -> Result<T> {
        match self.0.take() {
            Some(task) => task.await,
            None => self.borrowed().await,
        }
    }

    //: .borrowed
    async fn borrowed(self) -> Result<T> {
        if self.1.load(Ordering::SeqCst) { Err(Error::cancelled()) } else { self.0.borrowed().await }
    }
}

//: ignoring
fn ignoring<T>(work: impl Work<T>) -> Boxed<()> {
    Box::pin(async { work.await.map(drop) })
}

//: race
/// Polls the branches in order.
fn race<T: 'static>(branches: Vec<Boxed<T>>) -> Boxed<T> {
    branches.into_iter().reduce(|earlier, later| Box::pin(smol::future::or(earlier, later))).unwrap()
}

//: all_of
async fn all_of<T: Clone + Send + 'static>(branches: Vec<Boxed<T>>) -> Result<List<T>> {
    let mut all: Boxed<List<T>> = Box::pin(async { Ok(List::of([])) });
    for branch in branches {
        all = Box::pin(async {
            let (items, item) = smol::future::try_zip(all, branch).await?;
            items.push(item);
            Ok(items)
        });
    }
    all.await
}

//: shield
fn shield<T: Send + 'static>(work: impl Work<T>) -> impl Work<T> {
    let (sender, receiver) = smol::channel::bounded(1);
    smol::spawn(async move { sender.try_send(work.await).is_ok() }).detach();
    async move { receiver.recv().await.unwrap_or_else(|_| Err(Error::cancelled())) }
}

//: Group
/// A vector of handles, so dropping it cancels the tasks that nothing else holds.
#[derive(Default)]
struct Group(Vec<Boxed<()>>);

impl Group {
    fn spawn<T: Clone + Send + 'static>(&mut self, work: impl Work<T>) -> Task<T> {
        let task = spawn(work);
        let held = task.0.clone();
        self.0.push(Box::pin(async move {
            match held.take() {
                Some(task) => task.await.map(drop),
                None => Ok(()),
            }
        }));
        task
    }

    /// Awaits, in order, the handles that have been neither awaited nor cancelled. Stops at the first error.
    async fn wait(&mut self) -> Result<()> {
        for task in self.0.drain(..) {
            task.await?;
        }
        Ok(())
    }
}

//: Lock
type Lock = Arc<smol::lock::Mutex<()>>;

//: Channel
#[derive(Clone)]
struct Channel<T>(smol::channel::Sender<T>, smol::channel::Receiver<T>);

impl<T: Clone + Send + 'static> Channel<T> {
    fn new(capacity: Option<usize>) -> Self {
        let (sender, receiver) = capacity.map_or_else(smol::channel::unbounded, smol::channel::bounded);
        Self(sender, receiver)
    }

    //: .send
    fn send(&self, item: T) -> impl Work<()> + use<T> {
        let channel = self.clone();
        async move {
            let Self(sender, _open) = channel;
            sender.send(item).await.map_err(|_| Error::cancelled())
        }
    }

    //: .recv
    fn recv(&self) -> impl Work<T> + use<T> {
        let channel = self.clone();
        async move {
            let Self(_open, receiver) = channel;
            receiver.recv().await.map_err(|_| Error::cancelled())
        }
    }
}

//: Event
/// A channel that is closed to set the event.
#[derive(Clone)]
struct Event(Channel<()>);

impl Event {
    fn new() -> Self {
        Self(Channel::new(None))
    }

    //: .set
    fn set(&self) {
        self.0.0.close();
    }

    //: .wait
    fn wait(&self) -> impl Work<()> + use<> {
        let closed = self.0.recv();
        async { closed.await.or(Ok(())) }
    }
}

//: Notify
#[derive(Clone, Default)]
struct Notify(Arc<event_listener::Event>);

impl Notify {
    //: .notify_all
    fn notify_all(&self) {
        self.0.notify(usize::MAX);
    }

    //: .wait
    fn wait(&self) -> impl Work<()> + use<> {
        let listener = self.0.listen();
        async { Ok(listener.await) }
    }
}

//: yield_now
async fn yield_now() -> Result<()> {
    smol::future::yield_now().await;
    Ok(())
}
