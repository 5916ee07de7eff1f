"""Abstract base classes for containers.

This file holds those that are recognised by their methods alone. Sets, mappings and sequences are in _containers.
"""

from abc import ABCMeta, abstractmethod

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _recognised_by(name: str, methods: str) -> Any:
    """Return the __subclasshook__ with which the named class, but no subclass of it, accepts these methods."""
    wanted = methods.split()

    def __subclasshook__(cls: type, other: type) -> Any:
        if cls is not globals().get(name):
            return NotImplemented
        for method in wanted:
            for base in other.__mro__:
                if method in base.__dict__:
                    break
            if base.__dict__.get(method) is None:
                return NotImplemented
        return True

    return classmethod(__subclasshook__)


def _error(typ: Any, val: Any, tb: Any) -> Any:
    if val is None and tb is None:
        return typ
    return (typ() if val is None else val).with_traceback(tb)


def _close(resumable: Any, kind: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(kind + " ignored GeneratorExit")


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Hashable", "__hash__")

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Sized", "__len__")

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Container", "__contains__")
    __class_getitem__ = _lazy.class_getitem

    @abstractmethod
    def __contains__(self, x: Any) -> bool:
        return False


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Callable", "__call__")

    def __class_getitem__(cls, item: object) -> Any:
        from _typing.callables import _CallableGenericAlias

        return _CallableGenericAlias(cls, item)

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False


class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Buffer", "__buffer__")

    @abstractmethod
    def __buffer__(self, flags: int, /) -> Any:
        raise NotImplementedError


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Iterable", "__iter__")
    __class_getitem__ = _lazy.class_getitem

    @abstractmethod
    def __iter__(self) -> Any:
        yield from ()


class Reversible(Iterable):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Reversible", "__reversed__ __iter__")

    @abstractmethod
    def __reversed__(self) -> Any:
        yield from ()


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Collection", "__len__ __iter__ __contains__")


class Iterator(Iterable):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Iterator", "__iter__ __next__")

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


class Generator(Iterator):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Generator", "__iter__ __next__ send throw close")

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _error(typ, val, tb)

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        _close(self, "generator")


class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Awaitable", "__await__")
    __class_getitem__ = _lazy.class_getitem

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __slots__ = ()
    __subclasshook__ = _recognised_by("Coroutine", "__await__ send throw close")
    send = Generator.send
    throw = Generator.throw

    def close(self) -> None:
        _close(self, "coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__ = _recognised_by("AsyncIterable", "__aiter__")
    __class_getitem__ = _lazy.class_getitem

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __subclasshook__ = _recognised_by("AsyncIterator", "__aiter__ __anext__")

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __aiter__(self) -> Any:
        return self


class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __subclasshook__ = _recognised_by("AsyncGenerator", "__aiter__ __anext__ asend athrow aclose")

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise _error(typ, val, tb)

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


Buffer.register(bytes)
Buffer.register(bytearray)

_CONTAINERS = """ByteString ItemsView KeysView Mapping MappingView MutableMapping MutableSequence MutableSet Sequence
    Set ValuesView"""
__getattr__, __dir__ = _lazy.parts(globals(), {
    "collections._containers": _CONTAINERS, "_typing.callables": "_CallableGenericAlias",
})
__all__ = (_CONTAINERS + """ AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer Callable Collection Container
    Coroutine Generator Hashable Iterable Iterator Reversible Sized""").split()
