"""Another name for what the module zlib offers."""

from zlib import *  # noqa: F403
