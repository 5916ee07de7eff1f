"""Examples as tests for unittest."""

import os
import unittest

from ._commands import check_package, named_module, read_examples
from ._examples import DocTestParser
from ._finding import DocTestFinder
from ._options import FAIL_FAST, REPORT_UDIFF
from ._running import DebugRunner, DocTestRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"

__unittest = True

_REPORTING = (FAIL_FAST << 1) - REPORT_UDIFF
_default_reporting = 0


def set_unittest_reportflags(flags: int) -> int:
    """Set the reporting flags of the test cases that have none of their own, and return the previous ones."""
    global _default_reporting
    if flags & ~_REPORTING:
        raise ValueError("Only reporting flags allowed", flags)
    previous, _default_reporting = _default_reporting, flags
    return previous


class DocTestCase(unittest.TestCase):
    """A test that runs one DocTest. Its setUp and tearDown functions are given that DocTest."""

    def __init__(
        self, test: Any, optionflags: int = 0, setUp: Any = None, tearDown: Any = None, checker: Any = None
    ) -> None:
        super().__init__()
        self._dt_test, self._dt_optionflags, self._dt_checker = test, optionflags, checker
        self._dt_setUp, self._dt_tearDown = setUp, tearDown

    def setUp(self) -> None:
        self._dt_globs = self._dt_test.globs.copy()
        if self._dt_setUp is not None:
            self._dt_setUp(self._dt_test)

    def tearDown(self) -> None:
        if self._dt_tearDown is not None:
            self._dt_tearDown(self._dt_test)
        self._dt_test.globs.clear()
        self._dt_test.globs.update(self._dt_globs)

    def runTest(self) -> None:
        flags = self._dt_optionflags
        runner = DocTestRunner(self._dt_checker, False, flags if flags & _REPORTING else flags | _default_reporting)
        runner.DIVIDER = "-" * 70
        report: list[str] = []
        results = runner.run(self._dt_test, out=report.append, clear_globs=False)
        if results.skipped == results.attempted:
            raise unittest.SkipTest("all examples were skipped")
        if results.failed:
            raise self.failureException(self.format_failure("".join(report).rstrip("\n")))

    def format_failure(self, err: str) -> str:
        test = self._dt_test
        line = "unknown line number" if test.lineno is None else test.lineno
        place = f'File "{test.filename}", line {line}, in {test.name.rpartition(".")[2]}'
        return f"Failed doctest test for {test.name}\n  {place}\n\n{err}"

    def debug(self) -> None:
        self.setUp()
        DebugRunner(self._dt_checker, False, self._dt_optionflags).run(self._dt_test, clear_globs=False)
        self.tearDown()

    def id(self) -> str:
        return self._dt_test.name

    def _identity(self) -> Any:
        return self._dt_test, self._dt_optionflags, self._dt_setUp, self._dt_tearDown, self._dt_checker

    def __repr__(self) -> str:
        owner, _, name = self._dt_test.name.rpartition(".")
        return f"{name} ({owner})"

    def __str__(self) -> str:
        return repr(self)

    def shortDescription(self) -> str:
        return f"Doctest: {self._dt_test.name}"


class DocFileCase(DocTestCase):
    def id(self) -> str:
        return self._dt_test.name.replace(".", "_")

    def __repr__(self) -> str:
        return self._dt_test.filename

    def format_failure(self, err: str) -> str:
        return f'Failed doctest test for {self._dt_test.name}\n  File "{self._dt_test.filename}", line 0\n\n{err}'


class _DocTestSuite(unittest.TestSuite):
    _cleanup = False  # so that it can run again


def DocTestSuite(
    module: Any = None, globs: Any = None, extraglobs: Any = None, test_finder: Any = None, **options: Any
) -> unittest.TestSuite:
    """Return a suite with a test for each docstring of a module that has examples."""
    module = named_module(module)
    tests = sorted((test_finder or DocTestFinder()).find(module, globs=globs, extraglobs=extraglobs))
    return _DocTestSuite([DocTestCase(test, **options) for test in tests if test.examples])


def DocFileTest(
    path: str, module_relative: bool = True, package: Any = None, globs: Any = None, parser: Any = None,
    encoding: str | None = None, **options: Any,
) -> DocFileCase:
    check_package(package, module_relative)
    text, path = read_examples(path, named_module(package) if module_relative else None, encoding)
    globs = {"__file__": path, **(globs or {})}
    return DocFileCase((parser or DocTestParser()).get_doctest(text, globs, os.path.basename(path), path, 0), **options)


def DocFileSuite(*paths: str, **kw: Any) -> unittest.TestSuite:
    """Return a suite with a test for each text file."""
    if kw.get("module_relative", True):
        kw["package"] = named_module(kw.get("package"))
    return _DocTestSuite([DocFileTest(path, **kw) for path in paths])
