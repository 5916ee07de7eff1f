"""Short descriptions of values, for failure messages."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_MAX_LENGTH = 80  # of a repr in the first line of a message; test suites raise it to see whole values
_ELISION = 12  # the room that "[123 chars]" takes, so the least that is worth leaving out
_EDGE = 5  # what is kept on each side of an elision


def strclass(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def safe_repr(obj: object, short: bool = False) -> str:
    try:
        text = repr(obj)
    except Exception:
        text = object.__repr__(obj)
    return text[:_MAX_LENGTH] + " [truncated]..." if short and len(text) >= _MAX_LENGTH else text


def three_way_cmp(x: Any, y: Any) -> int:
    return (x > y) - (x < y)


def _elide(text: str, head: int, tail: int) -> str:
    hidden = len(text) - head - tail
    return f"{text[:head]}[{hidden} chars]{text[len(text) - tail:]}" if hidden > _ELISION else text


def _common_shorten_repr(*values: object) -> tuple[str, ...]:
    """Return the reprs of values, cut so that the place where they begin to differ shows."""
    texts = [safe_repr(value) for value in values]
    longest = max(map(len, texts))
    if longest <= _MAX_LENGTH:
        return tuple(texts)
    low, high = min(texts), max(texts)
    split = next((i for i, char in enumerate(low) if char != high[i]), len(low))
    spare = _MAX_LENGTH - _EDGE - _ELISION - (longest - split)
    if spare > _EDGE:
        return tuple([_elide(low[:split], _EDGE, spare) + text[split:] for text in texts])
    shown = _MAX_LENGTH - 3 * _EDGE - 2 * _ELISION
    return tuple([_elide(low[:split], _EDGE, _EDGE) + _elide(text[split:], shown, _EDGE) for text in texts])
