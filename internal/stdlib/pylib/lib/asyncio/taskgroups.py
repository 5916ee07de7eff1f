"""Groups of tasks that end together."""

from ._running import now
from .exceptions import CancelledError
from .futures import Future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .tasks import Task


class TaskGroup:
    def __init__(self) -> None:
        self._owner: Any = None  # the task that runs the `async with`
        self._members: dict[Task, None] = {}
        self._failures: list[BaseException] = []
        self._body_ended = False
        self._failing = False
        self._interrupted_owner = False
        self._emptied: Future | None = None

    def __repr__(self) -> str:
        words = ["TaskGroup"]
        if self._members:
            words.append(f"tasks={len(self._members)}")
        if self._failures:
            words.append(f"errors={len(self._failures)}")
        if self._owner is not None:
            words.append("cancelling" if self._failing else "entered")
        return f"<{' '.join(words)}>"

    async def __aenter__(self) -> TaskGroup:
        if self._owner is not None:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        if now.task is None:
            raise RuntimeError(f"TaskGroup {self!r} cannot determine the parent task")
        self._owner = now.task
        return self

    def create_task(self, coro: Any, **options: Any) -> Task:
        if self._owner is None:
            refusal = "has not been entered"
        elif self._body_ended and not self._members:
            refusal = "is finished"
        elif self._failing:
            refusal = "is shutting down"
        else:
            task = self._owner._loop.create_task(coro, **options)
            self._members[task] = None
            task.add_done_callback(self._member_ended)
            return task
        coro.close()
        raise RuntimeError(f"TaskGroup {self!r} {refusal}")

    def _cancel_members(self) -> None:
        if not self._failing:
            self._failing = True
            for task in self._members:
                if not task.done():
                    task.cancel()

    def _member_ended(self, task: Task) -> None:
        del self._members[task]
        if self._emptied is not None and not self._members:
            self._emptied._release()
        failure = None if task.cancelled() else task.exception()
        if failure is None:
            return
        self._failures.append(failure)
        if not self._failing:
            self._cancel_members()
            self._interrupted_owner = self._owner.cancel()

    async def __aexit__(self, kind: type | None, error: BaseException | None, traceback: object) -> None:
        self._body_ended = True
        cancelled = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._cancel_members()
        while self._members:
            self._emptied = Future()
            try:
                await self._emptied
            except CancelledError as interruption:
                if not self._failing:
                    cancelled = interruption
                    self._cancel_members()
        failures, self._failures = self._failures, []
        if error is not None and not isinstance(error, CancelledError):
            failures.append(error)
        for failure in failures:
            if isinstance(failure, (SystemExit, KeyboardInterrupt)):
                raise failure
        owner = self._owner
        if self._interrupted_owner and not owner.uncancel():
            cancelled = None
        if failures:
            if owner.cancelling():  # the failures win now, and the outside request takes effect at the next await
                owner.uncancel()
                owner.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", failures) from None
        if cancelled is not None:
            raise cancelled
