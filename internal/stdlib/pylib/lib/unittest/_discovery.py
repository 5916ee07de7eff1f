"""Searches folders for modules of tests."""

import os
import sys

from . import case

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__unittest = True


def _is_package(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "__init__.py"))


def _importable_from(top: str) -> str:
    top = os.path.abspath(top)
    if top not in sys.path:
        sys.path.insert(0, top)
    return top


def locate(start: Any, top: str | None) -> tuple[str, list[str]]:
    """Return the folder that module names are relative to, now on sys.path, and the folders to search."""
    if os.path.isdir(folder := os.path.abspath(start)):
        top = _importable_from(start if top is None else top)
        if folder != top and not _is_package(folder):
            raise ImportError(f"Start directory is not importable: {folder!r}")
        return top, [folder]
    if top is not None:
        top = _importable_from(top)
    try:
        __import__(start)
    except ImportError:
        raise ImportError(f"Start directory is not importable: {start!r}") from None
    module = sys.modules[start]
    if not hasattr(module, "__path__") and not getattr(module, "__file__", None):
        raise TypeError("Can not use builtin modules as dotted module names")
    folders = [os.path.abspath(path) for path in getattr(module, "__path__", ())]
    depth = start.count(".") + bool(folders)
    folders = folders or [os.path.dirname(os.path.abspath(module.__file__ or ""))]
    top = top or _importable_from(os.path.join(folders[0], *[".."] * depth))
    return top, [folder for folder in folders if (folder + os.sep).startswith(top.rstrip(os.sep) + os.sep)]


def _module_name(loader: Any, path: str) -> str:
    relative = os.path.relpath(path.removesuffix(".py"), loader._top_level_dir)
    if relative.startswith(".."):
        raise AssertionError("Path must be within the project")
    return relative.replace(os.sep, ".")


def _skipped(name: str, reason: case.SkipTest) -> case.TestCase:
    members = {name: case.skip(str(reason))(lambda self: None), "__module__": "unittest.loader"}
    return type("ModuleSkipped", (case.TestCase,), members)(name)


def _import(loader: Any, name: str) -> tuple[Any, Any]:
    """Return a module, or else None and the tests that stand for it."""
    try:
        return loader._get_module_from_name(name), None
    except case.SkipTest as reason:
        return None, loader.suiteClass([_skipped(name, reason)])
    except KeyboardInterrupt:
        raise
    except BaseException:
        return None, loader._import_failure(name)


def _load_file(loader: Any, path: str, pattern: str) -> Any:
    module, stand_in = _import(loader, _module_name(loader, path))
    if module is None:
        return stand_in
    found = os.path.abspath(getattr(module, "__file__", path))
    if os.path.realpath(found).lower() != os.path.realpath(path).lower():
        raise ImportError(
            f"{os.path.basename(path).removesuffix('.py')!r} module incorrectly imported from "
            f"{os.path.dirname(found)!r}. Expected {os.path.dirname(path)!r}. Is this module globally installed?"
        )
    return loader.loadTestsFromModule(module, pattern=pattern)


def search(loader: Any, folder: str, pattern: str) -> Iterator[Any]:
    """Yield the tests of a folder's package, and unless it has a load_tests, of what lies in it."""
    name = _module_name(loader, folder)
    if name != "." and name not in loader._loading_packages and _is_package(folder):
        package, tests = _import(loader, name)
        if package is not None:
            loader._loading_packages.add(name)
            try:
                tests = loader.loadTestsFromModule(package, pattern=pattern)
            finally:
                loader._loading_packages.discard(name)
        if tests is not None:
            yield tests
        if package is None or getattr(package, "load_tests", None) is not None:
            return
    for entry in sorted(os.listdir(folder)):
        path = os.path.join(folder, entry)
        if os.path.isfile(path):
            if entry.endswith(".py") and entry[:-3].isidentifier() and loader._match_path(entry, path, pattern):
                yield _load_file(loader, path, pattern)
        elif os.path.isdir(path) and _is_package(path):
            yield from search(loader, path, pattern)
