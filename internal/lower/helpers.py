"""The helpers of a lowered program. It gets only those that it needs, without their annotations.

They are renamed where the program uses their names, so no local variable here may be named like a
helper or a builtin. Docstrings are printed, and comments are not.
"""

import functools
import inspect
import sys
import types
import warnings
from typing import Any, NoReturn

AGAIN = object()
DONE = object()
RESUMABLE: dict[types.CodeType, str] = {}


class Env:
    """What a closure captured: a copy of each variable that never changes, and the cell of any other."""

    def __init__(self, /, **captured: Any) -> None:
        self.__dict__ = captured


class Cell:
    """A variable that several functions share."""

    def __init__(self, value: Any = None) -> None:
        self.value = value


def unbound(name: str) -> NameError:
    return UnboundLocalError(f"cannot access local variable {name!r} where it is not associated with a value")


class CheckedCell:
    """A shared variable that may have no value. Its owner's error differs, so the owner says .local."""

    def __init__(self, name: str, *initial: Any) -> None:
        self.name = name
        if initial:
            self.value = initial[0]

    def __getattr__(self, attribute: str) -> Any:
        if "value" in self.__dict__:
            return self.value
        if attribute == "local":
            raise unbound(self.name)
        problem = "where it is not associated with a value in enclosing scope"
        raise NameError(f"cannot access free variable {self.name!r} {problem}", name=self.name)

    def __setattr__(self, attribute: str, value: Any) -> None:
        self.__dict__["value" if attribute == "local" else attribute] = value

    def __delattr__(self, attribute: str) -> None:
        getattr(self, attribute)
        del self.__dict__["value"]


def closure(
    code: Any, qualname: str, *, defaults: Any = None, kwdefaults: Any = None, annotate: Any = None, env: Any = None
) -> Any:
    """Make a function from top-level code and an environment, which every call then receives."""
    name, defaults = qualname.rpartition(".")[2], defaults or code.__defaults__
    function: Any = types.FunctionType(code.__code__, code.__globals__, name, defaults, code.__closure__)
    function.__qualname__ = qualname
    function.__annotate__ = annotate or code.__annotate__
    function.__type_params__ = code.__type_params__
    kwdefaults = kwdefaults or code.__kwdefaults__ or {}
    function.__kwdefaults__ = {**kwdefaults, "env": env} if env else {**kwdefaults} or None
    return function


def store(holder: Any, name: str, value: Any) -> Any:
    """The := operator, for a variable that lives in a cell or a state record."""
    setattr(holder, name, value)
    return value


def class_in(cell: types.CellType, for_super: bool = False) -> Any:
    """The class that a method belongs to. Python fills the cell when it makes the class."""
    if cell != types.CellType():
        return cell.cell_contents
    if for_super:
        raise RuntimeError("super(): empty __class__ cell")
    return CheckedCell("__class__").value


def check_class(cell: types.CellType, made: Any) -> Any:
    """A metaclass must see to it that the cell gets this very class."""
    if isinstance(made, type) and cell == types.CellType():
        hint = "Was __classcell__ propagated to type.__new__?"
        raise RuntimeError(f"__class__ not set defining {made.__name__!r} as {made!r}. {hint}")
    if isinstance(made, type) and cell.cell_contents is not made:
        raise TypeError(f"__class__ set to {cell.cell_contents!r} defining {made.__name__!r} as {made!r}")
    return made


class State:
    """The variables of one generator or coroutine, kept from step to step."""

    def __init__(self, /, **variables: Any) -> None:
        self.__dict__.update(variables)

    def __getattr__(self, name: str) -> Any:
        raise unbound(name)

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        del self.__dict__[name]


def reraise(error: BaseException) -> NoReturn:
    """Raise error without chaining it to the exception that is being handled."""
    context, link, seen = error.__context__, sys.exception(), set()
    while link is not None and link.__context__ is not error and id(link) not in seen:
        seen.add(id(link))
        link = link.__context__
    linked = link is not None and link.__context__ is error
    try:
        raise error
    finally:
        error.__context__ = context
        if link is not None and linked:
            link.__context__ = error
        del error, context, link


def exception_from(kind: Any, value: Any = None, trace: Any = None) -> BaseException:
    """The exception that the arguments of throw() describe."""
    if trace is not None and not isinstance(trace, types.TracebackType):
        raise TypeError("throw() third argument must be a traceback object")
    if isinstance(kind, BaseException):
        if value is not None:
            raise TypeError("instance exception may not have a separate value")
        value = kind
    elif not (isinstance(kind, type) and issubclass(kind, BaseException)):
        name = type(kind).__name__
        raise TypeError(f"exceptions must be classes or instances deriving from BaseException, not {name}")
    elif not isinstance(value, kind):
        try:
            value = kind(*(() if value is None else value if isinstance(value, tuple) else (value,)))
        except BaseException as failure:
            return failure
        if not isinstance(value, BaseException):
            name = type(value).__name__
            return TypeError(f"calling {kind!r} should have returned an instance of BaseException, not {name}")
    return value if trace is None else value.with_traceback(trace)


class Farewell:
    """Takes the values that a generator lets go of. coil has no reference counts, and looks for what dies with this."""

    __urgent__ = False

    def __init__(self, *values: Any) -> None:
        self.values = values

    def __del__(self) -> None:
        pass


class WatchedState(State):
    """A State whose variables may have the last reference to something with clean-up."""

    def __setattr__(self, name: str, value: Any) -> None:
        if type(self.__dict__.get(name)) in (type(None), bool, int, float, str):
            self.__dict__[name] = value
        else:
            farewell = Farewell(self.__dict__[name])
            self.__dict__[name] = value
            del farewell

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        Farewell(self.__dict__.pop(name))


class Machine:
    """Runs a step function, which ends in `return gen.suspend(...)` to yield, or a plain return to finish."""

    kind = noun = "generator"
    forbidden: tuple[type, ...] = (StopIteration,)
    __urgent__ = False

    def __init_subclass__(cls) -> None:
        cls.__name__ = cls.__qualname__ = cls.kind
        cls.__module__ = "builtins"

    def __init__(self, qualname: str, step: Any, state: State) -> None:
        self.__name__, self.__qualname__ = qualname.rpartition(".")[2], qualname
        self.step, self.state = step, state
        self.at = 0
        self.status = "created"
        self.blocks: list[tuple[str, Any]] = []
        self.inner: Any = None

    def __repr__(self) -> str:
        return f"<{self.kind} object {self.__qualname__} at {id(self):#x}>"

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError(f"cannot pickle {self.kind!r} object")

    def suspend(self, value: Any, resume_at: int) -> Any:
        """yield value"""
        self.at, self.status = resume_at, "suspended"
        return value

    def delegate(self, inner: Any, resume_at: int) -> Any:
        """yield from, and await: pass everything through to inner, and resume with its result."""
        self.at, self.inner = resume_at, inner
        return AGAIN

    def enter_try(self, on_error: int) -> None:
        """From here on, closing may run code. __urgent__ has coil notice at once when this is dropped."""
        self.blocks.append(("try", on_error))
        self.__urgent__ = True

    def enter_loop(self, on_error: int) -> None:
        """Open a try block that only lets go of a loop's iterator."""
        self.blocks.append(("try", on_error))

    def leave_try(self) -> None:
        self.blocks.pop()

    def leave_handler(self, then: int) -> Any:
        """Leave an except or finally clause, and forget its exception."""
        self.blocks.pop()
        self.at = then
        return AGAIN

    def run_finally(self, then: int) -> Any:
        """Leave a try block without an exception, by way of its finally clause."""
        self.at = self.blocks.pop()[1]
        self.blocks.append(("finally", then))
        return AGAIN

    def end_finally(self) -> Any:
        """Go on with what the finally clause interrupted: an exception or a jump."""
        if self.blocks[-1][0] == "handling":
            raise
        self.at = self.blocks.pop()[1]
        return AGAIN

    def resume(self, sent: Any = None, error: Any = None) -> Any:
        """Run to the next yield and return its value, or to the end and raise StopIteration."""
        if self.status != "suspended":
            try:
                self.check_start(sent, error)
            except BaseException:
                error = None
                raise
        self.status = "running"
        if error is not None and self.inner is not None:
            try:
                return self.suspend(self.throw_inner(error), self.at)
            except StopIteration as stop:
                self.inner, sent, error = None, stop.value, None
            except BaseException as raised:
                self.inner, error = None, raised
        while True:
            try:
                value = self.advance(sent) if error is None and not self.blocks else self.reenter(sent, error)
            except BaseException as raised:
                if not self.catch(raised):
                    self.finish()
                    for kind in self.forbidden:
                        if isinstance(raised, kind):
                            raise RuntimeError(f"{self.noun} raised {kind.__name__}") from raised
                    raise
                continue
            finally:
                sent = error = None
            if self.status == "suspended":
                return value
            if value is not AGAIN:
                self.finish()
                raise StopIteration() if value is None else StopIteration(value)

    def check_start(self, sent: Any, error: Any) -> None:
        if self.status == "running":
            raise ValueError(f"{self.noun} already executing")
        if self.status == "finished" and self.kind == "coroutine":
            raise RuntimeError("cannot reuse already awaited coroutine")
        if error is not None:
            self.finish()
            try:
                reraise(error)
            finally:
                del error
        if self.status == "finished":
            raise StopIteration
        if sent is not None:
            raise TypeError(f"can't send non-None value to a just-started {self.noun}")

    def advance(self, sent: Any) -> Any:
        inner = self.inner
        if inner is not None:
            self.inner = None
            try:
                if isinstance(inner, Machine):
                    value = inner.resume(sent)
                elif sent is None and type(inner) is not types.CoroutineType:
                    value = next(inner)
                else:
                    value = inner.send(sent)
            except StopIteration as stop:
                sent, inner = stop.value, None
            else:
                self.inner, self.status = inner, "suspended"
                return value
        return self.step(self, self.state, sent)

    def reenter(self, sent: Any, error: Any) -> Any:
        """Advance, or raise error, with the exception that the generator was handling as the current one."""
        handled = [what for kind, what in self.blocks if kind == "handling"]
        try:
            if not handled:
                return self.advance(sent) if error is None else reraise(error)
            trace = handled[-1].__traceback__
            try:
                reraise(handled[-1])
            except BaseException as current:
                current.__traceback__ = trace
                if error is None:
                    return self.advance(sent)
                raise error  # noqa: B904
        finally:
            error = trace = None
            handled.clear()

    def throw_inner(self, error: BaseException) -> Any:
        try:
            if isinstance(error, GeneratorExit):
                if hasattr(self.inner, "close"):
                    self.inner.close()
            elif hasattr(self.inner, "throw"):
                return self.inner.throw(error)
            reraise(error)
        finally:
            del error  # its traceback has this frame, and the cycle would keep every caller's variables

    def catch(self, error: BaseException) -> bool:
        """Go to the handler of the innermost open try block, if there is one."""
        while self.blocks:
            kind, what = self.blocks.pop()
            if kind == "try":
                self.at = what
                self.blocks.append(("handling", error))
                return True
        return False

    def finish(self) -> None:
        self.status, self.__urgent__ = "finished", False
        self.blocks.clear()
        if self.state.__dict__:
            farewell = Farewell(*self.state.__dict__.values())
            self.state.__dict__.clear()
            del farewell  # from the last, as a frame lets go of them

    def shut(self) -> Any:
        """close(): raise GeneratorExit where the generator is suspended."""
        if self.status in ("created", "finished"):
            self.finish()
            return None
        try:
            self.resume(None, GeneratorExit())
        except GeneratorExit:
            return None
        except StopIteration as stop:
            return stop.value
        raise RuntimeError(f"{self.noun} ignored GeneratorExit")

    def __del__(self) -> None:
        if self.status == "suspended" and (self.blocks or self.inner is not None):
            self.shut()
        self.finish()


class Generator(Machine):
    def __iter__(self) -> Any:
        return self

    def send(self, value: Any, /) -> Any:
        return self.resume(value)

    def throw(self, kind: Any, value: Any = None, trace: Any = None, /) -> Any:
        try:
            return self.resume(None, exception_from(kind, value, trace))
        finally:
            del kind, value

    __next__ = Machine.resume
    close = Machine.shut


class Awaiting:
    """The iterator of a coroutine, for an await in code that was not lowered."""

    def __init__(self, coroutine: Any) -> None:
        self.send, self.throw, self.close = coroutine.send, coroutine.throw, coroutine.close

    def __repr__(self) -> str:
        return f"<coroutine_wrapper object at {id(self):#x}>"

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError("cannot pickle 'coroutine_wrapper' object")

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.send(None)


class Coroutine(Machine):
    kind = noun = "coroutine"

    def __await__(self) -> Any:
        return Awaiting(self)

    def send(self, value: Any, /) -> Any:
        return self.resume(value)

    def throw(self, kind: Any, value: Any = None, trace: Any = None, /) -> Any:
        try:
            return self.resume(None, exception_from(kind, value, trace))
        finally:
            del kind, value

    close = Machine.shut

    def __del__(self) -> None:
        if self.status == "created":
            warnings.warn(f"coroutine {self.__qualname__!r} was never awaited", RuntimeWarning, stacklevel=2)
        Machine.__del__(self)


class AsyncStep:
    """What asend(), athrow() and aclose() return: it runs an async generator up to its next yield."""

    def __init__(self, owner: Any, method: str, sent: Any = None, error: Any = None) -> None:
        self.owner, self.method, self.sent, self.error = owner, method, sent, error
        self.status = "created"
        owner.call_hook()

    def __await__(self) -> Any:
        return self

    __iter__ = __await__

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, value: Any, /) -> Any:
        if self.status == "created" and self.method != "asend":
            if self.owner.status == "finished":
                self.status = "finished"
                raise StopIteration
            if self.owner.closed and not self.owner.busy:
                self.status = "finished"
                raise StopAsyncIteration
            if value is not None and not self.owner.busy:
                raise RuntimeError("can't send non-None value to a just-started coroutine")
            return self.run(None, exception_from(*self.error))
        return self.run(self.sent if self.status == "created" and value is None else value, None)

    def throw(self, kind: Any, value: Any = None, trace: Any = None, /) -> Any:
        try:
            return self.run(None, exception_from(kind, value, trace))
        finally:
            del kind, value

    def close(self) -> None:
        if self.status != "finished":
            try:
                self.throw(GeneratorExit)
            except (GeneratorExit, StopIteration, StopAsyncIteration):
                return
            raise RuntimeError("coroutine ignored GeneratorExit")

    def run(self, sent: Any, error: Any) -> Any:
        owner, closing = self.owner, self.method == "aclose"
        if self.status == "finished":
            methods = "__anext__()/asend()" if self.method == "asend" else "aclose()/athrow()"
            raise RuntimeError(f"cannot reuse already awaited {methods}")
        first, self.status = self.status == "created", "finished"
        if first and owner.busy:
            prefix = "" if self.method == "asend" else f"{self.method}(): "
            raise RuntimeError(f"{prefix}asynchronous generator is already running")
        owner.busy, owner.closed = True, owner.closed or closing
        try:
            value = owner.resume(sent, error)
        except StopIteration:
            value = DONE
        except GeneratorExit:
            if not closing:
                raise
            value = DONE
        finally:
            owner.busy, error = owner.inner is not None, None
        if owner.busy:
            self.status = "running"
            return value
        if value is DONE:
            raise StopIteration if closing else StopAsyncIteration
        if closing:
            raise RuntimeError("async generator ignored GeneratorExit")
        raise StopIteration() if value is None else StopIteration(value)


class AsyncGenerator(Machine):
    kind, noun = "async_generator", "async generator"
    forbidden = (StopIteration, StopAsyncIteration)
    busy = closed = hooked = False
    finalizer: Any = None

    def __aiter__(self) -> Any:
        return self

    def __anext__(self) -> AsyncStep:
        return AsyncStep(self, "asend")

    def asend(self, value: Any, /) -> AsyncStep:
        return AsyncStep(self, "asend", value)

    def athrow(self, kind: Any, value: Any = None, trace: Any = None, /) -> AsyncStep:
        return AsyncStep(self, "athrow", error=(kind, value, trace))

    def aclose(self) -> AsyncStep:
        return AsyncStep(self, "aclose", error=(GeneratorExit,))

    @property
    def ag_frame(self) -> Any:
        """An event loop reads this to learn whether the generator has finished."""
        return None if self.status == "finished" else self.state

    def call_hook(self) -> None:
        """Tell the event loop about this generator, once."""
        if not self.hooked:
            self.hooked = True
            first_use, self.finalizer = sys.get_asyncgen_hooks()
            if first_use:
                first_use(self)  # type: ignore[arg-type]

    def __del__(self) -> None:
        """Closing may have to await, so it is left to the event loop."""
        finalizer, self.finalizer = self.finalizer, None
        if self.status == "suspended" and finalizer and not self.closed:
            finalizer(self)
        else:
            Machine.__del__(self)


def special(value: Any, name: str) -> Any:
    """Find a special method as Python does: on the type, not the instance. None if there is none."""
    for base in type(value).__mro__:
        if name in base.__dict__:
            method = base.__dict__[name]
            bind = getattr(type(method), "__get__", None)
            return bind(method, value, type(value)) if bind else method
    return None


def is_coroutine(value: Any) -> bool:
    if type(value) is types.GeneratorType:
        return bool(value.gi_code.co_flags & 0x100)
    return type(value) is types.CoroutineType or isinstance(value, Machine) and value.kind == "coroutine"


def awaitable(value: Any, source: str = "") -> Any:
    """What `await value` delegates to. The source is the method of an async with that gave the value."""
    if is_coroutine(value):
        inner = value.inner if isinstance(value, Machine) else getattr(value, "cr_await", None)
        if inner is not None:
            raise RuntimeError("coroutine is being awaited already")
        return value
    method, name = special(value, "__await__"), type(value).__name__
    if method is None and source:
        raise TypeError(f"'async with' received an object from {source} that does not implement __await__: {name}")
    if method is None:
        raise TypeError(f"{name!r} object can't be awaited")
    inner = method()
    if is_coroutine(inner):
        raise TypeError("__await__() returned a coroutine")
    if not hasattr(type(inner), "__next__"):
        raise TypeError(f"__await__() returned non-iterator of type {type(inner).__name__!r}")
    return inner


def delegate_of(value: Any, in_coroutine: bool = False) -> Any:
    """What `yield from value` delegates to."""
    if type(value).__name__ != "coroutine" or not is_coroutine(value):
        return iter(value)
    if not in_coroutine:
        raise TypeError("cannot 'yield from' a coroutine object in a non-coroutine generator")
    return value


def async_iter(value: Any) -> Any:
    method = special(value, "__aiter__")
    if method is None:
        raise TypeError(f"'async for' requires an object with __aiter__ method, got {type(value).__name__}")
    items = method()
    if not hasattr(type(items), "__anext__"):
        name = type(items).__name__
        raise TypeError(f"'async for' received an object from __aiter__ that does not implement __anext__: {name}")
    return items


class AsyncNext:
    """Awaits the next item for an async for. Its result is DONE when there are no more."""

    def __init__(self, items: Any) -> None:
        self.items = items
        self.inner: Any = None

    def __next__(self) -> Any:
        return self.send(None)

    def start(self) -> None:
        pending = special(self.items, "__anext__")()
        try:
            self.inner = awaitable(pending)
        except BaseException as cause:
            name = type(pending).__name__
            raise TypeError(f"'async for' received an invalid object from __anext__: {name}") from cause

    def send(self, value: Any) -> Any:
        try:
            if self.inner is None:
                self.start()
            return next(self.inner) if value is None and not is_coroutine(self.inner) else self.inner.send(value)
        except StopAsyncIteration:
            raise StopIteration(DONE) from None

    def throw(self, error: BaseException) -> Any:
        try:
            return getattr(self.inner, "throw", reraise)(error)
        except StopAsyncIteration:
            raise StopIteration(DONE) from None

    def close(self) -> None:
        if hasattr(self.inner, "close"):
            self.inner.close()


def manager_methods(manager: Any, enter: str = "__enter__", leave: str = "__exit__") -> Any:
    """The two methods that a with statement calls."""
    for name in (leave, enter):
        if not hasattr(type(manager), name):
            protocol = "context manager" if enter == "__enter__" else "asynchronous context manager"
            problem = f"does not support the {protocol} protocol (missed {name} method)"
            if enter == "__enter__" and hasattr(type(manager), "__aenter__") and hasattr(type(manager), "__aexit__"):
                problem += " but it supports the asynchronous context manager protocol."
                problem += " Did you mean to use 'async with'?"
            elif enter != "__enter__" and hasattr(type(manager), "__enter__") and hasattr(type(manager), "__exit__"):
                problem += " but it supports the context manager protocol. Did you mean to use 'with'?"
            owner = f"{type(manager).__module__}.{type(manager).__qualname__}"
            raise TypeError(f"{owner.removeprefix('builtins.').removeprefix('__main__.')!r} object {problem}")
    return special(manager, enter), special(manager, leave)


def generator_function(function: Any) -> Any:
    RESUMABLE[function.__code__] = "generator"
    return function


def coroutine_function(function: Any) -> Any:
    RESUMABLE[function.__code__] = "coroutine"
    return function


def async_generator_function(function: Any) -> Any:
    RESUMABLE[function.__code__] = "async_generator"
    return function


def kind_made_by(function: Any) -> str:
    while type(function) is types.MethodType:
        function = function.__func__
    return RESUMABLE.get(function.__code__, "") if type(function) is types.FunctionType else ""


class Fresh:
    """A generator that only its loop holds, and that is therefore closed when the loop is left."""

    def __init__(self, generator: Any) -> None:
        self.generator = generator

    def __iter__(self) -> Any:
        iter(self.generator)
        return self

    def __next__(self) -> Any:
        return next(self.generator)

    def __aiter__(self) -> Any:
        async_iter(self.generator)
        return self

    def __anext__(self) -> Any:
        return self.generator.__anext__()


def call_for_loop(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Make the call that feeds a for loop. What a generator function returns is Fresh."""
    items = function(*args, **kwargs)
    if type(items) is types.GeneratorType:
        code = getattr(function, "__code__", None)
        return Fresh(items) if code == items.gi_code else items
    return Fresh(items) if kind_made_by(function) in ("generator", "async_generator") else items


def close_fresh(items: Any) -> None:
    """An error from closing is reported, not raised."""
    if type(items) is Fresh:
        try:
            if isinstance(items.generator, Machine):
                items.generator.__del__()
            else:
                items.generator.close()
        except BaseException as error:
            print(f"Exception ignored while closing generator {items.generator!r}: {error!r}", file=sys.stderr)


class Loops:
    """Closes the fresh generators of one statement's loops when the statement is left."""

    def __enter__(self) -> Any:
        self.opened: list[Fresh] = []
        return self

    def over(self, items: Any) -> Any:
        if type(items) is Fresh:
            self.opened = [other for other in self.opened if getattr(other.generator, "status", "") != "finished"]
            self.opened.append(items)
        return items

    def __exit__(self, *error: Any) -> None:
        while self.opened:
            close_fresh(self.opened.pop())


def set_recursion_limit(limit: int, /) -> None:
    """A lowered generator takes up to five frames where the original took one."""
    sys.setrecursionlimit(min(limit * 5, 2**31 - 1))


def get_recursion_limit() -> int:
    return sys.getrecursionlimit() // 5


def signature(function: Any, **options: Any) -> inspect.Signature:
    """inspect.signature, without the parameter that carries a closure's environment."""
    whole = inspect.signature(function, **options)
    return whole.replace(parameters=[each for each in whole.parameters.values() if each.name != "env"])


def makes(kind: str, function: Any) -> bool:
    while isinstance(function, functools.partial):
        function = function.func
    return kind_made_by(function) == kind


def isgeneratorfunction(function: Any) -> bool:
    return makes("generator", function) or inspect.isgeneratorfunction(function)


def iscoroutinefunction(function: Any) -> bool:
    return makes("coroutine", function) or inspect.iscoroutinefunction(function)


def isasyncgenfunction(function: Any) -> bool:
    return makes("async_generator", function) or inspect.isasyncgenfunction(function)


def generator_types() -> Any:
    return types.GeneratorType, Generator


def coroutine_types() -> Any:
    return types.CoroutineType, Coroutine


def async_generator_types() -> Any:
    return types.AsyncGeneratorType, AsyncGenerator


def isgenerator(value: Any) -> bool:
    return isinstance(value, Machine) and value.kind == "generator" or inspect.isgenerator(value)


def iscoroutine(value: Any) -> bool:
    return isinstance(value, Machine) and value.kind == "coroutine" or inspect.iscoroutine(value)


def isasyncgen(value: Any) -> bool:
    return isinstance(value, Machine) and value.kind == "async_generator" or inspect.isasyncgen(value)
