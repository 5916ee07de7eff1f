"""Groups of tests, and the fixtures of classes and modules that they share."""

import sys

from . import case
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__unittest = True


class BaseTestSuite:
    """A list of tests that knows nothing of shared fixtures."""

    _cleanup = True  # whether a test is let go once it has run

    def __init__(self, tests: Iterable[Any] = ()) -> None:
        self._tests: list[Any] = []
        self._released = 0
        self.addTests(tests)

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tests={list(self)}>"

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, type(self)) else NotImplemented

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tests)

    def countTestCases(self) -> int:
        return self._released + sum([test.countTestCases() for test in self if test])

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type) and issubclass(test, (case.TestCase, TestSuite)):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Iterable[Any]) -> None:
        if isinstance(tests, str):
            raise TypeError("tests must be an iterable of tests, not a string")
        for test in tests:
            self.addTest(test)

    def _removeTestAtIndex(self, index: int) -> None:
        if hasattr(self._tests, "__setitem__"):
            self._released += getattr(self._tests[index], "countTestCases", int)()
            self._tests[index] = None

    def _remaining(self, result: Any) -> Iterator[Any]:
        for index, test in enumerate(self):
            if result.shouldStop:
                return
            yield test
            if self._cleanup:
                self._removeTestAtIndex(index)

    def run(self, result: Any) -> Any:
        for test in self._remaining(result):
            test(result)
        return result

    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return self.run(*args, **kwds)

    def debug(self) -> None:
        for test in self:
            test.debug()


class TestSuite(BaseTestSuite):
    """A list of tests that sets up and tears down each class and module as the run enters and leaves it."""

    def run(self, result: Any, debug: bool = False) -> Any:
        # Suites nest, and a class may go on from one into the next, so the outermost keeps the state in the result.
        fixtures = getattr(result, "_fixtures", None)
        if is_outermost := not isinstance(fixtures, _Fixtures):
            fixtures = result._fixtures = _Fixtures(result, debug)
        try:
            for test in self._remaining(result):
                if isinstance(test, TestSuite) and debug:
                    test.run(result, True)
                elif hasattr(test, "__iter__") or fixtures.enter(type(test)):
                    test.debug() if debug else test(result)
            if is_outermost:
                fixtures.enter(None)
        finally:
            if is_outermost:
                result._fixtures = None
        return result

    def debug(self) -> None:
        """Run the tests and let their exceptions through."""
        self.run(case.TestResult(), True)


def _DebugResult() -> Any:
    """Return a result for a run that records nothing. Test frameworks call this by CPython's name."""
    return case.TestResult()


class _ErrorHolder:
    """Stands in results for a shared fixture that went wrong."""

    failureException = None

    def __init__(self, description: str) -> None:
        self.description = description

    def id(self) -> str:
        return self.description

    __str__ = id

    def shortDescription(self) -> None:
        return None

    def countTestCases(self) -> int:
        return 0

    def run(self, result: object) -> None:
        """Do nothing: the error has been reported."""

    __call__ = run

    def __repr__(self) -> str:
        return f"<ErrorHolder description={self.description!r}>"


class _Fixtures:
    """The class and the module that a run is in, and whether each was set up."""

    def __init__(self, result: Any, debug: bool) -> None:
        self._result, self._debug = result, debug
        self._class: Any = None
        self._module: str | None = None
        self._class_ready = self._module_ready = False

    def enter(self, cls: Any) -> bool:
        """Move to a class, or with None out of all, and say whether its tests can run."""
        skipped = getattr(cls, "__unittest_skip__", False)
        if cls is not self._class:
            if self._class_ready:
                self._step(self._class, "tearDownClass")
            module = None if cls is None else cls.__module__
            if module != self._module:
                if self._module_ready:
                    self._step(sys.modules.get(self._module or ""), "tearDownModule")
                self._module = module
                self._module_ready = module is not None and self._step(sys.modules.get(module), "setUpModule")
            self._class = cls
            self._class_ready = self._module_ready and not skipped and self._step(cls, "setUpClass")
        return self._class_ready or self._module_ready and skipped

    def _step(self, owner: Any, name: str) -> bool:
        """Call a fixture's function, then its clean-ups if the fixture is over. Say whether the function succeeded."""
        is_class = name.endswith("Class")
        label = f"{name} ({strclass(owner) if is_class else self._module})"
        getattr(self._result, "_setupStdout", bool)()
        try:
            succeeded = self._attempt(getattr(owner, name, None), label)
            if succeeded and name.startswith("setUp"):
                return True
            if not is_class:
                self._attempt(case.doModuleCleanups, label)
            elif hasattr(owner, "doClassCleanups"):
                owner.doClassCleanups()
                for exc_info in owner.tearDown_exceptions:
                    self._report(exc_info, label)
            return succeeded
        finally:
            getattr(self._result, "_restoreStdout", bool)()

    def _attempt(self, function: Any, label: str) -> bool:
        try:
            if function is not None:
                function()
        except Exception:
            self._report(sys.exc_info(), label)
            return False
        return True

    def _report(self, exc_info: Any, label: str) -> None:
        if self._debug:
            raise exc_info[1]
        if isinstance(exc_info[1], case.SkipTest) and hasattr(self._result, "addSkip"):
            self._result.addSkip(_ErrorHolder(label), str(exc_info[1]))
        else:
            self._result.addError(_ErrorHolder(label), exc_info)
