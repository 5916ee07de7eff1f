"""The exceptions. Each names its arguments in _fields, and words its message from them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Error(Exception):
    _fields: tuple[str, ...] = ("message",)
    _wording = "{message}"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        vars(self).update(dict.fromkeys(self._fields) | dict(zip(self._fields, args)))
        self.message = self._word() if args else ""

    def _word(self) -> str:
        return self._wording.format_map(vars(self))

    def __str__(self) -> str:
        return self.message

    __repr__ = __str__


class NoSectionError(Error):
    _fields = ("section",)
    _wording = "No section: {section!r}"


class NoOptionError(Error):
    _fields = ("option", "section")
    _wording = "No option {option!r} in section: {section!r}"


def _word_duplicate(error: Any) -> str:
    what = Error._word(error)
    if error.source is None:
        return what[0].upper() + what[1:]
    line = "" if error.lineno is None else f" [line {error.lineno:2}]"
    return f"While reading from {error.source!r}{line}: {what}"


class DuplicateSectionError(Error):
    _fields = ("section", "source", "lineno")
    _wording = "section {section!r} already exists"
    _word = _word_duplicate


class DuplicateOptionError(Error):
    _fields = ("section", "option", "source", "lineno")
    _wording = "option {option!r} in section {section!r} already exists"
    _word = _word_duplicate


class InterpolationError(Error):
    _fields: tuple[str, ...] = ("option", "section", "message")


class InterpolationSyntaxError(InterpolationError):
    pass


class InterpolationMissingOptionError(InterpolationError):
    _fields = ("option", "section", "rawval", "reference")
    _wording = (
        "Bad value substitution: option {option!r} in section {section!r} contains an interpolation key "
        "{reference!r} which is not a valid option name. Raw value: {rawval!r}"
    )


class InterpolationDepthError(InterpolationError):
    _fields = ("option", "section", "rawval")
    _wording = (
        "Recursion limit exceeded in value substitution: option {option!r} in section {section!r} contains an "
        "interpolation key which cannot be substituted in 10 steps. Raw value: {rawval!r}"
    )


class ParsingError(Error):
    _fields: tuple[str, ...] = ("source",)
    _wording = "Source contains parsing errors: {source!r}"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.errors: list[tuple[int, str]] = []

    def append(self, lineno: int, line: str) -> None:
        self.errors.append((lineno, line))
        self.message += f"\n\t[line {lineno:2}]: {line!r}"


class MissingSectionHeaderError(ParsingError):
    _fields = ("source", "lineno", "line")
    _wording = "File contains no section headers.\nfile: {source!r}, line: {lineno}\n{line!r}"


class MultilineContinuationError(ParsingError):
    _fields = ("source", "lineno", "line")
    _wording = "Key without value continued with an indented line.\nfile: {source!r}, line: {lineno}\n{line!r}"
