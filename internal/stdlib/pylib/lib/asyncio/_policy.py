"""The deprecated way to reach the loop. There is one policy, and it cannot be replaced by another kind."""

from ._running import get_event_loop, set_event_loop
from .events import new_event_loop


class AbstractEventLoopPolicy:
    """The base of policies."""


class DefaultEventLoopPolicy(AbstractEventLoopPolicy):
    """Has asyncio's three functions as methods."""

    get_event_loop = staticmethod(get_event_loop)
    set_event_loop = staticmethod(set_event_loop)
    new_event_loop = staticmethod(new_event_loop)


_policy = DefaultEventLoopPolicy()


def get_event_loop_policy() -> DefaultEventLoopPolicy:
    return _policy


def set_event_loop_policy(policy: object) -> None:
    if policy is not None and type(policy) is not DefaultEventLoopPolicy:
        raise NotImplementedError("coil does not offer other event loop policies: give asyncio.run a loop_factory")
