"""Describes the attributes and the family trees of classes."""

from collections import namedtuple
from enum import IntFlag

from . import isbuiltin, isroutine
from ._members import _ABSENT, _dynamic_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

Attribute = namedtuple("Attribute", "name kind defining_class object")


class BufferFlags(IntFlag):
    """What the caller of __buffer__ asks for."""

    SIMPLE, WRITABLE, FORMAT, ND = 0, 1, 4, 8
    STRIDES, C_CONTIGUOUS, F_CONTIGUOUS, ANY_CONTIGUOUS, INDIRECT = 0x18, 0x38, 0x58, 0x98, 0x118
    CONTIG, CONTIG_RO, STRIDED, STRIDED_RO = 9, 8, 0x19, 0x18
    RECORDS, RECORDS_RO, FULL, FULL_RO = 0x1D, 0x1C, 0x11D, 0x11C
    READ, WRITE = 0x100, 0x200


def _describe(cls: type, name: str) -> Attribute | None:
    try:
        value = _ABSENT if name == "__dict__" else getattr(cls, name)
    except Exception:
        value = _ABSENT
    metaclass: type = type(cls)
    owners = *cls.__mro__, *[meta for meta in metaclass.__mro__ if meta not in (type, object)]
    home = next((owner for owner in owners if name in vars(owner)), None)
    if home is None:  # a metaclass's __getattr__ supplies it
        return None if value is _ABSENT else Attribute(name, "method" if isroutine(value) else "data", metaclass, value)
    stored = vars(home)[name]
    for kind, label in (staticmethod, "static method"), (classmethod, "class method"), (property, "property"):
        if isinstance(stored, kind):
            return Attribute(name, label, home, stored)
    value = stored if value is _ABSENT else value
    label = "static method" if isbuiltin(stored) else "method" if isroutine(value) else "data"
    return Attribute(name, label, home, value)


def classify_class_attrs(cls: type) -> list[Attribute]:
    """List the attributes of a class, each with its kind and the class that defines it."""
    return [found for name in dict.fromkeys([*dir(cls), *_dynamic_names(cls)]) if (found := _describe(cls, name))]


def walktree(classes: list[type], children: dict[type, list[type]], parent: object) -> list[Any]:
    tree: list[Any] = []
    for cls in sorted(classes, key=lambda cls: (cls.__module__, cls.__name__)):
        tree.append((cls, cls.__bases__))
        if cls in children:
            tree.append(walktree(children[cls], children, cls))
    return tree


def getclasstree(classes: list[type], unique: bool = False) -> list[Any]:
    """Nest classes: each (class, bases) is followed by a list of its subclasses. With unique, each appears once."""
    children: dict[type, list[type]] = {}
    for cls in dict.fromkeys(classes):
        for base in cls.__bases__:
            children.setdefault(base, []).append(cls)
            if unique and base in classes:
                break
    roots = [cls for cls in classes if not cls.__bases__] + [base for base in children if base not in classes]
    return walktree(list(dict.fromkeys(roots)), children, None)
