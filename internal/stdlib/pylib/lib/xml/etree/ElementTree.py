"""XML as a tree of elements: reading, searching, changing and writing it."""

import _lazy

from ._element import PI, Comment, Element, ProcessingInstruction, QName, SubElement, indent, iselement
from ._element import ElementTree as ElementTree
from ._element import prefixes as _namespace_map  # noqa: F401
from ._element import register_namespace as register_namespace

VERSION = "1.3.0"

__getattr__, __dir__ = _lazy.parts(globals(), {
    "xml.etree._reading": "ParseError TreeBuilder XML XMLID XMLParser XMLPullParser fromstring fromstringlist "
    "iterparse parse",
    "xml.etree._writing": "HTML_EMPTY dump tostring tostringlist _escape_attrib _escape_attrib_html _escape_cdata "
    "_get_writer _namespaces _raise_serialization_error _serialize _serialize_html _serialize_text _serialize_xml",
    "xml.etree._canonical": "C14NWriterTarget canonicalize",
    "xml.etree": "ElementPath",
})
__all__ = [
    "C14NWriterTarget", "Comment", "Element", "ElementTree", "PI", "ParseError", "ProcessingInstruction", "QName",
    "SubElement", "TreeBuilder", "VERSION", "XML", "XMLID", "XMLParser", "XMLPullParser", "canonicalize", "dump",
    "fromstring", "fromstringlist", "indent", "iselement", "iterparse", "parse", "register_namespace", "tostring",
    "tostringlist",
]
