//! How threads wait for a change, with or without a time limit.

use crate::kernel::{self, Gate, Shared, Timer};

/// The threads that wait on one object. All are woken at once and race, so their order is no part of a state.
pub struct Sleepers(Option<Gate>);

pub const NOBODY: Sleepers = Sleepers(None);

impl Sleepers {
    pub fn doze(&mut self) {
        let gate = match self.0 {
            Some(gate) => gate,
            None => kernel::gate(),
        };
        self.0 = Some(gate);
        kernel::block_at(gate);
    }

    pub fn rouse(&mut self) {
        if let Some(gate) = self.0 {
            self.0 = None;
            kernel::open_gate(gate);
        }
    }
}

/// Rouses some sleepers after a time, unless it has been dropped.
pub struct Alarm {
    /// Empty once it has rung or been dropped.
    target: Shared<Option<Shared<Sleepers>>>,
    timer: Timer,
}

impl Alarm {
    pub fn wound(nanos: u128, sleepers: &Sleepers) -> Alarm {
        let target = kernel::share(Some(kernel::cast::<_, Shared<Sleepers>>(sleepers)));
        let timer = kernel::set_timer(nanos, move || {
            if let Some(sleepers) = kernel::replace(kernel::open(target), None) {
                kernel::open(sleepers).rouse();
            }
        });
        Alarm { target, timer }
    }

    pub fn has_rung(&self) -> bool {
        kernel::open(self.target).is_none()
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        *kernel::open(self.target) = None;
        kernel::withdraw(self.timer);
    }
}
