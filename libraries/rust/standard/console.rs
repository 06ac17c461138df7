//! The lock on standard output, which one thread may take many times.

use super::blocking::{NOBODY, Sleepers};
use crate::kernel::{self, Task};

pub struct Console {
    pub owner: Option<Task>,
    sleepers: Sleepers,
}

pub static CONSOLE: Console = Console { owner: None, sleepers: NOBODY };

pub struct Tenure {
    is_outermost: bool,
}

/// Takes no turn unless it must wait.
pub fn seize() -> Tenure {
    let console = kernel::unlock(&CONSOLE);
    let thread = match kernel::thread() {
        Some(thread) => thread,
        None => kernel::current(),
    };
    while let Some(owner) = console.owner {
        if kernel::is_same_task(owner, thread) {
            return Tenure { is_outermost: false };
        }
        kernel::waits_for(owner);
        console.sleepers.doze();
    }
    console.owner = Some(thread);
    Tenure { is_outermost: true }
}

impl Drop for Tenure {
    fn drop(&mut self) {
        if self.is_outermost {
            let console = kernel::unlock(&CONSOLE);
            console.owner = None;
            console.sleepers.rouse();
        }
    }
}
