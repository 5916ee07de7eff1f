"""Importing a module by its name."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

__all__ = ["import_module", "invalidate_caches"]


def import_module(name: str, package: str | None = None) -> ModuleType:
    """Import and return a module. A name that starts with dots is relative to package."""
    rest = name.lstrip(".")
    if level := len(name) - len(rest):
        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        base = __import__("", {"__package__": package}, level=level).__name__
        name = f"{base}.{rest}" if rest else base
    __import__(name)
    return sys.modules[name]


def invalidate_caches() -> None:
    """Do nothing: import keeps no record of what folders hold."""
