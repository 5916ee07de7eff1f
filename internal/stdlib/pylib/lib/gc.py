"""The collector's switches. Go's collector frees memory when it chooses, so they change nothing."""

_enabled = True


def collect(generation: int = 2) -> int:
    """Return 0: no object is finalised."""
    if generation not in (0, 1, 2):
        raise ValueError("invalid generation")
    return 0


def enable() -> None:
    global _enabled
    _enabled = True


def disable() -> None:
    global _enabled
    _enabled = False


def isenabled() -> bool:
    return _enabled
