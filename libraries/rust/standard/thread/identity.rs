//! Which thread is which.

use std::fmt::{self, Debug, Formatter};

use super::local::Local;
use super::parker::Parker;
use crate::kernel::{self, Shared, Task};
use crate::standard::task::Wakes;
use crate::tokio::runtime::context::thread_name;

const KEY: usize = 0;

pub enum Origin {
    Main,
    Test,
    /// A pool's or a timer's. The model does not say which of a pool's threads runs a task.
    Runtime,
    Spawned(Option<&'static str>),
}

pub struct Identity {
    pub(super) origin: Origin,
    pub(super) parker: Shared<Parker>,
    /// The last value of a `thread_local!` to have been made.
    pub(super) locals: Option<Shared<Local>>,
}

pub fn christen(task: Task, origin: Origin) -> Shared<Identity> {
    let identity = kernel::share(Identity { origin, parker: Parker::fresh(), locals: None });
    kernel::set_local(task, KEY, Some(identity));
    identity
}

pub fn identity_of(task: Task) -> Shared<Identity> {
    match kernel::local(task, KEY) {
        Some(identity) => identity,
        None => christen(task, Origin::Runtime),
    }
}

pub fn own_identity() -> Shared<Identity> {
    match kernel::thread() {
        Some(task) => identity_of(task),
        None => kernel::share(Identity { origin: Origin::Runtime, parker: Parker::fresh(), locals: None }),
    }
}

pub fn current() -> Thread {
    Thread(own_identity())
}

#[derive(Clone)]
pub struct Thread(pub(super) Shared<Identity>);

impl Thread {
    pub fn id(&self) -> ThreadId {
        ThreadId(self.0)
    }

    pub fn name(&self) -> Option<&str> {
        match self.0.origin {
            Origin::Main => Some("main"),
            Origin::Spawned(name) => name,
            Origin::Runtime
                if kernel::same(kernel::open(self.0), kernel::open(own_identity()))
                    && matches!(thread_name(), Some(_)) =>
            {
                thread_name()
            }
            _ => kernel::refuse("the name of this thread", "Print a label of your own."),
        }
    }

    pub fn unpark(&self) {
        kernel::turn();
        Wakes::wake_up(kernel::open(self.0.parker));
    }
}

impl Debug for Thread {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thread").field("id", &self.id()).field("name", &self.name()).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
pub struct ThreadId(Shared<Identity>);

impl PartialEq for ThreadId {
    fn eq(&self, other: &ThreadId) -> bool {
        if matches!(self.0.origin, Origin::Runtime) && matches!(other.0.origin, Origin::Runtime) {
            kernel::refuse("whether two of a runtime's threads are the same", "");
        }
        kernel::same(kernel::open(self.0), kernel::open(other.0))
    }
}

impl Eq for ThreadId {}

impl Debug for ThreadId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut number = 1;
        if !matches!(self.0.origin, Origin::Main) {
            kernel::stand_in();
            number = 2;
        }
        f.debug_tuple("ThreadId").field(&number).finish()
    }
}
