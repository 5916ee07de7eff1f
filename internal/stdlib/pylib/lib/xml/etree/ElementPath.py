"""The subset of XPath that elements can be searched with. A path is compiled to steps, each a filter of elements."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    type Step = Callable[[Iterable[Any], _Parents], Iterable[Any]]

_NAME = r"(?:\{[^}]*\})?[^/\[\]()@!=\s]+"
_TOKEN = re.compile(rf"""('[^']*'|"[^"]*"|::|//?|\.\.|\(\)|!=|[/.*:\[\]()@=])|({_NAME})|\s+""")
_STEP = re.compile(rf"""(//?)?(?:(\.\.?)|\[((?:'[^']*'|"[^"]*"|\{{[^}}]*\}}|[^\]])*)\]|({_NAME}))""")
_TEST = re.compile(rf"""\s*(@?)\s*({_NAME})?\s*(?:(!?=)\s*('[^']*'|"[^"]*")\s*)?""")
_compiled: dict[Any, list[Step]] = {}


class _Parents(dict):
    """Maps each element under a root to its parent, once any is asked for."""

    def __init__(self, root: Any) -> None:
        self.root = root

    def __missing__(self, element: Any) -> Any:
        if self.root is None:
            return None
        root, self.root = self.root, None
        self.update((child, parent) for parent in root.iter() for child in parent)
        return self.get(element)


def _expand(name: str, namespaces: Any, takes_default: bool = True) -> str:
    if name.startswith("{") or name == "*":
        return name
    if ":" in name:
        prefix, local = name.split(":", 1)
        if prefix not in (namespaces or ()):
            raise SyntaxError(f"prefix {prefix!r} not found in prefix map")
        return f"{{{namespaces[prefix]}}}{local}"
    default = takes_default and namespaces and namespaces.get("")
    return f"{{{default}}}{name}" if default else name


def xpath_tokenizer(pattern: str, namespaces: Any = None) -> Iterator[tuple[str, str]]:
    """Yield (operator, "") or ("", name) for each token."""
    previous = ""
    for operator, name in _TOKEN.findall(pattern):
        yield operator, name and _expand(name, namespaces, previous != "@")
        previous = operator


def _matcher(pattern: str) -> Callable[[Any], bool]:
    """Return a test of a tag. Either part of {uri}local may be *."""
    if pattern == "*":
        return lambda tag: True
    uri, _, local = pattern[1:].partition("}")
    if not pattern.startswith("{") or "*" not in (uri, local):
        exact = pattern.removeprefix("{}")
        return lambda tag: tag == exact

    def matches(tag: Any) -> bool:
        if not isinstance(tag, str):
            return False
        its_uri, _, its_local = tag[1:].partition("}") if tag.startswith("{") else ("", "", tag)
        return uri in ("*", its_uri) and local in ("*", its_local)

    return matches


def _children(pattern: str) -> Step:
    matches = _matcher(pattern)
    return lambda found, _: (child for element in found for child in element if matches(child.tag))


def _descendants(pattern: str) -> Step:
    matches, exact = _matcher(pattern), None if "*" in pattern else pattern.removeprefix("{}")
    return lambda found, _: (
        below for top in found for below in top.iter(exact) if below is not top and (exact or matches(below.tag))
    )


def _up(found: Iterable[Any], parents: _Parents) -> Iterator[Any]:
    seen = {None}
    for element in found:
        if (parent := parents[element]) not in seen:
            seen.add(parent)
            yield parent


def _at(index: int) -> Step:
    def step(found: Iterable[Any], parents: _Parents) -> Iterator[Any]:
        chosen: dict[Any, Any] = {}
        for element in found:
            if (parent := parents[element]) is not None:
                if (key := (parent, element.tag)) not in chosen:
                    alike = [child for child in parent if child.tag == element.tag]
                    chosen[key] = alike[index] if -len(alike) <= index < len(alike) else None
                if chosen[key] is element:
                    yield element

    return step


def _predicate(text: str, namespaces: Any) -> Step:
    if position := re.fullmatch(r"\s*(?:(-?\d+)|(\w+)\s*\(\)\s*(\S.*)?)\s*", text):
        if position[1]:
            if int(position[1]) < 1:
                raise SyntaxError("XPath position >= 1 expected")
            return _at(int(position[1]) - 1)
        if position[2] != "last":
            raise SyntaxError("unsupported function")
        if not re.fullmatch(r"[-+]?\d+", offset := (position[3] or "").replace(" ", "") or "0"):
            raise SyntaxError("unsupported expression")
        if position[3] and int(offset) >= 0:
            raise SyntaxError("XPath offset from last() must be negative")
        return _at(int(offset) - 1)
    parts = _TEST.fullmatch(text)
    if not parts or not parts[2] or parts[2] == "." and not parts[3]:
        raise SyntaxError("invalid predicate")
    is_attribute, operator, wanted = parts[1], parts[3], (parts[4] or "")[1:-1]
    name = "." if parts[2] == "." else _expand(parts[2], namespaces, not is_attribute)
    matches = _matcher(name)

    def holds(element: Any) -> bool:
        if is_attribute:
            value = element.get(name)
            return value is not None and (not operator or (value == wanted) == (operator == "="))
        subjects = [element] if name == "." else [child for child in element if matches(child.tag)]
        return any(not operator or ("".join(one.itertext()) == wanted) == (operator == "=") for one in subjects)

    return lambda found, _: filter(holds, found)


def _compile(path: str, namespaces: Any) -> list[Step]:
    if path.endswith("/"):
        path += "*"
    if path.startswith("/"):
        raise SyntaxError("cannot use absolute path on element")
    steps, at = [], 0
    while at < len(path):
        if not (found := _STEP.match(path, at)):
            raise SyntaxError("invalid path")
        slashes, dots, test, name = found.groups()
        at = found.end()
        if name:
            steps.append((_descendants if slashes == "//" else _children)(_expand(name, namespaces)))
        elif slashes == "//":
            raise SyntaxError("invalid descendant")
        elif dots == "..":
            steps.append(_up)
        elif not dots:
            steps.append(_predicate(test, namespaces))
    return steps


def iterfind(elem: Any, path: str, namespaces: Any = None) -> Iterator[Any]:
    key = (path, *namespaces.items()) if namespaces else path
    if key not in _compiled:
        if len(_compiled) > 100:
            _compiled.clear()
        _compiled[key] = _compile(path, namespaces)
    found: Iterable[Any] = [elem] if path else []
    parents = _Parents(elem)
    for step in _compiled[key]:
        found = step(found, parents)
    return iter(found)


def find(elem: Any, path: str, namespaces: Any = None) -> Any:
    return next(iterfind(elem, path, namespaces), None)


def findall(elem: Any, path: str, namespaces: Any = None) -> list[Any]:
    return [*iterfind(elem, path, namespaces)]


def findtext(elem: Any, path: str, default: Any = None, namespaces: Any = None) -> Any:
    found = find(elem, path, namespaces)
    return default if found is None else "" if found.text is None else found.text
