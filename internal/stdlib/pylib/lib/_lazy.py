"""Lets a module put off compiling the parts that a script never names."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def parts(namespace: dict[str, Any], table: dict[str, str]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return a module's __getattr__ and __dir__.

    The table maps a module's full name to the names it supplies, separated by spaces.
    """

    def load(name: str) -> Any:
        for module, names in table.items():
            if name in names.split():
                value = namespace[name] = getattr(__import__(module, None, None, (name,)), name)
                return value
        raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")

    def listing() -> list[str]:
        return sorted({*namespace, *" ".join(table.values()).split()})

    return load, listing


@classmethod  # type: ignore[misc]
def class_getitem(cls: type, item: object) -> Any:
    """Serve as __class_getitem__ for a class that is generic as list is."""
    from _typing import GenericAlias

    return GenericAlias(cls, item)
