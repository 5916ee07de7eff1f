"""A parser of HTML as it is really written, which tokenises as HTML 5 does and builds no tree.

Packages load a private copy of this module and replace its patterns, and override the parse methods. So the patterns
keep their customary names and groups, are looked up at each use, and all live in this one file.
"""

import _markupbase
import re
from html import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["HTMLParser"]

_S = r"\t\n\r\f "  # white space
_GAP = rf"(?:[{_S}]|/(?!>))*"
_ATTRIBUTE = rf"""(?<=['"{_S}/])[^{_S}/>][^{_S}/=>]*"""
_EQUALS = rf"[{_S}]*=[{_S}]*"
_VALUE = rf"""'[^']*'|"[^"]*"|(?!['"])[^>{_S}]*"""
_NUMBER = "#(?:[0-9]+|[xX][0-9a-fA-F]+)"

interesting_normal = re.compile("[&<]")
starttagopen = re.compile("<[a-zA-Z]")
endtagopen = re.compile("</[a-zA-Z]")
piclose = re.compile(">")
endendtag = re.compile(">")
commentclose = re.compile("--!?>")
commentabruptclose = re.compile("-?>")
tagfind_tolerant = re.compile(rf"([a-zA-Z][^{_S}/>]*){_GAP}")
attrfind_tolerant = re.compile(rf"({_ATTRIBUTE})({_EQUALS}({_VALUE}))?{_GAP}")
locatetagend = re.compile(rf"[a-zA-Z][^{_S}/>]*[{_S}/]*(?:{_ATTRIBUTE}(?:{_EQUALS}(?:{_VALUE}))?[{_S}/]*)*>?")
# A whole reference is matched with the character after it.
entityref = re.compile("&([a-zA-Z][-.a-zA-Z0-9]*)[^a-zA-Z0-9]")
charref = re.compile("&#(?:[0-9]+|[xX][0-9a-fA-F]+)[^0-9a-fA-F]")
incomplete = re.compile("&[a-zA-Z#]")
incomplete_charref = re.compile("&#(?:[0-9]|[xX][0-9a-fA-F])")
attr_charref = re.compile(f"&(?:{_NUMBER}|[a-zA-Z][a-zA-Z0-9]*)[;=]?")

_LONGEST_REFERENCE = 34


def __getattr__(name: str) -> Any:
    """Supply what only other packages use."""
    if name == "html5_entities":
        from html.entities import html5

        return html5
    if name == "endtagfind":
        return re.compile(r"</\s*([a-zA-Z][-.a-zA-Z0-9:_]*)\s*>")
    if name == "locatestarttagend_tolerant":
        return re.compile(rf"<[a-zA-Z][^{_S}/>]*[{_S}/]*(?:{_ATTRIBUTE}(?:{_EQUALS}(?:{_VALUE}))?{_GAP})*")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _attribute_reference(found: re.Match[str]) -> str:
    """In an attribute, only a whole name counts, and not before =: "?a&copy=1" is a URL."""
    text = unescape(found[0])
    left_over = len(text) > 1 and text[-1] == found[0][-1]
    return text if found[0][1] == "#" or not left_over else found[0]


class HTMLParser(_markupbase.ParserBase):
    """Calls a handle method for each thing in the text that it is fed."""

    _read_until: Any  # from the base
    CDATA_CONTENT_ELEMENTS: Any = ("script", "style", "xmp", "iframe", "noembed", "noframes")
    RCDATA_CONTENT_ELEMENTS: Any = ("textarea", "title")

    def __init__(self, *, convert_charrefs: bool = True, scripting: bool = False) -> None:
        super().__init__()
        self.convert_charrefs, self.scripting = convert_charrefs, scripting
        self.reset()

    def reset(self) -> None:
        self.rawdata, self.lasttag = "", "???"
        self._support_cdata = True
        self._waiting: list[str] = []
        self._wanted = 0  # how much more must be fed before rawdata is scanned again
        HTMLParser.clear_cdata_mode(self)
        super().reset()

    def feed(self, data: str) -> None:
        self._waiting.append("" + data)
        self._wanted -= len(data)
        if self._wanted <= 0:
            size = self._take_waiting()
            self.goahead(False)
            # After no progress, waiting for the input to double keeps a long construct linear.
            self._wanted = size if len(self.rawdata) == size else 0

    def close(self) -> None:
        self._take_waiting()
        self.goahead(True)

    def _take_waiting(self) -> int:
        self.rawdata += "".join(self._waiting)
        self._waiting, self._wanted = [], 0
        return len(self.rawdata)

    __starttag_text: str | None = None

    def get_starttag_text(self) -> str | None:
        return self.__starttag_text

    def set_cdata_mode(self, elem: str, *, escapable: bool = False) -> None:
        """Take all up to the element's end tag as text."""
        self.cdata_elem: str | None = elem.lower()
        self._escapable = escapable
        end = r"\Z" if self.cdata_elem == "plaintext" else rf"</{re.escape(self.cdata_elem)}(?=[{_S}/>])"
        self.interesting = re.compile(f"&|{end}" if escapable and not self.convert_charrefs else end, re.I | re.A)

    def clear_cdata_mode(self) -> None:
        self.interesting, self.cdata_elem, self._escapable = interesting_normal, None, True

    def _set_support_cdata(self, flag: bool = True) -> None:
        """Say whether <![CDATA[ opens a section, as within SVG, or a comment."""
        self._support_cdata = flag

    def goahead(self, end: Any) -> None:
        """Handle as much of rawdata as is whole, or at the end all of it."""
        text, at = self.rawdata, 0
        while at < len(text):
            stop = self._text_end(text, at, end)
            if stop > at:
                piece = text[at:stop]
                self.handle_data(
                    unescape(piece) if self.convert_charrefs and self._escapable and "&" in piece else piece
                )
                at = self.updatepos(at, stop)
            if stop < 0 or at == len(text):
                break
            stop = self._markup(text, at, end) if text[at] == "<" else self._reference(text, at, end)
            if stop < 0:
                break
            at = self.updatepos(at, stop)
        self.rawdata = text[at:]

    def _text_end(self, text: str, at: int, end: bool) -> int:
        """Return where the text that starts here ends, or -1 if more must be seen first."""
        if self.cdata_elem or not self.convert_charrefs:
            found = self.interesting.search(text, at)
            return found.start() if found else -1 if self.cdata_elem and not end else len(text)
        if (stop := text.find("<", at)) >= 0:
            return stop
        last = -1 if end else text.rfind("&", max(at, len(text) - _LONGEST_REFERENCE))
        return -1 if last >= 0 and not re.search(f"[{_S};]", text[last:]) else len(text)

    def _markup(self, text: str, at: int, end: bool) -> int:
        after = text[at + 1 : at + 2]
        if starttagopen.match(text, at):
            stop = self.parse_starttag(at)
        elif after == "/":
            stop = self.parse_endtag(at)
        elif after == "!":
            stop = self.parse_comment(at) if text.startswith("<!--", at) else self.parse_html_declaration(at)
        elif after == "?":
            stop = self.parse_pi(at)
        elif after or end:
            self.handle_data("<")
            stop = at + 1
        else:
            stop = -1
        if stop < 0 and end:
            self._cut_off(text[at:])
            return len(text)
        return stop

    def _cut_off(self, rest: str) -> None:
        """Handle markup that the end of the input interrupts. A tag is dropped."""
        if starttagopen.match(rest):
            return
        if rest == "</":
            self.handle_data(rest)
        elif rest.startswith("<!--"):
            self.handle_comment(re.sub(r"(?:--!|--?)\Z", "", rest[4:], count=1))
        elif rest.startswith("<![CDATA[") and self._support_cdata:
            self.unknown_decl(rest[3:])
        elif rest[:9].lower() == "<!doctype":
            self.handle_decl(rest[2:])
        elif rest.startswith("<?"):
            self.handle_pi(rest[2:])
        elif not endtagopen.match(rest):
            self.handle_comment(rest[2:])

    def _reference(self, text: str, at: int, end: bool) -> int:
        numeric = text.startswith("&#", at)
        if found := (charref if numeric else entityref).match(text, at):
            if numeric:
                self.handle_charref(found[0][2:-1])
            else:
                self.handle_entityref(found[1])
            return found.end() - (found[0][-1] != ";")
        if (incomplete_charref if numeric else incomplete).match(text, at):
            if not end:
                return -1
            if numeric:
                self.handle_charref(text[at + 2 :])
            else:
                self.handle_entityref(text[at + 1 :])
            return len(text)
        opener = "&#" if numeric else "&"
        if not end and at + len(opener) + numeric >= len(text):
            return -1
        stop = at + len(opener) + (numeric and at + 3 == len(text))
        self.handle_data(text[at:stop])
        return stop

    def parse_html_declaration(self, i: int) -> int:
        text = self.rawdata
        if text.startswith("<!--", i):
            return self.parse_comment(i)
        if text.startswith("<![CDATA[", i) and self._support_cdata:
            return self._read_until(re.compile("]]>"), i + len("<!["), self.unknown_decl)
        if text[i : i + 9].lower() == "<!doctype":
            return self._read_until(endendtag, i + len("<!"), self.handle_decl)
        return self.parse_bogus_comment(i)

    def parse_comment(self, i: int, report: Any = True) -> int:
        start = i + len("<!--")
        closer = commentabruptclose if commentabruptclose.match(self.rawdata, start) else commentclose
        return self._read_until(closer, start, report and self.handle_comment)

    def parse_bogus_comment(self, i: int, report: Any = 1) -> int:
        return self._read_until(endendtag, i + 2, report and self.handle_comment)

    def parse_pi(self, i: int) -> int:
        return self._read_until(piclose, i + len("<?"), self.handle_pi)

    def check_for_whole_start_tag(self, i: int) -> int:
        found = locatetagend.match(self.rawdata, i + 1)
        return found.end() if found and self.rawdata[found.end() - 1] == ">" else -1

    def parse_starttag(self, i: int) -> int:
        self.__starttag_text = None
        if (stop := self.check_for_whole_start_tag(i)) < 0:
            return stop
        text = self.rawdata
        self.__starttag_text = text[i:stop]
        found: Any = tagfind_tolerant.match(text, i + 1)
        tag = self.lasttag = found[1].lower()
        attributes, at = [], found.end()
        while at < stop - 1 and (found := attrfind_tolerant.match(text, at)):
            name, _, value = found.groups()
            if value and value[0] in "'\"":
                value = value[1:-1]
            if value and "&" in value:
                value = attr_charref.sub(_attribute_reference, value)
            attributes.append((name.lower(), value))
            at = found.end()
        closing = text[at:stop].strip()
        if closing == "/>":
            self.handle_startendtag(tag, attributes)
        elif closing != ">":
            self.handle_data(text[i:stop])
        else:
            self.handle_starttag(tag, attributes)
            if tag in self.CDATA_CONTENT_ELEMENTS or tag == "plaintext" or tag == "noscript" and self.scripting:
                self.set_cdata_mode(tag, escapable=False)
            elif tag in self.RCDATA_CONTENT_ELEMENTS:
                self.set_cdata_mode(tag, escapable=True)
        return stop

    def parse_endtag(self, i: int) -> int:
        text, start = self.rawdata, i + len("</")
        if text.find(">", start) < 0:
            return -1
        if not endtagopen.match(text, i):
            return start + 1 if text[start] == ">" else self.parse_bogus_comment(i)
        whole, name = locatetagend.match(text, start), tagfind_tolerant.match(text, start)
        if not (whole and name) or text[whole.end() - 1] != ">":
            return -1
        self.handle_endtag(name[1].lower())
        self.clear_cdata_mode()
        return whole.end()

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self.handle_endtag(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        pass

    def handle_endtag(self, tag: str) -> None:
        pass

    def handle_data(self, data: str) -> None:
        pass

    def handle_charref(self, name: str) -> None:
        pass

    def handle_entityref(self, name: str) -> None:
        pass

    def handle_comment(self, data: str) -> None:
        pass

    def handle_decl(self, decl: str) -> None:
        pass

    def handle_pi(self, data: str) -> None:
        pass
