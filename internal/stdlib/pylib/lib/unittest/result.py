"""Collects the outcomes of tests."""

import sys

from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

STDOUT_LINE, STDERR_LINE = "\nStdout:\n%s", "\nStderr:\n%s"


def _labelled(template: str, buffer: Any) -> str:
    text = buffer.getvalue()
    return text and template % (text.removesuffix("\n") + "\n")


class TestResult:
    """The tests that have run, with the traceback of each that went wrong."""

    def __init__(self, stream: Any = None, descriptions: Any = None, verbosity: Any = None) -> None:
        self.failures: list[tuple[Any, str]] = []
        self.errors: list[tuple[Any, str]] = []
        self.skipped: list[tuple[Any, str]] = []
        self.expectedFailures: list[tuple[Any, str]] = []
        self.unexpectedSuccesses: list[Any] = []
        self.collectedDurations: list[tuple[str, float]] = []
        self.testsRun = 0
        self.shouldStop = self.failfast = self.buffer = self.tb_locals = self._mirrorOutput = False
        self._original_stdout, self._original_stderr = sys.stdout, sys.stderr
        self._stdout_buffer: Any = None
        self._stderr_buffer: Any = None

    def startTestRun(self) -> None:
        """Called before the first test."""

    def stopTestRun(self) -> None:
        """Called after the last test."""

    def printErrors(self) -> None:
        """Called by the runner after the last test."""

    def startTest(self, test: Any) -> None:
        self.testsRun += 1
        self._setupStdout()

    def stopTest(self, test: Any) -> None:
        self._restoreStdout()

    def _setupStdout(self) -> None:
        self._mirrorOutput = False
        if self.buffer:
            if self._stdout_buffer is None:
                from io import StringIO

                self._stdout_buffer, self._stderr_buffer = StringIO(), StringIO()
            sys.stdout, sys.stderr = self._stdout_buffer, self._stderr_buffer

    def _restoreStdout(self) -> None:
        if self.buffer:
            sys.stdout, sys.stderr = self._original_stdout, self._original_stderr
            for stream, template, held in (
                (sys.stdout, STDOUT_LINE, self._stdout_buffer), (sys.stderr, STDERR_LINE, self._stderr_buffer)
            ):
                if self._mirrorOutput:
                    stream.write(_labelled(template, held))
                held.seek(0)
                held.truncate()
        self._mirrorOutput = False

    def __add_problem(self, problems: list[tuple[Any, str]], test: Any, err: Any) -> None:
        if getattr(self, "failfast", False):
            self.stop()
        problems.append((test, self._exc_info_to_string(err, test)))
        self._mirrorOutput = True

    def addError(self, test: Any, err: Any) -> None:
        self.__add_problem(self.errors, test, err)

    def addFailure(self, test: Any, err: Any) -> None:
        self.__add_problem(self.failures, test, err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            is_failure = issubclass(err[0], test.failureException)
            self.__add_problem(self.failures if is_failure else self.errors, subtest, err)

    def addSuccess(self, test: Any) -> None:
        """Called for a test that passed."""

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.expectedFailures.append((test, self._exc_info_to_string(err, test)))

    def addUnexpectedSuccess(self, test: Any) -> None:
        if getattr(self, "failfast", False):
            self.stop()
        self.unexpectedSuccesses.append(test)

    def addDuration(self, test: Any, elapsed: float) -> None:
        if hasattr(self, "collectedDurations"):
            self.collectedDurations.append((str(test), elapsed))

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or getattr(self, "unexpectedSuccesses", None))

    def stop(self) -> None:
        """Ask that no further test be run."""
        self.shouldStop = True

    def _is_relevant_tb_level(self, tb: Any) -> bool:
        """Say whether a traceback's first entry is the framework's, not the test's."""
        return "__unittest" in tb.tb_frame.f_globals

    def __trim(self, tb: Any, is_failure: bool) -> Any:
        """Drop the framework's entries before the test's, and for a failed assertion also those after."""
        while tb and self._is_relevant_tb_level(tb):
            tb = tb.tb_next
        entry = tb
        while is_failure and entry and entry.tb_next:
            if self._is_relevant_tb_level(entry.tb_next):
                entry.tb_next = None
            entry = entry.tb_next
        return tb

    def _exc_info_to_string(self, err: Any, test: Any) -> str:
        from traceback import TracebackException

        kind, error, tb = err
        tb = self.__trim(tb, kind is test.failureException)
        chain, seen = [error], {id(error)}
        for link in chain:
            for earlier in getattr(link, "__cause__", None), getattr(link, "__context__", None):
                if earlier is not None and id(earlier) not in seen:
                    earlier.__traceback__ = self.__trim(earlier.__traceback__, type(earlier) is test.failureException)
                    seen.add(id(earlier))
                    chain.append(earlier)
        text = "".join(TracebackException(kind, error, tb, capture_locals=self.tb_locals, compact=True).format())
        if self.buffer and self._stdout_buffer is not None:
            text += _labelled(STDOUT_LINE, self._stdout_buffer) + _labelled(STDERR_LINE, self._stderr_buffer)
        return text

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}>"
