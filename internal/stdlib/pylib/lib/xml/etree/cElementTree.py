"""An old name of ElementTree."""

from .ElementTree import *  # noqa: F403
