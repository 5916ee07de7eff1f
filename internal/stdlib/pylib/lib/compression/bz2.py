"""Another name for what the module bz2 offers."""

from bz2 import *  # noqa: F403
