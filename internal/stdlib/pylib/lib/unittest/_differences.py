"""Explains how two containers or texts differ."""

from .util import _common_shorten_repr, safe_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_NOT_A_SEQUENCE = (TypeError, IndexError, NotImplementedError)
_UNREADABLE: Any = object()


def headline(first: object, second: object) -> str:
    return " != ".join(_common_shorten_repr(first, second))


def of_values(first: object, second: object) -> str:
    from difflib import ndiff
    from pprint import pformat

    return "\n" + "\n".join(ndiff(pformat(first).splitlines(), pformat(second).splitlines()))


def of_texts(first: str, second: str) -> str:
    from difflib import ndiff

    # Ending both, where one lacks its last newline, keeps the diff's lines apart and still shows the lack.
    if any(text and not text.endswith("\n") for text in (first, second)):
        first, second = first and first + "\n", second and second + "\n"
    return "\n" + "".join(ndiff(first.splitlines(True), second.splitlines(True)))


def _item(sequence: Any, index: int) -> Any:
    try:
        return sequence[index]
    except _NOT_A_SEQUENCE:
        return _UNREADABLE


def of_sequences(first: Any, second: Any, noun: str, same_type: bool) -> str | None:
    """Say where two sequences part, or return None if they count as equal."""
    sides = {"first": first, "second": second}
    for side, sequence in sides.items():
        try:
            len(sequence)
        except (TypeError, NotImplementedError):
            return f"{side.title()} {noun} has no length.    Non-sequence?"
    if first == second:
        return None
    text, shared = "", min(len(first), len(second))
    for index in range(shared):
        a, b = _item(first, index), _item(second, index)
        if a is _UNREADABLE or b is _UNREADABLE:
            text = f"\nUnable to index element {index} of {'first' if a is _UNREADABLE else 'second'} {noun}\n"
            break
        if a != b:
            text = f"\nFirst differing element {index}:\n" + "\n".join(_common_shorten_repr(a, b)) + "\n"
            break
    for side, sequence in sides.items():
        if len(sequence) > shared:
            text += f"\n{side.title()} {noun} contains {len(sequence) - shared} additional elements.\n"
            if (extra := _item(sequence, shared)) is _UNREADABLE:
                text += f"Unable to index element {shared} of {side} {noun}\n"
            else:
                text += f"First extra element {shared}:\n{safe_repr(extra)}\n"
    if not text and not same_type and type(first) is not type(second):
        return None
    return f"{noun.capitalize()}s differ: {headline(first, second)}\n{text}"


def of_counts(first: list[Any], second: list[Any]) -> str:
    """Give a line for each item that the lists hold a different number of times."""
    distinct: list[Any] = []
    try:
        from collections import Counter

        left, right = Counter(first), Counter(second)
        counts = [(left[item], right[item], item) for item in {**left, **right}]
    except TypeError:  # unhashable items
        for item in first + second:
            if item not in distinct:
                distinct.append(item)
        counts = [(first.count(item), second.count(item), item) for item in distinct]
    return "\n".join([f"First has {a}, Second has {b}:  {item!r}" for a, b, item in counts if a != b])
