"""Helpers for those who find and load modules."""

import sys

from . import _finders, _resolve_name, import_module
from ._loaders import decode_source
from ._specs import fspath, module_from_spec, spec_from_file_location, spec_from_loader
from .abc import Loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

__all__ = [
    "LazyLoader", "Loader", "MAGIC_NUMBER", "cache_from_source", "decode_source", "find_spec", "module_from_spec",
    "resolve_name", "source_from_cache", "source_hash", "spec_from_file_location", "spec_from_loader",
]

MAGIC_NUMBER = b"\0\0\r\n"  # that of no bytecode file


def resolve_name(name: str, package: str | None) -> str:
    """Return the absolute form of a module's name."""
    if not name.startswith("."):
        return name
    if not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    return _resolve_name(name, package)


def find_spec(name: str, package: str | None = None) -> Any:
    """Return a module's spec, or None. Its parents are imported, and it is not."""
    name = resolve_name(name, package)
    if name in sys.modules:
        module = sys.modules[name]
        if module is None:
            return None
        if not hasattr(module, "__spec__"):
            raise ValueError(f"{name}.__spec__ is not set")
        if module.__spec__ is None:
            raise ValueError(f"{name}.__spec__ is None")
        return module.__spec__
    if not (parent := name.rpartition(".")[0]):
        return _finders.find_spec(name, None)
    if (path := getattr(import_module(parent), "__path__", None)) is None:
        message = f"__path__ attribute not found on {parent!r} while trying to find {name!r}"
        raise ModuleNotFoundError(message, name=name)
    return _finders.find_spec(name, path)


def _find_spec_from_path(name: str, path: Any = None) -> Any:
    """Be find_spec for a module whose package's __path__ is given, and so import nothing."""
    return find_spec(name) if name in sys.modules else _finders.find_spec(name, path)


def _cache_tag() -> str:
    if sys.implementation.cache_tag is None:
        raise NotImplementedError("sys.implementation.cache_tag is None")
    return sys.implementation.cache_tag


def cache_from_source(path: Any, debug_override: bool | None = None, *, optimization: Any = None) -> str:
    """Return where a source file's bytecode would be kept. coil writes none."""
    folder, slash, file = fspath(path).rpartition("/")
    if debug_override is not None:
        optimization = "" if debug_override else 1
    level = "" if optimization in (None, "") else f".opt-{optimization}"
    return f"{folder}{slash}__pycache__/{file.rsplit('.', 1)[0]}.{_cache_tag()}{level}.pyc"


def source_from_cache(path: Any) -> str:
    """Undo cache_from_source."""
    _cache_tag()
    *folders, cache, file = f"/{fspath(path)}".split("/")
    if cache != "__pycache__" or file.count(".") not in (2, 3):
        raise ValueError(f"{path!r} is not the path of a cached module")
    return "/".join([*folders[1:], file.partition(".")[0] + ".py"])


def source_hash(source_bytes: bytes) -> bytes:
    """Return eight bytes that stand for a source."""
    from hashlib import blake2b

    return blake2b(source_bytes, digest_size=8).digest()


class _LazyModule(ModuleType):
    """A module that is run when an attribute is first read. It then becomes an ordinary one."""

    def __getattribute__(self, name: str) -> Any:
        namespace = object.__getattribute__(self, "__dict__")
        spec = namespace["__spec__"]
        if name == "__spec__":
            return spec
        self.__class__, before = spec.loader_state["__class__"], spec.loader_state["__dict__"]
        assigned = {key: value for key, value in namespace.items() if key not in before or before[key] is not value}
        spec.loader.exec_module(self)
        if sys.modules.get(spec.name, self) is not self:
            raise ValueError(f"module object for {spec.name!r} substituted in sys.modules during a lazy load")
        namespace.update(assigned)
        return getattr(self, name)

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        delattr(self, name)


class LazyLoader(Loader):
    """Wraps a loader, so that its module is run only when it is first used."""

    def __init__(self, loader: Any) -> None:
        self._check(loader)
        self.loader = loader

    @staticmethod
    def _check(loader: Any) -> None:
        if not hasattr(loader, "exec_module"):
            raise TypeError("loader must define exec_module()")

    @classmethod
    def factory(cls, loader: Any) -> Any:
        """Return a function that makes a lazy loader from the arguments of a loader class."""
        cls._check(loader)
        return lambda *args, **kwargs: cls(loader(*args, **kwargs))

    def create_module(self, spec: Any) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__spec__.loader = module.__loader__ = self.loader
        module.__spec__.loader_state = {"__dict__": vars(module).copy(), "__class__": type(module)}
        module.__class__ = _LazyModule
