"""The constants of DOM traversal."""


class NodeFilter:
    """A filter's verdicts, and a bit for each kind of node."""

    FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP = 1, 2, 3
    SHOW_ALL = 0xFFFFFFFF
    SHOW_ELEMENT, SHOW_ATTRIBUTE, SHOW_TEXT, SHOW_CDATA_SECTION, SHOW_ENTITY_REFERENCE = 1, 2, 4, 8, 0x10
    SHOW_ENTITY, SHOW_PROCESSING_INSTRUCTION, SHOW_COMMENT, SHOW_DOCUMENT = 0x20, 0x40, 0x80, 0x100
    SHOW_DOCUMENT_TYPE, SHOW_DOCUMENT_FRAGMENT, SHOW_NOTATION = 0x200, 0x400, 0x800

    def acceptNode(self, node: object) -> int:
        raise NotImplementedError
