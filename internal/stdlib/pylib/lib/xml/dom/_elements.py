"""The elements of minidom, and their attributes."""

from . import HierarchyRequestErr, InuseAttributeErr, NotFoundErr
from ._leaves import Text
from ._node import Node, Searchable, alias, escape, split_name
from .minicompat import NodeList, read_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONTENT = (
    Node.ELEMENT_NODE, Node.TEXT_NODE, Node.CDATA_SECTION_NODE, Node.ENTITY_REFERENCE_NODE,
    Node.PROCESSING_INSTRUCTION_NODE, Node.COMMENT_NODE,
)


# It follows from the whole name, unless a constructor or renameNode has said otherwise.
_local_name = read_only(lambda self: split_name(self.nodeName)[1] if self._local == "" else self._local, "localName")


class TypeInfo:
    """The type that a DTD gives an attribute."""

    __module__ = Node.__module__

    def __init__(self, namespace: str | None, name: str | None) -> None:
        self.namespace, self.name = namespace, name

    def __repr__(self) -> str:
        return f"<TypeInfo {self.name!r}>"


class Attr(Node):
    """An attribute. Its value is also its one child, which is made when it is asked for."""

    __module__ = Node.__module__
    nodeType = Node.ATTRIBUTE_NODE
    _child_node_types = (Node.TEXT_NODE, Node.ENTITY_REFERENCE_NODE)
    ownerElement: Any = None
    specified = False
    nodeName, nodeValue = alias("name"), alias("value")
    localName = _local_name
    _children: Any = None
    _marked_id = False

    def __init__(self, qName: str, namespaceURI: Any = None, localName: Any = None, prefix: Any = None) -> None:
        self.name, self.namespaceURI, self._prefix, self._value = qName, namespaceURI, prefix, ""
        self._local = localName or ""

    @property
    def value(self) -> Any:
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        self._value = value
        if self._children:
            self._children[0].data = value

    @property
    def childNodes(self) -> Any:
        if self._children is None:
            self._children = NodeList([Text(self._value)])
        return self._children

    @childNodes.setter
    def childNodes(self, children: Any) -> None:
        self._children = children

    @property
    def prefix(self) -> Any:
        return self._prefix

    @prefix.setter
    def prefix(self, prefix: str | None) -> None:
        self._prefix = prefix
        self._rename(f"{prefix}:{self.localName}" if prefix else self.localName)

    def _rename(self, name: str) -> None:
        if self.ownerElement is not None:
            held = self.ownerElement._attrs
            held[name] = held.pop(self.name)
        self.name = name

    @property
    def schemaType(self) -> TypeInfo:
        declared = self.ownerDocument._attribute_types if self.ownerDocument and self.ownerElement else {}
        kind = declared.get((self.ownerElement.tagName, self.name)) if declared else None
        return TypeInfo(None, kind and ("enumeration" if kind[0] == "(" else kind.lower()))

    isId = read_only(lambda self: self._marked_id or self.schemaType.name == "id", "isId")

    def _copy(self, document: Any) -> Attr:
        twin = Attr(self.name, self.namespaceURI, None, self.prefix)
        twin.value, twin.specified, twin.ownerDocument = self.value, True, document
        return twin

    def unlink(self) -> None:
        if self.ownerElement is not None:
            del self.ownerElement._attrs[self.name]
        self.ownerElement, self._marked_id = None, False


class NamedNodeMap:
    """A live view of an element's attributes, by name or by (namespace, local name)."""

    __module__ = Node.__module__
    __hash__ = None  # type: ignore[assignment]
    length = read_only(len, "length")

    def __init__(self, element: Element) -> None:
        self._element = element

    def __len__(self) -> int:
        return len(self._element._attrs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NamedNodeMap) and self._element is other._element

    def _get_length(self) -> int:
        return len(self)

    def item(self, index: int) -> Attr | None:
        return NodeList(self.values()).item(index)

    def keys(self) -> Any:
        return self._element._attrs.keys()

    def values(self) -> Any:
        return self._element._attrs.values()

    def items(self) -> list[tuple[str, str]]:
        return [(node.name, node.value) for node in self.values()]

    def keysNS(self) -> Any:
        return dict(self.itemsNS()).keys()

    def itemsNS(self) -> list[tuple[Any, str]]:
        return [((node.namespaceURI, node.localName), node.value) for node in self.values()]

    def getNamedItem(self, name: str) -> Any:
        return self._element.getAttributeNode(name)

    def getNamedItemNS(self, namespaceURI: Any, localName: str) -> Any:
        return self._element.getAttributeNodeNS(namespaceURI, localName)

    def get(self, name: Any, value: Any = None) -> Any:
        return (self.getNamedItemNS(*name) if isinstance(name, tuple) else self.getNamedItem(name)) or value

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __getitem__(self, key: Any) -> Attr:
        if (node := self.get(key)) is None:
            raise KeyError(key)
        return node

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, str):
            self._element.setAttribute(name, value)
        elif isinstance(value, Attr):
            self.setNamedItem(value)
        else:
            raise TypeError("value must be a string or Attr object")

    def __delitem__(self, key: Any) -> None:
        self[key].unlink()

    def setNamedItem(self, node: Attr) -> Any:
        if not isinstance(node, Attr):
            raise HierarchyRequestErr(f"{node!r} cannot be child of {self!r}")
        return self._element.setAttributeNode(node)

    setNamedItemNS = setNamedItem

    def removeNamedItem(self, name: str) -> Attr:
        return self._element.removeAttributeNode(self.getNamedItem(name))

    def removeNamedItemNS(self, namespaceURI: Any, localName: str) -> Attr:
        return self._element.removeAttributeNode(self.getNamedItemNS(namespaceURI, localName))


class Element(Searchable):
    """An element."""

    __module__ = Node.__module__
    nodeType = Node.ELEMENT_NODE
    _child_node_types = CONTENT
    schemaType = TypeInfo(None, None)
    nodeName = alias("tagName")
    localName = _local_name
    attributes = read_only(NamedNodeMap, "attributes")

    def __init__(self, tagName: str, namespaceURI: Any = None, prefix: Any = None, localName: Any = None) -> None:
        self.tagName, self.namespaceURI, self.prefix = tagName, namespaceURI, prefix
        self.childNodes, self._local = NodeList(), localName or ""
        self._attrs: dict[str, Attr] = {}

    def __repr__(self) -> str:
        return f"<DOM Element: {self.tagName} at {id(self):#x}>"

    def _copy(self, document: Any) -> Element:
        twin = Element(self.tagName, self.namespaceURI, self.prefix)
        twin.ownerDocument = document
        for node in self._attrs.values():
            twin._hold(copy := node._copy(document))
            copy.specified = node.specified
        return twin

    def _hold(self, node: Attr) -> None:
        node.ownerElement, node.ownerDocument = self, self.ownerDocument
        self._attrs[node.name] = node

    def getAttributeNode(self, attrname: str) -> Any:
        return self._attrs.get(attrname)

    def getAttributeNodeNS(self, namespaceURI: Any, localName: str) -> Any:
        return next(
            (a for a in self._attrs.values() if a.namespaceURI == namespaceURI and a.localName == localName), None
        )

    def getAttribute(self, attname: str) -> Any:
        return self._attrs[attname].value if attname in self._attrs else ""

    def getAttributeNS(self, namespaceURI: Any, localName: str) -> Any:
        return getattr(self.getAttributeNodeNS(namespaceURI, localName), "value", "")

    def hasAttribute(self, name: str) -> bool:
        return name in self._attrs

    def hasAttributeNS(self, namespaceURI: Any, localName: str) -> bool:
        return self.getAttributeNodeNS(namespaceURI, localName) is not None

    def hasAttributes(self) -> bool:
        return bool(self._attrs)

    def setAttribute(self, attname: str, value: Any) -> None:
        if attname not in self._attrs:
            self._hold(Attr(attname))
        self._attrs[attname].value = value

    def setAttributeNS(self, namespaceURI: Any, qualifiedName: str, value: Any) -> None:
        prefix, local = split_name(qualifiedName)
        if (node := self.getAttributeNodeNS(namespaceURI, local)) is None:
            self.setAttributeNode(node := Attr(qualifiedName, namespaceURI, local, prefix))
        elif node.prefix != prefix:
            node.prefix = prefix
        node.value = value

    def setAttributeNode(self, attr: Attr) -> Any:
        """Add an attribute, and return the one that it replaces."""
        if attr.ownerElement is self:
            return None
        if attr.ownerElement is not None:
            raise InuseAttributeErr("attribute node already owned")
        rivals = (
            self.getAttributeNode(attr.name),
            attr.namespaceURI and self.getAttributeNodeNS(attr.namespaceURI, attr.localName),
        )
        for rival in filter(None, rivals):
            rival.unlink()
        self._hold(attr)
        return rivals[0] or rivals[1] or None

    def removeAttributeNode(self, node: Any) -> Attr:
        if node is None or node.ownerElement is not self:
            raise NotFoundErr()
        node.unlink()
        return node

    setAttributeNodeNS, removeAttributeNodeNS = setAttributeNode, removeAttributeNode

    def removeAttribute(self, name: str) -> None:
        self.removeAttributeNode(self.getAttributeNode(name))

    def removeAttributeNS(self, namespaceURI: Any, localName: str) -> None:
        self.removeAttributeNode(self.getAttributeNodeNS(namespaceURI, localName))

    def setIdAttributeNode(self, idAttr: Any) -> None:
        if idAttr is None or idAttr.ownerElement is not self:
            raise NotFoundErr()
        idAttr._marked_id = True

    def setIdAttribute(self, name: str) -> None:
        self.setIdAttributeNode(self.getAttributeNode(name))

    def setIdAttributeNS(self, namespaceURI: Any, localName: str) -> None:
        self.setIdAttributeNode(self.getAttributeNodeNS(namespaceURI, localName))

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        attributes = "".join([f' {name}="{escape(node.value, True)}"' for name, node in self._attrs.items()])
        children = self.childNodes
        writer.write(f"{indent}<{self.tagName}{attributes}{'>' if children else '/>' + newl}")
        if len(children) == 1 and isinstance(children[0], Text):
            children[0].writexml(writer, "", "", "")
            writer.write(f"</{self.tagName}>{newl}")
        elif children:
            writer.write(newl)
            for child in children:
                child.writexml(writer, indent + addindent, addindent, newl)
            writer.write(f"{indent}</{self.tagName}>{newl}")
