"""XInclude: replaces include elements with the files that they name."""

import copy
from urllib.parse import urljoin

from ._reading import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

XINCLUDE = "{http://www.w3.org/2001/XInclude}"
XINCLUDE_INCLUDE, XINCLUDE_FALLBACK = f"{XINCLUDE}include", f"{XINCLUDE}fallback"
DEFAULT_MAX_INCLUSION_DEPTH = 6


class FatalIncludeError(SyntaxError):
    """An inclusion cannot be made."""


class LimitedRecursiveIncludeError(FatalIncludeError):
    """Inclusions nest too deeply."""


def default_loader(href: str, parse: str, encoding: str | None = None) -> Any:
    if parse == "xml":
        return _load_xml(href)
    with open(href, encoding=encoding or "UTF-8") as file:
        return file.read()


def _load_xml(href: str) -> Any:
    return parse(href).getroot()


def include(elem: Any, loader: Any = None, base_url: Any = None, max_depth: Any = DEFAULT_MAX_INCLUSION_DEPTH) -> None:
    if max_depth is not None and max_depth < 0:
        raise ValueError(f"expected non-negative depth or None for 'max_depth', got {max_depth!r}")
    load = loader or default_loader

    def fetch(request: Any, base: Any, within: tuple[str, ...]) -> Any:
        href, kind = urljoin(base, request.get("href")) if base else request.get("href"), request.get("parse", "xml")
        if kind not in ("xml", "text"):
            raise FatalIncludeError(f"unknown parse type in xi:include tag ({kind!r})")
        if kind == "xml" and href in within:
            raise FatalIncludeError(f"recursive include of {href}")
        if kind == "xml" and len(within) == max_depth:
            raise LimitedRecursiveIncludeError(f"maximum xinclude depth reached when including file {href}")
        content = load(href, kind) if kind == "xml" else load(href, kind, request.get("encoding"))
        if content is None:
            raise FatalIncludeError(f"cannot load {href!r} as {kind!r}")
        if kind == "xml":
            expand(content := copy.copy(content), href, (*within, href))
        return content

    def expand(parent: Any, base: Any, within: tuple[str, ...]) -> None:
        children: list[Any] = []
        for child in parent:
            if child.tag == XINCLUDE_FALLBACK:
                raise FatalIncludeError(f"xi:fallback tag must be child of xi:include ({child.tag!r})")
            if child.tag != XINCLUDE_INCLUDE:
                expand(child, base, within)
                children.append(child)
                continue
            content, text = fetch(child, base, within), child.tail or ""
            if isinstance(content, str):
                text = content + text
            else:
                children.append(content)
            if text and children:
                children[-1].tail = (children[-1].tail or "") + text
            elif text:
                parent.text = (parent.text or "") + text
        parent[:] = children

    expand(elem.getroot() if hasattr(elem, "getroot") else elem, base_url, ())
