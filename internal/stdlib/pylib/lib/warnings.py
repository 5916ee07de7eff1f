"""Issues warnings, and filters them."""

import sys

from _settings import keep_items

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "catch_warnings", "deprecated", "filterwarnings", "formatwarning", "resetwarnings", "showwarning", "simplefilter",
    "warn", "warn_explicit",
]

# Each filter is (action, message pattern, category, module pattern or name, line); the first that matches decides.
filters: list[tuple[str, Any, type, Any, int]] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    ("ignore", None, DeprecationWarning, None, 0),
    ("ignore", None, PendingDeprecationWarning, None, 0),
    ("ignore", None, ImportWarning, None, 0),
    ("ignore", None, ResourceWarning, None, 0),
]
defaultaction = "default"
onceregistry: dict[Any, Any] = {}

_version = 0  # of the filters: what a registry remembers holds for one version only
_last_version = 0  # ahead of _version once a stopped run's filters have been undone
_recording: list[WarningMessage] | None = None


class WarningMessage:
    """One warning, as catch_warnings records it."""

    def __init__(
        self, message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: str | None = None,
        source: object = None,
    ) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno
        self.file, self.line, self.source = file, line, source

    def __str__(self) -> str:
        return (
            f"{{message : {self.message!r}, category : {self.category.__name__!r}, filename : {self.filename!r}, "
            f"lineno : {self.lineno}, line : {self.line!r}}}"
        )


def _source_line(filename: str, lineno: int) -> str:
    """Return a line of a file that is running, or else of one that may be read."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_filename != filename:
        frame = frame.f_back
    if frame:
        return sys._source_lines(frame.f_code, lineno, lineno)  # type: ignore[attr-defined]
    from linecache import getline

    return getline(filename, lineno)


def formatwarning(message: object, category: type, filename: str, lineno: int, line: str | None = None) -> str:
    if line is None:
        line = _source_line(filename, lineno)
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (f"  {line.strip()}\n" if line else "")


def showwarning(
    message: object, category: type, filename: str, lineno: int, file: Any = None, line: str | None = None
) -> None:
    """Write a warning to a file, by default standard error. A script may replace this function."""
    if _recording is not None:
        _recording.append(WarningMessage(message, category, filename, lineno, file, line))
    elif (file := file or sys.stderr) is not None:
        file.write(formatwarning(message, category, filename, lineno, line))


_standard_showwarning = showwarning
keep_items(globals(), "filters", "defaultaction", "showwarning", "_recording", "_version")


def _filters_mutated() -> None:
    global _version, _last_version
    _version = _last_version = _last_version + 1


def _add_filter(entry: tuple[str, Any, type, Any, int], append: bool) -> None:
    action, *_, lineno = entry
    if action not in ("all", "always", "default", "error", "ignore", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(lineno, int):
        raise TypeError("lineno must be an int")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    if not append:
        filters[:] = [entry, *[other for other in filters if other != entry]]
    elif entry not in filters:
        filters.append(entry)
    _filters_mutated()


def filterwarnings(
    action: str, message: str = "", category: type = Warning, module: str = "", lineno: int = 0, append: bool = False
) -> None:
    """Add a filter whose message and module are regular expressions."""
    import re

    if not isinstance(message, str) or not isinstance(module, str):
        raise TypeError(f"{'module' if isinstance(message, str) else 'message'} must be a string")
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError("category must be a Warning subclass")
    text = re.compile(message, re.IGNORECASE) if message else None
    _add_filter((action, text, category, re.compile(module) if module else None, lineno), append)


def simplefilter(action: str, category: type = Warning, lineno: int = 0, append: bool = False) -> None:
    """Add a filter that matches any message in any module."""
    _add_filter((action, None, category, None, lineno), append)


def resetwarnings() -> None:
    filters.clear()
    _filters_mutated()


class _OptionError(Exception):
    """A filter in the form of Python's -W option is malformed."""


def _getaction(action: str) -> str:
    """Return the action that a -W option abbreviates."""
    for name in "default", "always", "all", "ignore", "module", "once", "error":
        if name.startswith(action):
            return name
    raise _OptionError(f"invalid action: {action!r}")


def _matches(pattern: Any, text: str) -> bool:
    return pattern is None or (pattern == text if isinstance(pattern, str) else pattern.match(text) is not None)


def warn(
    message: Any, category: Any = None, stacklevel: int = 1, source: object = None,
    *, skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    """Issue a warning, blaming the code that is stacklevel calls up."""
    category = type(message) if isinstance(message, Warning) else category or UserWarning
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError(f"category must be a Warning subclass, not {type(category).__name__!r}")
    frame: Any = sys._getframe().f_back
    for _ in range(max(stacklevel, 2 if skip_file_prefixes else 1) - 1):
        frame = frame and frame.f_back
        while frame and frame.f_code.co_filename.startswith(skip_file_prefixes):
            frame = frame.f_back
    names, filename, lineno = (
        (frame.f_globals, frame.f_code.co_filename, frame.f_lineno) if frame else (vars(sys), "<sys>", 0)
    )
    registry = names.setdefault("__warningregistry__", {})
    warn_explicit(message, category, filename, lineno, names.get("__name__", "<string>"), registry, names, source)


def warn_explicit(
    message: Any, category: Any, filename: str, lineno: int, module: str | None = None,
    registry: dict[Any, Any] | None = None, module_globals: object = None, source: object = None,
) -> None:
    """Issue a warning at a given place. The registry remembers which ones the module has already shown."""
    warning = message if isinstance(message, Warning) else category(message)
    text, category = str(message), type(warning)
    if module is None:
        module = filename.removesuffix(".py") or "<unknown>"
    action = defaultaction
    for choice, text_pattern, kind, module_pattern, line in filters:
        if issubclass(category, kind) and line in (0, lineno):
            if _matches(text_pattern, text) and _matches(module_pattern, module):
                action = choice
                break
    if action == "ignore":
        return
    if action == "error":
        raise warning
    if action not in ("all", "always"):
        shown = onceregistry if action == "once" else {} if registry is None else registry
        if shown.get("version") != _version:
            shown.clear()
            shown["version"] = _version
        key = text, category, lineno if action == "default" else 0
        if key in shown:
            return
        shown[key] = True
    showwarning(warning, category, filename, lineno)


class catch_warnings:
    """Restores the filters and showwarning on leaving. With record=True, it lists warnings instead of showing them."""

    def __init__(
        self, *, record: bool = False, module: object = None, action: str | None = None, category: type = Warning,
        lineno: int = 0, append: bool = False,
    ) -> None:
        self._record = record
        self._filter = None if action is None else (action, category, lineno, append)
        self._entered = False  # pytest resets this, to use one again

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'record=True' if self._record else ''})"

    def __enter__(self) -> list[WarningMessage] | None:
        global filters, showwarning, _recording
        if self._entered:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        self._entered = True
        self._saved = filters, showwarning, _recording
        filters = filters.copy()
        _filters_mutated()
        if self._filter:
            simplefilter(*self._filter)
        if not self._record:
            return None
        showwarning, _recording = _standard_showwarning, []
        return _recording

    def __exit__(self, *exc_info: object) -> None:
        global filters, showwarning, _recording
        if not self._entered:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        filters, showwarning, _recording = self._saved
        _filters_mutated()


class deprecated:
    """Marks a function or class as deprecated, and warns when it is called or subclassed."""

    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, arg: Any, /) -> Any:
        if self.category is not None and not callable(arg):
            raise TypeError(
                f"@deprecated decorator with non-None category must be applied to a class or callable, not {arg!r}"
            )
        arg.__deprecated__ = self.message
        if self.category is None:
            return arg
        return self._watch_class(arg) if isinstance(arg, type) else self._watch_function(arg)

    def _warn(self) -> None:
        warn(self.message, self.category, self.stacklevel + 2)

    def _watch_function(self, function: Any) -> Any:
        import functools
        import inspect

        @functools.wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            self._warn()
            return function(*args, **kwargs)

        return inspect.markcoroutinefunction(watched) if inspect.iscoroutinefunction(function) else watched

    def _watch_class(self, watched: Any) -> Any:
        new, own_hook = watched.__new__, vars(watched).get("__init_subclass__")

        def __new__(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
            if cls is watched:
                self._warn()
            if new is not object.__new__:
                return new(cls, *args, **kwargs)
            if (args or kwargs) and cls.__init__ is object.__init__:
                raise TypeError(f"{cls.__name__}() takes no arguments")
            return new(cls)

        def __init_subclass__(cls: Any, /, **kwargs: Any) -> None:
            self._warn()
            (own_hook.__get__(None, cls) if own_hook else super(watched, cls).__init_subclass__)(**kwargs)

        watched.__new__ = staticmethod(__new__)
        watched.__init_subclass__ = classmethod(__init_subclass__)
        return watched
