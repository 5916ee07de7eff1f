"""Paths that never touch a file."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class PurePath:
    """A POSIX path: a root, which may be empty, and a tuple of names."""

    __module__ = "pathlib"
    __slots__ = ("_names", "_root")
    parser = os.path
    drive = ""

    def __new__(cls, *segments: Any, **options: Any) -> Any:
        return object.__new__(PurePosixPath if cls is PurePath else cls)

    def __init__(self, *segments: Any) -> None:
        texts = [segment.__fspath__() if hasattr(segment, "__fspath__") else segment for segment in segments]
        for text in texts:
            if not isinstance(text, str):
                raise TypeError(
                    "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                    f"not {type(text).__name__!r}"
                )
        _, root, rest = os.path.splitroot(os.path.join("", *texts))
        self._root: str = root
        self._names = tuple([name for name in rest.split("/") if name and name != "."])

    def with_segments(self, *pathsegments: Any) -> Self:
        """Make a path of this class. Every derived path comes from here."""
        return type(self)(*pathsegments)

    def _with_names(self, *names: str) -> Self:
        return self.with_segments(self._root + "/".join(names))

    def _coerce(self, other: Any) -> PurePath:
        return other if isinstance(other, PurePath) else self.with_segments(other)

    def __str__(self) -> str:
        return self._root + "/".join(self._names) or "."

    def __fspath__(self) -> str:
        return str(self)

    def as_posix(self) -> str:
        return str(self)

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def __hash__(self) -> int:
        return hash(str(self))

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, PurePath) else NotImplemented

    def __lt__(self, other: PurePath) -> bool:
        return str(self).split("/") < str(other).split("/") if isinstance(other, PurePath) else NotImplemented

    def __le__(self, other: PurePath) -> bool:
        return not other < self if isinstance(other, PurePath) else NotImplemented

    def __gt__(self, other: PurePath) -> bool:
        return PurePath.__lt__(other, self) if isinstance(other, PurePath) else NotImplemented

    def __ge__(self, other: PurePath) -> bool:
        return not self < other if isinstance(other, PurePath) else NotImplemented

    def __truediv__(self, other: Any) -> Self:
        try:
            return self.with_segments(self, other)
        except TypeError:
            return NotImplemented

    def __rtruediv__(self, other: Any) -> Self:
        try:
            return self.with_segments(other, self)
        except TypeError:
            return NotImplemented

    def joinpath(self, *pathsegments: Any) -> Self:
        return self.with_segments(self, *pathsegments)

    @property
    def root(self) -> str:
        return self._root

    anchor = root

    @property
    def parts(self) -> tuple[str, ...]:
        return (self._root, *self._names) if self._root else self._names

    @property
    def parent(self) -> Self:
        return self._with_names(*self._names[:-1]) if self._names else self

    @property
    def parents(self) -> tuple[Self, ...]:
        return tuple([self._with_names(*self._names[:size]) for size in reversed(range(len(self._names)))])

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1]

    @property
    def suffixes(self) -> list[str]:
        return ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return os.path.splitext(self.name)[0]

    def with_name(self, name: str) -> Self:
        if not name or name == "." or "/" in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names(*self._names[:-1], name)

    def with_stem(self, stem: str) -> Self:
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        if suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return bool(self._root)

    def is_relative_to(self, other: Any) -> bool:
        base = self._coerce(other)
        return base._root == self._root and self._names[: len(base._names)] == base._names

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Self:
        base = self._coerce(other)
        if not walk_up and not self.is_relative_to(base):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")
        shared = len(os.path.commonprefix([self._names, base._names])) if base._root == self._root else 0
        climbed = base._names[shared:]
        if ".." in climbed:
            raise ValueError(f"'..' segment in {str(base)!r} cannot be walked")
        if base._root != self._root:
            raise ValueError(f"{str(self)!r} and {str(base)!r} have different anchors")
        return self.with_segments(*[".."] * len(climbed), *self._names[shared:])

    def as_uri(self) -> str:
        from urllib.parse import quote

        if not self._root:
            raise ValueError("relative path can't be expressed as a file URI")
        return "file://" + quote(bytes(self))

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Match a relative pattern against the end of the path, and an absolute one against all of it."""
        pattern = self._coerce(path_pattern)
        size = len(pattern.parts)
        if not size:
            raise ValueError("empty pattern")
        parts = self.parts if pattern._root else self.parts[-size:]
        pairs = zip(parts, pattern.parts, strict=False)
        return len(parts) == size and all(_part_matches(part, wanted, case_sensitive) for part, wanted in pairs)

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Match the whole path; ** stands for any number of names."""
        parts, wanted_parts = self.parts, self._coerce(pattern).parts
        reached = {0}  # how many parts the pattern so far can account for
        for i, wanted in enumerate(wanted_parts):
            if wanted == "**":
                least = 1 if 0 < i == len(wanted_parts) - 1 and wanted_parts[i - 1][0] != "/" else 0
                reached = set(range(min(reached, default=len(parts) + 1) + least, len(parts) + 1))
            else:
                reached = {n + 1 for n in reached if n < len(parts) and _part_matches(parts[n], wanted, case_sensitive)}
        return len(parts) in reached


class PurePosixPath(PurePath):
    __module__ = "pathlib"
    __slots__ = ()


def _part_matches(part: str, pattern: str, case_sensitive: bool | None) -> bool:
    from fnmatch import fnmatchcase

    if part.startswith("/"):
        return part == pattern
    return fnmatchcase(part.lower(), pattern.lower()) if case_sensitive is False else fnmatchcase(part, pattern)
