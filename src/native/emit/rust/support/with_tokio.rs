// Support for programs on tokio.

//: mpsc
use tokio::sync::mpsc;

//: oneshot
use tokio::sync::oneshot;

//: watch
use tokio::sync::watch;

//: run
/// Dropping the runtime drops the tasks that are left.
fn run<T>(work: impl Work<T>) -> Result<T> {
    tokio::runtime::Runtime::new().unwrap().block_on(Box::pin(work) as Boxed<T>)
}

//: block_on
fn block_on<T>(work: impl Work<T>) -> Result<T> {
    tokio::task::block_in_place(|| tokio::runtime::Handle::current().block_on(work))
}

//: sleep_until
fn sleep_until(deadline: Instant) -> tokio::time::Sleep {
    tokio::time::sleep_until(deadline.into())
}

//: timeout
async fn timeout<T>(ticks: i64, work: impl Future<Output = Result<T>>) -> Result<T> {
    let result = tokio::time::timeout(delay(ticks), work).await;
    result.unwrap_or_else(|_| Err(Error::cancelled()))
}

//: Task spawn
/// A `JoinHandle`, which detaches its task when it is dropped.
#[derive(Clone)]
struct Task<T>(Coroutine<T>, tokio::task::AbortHandle);

fn spawn<T: Send + 'static>(work: impl Work<T>) -> Task<T> {
    let handle = tokio::spawn(Box::pin(work) as Boxed<T>);
    let abort = handle.abort_handle();
    Task(Coroutine::new(async { handle.await.unwrap_or_else(|_| Err(Error::cancelled())) }), abort)
}

impl<T> Task<T> {
    //: .abort
    fn abort(&self) {
        self.1.abort();
    }

    //: .wait
    async fn wait(self) -> Result<T> {
        self.0.wait().await
    }

    //: .borrowed
    async fn borrowed(self) -> Result<T> {
        self.0.borrowed().await
    }
}

//: Group
/// A `JoinSet`, which aborts its tasks when it is dropped.
#[derive(Default)]
struct Group(tokio::task::JoinSet<Result<()>>);

impl Group {
    /// The set keeps the task's handle, so the result comes through a channel.
    fn spawn<T: Send + 'static>(&mut self, work: impl Work<T>) -> Task<T> {
        let (sender, receiver) = oneshot::channel();
        let abort = self.0.spawn(async {
            let result = work.await;
            let ending = result.as_ref().map(drop).map_err(Error::clone);
            sender.send(result).ok();
            ending
        });
        Task(Coroutine::new(async { receiver.await.unwrap_or_else(|_| Err(Error::cancelled())) }), abort)
    }

    /// Stops at the first error. A task that was aborted is not one.
    async fn wait(&mut self) -> Result<()> {
        while let Some(ending) = self.0.join_next().await {
            ending.unwrap_or(Ok(()))?;
        }
        Ok(())
    }
}

//: Lock
type Lock = Arc<tokio::sync::Mutex<()>>;

//: Channel
/// Both ends of an `mpsc` channel. Receivers take turns at its one receiving end, at no cost to their budgets.
#[derive(Clone)]
enum Channel<T> {
    Bounded(mpsc::Sender<T>, Arc<tokio::sync::Mutex<mpsc::Receiver<T>>>),
    Unbounded(mpsc::UnboundedSender<T>, Arc<tokio::sync::Mutex<mpsc::UnboundedReceiver<T>>>),
}

impl<T: Clone + Send + 'static> Channel<T> {
    fn new(capacity: Option<usize>) -> Self {
        let Some(capacity) = capacity else {
            let (sender, receiver) = mpsc::unbounded_channel();
            return Self::Unbounded(sender, Arc::new(receiver.into()));
        };
        let (sender, receiver) = mpsc::channel(capacity.min(tokio::sync::Semaphore::MAX_PERMITS));
        Self::Bounded(sender, Arc::new(receiver.into()))
    }

    //: .send
    fn send(&self, item: T) -> Boxed<()> {
        match self.clone() {
            Self::Bounded(sender, receiver) => Box::pin(async move {
                let _open = receiver;
                sender.send(item).await.map_err(|_| Error::cancelled())
            }),
            Self::Unbounded(sender, _open) => {
                Box::pin(std::future::ready(sender.send(item).map_err(|_| Error::cancelled())))
            }
        }
    }

    //: .recv
    fn recv(&self) -> impl Work<T> + use<T> {
        let channel = self.clone();
        async move {
            let item = match &channel {
                Self::Bounded(_, end) => tokio::task::unconstrained(end.lock()).await.recv().await,
                Self::Unbounded(_, end) => tokio::task::unconstrained(end.lock()).await.recv().await,
            };
            item.ok_or_else(Error::cancelled)
        }
    }
}

//: Event
#[derive(Clone)]
struct Event(watch::Sender<bool>);

impl Event {
    fn new() -> Self {
        Self(watch::Sender::new(false))
    }

    //: .set
    fn set(&self) {
        self.0.send_replace(true);
    }

    //: .wait
    fn wait(&self) -> impl Work<()> + use<> {
        let sender = self.0.clone();
        async move { sender.subscribe().wait_for(|&is_set| is_set).await.map(drop).map_err(|_| Error::cancelled()) }
    }
}

//: Notify
#[derive(Clone, Default)]
struct Notify(Arc<tokio::sync::Notify>);

impl Notify {
    //: .notify_all
    fn notify_all(&self) {
        self.0.notify_waiters();
    }

    //: .wait
    fn wait(&self) -> impl Work<()> + use<> {
        let notified = self.0.clone().notified_owned();
        async { Ok(notified.await) }
    }
}

//: yield_now
async fn yield_now() -> Result<()> {
    tokio::task::yield_now().await;
    Ok(())
}
