"""One test, and the steps of running it."""

import sys
import time

from . import _watchers
from ._assertions import DIFF_OMITTED as DIFF_OMITTED
from ._assertions import Assertions
from .result import TestResult
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

__unittest = True

_AssertRaisesContext, _AssertWarnsContext = _watchers._AssertRaisesContext, _watchers._AssertWarnsContext
_subtest_msg_sentinel: Any = object()
_module_cleanups: list[tuple[Any, ...]] = []


class SkipTest(Exception):
    """Raised to skip the test that is running."""


class _ShouldStop(Exception):
    """Ends a test after a subtest whose outcome has been recorded."""


def skip(reason: Any) -> Any:
    """Return a decorator that skips a test or a class of tests."""
    if isinstance(reason, type(skip)):
        return skip("")(reason)

    def decorate(item: Any) -> Any:
        if not isinstance(item, type):
            from functools import wraps

            @wraps(item)
            def item(*args: object, **kwargs: object) -> NoReturn:
                raise SkipTest(reason)

        item.__unittest_skip__, item.__unittest_skip_why__ = True, reason
        return item

    return decorate


def skipIf(condition: object, reason: Any) -> Any:
    return skip(reason) if condition else lambda item: item


def skipUnless(condition: object, reason: Any) -> Any:
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    test_item.__unittest_expecting_failure__ = True
    return test_item


def context_methods(cm: Any, enter: str = "__enter__", leave: str = "__exit__") -> tuple[Any, Any]:
    """Return the unbound methods that enter and leave a context manager."""
    cls = type(cm)
    if hasattr(cls, enter) and hasattr(cls, leave):
        return getattr(cls, enter), getattr(cls, leave)
    protocol, other = "context manager", "asynchronous context manager"
    other_methods, other_entry = ("__aenter__", "__aexit__"), "enterAsyncContext"
    if enter == "__aenter__":
        protocol, other, other_methods, other_entry = other, protocol, ("__enter__", "__exit__"), "enterContext"
    text = f"'{strclass(cls)}' object does not support the {protocol} protocol"
    if all(hasattr(cls, name) for name in other_methods):
        text += f" but it supports the {other} protocol. Did you mean to use {other_entry}()?"
    raise TypeError(text)


def _enter(cm: Any, add_cleanup: Callable[..., None]) -> Any:
    enter, leave = context_methods(cm)
    value = enter(cm)
    add_cleanup(leave, cm, None, None, None)
    return value


def _drain(cleanups: list[tuple[Any, ...]]) -> list[Any]:
    """Run clean-ups, last first, and return the exc_info of each that failed."""
    failures = []
    while cleanups:
        function, args, kwargs = cleanups.pop()
        try:
            function(*args, **kwargs)
        except Exception:
            failures.append(sys.exc_info())
    return failures


def addModuleCleanup(function: Any, /, *args: Any, **kwargs: Any) -> None:
    _module_cleanups.append((function, args, kwargs))


def enterModuleContext(cm: Any) -> Any:
    return _enter(cm, addModuleCleanup)


def doModuleCleanups() -> None:
    """Run the clean-ups of the module, then raise the first exception that they raised."""
    if failures := _drain(_module_cleanups):
        raise failures[0][1]


def _tell(result: Any, method: str, test: Any, *details: Any) -> bool:
    """Call a method that a hand-written result may lack, and say whether it was there."""
    if hasattr(result, method):
        getattr(result, method)(test, *details)
        return True
    import warnings

    warnings.warn(f"TestResult has no {method} method", RuntimeWarning, 3)
    return False


def report_skip(result: Any, test: Any, reason: str) -> None:
    if not _tell(result, "addSkip", test, reason):
        result.addSuccess(test)


class _Outcome:
    """How one run of a test has gone so far."""

    def __init__(self, result: Any = None) -> None:
        self.result = result
        self.success = True
        self.expecting_failure = False  # true only while the test's own method runs
        self.expectedFailure: Any = None

    def record(self, test: Any, exc_info: Any) -> bool:
        """Take note of an exception from a part of a test, and say whether it has been dealt with."""
        error, result = exc_info[1], self.result
        if isinstance(error, (KeyboardInterrupt, _ShouldStop)):
            return isinstance(error, _ShouldStop)
        if self.expecting_failure and not isinstance(error, SkipTest):
            self.expectedFailure = exc_info
            return True
        self.success = False
        if result is None:
            pass
        elif isinstance(error, SkipTest):
            report_skip(result, test, str(error))
        elif isinstance(test, _SubTest):
            result.addSubTest(test.test_case, test, exc_info)
        elif isinstance(error, test.failureException):
            result.addFailure(test, exc_info)
        else:
            result.addError(test, exc_info)
        return True

    def attempt(self, test: Any, step: Any, /, *args: Any, **kwargs: Any) -> None:
        try:
            step(*args, **kwargs)
        except BaseException:
            if not self.record(test, sys.exc_info()):
                raise

    def conclude(self, test: Any, should_fail: bool) -> None:
        """Report a test none of whose parts has been reported."""
        result = self.result
        if not should_fail:
            result.addSuccess(test)
        elif self.expectedFailure:
            if not _tell(result, "addExpectedFailure", test, self.expectedFailure):
                result.addSuccess(test)
        elif not _tell(result, "addUnexpectedSuccess", test):
            result.addFailure(test, (AssertionError, AssertionError("unexpected success"), None))


class TestCase(Assertions):
    """A test: one method of a subclass, with the fixture that setUp and tearDown keep."""

    _class_cleanups: list[tuple[Any, ...]] = []
    tearDown_exceptions: list[Any]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        cls._class_cleanups = []
        super().__init_subclass__(**kwargs)

    def __init__(self, methodName: str = "runTest") -> None:
        self._testMethodName = methodName
        self._testMethodDoc: str | None = "No test"
        if hasattr(self, methodName):
            self._testMethodDoc = getattr(self, methodName).__doc__
        elif methodName != "runTest":
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._outcome: Any = None
        self._subtest: Any = None
        self._cleanups: list[tuple[Any, ...]] = []

    def setUp(self) -> None:
        """Prepare for each test."""

    def tearDown(self) -> None:
        """Clear up after each test whose setUp succeeded."""

    @classmethod
    def setUpClass(cls) -> None:
        """Prepare for the tests of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Clear up after the tests of the class."""

    def addCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        """Have function called after tearDown, even if setUp fails. The last one added runs first."""
        self._cleanups.append((function, args, kwargs))

    def enterContext(self, cm: Any) -> Any:
        return _enter(cm, self.addCleanup)

    def doCleanups(self) -> bool:
        outcome = self._outcome or _Outcome()
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            outcome.attempt(self, self._callCleanup, function, *args, **kwargs)
        return outcome.success

    @classmethod
    def addClassCleanup(cls, function: Any, /, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups.append((function, args, kwargs))

    @classmethod
    def enterClassContext(cls, cm: Any) -> Any:
        return _enter(cm, cls.addClassCleanup)

    @classmethod
    def doClassCleanups(cls) -> None:
        cls.tearDown_exceptions = _drain(cls._class_cleanups)

    def countTestCases(self) -> int:
        return 1

    def defaultTestResult(self) -> TestResult:
        return TestResult()

    def shortDescription(self) -> str | None:
        return self._testMethodDoc.strip().partition("\n")[0].strip() if self._testMethodDoc else None

    def id(self) -> str:
        return f"{strclass(type(self))}.{self._testMethodName}"

    def _identity(self) -> Any:
        return self._testMethodName

    def __eq__(self, other: Any) -> bool:
        return self._identity() == other._identity() if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), self._identity()))

    def __str__(self) -> str:
        return f"{self._testMethodName} ({TestCase.id(self)})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} testMethod={self._testMethodName}>"

    def skipTest(self, reason: Any) -> NoReturn:
        raise SkipTest(reason)

    def subTest(self, msg: Any = _subtest_msg_sentinel, **params: Any) -> Any:
        """Return a context manager whose block fails or is skipped by itself, while the test goes on."""
        return _SubTestBlock(self, msg, params)

    # Every piece of the user's code is called through one of these four, which asynchronous cases override.

    def _callSetUp(self) -> None:
        self.setUp()

    def _callTestMethod(self, method: Any) -> None:
        if (value := method()) is not None:
            import warnings

            text = "It is deprecated to return a value that is not None from a test case "
            text += f"({method} returned {type(value).__name__!r})"
            if type(value).__name__ == "coroutine":
                text += ". Maybe you forgot to use IsolatedAsyncioTestCase as the base class?"
            warnings.warn(text, DeprecationWarning, 5)

    def _callTearDown(self) -> None:
        self.tearDown()

    def _callCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        function(*args, **kwargs)

    def __mark(self, name: str) -> Any:
        """Read what a decorator left on the class or on the method."""
        return getattr(type(self), name, "") or getattr(getattr(self, self._testMethodName), name, "")

    def run(self, result: Any = None) -> Any:
        """Run the test, and report to result or to a new one, which is returned."""
        if result is not None:
            return self.__run(result)
        result = self.defaultTestResult()
        getattr(result, "startTestRun", bool)()
        try:
            return self.__run(result)
        finally:
            getattr(result, "stopTestRun", bool)()

    def __run(self, result: Any) -> Any:
        result.startTest(self)
        try:
            if self.__mark("__unittest_skip__"):
                report_skip(result, self, self.__mark("__unittest_skip_why__"))
                return result
            outcome = self._outcome = _Outcome(result)
            should_fail, started = bool(self.__mark("__unittest_expecting_failure__")), time.perf_counter()
            method = getattr(self, self._testMethodName)
            outcome.attempt(self, self._callSetUp)
            if outcome.success:
                outcome.expecting_failure = should_fail
                outcome.attempt(self, self._callTestMethod, method)
                outcome.expecting_failure = False
                outcome.attempt(self, self._callTearDown)
            self.doCleanups()
            _tell(result, "addDuration", self, time.perf_counter() - started)
            if outcome.success:
                outcome.conclude(self, should_fail)
            return result
        finally:
            self._outcome = None
            result.stopTest(self)

    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return self.run(*args, **kwds)

    def debug(self) -> None:
        """Run the test and let its exceptions through."""
        if self.__mark("__unittest_skip__"):
            raise SkipTest(self.__mark("__unittest_skip_why__"))
        self._callSetUp()
        self._callTestMethod(getattr(self, self._testMethodName))
        self._callTearDown()
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            self._callCleanup(function, *args, **kwargs)


class FunctionTestCase(TestCase):
    """A test made of plain functions."""

    def __init__(self, testFunc: Any, setUp: Any = None, tearDown: Any = None, description: str | None = None) -> None:
        super().__init__()
        self._testFunc, self._setUpFunc, self._tearDownFunc, self._description = testFunc, setUp, tearDown, description

    def setUp(self) -> None:
        if self._setUpFunc is not None:
            self._setUpFunc()

    def tearDown(self) -> None:
        if self._tearDownFunc is not None:
            self._tearDownFunc()

    def runTest(self) -> None:
        self._testFunc()

    def id(self) -> str:
        return self._testFunc.__name__

    def _identity(self) -> Any:
        return self._testFunc, self._setUpFunc, self._tearDownFunc, self._description

    def __str__(self) -> str:
        return f"{strclass(type(self))} ({self._testFunc.__name__})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tec={self._testFunc}>"

    def shortDescription(self) -> str | None:
        if self._description is not None:
            return self._description
        return (self._testFunc.__doc__ or "").partition("\n")[0].strip() or None


class _SubTest(TestCase):
    """Stands for a subTest block in results."""

    def __init__(self, test_case: TestCase, message: Any, params: dict[str, Any]) -> None:
        super().__init__()
        self.test_case, self._message, self.params = test_case, message, params
        self.failureException = test_case.failureException

    def _subDescription(self) -> str:
        parts = [] if self._message is _subtest_msg_sentinel else [f"[{self._message}]"]
        if self.params:
            parts.append(f"({', '.join([f'{name}={value!r}' for name, value in self.params.items()])})")
        return " ".join(parts) or "(<subtest>)"

    def id(self) -> str:
        return f"{self.test_case.id()} {self._subDescription()}"

    def shortDescription(self) -> str | None:
        return self.test_case.shortDescription()

    def __str__(self) -> str:
        return f"{self.test_case} {self._subDescription()}"


class _SubTestBlock:
    def __init__(self, test: TestCase, message: Any, params: dict[str, Any]) -> None:
        self._test, self._message, self._params = test, message, params
        self._outcome: Any = None  # stays None if nobody takes reports of subtests: the block is then ordinary code

    def __enter__(self) -> None:
        test = self._test
        if test._outcome is None or not hasattr(test._outcome.result, "addSubTest"):
            return
        self._outcome, self._outer, self._was_sound = test._outcome, test._subtest, test._outcome.success
        inherited = self._outer.params if self._outer else {}
        test._subtest = _SubTest(test, self._message, self._params | inherited | self._params)
        self._outcome.success = True

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        outcome, test = self._outcome, self._test
        if outcome is None:
            return False
        subtest, test._subtest = test._subtest, self._outer
        if kind is None and outcome.success:
            outcome.result.addSubTest(test, subtest, None)
        handled = kind is None or outcome.record(subtest, (kind, error, traceback))
        outcome.success = outcome.success and self._was_sound
        if handled and (outcome.expectedFailure if outcome.success else getattr(outcome.result, "failfast", False)):
            raise _ShouldStop
        return handled
