//! Trio.

use super::{Idioms, Table};

pub const IDIOMS: Idioms = Idioms {
    name: "trio",
    language: &super::python::PYTHON,
    templates: &[TEMPLATES],
    support: &[include_str!("../support/python/with_trio.py")],
    dialect: |_| {},
};

const TEMPLATES: Table = &[
    ("build", "python3 main.py"),
    ("os/block", "trio.run(in_nursery, $0)"),
    ("sleep", "trio.sleep(delay($0))"),
    ("scope", "async with open_nursery():\n    $A"),
    ("spawn", "Task($0)"),
    ("timeout", "with trio.fail_after(delay($0)):\n    $A"),
    ("all", "await all_of($*)"),
    ("group", "async with open_nursery():\n    $A"),
    ("detach", "Task($0, detached=True)"),
    ("shield", "with trio.CancelScope(shield=True):\n    $A"),
    ("shield call", "shielded($0)"),
    ("lock", "trio.Lock()"),
    ("channel", "trio.open_memory_channel(math.inf)"),
    ("bounded channel", "trio.open_memory_channel(at_least(0, $0))"),
    ("send", "await $0[0].send($1)"),
    ("recv", "await $0[1].receive()"),
    ("event", "trio.Event()"),
    ("yield", "await trio.lowlevel.checkpoint()"),
];
