"""The context managers behind assertRaises, assertWarns and assertLogs."""

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


def is_family(candidate: Any, base: type) -> bool:
    """Say whether candidate is a subclass of base, or a nested tuple of them."""
    if isinstance(candidate, tuple):
        return all(is_family(member, base) for member in candidate)
    return isinstance(candidate, type) and issubclass(candidate, base)


class Watcher:
    """Expects a block, or a call, to produce something of a class, whose text may have to match a pattern."""

    _base: type
    _wanted: str

    def __init__(self, expected: Any, test_case: Any, expected_regex: Any = None) -> None:
        if expected_regex is not None:
            import re

            expected_regex = re.compile(expected_regex)
        self.expected, self.test_case, self.expected_regex = expected, test_case, expected_regex
        self.obj_name = self.msg = None

    def handle(self: Any, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Watch the call that args describe or, if there is none, return the watcher for use in `with`."""
        if not is_family(self.expected, self._base):
            raise TypeError(f"{name}() arg 1 must be {self._wanted}")
        if not args:
            self.msg = kwargs.pop("msg", None)
            for keyword in kwargs:
                raise TypeError(f"{keyword!r} is an invalid keyword argument for this function")
            return self
        self.obj_name = args[0].__name__ if hasattr(args[0], "__name__") else str(args[0])
        with self:
            args[0](*args[1:], **kwargs)
        return None

    def _fail(self, text: str) -> None:
        raise self.test_case.failureException(self.test_case._formatMessage(self.msg, text))

    def _fail_absent(self, verb: str) -> None:
        culprit = f" by {self.obj_name}" if self.obj_name else ""
        self._fail(f"{getattr(self.expected, '__name__', self.expected)} not {verb}{culprit}")

    def _matches(self, found: object) -> bool:
        return self.expected_regex is None or self.expected_regex.search(str(found)) is not None

    def _fail_mismatch(self, found: object) -> None:
        self._fail(f'"{self.expected_regex.pattern}" does not match "{found!s}"')

    __class_getitem__ = _lazy.class_getitem


class _AssertRaisesContext(Watcher):
    _base, _wanted = BaseException, "an exception type or tuple of exception types"

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: object) -> bool:
        if kind is None:
            self._fail_absent("raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error.with_traceback(None)
        if not self._matches(error):
            self._fail_mismatch(error)
        return True


class _AssertWarnsContext(Watcher):
    _base, _wanted = Warning, "a warning type or tuple of warning types"

    def __enter__(self) -> Any:
        import warnings

        self._recorder = warnings.catch_warnings(record=True)
        self.warnings = self._recorder.__enter__()
        warnings.simplefilter("always", self.expected)
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._recorder.__exit__(kind, error, traceback)
        if kind is not None:
            return
        candidates = [record for record in self.warnings if isinstance(record.message, self.expected)]
        for record in candidates:
            if self._matches(record.message):
                self.warning, self.filename, self.lineno = record.message, record.filename, record.lineno
                return
        if candidates:
            self._fail_mismatch(candidates[0].message)
        self._fail_absent("triggered")
