"""Canonical XML 2.0, in which equal documents are equal text."""

import re

from ._reading import XMLParser, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_XML = "http://www.w3.org/XML/1998/namespace"
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#xD;"})
_IN_ATTRIBUTE = str.maketrans({"&": "&amp;", "<": "&lt;", '"': "&quot;", "\t": "&#x9;", "\n": "&#xA;", "\r": "&#xD;"})


def canonicalize(xml_data: Any = None, *, out: Any = None, from_file: Any = None, **options: Any) -> str | None:
    if xml_data is None and from_file is None:
        raise ValueError("Either 'xml_data' or 'from_file' must be provided as input")
    pieces: list[str] = []
    parser = XMLParser(target=C14NWriterTarget(pieces.append if out is None else out.write, **options))
    if xml_data is None:
        parse(from_file, parser)
    else:
        parser.feed(xml_data)
        parser.close()
    return "".join(pieces) if out is None else None


def _split(name: str) -> tuple[str, str]:
    uri, _, local = name[1:].rpartition("}") if name.startswith("{") else ("", "", name)
    return uri, local


class _Scope:
    """What holds within an element: the URI of each prefix in the input and in the output, and xml:space."""

    def __init__(self, read: dict[str, str], written: dict[str, str], preserves: bool) -> None:
        self.read, self.written, self.preserves = read, written, preserves


class C14NWriterTarget:
    """The target of a parser that writes canonical text."""

    __module__ = "xml.etree.ElementTree"

    def __init__(
        self,
        write: Any,
        *,
        with_comments: bool = False,
        strip_text: bool = False,
        rewrite_prefixes: bool = False,
        qname_aware_tags: Any = None,
        qname_aware_attrs: Any = None,
        exclude_attrs: Any = None,
        exclude_tags: Any = None,
    ) -> None:
        self._write, self._with_comments, self._strip_text = write, with_comments, strip_text
        self._renamed: dict[str, str] | None = {_XML: "xml"} if rewrite_prefixes else None
        self._qname_tags, self._qname_attrs = set(qname_aware_tags or ()), set(qname_aware_attrs or ())
        self._excluded_attrs, self._excluded_tags = set(exclude_attrs or ()), set(exclude_tags or ())
        self._scopes = [_Scope({"xml": _XML, "": ""}, {"xml": _XML, "": ""}, False)]
        self._names: list[str] = []
        self._declared: dict[str, str] = {}  # for the next element
        self._held: Any = None  # a start tag that waits for its text, which may be a name
        self._text: list[str] = []
        self._skipped = 0
        self._after_root = False

    def start_ns(self, prefix: str, uri: str) -> None:
        self._declared[prefix] = uri

    def data(self, data: str) -> None:
        if not self._skipped:
            self._text.append(data)

    def start(self, tag: str, attrs: dict[str, str]) -> None:
        declared, self._declared = self._declared, {}
        if self._skipped or tag in self._excluded_tags:
            self._skipped += 1
            return
        self._flush()
        outer = self._scopes[-1]
        space = attrs.get(f"{{{_XML}}}space")
        read = {prefix: uri for prefix, uri in outer.read.items() if prefix not in declared}
        self._scopes.append(_Scope(declared | read, outer.written, space == "preserve" if space else outer.preserves))
        self._held = tag, {name: value for name, value in attrs.items() if name not in self._excluded_attrs}
        if tag not in self._qname_tags:
            self._flush()

    def _resolve(self, text: str) -> str | None:
        """Return {uri}local, if the text is prefix:local."""
        if not (found := re.fullmatch(r"(\w+):(\w+)", text)):
            return None
        if found[1] not in self._scopes[-1].read:
            raise ValueError(f'Prefix {found[1]} of QName "{text}" is not declared in scope')
        return f"{{{self._scopes[-1].read[found[1]]}}}{found[2]}"

    def _prefix(self, uri: str) -> str:
        scope = self._scopes[-1]
        if self._renamed is not None:
            return self._renamed.setdefault(uri, f"n{len(self._renamed) - 1}")
        usable = [prefix for prefix, bound in scope.read.items() if bound == uri]
        if not usable and uri:
            raise ValueError(f'Namespace "{uri}" is not declared in scope')
        return min(usable, key=lambda prefix: scope.written.get(prefix) != uri, default="")

    def _start_tag(self, tag: str, attrs: dict[str, str], content: str | None) -> str | None:
        """Write a start tag, declaring just the prefixes that it uses. Return how its content, a name, is written."""
        values = {name: found for name in self._qname_attrs & attrs.keys() if (found := self._resolve(attrs[name]))}
        used = {tag, *[name for name in attrs if name.startswith("{")], *values.values(), *filter(None, [content])}
        scope, written, new = self._scopes[-1], {}, {}
        for name in sorted(used, key=_split):
            uri, local = _split(name)
            prefix = self._prefix(uri)
            written[name] = f"{prefix}:{local}" if prefix else local
            if scope.written.get(prefix) != uri:
                new[prefix] = uri
        scope.written = scope.written | new
        pairs = sorted([(f"xmlns:{prefix}" if prefix else "xmlns", uri) for prefix, uri in new.items()])
        for name in sorted(attrs):
            pairs.append(
                (written[name] if name[0] == "{" else name, written[values[name]] if name in values else attrs[name])
            )
        self._names.append(written[tag])
        self._write(
            f"<{written[tag]}{''.join([f' {name}="{value.translate(_IN_ATTRIBUTE)}"' for name, value in pairs])}>"
        )
        return content and written[content]

    def _flush(self) -> None:
        text, held = "".join(self._text), self._held
        self._text, self._held = [], None
        if self._strip_text and not self._scopes[-1].preserves:
            text = text.strip()
        if held:
            text = self._start_tag(held[0], held[1], self._resolve(text)) or text
        if text and self._names:
            self._write(text.translate(_IN_TEXT))

    def end(self, tag: str) -> None:
        if self._skipped:
            self._skipped -= 1
            return
        self._flush()
        self._write(f"</{self._names.pop()}>")
        self._scopes.pop()
        self._after_root = not self._names

    def _leaf(self, markup: str) -> None:
        if not self._skipped:
            self._flush()
            self._write(markup if self._names else f"\n{markup}" if self._after_root else f"{markup}\n")

    def comment(self, text: str) -> None:
        if self._with_comments:
            self._leaf(f"<!--{text.translate(_IN_TEXT)}-->")

    def pi(self, target: str, data: str) -> None:
        self._leaf(f"<?{target} {data.translate(_IN_TEXT)}?>" if data else f"<?{target}?>")
