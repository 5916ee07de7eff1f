"""Tests for coroutines, under the module name that they have on CPython."""

from .tasks import iscoroutine, iscoroutinefunction

__all__ = ["iscoroutine", "iscoroutinefunction"]
