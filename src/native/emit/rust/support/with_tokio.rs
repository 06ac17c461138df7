// Support for programs on tokio.

//: mpsc
use tokio::sync::mpsc;

//: oneshot
use tokio::sync::oneshot;

//: watch
use tokio::sync::watch;

//: JoinHandle
use tokio::task::JoinHandle;

//: JoinSet
use tokio::task::JoinSet;

//: sleep
use tokio::time::sleep;

//: run
/// Dropping the runtime drops the tasks that are left.
fn run<F: Future>(work: F) -> F::Output {
    tokio::runtime::Runtime::new().unwrap().block_on(work)
}

//: block_on
fn block_on<F: Future>(work: F) -> F::Output {
    tokio::task::block_in_place(|| tokio::runtime::Handle::current().block_on(work))
}

//: sleep_until
fn sleep_until(deadline: Instant) -> tokio::time::Sleep {
    tokio::time::sleep_until(deadline.into())
}

//: .timeout
impl From<tokio::time::error::Elapsed> for Error {
    fn from(_: tokio::time::error::Elapsed) -> Self {
        Self::Expired
    }
}

//: .spawn + Error
impl From<tokio::task::JoinError> for Error {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Cancelled
    }
}

//: Task
/// A `JoinHandle` that any number of variables hold.
#[derive(Clone)]
struct Task<O>(Coroutine<O>, tokio::task::AbortHandle);

impl<O: Send + 'static> Task<O> {
    //: .share
    fn share(handle: JoinHandle<O>) -> Self {
        let abort = handle.abort_handle();
        Self(Coroutine::new(async { handle.await.unwrap() }), abort)
    }

    //: .abort
    fn abort(&self) {
        self.1.abort();
    }

    //: .wait
    async fn wait(self) -> O {
        self.0.wait().await
    }

    //: .borrowed
    async fn borrowed(self) -> O {
        self.0.borrowed().await
    }
}

//: .try_share
impl<T: Send + 'static> Task<Result<T>> {
    fn try_share(handle: JoinHandle<Result<T>>) -> Self {
        let abort = handle.abort_handle();
        Self(Coroutine::new(async { handle.await? }), abort)
    }
}

//: spawn_in
/// The set keeps the task's handle, so the result comes through a channel.
fn spawn_in<T: Send + 'static>(tasks: &mut JoinSet<()>, work: impl Work<T>) -> Task<T> {
    let (sender, receiver) = oneshot::channel();
    let abort = tasks.spawn(async { drop(sender.send(work.await)) });
    Task(Coroutine::new(async { receiver.await.unwrap() }), abort)
}

//: try_spawn_in
/// The set keeps the task's handle, so the result comes through a channel.
fn try_spawn_in<T: Send + 'static>(tasks: &mut JoinSet<Result<()>>, work: impl Work<Result<T>>) -> Task<Result<T>> {
    let (sender, receiver) = oneshot::channel();
    let abort = tasks.spawn(async {
        let result = work.await;
        let ending = result.as_ref().map(drop).map_err(Error::clone);
        sender.send(result).ok();
        ending
    });
    Task(Coroutine::new(async { receiver.await.unwrap_or(Err(Error::Cancelled)) }), abort)
}

//: finish
async fn finish(tasks: &mut JoinSet<()>) {
    while let Some(ending) = tasks.join_next().await {
        assert!(!ending.is_err_and(|error| error.is_panic()));
    }
}

//: try_finish
/// Stops at the first error. A task that was aborted is not one.
async fn try_finish(tasks: &mut JoinSet<Result<()>>) -> Result<()> {
    while let Some(ending) = tasks.join_next().await {
        ending.unwrap_or(Ok(()))?;
    }
    Ok(())
}

//: Lock
type Lock = Arc<tokio::sync::Mutex<()>>;

//: Semaphore semaphore
type Semaphore = Arc<tokio::sync::Semaphore>;

fn semaphore(permits: i64) -> Semaphore {
    require(permits >= 0, "a semaphore cannot have fewer than no permits");
    Arc::new(tokio::sync::Semaphore::new(tokio::sync::Semaphore::MAX_PERMITS.min(permits as usize)))
}

//: Channel
/// Both ends of an `mpsc` channel. Receivers take turns at its one receiving end, at no cost to their budgets.
#[derive(Clone)]
struct Channel<T>(Arc<Mutex<Option<Sender<T>>>>, Arc<tokio::sync::Mutex<Receiver<T>>>);

#[derive(Clone)]
enum Sender<T> {
    Bounded(mpsc::Sender<T>),
    Unbounded(mpsc::UnboundedSender<T>),
}

enum Receiver<T> {
    Bounded(mpsc::Receiver<T>),
    Unbounded(mpsc::UnboundedReceiver<T>),
}

impl<T: Clone + Send + 'static> Channel<T> {
    fn new(capacity: Option<usize>) -> Self {
        let (sender, receiver) = match capacity {
            Some(capacity) => {
                let (sender, receiver) = mpsc::channel(capacity.min(usize::MAX >> 3));
                (Sender::Bounded(sender), Receiver::Bounded(receiver))
            }
            None => {
                let (sender, receiver) = mpsc::unbounded_channel();
                (Sender::Unbounded(sender), Receiver::Unbounded(receiver))
            }
        };
        Self(Arc::new(Mutex::new(Some(sender))), Arc::new(receiver.into()))
    }

    //: .send
    /// An unbounded channel sends at the call. A bounded one's send has a sender of its own from its first poll.
    fn send(&self, item: T) -> Boxed<UnlessClosed<()>> {
        if let Some(Sender::Unbounded(sender)) = &*self.0.lock().unwrap() {
            return Box::pin(std::future::ready(sender.send(item).map_err(|_| Closed)));
        }
        let channel = self.clone();
        Box::pin(async move {
            let Self(sender, _open) = channel;
            let Some(Sender::Bounded(sender)) = sender.lock().unwrap().clone() else { return Err(Closed) };
            sender.send(item).await.map_err(|_| Closed)
        })
    }

    //: .try_send
    fn try_send(&self, item: T) -> bool {
        let refused = match &*self.0.lock().unwrap() {
            Some(Sender::Bounded(sender)) => sender.try_send(item).err().map(|error| error.into_inner()),
            Some(Sender::Unbounded(sender)) => sender.send(item).err().map(|error| error.0),
            None => Some(item),
        };
        refused.is_none()
    }

    //: .close
    fn close(&self) {
        *self.0.lock().unwrap() = None;
    }

    //: .recv
    fn recv(&self) -> impl Work<UnlessClosed<T>> + use<T> {
        let channel = self.clone();
        async move {
            let Self(_open, receiver) = channel;
            match &mut *tokio::task::unconstrained(receiver.lock()).await {
                Receiver::Bounded(end) => end.recv().await.ok_or(Closed),
                Receiver::Unbounded(end) => end.recv().await.ok_or(Closed),
            }
        }
    }
}

//: Event
type Event = watch::Sender<bool>;

//: until_set
async fn until_set(event: Event) {
    event.subscribe().wait_for(|&is_set| is_set).await.ok();
}

//: Notify
type Notify = Arc<tokio::sync::Notify>;

//: Promise
/// A result that is given once, and that any number of tasks can wait for.
#[derive(Clone)]
struct Promise<O>(Event, Arc<std::sync::OnceLock<O>>);

impl<O: Clone + Send + Sync + 'static> Promise<O> {
    fn new() -> Self {
        Self(Event::new(false), Arc::default())
    }

    //: .settle
    fn settle(&self, outcome: O) {
        self.1.set(outcome).ok();
        self.0.send_replace(true);
    }

    //: .outcome
    fn outcome(&self) -> impl Work<O> + use<O> {
        let Self(event, outcome) = self.clone();
        async move {
            until_set(event).await;
            outcome.get().unwrap().clone()
        }
    }
}
