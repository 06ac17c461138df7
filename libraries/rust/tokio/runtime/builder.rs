//! The options of a runtime.

use std::time::Duration;

use super::pool::MultiThread;
use super::scheduler::{self, Core, Flavor, Options};
use super::single::CurrentThread;
use super::{Handle, LocalRuntime, Runtime, context};
use crate::kernel::{self, Shared};
use crate::tokio::time::paused;

pub struct Builder {
    flavor: Flavor,
    start: Option<PausedStart>,
    options: Options,
    namer: Option<Namer>,
}

struct PausedStart;

impl PausedStart {
    fn stop_clock(&self, core: Shared<Core>) {
        paused::freeze(core, 0);
    }
}

struct Namer(Box<dyn Fn() -> String>);

impl Namer {
    fn name_workers(&self, workers: Option<usize>) {
        let Some(mut left) = workers else {
            kernel::refuse("`thread_name_fn` for as many workers as the computer has cores", "Set `worker_threads`.")
        };
        while left > 0 {
            (self.0)();
            left -= 1;
        }
    }
}

fn usual(flavor: Flavor) -> Builder {
    let options = Options {
        workers: None,
        most_threads: 512,
        has_timers: false,
        batch: 61,
        remote_interval: 31,
        thread_name: Some("tokio-rt-worker"),
    };
    Builder { flavor, start: None, options, namer: None }
}

impl Builder {
    pub fn new_current_thread() -> Builder {
        usual(Flavor::Single(CurrentThread))
    }

    pub fn new_multi_thread() -> Builder {
        usual(Flavor::Pool(MultiThread))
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
        self.start = if is_paused { Some(PausedStart) } else { None };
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
        self.namer = Some(Namer(Box::new(namer)));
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
        if let Flavor::Pool(_) = self.flavor {
            kernel::refuse("`build_local` on a multi_thread builder", "");
        }
        Ok(LocalRuntime { runtime: self.assemble_runtime(true) })
    }

    pub(crate) fn assemble_runtime(&self, is_local: bool) -> Runtime {
        if let (Some(namer), Flavor::Pool(_)) = (&self.namer, self.flavor) {
            namer.name_workers(self.options.workers);
        }
        let mut core = scheduler::fresh(self.flavor, self.options);
        if is_local {
            core.owner = Some(context::here());
        }
        if let Some(start) = &self.start {
            start.stop_clock(core);
        }
        Runtime { handle: Handle { core } }
    }
}
