"""A framework for unit tests."""

import _lazy

from .case import (
    FunctionTestCase,
    SkipTest,
    TestCase,
    addModuleCleanup,
    doModuleCleanups,
    enterModuleContext,
    expectedFailure,
    skip,
    skipIf,
    skipUnless,
)
from .loader import TestLoader, defaultTestLoader
from .main import TestProgram as TestProgram
from .main import main
from .result import TestResult
from .runner import TextTestResult, TextTestRunner
from .signals import installHandler, registerResult, removeHandler, removeResult
from .suite import BaseTestSuite as BaseTestSuite
from .suite import TestSuite

__all__ = [
    "FunctionTestCase", "IsolatedAsyncioTestCase", "SkipTest", "TestCase", "TestLoader", "TestResult", "TestSuite",
    "TextTestResult", "TextTestRunner", "addModuleCleanup", "defaultTestLoader", "doModuleCleanups",
    "enterModuleContext", "expectedFailure", "installHandler", "main", "registerResult", "removeHandler",
    "removeResult", "skip", "skipIf", "skipUnless",
]

# Reports, ours and other runners', leave out the frames of any module that has this global.
__unittest = True

__getattr__, __dir__ = _lazy.parts(globals(), {"unittest.async_case": "IsolatedAsyncioTestCase"})
