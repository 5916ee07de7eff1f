"""Prints data structures over several lines, so that they fit a width."""

import sys
from _collections import OrderedDict, defaultdict, deque
from _types import MappingProxyType, SimpleNamespace
from operator import itemgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["PrettyPrinter", "isreadable", "isrecursive", "pformat", "pp", "pprint", "saferepr"]

_SCALARS = frozenset((str, bytes, bytearray, float, complex, bool, type(None)))
_key_of = itemgetter(0)


class _SortKey:
    """Orders any two objects: by < where that works, else by the name of their class and then by identity."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _SortKey) -> bool:
        left, right = self.value, other.value
        try:
            return left < right
        except TypeError:
            return (str(type(left)), id(left)) < (str(type(right)), id(right))


def _sorted(values: Any) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=_SortKey)


def _cycle(value: object) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


class PrettyPrinter:
    def __init__(
        self, indent: int = 1, width: int = 80, depth: int | None = None, stream: Any = None,
        *, compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
    ) -> None:
        self._step, self._width = int(indent), int(width)
        if self._step < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not self._width:
            raise ValueError("width must be != 0")
        self._depth, self._stream = depth, sys.stdout if stream is None else stream
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers

    def pprint(self, object: Any) -> None:
        if self._stream is not None:
            self._stream.write(_Layout(self).show(object, 0, 0) + "\n")

    def pformat(self, object: Any) -> str:
        return _Layout(self).show(object, 0, 0)

    def isrecursive(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        _, readable, recursive = self.format(object, {}, 0, 0)
        return readable and not recursive

    def _entries(self, mapping: Any) -> list[tuple[Any, Any]]:
        entries = list(mapping.items())
        if not self._sort_dicts:
            return entries
        try:
            return sorted(entries, key=_key_of)
        except TypeError:
            return sorted(entries, key=lambda entry: _SortKey(entry[0]))

    def format(self, object: Any, context: dict[int, int], maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """Return the one-line form of object, whether eval could read it, and whether the object contains itself.

        The context holds the ids of the containers being shown.
        """
        cls = type(object)
        if cls in _SCALARS:
            return repr(object), True, False
        shown_by: Any = cls.__repr__
        if shown_by is int.__repr__ and isinstance(object, int):
            return f"{object:_d}" if self._underscore_numbers else repr(object), True, False
        if shown_by is dict.__repr__ and isinstance(object, dict):
            opening, closing = "{", "}"
        elif shown_by is list.__repr__ and isinstance(object, list):
            opening, closing = "[", "]"
        elif shown_by is tuple.__repr__ and isinstance(object, tuple):
            opening, closing = "(", ",)" if len(object) == 1 else ")"
        else:
            text = repr(object)
            return text, bool(text) and text[0] != "<", False
        if not object:
            return opening + closing, True, False
        if maxlevels and level >= maxlevels:
            return f"{opening}...{closing}", False, id(object) in context
        if id(object) in context:
            return _cycle(object), False, True
        context[id(object)] = 1
        parts = [part for entry in self._entries(object) for part in entry] if opening == "{" else object
        texts, readable, recursive = zip(*[self.format(part, context, maxlevels, level + 1) for part in parts])
        del context[id(object)]
        inner = map(": ".join, zip(texts[::2], texts[1::2])) if opening == "{" else texts
        return opening + ", ".join(inner) + closing, all(readable), any(recursive)


_usual_format = PrettyPrinter.format
_SCALARS_AND_INT = _SCALARS | {int}


class _Layout:
    """Lays one object out.

    Each method is given the column where its text starts, and `tail`, the number of characters that will follow
    its last line.
    """

    def __init__(self, printer: PrettyPrinter) -> None:
        self.printer = printer
        self.width, self.step = printer._width, printer._step
        self.open: dict[int, int] = {}  # the containers being laid out, whose number is the depth
        self.spreaders: dict[type, Any] = {}
        # The classes that the printer's format method can be bypassed for: none, if it has been replaced.
        self.scalars: frozenset[type] = frozenset()
        self.containers: tuple[type, ...] = ()
        if getattr(printer.format, "__func__", None) is _usual_format:
            self.scalars = _SCALARS if printer._underscore_numbers else _SCALARS_AND_INT
            self.containers = dict, list, tuple

    def flat(self, value: object) -> str:
        if type(value) in self.scalars:
            return repr(value)
        return self.printer.format(value, self.open.copy(), self.printer._depth, len(self.open))[0]

    def within(self, value: Any, room: int) -> str | None:
        """Return what flat does, or give up with None once a dict, list or tuple is sure to need more room."""
        cls, scalars, opened = type(value), self.scalars, self.open
        if cls in scalars:
            return repr(value)
        depth = self.printer._depth
        if cls not in self.containers or not value or id(value) in opened or depth and len(opened) >= depth:
            return self.flat(value)
        if 3 * len(value) > room:
            return None
        opened[id(value)] = 1
        texts = []
        for part in [part for entry in self.printer._entries(value) for part in entry] if cls is dict else value:
            text = repr(part) if type(part) in scalars else self.within(part, room - 2)
            if text is None or (room := room - len(text) - 2) < 0:
                del opened[id(value)]
                return None
            texts.append(text)
        del opened[id(value)]
        if cls is dict:
            return "{" + ", ".join([f"{texts[at]}: {texts[at + 1]}" for at in range(0, len(texts), 2)]) + "}"
        return f"[{', '.join(texts)}]" if cls is list else f"({', '.join(texts)}{',' if len(texts) == 1 else ''})"

    def show(self, value: object, column: int, tail: int) -> str:
        cls, room = type(value), self.width - column - tail
        if cls not in self.scalars and id(value) in self.open:
            return _cycle(value)
        text: Any = self.within(value, room)
        if text is not None and len(text) <= room:
            return text
        if cls not in self.spreaders:
            self.spreaders[cls] = self.spreader(cls)
        if (spread := self.spreaders[cls]) is None:
            return text
        self.open[id(value)] = 1
        text = spread(value, column, tail) or text
        del self.open[id(value)]
        return text

    def spreader(self, cls: Any) -> Callable[[Any, int, int], str | None] | None:
        """Return the method that spreads a class's instances over lines, unless it has a repr of its own."""
        shown_by = cls.__repr__
        if hasattr(cls, "__dataclass_fields__") and getattr(shown_by, "__module__", None) == "dataclasses":
            return self.of_dataclass
        known: list[tuple[Any, Any]] = [
            (dict, self.of_dict), (list, self.of_list), (tuple, self.of_tuple), (str, self.of_str),
            (set, self.of_set), (frozenset, self.of_set), (bytes, self.of_bytes), (bytearray, self.of_bytearray),
            (deque, self.of_deque), (OrderedDict, self.of_ordered_dict), (defaultdict, self.of_defaultdict),
            (SimpleNamespace, self.of_namespace), (MappingProxyType, self.of_proxy),
        ]
        for base, method in known:
            if shown_by is base.__repr__:
                return method
        owner = next(base for base in cls.__mro__ if "__repr__" in vars(base))
        if owner.__module__ != "collections":
            return None
        wrappers = dict.fromkeys(("UserDict", "UserList", "UserString"), self.of_wrapper)
        return {"Counter": self.of_counter, "ChainMap": self.of_chain_map, **wrappers}.get(owner.__name__)

    def items(self, items: Any, column: int, tail: int) -> str:
        """Lay out the items that follow a bracket at column."""
        column += self.step
        items = list(items)
        lines: list[str] = []
        room = -1  # on the last line, for more items
        for at, item in enumerate(items, 1):
            after = tail if at == len(items) else 1
            if self.printer._compact:
                text: Any = self.within(item, self.width - column)
                # Every item is measured with its comma, and the last with all that follows it as well.
                needed = (abs(self.width) if text is None else len(text)) + (tail + 1 if at == len(items) else 1)
                if needed + 2 <= room:
                    lines[-1] += ", " + text
                    room -= len(text) + 2
                    continue
                if needed <= self.width - column:
                    lines.append(text)
                    room = self.width - column - len(text)
                    continue
                room = -1
            lines.append(self.show(item, column, after))
        return " " * (self.step - 1) + (",\n" + " " * column).join(lines)

    def labelled(self, pairs: Any, column: int, tail: int) -> str:
        """Lay out each value after its label, one to a line."""
        lines = []
        for at, (label, value) in enumerate(pairs, 1):
            if label[-1:] == "=" and id(value) in self.open:
                lines.append(label + "...")
            else:
                lines.append(label + self.show(value, column + len(label), tail if at == len(pairs) else 1))
        return (",\n" + " " * column).join(lines)

    def braces(self, entries: Any, column: int, tail: int) -> str:
        pairs = [(self.flat(key) + ": ", value) for key, value in entries]
        return "{" + " " * (self.step - 1) + self.labelled(pairs, column + self.step, tail + 1) + "}"

    def call(self, name: str, argument: object, column: int, tail: int) -> str:
        return f"{name}({self.show(argument, column + len(name) + 1, tail + 1)})"

    def of_dict(self, value: Any, column: int, tail: int) -> str:
        return self.braces(self.printer._entries(value), column, tail)

    def of_list(self, value: Any, column: int, tail: int) -> str:
        return f"[{self.items(value, column, tail + 1)}]"

    def of_tuple(self, value: Any, column: int, tail: int) -> str:
        closing = ",)" if len(value) == 1 else ")"
        return "(" + self.items(value, column, tail + len(closing)) + closing

    def of_set(self, value: Any, column: int, tail: int) -> str | None:
        opening, closing = ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
        items = self.items(_sorted(value), column + len(opening) - 1, tail + len(closing))
        return opening + items + closing if value else None

    def of_deque(self, value: Any, column: int, tail: int) -> str | None:
        name = type(value).__name__
        column += len(name) + 1
        if value.maxlen is None:
            return f"{name}([{self.items(value, column, tail + 2)}])" if value else None
        return f"{name}([{self.items(value, column, 2)}],\n{' ' * column}maxlen={value.maxlen})" if value else None

    def of_ordered_dict(self, value: Any, column: int, tail: int) -> str | None:
        return self.call(type(value).__name__, list(value.items()), column, tail) if value else None

    def of_defaultdict(self, value: Any, column: int, tail: int) -> str | None:
        name = type(value).__name__
        column += len(name) + 1
        entries = self.of_dict(value, column, tail + 1)
        return f"{name}({self.flat(value.default_factory)},\n{' ' * column}{entries})" if value else None

    def of_counter(self, value: Any, column: int, tail: int) -> str | None:
        name = type(value).__name__
        return f"{name}({self.braces(value.most_common(), column + len(name) + 1, tail + 1)})" if value else None

    def of_chain_map(self, value: Any, column: int, tail: int) -> str | None:
        name = type(value).__name__
        maps = self.labelled([("", layer) for layer in value.maps], column + len(name) + 1, tail + 1)
        return f"{name}({maps})" if value.maps else None

    def of_proxy(self, value: Any, column: int, tail: int) -> str:
        return self.call("mappingproxy", value.copy(), column, tail)

    def of_wrapper(self, value: Any, column: int, tail: int) -> str:
        del self.open[id(value)]  # it adds no depth
        text = self.show(value.data, column, tail)
        self.open[id(value)] = 1
        return text

    def record(self, name: str, attributes: Any, column: int, tail: int) -> str:
        pairs = [(f"{key}=", value) for key, value in attributes]
        return f"{name}({self.labelled(pairs, column + len(name) + 1, tail)})"

    def of_namespace(self, value: Any, column: int, tail: int) -> str:
        name = "namespace" if type(value) is SimpleNamespace else type(value).__name__
        return self.record(name, vars(value).items(), column, tail)

    def of_dataclass(self, value: Any, column: int, tail: int) -> str:
        from dataclasses import fields

        attributes = [(f.name, getattr(value, f.name)) for f in fields(value) if f.repr]
        return self.record(type(value).__name__, attributes, column, tail)

    def literals(self, runs: Any, column: int, tail: int) -> str:
        """Fill lines with adjacent literals. Each run is a list of pieces, and starts a new line."""
        outermost = len(self.open) == 1
        column, tail = column + outermost, tail + outermost
        lines = []
        for run in runs:
            line = run[0][:0]
            for at, piece in enumerate(run, 1):
                room = self.width - column - (tail if run is runs[-1] and at == len(run) else 0)
                if line and len(repr(line + piece)) > room:
                    lines.append(repr(line))
                    line = piece
                else:
                    line += piece
            lines.append(repr(line))
        text = ("\n" + " " * column).join(lines)
        return f"({text})" if outermost and len(lines) > 1 else text

    def of_str(self, value: Any, column: int, tail: int) -> str | None:
        return self.literals([_words(line) for line in value.splitlines(True)], column, tail) if value else None

    def of_bytes(self, value: Any, column: int, tail: int) -> str | None:
        groups = [value[at:at + 4] for at in range(0, len(value), 4)]
        # Only a short last group makes room for what follows it.
        return self.literals([groups], column, tail if len(value) % 4 else -(len(self.open) == 1)) if value else None

    def of_bytearray(self, value: Any, column: int, tail: int) -> str | None:
        self.open[0] = 1  # the call's own parentheses serve
        text = self.of_bytes(bytes(value), column + 10, tail + 1)
        del self.open[0]
        return text and f"bytearray({text})"


def _words(line: str) -> list[str]:
    """Split a line after each run of white space."""
    starts = [0] + [at for at in range(1, len(line)) if line[at - 1].isspace() and not line[at].isspace()]
    return [line[start:stop] for start, stop in zip(starts, [*starts[1:], len(line)])]


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None,
    *, compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
) -> None:
    PrettyPrinter(
        indent, width, depth, stream, compact=compact, sort_dicts=sort_dicts, underscore_numbers=underscore_numbers
    ).pprint(object)


def pformat(
    object: Any, indent: int = 1, width: int = 80, depth: int | None = None,
    *, compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
) -> str:
    return PrettyPrinter(
        indent, width, depth, compact=compact, sort_dicts=sort_dicts, underscore_numbers=underscore_numbers
    ).pformat(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    """Like pprint, but dicts keep their order."""
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    return PrettyPrinter().isrecursive(object)
