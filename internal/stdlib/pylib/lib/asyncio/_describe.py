"""Reprs, stacks and error reports, which a script that goes well never needs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 30 else f"{text[:13]}...{text[-14:]}"


def call_text(callback: Any, args: tuple[Any, ...]) -> str:
    name = getattr(callback, "__qualname__", None) or repr(callback)
    code = getattr(callback, "__code__", None)
    place = f" at {code.co_filename}:{code.co_firstlineno}" if code else ""
    return f"{name}({', '.join(map(_brief, args))}){place}"


def handle_text(handle: Any) -> str:
    words = [type(handle).__name__]
    if handle.cancelled():
        words.append("cancelled")
    if hasattr(handle, "when"):
        words.append(f"when={handle.when()}")
    if not handle.cancelled():
        words.append(call_text(handle._callback, handle._args))
    return f"<{' '.join(words)}>"


def _coroutine_text(coro: Any) -> str:
    code = getattr(coro, "cr_code", None)
    if code is None:
        return f"<{type(coro).__name__} without __name__>()"
    if coro.cr_frame is None:
        return f"{coro.__qualname__}() done, defined at {code.co_filename}:{code.co_firstlineno}"
    return f"{coro.__qualname__}() running at {code.co_filename}:{coro.cr_frame.f_lineno}"


def future_text(future: Any) -> str:
    is_task = hasattr(future, "get_coro")
    if future.done():
        state = "cancelled" if future.cancelled() else "finished"
    else:
        state = "cancelling" if is_task and future.cancelling() else "pending"
    words = [type(future).__name__, state]
    if is_task:
        words.append(f"name={future.get_name()!r}")
        if future.get_coro() is not None:
            words.append(f"coro=<{_coroutine_text(future.get_coro())}>")
    if state == "finished":
        words.append(f"result={_brief(future._value)}" if future._error is None else f"exception={future._error!r}")
    return f"<{' '.join(words)}>"


def bad_await_text(task: Any, yielded: Any) -> str:
    if yielded is task:
        return f"Task cannot await on itself: {task!r}"
    if hasattr(yielded, "_followers"):
        return f"Task {task!r} got Future {yielded!r} attached to a different loop"
    return f"Task got bad yield: {yielded!r}"


def task_stack(task: Any, limit: int | None) -> list[tuple[Any, int]]:
    """Return the frame and line where the task is suspended, or those of the traceback it ended with."""
    frame = getattr(task.get_coro(), "cr_frame", None)
    stack = [] if frame is None else [(frame, frame.f_lineno)]
    entry = task._error_traceback
    while entry is not None:
        stack.append((entry.tb_frame, entry.tb_lineno))
        entry = entry.tb_next
    return stack if limit is None else stack[: max(limit, 0)]


def stack_text(task: Any, limit: int | None) -> str:
    import traceback

    stack = task_stack(task, limit)
    error = None if task.cancelled() else task._error
    kind = "Stack" if error is None else "Traceback"
    lines = [f"{kind} for {task!r} (most recent call last):\n" if stack else f"No stack for {task!r}\n"]
    lines += traceback.StackSummary.extract(iter(stack)).format()
    if error is not None:
        lines += traceback.format_exception_only(error)
    return "".join(lines)


def log_problem(context: dict[str, Any]) -> None:
    import logging

    lines = [context.get("message") or "Unhandled exception in event loop"]
    lines += [f"{key}: {context[key]!r}" for key in sorted(context) if key not in ("message", "exception")]
    logging.getLogger("asyncio").error("\n".join(lines), exc_info=context.get("exception"))
