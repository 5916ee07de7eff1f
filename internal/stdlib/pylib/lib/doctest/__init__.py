"""Runs the interactive examples in docstrings and text files, and checks what they print."""

import _lazy

from ._checking import OutputChecker
from ._commands import run_docstring_examples, script_from_examples, testfile, testmod, testsource
from ._examples import DocTest, DocTestParser, Example
from ._finding import DocTestFinder
from ._options import OPTIONFLAGS_BY_NAME, register_optionflag
from ._running import DebugRunner, DocTestFailure, DocTestRunner, TestResults, UnexpectedException

globals().update(OPTIONFLAGS_BY_NAME)
COMPARISON_FLAGS, REPORTING_FLAGS = 0b00000_111111, 0b11111_000000
BLANKLINE_MARKER, ELLIPSIS_MARKER = "<BLANKLINE>", "..."

master: DocTestRunner | None = None  # has the totals of every call of testmod and testfile

__all__ = [
    "COMPARISON_FLAGS", "REPORTING_FLAGS", "DebugRunner", "DocFileSuite", "DocTest", "DocTestFailure", "DocTestFinder",
    "DocTestParser", "DocTestRunner", "DocTestSuite", "Example", "OutputChecker", "TestResults", "UnexpectedException",
    "debug", "debug_src", "register_optionflag", "run_docstring_examples", "script_from_examples",
    "set_unittest_reportflags", "testfile", "testmod", "testsource",
]
__all__ += OPTIONFLAGS_BY_NAME


def debug(*args: object, **kwargs: object) -> None:
    raise NotImplementedError("doctest cannot debug an example: coil has no debugger")


debug_src = debug

__getattr__, __dir__ = _lazy.parts(globals(), {
    "doctest._suites": "DocFileCase DocFileSuite DocFileTest DocTestCase DocTestSuite set_unittest_reportflags",
})
