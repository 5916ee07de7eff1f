"""Another name for what the module gzip offers."""

from gzip import *  # noqa: F403
