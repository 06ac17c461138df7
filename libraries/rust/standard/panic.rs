//! Starting, catching and resuming panics.

use std::any::Any;
use std::ops::Deref;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::kernel;
use crate::standard::any::{text_in, veiled};

pub trait UnwindSafe {}

pub trait RefUnwindSafe {}

#[derive(Debug)]
pub struct AssertUnwindSafe<T>(pub T);

impl<T> Deref for AssertUnwindSafe<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<F: Future> Future for AssertUnwindSafe<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        kernel::poll(&mut kernel::unpin(self).0, cx)
    }
}

pub fn catch_unwind<F, T>(body: F) -> Result<T, Box<dyn Any + Send>> {
    let outcome = if kernel::type_name(kernel::type_of(&body)) == "AssertUnwindSafe" {
        kernel::catch(kernel::cast::<F, AssertUnwindSafe<F>>(body).0)
    } else {
        kernel::catch(body)
    };
    match outcome {
        Ok(value) => Ok(value),
        Err(payload) => Err(veiled(payload)),
    }
}

pub fn resume_unwind(payload: Box<dyn Any + Send>) -> ! {
    kernel::resume(veiled(payload))
}

pub fn panic_any<T: Any + Send>(payload: T) -> ! {
    let payload = veiled(Box::new(payload));
    let message = report_of(&payload);
    kernel::panic(payload, message)
}

/// The text of a payload that is a `&str` or a `String`.
pub fn message_of(payload: &Box<dyn Any + Send>) -> Option<&'static str> {
    text_in(&**payload)
}

/// What the default hook prints for a payload.
pub(crate) fn report_of(payload: &Box<dyn Any + Send>) -> &'static str {
    let Some(message) = message_of(payload) else { return "Box<dyn Any>" };
    message
}
