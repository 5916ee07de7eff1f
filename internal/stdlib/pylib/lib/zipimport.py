"""Importing modules from zip files."""

from importlib._loaders import load_module
from importlib._specs import _imp
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, spec_from_file_location
from os import fspath
from zipfile import BadZipFile, ZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ZipImportError", "zipimporter"]

# For each archive, the names of its files and folders. A folder's ends in a slash.
_zip_directory_cache: dict[str, dict[str, None]] = {}


class ZipImportError(ImportError):
    """A path is no zip file, or a module is not in it."""


def _directory(archive: str) -> dict[str, None]:
    if archive not in _zip_directory_cache:
        try:
            with ZipFile(archive) as file:
                names = dict.fromkeys(file.namelist())
        except (BadZipFile, OSError):
            raise ZipImportError(f"not a Zip file: {archive!r}", path=archive) from None
        for name in list(names):  # an archive need not list its folders
            while (name := name.rpartition("/")[0]) and name + "/" not in names:
                names[name + "/"] = None
        _zip_directory_cache[archive] = names
    return _zip_directory_cache[archive]


class zipimporter:
    """The finder and loader for a zip file, or for a folder in one, such as "lib.zip/package"."""

    def __init__(self, archivepath: Any) -> None:
        if not isinstance(path := fspath(archivepath), str):
            raise TypeError(f"expected str, not {type(path)!r}")
        if not path:
            raise ZipImportError("archive path is empty", path=path)
        if not (archive := _imp.archive_of(path)):
            raise ZipImportError("not a Zip file", path=path)
        _directory(archive)
        inner = _imp.absolute(path)[len(archive) + 1 :]
        self.archive, self.prefix = archive, inner and inner + "/"

    def __repr__(self) -> str:
        return f'<zipimporter object "{self.archive}/{self.prefix}">'

    def _names(self) -> dict[str, None]:
        try:
            return _directory(self.archive)
        except ZipImportError:  # it was removed
            return {}

    def _member(self, fullname: str) -> str | None:
        base = self.prefix + fullname.rpartition(".")[2]
        return next((name for name in (f"{base}/__init__.py", f"{base}.py") if name in self._names()), None)

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        if self._member(fullname):
            return spec_from_file_location(fullname, loader=self)
        base = self.prefix + fullname.rpartition(".")[2]
        if base + "/" not in self._names():
            return None
        spec = ModuleSpec(fullname, None)
        spec.submodule_search_locations = [f"{self.archive}/{base}"]
        return spec

    def iter_modules(self, prefix: str = "") -> list[tuple[str, bool]]:
        """List the modules here, each with whether it is a package, for pkgutil."""
        found = {}
        for name in sorted(self._names()):
            if name.startswith(self.prefix) and name.endswith(".py"):
                stem, slash, rest = name[len(self.prefix) : -3].partition("/")
                if rest in ("", "__init__") and stem != "__init__" and "." not in stem:
                    found[prefix + stem] = bool(slash)
        return list(found.items())

    def get_filename(self, fullname: str) -> str:
        if not (member := self._member(fullname)):
            raise ZipImportError(f"can't find module {fullname!r}", name=fullname)
        return f"{self.archive}/{member}"

    def is_package(self, fullname: str) -> bool:
        return self.get_filename(fullname).endswith(f"{fullname.rpartition('.')[2]}/__init__.py")

    def get_data(self, pathname: str) -> bytes:
        member = fspath(pathname).removeprefix(self.archive + "/")
        if member not in self._names():
            raise OSError(0, "", member)
        if member.endswith("/"):
            return b""
        with ZipFile(self.archive) as file:
            return file.read(member)

    def get_source(self, fullname: str) -> str:
        return decode_source(self.get_data(self.get_filename(fullname)))

    def get_code(self, fullname: str) -> Any:
        path = self.get_filename(fullname)
        return compile(self.get_data(path), path, "exec", dont_inherit=True)

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        _imp.run(self, module)

    load_module = load_module

    def get_resource_reader(self, fullname: str) -> Any:
        from importlib.resources.readers import ZipReader

        return ZipReader(self, fullname)  # type: ignore[arg-type]

    def invalidate_caches(self) -> None:
        _zip_directory_cache.pop(self.archive, None)
