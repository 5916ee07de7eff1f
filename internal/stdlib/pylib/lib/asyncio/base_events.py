"""The loop, under the module name that it has on CPython."""

from .events import BaseEventLoop, _run_until_complete_cb

__all__ = ["BaseEventLoop", "_run_until_complete_cb"]
