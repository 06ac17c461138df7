"""Runs programs on request, each as a fresh module. `runner.rs` describes the protocol."""

import gc
import importlib
import sys

import hooks

# The runtime is loaded once, and need not be searched for garbage after each run.
importlib.import_module(sys.argv[1])
gc.freeze()

hooks.report('"ready"')
for request in sys.stdin:
    name = f"program_{hooks.begin(request)}"
    ending, value = importlib.import_module(name).run()
    # A process that exits closes the coroutines that it abandoned.
    del sys.modules[name]
    gc.collect()
    hooks.report(f'{{"{ending}":{value}}}\n"ready"')
