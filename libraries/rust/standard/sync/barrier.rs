//! `Barrier`.

use std::fmt::{self, Debug, Formatter};

use crate::kernel;
use crate::standard::blocking::{NOBODY, Sleepers};

pub struct Barrier {
    parties: usize,
    arrived: usize,
    sleepers: Sleepers,
}

impl Barrier {
    pub fn new(parties: usize) -> Barrier {
        Barrier { parties, arrived: 0, sleepers: NOBODY }
    }

    pub fn wait(&self) -> BarrierWaitResult {
        kernel::turn();
        let this = kernel::unlock(self);
        this.arrived += 1;
        let is_leader = this.arrived >= this.parties;
        if is_leader {
            this.arrived = 0;
            this.sleepers.rouse();
        } else {
            kernel::waits_at("barrier", self);
            this.sleepers.doze();
        }
        BarrierWaitResult { is_leader }
    }
}

impl Debug for Barrier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Barrier { .. }")
    }
}

#[derive(Debug)]
pub struct BarrierWaitResult {
    is_leader: bool,
}

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool {
        self.is_leader
    }
}
