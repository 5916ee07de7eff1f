"""Hints about who awaits whom. Only the functions that show the graph would read them, and those are not offered."""


def future_add_to_awaited_by(fut: object, waiter: object, /) -> None:
    """Say that a future is awaited by another."""


def future_discard_from_awaited_by(fut: object, waiter: object, /) -> None:
    """Say that it no longer is."""
