"""Which special methods a mock can have, and what they do until a test says otherwise."""

from ._calls import DEFAULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _special(names: str, prefixes: tuple[str, ...] = ("",)) -> frozenset[str]:
    return frozenset([f"__{prefix}{name}__" for name in names.split() for prefix in prefixes])


AWAITED = _special("aenter aexit anext")
# What a MagicMock has from the start.
PRESET = (
    AWAITED
    | _special("add sub mul matmul truediv floordiv mod lshift rshift and xor or pow", ("", "r", "i"))
    | _special("""lt gt le ge eq ne hash str sizeof bool len contains getitem setitem delitem iter next aiter enter exit
        divmod rdivmod neg pos abs invert complex int float index round trunc floor ceil fspath""")
)
# What any mock can be given.
SUPPORTED = PRESET | _special("""get set delete reversed missing repr dir format subclasses reduce reduce_ex getinitargs
    getnewargs getnewargs_ex getstate setstate getformat""")
FORBIDDEN = _special("getattr setattr init new prepare instancecheck subclasscheck del")

_RESULTS: dict[str, Any] = {
    "__int__": 1, "__index__": 1, "__float__": 1.0, "__complex__": 1j, "__bool__": True, "__len__": 0,
    "__contains__": False, "__exit__": False, "__aexit__": False,
    **dict.fromkeys(_special("lt gt le ge"), NotImplemented),
}


def is_special(name: str) -> bool:
    return len(name) > 4 and name.startswith("__") and name.endswith("__")


class _AsyncIterator:
    def __init__(self, items: Any) -> None:
        self._items = iter(items)

    def __aiter__(self) -> _AsyncIterator:
        return self

    async def __anext__(self) -> Any:
        for item in self._items:
            return item
        raise StopAsyncIteration


def set_default(owner: Any, method: Any, name: str) -> None:
    """Give the mock of a special method a behaviour that the interpreter accepts."""

    def result(default: Any) -> Any:
        return default if method._mock_return_value is DEFAULT else method._mock_return_value

    if name in _RESULTS:
        method.return_value = _RESULTS[name]
    elif name in ("__hash__", "__str__"):
        method.return_value = getattr(object, name)(owner)
    elif name == "__sizeof__":
        from sys import getsizeof

        method.return_value = getsizeof(owner)
    elif name == "__fspath__":
        method.return_value = f"{type(owner).__name__}/{owner._extract_mock_name()}/{id(owner)}"
    elif name in ("__eq__", "__ne__"):
        method.side_effect = lambda other: result(name == "__eq__" if other is owner else NotImplemented)
    elif name in ("__iter__", "__aiter__"):
        method.side_effect = lambda: (iter if name == "__iter__" else _AsyncIterator)(result(()))
