"""Compact sequences of numbers of one machine type."""

from collections.abc import MutableSequence
from operator import ge, gt, index, le, lt
from struct import Struct, error, pack, unpack

from _array import Packed
from _lazy import class_getitem
from _types import _qualify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["ArrayType", "array", "typecodes"]

typecodes = "bBhHiIlLqQfd"
_ITEMS = {code: Struct(code) for code in typecodes}
_C_NAMES = {"b": "char", "h": "short integer", "i": "integer", "l": "long", "q": "long long"}


def _ordering(holds: Callable[[Any, Any], bool]) -> Any:
    return lambda self, other: holds(self.tolist(), other.tolist()) if isinstance(other, array) else NotImplemented


class array(Packed):
    """A list whose items are stored as the bytes of a C type."""

    __slots__ = ("_item", "_size")
    __class_getitem__ = class_getitem
    _data: bytearray
    _item: Struct
    _size: int

    def __new__(cls, typecode: str, initializer: Any = (), /, *_: Any, **__: Any) -> array:
        if typecode in ("u", "w"):
            raise ValueError(f"coil does not offer arrays of characters (typecode {typecode!r})")
        self = super().__new__(cls, typecode)
        if isinstance(initializer, str):
            raise TypeError(f"cannot use a str to initialize an array with typecode {typecode!r}")
        self._item = _ITEMS[typecode]
        self._size = self._item.size
        if isinstance(initializer, (bytes, bytearray)):
            array.frombytes(self, initializer)
        elif not Packed._fill(self, initializer):
            self._data.extend(self._encode(*initializer))
        return self

    @property
    def typecode(self) -> str:
        return self._item.format

    @property
    def itemsize(self) -> int:
        return self._size

    def _encode(self, *items: Any) -> bytes:
        code = self._item.format
        try:
            return self._item.pack(*items) if len(items) == 1 else pack(f"{len(items)}{code}", *items)
        except error:
            pass
        if code in "fd":
            wrong = next(item for item in items if not hasattr(item, "__float__"))
            raise TypeError(f"must be real number, not {type(wrong).__name__}")
        bits = 8 * self._size
        below = min(map(index, items)) < (0 if code.isupper() else -(1 << bits - 1))
        name = ("unsigned " if code.isupper() else "signed ") + _C_NAMES[code.lower()]
        raise OverflowError(f"{name} is {'less than minimum' if below else 'greater than maximum'}")

    def _offset(self, position: Any, what: str) -> int:
        offset = index(position) * self._size
        if not -len(self._data) <= offset < len(self._data):
            raise IndexError(f"{what} index out of range")
        return offset % len(self._data)

    def _run(self, where: slice) -> slice | None:
        """Return the bytes that a slice covers, if they are adjacent."""
        start, stop, step = where.indices(len(self))
        return slice(start * self._size, stop * self._size) if step == 1 else None

    def _alike(self, other: Any, refusal: str) -> bytearray:
        if not isinstance(other, array):
            raise TypeError(refusal.format(type(other).__name__))
        if other.typecode != self.typecode:
            raise TypeError("bad argument type for built-in operation")
        return other._data

    def _get(self, where: Any) -> Any:
        if type(where) is not slice:
            return self._item.unpack_from(self._data, self._offset(where, "array"))[0]
        run = self._run(where)
        return array(self.typecode, self._data[run] if run else self.tolist()[where])

    def _set(self, where: Any, value: Any) -> None:
        if type(where) is not slice:
            offset = self._offset(where, "array assignment")
            self._data[offset : offset + self._size] = self._encode(value)
            return
        data = self._alike(value, 'can only assign array (not "{}") to array slice')
        if run := self._run(where):
            self._data[run] = data
        else:
            items = self.tolist()
            items[where] = value.tolist()
            self._data[:] = self._encode(*items)

    def __delitem__(self, where: Any) -> None:
        if type(where) is not slice:
            offset = self._offset(where, "array assignment")
            del self._data[offset : offset + self._size]
        elif run := self._run(where):
            del self._data[run]
        else:
            items = self.tolist()
            del items[where]
            self._data[:] = self._encode(*items)

    def __eq__(self, other: object) -> bool:
        return self.tolist() == other.tolist() if isinstance(other, array) else NotImplemented

    __lt__, __le__, __gt__, __ge__ = map(_ordering, (lt, le, gt, ge))

    def __add__(self, other: array) -> array:
        return array(self.typecode, self._data + self._alike(other, 'can only append array (not "{}") to array'))

    def __iadd__(self, other: array) -> array:
        self._data.extend(self._alike(other, 'can only extend array with array (not "{}")'))
        return self

    def __mul__(self, times: int) -> array:
        return array(self.typecode, self._data * times)

    __rmul__ = __mul__

    def __imul__(self, times: int) -> array:
        self._data[:] = self._data * times
        return self

    def __buffer__(self, flags: int) -> memoryview:
        view: Any = memoryview(self._data)
        return view.cast(self.typecode)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        state = getattr(self, "__dict__", None)
        if protocol < 3:
            return type(self), (self.typecode, self.tolist()), state
        layout = _MACHINE_FORMATS.index("<" + {"l": "q", "L": "Q"}.get(self.typecode, self.typecode))
        return _array_reconstructor, (type(self), self.typecode, layout, self.tobytes()), state

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.typecode!r}{f', {self.tolist()}' if self._data else ''})"

    def _append(self, v: Any, /) -> None:
        self._data.extend(self._encode(v))

    def extend(self, bb: Iterable[Any], /) -> None:
        if isinstance(bb, array) and bb.typecode != self.typecode:
            raise TypeError("can only extend with array of same kind")
        self._data.extend(self._encode(*bb))

    def fromlist(self, items: list[Any], /) -> None:
        self._data.extend(self._encode(*items))

    def insert(self, i: int, v: Any, /) -> None:
        offset = index(i) * self._size
        self._data[offset:offset] = self._encode(v)

    def pop(self, i: int = -1, /) -> Any:
        if not self._data:
            raise IndexError("pop from empty array")
        item = self._item.unpack_from(self._data, self._offset(i, "pop"))[0]
        del self[i]
        return item

    def index(self, v: Any, /, *bounds: int) -> int:
        try:
            return self.tolist().index(v, *bounds)
        except ValueError:
            raise ValueError("array.index(x): x not in array") from None

    def remove(self, v: Any, /) -> None:
        if v not in self.tolist():
            raise ValueError("array.remove(x): x not in array")
        del self[self.index(v)]

    def count(self, v: Any, /) -> int:
        return self.tolist().count(v)

    def clear(self) -> None:
        self._data.clear()

    def reverse(self) -> None:
        self._data.reverse()
        self.byteswap()

    def byteswap(self) -> None:
        before = bytes(self._data)
        for byte in range(self._size):
            self._data[byte :: self._size] = before[self._size - 1 - byte :: self._size]

    def tolist(self) -> list[Any]:
        return list(unpack(f"{len(self)}{self.typecode}", self._data))

    def tobytes(self) -> bytes:
        return bytes(self._data)

    def frombytes(self, buffer: Any, /) -> None:
        if memoryview(buffer).nbytes % self._size:
            raise ValueError("bytes length not a multiple of item size")
        self._data.extend(buffer)

    def tofile(self, f: Any, /) -> None:
        f.write(self.tobytes())

    def fromfile(self, f: Any, n: int, /) -> None:
        data = f.read(n * self._size)
        self.frombytes(data)
        if len(data) < n * self._size:
            raise EOFError("read() didn't return enough bytes")


ArrayType = array
MutableSequence.register(array)
_qualify(array, __name__)


# The layouts that a pickle numbers from 0: the single bytes, then each other type little-endian and big-endian.
_MACHINE_FORMATS = "<B", "<b", *(order + code for code in "HhIiQqfd" for order in "<>")


def _array_reconstructor(arraytype: Any, typecode: str, mformat_code: int, items: bytes, /) -> Any:
    """Make a pickled array from its bytes on the machine that wrote them."""
    if not 0 <= mformat_code < len(_MACHINE_FORMATS):
        raise ValueError("third argument must be a valid machine format code.")
    layout = Struct(_MACHINE_FORMATS[mformat_code])
    if layout.format == "<" + {"l": "q", "L": "Q"}.get(typecode, typecode):
        return array.__new__(arraytype, typecode, items)
    return array.__new__(arraytype, typecode, [n for (n,) in layout.iter_unpack(items)])
