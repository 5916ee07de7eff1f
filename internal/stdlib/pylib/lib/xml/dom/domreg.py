"""Finds an implementation of the DOM by name or by its features."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

well_known_implementations = {"minidom": "xml.dom.minidom"}
registered: dict[str, Any] = {}


def registerDOMImplementation(name: str, factory: Any) -> None:
    registered[name] = factory


def offers(implementation: Any, features: Any) -> bool:
    """Test features, given as pairs or as text like "core 2.0 xml"."""
    pairs = re.findall(r"(\S+)(?:\s+(\d\S*))?", features) if isinstance(features, str) else features
    return all(implementation.hasFeature(feature, version or None) for feature, version in pairs)


def getDOMImplementation(name: str | None = None, features: Any = ()) -> Any:
    if name in well_known_implementations:
        return __import__(well_known_implementations[name], fromlist=["*"]).getDOMImplementation()
    if name:
        return registered[name]()
    for candidate in (*registered, *well_known_implementations):
        if offers(implementation := getDOMImplementation(candidate), features):
            return implementation
    raise ImportError("no suitable DOM implementation found")
