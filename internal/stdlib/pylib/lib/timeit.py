"""Timing small pieces of code."""

from time import perf_counter as default_timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Timer", "default_timer", "repeat", "timeit"]


def _block(code: Any, name: str, indent: str) -> str:
    """Return code as the lines of a function's body, where a callable goes by name."""
    if callable(code):
        return f"{indent}_{name}()\n"
    if not isinstance(code, str):
        raise ValueError(f"{name} is neither a string nor callable")
    compile(code, "<timeit-src>", "exec")  # refuses return and break, which the function would accept
    return "".join(f"{indent}{line}\n" for line in [*code.split("\n"), "pass"])


class Timer:
    """A statement and its setup, each source text or a callable."""

    def __init__(
        self, stmt: Any = "pass", setup: Any = "pass", timer: Any = default_timer, globals: dict[str, Any] | None = None
    ) -> None:
        source = (
            f"def measure(_turns, _clock, _setup, _stmt):\n{_block(setup, 'setup', ' ')} _start = _clock()\n"
            f" for _turn in range(_turns):\n{_block(stmt, 'stmt', '  ')} return _clock() - _start"
        )
        made: dict[str, Any] = {}
        exec(compile(source, "<timeit-src>", "exec"), {} if globals is None else globals, made)
        self.timer, self._measure, self._code = timer, made["measure"], (setup, stmt)

    def timeit(self, number: int = 1_000_000) -> float:
        """Run the setup, then return the seconds that number runs of the statement take."""
        return self._measure(number, self.timer, *self._code)

    def repeat(self, repeat: int = 5, number: int = 1_000_000) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Callable[[int, float], object] | None = None) -> tuple[int, float]:
        """Return the first of 1, 2, 5, 10, 20... runs that takes 0.2 seconds, and its time."""
        number = 1
        while True:
            seconds = self.timeit(number)
            if callback is not None:
                callback(number, seconds)
            if seconds >= 0.2:
                return number, seconds
            number = number * 5 // 2 if str(number)[0] == "2" else number * 2


def timeit(
    stmt: Any = "pass", setup: Any = "pass", timer: Any = default_timer, number: int = 1_000_000, globals: Any = None
) -> float:
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: Any = "pass", setup: Any = "pass", timer: Any = default_timer, repeat: int = 5, number: int = 1_000_000,
    globals: Any = None,
) -> list[float]:
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)
