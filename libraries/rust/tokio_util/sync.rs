//! `CancellationToken`. The tree has the shape of tree_node.rs, since that decides the order of wakes.

use crate::kernel::{self, Shared};
use crate::tokio::sync::waiters::{Seat, Waiters, place_in};
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};

struct Node {
    is_cancelled: bool,
    handles: usize,
    parent: Option<Shared<Node>>,
    children: Vec<Shared<Node>>,
    waiters: Waiters,
}

fn pop_node(nodes: &mut Vec<Shared<Node>>) -> Option<Shared<Node>> {
    match kernel::len(nodes) {
        0 => None,
        count => Some(kernel::remove(nodes, count - 1)),
    }
}

/// Cancels and detaches all that is below a node, and gives the nodes in the order that they are woken.
fn cancel_below(root: &mut Node) -> Vec<Shared<Node>> {
    let mut pending = kernel::replace(&mut root.children, vec![]);
    let mut cancelled = vec![];
    while let Some(next) = pop_node(&mut pending) {
        let node = kernel::open(next);
        node.parent = None;
        if node.is_cancelled {
            continue;
        }
        node.is_cancelled = true;
        kernel::push(&mut cancelled, next);
        while let Some(child) = pop_node(&mut node.children) {
            kernel::open(child).parent = None;
            if !child.is_cancelled {
                kernel::push(&mut pending, child);
            }
        }
        // tokio-util keeps both lists in one, and swaps the finished node with the first pending one.
        if kernel::len(&pending) > 0 {
            let first = kernel::remove(&mut pending, 0);
            kernel::push(&mut pending, first);
        }
    }
    cancelled
}

/// Takes a node that has no handles out of the tree. Its parent adopts its children.
fn splice_out(leaving: Shared<Node>) {
    let node = kernel::open(leaving);
    while kernel::len(&node.children) > 0 {
        let child = kernel::remove(&mut node.children, 0);
        kernel::open(child).parent = node.parent;
        if let Some(parent) = node.parent {
            kernel::push(&mut kernel::open(parent).children, child);
        }
    }
    let Some(parent) = node.parent else { return };
    let siblings = &mut kernel::open(parent).children;
    if let Some(index) = place_in(siblings, leaving)
        && let Some(last) = pop_node(siblings)
        && index < kernel::len(siblings)
    {
        siblings[index] = last;
    }
}

pub struct CancellationToken {
    node: Shared<Node>,
}

impl CancellationToken {
    pub fn new() -> CancellationToken {
        let node = Node { is_cancelled: false, handles: 1, parent: None, children: vec![], waiters: Waiters::nobody() };
        CancellationToken { node: kernel::share(node) }
    }

    pub fn child_token(&self) -> CancellationToken {
        let child = CancellationToken::new();
        if self.node.is_cancelled {
            kernel::open(child.node).is_cancelled = true;
        } else {
            kernel::open(child.node).parent = Some(self.node);
            kernel::push(&mut kernel::open(self.node).children, child.node);
        }
        child
    }

    pub fn cancel(&self) {
        kernel::turn();
        let node = kernel::open(self.node);
        if kernel::replace(&mut node.is_cancelled, true) {
            return;
        }
        let mut below = cancel_below(node);
        while kernel::len(&below) > 0 {
            kernel::remove(&mut below, 0).waiters.wake_everyone();
        }
        node.waiters.wake_everyone();
    }

    pub fn is_cancelled(&self) -> bool {
        kernel::turn();
        self.node.is_cancelled
    }

    pub fn cancelled(&self) -> WaitForCancellationFuture {
        WaitForCancellationFuture { seat: Seat::among(&self.node.waiters), node: self.node, owner: None }
    }

    pub fn cancelled_owned(self) -> WaitForCancellationFuture {
        let mut future = self.cancelled();
        future.owner = Some(self);
        future
    }

    pub fn drop_guard(self) -> DropGuard {
        DropGuard { inner: Some(self) }
    }

    pub fn drop_guard_ref(&self) -> DropGuardRef<'_> {
        DropGuardRef { inner: Some(self) }
    }

    pub async fn run_until_cancelled<F: Future>(&self, mut future: F) -> Option<F::Output> {
        if self.is_cancelled() {
            return None;
        }
        let mut cancelled = self.cancelled();
        poll_fn(|cx| {
            if let Poll::Ready(value) = kernel::poll(&mut future, cx) {
                return Poll::Ready(Some(value));
            }
            match kernel::poll(&mut cancelled, cx) {
                Poll::Ready(()) => Poll::Ready(None),
                Poll::Pending => Poll::Pending,
            }
        })
        .await
    }

    pub async fn run_until_cancelled_owned<F: Future>(self, future: F) -> Option<F::Output> {
        self.run_until_cancelled(future).await
    }
}

impl Default for CancellationToken {
    fn default() -> CancellationToken {
        CancellationToken::new()
    }
}

impl Clone for CancellationToken {
    fn clone(&self) -> CancellationToken {
        kernel::open(self.node).handles += 1;
        CancellationToken { node: self.node }
    }
}

impl Drop for CancellationToken {
    fn drop(&mut self) {
        kernel::open(self.node).handles -= 1;
        if self.node.handles == 0 {
            splice_out(self.node);
        }
    }
}

impl PartialEq for CancellationToken {
    fn eq(&self, other: &CancellationToken) -> bool {
        kernel::same(kernel::open(self.node), kernel::open(other.node))
    }
}

impl Eq for CancellationToken {}

impl fmt::Debug for CancellationToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CancellationToken").field("is_cancelled", &self.is_cancelled()).finish()
    }
}

pub use self::WaitForCancellationFuture as WaitForCancellationFutureOwned;

pub struct WaitForCancellationFuture {
    seat: Seat,
    node: Shared<Node>,
    owner: Option<CancellationToken>,
}

impl Future for WaitForCancellationFuture {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = kernel::unpin(self);
        kernel::turn();
        if this.node.is_cancelled { Poll::Ready(()) } else { this.seat.pend_at("event", kernel::open(this.node), cx) }
    }
}

#[derive(Debug)]
pub struct DropGuard {
    inner: Option<CancellationToken>,
}

impl DropGuard {
    pub fn token(&self) -> &CancellationToken {
        let Some(token) = &self.inner else { unreachable!() };
        token
    }

    pub fn disarm(mut self) -> CancellationToken {
        let Some(token) = kernel::replace(&mut self.inner, None) else { unreachable!() };
        token
    }
}

impl Drop for DropGuard {
    fn drop(&mut self) {
        if let Some(token) = &self.inner {
            token.cancel();
        }
    }
}

#[derive(Debug)]
pub struct DropGuardRef<'a> {
    inner: Option<&'a CancellationToken>,
}

impl<'a> DropGuardRef<'a> {
    pub fn token(&self) -> &'a CancellationToken {
        let Some(token) = self.inner else { unreachable!() };
        token
    }

    pub fn disarm(mut self) -> &'a CancellationToken {
        let token = self.token();
        self.inner = None;
        token
    }
}

impl Drop for DropGuardRef<'_> {
    fn drop(&mut self) {
        if let Some(token) = self.inner {
            token.cancel();
        }
    }
}
