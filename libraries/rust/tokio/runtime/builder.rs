//! The options of a runtime.

use std::time::Duration;

use super::scheduler::{self, Options};
use super::{Handle, LocalRuntime, Runtime, context};
use crate::kernel;
use crate::tokio::time::paused;

pub struct Builder {
    is_pool: bool,
    is_paused: bool,
    options: Options,
    namer: Option<Box<dyn Fn() -> String>>,
}

fn usual(is_pool: bool) -> Builder {
    let options = Options {
        workers: None,
        most_threads: 512,
        has_timers: false,
        batch: 61,
        remote_interval: 31,
        thread_name: Some("tokio-rt-worker"),
    };
    Builder { is_pool, is_paused: false, options, namer: None }
}

impl Builder {
    pub fn new_current_thread() -> Builder {
        usual(false)
    }

    pub fn new_multi_thread() -> Builder {
        usual(true)
    }

    pub fn enable_all(&mut self) -> &mut Builder {
        self.options.has_timers = true;
        self
    }

    pub fn enable_time(&mut self) -> &mut Builder {
        self.enable_all()
    }

    pub fn enable_io(&mut self) -> &mut Builder {
        self
    }

    pub fn worker_threads(&mut self, count: usize) -> &mut Builder {
        assert!(count > 0, "Worker threads cannot be set to 0");
        self.options.workers = Some(count);
        self
    }

    pub fn max_blocking_threads(&mut self, count: usize) -> &mut Builder {
        assert!(count > 0, "Max blocking threads cannot be set to 0");
        self.options.most_threads = count;
        self
    }

    pub fn event_interval(&mut self, ticks: u32) -> &mut Builder {
        assert!(ticks > 0, "event_interval must be greater than 0");
        self.options.batch = ticks as usize;
        self
    }

    pub fn global_queue_interval(&mut self, ticks: u32) -> &mut Builder {
        assert!(ticks > 0, "global_queue_interval must be greater than 0");
        self.options.remote_interval = ticks as usize;
        self
    }

    pub fn start_paused(&mut self, is_paused: bool) -> &mut Builder {
        self.is_paused = is_paused;
        self
    }

    pub fn max_io_events_per_tick(&mut self, _count: usize) -> &mut Builder {
        self
    }

    pub fn thread_name_fn(&mut self, namer: impl Fn() -> String + 'static) -> &mut Builder {
        if !kernel::is_inert(&namer) {
            kernel::refuse("a `thread_name_fn` that holds something with a destructor", "Use `thread_name`.");
        }
        self.options.thread_name = None;
        self.namer = Some(Box::new(namer));
        self
    }

    pub fn thread_name(&mut self, name: impl ToString) -> &mut Builder {
        self.options.thread_name = Some(kernel::concat(&name.to_string(), ""));
        self.namer = None;
        self
    }

    pub fn thread_stack_size(&mut self, _bytes: usize) -> &mut Builder {
        self
    }

    pub fn thread_keep_alive(&mut self, _time: Duration) -> &mut Builder {
        self
    }

    pub fn build(&mut self) -> std::io::Result<Runtime> {
        Ok(self.assemble_runtime(false))
    }

    pub fn build_local<O>(&mut self, _options: O) -> std::io::Result<LocalRuntime> {
        if self.is_pool {
            kernel::refuse("`build_local` on a multi_thread builder", "");
        }
        Ok(LocalRuntime { runtime: self.assemble_runtime(true) })
    }

    pub(crate) fn assemble_runtime(&self, is_local: bool) -> Runtime {
        if let Some(namer) = &self.namer
            && self.is_pool
        {
            let Some(mut left) = self.options.workers else {
                kernel::refuse(
                    "`thread_name_fn` for as many workers as the computer has cores",
                    "Set `worker_threads`.",
                )
            };
            while left > 0 {
                namer();
                left -= 1;
            }
        }
        let mut core = scheduler::fresh(self.is_pool, self.options);
        if is_local {
            core.owner = Some(context::here());
        }
        if self.is_paused {
            paused::freeze(core, 0);
        }
        Runtime { handle: Handle { core } }
    }
}
