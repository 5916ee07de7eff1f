"""What runs the script. A script learns nothing of the host, so the facts about it are empty: unknown."""

import sys


def python_implementation() -> str:
    return sys.implementation.name


def python_version_tuple() -> tuple[str, ...]:
    return tuple(map(str, sys.version_info[:3]))


def python_version() -> str:
    return ".".join(python_version_tuple())


def platform(aliased: bool = False, terse: bool = False) -> str:
    return sys.platform


def _unknown() -> str:
    return ""


system = release = version = machine = processor = node = _unknown
