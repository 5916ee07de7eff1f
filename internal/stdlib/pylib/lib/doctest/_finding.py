"""Collects the docstrings of an object and of what it contains."""

import inspect
import re
from functools import cached_property

from ._examples import DocTest, DocTestParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "doctest"

_OPENS_STRING = re.compile(r"""(?:.*:)?\s*\w*["']""")


def _unwrapped(obj: Any) -> Any:
    try:
        return inspect.unwrap(obj)
    except ValueError:
        return obj


def _source_lines(obj: Any, module: Any) -> list[str] | None:
    import linecache

    try:
        path = inspect.getsourcefile(obj) or inspect.getfile(obj)
    except (TypeError, OSError):
        return None
    return linecache.getlines(path, None if module is None else vars(module)) or None


def _definition_line(obj: Any, source_lines: list[str] | None) -> int | None:
    """Return the index of the line at which the definition of an object with a docstring starts."""
    if inspect.ismodule(obj):
        return 0
    if getattr(obj, "__doc__", None) is None:
        return None
    if inspect.isclass(obj):
        header = re.compile(rf"\s*class\s+{re.escape(obj.__name__)}\b")
        return next((index for index, line in enumerate(source_lines or ()) if header.match(line)), None)
    for kind, name in (property, "fget"), (cached_property, "func"):
        if isinstance(obj, kind):
            obj = getattr(obj, name)
    code = getattr(_unwrapped(obj), "__code__", None) if inspect.isroutine(obj) else None
    return None if code is None else code.co_firstlineno - 1


class DocTestFinder:
    """Makes a DocTest of each docstring in a module, class or function."""

    def __init__(
        self, verbose: bool = False, parser: Any = None, recurse: bool = True, exclude_empty: bool = True
    ) -> None:
        self._verbose, self._recurse, self._exclude_empty = verbose, recurse, exclude_empty
        self._parser = DocTestParser() if parser is None else parser

    def find(
        self, obj: Any, name: str | None = None, module: Any = None, globs: dict[str, Any] | None = None,
        extraglobs: dict[str, Any] | None = None,
    ) -> list[DocTest]:
        """Return the tests, by name. Objects from outside module are left out, unless that is False."""
        if name is None and (name := getattr(obj, "__name__", None)) is None:
            raise ValueError(f"DocTestFinder.find: name must be given when obj.__name__ doesn't exist: {type(obj)!r}")
        module = None if module is False else inspect.getmodule(obj) if module is None else module
        if globs is None:
            globs = {} if module is None else vars(module)
        globs = {**globs, **(extraglobs or {})}
        globs.setdefault("__name__", "__main__")
        tests: list[DocTest] = []
        self._find(tests, obj, name, module, _source_lines(obj, module), globs, {})
        return sorted(tests)

    # pytest and other runners override _find, _from_module and _find_lineno.

    def _find(
        self, tests: list[DocTest], obj: Any, name: str, module: Any, source_lines: Any, globs: Any, seen: Any
    ) -> None:
        if self._verbose:
            print(f"Finding tests in {name}")
        if id(obj) in seen:
            return
        seen[id(obj)] = obj
        if (test := self._get_test(obj, name, module, globs, source_lines)) is not None:
            tests.append(test)
        for inner_name, inner in self.__contents(obj, module) if self._recurse else ():
            self._find(tests, inner, f"{name}.{inner_name}", module, source_lines, globs, seen)

    def __contents(self, obj: Any, module: Any) -> Iterator[tuple[str, Any]]:
        if not inspect.ismodule(obj) and not inspect.isclass(obj):
            return
        for name, member in list(vars(obj).items()):
            if isinstance(member, (staticmethod, classmethod)):
                member = member.__func__
            is_property = isinstance(member, property) and inspect.isclass(obj)
            if is_property or inspect.isclass(member) or inspect.isroutine(_unwrapped(member)):
                if self._from_module(module, member):
                    yield name, member
        for name, member in getattr(obj, "__test__", {}).items() if inspect.ismodule(obj) else ():
            if not isinstance(name, str):
                raise ValueError(f"DocTestFinder.find: __test__ keys must be strings: {type(name)!r}")
            if not (isinstance(member, (str, type)) or inspect.isroutine(member) or inspect.ismodule(member)):
                raise ValueError(
                    "DocTestFinder.find: __test__ values must be strings, functions, methods, classes, or modules: "
                    f"{type(member)!r}"
                )
            yield f"__test__.{name}", member

    def _from_module(self, module: Any, object: Any) -> bool:
        if module is None:
            return True
        if (home := inspect.getmodule(object)) is not None:
            return home is module
        if inspect.isfunction(object):
            return object.__globals__ is vars(module)
        return getattr(getattr(object, "__objclass__", object), "__module__", module.__name__) == module.__name__

    def _get_test(self, obj: Any, name: str, module: Any, globs: Any, source_lines: Any) -> DocTest | None:
        text = obj if isinstance(obj, str) else getattr(obj, "__doc__", None)
        text = "" if text is None else str(text)
        if self._exclude_empty and not text:
            return None
        filename = None if module is None else getattr(module, "__file__", None) or module.__name__
        if filename and filename.endswith(".pyc"):
            filename = filename[:-1]
        return self._parser.get_doctest(text, globs, name, filename, self._find_lineno(obj, source_lines))

    def _find_lineno(self, obj: Any, source_lines: list[str] | None) -> int | None:
        """Return the index of the line on which a docstring starts."""
        start = _definition_line(obj, source_lines)
        if start is None or source_lines is None:
            return None if start is None else start + 1
        if getattr(obj, "__doc__", None) is None:
            return None
        return next((n for n in range(start, len(source_lines)) if _OPENS_STRING.match(source_lines[n])), None)
