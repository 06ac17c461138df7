//! `FuturesOrdered`, which holds an output back until those before it are given.

use std::fmt::{self, Debug, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::lists::shift;
use crate::futures::stream::concurrent::Buffer;
use crate::futures::stream::{FusedStream, FuturesUnordered, Stream};
use crate::kernel::{self, Shared};

struct Place<T> {
    output: Option<T>,
}

struct Placed<F: Future> {
    future: F,
    place: Shared<Place<F::Output>>,
}

impl<F: Future> Future for Placed<F> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = kernel::unpin(self);
        this.place.output = Some(ready!(kernel::poll(&mut this.future, cx)));
        Poll::Ready(())
    }
}

pub struct FuturesOrdered<F: Future> {
    running: FuturesUnordered<Placed<F>>,
    places: Vec<Shared<Place<F::Output>>>,
}

impl<F: Future> FuturesOrdered<F> {
    pub fn new() -> Self {
        FuturesOrdered { running: FuturesUnordered::new(), places: Vec::new() }
    }

    pub fn len(&self) -> usize {
        kernel::len(&self.places)
    }

    pub fn is_empty(&self) -> bool {
        kernel::len(&self.places) == 0
    }

    pub fn push(&mut self, future: F) {
        self.push_back(future);
    }

    pub fn push_back(&mut self, future: F) {
        self.place_at(kernel::len(&self.places), future);
    }

    pub fn push_front(&mut self, future: F) {
        self.place_at(0, future);
    }

    pub fn clear(&mut self) {
        *self = FuturesOrdered::new();
    }

    fn place_at(&mut self, index: usize, future: F) {
        let place = kernel::share(Place { output: None });
        kernel::insert(&mut self.places, index, place);
        self.running.push(Placed { future, place });
    }
}

impl<F: Future> Stream for FuturesOrdered<F> {
    type Item = F::Output;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<F::Output>> {
        let this = kernel::unpin(self);
        loop {
            if kernel::len(&this.places) > 0 && this.places[0].output.is_some() {
                let mut first = kernel::remove(&mut this.places, 0);
                return Poll::Ready(kernel::replace(&mut first.output, None));
            }
            let Some(()) = ready!(this.running.poll_members(cx)) else { return Poll::Ready(None) };
        }
    }
}

impl<F: Future> FusedStream for FuturesOrdered<F> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&self.running) && kernel::len(&self.places) == 0
    }
}

impl<F: Future> Drop for FuturesOrdered<F> {
    /// The crate keeps early outputs in a binary heap, whose order is theirs only while it has two at most.
    fn drop(&mut self) {
        self.running.release_members();
        let mut held = 0;
        let mut droppable = 0;
        while let Some(mut place) = shift(&mut self.places) {
            if let Some(output) = kernel::replace(&mut place.output, None) {
                held += 1;
                if !kernel::is_inert(&output) {
                    droppable += 1;
                }
                if held > 2 && droppable > 1 {
                    kernel::refuse("dropping a `FuturesOrdered` that holds back three outputs with destructors", "");
                }
            }
        }
    }
}

impl<F: Future> Default for FuturesOrdered<F> {
    fn default() -> Self {
        FuturesOrdered::new()
    }
}

impl<F: Future> Extend<F> for FuturesOrdered<F> {
    fn extend<I: IntoIterator<Item = F>>(&mut self, futures: I) {
        for future in futures {
            self.push_back(future);
        }
    }
}

impl<F: Future> FromIterator<F> for FuturesOrdered<F> {
    fn from_iter<I: IntoIterator<Item = F>>(futures: I) -> Self {
        let mut queue = FuturesOrdered::new();
        Extend::extend(&mut queue, futures);
        queue
    }
}

impl<F: Future> Debug for FuturesOrdered<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("FuturesOrdered { ... }")
    }
}

impl<F: Future> Buffer<F> for FuturesOrdered<F> {
    fn buffered_count(&self) -> usize {
        self.len()
    }

    fn add_to_buffer(&mut self, future: F) {
        self.push_back(future);
    }
}
