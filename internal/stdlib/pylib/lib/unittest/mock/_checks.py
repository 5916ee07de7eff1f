"""The assert methods of mocks."""

from ..util import safe_repr
from ._calls import _Call, _CallList, _parts, format_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


def _normalised(mock: Any, record: Any) -> Any:
    """Return a call as (name, args, kwargs), bound to its spec's signature if there is one; or the TypeError."""
    name, args, kwargs = _parts(record)
    for step in name.replace("()", "").split(".") if name else ():
        mock = None if mock is None else mock._mock_child(step)
    if mock is None or (signature := mock._spec_signature) is None:
        return name, args, kwargs
    try:
        bound = signature.bind(*args, **kwargs)
    except TypeError as error:
        return error.with_traceback(None)
    return name, bound.args, bound.kwargs


class _Comparison:
    """Expected calls and those that a mock recorded, in a form that can be compared."""

    def __init__(self, mock: Any, expected: Any, actual: Any) -> None:
        self.expected, self.actual = [
            [_normalised(mock, record) if isinstance(record, tuple) else record for record in records]
            for records in (expected, actual)
        ]
        self.errors = [item if isinstance(item, Exception) else None for item in self.expected]
        self.cause = next(filter(None, self.errors), None)

    def has_run(self) -> bool:
        size = len(self.expected)
        return any(self.expected == self.actual[start:start + size] for start in range(len(self.actual) - size + 1))

    def take_each(self) -> tuple[Any, ...]:
        """Remove the expected calls from the actual ones, and return those that were not there."""
        missing = []
        for wanted in self.expected:
            index = next((i for i, made in enumerate(self.actual) if wanted == made), None)
            if index is None:
                missing.append(_shown(wanted))
            else:
                del self.actual[index]
        return tuple(missing)

    def heading(self, noun: str) -> str:
        if self.cause:
            return f"Error processing expected {noun}s.\nErrors: {self.errors}"
        return f"{noun.title()}s not found."


def _shown(item: Any) -> Any:
    return _Call(item) if isinstance(item, tuple) else item


def _label(mock: Any) -> str:
    return mock._mock_name or "mock"


def _history(mock: Any) -> str:
    return f"\nCalls: {safe_repr(mock.mock_calls)}." if mock.mock_calls else ""


def _check_last(mock: Any, last: Any, args: Any, kwargs: Any, noun: str) -> None:
    comparison = _Comparison(mock, [(args, kwargs)], [] if last is None else [last])
    if not comparison.has_run():
        actual = "not called." if last is None else format_call(_label(mock), *last)
        text = f"expected {noun} not found.\nExpected: {format_call(_label(mock), args, kwargs)}\n  Actual: {actual}"
        raise AssertionError(text) from comparison.cause


def _check_any(mock: Any, records: Any, args: Any, kwargs: Any, noun: str) -> None:
    comparison = _Comparison(mock, [(args, kwargs)], records)
    if not comparison.has_run():
        raise AssertionError(f"{format_call(_label(mock), args, kwargs)} {noun} not found") from comparison.cause


def _count_error(mock: Any, expectation: str) -> AssertionError:
    text = f"Expected '{_label(mock)}' to {expectation}. Called {mock.call_count} times."
    return AssertionError(text + _history(mock))


def _await_count_error(mock: Any, expectation: str) -> AssertionError:
    return AssertionError(f"Expected {_label(mock)} to {expectation}. Awaited {mock.await_count} times.")


class CallChecks:
    def assert_called(self: Any) -> None:
        if not self.call_count:
            raise AssertionError(f"Expected '{_label(self)}' to have been called.")

    def assert_not_called(self: Any) -> None:
        if self.call_count:
            raise _count_error(self, "not have been called")

    def assert_called_once(self: Any) -> None:
        if self.call_count != 1:
            raise _count_error(self, "have been called once")

    def assert_called_with(self: Any, /, *args: Any, **kwargs: Any) -> None:
        """Check the arguments of the last call."""
        _check_last(self, self.call_args, args, kwargs, "call")

    def assert_called_once_with(self: Any, /, *args: Any, **kwargs: Any) -> None:
        if self.call_count != 1:
            raise _count_error(self, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self: Any, /, *args: Any, **kwargs: Any) -> None:
        _check_any(self, self.call_args_list, args, kwargs, "call")

    def assert_has_calls(self: Any, calls: Any, any_order: bool = False) -> None:
        """Check that mock_calls has these calls one after another, or with any_order anywhere."""
        calls = _CallList(calls)
        comparison = _Comparison(self, calls, self.mock_calls)
        if not any_order and not comparison.has_run():
            text = f"{comparison.heading('call')}\nExpected: {calls!r}\n  Actual: {safe_repr(self.mock_calls)}"
            raise AssertionError(text) from comparison.cause
        if any_order and (missing := comparison.take_each()):
            rest = [_shown(item) for item in comparison.actual]
            text = f"{_label(self)!r} does not contain all of {missing!r} in its call list, found {rest!r} instead"
            raise AssertionError(text) from comparison.cause


class AwaitChecks:
    def assert_awaited(self: Any) -> None:
        if not self.await_count:
            raise AssertionError(f"Expected {_label(self)} to have been awaited.")

    def assert_not_awaited(self: Any) -> None:
        if self.await_count:
            raise _await_count_error(self, "not have been awaited")

    def assert_awaited_once(self: Any) -> None:
        if self.await_count != 1:
            raise _await_count_error(self, "have been awaited once")

    def assert_awaited_with(self: Any, /, *args: Any, **kwargs: Any) -> None:
        if self.await_args is None:
            raise AssertionError(f"Expected await: {format_call(_label(self), args, kwargs)}\nNot awaited")
        _check_last(self, self.await_args, args, kwargs, "await")

    def assert_awaited_once_with(self: Any, /, *args: Any, **kwargs: Any) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self: Any, /, *args: Any, **kwargs: Any) -> None:
        _check_any(self, self.await_args_list, args, kwargs, "await")

    def assert_has_awaits(self: Any, calls: Any, any_order: bool = False) -> None:
        calls = _CallList(calls)
        comparison = _Comparison(self, calls, self.await_args_list)
        if not any_order and not comparison.has_run():
            text = f"{comparison.heading('await')}\nExpected: {calls!r}\nActual: {self.await_args_list}"
            raise AssertionError(text) from comparison.cause
        if any_order and (missing := comparison.take_each()):
            raise AssertionError(f"{missing!r} not all found in await list") from comparison.cause
