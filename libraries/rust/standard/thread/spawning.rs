//! Starting threads, and joining them.

use std::fmt::{self, Debug, Formatter};

use super::identity::{Thread, identity_of};
use super::{Result, leave_locals, start};
use crate::kernel::{self, Shared, Task};
use crate::standard::blocking::{NOBODY, Sleepers};
use crate::standard::panic::catch_unwind;

/// What a thread shares with its handle. The later of the two to let go drops the outcome.
struct Packet<T> {
    outcome: Option<Result<T>>,
    has_one_owner: bool,
    joiner: Sleepers,
    scope: Option<Shared<Scope>>,
}

impl<T> Packet<T> {
    fn let_go(&mut self) {
        if !kernel::replace(&mut self.has_one_owner, true) {
            return;
        }
        let has_failed = matches!(self.outcome, Some(Err(_)));
        kernel::replace(&mut self.outcome, None);
        if let Some(mut scope) = self.scope {
            scope.has_failed = scope.has_failed || has_failed;
            scope.running -= 1;
            if scope.running == 0 {
                scope.owner.rouse();
            }
        }
    }
}

fn launch<T, F: FnOnce() -> T>(body: F, name: Option<&str>, scope: Option<Shared<Scope>>) -> JoinHandle<T> {
    kernel::turn();
    let packet = kernel::share(Packet { outcome: None, has_one_owner: false, joiner: NOBODY, scope });
    let work = kernel::share(body);
    let task = start(kernel::open(work), name, move || {
        let outcome = catch_unwind(kernel::take(kernel::open(work)));
        kernel::turn();
        match &outcome {
            Ok(value) => kernel::returns(value),
            Err(_) => kernel::fails(true),
        }
        let packet = kernel::open(packet);
        packet.outcome = Some(outcome);
        packet.joiner.rouse();
        packet.let_go();
        leave_locals();
    });
    JoinHandle { packet, task, thread: Thread(identity_of(task)) }
}

pub fn spawn<T, F: FnOnce() -> T>(body: F) -> JoinHandle<T> {
    launch(body, None, None)
}

pub struct JoinHandle<T> {
    packet: Shared<Packet<T>>,
    task: Task,
    thread: Thread,
}

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T> {
        let packet = kernel::open(self.packet);
        loop {
            if let Some(outcome) = kernel::replace(&mut packet.outcome, None) {
                return outcome;
            }
            kernel::waits_for(self.task);
            packet.joiner.doze();
        }
    }

    pub fn is_finished(&self) -> bool {
        kernel::turn();
        self.packet.has_one_owner
    }

    pub fn thread(&self) -> &Thread {
        &self.thread
    }
}

impl<T> Drop for JoinHandle<T> {
    fn drop(&mut self) {
        self.packet.let_go();
    }
}

impl<T> Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.packet.scope {
            Some(_) => "ScopedJoinHandle { .. }",
            None => "JoinHandle { .. }",
        })
    }
}

#[derive(Default)]
pub struct Builder {
    name: Option<String>,
}

impl Builder {
    pub fn new() -> Builder {
        Builder { name: None }
    }

    pub fn name(self, name: String) -> Builder {
        Builder { name: Some(name) }
    }

    pub fn stack_size(self, _bytes: usize) -> Builder {
        self
    }

    pub fn spawn<T, F: FnOnce() -> T>(self, body: F) -> std::io::Result<JoinHandle<T>> {
        Ok(match &self.name {
            Some(name) => launch(body, Some(name.as_str()), None),
            None => launch(body, None, None),
        })
    }

    pub fn spawn_scoped<T, F: FnOnce() -> T>(self, scope: &Scope, body: F) -> std::io::Result<JoinHandle<T>> {
        kernel::unlock(scope).running += 1;
        Ok(launch(body, self.name.as_deref(), Some(kernel::cast(scope))))
    }
}

pub struct Scope {
    running: usize,
    has_failed: bool,
    owner: Sleepers,
}

impl Scope {
    pub fn spawn<T, F: FnOnce() -> T>(&self, body: F) -> JoinHandle<T> {
        kernel::unlock(self).running += 1;
        launch(body, None, Some(kernel::cast(self)))
    }
}

pub fn scope<T>(body: impl FnOnce(&Scope) -> T) -> T {
    let shared = kernel::share(Scope { running: 0, has_failed: false, owner: NOBODY });
    let outcome = catch_unwind(move || body(kernel::open(shared)));
    let scope = kernel::open(shared);
    while scope.running > 0 {
        kernel::waits_at("barrier", scope);
        scope.owner.doze();
    }
    match outcome {
        Err(payload) => kernel::resume(payload),
        Ok(_) if scope.has_failed => panic!("a scoped thread panicked"),
        Ok(value) => value,
    }
}
