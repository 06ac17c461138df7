use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

struct Until(Instant, &'static str);

impl Future for Until {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if Instant::now() < self.0 {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        println!("{}", self.1);
        Poll::Ready(())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let after = |millis| Instant::now() + Duration::from_millis(millis);
    tokio::join!(Until(after(400), "long"), Until(after(200), "short"));
}
