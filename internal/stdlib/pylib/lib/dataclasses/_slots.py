"""dataclass(slots=True). Slots cannot be added to a class, so the class is made again."""

from . import fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "dataclasses"


def _frozen_state(self: object) -> list[Any]:
    return [getattr(self, f.name) for f in fields(self)]


def _restore_frozen(self: object, state: list[Any]) -> None:
    for f, value in zip(fields(self), state):
        object.__setattr__(self, f.name, value)


def _repoint_super(member: Any, old: type, new: type) -> None:
    """Make super() and __class__ in a method mean the new class."""
    functions = [member.fget, member.fset, member.fdel] if isinstance(member, property) else [member]
    for function in functions:
        for _ in range(16):
            function = getattr(function, "__func__", None) or getattr(function, "__wrapped__", function)
        if type(function) is type(_repoint_super) and "__class__" in function.__code__.co_freevars:
            cell = (function.__closure__ or ())[function.__code__.co_freevars.index("__class__")]
            try:
                if cell.cell_contents is old:
                    cell.cell_contents = new
            except ValueError:
                pass  # the method belongs to a class that is still being defined


def with_slots(cls: Any, options: Any) -> Any:
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited: set[str] = set()
    for base in cls.__mro__[1:-1]:
        slots = vars(base).get("__slots__", ("__weakref__",))
        inherited.update((slots,) if isinstance(slots, str) else slots)
    docs = {f.name: f.doc for f in fields(cls)}
    body = {name: value for name, value in vars(cls).items() if name not in (*docs, "__dict__", "__weakref__")}
    if options.weakref_slot:
        docs["__weakref__"] = None
    docs = {name: doc for name, doc in docs.items() if name not in inherited}
    body["__slots__"] = docs if any(docs.values()) else tuple(docs)
    body["__qualname__"] = cls.__qualname__
    if options.frozen:
        body = {"__getstate__": _frozen_state, "__setstate__": _restore_frozen} | body
    slotted = type(cls)(cls.__name__, cls.__bases__, body)
    for member in body.values():
        if callable(member) or isinstance(member, (property, classmethod)):
            _repoint_super(member, cls, slotted)
    return slotted
