"""Escaping, a handler that writes XML, and a base for filters."""

import io

from . import handler, xmlreader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _replace_all(data: str, replacements: Any) -> str:
    for old, new in (replacements or {}).items():
        data = data.replace(old, new)
    return data


def escape(data: str, entities: Any = None) -> str:
    return _replace_all(data.replace("&", "&amp;").replace(">", "&gt;").replace("<", "&lt;"), entities)


def unescape(data: str, entities: Any = None) -> str:
    return _replace_all(data.replace("&lt;", "<").replace("&gt;", ">"), entities).replace("&amp;", "&")


def quoteattr(data: str, entities: Any = None) -> str:
    data = escape(data, {**(entities or {}), "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"})
    return f"'{data}'" if '"' in data and "'" not in data else '"' + data.replace('"', "&quot;") + '"'


class XMLGenerator(handler.ContentHandler):
    """Writes the events that it is given to a text or binary file."""

    def __init__(self, out: Any = None, encoding: str = "iso-8859-1", short_empty_elements: bool = False) -> None:
        import codecs
        import sys

        super().__init__()
        self._out, self._encoding = sys.stdout if out is None else out, encoding
        self._short_empty_elements = short_empty_elements
        takes_text = out is None or isinstance(out, (io.TextIOBase, codecs.StreamWriter, codecs.StreamReaderWriter))
        self._encode: Any = str if takes_text else codecs.getincrementalencoder(encoding)("xmlcharrefreplace").encode
        self._prefixes: list[tuple[Any, str]] = [("xml", "http://www.w3.org/XML/1998/namespace")]
        self._undeclared = ""
        self._tag_is_open = False  # it may yet end in />

    def _write(self, text: str) -> None:
        self._out.write(self._encode(f">{text}" if self._tag_is_open else text))
        self._tag_is_open = False

    def _qname(self, name: tuple[Any, str]) -> str:
        if not name[0]:
            return name[1]
        prefix = {uri: prefix for prefix, uri in self._prefixes}[name[0]]
        return f"{prefix}:{name[1]}" if prefix else name[1]

    def startDocument(self) -> None:
        self._write(f'<?xml version="1.0" encoding="{self._encoding}"?>\n')

    def endDocument(self) -> None:
        if hasattr(self._out, "flush"):
            self._out.flush()

    def startPrefixMapping(self, prefix: Any, uri: str) -> None:
        self._prefixes.append((prefix, uri))
        self._undeclared += f" xmlns{f':{prefix}' if prefix else ''}={quoteattr(uri or '')}"

    def endPrefixMapping(self, prefix: Any) -> None:
        self._prefixes.pop()

    def _start(self, opening: str, attributes: Any) -> None:
        written = "".join([f" {name}={quoteattr(value)}" for name, value in attributes])
        self._write(f"<{opening}{written}{'' if self._short_empty_elements else '>'}")
        self._tag_is_open = self._short_empty_elements

    def _end(self, name: str) -> None:
        is_empty, self._tag_is_open = self._tag_is_open, False
        self._write("/>" if is_empty else f"</{name}>")

    def startElement(self, name: str, attrs: Any) -> None:
        self._start(name, attrs.items())

    def endElement(self, name: str) -> None:
        self._end(name)

    def startElementNS(self, name: tuple[Any, str], qname: Any, attrs: Any) -> None:
        declarations, self._undeclared = self._undeclared, ""
        self._start(self._qname(name) + declarations, [(self._qname(key), value) for key, value in attrs.items()])

    def endElementNS(self, name: tuple[Any, str], qname: Any) -> None:
        self._end(self._qname(name))

    def characters(self, content: Any) -> None:
        if content:
            self._write(escape(content if isinstance(content, str) else str(content, self._encoding)))

    def ignorableWhitespace(self, whitespace: Any) -> None:
        if whitespace:
            self._write(whitespace if isinstance(whitespace, str) else str(whitespace, self._encoding))

    def processingInstruction(self, target: str, data: str) -> None:
        self._write(f"<?{target} {data}?>")


class XMLFilterBase(xmlreader.XMLReader):
    """Stands between a reader and its handlers, and passes on whatever a subclass does not override."""

    def __init__(self, parent: Any = None) -> None:
        super().__init__()
        self._parent = parent

    def getParent(self) -> Any:
        return self._parent

    def setParent(self, parent: Any) -> None:
        self._parent = parent

    def parse(self, source: Any) -> None:
        for role in ("ContentHandler", "ErrorHandler", "EntityResolver", "DTDHandler"):
            getattr(self._parent, f"set{role}")(self)
        self._parent.parse(source)


def _forward(field: str, names: Any) -> None:
    def method(name: str) -> Any:
        return lambda self, *args, **kwargs: getattr(getattr(self, field), name)(*args, **kwargs)

    for name in names:
        if not name.startswith("_"):
            setattr(XMLFilterBase, name, method(name))


_forward("_cont_handler", vars(handler.ContentHandler))
_forward("_err_handler", vars(handler.ErrorHandler))
_forward("_dtd_handler", vars(handler.DTDHandler))
_forward("_ent_handler", vars(handler.EntityResolver))
_forward("_parent", ("setLocale", "getFeature", "setFeature", "getProperty", "setProperty"))


def prepare_input_source(source: Any, base: str = "") -> Any:
    """Return an InputSource that has a stream, given one that may not, a file or a path. A URL is not fetched."""
    if hasattr(source, "read"):
        file, source = source, xmlreader.InputSource()
        (source.setCharacterStream if isinstance(file.read(0), str) else source.setByteStream)(file)
        if isinstance(getattr(file, "name", None), str):
            source.setSystemId(file.name)
        return source
    import os

    if isinstance(source, (str, os.PathLike)):
        source = xmlreader.InputSource(os.fspath(source))
    if source.getCharacterStream() is None and source.getByteStream() is None:
        source.setSystemId(os.path.join(os.path.dirname(base), source.getSystemId()))
        source.setByteStream(open(source.getSystemId(), "rb"))
    return source
