"""Runs tests and writes their outcomes as text."""

import sys
import time

from .case import _SubTest
from .result import TestResult
from .signals import registerResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__unittest = True

_SHORTEST_SHOWN = 0.001  # seconds, in the list of slowest tests


class _WritelnDecorator:
    """A stream with the extra method writeln."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        if name == "stream":  # while being copied
            raise AttributeError(name)
        return getattr(self.stream, name)

    def writeln(self, arg: str | None = None) -> None:
        self.write(f"{arg or ''}\n")


class TextTestResult(TestResult):
    """A result that writes a character for each test, or with verbosity 2 a line."""

    separator1 = "=" * 70
    separator2 = "-" * 70

    def __init__(self, stream: Any, descriptions: Any, verbosity: int, *, durations: int | None = None) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.stream, self.descriptions, self.durations = stream, descriptions, durations
        self.showAll, self.dots = verbosity > 1, verbosity == 1
        self.__line_is_open = False  # a test's name has been written, and waits for its status

    def getDescription(self, test: Any) -> str:
        summary = test.shortDescription()
        return f"{test}\n{summary}" if self.descriptions and summary else str(test)

    def __write(self, text: str) -> None:
        self.stream.write(text)
        self.stream.flush()

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        if self.showAll:
            self.__write(f"{self.getDescription(test)} ... ")
            self.__line_is_open = True

    def __status(self, test: Any, word: str, letter: str) -> None:
        if self.showAll:
            lead = "" if self.__line_is_open else f"{self.getDescription(test)} ... "
            if isinstance(test, _SubTest):
                lead = "\n" * self.__line_is_open + f"  {self.getDescription(test)} ... "
            self.__write(f"{lead}{word}\n")
            self.__line_is_open = False
        elif self.dots:
            self.__write(letter)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            word = "FAIL" if issubclass(err[0], subtest.failureException) else "ERROR"
            self.__status(subtest, word, word[0])
        super().addSubTest(test, subtest, err)

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self.__status(test, "ok", ".")

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        self.__status(test, "ERROR", "E")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self.__status(test, "FAIL", "F")

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self.__status(test, f"skipped {reason!r}", "s")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self.__status(test, "expected failure", "x")

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self.__status(test, "unexpected success", "u")

    def printErrors(self) -> None:
        self.__write("\n" if self.dots or self.showAll else "")
        self.printErrorList("ERROR", self.errors)
        self.printErrorList("FAIL", self.failures)
        if lucky := getattr(self, "unexpectedSuccesses", None):
            lines = [f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n" for test in lucky]
            self.__write(f"{self.separator1}\n{''.join(lines)}")

    def printErrorList(self, flavour: str, errors: Iterable[tuple[Any, str]]) -> None:
        for test, text in errors:
            self.__write(f"{self.separator1}\n{flavour}: {self.getDescription(test)}\n{self.separator2}\n{text}\n")


def _verdict(result: Any) -> str:
    counts = {
        label: len(getattr(result, name, ()))
        for label, name in (
            ("failures", "failures"), ("errors", "errors"), ("skipped", "skipped"),
            ("expected failures", "expectedFailures"), ("unexpected successes", "unexpectedSuccesses"),
        )
    }
    word = "FAILED" if not result.wasSuccessful() else "OK" if result.testsRun or counts["skipped"] else "NO TESTS RAN"
    details = ", ".join([f"{label}={count}" for label, count in counts.items() if count])
    return f"{word} ({details})" if details else word


class TextTestRunner:
    """Runs a test or a suite, and writes what went wrong and a summary."""

    resultclass: Any = TextTestResult

    def __init__(
        self, stream: Any = None, descriptions: bool = True, verbosity: int = 1, failfast: bool = False,
        buffer: bool = False, resultclass: Any = None, warnings: Any = None, *, tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        self.stream = _WritelnDecorator(sys.stderr if stream is None else stream)
        self.descriptions, self.verbosity, self.failfast, self.buffer = descriptions, verbosity, failfast, buffer
        self.warnings, self.tb_locals, self.durations = warnings, tb_locals, durations
        if resultclass is not None:
            self.resultclass = resultclass

    def _makeResult(self) -> Any:
        arguments = self.stream, self.descriptions, self.verbosity
        try:
            return self.resultclass(*arguments, durations=self.durations)
        except TypeError:  # the documented interface does not ask a result class to take it
            return self.resultclass(*arguments)

    def __write_durations(self, result: Any) -> None:
        if not result.collectedDurations:
            return
        slowest = sorted(result.collectedDurations, key=lambda pair: -pair[1])[: self.durations or None]
        shown = [pair for pair in slowest if pair[1] >= _SHORTEST_SHOWN or self.verbosity > 1]
        self.stream.writeln("Slowest test durations")
        if hasattr(result, "separator2"):
            self.stream.writeln(result.separator2)
        for test, seconds in shown:
            self.stream.writeln(f"{f'{seconds:.3f}s':10} {test}")
        hint = "\n(durations < 0.001s were hidden; use -v to show these durations)"
        self.stream.writeln(hint if len(shown) < len(slowest) else "")

    def run(self, test: Any) -> Any:
        import warnings

        result = self._makeResult()
        registerResult(result)
        result.failfast, result.buffer, result.tb_locals = self.failfast, self.buffer, self.tb_locals
        with warnings.catch_warnings(action=self.warnings or None):
            started = time.perf_counter()
            getattr(result, "startTestRun", bool)()
            try:
                test(result)
            finally:
                getattr(result, "stopTestRun", bool)()
            elapsed = time.perf_counter() - started
        result.printErrors()
        if self.durations is not None:
            self.__write_durations(result)
        if hasattr(result, "separator2"):
            self.stream.writeln(result.separator2)
        self.stream.writeln(f"Ran {result.testsRun} test{'s' * (result.testsRun != 1)} in {elapsed:.3f}s\n")
        self.stream.writeln(_verdict(result))
        self.stream.flush()
        return result
