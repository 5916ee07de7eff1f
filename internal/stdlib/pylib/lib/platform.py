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
python_branch = python_revision = python_compiler = _unknown


def python_build() -> tuple[str, str]:
    return "", ""


def architecture(executable: str = "", bits: str = "", linkage: str = "") -> tuple[str, str]:
    return bits or "64bit", linkage


def libc_ver(executable: object = None, lib: str = "", version: str = "", chunksize: int = 0) -> tuple[str, str]:
    return lib, version


def mac_ver(release: str = "", versioninfo: object = ("", "", ""), machine: str = "") -> tuple[str, object, str]:
    return release, versioninfo, machine


def win32_ver(release: str = "", version: str = "", csd: str = "", ptype: str = "") -> tuple[str, ...]:
    return release, version, csd, ptype


def uname() -> tuple[str, ...]:
    from collections import namedtuple

    return namedtuple("uname_result", "system node release version machine processor")(*[""] * 6)
