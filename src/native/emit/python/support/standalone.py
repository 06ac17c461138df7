"""The hooks of a stand-alone program."""

#: os
import os

#: sys
import sys

#: time
import time

#: NoReturn
from typing import NoReturn

#: TICK
TICK = 0.1  # seconds


#: delay
def delay(ticks: int) -> float:
    return ticks * TICK


#: now STARTED
STARTED = time.monotonic()


def now() -> int:
    return int((time.monotonic() - STARTED) / TICK)


#: output
def output(text: str) -> None:
    print(text, end="", flush=True)


#: fault
def fault(message: str) -> NoReturn:
    """Ends the program in a way that nothing can catch."""
    print("fault:", message, file=sys.stderr, flush=True)
    os._exit(2)
