"""The functions that find and run examples in one call."""

import os
import sys

from ._examples import DocTestParser, Example
from ._finding import DocTestFinder
from ._running import DebugRunner, DocTestRunner, TestResults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"


def named_module(module: Any) -> Any:
    """Return a module given itself or by name. None means that of the caller's caller."""
    if module is None:
        return sys.modules[sys._getframe(2).f_globals["__name__"]]
    if isinstance(module, str):
        return __import__(module, fromlist=["__name__"])
    if not isinstance(module, type(sys)):
        raise TypeError("Expected a module, string, or None")
    return module


def read_examples(path: str, beside: Any, encoding: str | None) -> tuple[str, str]:
    """Return the text and the path of a file, which is relative to the module beside unless that is None."""
    if beside is not None:
        if path.startswith("/"):
            raise ValueError("Module-relative files may not have absolute paths")
        if getattr(beside, "__file__", None):
            folders = [os.path.dirname(beside.__file__)]
        elif beside.__name__ == "__main__":
            folders = [os.path.dirname(sys.argv[0])]
        else:
            folders = getattr(beside, "__path__", [])
        if not folders:
            raise ValueError(f"Can't resolve paths relative to the module {beside.__name__!r} (it has no __file__)")
        paths = [os.path.join(folder, path) for folder in folders]
        path = next(filter(os.path.exists, paths), paths[0])
        if not os.path.exists(path) and hasattr(getattr(beside, "__loader__", None), "get_data"):
            text = beside.__loader__.get_data(path).decode(encoding or "utf-8")
            return text.replace("\r\n", "\n").replace("\r", "\n"), path
    with open(path, encoding=encoding) as file:
        return file.read(), path


def check_package(package: Any, module_relative: bool) -> None:
    if package and not module_relative:
        raise ValueError("Package may only be specified for module-relative paths.")


def _run(tests: list[Any], verbose: bool | None, report: bool, optionflags: int, raise_on_error: bool) -> TestResults:
    runner = (DebugRunner if raise_on_error else DocTestRunner)(verbose=verbose, optionflags=optionflags)
    for test in tests:
        runner.run(test)
    if report:
        runner.summarize()
    package: Any = sys.modules[__name__]
    if package.master is None:
        package.master = runner
    else:
        package.master.merge(runner)
    return TestResults(runner.failures, runner.tries, skipped=runner.skips)


def testmod(
    m: Any = None, name: str | None = None, globs: Any = None, verbose: bool | None = None, report: bool = True,
    optionflags: int = 0, extraglobs: Any = None, raise_on_error: bool = False, exclude_empty: bool = False,
) -> TestResults:
    """Check the examples in the docstrings of a module, by default __main__."""
    m = sys.modules.get("__main__") if m is None else m
    if not isinstance(m, type(sys)):
        raise TypeError(f"testmod: module required; {m!r}")
    tests = DocTestFinder(exclude_empty=exclude_empty).find(m, name, globs=globs, extraglobs=extraglobs)
    return _run(tests, verbose, report, optionflags, raise_on_error)


def testfile(
    filename: str, module_relative: bool = True, name: str | None = None, package: Any = None, globs: Any = None,
    verbose: bool | None = None, report: bool = True, optionflags: int = 0, extraglobs: Any = None,
    raise_on_error: bool = False, parser: Any = None, encoding: str | None = None,
) -> TestResults:
    """Check the examples in a text file."""
    check_package(package, module_relative)
    text, path = read_examples(filename, named_module(package) if module_relative else None, encoding)
    globs = {"__name__": "__main__", **(globs or {}), **(extraglobs or {})}
    test = (parser or DocTestParser()).get_doctest(text, globs, name or os.path.basename(path), path, 0)
    return _run([test], verbose, report, optionflags, raise_on_error)


def run_docstring_examples(
    f: Any, globs: Any, verbose: bool = False, name: str = "NoName", compileflags: int | None = None,
    optionflags: int = 0,
) -> None:
    """Check the examples in one object's docstring, or in a string."""
    runner = DocTestRunner(verbose=verbose, optionflags=optionflags)
    for test in DocTestFinder(verbose=verbose, recurse=False).find(f, name, globs=globs):
        runner.run(test, compileflags=compileflags)


def script_from_examples(s: str) -> str:
    """Turn a text with examples into a script, in which everything but their source is a comment."""
    lines = []
    for piece in DocTestParser().parse(s):
        if not isinstance(piece, Example):
            lines += [f"# {line}".rstrip() for line in piece.split("\n")[:-1]]
        else:
            lines += [piece.source[:-1], *["# Expected:"] * bool(piece.want)]
            lines += [f"## {line}" for line in piece.want.split("\n")[:-1]]
    kept = [index for index, line in enumerate(lines) if line != "#"]
    return "\n".join(lines[kept[0]:kept[-1] + 1] if kept else ()) + "\n"


def testsource(module: Any, name: str) -> str:
    """Return the docstring with a dotted name as a script."""
    for test in DocTestFinder().find(named_module(module)):
        if test.name == name:
            return script_from_examples(test.docstring or "")
    raise ValueError(name, "not found in tests")
