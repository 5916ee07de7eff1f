"""The command line of a test program."""

import sys

from . import loader, runner
from .signals import installHandler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_NO_TESTS_EXITCODE = 5


def _dotted(name: str) -> str:
    """Turn the path of a Python file below the current folder into its module's name."""
    import os

    if name.lower().endswith(".py") and os.path.isfile(name):
        relative = os.path.relpath(name)
        if not relative.startswith(".."):
            return relative[:-3].replace("/", ".")
    return name


class TestProgram:
    """Loads the tests that the command line names, or else those of a module, runs them, and exits."""

    module: Any = None
    verbosity = 1
    failfast = catchbreak = buffer = progName = warnings = testNamePatterns = durations = None
    tb_locals = False
    start, pattern, top = ".", "test*.py", None

    def __init__(
        self, module: Any = "__main__", defaultTest: Any = None, argv: list[str] | None = None, testRunner: Any = None,
        testLoader: Any = loader.defaultTestLoader, exit: bool = True, verbosity: int = 1, failfast: Any = None,
        catchbreak: Any = None, buffer: Any = None, warnings: Any = None, *, tb_locals: bool = False,
        durations: Any = None,
    ) -> None:
        if isinstance(module, str):
            __import__(module)
            module = sys.modules[module]
        argv = sys.argv if argv is None else argv
        self.module, self.defaultTest, self.testRunner, self.testLoader = module, defaultTest, testRunner, testLoader
        self.exit, self.verbosity, self.tb_locals, self.durations = exit, verbosity, tb_locals, durations
        self.failfast, self.catchbreak, self.buffer = failfast, catchbreak, buffer
        self.warnings = "default" if warnings is None and not sys.warnoptions else warnings
        self.progName = argv[0].rpartition("/")[2] if argv else ""
        self.parseArgs(argv)
        self.runTests()

    def __parser(self, discovering: bool) -> Any:
        from argparse import ArgumentParser

        parser = ArgumentParser(prog=f"{self.progName} discover" if discovering else self.progName)
        add = parser.add_argument
        add("-v", "--verbose", dest="verbosity", action="store_const", const=2, help="write a line for each test")
        add("-q", "--quiet", dest="verbosity", action="store_const", const=0, help="write only problems and a summary")
        add("--locals", dest="tb_locals", action="store_true", help="show local variables in tracebacks")
        add("--durations", type=int, metavar="N", help="list the N slowest tests, or with 0 all")
        for name, short, long, text in (
            ("failfast", "-f", "--failfast", "stop at the first failure or error"),
            ("catchbreak", "-c", "--catch", "finish the current test on Ctrl-C (not offered)"),
            ("buffer", "-b", "--buffer", "hide the output of tests that pass"),
        ):
            if getattr(self, name) is None:  # what the caller has settled is no option
                add(short, long, dest=name, action="store_true", help=text)
        add(
            "-k", dest="testNamePatterns", action="append", type=lambda text: text if "*" in text else f"*{text}*",
            help="run only the tests whose name has this substring, or matches this pattern",
        )
        if not discovering:
            add("tests", nargs="*", help="modules, classes or methods to run; none means all")
            return parser
        add("-s", "--start-directory", dest="start", help="the folder to search (default: .)")
        add("-p", "--pattern", help="the names of test files (default: test*.py)")
        add("-t", "--top-level-directory", dest="top", help="the folder to import from (default: the one searched)")
        add("places", nargs="*", metavar="start [pattern [top]]", help="the same three, by position")
        return parser

    def parseArgs(self, argv: list[str]) -> None:
        discovering = self.module is None and len(argv) > 1 and argv[1].lower() == "discover"
        self.tests: list[str] = []
        self.places: list[str] = []
        if arguments := argv[1 + discovering:]:
            self.__parser(discovering).parse_args(arguments, self)
        vars(self).update(zip(("start", "pattern", "top"), self.places))
        for name in "failfast", "catchbreak", "buffer":
            setattr(self, name, getattr(self, name) or False)
        default = self.defaultTest
        if default is not None:
            default = (default,) if isinstance(default, str) else list(default)
        self.testNames = [_dotted(name) for name in self.tests] or default
        self.createTests(from_discovery=self.module is None and not self.tests)

    def createTests(self, from_discovery: bool = False, Loader: Any = None) -> None:
        if self.testNamePatterns:
            self.testLoader.testNamePatterns = self.testNamePatterns
        if from_discovery:
            self.test = (Loader() if Loader else self.testLoader).discover(self.start, self.pattern, self.top)
        elif self.testNames is None:
            self.test = self.testLoader.loadTestsFromModule(self.module)
        else:
            self.test = self.testLoader.loadTestsFromNames(self.testNames, self.module)

    def __make_runner(self) -> Any:
        if self.testRunner is None:
            self.testRunner = runner.TextTestRunner
        if not isinstance(self.testRunner, type):
            return self.testRunner
        names = "verbosity", "failfast", "buffer", "warnings", "tb_locals", "durations"
        for count in 6, 4:  # a runner class may take fewer options, or none
            try:
                return self.testRunner(**{name: getattr(self, name) for name in names[:count]})
            except TypeError:
                pass
        return self.testRunner()

    def runTests(self) -> None:
        if self.catchbreak:
            installHandler()
        self.result = result = self.__make_runner().run(self.test)
        if self.exit:
            if not result.wasSuccessful():
                sys.exit(1)
            sys.exit(0 if result.testsRun or result.skipped else _NO_TESTS_EXITCODE)


main = TestProgram
