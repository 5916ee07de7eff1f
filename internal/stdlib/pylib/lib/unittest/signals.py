"""Stopping at Ctrl-C after the current test. A script receives no signal, so no handler would ever run."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_REGISTERED = "_stops_on_interrupt"


def installHandler() -> None:
    raise NotImplementedError("coil does not offer signal handlers, so unittest cannot catch Ctrl-C")


def removeHandler(method: Any = None) -> Any:
    """Serve as a call or a decorator. No handler can be installed, so none is removed."""
    return method


def registerResult(result: Any) -> None:
    setattr(result, _REGISTERED, True)


def removeResult(result: Any) -> bool:
    return vars(result).pop(_REGISTERED, False)
