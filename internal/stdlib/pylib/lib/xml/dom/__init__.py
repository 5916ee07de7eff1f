"""The Document Object Model of the W3C: its constants and exceptions, and a registry of implementations."""

from .domreg import getDOMImplementation as getDOMImplementation
from .domreg import registerDOMImplementation as registerDOMImplementation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/"
XHTML_NAMESPACE = "http://www.w3.org/1999/xhtml"
EMPTY_NAMESPACE = EMPTY_PREFIX = None


class Node:
    """The kinds of node."""

    __slots__ = ()
    ELEMENT_NODE, ATTRIBUTE_NODE, TEXT_NODE, CDATA_SECTION_NODE, ENTITY_REFERENCE_NODE, ENTITY_NODE = range(1, 7)
    PROCESSING_INSTRUCTION_NODE, COMMENT_NODE, DOCUMENT_NODE, DOCUMENT_TYPE_NODE = range(7, 11)
    DOCUMENT_FRAGMENT_NODE, NOTATION_NODE = 11, 12


class UserDataHandler:
    """What happened to a node that has user data."""

    NODE_CLONED, NODE_IMPORTED, NODE_DELETED, NODE_RENAMED = range(1, 5)


class DOMException(Exception):
    """The base of the exceptions, each of which has a code."""

    def __init__(self, *args: Any) -> None:
        if type(self) is DOMException:
            raise RuntimeError("DOMException should not be instantiated directly")
        super().__init__(*args)


def _exception(code: int, name: str) -> Any:
    """Make an exception's class, and define the constant for its code."""
    globals()[f"{name}_ERR"] = code
    return type(f"{name.title().replace('_', '')}Err", (DOMException,), {"code": code, "__module__": __name__})


IndexSizeErr = _exception(1, "INDEX_SIZE")
DomstringSizeErr = _exception(2, "DOMSTRING_SIZE")
HierarchyRequestErr = _exception(3, "HIERARCHY_REQUEST")
WrongDocumentErr = _exception(4, "WRONG_DOCUMENT")
InvalidCharacterErr = _exception(5, "INVALID_CHARACTER")
NoDataAllowedErr = _exception(6, "NO_DATA_ALLOWED")
NoModificationAllowedErr = _exception(7, "NO_MODIFICATION_ALLOWED")
NotFoundErr = _exception(8, "NOT_FOUND")
NotSupportedErr = _exception(9, "NOT_SUPPORTED")
InuseAttributeErr = _exception(10, "INUSE_ATTRIBUTE")
InvalidStateErr = _exception(11, "INVALID_STATE")
SyntaxErr = _exception(12, "SYNTAX")
InvalidModificationErr = _exception(13, "INVALID_MODIFICATION")
NamespaceErr = _exception(14, "NAMESPACE")
InvalidAccessErr = _exception(15, "INVALID_ACCESS")
ValidationErr = _exception(16, "VALIDATION")
