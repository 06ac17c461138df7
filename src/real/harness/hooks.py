"""What an instrumented program calls."""

import gc
import json
import os
import sys
import time
from collections.abc import Iterator
from typing import NoReturn

_tick = 1
_started = 0.0
_pauses: Iterator[int] = iter(())
_extras: Iterator[int] = iter(())


def report(event: str) -> None:
    sys.stdout.write(event + "\n")
    sys.stdout.flush()


def begin(request: str) -> int:
    """Starts the run that a line asks for, and gives the program's index."""
    global _tick, _started, _pauses, _extras
    (index, _tick), _pauses, _extras = (map(int, part.split()) for part in request.split(";"))
    _started = time.monotonic()
    return index


def output(text: str) -> None:
    report(json.dumps({"print": text}))


def pause() -> None:
    if micros := next(_pauses, 0):
        time.sleep(micros / 1e6)
        # Any allocation may start a collection, so some pauses do.
        if micros % 4 == 0:
            gc.collect()


def delay(ticks: int) -> float:
    if ticks <= 0:
        return ticks
    micros = ticks * _tick + next(_extras, 0)
    report(json.dumps({"timer": micros}))
    return micros / 1e6


def now() -> int:
    return int((time.monotonic() - _started) * 1e6 / _tick)


def fault(message: str) -> NoReturn:
    report(json.dumps({"fault": message}))
    os._exit(0)
