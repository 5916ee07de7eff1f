"""Waiting on descriptors, which coil does not offer."""

from collections import namedtuple

import _unoffered

SelectorKey = namedtuple("SelectorKey", "fileobj fd events data")

_unoffered.declare(
    globals(), "waiting on descriptors", constants="EVENT_READ=1 EVENT_WRITE=2",
    classes="BaseSelector SelectSelector:BaseSelector PollSelector:BaseSelector DefaultSelector:BaseSelector",
)
