"""The nodes of minidom that hold text."""

from . import IndexSizeErr
from ._node import Node, alias, escape
from .minicompat import read_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ProcessingInstruction(Node):
    """<?target data?>"""

    __module__ = Node.__module__
    nodeType = Node.PROCESSING_INSTRUCTION_NODE
    nodeName, nodeValue = alias("target"), alias("data")

    def __init__(self, target: str, data: str) -> None:
        self.target, self.data = target, data

    def _copy(self, document: Any) -> Any:
        return ProcessingInstruction(self.target, self.data)

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(f"{indent}<?{self.target} {self.data}?>{newl}")


class CharacterData(Node):
    """Text that can be edited in place."""

    __module__ = Node.__module__
    nodeValue, length = alias("data"), read_only(len, "length")

    def __init__(self, data: str = "") -> None:
        self.data = data

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f'<DOM {type(self).__name__} node "{self.data[:10]!r}{"..." * (len(self.data) > 10)}">'

    def _copy(self, document: Any) -> Any:
        twin = type(self)()
        twin.data = self.data
        return twin

    def substringData(self, offset: int, count: int) -> str:
        if offset < 0 or count < 0:
            raise IndexSizeErr(f"{'offset' if offset < 0 else 'count'} cannot be negative")
        if offset > len(self.data):
            raise IndexSizeErr("offset cannot be beyond end of data")
        return self.data[offset : offset + count]

    def replaceData(self, offset: int, count: int, arg: str) -> None:
        self.substringData(offset, count)
        self.data = self.data[:offset] + arg + self.data[offset + count :]

    def appendData(self, arg: str) -> None:
        self.data += arg

    def insertData(self, offset: int, arg: str) -> None:
        self.replaceData(offset, 0, arg)

    def deleteData(self, offset: int, count: int) -> None:
        self.replaceData(offset, count, "")


class Comment(CharacterData):
    """<!--data-->"""

    __module__ = Node.__module__
    nodeType, nodeName = Node.COMMENT_NODE, "#comment"

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        if "--" in self.data:
            raise ValueError("'--' is not allowed in a comment node")
        writer.write(f"{indent}<!--{self.data}-->{newl}")


class Text(CharacterData):
    """Character data within an element or an attribute."""

    __module__ = Node.__module__
    nodeType, nodeName = Node.TEXT_NODE, "#text"

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(escape(f"{indent}{self.data}{newl}"))

    def splitText(self, offset: int) -> Text:
        if not 0 <= offset <= len(self.data):
            raise IndexSizeErr("illegal offset value")
        rest = self._copy(None)
        rest.ownerDocument, self.data, rest.data = self.ownerDocument, self.data[:offset], self.data[offset:]
        if self.parentNode is not None:
            self.parentNode.insertBefore(rest, self.nextSibling)
        return rest

    def _run(self) -> list[Any]:
        """Return the text nodes that touch this one, and itself, in order."""
        first = self
        while isinstance(first.previousSibling, Text):
            first = first.previousSibling
        run = [first]
        while isinstance(run[-1].nextSibling, Text):
            run.append(run[-1].nextSibling)
        return run

    wholeText = read_only(lambda self: "".join([node.data for node in self._run()]), "wholeText")

    def replaceWholeText(self, content: str) -> Text | None:
        for node in self._run():
            if node.parentNode is not None and not (content and node is self):
                node.parentNode.removeChild(node)
        if not content:
            return None
        self.data = content
        return self

    @property
    def isWhitespaceInElementContent(self) -> bool:
        holders = self.ownerDocument._element_content if self.ownerDocument else ()
        return not self.data.strip() and getattr(self.parentNode, "tagName", None) in holders


class CDATASection(Text):
    """<![CDATA[data]]>"""

    __module__ = Node.__module__
    nodeType, nodeName = Node.CDATA_SECTION_NODE, "#cdata-section"

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        if "]]>" in self.data:
            raise ValueError("']]>' not allowed in a CDATA section")
        writer.write(f"<![CDATA[{self.data}]]>")
