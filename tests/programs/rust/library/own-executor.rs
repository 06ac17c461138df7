use std::pin::Pin;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use futures::task::{ArcWake, waker_ref};

struct Job {
    work: Mutex<Pin<Box<dyn Future<Output = ()> + Send>>>,
    queue: Sender<Arc<Job>>,
}

impl ArcWake for Job {
    fn wake_by_ref(job: &Arc<Self>) {
        job.queue.send(job.clone()).unwrap();
    }
}

#[cfg(feature = "quiet")]
fn say(_: &str, _: u8) {}

#[cfg(not(feature = "quiet"))]
fn say(name: &str, round: u8) {
    println!("{name} {round}");
}

async fn count(name: &str) {
    for round in 0..2_usize {
        say(name, round as _);
        let mut has_waited = false;
        std::future::poll_fn(|cx| {
            if std::mem::replace(&mut has_waited, true) {
                return Poll::Ready(());
            }
            if round == 0 { cx.waker().wake_by_ref() } else { cx.waker().clone().wake() }
            Poll::Pending
        })
        .await;
    }
}

fn main() {
    let (queue, ready) = channel();
    for name in ["a", "b"] {
        queue.send(Arc::new(Job { work: Mutex::new(Box::pin(count(name))), queue: queue.clone() })).unwrap();
    }
    drop(queue);
    for job in ready {
        let waker = waker_ref(&job);
        let _ = job.work.lock().unwrap().as_mut().poll(&mut Context::from_waker(&waker));
    }
}
