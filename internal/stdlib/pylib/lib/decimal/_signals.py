"""The flags and traps of a context, apart so that only their users import collections.abc."""

from collections.abc import Iterator, MutableMapping


class SignalDict(MutableMapping):
    """A live mapping from each signal to its state, over an attribute that reads and writes a dict."""

    __slots__ = ("_context", "_attribute")

    def __init__(self, context: object, attribute: str) -> None:
        self._context, self._attribute = context, attribute

    def copy(self) -> dict[type, bool]:
        return getattr(self._context, self._attribute)

    def __getitem__(self, signal: type) -> bool:
        return self.copy()[signal]

    def __setitem__(self, signal: type, state: bool) -> None:
        setattr(self._context, self._attribute, self.copy() | {signal: state})

    def __delitem__(self, signal: type) -> None:
        raise ValueError("signal keys cannot be deleted")

    def __iter__(self) -> Iterator[type]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{signal!r}:{state}" for signal, state in self.copy().items()) + "}"
