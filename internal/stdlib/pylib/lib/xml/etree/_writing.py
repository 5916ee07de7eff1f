"""From elements to text. Packages call or replace the helpers here, so those keep their customary names."""

import sys

from ._element import Comment, ElementTree, ProcessingInstruction, QName, prefixes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HTML_EMPTY = set(
    "area base basefont br col embed frame hr img input isindex link meta param plaintext source track wbr".split()
)
_HTML_RAW = ("script", "style", "xmp", "iframe", "noembed", "noframes", "plaintext")


def _raise_serialization_error(text: Any) -> Any:
    raise TypeError(f"cannot serialize {text!r} (type {type(text).__name__})")


def _escape_cdata(text: Any) -> str:
    if not isinstance(text, str):
        _raise_serialization_error(text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _escape_attrib(text: Any) -> str:
    text = _escape_cdata(text).replace('"', "&quot;")
    return text if text.isprintable() else text.replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#09;")


def _escape_attrib_html(text: Any) -> str:
    return _escape_attrib(text) and text.replace("&", "&amp;").replace(">", "&gt;").replace('"', "&quot;")


def _namespaces(elem: Any, default_namespace: str | None = None) -> tuple[dict[Any, Any], dict[str, str]]:
    """Return how each name in a tree is written, and the prefix to declare for each namespace."""
    written: dict[Any, Any] = {None: None}
    declared = {default_namespace: ""} if default_namespace else {}

    def learn(name: Any) -> None:
        name = name.text if isinstance(name, QName) else name
        if not isinstance(name, str):
            _raise_serialization_error(name)
        if not name.startswith("{"):
            if default_namespace:
                raise ValueError("cannot use non-qualified names with default_namespace option")
            written[name] = name
            return
        uri, local = name[1:].rsplit("}", 1)
        prefix = declared.get(uri, prefixes.get(uri, f"ns{len(declared)}"))
        if prefix != "xml":
            declared[uri] = prefix
        written[name] = f"{prefix}:{local}" if prefix else local

    for element in elem.iter():
        tag = element.tag
        if tag not in written and tag is not Comment and tag is not ProcessingInstruction:
            learn(tag)
        for name, value in element.items():
            if name not in written:
                learn(name)
            if isinstance(value, QName):
                learn(value)
        if isinstance(element.text, QName):
            learn(element.text)
    return written, declared


def _start_tag(elem: Any, qnames: Any, namespaces: Any, escape: Any) -> str:
    """Return a start tag, less its closing bracket. In HTML, an attribute whose value is None has none."""
    text = "<" + qnames[elem.tag]
    if namespaces:
        for uri, prefix in sorted(namespaces.items(), key=lambda pair: pair[1]):
            text += f' xmlns{prefix and ":"}{prefix}="{_escape_attrib(uri)}"'
    for name, value in elem.items():
        if value is None and escape is _escape_attrib_html:
            text += f" {qnames[name]}"
        else:
            text += f' {qnames[name]}="{qnames[value] if isinstance(value, QName) else escape(value)}"'
    return text


def _serialize_xml(
    write: Any, elem: Any, qnames: Any, namespaces: Any, short_empty_elements: bool, **kwargs: Any
) -> None:
    tag, text = elem.tag, elem.text
    if tag is Comment:
        write(f"<!--{text}-->")
    elif tag is ProcessingInstruction:
        write(f"<?{text}?>")
    elif tag is not None and short_empty_elements and not text and not len(elem):
        write(_start_tag(elem, qnames, namespaces, _escape_attrib) + " />")
    else:
        if tag is not None:
            write(_start_tag(elem, qnames, namespaces, _escape_attrib) + ">")
        if text:
            write(_escape_cdata(text))
        for child in elem:
            _serialize_xml(write, child, qnames, None, short_empty_elements)
        if tag is not None:
            write(f"</{qnames[tag]}>")
    if elem.tail:
        write(_escape_cdata(elem.tail))


def _serialize_html(write: Any, elem: Any, qnames: Any, namespaces: Any, **kwargs: Any) -> None:
    tag, text = elem.tag, elem.text
    if tag is Comment:
        write(f"<!--{text}-->")
    elif tag is ProcessingInstruction:
        write(f"<?{text}?>")
    else:
        name = qnames[tag] or ""
        if name:
            write(_start_tag(elem, qnames, namespaces, _escape_attrib_html) + ">")
        if text:
            write(text if name.lower() in _HTML_RAW else _escape_cdata(text))
        for child in elem:
            _serialize_html(write, child, qnames, None)
        if name and name.lower() not in HTML_EMPTY:
            write(f"</{name}>")
    if elem.tail:
        write(_escape_cdata(elem.tail))


def _serialize_text(write: Any, elem: Any) -> None:
    write("".join(elem.itertext()) + (elem.tail or ""))


_serialize: dict[str, Any] = {"xml": _serialize_xml, "html": _serialize_html, "text": _serialize_text}


class _get_writer:
    """A context that gives a function to write text with, and the encoding to declare. It closes what it opened."""

    def __init__(self, file_or_filename: Any, encoding: str) -> None:
        self.file, self.encoding = file_or_filename, encoding
        self.owned: Any = None

    def __enter__(self) -> tuple[Any, str]:
        file, encoding, as_text = self.file, self.encoding, self.encoding.lower() == "unicode"
        if not hasattr(file, "write"):
            encoding = "utf-8" if as_text else encoding
            self.owned = open(file, "w", encoding=encoding, errors="xmlcharrefreplace")
            return self.owned.write, encoding
        if as_text:
            return file.write, getattr(file, "encoding", None) or "utf-8"
        import codecs

        encode = codecs.getincrementalencoder(encoding)("xmlcharrefreplace").encode
        return (lambda text: file.write(encode(text))), encoding

    def __exit__(self, *error: object) -> None:
        if self.owned:
            self.owned.close()


def _text(root: Any, declared: str | None, default_namespace: Any, method: str, short: bool) -> str:
    if method not in _serialize:
        raise ValueError(f"unknown method {method!r}")
    pieces = [f"<?xml version='1.0' encoding='{declared}'?>\n"] if declared and method == "xml" else []
    if method == "text":
        _serialize_text(pieces.append, root)
    else:
        _serialize[method](pieces.append, root, *_namespaces(root, default_namespace), short_empty_elements=short)
    return "".join(pieces)


def _declares(encoding: str, wish: bool | None) -> bool:
    return encoding.lower() not in ("unicode", "utf-8", "us-ascii") if wish is None else wish


def write_document(root: Any, file: Any, encoding: str, declare: Any, default: Any, method: str, short: bool) -> None:
    with _get_writer(file, encoding) as (write, name):
        write(_text(root, name if _declares(encoding, declare) else None, default, method, short))


def tostring(
    element: Any,
    encoding: str | None = None,
    method: str | None = None,
    *,
    xml_declaration: bool | None = None,
    default_namespace: str | None = None,
    short_empty_elements: bool = True,
) -> Any:
    encoding = encoding or "us-ascii"
    as_text = encoding.lower() == "unicode"
    declared = ("utf-8" if as_text else encoding) if _declares(encoding, xml_declaration) else None
    text = _text(ElementTree(element).getroot(), declared, default_namespace, method or "xml", short_empty_elements)
    return text if as_text else text.encode(encoding, "xmlcharrefreplace")


def tostringlist(element: Any, encoding: str | None = None, method: str | None = None, **options: Any) -> list[Any]:
    return [tostring(element, encoding, method, **options)]


def dump(elem: Any) -> None:
    text = tostring(elem.getroot() if isinstance(elem, ElementTree) else elem, "unicode")
    sys.stdout.write(text if text.endswith("\n") else text + "\n")
