"""Examples, and the parser that finds them in a text."""

from ._options import OPTIONFLAGS_BY_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"

_TRACEBACK_HEADERS = ("Traceback (most recent call last):", "Traceback (innermost last):")


def _ended(text: str) -> str:
    return text.removesuffix("\n") + "\n"


class Example:
    """One statement, and the output that it should give."""

    def __init__(
        self, source: str, want: str, exc_msg: str | None = None, lineno: int = 0, indent: int = 0,
        options: dict[int, bool] | None = None,
    ) -> None:
        self.source, self.want = _ended(source), want and _ended(want)
        self.exc_msg = None if exc_msg is None else _ended(exc_msg)
        self.lineno, self.indent, self.options = lineno, indent, {} if options is None else options

    def __key(self) -> tuple[Any, ...]:
        return self.source, self.want, self.exc_msg, self.lineno, self.indent

    def __eq__(self, other: Any) -> bool:
        if type(self) is not type(other):
            return NotImplemented
        return self.__key() == other.__key() and self.options == other.options

    def __hash__(self) -> int:
        return hash(self.__key())


class DocTest:
    """Examples that run in one namespace."""

    def __init__(
        self, examples: list[Example], globs: dict[str, Any], name: str, filename: str | None, lineno: int | None,
        docstring: str | None,
    ) -> None:
        self.examples, self.globs, self.name = examples, globs.copy(), name
        self.filename, self.lineno, self.docstring = filename, lineno, docstring

    def __repr__(self) -> str:
        count = len(self.examples)
        examples = f"{count or 'no'} example{'s' * (count != 1)}"
        return f"<{type(self).__name__} {self.name} from {self.filename}:{self.lineno} ({examples})>"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.docstring, self.name, self.filename, self.lineno))

    def __place(self) -> tuple[Any, ...]:
        return self.name, self.filename or "", -1 if self.lineno is None else self.lineno, id(self)

    def __lt__(self, other: object) -> bool:
        return self.__place() < other.__place() if isinstance(other, DocTest) else NotImplemented


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _starts(line: str, prompt: str) -> bool:
    return line.lstrip(" ").startswith(prompt)


def _expected_exception(want: list[str]) -> str | None:
    """Return the part of a traceback that follows its stack, or None if the lines are no traceback."""
    if want and want[0].rstrip() in _TRACEBACK_HEADERS:
        for index, line in enumerate(want):
            if index and (line[:1].isalnum() or line[:1] == "_"):
                return "\n".join(want[index:])
    return None


def _directives(source: str, where: str) -> dict[int, bool]:
    options = {}
    for line in source.split("\n"):
        comment, found, words = line.rpartition("doctest:")
        if not found or not comment.rstrip().endswith("#") or "'" in words or '"' in words:  # it may be in a string
            continue
        for word in words.replace(",", " ").split():
            if word[0] not in "+-" or word[1:] not in OPTIONFLAGS_BY_NAME:
                raise ValueError(f"{where} has an invalid option: {word!r}")
            options[OPTIONFLAGS_BY_NAME[word[1:]]] = word[0] == "+"
    return options


def _read_example(lines: list[str], start: int, name: str) -> tuple[Example | None, int]:
    """Read the example at a prompt, and return it and the index of the next line. A mere comment is None."""
    indent, middle = _margin(lines[start]), start + 1
    while middle < len(lines) and _starts(lines[middle], "..."):
        middle += 1
    end = middle
    while end < len(lines) and lines[end].strip(" ") and not _starts(lines[end], ">>>"):
        end += 1
    for index in range(start, end):
        line, where = lines[index], f"line {index + 1 - (start < index < middle)} of the docstring for {name}"
        if _margin(line) < indent or index < middle and _margin(line) > indent:
            raise ValueError(f"{where} has inconsistent leading whitespace: {line!r}")
        if index < middle and line[indent + 3:indent + 4] not in ("", " "):
            raise ValueError(f"{where} lacks blank after {line[indent:indent + 3]}: {line!r}")
    source = "\n".join([line[indent + 4:] for line in lines[start:middle]])
    want = [line[indent:] for line in lines[middle:end]]
    options = _directives(source, f"line {start + 1} of the doctest for {name}")
    if "\n" in source.removesuffix("\n") or source.strip(" \n")[:1] not in ("", "#"):
        return Example(source, "\n".join(want), _expected_exception(want), start, indent, options), end
    if options:
        raise ValueError(
            f"line {start} of the doctest for {name} has an option directive on a line with no example: {source!r}"
        )
    return None, end


class DocTestParser:
    """Finds the examples in a text."""

    def parse(self, string: str, name: str = "<string>") -> list[Any]:
        """Cut a text into examples and the strings around them."""
        lines = string.expandtabs().split("\n")
        margin = min([_margin(line) for line in lines if line.lstrip(" ")[:1].strip()], default=0)
        lines = [line[margin:] for line in lines]
        pieces: list[Any] = []
        prose = index = 0
        while index < len(lines):
            if not _starts(lines[index], ">>>"):
                index += 1
                continue
            pieces.append("".join([line + "\n" for line in lines[prose:index]]))
            example, index = _read_example(lines, index, name)
            prose = index
            if example is not None:
                example.indent += margin
                pieces.append(example)
        return [*pieces, "\n".join(lines[prose:])]

    def get_examples(self, string: str, name: str = "<string>") -> list[Example]:
        return [piece for piece in self.parse(string, name) if isinstance(piece, Example)]

    def get_doctest(
        self, string: str, globs: dict[str, Any], name: str, filename: str | None, lineno: int | None
    ) -> DocTest:
        return DocTest(self.get_examples(string, name), globs, name, filename, lineno, string)
