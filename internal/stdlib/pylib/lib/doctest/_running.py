"""Runs examples, and reports and counts their outcomes."""

import __future__

import builtins
import linecache
import sys
import traceback
from collections import namedtuple
from io import StringIO

from . import _options as options
from ._checking import OutputChecker, indented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"


class TestResults(namedtuple("TestResults", "failed attempted")):
    """How many examples failed and were tried; the attribute skipped counts those of them that did not run."""

    skipped: int

    def __new__(cls, failed: int, attempted: int, *, skipped: int = 0) -> TestResults:
        results = super().__new__(cls, failed, attempted)
        results.skipped = skipped
        return results

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + (f", skipped={self.skipped})" if self.skipped else ")")


class DocTestFailure(Exception):
    """An example printed something else than it should have."""

    def __init__(self, test: Any, example: Any, got: str) -> None:
        self.test, self.example, self.got = test, example, got

    def __str__(self) -> str:
        return str(self.test)


class UnexpectedException(Exception):
    """An example raised an exception that it should not have."""

    def __init__(self, test: Any, example: Any, exc_info: Any) -> None:
        self.test, self.example, self.exc_info = test, example, exc_info

    def __str__(self) -> str:
        return str(self.test)


class _SpoofOut(StringIO):
    """Collects an example's output. An expectation cannot lack its last newline, so the output gets one too."""

    def getvalue(self) -> str:
        text = super().getvalue()
        return text and text.removesuffix("\n") + "\n"

    def truncate(self, size: Any = None) -> int:
        self.seek(size)
        return super().truncate()


def _traceback_text(exc_info: Any) -> str:
    return "".join(traceback.format_exception(*exc_info))


def _exception_text(error: BaseException) -> str:
    """Return the end of a traceback, from the line that names the exception's class."""
    lines = traceback.format_exception_only(error)
    while isinstance(error, SyntaxError) and lines[0].startswith(" "):
        del lines[0]
    return "".join(lines)


def _class_name(exception_text: str) -> str:
    return exception_text.partition("\n")[0].partition(":")[0].rpartition(".")[2]


def _future_flags(globs: dict[str, Any]) -> int:
    features: dict[str, Any] = {name: getattr(__future__, name) for name in __future__.all_feature_names}
    return sum([features[name].compiler_flag for name in features if globs.get(name) is features[name]])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


class DocTestRunner:
    """Runs DocTests and keeps their totals."""

    DIVIDER = "*" * 70

    def __init__(self, checker: Any = None, verbose: bool | None = None, optionflags: int = 0) -> None:
        self._checker = checker or OutputChecker()
        self._verbose = "-v" in sys.argv if verbose is None else verbose
        self.optionflags = self.original_optionflags = optionflags
        self.tries = self.failures = self.skips = 0
        self._stats: dict[str, tuple[int, ...]] = {}  # failures, tries and skips, by the name of the test
        self._fakeout = _SpoofOut()

    def report_start(self, out: Any, test: Any, example: Any) -> None:
        if self._verbose:
            expecting = f"Expecting:\n{indented(example.want)}" if example.want else "Expecting nothing\n"
            out(f"Trying:\n{indented(example.source)}{expecting}")

    def report_success(self, out: Any, test: Any, example: Any, got: str) -> None:
        if self._verbose:
            out("ok\n")

    def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
        out(self._failure_header(test, example) + self._checker.output_difference(example, got, self.optionflags))

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        out(f"{self._failure_header(test, example)}Exception raised:\n{indented(_traceback_text(exc_info))}")

    def _failure_header(self, test: Any, example: Any) -> str:
        place = f"Line {example.lineno + 1}"
        if test.filename:
            place = f'File "{test.filename}", line {"?" if test.lineno is None else test.lineno + example.lineno + 1}'
        return f"{self.DIVIDER}\n{place}, in {test.name}\nFailed example:\n{indented(example.source)}"

    def __execute(self, test: Any, index: int, compileflags: int) -> tuple[str, Any]:
        """Run one example, and return its output and its exc_info or None."""
        source, filename, exc_info = test.examples[index].source, f"<doctest {test.name}[{index}]>", None
        linecache.cache[filename] = len(source), None, source.splitlines(True), filename
        try:
            exec(compile(source, filename, "single", compileflags, True), test.globs)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            exc_info = type(error), error, error.__traceback__ and error.__traceback__.tb_next
        got = self._fakeout.getvalue()
        self._fakeout.truncate(0)
        return got, exc_info

    def __passes(self, example: Any, got: str, exc_info: Any) -> bool:
        check, flags = self._checker.check_output, self.optionflags
        if exc_info is None:
            return check(example.want, got, flags)
        if example.exc_msg is None:
            return False
        text = _exception_text(exc_info[1])
        if check(example.exc_msg, text, flags):
            return True
        if not flags & options.IGNORE_EXCEPTION_DETAIL:
            return False
        return check(_class_name(example.exc_msg), _class_name(text), flags)

    def __run_examples(self, test: Any, compileflags: int, out: Any) -> TestResults:
        failures = tries = skips = 0
        usual = self.optionflags
        for index, example in enumerate(test.examples):
            reports = not (failures and self.optionflags & options.REPORT_ONLY_FIRST_FAILURE)
            tries, self.optionflags = tries + 1, usual
            for flag, wanted in example.options.items():
                self.optionflags = self.optionflags | flag if wanted else self.optionflags & ~flag
            if self.optionflags & options.SKIP:
                skips += 1
                continue
            if reports:
                self.report_start(out, test, example)
            got, exc_info = self.__execute(test, index, compileflags)
            passed = self.__passes(example, got, exc_info)
            failures += not passed
            if not reports:
                pass
            elif passed:
                self.report_success(out, test, example, got)
            elif exc_info and example.exc_msg is None:
                self.report_unexpected_exception(out, test, example, exc_info)
            else:
                self.report_failure(out, test, example, got + _traceback_text(exc_info) if exc_info else got)
            if failures and self.optionflags & options.FAIL_FAST:
                break
        self.__count(test.name, (failures, tries, skips))
        self.failures, self.tries, self.skips = self.failures + failures, self.tries + tries, self.skips + skips
        return TestResults(failures, tries, skipped=skips)

    def __count(self, name: str, counts: tuple[int, ...]) -> None:
        self._stats[name] = tuple([old + new for old, new in zip(self._stats.get(name, (0, 0, 0)), counts)])

    def run(self, test: Any, compileflags: int | None = None, out: Any = None, clear_globs: bool = True) -> TestResults:
        """Run the examples of a test, and pass the text of reports to out, which by default prints it."""
        self.test = test
        saved = sys.stdout, sys.displayhook, self.optionflags
        out = out if out is not None else sys.stdout.write
        sys.stdout, sys.displayhook = self._fakeout, sys.__displayhook__
        try:
            return self.__run_examples(test, _future_flags(test.globs) if compileflags is None else compileflags, out)
        finally:
            sys.stdout, sys.displayhook, self.optionflags = saved
            for index in range(len(test.examples)):
                linecache.cache.pop(f"<doctest {test.name}[{index}]>", None)
            if clear_globs:
                test.globs.clear()
                vars(builtins)["_"] = None

    def summarize(self, verbose: bool | None = None) -> TestResults:
        """Print the tests that had failures, and if verbose all the others, and return the totals."""
        verbose = self._verbose if verbose is None else verbose
        stats = sorted(self._stats.items())
        failures, tries, skips = [sum([counts[column] for _, counts in stats]) for column in range(3)]
        empty = [f"    {name}" for name, (_, tried, _) in stats if not tried]
        sound = [f" {n:3} test{'s' * (n != 1)} in {name}" for name, (bad, n, _) in stats if n and not bad]
        broken = [f" {bad:3} of {tried:3} in {name}" for name, (bad, tried, _) in stats if bad]
        for lines, verdict in (empty, "had no tests"), (sound, "passed all tests"):
            if verbose and lines:
                print(f"{_counted(len(lines), 'item')} {verdict}:", *lines, sep="\n")
        if broken:
            print(self.DIVIDER, f"{_counted(len(broken), 'item')} had failures:", *broken, sep="\n")
        if verbose:
            print(f"{_counted(tries, 'test')} in {_counted(len(stats), 'item')}.")
            print(f"{tries - failures} passed{f' and {failures} failed' if failures else ''}.")
        if failures:
            skipped = f" and {_counted(skips, 'skipped test')}" if skips else ""
            print(f"***Test Failed*** {_counted(failures, 'failure')}{skipped}.")
        elif verbose:
            print("Test passed.")
        return TestResults(failures, tries, skipped=skips)

    def merge(self, other: DocTestRunner) -> None:
        for name, counts in other._stats.items():
            self.__count(name, counts)


class DebugRunner(DocTestRunner):
    """Raises at the first example that goes wrong, and leaves the test's variables as they were then."""

    def run(self, test: Any, compileflags: int | None = None, out: Any = None, clear_globs: bool = True) -> TestResults:
        results = super().run(test, compileflags, out, False)
        if clear_globs:
            test.globs.clear()
        return results

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        raise UnexpectedException(test, example, exc_info)

    def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
        raise DocTestFailure(test, example, got)
