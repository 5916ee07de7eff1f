"""The unified and context formats of diff."""

from ._matcher import SequenceMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

_CONTEXT_MARKS = {"equal": "  ", "replace": "! ", "delete": "- ", "insert": "+ "}


def _hunks(a: Sequence[str], b: Sequence[str], n: int, *labels: object) -> list[Any]:
    for lines in (a, b):
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
        if isinstance(lines, str):
            raise TypeError(f"input must be a sequence of strings, not {type(lines).__name__}")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")
    return list(SequenceMatcher(None, a, b).get_grouped_opcodes(n))


def _file_line(mark: str, name: str, date: str, lineterm: str) -> str:
    return f"{mark} {name}\t{date}{lineterm}" if date else f"{mark} {name}{lineterm}"


def _start_and_count(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"


def _first_and_last(start: int, end: int) -> str:
    return str(end) if end - start <= 1 else f"{start + 1},{end}"


def unified_diff(
    a: Sequence[str], b: Sequence[str], fromfile: str = "", tofile: str = "", fromfiledate: str = "",
    tofiledate: str = "", n: int = 3, lineterm: str = "\n",
) -> Iterator[str]:
    if hunks := _hunks(a, b, n, fromfile, tofile, fromfiledate, tofiledate, lineterm):
        yield _file_line("---", fromfile, fromfiledate, lineterm)
        yield _file_line("+++", tofile, tofiledate, lineterm)
    for hunk in hunks:
        old, new = _start_and_count(hunk[0][1], hunk[-1][2]), _start_and_count(hunk[0][3], hunk[-1][4])
        yield f"@@ -{old} +{new} @@{lineterm}"
        for tag, i1, i2, j1, j2 in hunk:
            yield from [(" " if tag == "equal" else "-") + line for line in a[i1:i2]]
            if tag != "equal":
                yield from ["+" + line for line in b[j1:j2]]


def context_diff(
    a: Sequence[str], b: Sequence[str], fromfile: str = "", tofile: str = "", fromfiledate: str = "",
    tofiledate: str = "", n: int = 3, lineterm: str = "\n",
) -> Iterator[str]:
    if hunks := _hunks(a, b, n, fromfile, tofile, fromfiledate, tofiledate, lineterm):
        yield _file_line("***", fromfile, fromfiledate, lineterm)
        yield _file_line("---", tofile, tofiledate, lineterm)
    for hunk in hunks:
        yield "*" * 15 + lineterm
        for lines, column, rule in ((a, 1, "*"), (b, 3, "-")):
            spans = [(opcode[0], *opcode[column : column + 2]) for opcode in hunk]
            yield f"{rule * 3} {_first_and_last(spans[0][1], spans[-1][2])} {rule * 4}{lineterm}"
            if any(tag != "equal" and start < end for tag, start, end in spans):
                yield from [_CONTEXT_MARKS[tag] + line for tag, start, end in spans for line in lines[start:end]]


def diff_bytes(
    dfunc: Callable[..., Iterable[str]], a: Iterable[bytes], b: Iterable[bytes], fromfile: bytes = b"",
    tofile: bytes = b"", fromfiledate: bytes = b"", tofiledate: bytes = b"", n: int = 3, lineterm: bytes = b"\n",
) -> Iterator[bytes]:
    def texts(items: Iterable[bytes]) -> Iterator[str]:
        for item in items:
            if not isinstance(item, (bytes, bytearray)):
                raise TypeError(f"all arguments must be bytes, not {type(item).__name__} ({item!r})")
            yield item.decode("ascii", "surrogateescape")

    labels = texts((fromfile, tofile, fromfiledate, tofiledate))
    for line in dfunc(list(texts(a)), list(texts(b)), *labels, n, *texts((lineterm,))):
        yield line.encode("ascii", "surrogateescape")
