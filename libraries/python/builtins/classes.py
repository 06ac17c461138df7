"""`object`, `type` and `super`, the built-in descriptors, and the functions that ask about any object."""

from typing import Any

from .. import _kernel
from . import attributes, generators, inheritance, objects
from .checks import has, is_a, kind, opposite
from .hashing import salted


class object_:
    _lacks = ""
    _issued_id: Any = None
    _aside: Any = None
    # Whether its `__call__` is only for the kernel, which calls what it has queued.
    _is_job = False

    def __new__(cls: Any, /, *args: Any, **keywords: Any) -> Any:
        abstract = _kernel.inherited(cls, "__abstractmethods__")
        if abstract is not _kernel.MISSING and abstract:
            listed = _kernel.listed(abstract)
            names = ", ".join([f"'{listed[at]}'" for at in _kernel.order(listed) or ()])
            methods = "methods" if len(abstract) > 1 else "method"
            lack = f"without an implementation for abstract {methods} {names}"
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} {lack}")
        if (args or keywords) and _kernel.inherited(cls, "__new__") is not object_.__new__:
            raise TypeError("object.__new__() takes exactly one argument (the type to instantiate)")
        if (args or keywords) and _kernel.inherited(cls, "__init__") is object_.__init__:
            raise TypeError(f"{cls.__name__}() takes no arguments")
        return _kernel.new_object(cls)

    def __init__(self, /, *args: Any, **keywords: Any) -> None:
        if (args or keywords) and _kernel.special(self, "__init__") is not object_.__init__:
            raise TypeError("object.__init__() takes exactly one argument (the instance to initialize)")

    def __init_subclass__(*args: Any, **keywords: Any) -> None:
        if keywords:
            _kernel.refuse("a keyword of a class that no `__init_subclass__` takes")

    def __repr__(self) -> str:
        return f"<{objects.full_name(_kernel.type_of(self))} object at {_kernel.address(self)}>"

    def __str__(self) -> str:
        return repr(self)

    def __format__(self, spec: str) -> str:
        if spec:
            raise TypeError(f"unsupported format string passed to {kind(self)}.__format__")
        return str(self)

    def __eq__(self, other: object) -> Any:
        return True if self is other else NotImplemented

    def __ne__(self, other: object) -> Any:
        return opposite(_kernel.special(self, "__eq__")(self, other))

    def __hash__(self) -> int:
        return salted(self)

    __setattr__ = _kernel.set_attribute

    def __delattr__(self, name: str) -> None:
        attributes.delete(self, name)


class type_:
    _lacks = ""

    def __new__(cls, /, *args: Any, **keywords: Any) -> Any:
        return inheritance.create(cls, *args, **keywords)

    def __init__(self, /, *args: Any, **keywords: Any) -> None:
        pass

    def __call__(cls: Any, /, *args: Any, **keywords: Any) -> Any:
        if cls is type and len(args) == 1:
            return generators.true_class(args[0])
        made = cls.__new__(cls, *args, **keywords)
        if is_a(made, cls) and _kernel.special(made, "__init__")(made, *args, **keywords) is not None:
            _kernel.refuse("an `__init__` that gives a value")
        return made

    def __repr__(cls) -> str:
        return f"<class '{objects.full_name(cls)}'>"

    def __or__(cls, other: object) -> Any:
        return objects.Union(cls, other)

    def __ror__(cls, other: object) -> Any:
        return objects.Union(other, cls)

    def __instancecheck__(cls, value: object) -> bool:
        return is_a(value, cls)

    def __subclasscheck__(cls, other: object) -> bool:
        return _kernel.is_subclass(other, cls)

    def mro(cls: Any) -> list[Any]:
        return _kernel.listed(cls.__mro__)


class super_:
    """The machine itself looks attributes up in one of these."""

    def __init__(self, base: object, receiver: object) -> None:
        if not (is_a(receiver, base) or _kernel.is_subclass(receiver, base)):
            _kernel.refuse("`super` with an object of another class")
        self._base, self._receiver = base, receiver


class property_:
    _name: Any = None

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel

    def __set_name__(self, owner: object, name: str) -> None:
        if not _kernel.is_library(self):
            self._name = name

    def __get__(self, instance: object, owner: object = None) -> Any:
        if instance is None:
            return self
        if self.fget is None:
            self._lacking("getter", instance)
        if has(instance, "__getattr__") and not _kernel.is_library(self.fget):
            try:
                return self.fget(instance)
            except AttributeError:
                pass
            return _kernel.special(instance, "__getattr__")(instance, self._name or self.fget.__name__)
        return self.fget(instance)

    def __set__(self, instance: object, value: object) -> Any:
        return self._lacking("setter", instance) if self.fset is None else self.fset(instance, value)

    def __delete__(self, instance: object) -> Any:
        return self._lacking("deleter", instance) if self.fdel is None else self.fdel(instance)

    def _lacking(self, part: str, instance: object) -> None:
        if self.fget is None or _kernel.is_library(self.fget):
            _kernel.refuse(f"a property of `{kind(instance)}` that has no {part}")
        owner = _kernel.type_of(instance).__qualname__
        raise AttributeError(f"property '{self._name or self.fget.__name__}' of '{owner}' object has no {part}")

    def getter(self, function: Any) -> Any:
        return _kernel.type_of(self)(function, self.fset, self.fdel)

    def setter(self, function: Any) -> Any:
        return _kernel.type_of(self)(self.fget, function, self.fdel)

    def deleter(self, function: Any) -> Any:
        return _kernel.type_of(self)(self.fget, self.fset, function)


class staticmethod_:
    def __init__(self, function: Any) -> None:
        self.__func__ = function

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self.__func__

    def __getattr__(self, name: str) -> Any:
        return self.__func__ if name == "__wrapped__" else getattr(self.__func__, name)

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.__func__(*args, **keywords)

    def __repr__(self) -> str:
        return f"<staticmethod({self.__func__!r})>"


class classmethod_:
    def __init__(self, function: Any) -> None:
        self.__func__ = function

    def __get__(self, instance: object, owner: object = None) -> Any:
        return _kernel.bind(self.__func__, _kernel.type_of(instance) if owner is None else owner)

    __getattr__ = staticmethod_.__getattr__

    def __repr__(self) -> str:
        return f"<classmethod({self.__func__!r})>"


def _fits(value: object, classes: Any, hook: str, complaint: str) -> bool:
    if is_a(classes, objects.Union):
        classes = classes.__args__
    if is_a(classes, tuple):
        return True in [_fits(value, cls, hook, complaint) for cls in classes]
    if not has(classes, hook):
        if _kernel.is_library(_kernel.type_of(classes)) and _kernel.lacks(_kernel.type_of(classes)) is None:
            _kernel.refuse(f"a `{kind(classes)}` in place of a class")
        raise TypeError(complaint)
    return True if _kernel.special(classes, hook)(classes, value) else False


def is_instance(value: object, classes: Any) -> bool:
    complaint = "isinstance() arg 2 must be a type, a tuple of types, or a union"
    return _kernel.type_of(value) is classes or _fits(value, classes, "__instancecheck__", complaint)


isinstance_ = _kernel.is_instance


def issubclass_(cls: object, classes: object, /) -> bool:
    if not _kernel.is_class(cls):
        raise TypeError("issubclass() arg 1 must be a class")
    return _fits(
        cls, classes, "__subclasscheck__", "issubclass() arg 2 must be a class, a tuple of classes, or a union"
    )


def callable_(value: object, /) -> bool:
    return has(value, "__call__") and not _kernel.type_of(value)._is_job


def getattr_(value: object, name: str, default: Any = _kernel.MISSING, /) -> Any:
    get = _kernel.get_attribute if _kernel.is_name(name) else attributes.computed
    if default is _kernel.MISSING:
        return get(value, name)
    try:
        return get(value, name)
    except AttributeError:
        return default


def hasattr_(value: object, name: str, /) -> bool:
    return getattr_(value, name, hasattr_) is not hasattr_


def setattr_(value: object, name: str, new: object, /) -> None:
    if _kernel.is_name(name) or _kernel.special(value, "__setattr__") is not object_.__setattr__:
        _kernel.set_attribute(value, name, new, True)
    else:
        objects.store(value, name, new)


def delattr_(value: object, name: str, /) -> None:
    _kernel.special(value, "__delattr__")(value, name)


def vars_(value: Any, /) -> Any:
    return value.__dict__
