"""Compare files and trees."""

import os
from functools import cached_property

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

__all__ = ["DEFAULT_IGNORES", "clear_cache", "cmp", "cmpfiles", "dircmp"]

BUFSIZE = 64 * 1024
DEFAULT_IGNORES = ["RCS", "CVS", "tags", ".git", ".hg", ".bzr", "_darcs", "__pycache__"]
_FOLDER, _FILE = 0o4, 0o10


def clear_cache() -> None:
    """Do nothing: no comparison is remembered."""


def cmp(f1: Any, f2: Any, shallow: bool = True) -> bool:
    """Report whether two regular files are equal. If shallow is set, the same size and time are proof enough."""
    a, b = os.stat(f1), os.stat(f2)
    if not a.st_mode >> 12 == b.st_mode >> 12 == _FILE or a.st_size != b.st_size:
        return False
    if shallow and a.st_mtime == b.st_mtime:
        return True
    with open(f1, "rb") as first, open(f2, "rb") as second:
        while (chunk := first.read(BUFSIZE)) == second.read(BUFSIZE):
            if not chunk:
                return True
    return False


def cmpfiles(a: Any, b: Any, common: Iterable[Any], shallow: bool = True) -> tuple[list[Any], list[Any], list[Any]]:
    """Sort names into those that are equal in two folders, those that differ, and those that cannot be compared."""
    equal: list[Any] = []
    different: list[Any] = []
    trouble: list[Any] = []
    for name in common:
        try:
            (equal if cmp(os.path.join(a, name), os.path.join(b, name), shallow) else different).append(name)
        except OSError, ValueError:
            trouble.append(name)
    return equal, different, trouble


class dircmp:
    """How two folders differ. Each attribute is worked out when it is first read."""

    __class_getitem__ = class_getitem

    def __init__(
        self, a: Any, b: Any, ignore: list[str] | None = None, hide: list[str] | None = None, *, shallow: bool = True
    ) -> None:
        self.left, self.right, self.shallow = a, b, shallow
        self.ignore = DEFAULT_IGNORES if ignore is None else ignore
        self.hide = [os.curdir, os.pardir] if hide is None else hide

    def _list(self, folder: Any) -> list[Any]:
        return sorted(set(os.listdir(folder)).difference(self.ignore, self.hide))

    def _paths(self, name: Any) -> tuple[Any, Any]:
        return os.path.join(self.left, name), os.path.join(self.right, name)

    def _common_of(self, wanted: int | None) -> list[Any]:
        return [name for name, kind in self._kinds.items() if kind == wanted]

    @cached_property
    def _kinds(self) -> dict[Any, int | None]:
        """For each common name, whether it is a folder on both sides, a file on both, or neither."""
        kinds: dict[Any, int | None] = dict.fromkeys(self.common)
        for name in kinds:
            try:
                left, right = [os.stat(path).st_mode >> 12 for path in self._paths(name)]
            except OSError, ValueError:
                continue
            if left == right in (_FOLDER, _FILE):
                kinds[name] = left
        return kinds

    left_list = cached_property(lambda self: self._list(self.left))
    right_list = cached_property(lambda self: self._list(self.right))
    common = cached_property(lambda self: sorted(set(self.left_list) & set(self.right_list)))
    left_only = cached_property(lambda self: sorted(set(self.left_list) - set(self.right_list)))
    right_only = cached_property(lambda self: sorted(set(self.right_list) - set(self.left_list)))
    common_dirs = cached_property(lambda self: self._common_of(_FOLDER))
    common_files = cached_property(lambda self: self._common_of(_FILE))
    common_funny = cached_property(lambda self: self._common_of(None))
    _verdicts = cached_property(lambda self: cmpfiles(self.left, self.right, self.common_files, self.shallow))
    same_files = cached_property(lambda self: self._verdicts[0])
    diff_files = cached_property(lambda self: self._verdicts[1])
    funny_files = cached_property(lambda self: self._verdicts[2])

    @cached_property
    def subdirs(self) -> dict[Any, Self]:
        return {
            name: type(self)(*self._paths(name), self.ignore, self.hide, shallow=self.shallow)
            for name in self.common_dirs
        }

    def report(self) -> None:
        """Print the differences, without looking into common folders."""
        print("diff", self.left, self.right)
        for heading, names in (
            (f"Only in {self.left}", self.left_only),
            (f"Only in {self.right}", self.right_only),
            ("Identical files", self.same_files),
            ("Differing files", self.diff_files),
            ("Trouble with common files", self.funny_files),
            ("Common subdirectories", self.common_dirs),
            ("Common funny cases", self.common_funny),
        ):
            if names:
                print(heading, ":", sorted(names))

    def report_partial_closure(self) -> None:
        self.report()
        for inner in self.subdirs.values():
            print()
            inner.report()

    def report_full_closure(self) -> None:
        self.report()
        for inner in self.subdirs.values():
            print()
            inner.report_full_closure()
