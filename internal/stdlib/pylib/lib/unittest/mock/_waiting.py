"""A mock that one thread can wait on until another calls it."""

from threading import Condition

from ._calls import DEFAULT, format_call
from ._mocks import MagicMixin, Mock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


class ThreadingMock(MagicMixin, Mock):
    """A MagicMock with methods that wait for a call, for at most timeout seconds."""

    DEFAULT_TIMEOUT: float | None = None

    def __init__(self, /, *args: Any, timeout: Any = DEFAULT, **kwargs: Any) -> None:
        self._mock_wait_timeout = self.DEFAULT_TIMEOUT if timeout is DEFAULT else timeout
        self._mock_arrival = Condition()
        super().__init__(*args, **kwargs)

    def _mock_forget(self) -> None:
        super()._mock_forget()
        self._mock_finished: list[Any] = []

    def _get_child_mock(self, /, **kw: Any) -> Any:
        child = super()._get_child_mock(**kw)
        child._mock_wait_timeout = self._mock_wait_timeout
        return child

    def _mock_call(self, /, *args: Any, **kwargs: Any) -> Any:
        result = super()._mock_call(*args, **kwargs)
        with self._mock_arrival:
            self._mock_finished.append((args, kwargs))
            self._mock_arrival.notify_all()
        return result

    def wait_until_called(self, *, timeout: Any = DEFAULT) -> None:
        timeout = self._mock_wait_timeout if timeout is DEFAULT else timeout
        with self._mock_arrival:
            if not self._mock_arrival.wait_for(lambda: self._mock_finished, timeout):
                raise AssertionError(f"{self._mock_name or 'mock'} was not called before timeout({timeout}).")

    def wait_until_any_call_with(self, /, *args: Any, **kwargs: Any) -> None:
        with self._mock_arrival:
            if not self._mock_arrival.wait_for(lambda: (args, kwargs) in self._mock_finished, self._mock_wait_timeout):
                raise AssertionError(f"{format_call(self._mock_name or 'mock', args, kwargs)} call not found")
