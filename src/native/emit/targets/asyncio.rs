//! asyncio.

use super::{Idioms, Table};

pub const IDIOMS: Idioms = Idioms {
    name: "asyncio",
    language: &super::python::PYTHON,
    templates: &[TEMPLATES],
    support: &[include_str!("../support/python/with_asyncio.py")],
    dialect: |_| {},
};

pub const TEMPLATES: Table = &[
    ("build", "python3 main.py"),
    ("os/block", "asyncio.run($0)"),
    ("sleep", "asyncio.sleep(delay($0))"),
    ("spawn", "asyncio.create_task($0)"),
    ("cancel", "$0.cancel()"),
    ("timeout", "async with asyncio.timeout(delay($0)):\n    $A"),
    ("all", "await asyncio.gather($*)"),
    ("all takes repeats", ""),
    ("group", "async with task_group() as $0:\n    $A"),
    ("group spawn", "$1.create_task($0)"),
    ("as coroutine", "coroutine_of($0)"),
    ("detach", "asyncio.ensure_future($0)"),
    ("shield", "await asyncio.shield($0)"),
    ("lock", "asyncio.Lock()"),
    ("channel", "asyncio.Queue()"),
    ("bounded channel", "asyncio.Queue(at_least(1, $0))"),
    ("send", "await $0.put($1)"),
    ("recv", "await $0.get()"),
    ("event", "asyncio.Event()"),
    ("yield", "await asyncio.sleep(0)"),
];
