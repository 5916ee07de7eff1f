"""Tools for the `with` statement."""

import sys
from abc import ABC, abstractmethod
from functools import wraps

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "AbstractAsyncContextManager", "AbstractContextManager", "AsyncContextDecorator", "AsyncExitStack",
    "ContextDecorator", "ExitStack", "aclosing", "asynccontextmanager", "chdir", "closing", "contextmanager",
    "nullcontext", "redirect_stderr", "redirect_stdout", "suppress",
]


def _has_methods(cls: type, *names: str) -> Any:
    for name in names:
        if next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None) is None:
            return NotImplemented
    return True


class AbstractContextManager(ABC):
    __slots__ = ()
    __class_getitem__ = _lazy.class_getitem

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _has_methods(other, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(ABC):
    __slots__ = ()
    __class_getitem__ = _lazy.class_getitem

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _has_methods(other, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class ContextDecorator:
    """Lets a context manager decorate a function, each call of which then runs inside it."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        def managed(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        return managed


class _FromGenerator:
    """A context manager made of a generator that yields once."""

    def __init__(self, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.gen = func(*args, **kwargs)
        self._call: Any = func, args, kwargs  # dropped on entry, which frees the arguments
        self.__doc__ = getattr(func, "__doc__", None)

    def _recreate_cm(self) -> Any:
        return type(self)(*self._call)


def _passed_through(raised: BaseException, thrown: BaseException, traceback: Any) -> bool:
    """Report whether a generator let out the exception thrown into it; if so, take its frames off the traceback."""
    converted = isinstance(thrown, (StopIteration, StopAsyncIteration)) and type(raised) is RuntimeError
    if raised is thrown or converted and raised.__cause__ is thrown:
        thrown.__traceback__ = traceback
        return True
    return False


class _GeneratorContextManager(_FromGenerator, AbstractContextManager, ContextDecorator):
    def __enter__(self) -> Any:
        self._call = None
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            if next(self.gen, _FINISHED) is _FINISHED:
                return False
        else:
            error = kind() if error is None else error
            try:
                self.gen.throw(error)
            except StopIteration as stop:
                return stop is not error
            except BaseException as raised:
                if _passed_through(raised, error, traceback):
                    return False
                raise
        try:
            raise RuntimeError("generator didn't stop" + ("" if kind is None else " after throw()"))
        finally:
            self.gen.close()


_FINISHED = object()


def contextmanager(func: Any) -> Any:
    """Make a context manager of a generator function: entering runs it up to its yield, and leaving runs the rest."""

    @wraps(func)
    def start(*args: Any, **kwargs: Any) -> Any:
        return _GeneratorContextManager(func, args, kwargs)

    return start


class closing(AbstractContextManager):
    """Calls thing.close() on leaving."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *exc_info: object) -> None:
        self.thing.close()


class chdir(AbstractContextManager):
    """Makes path the current folder for a while."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self._left: list[str] = []

    def __enter__(self) -> None:
        import os

        here = os.getcwd()
        os.chdir(self.path)
        self._left.append(here)

    def __exit__(self, *exception: object) -> None:
        import os

        os.chdir(self._left.pop())


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Does nothing."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *exc_info: object) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *exc_info: object) -> None:
        pass


class suppress(AbstractContextManager):
    """Swallows exceptions of the given classes, inside exception groups too."""

    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: object) -> bool | None:
        if kind is None:
            return None
        if issubclass(kind, self._exceptions):
            return True
        if not isinstance(error, BaseExceptionGroup):
            return False
        if (rest := error.split(self._exceptions)[1]) is not None:
            raise rest
        return True


class _Redirect(AbstractContextManager):
    _stream: str

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._replaced: list[Any] = []

    def __enter__(self) -> Any:
        self._replaced.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *exc_info: object) -> None:
        setattr(sys, self._stream, self._replaced.pop())


class redirect_stdout(_Redirect):
    """Replaces sys.stdout for a while."""

    _stream = "stdout"


class redirect_stderr(_Redirect):
    """Replaces sys.stderr for a while."""

    _stream = "stderr"


__getattr__, __dir__ = _lazy.parts(globals(), {
    "contextlib._async": "AsyncContextDecorator aclosing asynccontextmanager",
    "contextlib._stack": "AsyncExitStack ExitStack",
})
