"""The objects that distributions advertise."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def sections(text: str) -> Iterator[tuple[str, str]]:
    """Yield each line of a file in the manner of an INI file, after the heading that it stands under."""
    heading = ""
    for line in map(str.strip, text.splitlines()):
        if line.startswith("[") and line.endswith("]"):
            heading = line[1:-1]
        elif line and not line.startswith("#"):
            yield heading, line


class EntryPoint:
    """A named reference, in a group, to an object: "module:attribute [extras]"."""

    __module__ = "importlib.metadata"
    name: str
    value: str
    group: str
    dist: Any = None

    def __init__(self, name: str, value: str, group: str) -> None:
        vars(self).update(name=name, value=value, group=group)

    def _for(self, dist: Any) -> EntryPoint:
        vars(self)["dist"] = dist
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("EntryPoint objects are immutable.")

    @property
    def module(self) -> str:
        return self.value.partition("[")[0].partition(":")[0].strip()

    @property
    def attr(self) -> str | None:
        return self.value.partition("[")[0].partition(":")[2].strip() or None

    @property
    def extras(self) -> list[str]:
        return self.value.partition("[")[2].rstrip("] ").replace(",", " ").split()

    def load(self) -> Any:
        """Import and return the object."""
        found = import_module(self.module)
        for name in self.attr.split(".") if self.attr else ():
            found = getattr(found, name)
        return found

    def matches(self, **params: Any) -> bool:
        """Tell whether the named attributes have the given values."""
        return all(getattr(self, name) == value for name, value in params.items())

    def _key(self) -> tuple[str, str, str]:
        return self.name, self.value, self.group

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, EntryPoint) else NotImplemented

    def __lt__(self, other: EntryPoint) -> bool:
        return self._key() < other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"EntryPoint(name={self.name!r}, value={self.value!r}, group={self.group!r})"


class EntryPoints(tuple):
    """A tuple of entry points, which is indexed by name."""

    __module__ = "importlib.metadata"
    __slots__ = ()

    def __getitem__(self, name: Any) -> Any:
        for point in self.select(name=name):
            return point
        raise KeyError(name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({tuple(self)!r})"

    def select(self, **params: Any) -> EntryPoints:
        """Return those whose attributes have the given values."""
        return EntryPoints(point for point in self if point.matches(**params))

    @property
    def names(self) -> set[str]:
        return {point.name for point in self}

    @property
    def groups(self) -> set[str]:
        return {point.group for point in self}


def parse_entry_points(text: str, dist: Any) -> EntryPoints:
    lines = ((group, line.partition("=")) for group, line in sections(text) if group)
    return EntryPoints(EntryPoint(name.strip(), value.strip(), group)._for(dist) for group, (name, _, value) in lines)
