"""Another name for what the module lzma offers."""

from lzma import *  # noqa: F403
