"""The base of html.parser: positions in the input, and the declarations of SGML."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME = re.compile(r"([a-zA-Z][-_.a-zA-Z0-9]*)\s*")
_LITERAL = r"""'[^']*'|"[^"]*\""""
_DECLARATION = re.compile(rf"""(?s)<!((?:[^'"\[>]|{_LITERAL}|\[(?:<!--.*?-->|{_LITERAL}|[^'"\]])*+\])*+)>""")
_commentclose = re.compile(r"--\s*>")
_markedsectionclose = re.compile(r"]\s*]\s*>")
_msmarkedsectionclose = re.compile(r"]\s*>")


class ParserBase:
    """A parse method takes a position in rawdata, and returns the one after what it read, or -1 if that is cut off."""

    rawdata: str
    handle_comment: Any
    handle_decl: Any

    def __init__(self) -> None:
        if type(self) is ParserBase:
            raise RuntimeError("_markupbase.ParserBase must be subclassed")

    def reset(self) -> None:
        self.lineno, self.offset = 1, 0

    def getpos(self) -> tuple[int, int]:
        return self.lineno, self.offset

    def updatepos(self, i: int, j: int) -> int:
        """Count rawdata[i:j] as read, and return j."""
        if i < j:
            if (last := self.rawdata.rfind("\n", i, j)) < 0:
                self.offset += j - i
            else:
                self.lineno += self.rawdata.count("\n", i, j)
                self.offset = j - last - 1
        return j

    def parse_declaration(self, i: int) -> int:
        if self.rawdata.startswith("<!--", i):
            return self.parse_comment(i)
        if self.rawdata.startswith("<![", i):
            return self.parse_marked_section(i)
        if not (found := _DECLARATION.match(self.rawdata, i)):
            return -1
        if found[1]:
            (self.handle_decl if found[1][:7].lower() == "doctype" else self.unknown_decl)(found[1])
        return found.end()

    def parse_marked_section(self, i: int, report: Any = 1) -> int:
        start = i + len("<![")
        name = _NAME.match(self.rawdata, start)
        if (name.end() if name else start) == len(self.rawdata):
            return -1
        if not name:
            raise AssertionError(f"expected name token at {self.rawdata[i : i + 20]!r}")
        if name[1].lower() in ("temp", "cdata", "ignore", "include", "rcdata"):
            return self._read_until(_markedsectionclose, start, report and self.unknown_decl)
        if name[1].lower() in ("if", "else", "endif"):
            return self._read_until(_msmarkedsectionclose, start, report and self.unknown_decl)
        raise AssertionError(f"unknown status keyword {name[0]!r} in marked section")

    def parse_comment(self, i: int, report: Any = 1) -> int:
        return self._read_until(_commentclose, i + len("<!--"), report and self.handle_comment)

    def _read_until(self, closer: re.Pattern[str], start: int, handler: Any) -> int:
        if not (end := closer.search(self.rawdata, start)):
            return -1
        if handler:
            handler(self.rawdata[start : end.start()])
        return end.end()

    def unknown_decl(self, data: str) -> None:
        pass
