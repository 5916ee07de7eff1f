"""The attributes of sys that are made on first use."""

import _thread

from _types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any


def _record(name: str, extras: dict[str, object] | None = None, /, **fields: object) -> Any:
    """Return a tuple whose items are also attributes. The extras are attributes only."""

    def field(index: int) -> property:
        return property(lambda self: self[index])

    text = f"sys.{name}({', '.join(f'{key}={value!r}' for key, value in fields.items())})"
    members: dict[str, object] = {key: field(index) for index, key in enumerate(fields)}
    members.update(extras or {}, __match_args__=tuple(fields))
    members.update(__module__="sys", __slots__=(), __repr__=lambda self: text)
    return type(name, (tuple,), members)(fields.values())


version_info = _record("version_info", major=3, minor=14, micro=0, releaselevel="final", serial=0)
float_info = _record(
    "float_info",
    max=1.7976931348623157e308,
    max_exp=1024,
    max_10_exp=308,
    min=2.2250738585072014e-308,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.220446049250313e-16,
    radix=2,
    rounds=1,
)
int_info = _record(
    "int_info", bits_per_digit=30, sizeof_digit=4, default_max_str_digits=4300, str_digits_check_threshold=640
)
hash_info = _record(
    "hash_info",
    width=64,
    modulus=2**61 - 1,
    inf=314159,
    nan=0,
    imag=1000003,
    algorithm="coil",
    hash_bits=32,
    seed_bits=0,
    cutoff=0,
)
flags = _record(
    "flags",
    {"gil": None, "thread_inherit_context": 0, "context_aware_warnings": 0},
    debug=0, inspect=0, interactive=0, optimize=0, dont_write_bytecode=1, no_user_site=1, no_site=0,
    ignore_environment=0, verbose=0, bytes_warning=0, quiet=0, hash_randomization=0, isolated=0, dev_mode=False,
    utf8_mode=1, warn_default_encoding=0, safe_path=False, int_max_str_digits=4300,
)
implementation = SimpleNamespace(name="coil", cache_tag="coil-314", version=version_info, hexversion=0x030E00F0)
warnoptions: list[str] = []
_xoptions: dict[str, object] = {}
orig_argv: list[str] = []  # a script does not see how its interpreter was started
api_version = 1013
copyright = "coil is an independent implementation of Python."


def excepthook(kind: type[BaseException], error: BaseException, traceback: TracebackType | None, /) -> None:
    """Print an exception and its traceback to sys.stderr."""
    from traceback import print_exception

    print_exception(kind, error, traceback)


def _refuse(what: str, facility: str) -> None:
    raise NotImplementedError(f"{what} is not supported: coil has no {facility}")


def breakpointhook(*args: object, **kwargs: object) -> None:
    """What breakpoint() calls. A script may replace it."""
    _refuse("breakpoint()", "debugger")


def gettrace() -> None:
    """Return None: no function can be set."""


def settrace(function: object, /) -> None:
    """Accept only None, which test runners restore."""
    if function is not None:
        _refuse("setting a trace or profile function", "tracing hooks")


def call_tracing(func: Any, args: tuple[Any, ...], /) -> Any:
    return func(*args)


def audit(event: str, /, *args: object) -> None:
    """Tell the audit hooks, of which there are none."""


def addaudithook(hook: object) -> None:
    _refuse("sys.addaudithook()", "audit events")


def getfilesystemencodeerrors() -> str:
    return "surrogateescape"


def get_coroutine_origin_tracking_depth() -> int:
    return 0


def _is_gil_enabled() -> bool:
    return True


def getswitchinterval() -> float:
    """Return the length of a thread's turn, in seconds of ten million steps."""
    return _thread._switch_interval()  # type: ignore[attr-defined]


def setswitchinterval(interval: float, /) -> None:
    _thread._set_switch_interval(interval)  # type: ignore[attr-defined]


_current_frames = _thread._current_frames  # type: ignore[attr-defined]
thread_info = _record("thread_info", name="coil", lock=None, version=None)
getprofile, setprofile = gettrace, settrace
__excepthook__, __breakpointhook__ = excepthook, breakpointhook


def unraisablehook(unraisable: Any, /) -> None:
    """Print an exception that had nowhere to go, such as one from __del__. A script may replace this function."""
    import sys
    from traceback import print_exception

    subject = "" if unraisable.object is None else f" {unraisable.object!r}"
    print(f"{unraisable.err_msg or 'Exception ignored in'}:{subject}", file=sys.stderr)
    print_exception(unraisable.exc_type, unraisable.exc_value, unraisable.exc_traceback)


def call_unraisablehook(hook: Any, context: str, error: BaseException) -> None:
    """The interpreter calls this once a script has set a hook."""
    hook(SimpleNamespace(
        exc_type=type(error), exc_value=error, exc_traceback=error.__traceback__, err_msg=context.removesuffix(":"),
        object=None,
    ))


__unraisablehook__ = unraisablehook
