"""Importing a module by its name, and importing it again."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

__all__ = ["__import__", "import_module", "invalidate_caches", "reload"]

_imp: Any = __import__("_imp")
_reloading: set[str] = set()


def import_module(name: str, package: str | None = None) -> ModuleType:
    """Import and return a module. A name that starts with dots is relative to package."""
    if name.startswith("."):
        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        name = _resolve_name(name, package)
    return _imp.import_module(name)


def _resolve_name(name: str, package: str) -> str:
    if not isinstance(package, str):
        raise TypeError("__package__ not set to a string")
    rest = name.lstrip(".")
    climb = len(name) - len(rest) - 1
    parts = package.split(".")
    if climb >= len(parts):
        raise ImportError("attempted relative import beyond top-level package")
    return ".".join(parts[: len(parts) - climb] + ([rest] if rest else []))


def invalidate_caches() -> None:
    """Tell every finder to forget what it knows of folders and archives."""
    from ._finders import setting

    for finder in setting("meta_path"):
        if hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()


def reload(module: ModuleType) -> ModuleType:
    """Run a module again, in the namespace that it has."""
    from ._finders import find_spec
    from ._specs import execute

    name = getattr(getattr(module, "__spec__", None), "name", None) or getattr(module, "__name__", None)
    if name is None:
        raise TypeError("reload() argument must be a module")
    if sys.modules.get(name) is not module:
        raise ImportError(f"module {name} not in sys.modules", name=name)
    if name in _reloading:
        return module
    package = name.rpartition(".")[0]
    if package and package not in sys.modules:
        raise ImportError(f"parent {package!r} not in sys.modules", name=package)
    _reloading.add(name)
    try:
        spec = module.__spec__ = find_spec(name, sys.modules[package].__path__ if package else None, module)
        if spec is None:
            raise ModuleNotFoundError(f"spec not found for the module {name!r}", name=name)
        return execute(spec, module)
    finally:
        _reloading.discard(name)


def __getattr__(name: str) -> object:
    # Packages use these without importing them, since CPython has loaded them by the time that they run.
    if name in ("machinery", "util", "abc", "_bootstrap", "_bootstrap_external"):
        return __import__(f"importlib.{name}", None, None, ("*",))
    if name == "__import__":
        return __import__
    raise AttributeError(f"module 'importlib' has no attribute {name!r}")
