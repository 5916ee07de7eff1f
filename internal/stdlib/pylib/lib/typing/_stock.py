"""The ready-made protocols and stream types."""

from abc import abstractmethod

from _typing.generic import Generic
from _typing.params import TypeVar

from ._protocol import Protocol, runtime_checkable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

AnyStr = TypeVar("AnyStr", bytes, str)


def _interface(name: str, base: Any, methods: str, properties: str = "") -> Any:
    """Make a class whose members are abstract and do nothing."""
    origin = getattr(base, "__origin__", base)
    namespace: dict[str, Any] = {"__module__": "typing", "__slots__": (), "__orig_bases__": (base,)}
    for method in methods.split():
        namespace[method] = abstractmethod(lambda self, *args: None)
    for attribute in properties.split():
        namespace[attribute] = property(abstractmethod(lambda self: None))
    return type(origin)(name, (origin,), namespace)


_Producer = Protocol.__class_getitem__(TypeVar("T", covariant=True))
SupportsAbs = runtime_checkable(_interface("SupportsAbs", _Producer, "__abs__"))
SupportsRound = runtime_checkable(_interface("SupportsRound", _Producer, "__round__"))
SupportsBytes = runtime_checkable(_interface("SupportsBytes", Protocol, "__bytes__"))
SupportsComplex = runtime_checkable(_interface("SupportsComplex", Protocol, "__complex__"))
SupportsFloat = runtime_checkable(_interface("SupportsFloat", Protocol, "__float__"))
SupportsIndex = runtime_checkable(_interface("SupportsIndex", Protocol, "__index__"))
SupportsInt = runtime_checkable(_interface("SupportsInt", Protocol, "__int__"))

IO = _interface(
    "IO", Generic[AnyStr],
    """close fileno flush isatty read readable readline readlines seek seekable tell truncate writable write
    writelines __enter__ __exit__""",
    "mode name closed",
)
BinaryIO = _interface("BinaryIO", IO[bytes], "")
TextIO = _interface("TextIO", IO[str], "", "buffer encoding errors line_buffering newlines")
