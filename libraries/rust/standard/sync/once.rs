//! Values that are made once. One that is there never changes, so reading it takes no turn.

use std::fmt::{self, Debug, Formatter};
use std::ops::Deref;

use crate::kernel;
use crate::standard::blocking::{NOBODY, Sleepers};

pub struct OnceLock<T> {
    value: Option<T>,
    is_being_made: bool,
    sleepers: Sleepers,
}

/// Lets the next thread try, also after a panic.
struct Attempt<'a, T> {
    holds: &'a mut OnceLock<T>,
}

impl<T> Drop for Attempt<'_, T> {
    fn drop(&mut self) {
        self.holds.is_being_made = false;
        self.holds.sleepers.rouse();
    }
}

impl<T> OnceLock<T> {
    pub fn new() -> OnceLock<T> {
        OnceLock { value: None, is_being_made: false, sleepers: NOBODY }
    }

    pub fn get(&self) -> Option<&T> {
        if let None = self.value {
            kernel::turn();
        }
        match &self.value {
            Some(value) => Some(value),
            None => None,
        }
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        if let Some(value) = self.get() {
            return value;
        }
        let this = kernel::unlock(self);
        while this.is_being_made {
            kernel::waits_at("lock", self);
            this.sleepers.doze();
        }
        if let None = this.value {
            this.is_being_made = true;
            let attempt = Attempt { holds: this };
            let value = make();
            kernel::turn();
            attempt.holds.value = Some(value);
        }
        let Some(value) = &self.value else { unreachable!() };
        value
    }

    pub fn set(&self, value: T) -> Result<(), T> {
        let mut offered = Some(value);
        self.get_or_init(|| {
            let Some(value) = kernel::replace(&mut offered, None) else { unreachable!() };
            value
        });
        match offered {
            Some(value) => Err(value),
            None => Ok(()),
        }
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut()
    }

    pub fn take(&mut self) -> Option<T> {
        kernel::replace(&mut self.value, None)
    }

    pub fn into_inner(self) -> Option<T> {
        self.value
    }
}

impl<T> Default for OnceLock<T> {
    fn default() -> OnceLock<T> {
        OnceLock::new()
    }
}

impl<T: Debug> Debug for OnceLock<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(value) => f.debug_tuple("OnceLock").field(value).finish(),
            None => f.debug_tuple("OnceLock").field(&format_args!("<uninit>")).finish(),
        }
    }
}

pub struct LazyLock<T, F = fn() -> T> {
    cell: OnceLock<T>,
    make: Option<F>,
}

impl<T, F: FnOnce() -> T> LazyLock<T, F> {
    pub fn new(make: F) -> LazyLock<T, F> {
        LazyLock { cell: OnceLock::new(), make: Some(make) }
    }

    pub fn force(this: &LazyLock<T, F>) -> &T {
        this.cell.get_or_init(|| match kernel::replace(kernel::unlock(&this.make), None) {
            Some(make) => make(),
            None => panic!("LazyLock instance has previously been poisoned"),
        })
    }
}

impl<T, F: FnOnce() -> T> Deref for LazyLock<T, F> {
    type Target = T;

    fn deref(&self) -> &T {
        LazyLock::force(self)
    }
}

pub struct Once {
    cell: OnceLock<()>,
    was_tried: bool,
}

impl Once {
    #[expect(clippy::new_without_default, reason = "the real one has no default")]
    pub fn new() -> Once {
        Once { cell: OnceLock::new(), was_tried: false }
    }

    pub fn call_once(&self, work: impl FnOnce()) {
        self.cell.get_or_init(|| {
            if kernel::replace(kernel::unlock(&self.was_tried), true) {
                panic!("Once instance has previously been poisoned");
            }
            work();
        });
    }

    pub fn is_completed(&self) -> bool {
        self.cell.get().is_some()
    }
}
