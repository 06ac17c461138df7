"""What happens when an attribute is not there, or cannot be set."""

from typing import Any

from .. import _kernel, _plain
from . import generators, objects
from .checks import kind

# Special names that no class of the standard library has, unless its model does.
_ABSENT = (
    "__aenter__ __aexit__ __aiter__ __anext__ __await__ __call__ __enter__ __exit__ __isabstractmethod__ __iter__ "
    "__len__ __name__ __next__ __notes__ __post_init__ __qualname__ __wrapped__"
)
# The special names that the program's own classes have, and their models have not.
_UNIVERSAL = (
    "__annotate__ __annotate_func__ __annotations__ __dict__ __dir__ __doc__ __firstlineno__ __ge__ __getattribute__ "
    "__getstate__ __gt__ __le__ __lt__ __orig_bases__ __orig_class__ __parameters__ __reduce__ __reduce_ex__ "
    "__sizeof__ __static_attributes__ __subclasshook__ __type_params__ __weakref__"
)


def missing(holder: Any, name: str) -> Any:
    if name == "__class__":
        return generators.true_class(holder)
    cls = _kernel.type_of(holder)
    if cls is super:
        _require_certainty(_kernel.type_of(_kernel.payload(holder)), name)
    is_open = not _kernel.is_library(cls) or cls.__module__ == "types" or cls.__name__ == "Namespace"
    if name == "__dict__" and is_open and not _kernel.is_class(holder):
        return objects.namespace(holder)
    fallback = _kernel.special(holder, "__getattr__")
    if fallback is not _kernel.MISSING:
        return fallback(holder, name)
    _require_certainty(cls, name)
    if _kernel.is_class(holder):
        _require_certainty(holder, name)
        raise AttributeError(f"type object '{holder.__name__}' has no attribute '{name}'")
    # The payload, since `hasattr` must not be refused for an iterator's name.
    raise AttributeError(f"'{_kernel.payload(kind(holder))}' object has no attribute '{name}'")


def computed(holder: Any, name: str) -> Any:
    """An attribute whose name is not written in the program, so that no class has it unless a library's does."""
    aside = None if _kernel.is_class(holder) else holder._aside
    if aside is not None and name in aside:
        return aside[name][1]
    if _kernel.is_class(holder) or name[:2] == "__" or not _is_the_programs(_kernel.type_of(holder)):
        _kernel.refuse(f"an attribute of a `{kind(holder)}` whose name, `{name}`, is computed")
    return missing(holder, name)


def _is_the_programs(cls: Any) -> bool:
    return not [None for base in cls.__mro__ if base is not object and _kernel.is_library(base)]


def _require_certainty(cls: Any, name: str) -> None:
    """Refuses a name that the real class may have."""
    if f" {name} " in f" {_ABSENT} " or (f" {name} " not in f" {_UNIVERSAL} " and _is_the_programs(cls)):
        return
    for base in cls.__mro__:
        if _kernel.is_library(base):
            lacks = _kernel.lacks(base)
            is_open = name[0] == "_" and (name[-1] == "_" or base.__module__ != "builtins")
            if lacks is None or is_open or name in _plain.split(lacks, None, -1):
                _kernel.refuse(f"`{cls.__name__}.{name}`")


def cannot_set(holder: Any, name: str) -> None:
    cls = _kernel.type_of(holder)
    is_known = _kernel.lacks(cls) is not None and _kernel.inherited(cls, name) is _kernel.MISSING
    if not is_known or _kernel.is_class(holder) or callable(holder) or name[0] == "_":
        _kernel.refuse(f"setting `{name}` of this `{kind(holder)}`")
    no_room(holder, name)


def set_if_subclass(holder: object, name: str, value: object) -> None:
    """The `__setattr__` of a built-in class whose model keeps its state in attributes."""
    if _kernel.is_library(_kernel.type_of(holder)):
        cannot_set(holder, name)
    _kernel.set_attribute(holder, name, value)


def no_room(holder: object, name: str) -> None:
    raise AttributeError(
        f"'{kind(holder)}' object has no attribute '{name}' and no __dict__ for setting new attributes"
    )


def delete(holder: Any, name: str) -> None:
    descriptor = _kernel.inherited(_kernel.type_of(holder), name)
    if descriptor is not _kernel.MISSING and _kernel.special(descriptor, "__delete__") is not _kernel.MISSING:
        descriptor.__delete__(holder)
    elif not _kernel.put(holder, name, _kernel.MISSING):
        shown = f"type object '{holder.__name__}'" if _kernel.is_class(holder) else f"'{kind(holder)}' object"
        raise AttributeError(f"{shown} has no attribute '{name}'")
