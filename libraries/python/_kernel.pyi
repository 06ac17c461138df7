"""What the machine gives to the libraries. Arguments are passed by position.

None of these calls a special method. Where one takes a number, a string or a container, it also takes an instance of a
subclass, and uses its payload. Anything else in that place is refused.

`_plain.pyi` lists the rest. A library keeps to these rules:

- Its top level has only relative imports, definitions and assignments, and it is indented by four spaces, so that the
  reader can find a definition and parse only that. A variable that changes is declared `global` where it is assigned.
- Its code is atomic, except where it parks, blocks or calls the program. Traces step over it.
- A name with one leading underscore is private: no program can write it. `list_` in `builtins` defines `list`.
- It refuses with `_kernel.refuse`, and marks a name that the real module has with `_kernel.unmodelled`.
- A class lists in `_lacks` the real members that it has not. Any other missing member is then an `AttributeError`, and
  without `_lacks` every one is refused.
- A string that is one word counts as a use of that name. A class's `_needs` names a member to link in any case.
- A class whose `__call__` is only for the kernel's queue says so with `_is_job`.
- It deletes an attribute in place of resetting it, so that equal situations are equal states.
"""

from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

# Refusing

def refuse(what: str, advice: str = "", /) -> NoReturn:
    """Ends the whole answer with "{what} is not modelled", at the program's own line."""

def unmodelled(advice: str = "", /) -> Any:
    """Only as `name = unmodelled()` in a module: the real module has the name, so it can be imported, but not used."""

# Objects and classes

MISSING: Any
"""Stands for no value, as the default of a parameter and in what these functions give."""

def type_of(value: object, /) -> Any: ...
def is_subclass(cls: object, base: object, /) -> bool:
    """Whether `base` is in the `__mro__` of `cls`."""

def is_instance(value: object, classes: object, /) -> bool:
    """`isinstance`."""

def is_class(value: object, /) -> bool: ...
def is_library(cls_or_function: object, /) -> bool:
    """Whether a library defined it, and not the program."""

def is_name(name: str, /) -> bool:
    """Whether an attribute can have this name. One that the program never writes is refused."""

def annotated(cls: object, /) -> dict[str, str]:
    """The source of the annotation of each name that the class itself annotates."""

def lacks(cls: object, /) -> str | None:
    """The class's own `_lacks`."""

def new_object(cls: Any, payload: object = ..., /) -> Any:
    """An instance with no attributes. One of a subclass of `int`, `str`, `list` and so on wraps an exact one."""

def payload(value: object, /) -> Any:
    """What an instance wraps, or else the value itself."""

def new_class(metaclass: object, name: str, bases: tuple[Any, ...], members: dict[str, Any], /) -> Any:
    """A class, or None if its bases have no linear order. It calls no hook.

    Every class has the members `__name__`, `__qualname__`, `__module__`, `__bases__` and `__mro__`, which are not
    inherited, and which its instances do not see, apart from `__module__`.
    """

def special(value: object, name: str, /) -> Any:
    """The member of the value's class or of a base, unbound, or MISSING."""

def inherited(cls: object, name: str, /) -> Any:
    """The member of a class or of a base, unbound, or MISSING."""

def attribute(value: object, name: str, /) -> Any:
    """`value.name` without `__getattr__`, or MISSING. Descriptors are called."""

def get_attribute(value: object, name: str, /) -> Any:
    """`value.name`, in full."""

def set_attribute(value: object, name: str, new: object, has_hook: bool = False, /) -> None:
    """`object.__setattr__`, or with the hook `value.name = new`. Descriptors are called."""

def put(holder: object, name: str, new: object, /) -> bool:
    """Stores in an instance, a class or a function itself, or removes if `new` is MISSING. Says if it was there."""

def own(holder: object, /) -> dict[str, Any]:
    """A copy of what an instance, a class or a function itself holds, less the libraries' private names."""

def address(value: object, /) -> str:
    """What stands for an address in a `repr`. The answer is marked as holding one."""

def place(generator: object, /) -> str:
    """The file and the line where a generator is, or else where it or a function starts. The answer is marked as
    for an address."""

# Functions. Python's own are `function`, these are `builtin_function_or_method`, and both bind as methods.

def describe(function: object, /) -> tuple[str, str, str | None, str, int]:
    """Its name, qualified name, docstring, kind and first line. The kind is the name of the class that a call gives:
    "generator", "coroutine" or "async_generator", or else "function"."""

def parameters(function: object, /) -> list[tuple[str, int, Any]]:
    """The name, the kind as `inspect` numbers them, and the default or MISSING, of each."""

def bind(function: object, receiver: object, /) -> Any:
    """A `method`."""

def unbind(method: object, /) -> tuple[Any, Any]:
    """The function and the receiver of a `method`."""

# Containers. `len`, `in`, `x[int]`, `d[key]`, `+`, `==` and `for` on exact ones need no library, unless they fail.

def size(container: object, /) -> int: ...
def length(value: object, /) -> int:
    """`len`."""

def append(items: list[Any], item: object, /) -> None: ...
def splice(items: list[Any], start: int, stop: int, new: list[Any] | tuple[Any, ...], /) -> None:
    """`items[start:stop] = new`, with both in range."""

def pick[T](sequence: T, start: int, count: int, step: int, /) -> T:
    """A new string, list or tuple of `count` items, which must all be in range."""

def listed(container: object, /) -> list[Any]:
    """A new list of the items of a string, a list or a tuple, or the keys of a dict or a set as they were inserted."""

def tupled(items: list[Any] | tuple[Any, ...], /) -> tuple[Any, ...]: ...
def order(keys: list[Any], /) -> list[int] | None:
    """The indexes that sort the keys stably, if `<` on them needs no library."""

def new_set() -> Any:
    """A table with no values, and of no class. Each `set` wraps one."""

def is_plain_key(key: object, /) -> bool:
    """Whether it has no `__hash__` but the built-in ones, and nor has any part of it.

    The next three take any key. They know one that is not plain by its identity, so a library first looks for an equal.
    """

def look_up(table: object, key: object, /) -> Any:
    """What a dict has for a key, None if a set has it, or MISSING."""

def store(table: object, key: object, value: object, /) -> None: ...
def remove(table: object, key: object, /) -> Any:
    """Takes a key out, and gives what `look_up` would have."""

def entry(table: object, index: int, /) -> tuple[Any, Any]: ...
def walk(container: object, /) -> Any:
    """An `iterator` over what `listed` would give, which sees changes. One over a table that has changed size fails."""

def count(start: int, stop: int, step: int, /) -> Any:
    """An `iterator` over a range."""

def iterate(source: object, /) -> Any:
    """`iter`."""

def advance(iterator: object, /) -> Any:
    """The next item of any iterator, or MISSING."""

def arithmetic(symbol: str, left: object, right: object, /) -> Any:
    """What a binary operator or a comparison gives for two payloads if it needs no library, or else MISSING.

    That covers numbers, unless they divide by zero or shift by less than it; `+` and `*` on sequences; and comparisons
    of strings, and of lists and tuples whose items need no library.
    """

# Generators, coroutines and async generators

def resume(generator: object, value: object, is_error: bool, /) -> Any:
    """`send` or `throw`, with their errors. An async generator runs to its next `yield`, and its awaits are the
    caller's, so the caller must be a coroutine."""

def close(generator: object, /) -> Any:
    """`close`, with its errors, for a generator or a coroutine."""

def progress(generator: object, /) -> str:
    """One of "created", "suspended", "running" and "closed". All that a task has on its stack is running."""

def function_of(generator: object, /) -> Any: ...
def handled() -> BaseException | None:
    """`sys.exception()`."""

def finalises() -> bool:
    """Whether the program could tell when an object loses its last reference."""

def watch(subject: object, finaliser: object, /) -> None:
    """Adds the pair to `lifetimes._watched`."""

def unreachable(watched: list[Any], with_cycles: bool = False, /) -> list[Any]:
    """Takes out of the list, and gives, the pairs whose subject nothing else keeps alive by counting references, or
    with cycles, at all."""

def garbage() -> list[Any]:
    """The owners of the waiting tasks that nothing can reach, which the caller must then collect."""

# Tasks and the loop. The queue runs in batches, and only while the top level is parked.

def task(owner: object, coroutine: object, body: Callable[[], object], /) -> Any:
    """A parked task that will call `body`, which must raise nothing. Traces name it after the coroutine's function."""

def drive(coroutine: Coroutine[Any, Any, Any], on_yield: Callable[[Any], Any], /) -> Any:
    """Runs a coroutine to its end. Each value that it yields is given to `on_yield`, which is called on top of the
    coroutine's frames and may park. What that gives or raises is sent or thrown in, but MISSING abandons the
    coroutine where it is."""

def current() -> Any:
    """The running task, or the top level's in a callback."""

def owner() -> Any:
    """The owner of the running task or thread, or None at the top level and in a callback."""

def owners() -> list[Any]:
    """The owners of the unfinished tasks and threads. The order means nothing, so sort them before anything else."""

def is_guarded(task: object, /) -> bool:
    """Whether an error that is thrown into a task could run any of the program's own code."""

def park(on: object = None, /) -> None:
    """Suspends the running task, or the top level, until it is woken. Findings say that it waits for `on`."""

def wake(task: object, /) -> None:
    """Puts a parked task at the back of the queue. The running one goes there as it parks."""

def run_now(task: object, /) -> None:
    """Runs a parked task until it parks or ends."""

def soon(job: Callable[[], object], /) -> None:
    """Puts a call at the back of the queue. It must raise nothing."""

def last_in_batch(job: Callable[[], object], /) -> None:
    """Puts a call at the end of the batch under way."""

def end_batch() -> None:
    """Makes what is left of the batch under way part of the next."""

def later(seconds: float, job: Callable[[], object], /) -> None:
    """Sets a timer. Between batches, asyncio's puts the call in the queue, and Trio's makes it."""

def withdraw(job: object, /) -> None:
    """Removes the timer or the queued call of this very object."""

def is_due(job: object, /) -> bool:
    """Whether the time of this very object's timer has come. Where the clock leaves that open, it is each in turn."""

def has_work() -> bool:
    """Whether the loop has a queued call or a timer."""

def discard() -> None:
    """Empties the queue and the loop's timers. A task that was in the queue is parked again."""

def now() -> float:
    """The clock, in seconds from the start. A program that can reach this has more states, and its answer is marked."""

def stamp() -> float:
    """The clock if the program can reach `now`, and otherwise 0.0."""

# Threads. A library's code is atomic: they switch only in the program's own, and where they block.

def thread(owner: object, body: Callable[[], object], function: object = None, /) -> None:
    """Starts a thread beside the loop's, which calls `body`. That must raise nothing.

    Traces name it after `function`.
    """

def block(seconds: float, /) -> None:
    """`time.sleep`."""

def gate() -> Any: ...
def wait_at(gate: object, seconds: float | None, /) -> bool:
    """Blocks this thread until the gate is opened or the time is up, and says whether it was opened."""

def open_gate(gate: object, /) -> None: ...
def shut_gate(gate: object, /) -> None:
    """Threads that it would have let through, but that have yet to run, go on waiting."""

# The world

def write(text: str, /) -> None:
    """Adds to standard output."""

def choose(count: int, /) -> int:
    """Each number below `count`, in a run of its own."""

def sampled() -> None:
    """Marks the answer as a sample, because a choice had too many values to try them all."""

def exit(error: str | None, cause: BaseException | None = None, /) -> NoReturn:
    """Ends the process at once: well, or with this as its error, which an exception may be the cause of."""

# For traces and findings. None of these changes what a program does.

def acquired(lock: object, /) -> None:
    """Says that the running task or thread has taken a lock, or a permit of a semaphore."""

def released(lock: object, /) -> None: ...
def cancels(task: object, /) -> None:
    """Says that a task is being cancelled."""

def dies(error: BaseException, /) -> None:
    """Says that an exception ends the running thread."""

def unseen(future: object, error: BaseException | None, /) -> None:
    """Says which exception a future holds that nobody has looked at."""

def cut_off(task: object, /) -> None:
    """Says that a task is about to be stopped because the program is ending."""
