"""The loaders. ModuleSpec, SourceFileLoader and BuiltinImporter are native, and call the methods here."""

import sys

from ._specs import _imp, execute, fspath, spec_from_loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def decode_source(source_bytes: bytes) -> str:
    """Return the text of a source file, with its line ends made uniform."""
    return _imp.decode_source(source_bytes)


def load_module(loader: Any, fullname: str) -> Any:
    """Import a module with this loader, or run it again. This is the old way to use a loader."""
    import warnings

    message = "the load_module() method is deprecated and slated for removal in Python 3.15; use exec_module() instead"
    warnings.warn(message, DeprecationWarning, 2)
    spec = spec_from_loader(fullname, loader)
    return execute(spec, sys.modules[fullname]) if fullname in sys.modules else _imp.load(spec)


class SpecMethods:
    def __repr__(self: Any) -> str:
        text = f"name={self.name!r}, loader={self.loader!r}"
        if self.origin is not None:
            text += f", origin={self.origin!r}"
        if self.submodule_search_locations is not None:
            text += f", submodule_search_locations={self.submodule_search_locations}"
        return f"{type(self).__name__}({text})"

    def __eq__(self, other: object) -> bool:
        names = "name", "loader", "origin", "submodule_search_locations", "cached", "has_location"
        if not all(hasattr(other, name) for name in names):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in names)


class BuiltinMethods:
    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> Any:
        return _imp.ModuleSpec(fullname, self, origin="built-in") if _imp.is_builtin(fullname) else None

    def create_module(self, spec: Any) -> Any:
        return _imp.create_builtin(spec.name)

    def exec_module(self, module: Any) -> None:
        pass  # it is complete when it is made

    def get_code(self, fullname: str) -> None:
        if not _imp.is_builtin(fullname):
            raise ImportError(f"{fullname!r} is not a built-in module", name=fullname)

    get_source = get_code
    load_module = load_module

    def is_package(self, fullname: str) -> bool:
        BuiltinMethods.get_code(self, fullname)
        return False


class FileLoader:
    """The part of a loader that knows one module's name and file."""

    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.path))

    def get_filename(self, name: str | None = None) -> str:
        if name not in (None, self.name):
            raise ImportError(f"loader for {self.name} cannot handle {name}", name=name)
        return self.path

    def load_module(self, name: str | None = None) -> Any:
        FileLoader.get_filename(self, name)
        return load_module(self, self.name)

    def get_data(self, path: Any) -> bytes:
        if (source := _imp.read_source(fspath(path))) is not None:
            return source
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self, name: str | None = None) -> Any:
        from .resources.readers import FileReader

        return FileReader(self)


class SourceLoader:
    """The part of a loader that makes a module from what get_filename and get_data give."""

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        _imp.run(self, module)

    load_module = load_module

    def is_package(self: Any, fullname: str) -> bool:
        stem = fspath(self.get_filename(fullname)).rpartition("/")[2].rsplit(".", 1)[0]
        return stem == "__init__" and fullname.rpartition(".")[2] != "__init__"

    def get_source(self: Any, fullname: str) -> str:
        path = self.get_filename(fullname)
        try:
            return decode_source(self.get_data(path))
        except OSError as error:
            raise ImportError("source not available through get_data()", name=fullname) from error

    def source_to_code(self, data: Any, path: Any, *, _optimize: int = -1) -> Any:
        return compile(data, path, "exec", dont_inherit=True, optimize=_optimize)

    def get_code(self: Any, fullname: str) -> Any:
        path = self.get_filename(fullname)
        if type(self) is _imp.SourceFileLoader and (code := _imp.compile_source(fspath(path))):
            return code
        return self.source_to_code(self.get_data(path), path)

    def path_stats(self, path: str) -> dict[str, float]:
        raise OSError

    def set_data(self, path: str, data: bytes) -> None:
        """Do nothing: coil stores no bytecode."""


class SourceFileMethods(FileLoader, SourceLoader):
    def path_stats(self, path: str) -> dict[str, float]:
        status = __import__("os").stat(path)
        return {"mtime": status.st_mtime, "size": status.st_size}


class _RefusingLoader(FileLoader):
    _what = ""

    def create_module(self, spec: Any) -> None:
        raise ImportError(f"coil cannot load {self._what}: {self.path}", name=self.name, path=self.path)

    exec_module = get_code = create_module
    is_package = SourceLoader.is_package

    def get_source(self, fullname: str) -> None:
        return None


class SourcelessFileLoader(_RefusingLoader):
    """Stands for the loader of .pyc files, which coil cannot run."""

    __module__ = "importlib.machinery"
    _what = "CPython's bytecode"


class ExtensionFileLoader(_RefusingLoader):
    """Stands for the loader of C extensions, which coil cannot run."""

    __module__ = "importlib.machinery"
    _what = "a C extension"


class _NamespacePath:
    """The folders of a namespace package. They are found again whenever those of its parent change."""

    def __init__(self, name: str, path: list[str], path_finder: Any) -> None:
        self._name, self._path, self._find = name, path, path_finder
        self._searched = self._outer()

    _generation = 0  # invalidate_caches raises it

    def _outer(self) -> tuple[int, tuple[str, ...]]:
        package = self._name.rpartition(".")[0]
        return self._generation, tuple(getattr(sys.modules.get(package), "__path__", ()) if package else sys.path)

    def _current(self) -> list[str]:
        if (outer := self._outer()) != self._searched:
            self._searched = outer
            spec = self._find(self._name, outer[1])
            if spec is not None and spec.loader is None and spec.submodule_search_locations:
                self._path = spec.submodule_search_locations
        return self._path

    def __iter__(self) -> Any:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())

    def __getitem__(self, index: Any) -> Any:
        return self._current()[index]

    def __setitem__(self, index: int, folder: str) -> None:
        self._path[index] = folder

    def append(self, folder: str) -> None:
        self._path.append(folder)

    def __repr__(self) -> str:
        return f"_NamespacePath({self._path!r})"


class NamespaceLoader:
    """The loader of a package that has folders and no code."""

    __module__ = "importlib.machinery"

    def __init__(self, name: str, path: list[str], path_finder: Any) -> None:
        self._path = _NamespacePath(name, path, path_finder)

    create_module = SourceLoader.create_module
    load_module = load_module

    def exec_module(self, module: Any) -> None:
        pass

    def is_package(self, fullname: str) -> bool:
        return True

    def get_source(self, fullname: str) -> str:
        return ""

    def get_code(self, fullname: str) -> Any:
        return compile("", "<string>", "exec", dont_inherit=True)

    def get_resource_reader(self, module: Any) -> Any:
        from .resources.readers import NamespaceReader

        return NamespaceReader(self._path)
