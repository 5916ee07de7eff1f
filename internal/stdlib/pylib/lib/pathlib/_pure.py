"""Paths that never touch a file."""

import os
import posixpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class PurePath:
    """A drive and a root, either of which may be empty, and a tuple of names. The parser says how they are spelt."""

    __module__ = "pathlib"
    __slots__ = ("_drive", "_names", "_root", "_text")
    _text: str
    parser: Any = posixpath

    def __new__(cls, *segments: Any, **options: Any) -> Any:
        return object.__new__(PurePosixPath if cls is PurePath else cls)

    def __init__(self, *segments: Any) -> None:
        parser, texts = self.parser, []
        for segment in segments:
            if isinstance(segment, PurePath):
                segment = segment._text if segment.parser is parser else segment.as_posix()
            elif not isinstance(segment, str):
                segment = segment.__fspath__() if hasattr(segment, "__fspath__") else segment
                if not isinstance(segment, str):
                    raise TypeError(
                        "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                        f"not {type(segment).__name__!r}"
                    )
            texts.append(segment)
        text, sep = texts[0] if len(texts) == 1 else parser.join("", *texts), parser.sep
        drive, root, rest = parser.splitroot(text.replace(parser.altsep, sep) if parser.altsep else text)
        if drive and not root and _is_share(drive):
            root = sep
        self._drive: str = drive
        self._root: str = root
        self._names = tuple([name for name in rest.split(sep) if name and name != "."])
        self._text = self._spell(self._names)

    def _spell(self, names: tuple[str, ...]) -> str:
        if not self._root and not self._drive and names and self.parser.splitdrive(names[0])[0]:
            names = (".", *names)  # or the first would be read as a drive
        return self._drive + self._root + self.parser.sep.join(names) or "."

    def with_segments(self, *pathsegments: Any) -> Self:
        """Make a path of this class. Every derived path comes from here."""
        return type(self)(*pathsegments)

    def _with_names(self, *names: str) -> Self:
        return self.with_segments(self._spell(names))

    def _coerce(self, other: Any) -> PurePath:
        return other if isinstance(other, PurePath) else self.with_segments(other)

    def __str__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return str(self)

    def as_posix(self) -> str:
        return str(self).replace(self.parser.sep, "/")

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._text,)

    def _fold(self, text: str) -> str:
        return text if self.parser is posixpath else text.lower()

    def _is_like(self, other: object) -> bool:
        return isinstance(other, PurePath) and other.parser is self.parser

    def _order(self) -> list[str]:
        return self._fold(self._text).split(self.parser.sep)

    def __hash__(self) -> int:
        return hash(self._fold(self._text))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PurePath):
            return NotImplemented
        return other.parser is self.parser and self._fold(self._text) == self._fold(other._text)

    def __lt__(self, other: PurePath) -> bool:
        return self._order() < other._order() if self._is_like(other) else NotImplemented

    def __le__(self, other: PurePath) -> bool:
        return self._order() <= other._order() if self._is_like(other) else NotImplemented

    def __gt__(self, other: PurePath) -> bool:
        return self._order() > other._order() if self._is_like(other) else NotImplemented

    def __ge__(self, other: PurePath) -> bool:
        return self._order() >= other._order() if self._is_like(other) else NotImplemented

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
    def drive(self) -> str:
        return self._drive

    @property
    def root(self) -> str:
        return self._root

    @property
    def anchor(self) -> str:
        return self._drive + self._root

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.anchor, *self._names) if self._root or self._drive else self._names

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
        return posixpath.splitext(self.name)[1]

    @property
    def suffixes(self) -> list[str]:
        return ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.name)[0]

    def with_name(self, name: str) -> Self:
        if not name or name == "." or "/" in name or self.parser.sep in name:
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
        return self.parser.isabs(self._text)

    def is_reserved(self) -> bool:
        _deprecated("is_reserved", "3.15. Use os.path.isreserved() to detect reserved paths on Windows.")
        return self.parser is not posixpath and self.parser.isreserved(self)

    def _shared_names(self, base: PurePath) -> int:
        """Return how many leading names the two have in common, or -1 if even their anchors differ."""
        if base.parser is not self.parser or self._fold(base.anchor) != self._fold(self.anchor):
            return -1
        return len(posixpath.commonprefix([[self._fold(name) for name in path._names] for path in (self, base)]))

    def is_relative_to(self, other: Any) -> bool:
        base = self._coerce(other)
        return self._shared_names(base) == len(base._names)

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Self:
        base = self._coerce(other)
        shared = self._shared_names(base)
        if not walk_up and shared != len(base._names):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")
        climbed = base._names[max(shared, 0) :]
        if ".." in climbed:
            raise ValueError(f"'..' segment in {str(base)!r} cannot be walked")
        if shared < 0:
            raise ValueError(f"{str(self)!r} and {str(base)!r} have different anchors")
        return self.with_segments(self.parser.sep.join((".", *[".."] * len(climbed), *self._names[shared:])))

    def as_uri(self) -> str:
        _deprecated("as_uri", "3.19. Use pathlib.Path.as_uri().")
        return self._uri()

    def _uri(self) -> str:
        from urllib.parse import quote

        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        letter = self._drive if self._drive[1:] == ":" else ""
        prefix = "file:///" + letter if letter else "file:" if self._drive else "file://"
        return prefix + quote(os.fsencode(self.as_posix()[len(letter) :]))

    def _matches(self, part: str, pattern: str, case_sensitive: bool | None) -> bool:
        from fnmatch import fnmatchcase

        if not (self.parser is posixpath if case_sensitive is None else case_sensitive):
            part, pattern = part.lower(), pattern.lower()
        return part.count(self.parser.sep) == pattern.count(self.parser.sep) and fnmatchcase(part, pattern)

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Match a relative pattern against the end of the path, and an absolute one against all of it."""
        pattern = self._coerce(path_pattern)
        size = len(pattern.parts)
        if not size:
            raise ValueError("empty pattern")
        parts = self.parts if pattern.anchor else self.parts[-size:]
        return len(parts) == size and all(self._matches(*pair, case_sensitive) for pair in zip(parts, pattern.parts))

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Match the whole path; ** stands for any number of names."""
        import re
        from glob import translate

        text, wanted = ["" if str(path) == "." else str(path) for path in (self, self._coerce(pattern))]
        sensitive = self.parser is posixpath if case_sensitive is None else case_sensitive
        source = translate(wanted, recursive=True, include_hidden=True, seps=self.parser.sep)
        return re.match(source, text, 0 if sensitive else re.IGNORECASE) is not None


class PurePosixPath(PurePath):
    __module__ = "pathlib"
    __slots__ = ()


def _is_share(drive: str) -> bool:
    """Report whether a drive names a server and a share in full, and so has a root even if none is written."""
    names = drive.split("\\")
    return names[:2] == ["", ""] and names[-1] != "" and (len(names) == 6 or (len(names) == 4 and names[2] not in "?."))


def _deprecated(method: str, rest: str) -> None:
    import warnings

    text = f"pathlib.PurePath.{method}() is deprecated and scheduled for removal in Python {rest}"
    warnings.warn(text, DeprecationWarning, stacklevel=3)
