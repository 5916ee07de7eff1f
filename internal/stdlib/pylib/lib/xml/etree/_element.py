"""Elements, and the tree that holds them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_PUBLIC = "xml.etree.ElementTree"
_PATH_MARKS = frozenset("/*[@.(")

# The prefix with which each namespace is written.
prefixes = {
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/1999/xhtml": "html",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
    "http://schemas.xmlsoap.org/wsdl/": "wsdl",
    "http://www.w3.org/2001/XMLSchema": "xs",
    "http://www.w3.org/2001/XMLSchema-instance": "xsi",
    "http://purl.org/dc/elements/1.1/": "dc",
}


def register_namespace(prefix: str, uri: str) -> None:
    if prefix.startswith("ns") and prefix[2:].isdigit():
        raise ValueError("Prefix format reserved for internal use")
    for known in [known for known, its_prefix in prefixes.items() if known == uri or its_prefix == prefix]:
        del prefixes[known]
    prefixes[uri] = prefix


def _warn(message: str, category: type[Warning]) -> None:
    import warnings

    warnings.warn(message, category, stacklevel=3)


def _checked(child: Any) -> Element:
    if not isinstance(child, Element):
        raise TypeError(f"expected an Element, not {type(child).__name__}")
    return child


_is_tag: dict[str, bool] = {}


def _select(element: Element, path: Any, namespaces: Any) -> Iterable[Any]:
    """Return what a path selects. The commonest is just a child's tag."""
    if namespaces is None and type(path) is str:
        if (is_tag := _is_tag.get(path)) is None:
            if len(_is_tag) > 500:
                _is_tag.clear()
            local = path.partition("}")[2] if path[:1] == "{" and not path.startswith(("{}", "{*}")) else path
            is_tag = _is_tag[path] = "{" not in local and _PATH_MARKS.isdisjoint(local)
        if is_tag:
            return [child for child in element._children if child.tag == path]
    from .ElementPath import iterfind

    return iterfind(element, path, namespaces)


class Element:
    """A tag, attributes and children, with the text before the first child and the tail after the end tag."""

    __module__ = _PUBLIC
    __slots__ = ("__weakref__", "_children", "attrib", "tag", "tail", "text")

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        self = object.__new__(cls)  # whole even if a subclass never calls __init__
        self.tag = self.text = self.tail = None
        self.attrib, self._children = {}, []
        return self

    def __init__(self, tag: Any, /, attrib: Any = {}, **extra: Any) -> None:  # noqa: B006
        if not isinstance(attrib, dict):
            raise TypeError(f"Element() argument 2 must be dict, not {type(attrib).__name__}")
        self.tag: Any = tag
        self.attrib: Any = {**attrib, **extra}
        self.text: Any = None
        self.tail: Any = None
        self._children: list[Any]

    def __repr__(self) -> str:
        return f"<Element {self.tag!r} at {id(self):#x}>"

    def makeelement(self, tag: Any, attrib: dict[Any, Any], /) -> Element:
        return Element(tag, attrib)

    def __copy__(self) -> Element:
        twin = new_element(self.tag, self.attrib)
        twin.text, twin.tail, twin._children = self.text, self.tail, self._children[:]
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Element:
        from copy import deepcopy

        twin = memo[id(self)] = new_element(deepcopy(self.tag, memo), deepcopy(self.attrib, memo))
        twin.text, twin.tail = deepcopy(self.text, memo), deepcopy(self.tail, memo)
        twin._children = [_checked(deepcopy(child, memo)) for child in self._children]
        return twin

    def __getstate__(self) -> dict[str, Any]:
        state = {"tag": self.tag, "_children": self._children[:], "attrib": self.attrib}
        return state | {"text": self.text, "tail": self.tail}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.tag, self.text, self.tail = state["tag"], state.get("text"), state.get("tail")
        self.attrib, self._children = state.get("attrib") or {}, [*map(_checked, state.get("_children", ()))]

    def __len__(self) -> int:
        return len(self._children)

    def __bool__(self) -> bool:
        _warn(
            "Testing an element's truth value will always return True in future versions.  "
            "Use specific 'len(elem)' or 'elem is not None' test instead.",
            DeprecationWarning,
        )
        return bool(self._children)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._children)

    def __getitem__(self, index: Any) -> Any:
        try:
            return self._children[index]
        except IndexError:
            raise IndexError("child index out of range") from None
        except TypeError:
            raise TypeError("element indices must be integers") from None

    def __setitem__(self, index: Any, element: Any) -> None:
        self._children[index] = [*map(_checked, element)] if isinstance(index, slice) else _checked(element)

    def __delitem__(self, index: Any) -> None:
        del self._children[index]

    def append(self, subelement: Element, /) -> None:
        if not isinstance(subelement, Element):
            raise TypeError(f"append() argument must be {_PUBLIC}.Element, not {type(subelement).__name__}")
        self._children.append(subelement)

    def extend(self, elements: Iterable[Element], /) -> None:
        self._children += [*map(_checked, elements)]

    def insert(self, index: int, subelement: Element, /) -> None:
        self._children.insert(index, _checked(subelement))

    def remove(self, subelement: Element, /) -> None:
        try:
            self._children.remove(_checked(subelement))
        except ValueError:
            raise ValueError("Element.remove(x): element not found") from None

    def clear(self) -> None:
        self.attrib, self.text, self.tail = {}, None, None
        self._children.clear()

    def get(self, key: Any, default: Any = None) -> Any:
        return self.attrib.get(key, default)

    def set(self, key: Any, value: Any, /) -> None:
        self.attrib[key] = value

    def keys(self) -> list[Any]:
        return [*self.attrib]

    def items(self) -> list[tuple[Any, Any]]:
        return [*self.attrib.items()]

    def find(self, path: str, namespaces: Any = None) -> Any:
        for found in _select(self, path, namespaces):
            return found
        return None

    def findtext(self, path: str, default: Any = None, namespaces: Any = None) -> Any:
        for found in _select(self, path, namespaces):
            return "" if found.text is None else found.text
        return default

    def findall(self, path: str, namespaces: Any = None) -> list[Any]:
        return [*_select(self, path, namespaces)]

    def iterfind(self, path: str, namespaces: Any = None) -> Iterator[Any]:
        return iter(_select(self, path, namespaces))

    def iter(self, tag: Any = None) -> Iterator[Any]:
        every = tag is None or tag == "*"
        stack: list[Iterator[Any]] = [iter((self,))]
        while stack:
            for element in stack[-1]:
                if every or element.tag == tag:
                    yield element
                if element._children:
                    stack.append(iter(element._children))
                    break
            else:
                stack.pop()

    def itertext(self) -> Iterator[str]:
        stack: list[Any] = [self]
        while stack:
            item = stack.pop()
            if not isinstance(item, Element):
                yield item
            elif item.tag is None or isinstance(item.tag, str):
                if item.text:
                    yield item.text
                for child in reversed(item._children):
                    stack += (child.tail, child) if child.tail else (child,)


def new_element(tag: Any, attrib: Any) -> Element:
    """Make an element that takes attrib over."""
    element = object.__new__(Element)
    element.tag = tag
    element.attrib = attrib
    element.text = element.tail = None
    element._children = []
    return element


def SubElement(parent: Element, tag: Any, /, attrib: Any = {}, **extra: Any) -> Element:  # noqa: B006
    if not isinstance(parent, Element):
        raise TypeError(f"SubElement() argument 1 must be {_PUBLIC}.Element, not {type(parent).__name__}")
    if not isinstance(attrib, dict):
        raise TypeError(f"SubElement() argument 3 must be dict, not {type(attrib).__name__}")
    parent._children.append(child := new_element(tag, {**attrib, **extra}))
    return child


def Comment(text: str | None = None) -> Element:
    element = new_element(Comment, {})
    element.text = text
    return element


def ProcessingInstruction(target: str, text: str | None = None) -> Element:
    element = new_element(ProcessingInstruction, {})
    element.text = f"{target} {text}" if text else target
    return element


PI = ProcessingInstruction
Comment.__module__ = PI.__module__ = SubElement.__module__ = _PUBLIC


def iselement(element: object) -> bool:
    return hasattr(element, "tag")


def _ordering(name: str) -> Any:
    return lambda self, other: getattr(self.text, name)(other.text if isinstance(other, QName) else other)


class QName:
    """A name as {uri}local. As a value, too, it is written with its namespace's prefix."""

    __module__ = _PUBLIC

    def __init__(self, text_or_uri: str, tag: str | None = None) -> None:
        self.text = f"{{{text_or_uri}}}{tag}" if tag else text_or_uri

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    def __hash__(self) -> int:
        return hash(self.text)

    __eq__, __lt__, __le__, __gt__, __ge__ = map(_ordering, ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"))


class ElementTree:
    """A whole document."""

    __module__ = _PUBLIC

    def __init__(self, element: Any = None, file: Any = None) -> None:
        self._root = element
        if element is not None:
            self._setroot(element)
        if file:
            self.parse(file)

    def getroot(self) -> Any:
        return self._root

    def _setroot(self, element: Any) -> None:
        if not iselement(element):
            raise TypeError(f"expected an Element, not {type(element).__name__}")
        self._root = element

    def parse(self, source: Any, parser: Any = None) -> Any:
        from ._reading import read_root

        self._root = read_root(source, parser)
        return self._root

    def iter(self, tag: Any = None) -> Iterator[Any]:
        return self._root.iter(tag)

    @staticmethod
    def _relative(path: str) -> str:
        if not path.startswith("/"):
            return path
        _warn(
            "This search is broken in 1.3 and earlier, and will be fixed in a future version.  "
            f"If you rely on the current behaviour, change it to {'.' + path!r}",
            FutureWarning,
        )
        return "." + path

    def find(self, path: str, namespaces: Any = None) -> Any:
        return self._root.find(self._relative(path), namespaces)

    def findtext(self, path: str, default: Any = None, namespaces: Any = None) -> Any:
        return self._root.findtext(self._relative(path), default, namespaces)

    def findall(self, path: str, namespaces: Any = None) -> list[Any]:
        return self._root.findall(self._relative(path), namespaces)

    def iterfind(self, path: str, namespaces: Any = None) -> Iterator[Any]:
        return self._root.iterfind(self._relative(path), namespaces)

    def write(
        self,
        file_or_filename: Any,
        encoding: str | None = None,
        xml_declaration: bool | None = None,
        default_namespace: str | None = None,
        method: str | None = None,
        *,
        short_empty_elements: bool = True,
    ) -> None:
        from ._writing import write_document

        if self._root is None:
            raise TypeError("ElementTree not initialized")
        options = encoding or "us-ascii", xml_declaration, default_namespace, method or "xml", short_empty_elements
        write_document(self._root, file_or_filename, *options)


def indent(tree: Any, space: str = "  ", level: int = 0) -> None:
    """Put each element on a line of its own, wherever only white space is in the way."""
    if level < 0:
        raise ValueError(f"Initial indentation level must be >= 0, got {level}")
    stack = [(tree.getroot() if isinstance(tree, ElementTree) else tree, level)]
    margins: dict[int, str] = {}
    while stack:
        element, level = stack.pop()
        if not len(element):
            continue
        outer, inner = [margins.setdefault(depth, "\n" + space * depth) for depth in (level, level + 1)]
        if not (element.text and element.text.strip()):
            element.text = inner
        for at, child in enumerate(element, 1):
            if not (child.tail and child.tail.strip()):
                child.tail = outer if at == len(element) else inner
            stack.append((child, level + 1))
