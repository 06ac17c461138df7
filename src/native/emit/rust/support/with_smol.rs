// Support for programs on smol.

//: AtomicBool Ordering
use std::sync::atomic::{AtomicBool, Ordering};

//: sleep
fn sleep(duration: Duration) -> impl Future<Output = ()> {
    let timer = smol::Timer::after(duration);
    async { _ = timer.await }
}

//: sleep_until
fn sleep_until(deadline: Instant) -> smol::Timer {
    smol::Timer::at(deadline)
}

//: timeout
async fn timeout<F: Future>(ticks: i64, work: F) -> Result<F::Output> {
    let timer = smol::Timer::after(delay(ticks));
    smol::future::or(mapped(work, Ok), mapped(timer, |_| Err(Error::Expired))).await
}

//: Task
/// A `smol::Task` that any number of variables hold. The last to go cancels it.
type Task<O> = Held<smol::Task<O>>;

//: Cancellable
/// The same, and whether `cancel` has taken it.
#[derive(Clone)]
struct Cancellable<T>(Task<Result<T>>, Arc<AtomicBool>);

impl<T: Send + 'static> Cancellable<T> {
    fn new(task: Task<Result<T>>) -> Self {
        Self(task, Arc::default())
    }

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
    fn cancel(&self) -> Coroutine<Result<()>> {
        let mut stopped = self.take_unfinished().map(|task| Box::pin(task.cancel()));
        let mut context = Context::from_waker(Waker::noop());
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
        if self.1.load(Ordering::SeqCst) { Err(Error::Cancelled) } else { self.0.borrowed().await }
    }
}

//: shield
fn shield<O: Send + 'static>(work: impl Work<O>) -> impl Work<O> {
    let (sender, receiver) = smol::channel::bounded(1);
    smol::spawn(async move { sender.try_send(work.await).is_ok() }).detach();
    async move { receiver.recv().await.unwrap() }
}

//: adopt
/// Makes a group one of a task's holders. It will wait for the task unless that has been awaited by then.
fn adopt<T: Send + 'static>(tasks: &mut Vec<Boxed<()>>, task: Task<T>) -> Task<T> {
    let held = task.clone();
    tasks.push(Box::pin(async move {
        if let Some(task) = held.take() {
            task.await;
        }
    }));
    task
}

//: try_adopt
/// Makes a group one of a task's holders. It will wait for the task unless that has been awaited or cancelled by then.
fn try_adopt<T: Send + 'static>(tasks: &mut Vec<Boxed<Result<()>>>, task: Task<Result<T>>) -> Task<Result<T>> {
    let held = task.clone();
    tasks.push(Box::pin(async move {
        match held.take() {
            Some(task) => task.await.map(drop),
            None => Ok(()),
        }
    }));
    task
}

//: finish
async fn finish(tasks: &mut Vec<Boxed<()>>) {
    for task in tasks.drain(..) {
        task.await;
    }
}

//: try_finish
/// Stops at the first error.
async fn try_finish(tasks: &mut Vec<Boxed<Result<()>>>) -> Result<()> {
    for task in tasks.drain(..) {
        task.await?;
    }
    Ok(())
}

//: Lock
type Lock = Arc<smol::lock::Mutex<()>>;

//: Semaphore semaphore
type Semaphore = Arc<smol::lock::Semaphore>;

fn semaphore(permits: i64) -> Semaphore {
    require(permits >= 0, "a semaphore cannot have fewer than no permits");
    Arc::new(smol::lock::Semaphore::new(permits as usize))
}

//: Channel
#[derive(Clone)]
struct Channel<T>(smol::channel::Sender<T>, smol::channel::Receiver<T>);

impl<T: Clone + Send + 'static> Channel<T> {
    fn new(capacity: Option<usize>) -> Self {
        let (sender, receiver) = capacity.map_or_else(smol::channel::unbounded, smol::channel::bounded);
        Self(sender, receiver)
    }

    //: .send
    fn send(&self, item: T) -> impl Work<UnlessClosed<()>> + use<T> {
        let channel = self.clone();
        async move {
            let Self(sender, _open) = channel;
            sender.send(item).await.map_err(|_| Closed)
        }
    }

    //: .try_send
    fn try_send(&self, item: T) -> bool {
        self.0.try_send(item).is_ok()
    }

    //: .close
    fn close(&self) {
        self.0.close();
    }

    //: .recv
    fn recv(&self) -> impl Work<UnlessClosed<T>> + use<T> {
        let channel = self.clone();
        async move {
            let Self(_open, receiver) = channel;
            receiver.recv().await.map_err(|_| Closed)
        }
    }
}

//: Event
/// A channel that is closed to set the event.
#[derive(Clone)]
struct Event(smol::channel::Sender<()>, smol::channel::Receiver<()>);

impl Event {
    fn new() -> Self {
        let (sender, receiver) = smol::channel::unbounded();
        Self(sender, receiver)
    }

    //: .set
    fn set(&self) {
        self.0.close();
    }

    //: .wait
    fn wait(&self) -> impl Future<Output = ()> + use<> {
        let event = self.clone();
        async move {
            let Self(_open, receiver) = event;
            receiver.recv().await.ok();
        }
    }
}

//: Notify
type Notify = Arc<event_listener::Event>;

//: Promise
/// A result that is given once, and that any number of tasks can wait for.
#[derive(Clone)]
struct Promise<O>(Event, Arc<std::sync::OnceLock<O>>);

impl<O: Clone + Send + Sync + 'static> Promise<O> {
    fn new() -> Self {
        Self(Event::new(), Arc::default())
    }

    //: .settle
    fn settle(&self, outcome: O) {
        self.1.set(outcome).ok();
        self.0.set();
    }

    //: .outcome
    fn outcome(&self) -> impl Work<O> + use<O> {
        let Self(event, outcome) = self.clone();
        async move {
            event.wait().await;
            outcome.get().unwrap().clone()
        }
    }
}
