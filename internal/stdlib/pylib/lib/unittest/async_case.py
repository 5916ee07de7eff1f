"""Tests whose methods may be coroutines."""

import asyncio
from contextvars import copy_context
from inspect import iscoroutinefunction

from .case import TestCase, context_methods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


class IsolatedAsyncioTestCase(TestCase):
    """A test with an event loop of its own. All its steps share one context."""

    loop_factory: Any = None

    def __init__(self, methodName: str = "runTest") -> None:
        super().__init__(methodName)
        self._asyncioRunner: Any = None
        self._asyncioTestContext = copy_context()

    async def asyncSetUp(self) -> None:
        """Prepare for each test, after setUp."""

    async def asyncTearDown(self) -> None:
        """Clear up after each test, before tearDown."""

    def addAsyncCleanup(self, func: Any, /, *args: Any, **kwargs: Any) -> None:
        self.addCleanup(func, *args, **kwargs)

    async def enterAsyncContext(self, cm: Any) -> Any:
        enter, leave = context_methods(cm, "__aenter__", "__aexit__")
        value = await enter(cm)
        self.addAsyncCleanup(leave, cm, None, None, None)
        return value

    def __step(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if iscoroutinefunction(function):
            return self._asyncioRunner.run(function(*args, **kwargs), context=self._asyncioTestContext)
        return self._asyncioTestContext.run(function, *args, **kwargs)

    def _callSetUp(self) -> None:
        self._asyncioRunner.get_loop()  # setUp may ask for the current loop
        self.__step(self.setUp)
        self.__step(self.asyncSetUp)

    def _callTestMethod(self, method: Any) -> None:
        if (value := self.__step(method)) is not None:
            import warnings

            text = "It is deprecated to return a value that is not None from a test case "
            warnings.warn(f"{text}({method} returned {type(value).__name__!r})", DeprecationWarning, 6)

    def _callTearDown(self) -> None:
        self.__step(self.asyncTearDown)
        self.__step(self.tearDown)

    def _callCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        self.__step(function, *args, **kwargs)

    def _setupAsyncioRunner(self) -> None:
        self._asyncioRunner = asyncio.Runner(debug=True, loop_factory=self.loop_factory)

    def _tearDownAsyncioRunner(self) -> None:
        self._asyncioRunner.close()

    def run(self, result: Any = None) -> Any:
        self._setupAsyncioRunner()
        try:
            return super().run(result)
        finally:
            self._tearDownAsyncioRunner()

    def debug(self) -> None:
        self._setupAsyncioRunner()
        super().debug()  # after a failure the loop stays open, for doCleanups
        self._tearDownAsyncioRunner()
