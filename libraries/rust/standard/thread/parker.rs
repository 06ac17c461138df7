//! The token that a thread sleeps for.

use super::identity::own_identity;
use crate::kernel::{self, Shared};
use crate::standard::blocking::{Alarm, NOBODY, Sleepers};
use crate::standard::task::Wakes;

pub struct Parker {
    token: bool,
    sleeper: Sleepers,
}

impl Parker {
    pub fn of_thread() -> Shared<Parker> {
        own_identity().parker
    }

    pub fn fresh() -> Shared<Parker> {
        kernel::share(Parker { token: false, sleeper: NOBODY })
    }

    pub fn take_token(&mut self) -> bool {
        kernel::replace(&mut self.token, false)
    }

    pub fn sleep_until_woken(&mut self) {
        if self.token {
            kernel::turn();
        } else {
            self.sleeper.doze();
        }
        self.token = false;
    }

    /// Says whether it was woken in time.
    pub fn sleep_at_most(&mut self, nanos: u128) -> bool {
        if self.token {
            kernel::turn();
        } else {
            let _alarm = Alarm::wound(nanos, &self.sleeper);
            kernel::waits_for_time();
            self.sleeper.doze();
        }
        self.take_token()
    }
}

impl Wakes for Parker {
    fn wake_up(&mut self) {
        self.token = true;
        self.sleeper.rouse();
    }
}
