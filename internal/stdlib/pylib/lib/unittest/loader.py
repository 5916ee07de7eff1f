"""Finds the tests in classes, modules and folders."""

import sys

from . import case, suite, util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__unittest = True


class _FailedTest(case.TestCase):
    """Stands for tests that could not be loaded, and raises the reason when it is run."""

    def __init__(self, method_name: str, exception: BaseException) -> None:
        def fail() -> None:
            raise exception

        vars(self)[method_name] = fail
        super().__init__(method_name)


def _is_test_class(obj: object) -> bool:
    return isinstance(obj, type) and issubclass(obj, case.TestCase)


class TestLoader:
    """Makes suites from classes, modules, dotted names and folders."""

    testMethodPrefix = "test"
    sortTestMethodsUsing: Any = staticmethod(util.three_way_cmp)
    testNamePatterns: list[str] | None = None
    suiteClass: Any = suite.TestSuite
    _top_level_dir: str | None = None

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._loading_packages: set[str] = set()  # whose load_tests is running, and may call discover

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [name for name in dir(testCaseClass) if name.startswith(self.testMethodPrefix)]
        names = [name for name in names if callable(getattr(testCaseClass, name))]
        if (patterns := self.testNamePatterns) is not None:
            from fnmatch import fnmatchcase

            owner = util.strclass(testCaseClass)
            names = [name for name in names if any(fnmatchcase(f"{owner}.{name}", pattern) for pattern in patterns)]
        if self.sortTestMethodsUsing:
            from functools import cmp_to_key

            names.sort(key=cmp_to_key(self.sortTestMethodsUsing))
        return names

    def loadTestsFromTestCase(self, testCaseClass: Any) -> Any:
        if issubclass(testCaseClass, suite.TestSuite):
            raise TypeError("Test cases should not be derived from TestSuite. Maybe you meant to derive from TestCase?")
        if not self.__is_concrete(testCaseClass):
            return self.suiteClass([])
        names = self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest")
        return self.suiteClass([testCaseClass(name) for name in names])

    @staticmethod
    def __is_concrete(cls: type) -> bool:
        return cls not in (case.TestCase, case.FunctionTestCase) and not getattr(cls, "__abstractmethods__", None)

    def loadTestsFromModule(self, module: Any, *, pattern: str | None = None) -> Any:
        """Load the test classes of a module, through its function load_tests if it has one."""
        classes = filter(_is_test_class, [getattr(module, name) for name in dir(module)])
        tests = self.suiteClass([self.loadTestsFromTestCase(cls) for cls in classes if self.__is_concrete(cls)])
        if getattr(module, "load_tests", None) is None:
            return tests
        try:
            return module.load_tests(self, tests, pattern)
        except Exception as error:
            return self._failure(module.__name__, "Failed to call load_tests:", error)

    def _failure(self, name: str, heading: str, error: BaseException | None = None) -> Any:
        """Log the exception being handled, and return a suite that raises error, or an ImportError."""
        from traceback import format_exc

        self.errors.append(f"{heading}\n{format_exc()}")
        return self.suiteClass([_FailedTest(name, error or ImportError(self.errors[-1]))])

    def _import_failure(self, name: str) -> Any:
        return self._failure(name, f"Failed to import test module: {name}")

    def loadTestsFromName(self, name: str, module: Any = None) -> Any:
        """Load a module, a test class, a method of one, a suite, or a callable that returns tests."""
        parts = name.split(".")
        parent, obj = None, module
        for depth, part in enumerate(parts, 1):
            if module is None and (obj is None or hasattr(obj, "__path__")):
                try:
                    __import__(".".join(parts[:depth]))
                except ImportError:
                    if obj is None or not hasattr(obj, part):
                        return self._import_failure(part)
                if obj is None:
                    obj = sys.modules[part]
                    continue
            try:
                parent, obj = obj, getattr(obj, part)
            except AttributeError as error:
                return self._failure(part, "Failed to access attribute:", error)
        return self.__load_object(obj, parent, parts[-1])

    def __load_object(self, obj: Any, parent: Any, name: str) -> Any:
        if isinstance(obj, type(sys)):
            return self.loadTestsFromModule(obj)
        is_method = isinstance(obj, type(_is_test_class)) and _is_test_class(parent)
        if is_method and getattr(parent, "__abstractmethods__", None):
            raise TypeError(f"Cannot instantiate abstract test case {parent.__name__}")
        if _is_test_class(obj) and obj not in (case.TestCase, case.FunctionTestCase):
            return self.loadTestsFromTestCase(obj)
        if is_method and getattr(test := parent(name), name) is not obj:  # a static method is a maker of tests
            return self.suiteClass([test])
        if isinstance(obj, suite.TestSuite):
            return obj
        if not callable(obj):
            raise TypeError(f"don't know how to make test from: {obj}")
        made = obj()
        if not isinstance(made, (suite.TestSuite, case.TestCase)):
            raise TypeError(f"calling {obj} returned {made}, not a test")
        return made if isinstance(made, suite.TestSuite) else self.suiteClass([made])

    def loadTestsFromNames(self, names: Iterable[str], module: Any = None) -> Any:
        return self.suiteClass([self.loadTestsFromName(name, module) for name in names])

    def discover(self, start_dir: Any, pattern: str = "test*.py", top_level_dir: Any = None) -> Any:
        """Load the files that match pattern in a folder, or a package given by name, and in the packages below it."""
        from ._discovery import locate

        outer = self._top_level_dir
        self._top_level_dir, starts = locate(start_dir, outer if top_level_dir is None else top_level_dir)
        try:
            return self.suiteClass([tests for start in starts for tests in self._find_tests(start, pattern)])
        finally:
            self._top_level_dir = outer

    def _find_tests(self, start_dir: str, pattern: str) -> Iterator[Any]:
        from ._discovery import search

        return search(self, start_dir, pattern)

    def _get_module_from_name(self, name: str) -> Any:
        __import__(name)
        return sys.modules[name]

    def _match_path(self, path: str, full_path: str, pattern: str) -> bool:
        from fnmatch import fnmatch

        return fnmatch(path, pattern)


defaultTestLoader = TestLoader()
