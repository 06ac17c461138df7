use std::task::{Context, Poll, Waker};

#[derive(Debug)]
struct Loud(&'static str);
impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await
}

async fn inner(_given: Loud) {
    let _own = Loud("inner");
    pause().await;
}

async fn outer(_first: Loud, second: Loud, _: Loud) {
    let _local = Loud("local");
    inner(second).await;
    let _pair = (Loud("half built"), pause().await);
    println!("finished");
}

fn drop_after(polls: usize, future: impl Future<Output = ()>) {
    let mut future = Box::pin(future);
    for _ in 0..polls {
        println!("{:?}", future.as_mut().poll(&mut Context::from_waker(Waker::noop())));
    }
    println!("dropping after {polls}");
}

fn main() {
    for polls in 0..4 {
        drop_after(polls, outer(Loud("first"), Loud("second"), Loud("unnamed")));
    }
    for polls in 0..3 {
        let (moved, borrowed) = (Loud("moved"), Loud("borrowed"));
        drop_after(polls, async {
            let _own = Loud("own");
            pause().await;
            println!("{borrowed:?}");
            drop(moved);
        });
        println!("round ends");
    }
}
