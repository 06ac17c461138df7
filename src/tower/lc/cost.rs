//! What large values cost, so that no step can take long, or fill the memory, before a limit is looked at.

use crate::tower::{Abrupt, Machine, Step};

/// Work on fewer words than this is no more than any other instruction.
const BULK: usize = 256;

impl Machine<'_> {
    /// Gives the step up unless one value may take this many bytes.
    pub(super) fn make_room(&mut self, bytes: usize) -> Step<()> {
        self.effects.lacked_room = self.effects.room.is_some_and(|room| bytes > room);
        if self.effects.lacked_room { Err(Abrupt::TooLarge) } else { Ok(()) }
    }

    /// Pays for text that has been made.
    pub(super) fn spend_on_bytes(&mut self, bytes: usize) {
        self.fuel -= (bytes / 8) as isize;
    }

    /// Pays for a pass over this many words.
    #[inline]
    pub(super) fn spend_on_bulk(&mut self, words: usize) {
        if words >= BULK {
            self.fuel -= (words / 16) as isize;
        }
    }
}
