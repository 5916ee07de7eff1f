"""The functional form of an enumeration, its checks, and its less common ways of being shown."""

import sys

from . import _UNSET, Enum, EnumType, ReprEnum, StrEnum, _names_in, property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"


def create(
    parent: Any, name: str, names: Any, caller: str | None, *, module: str | None = None, qualname: str | None = None,
    type: Any = None, start: Any = 1, boundary: Any = None,
) -> Any:
    """Make the enumeration that a call such as Enum("Colour", "RED GREEN") describes."""
    if names is _UNSET and type is None:
        raise TypeError(f"{parent} has no members; specify `names=()` if you meant to create a new, empty, enum")
    metaclass = parent.__class__
    bases = (parent,) if type is None else (type, parent)
    namespace = metaclass.__prepare__(name, bases)
    entries = [] if names is _UNSET or names is None else _names_in(names.items() if hasattr(names, "items") else names)
    values: list[Any] = []
    for entry in entries:
        if isinstance(entry, str):
            entry = entry, parent._generate_next_value_(entry, start, len(values), values[:])
        key, namespace[key] = entry
        values.append(namespace[key])
    namespace["__module__"] = module or caller
    if qualname is not None:
        namespace["__qualname__"] = qualname
    return metaclass.__new__(metaclass, name, bases, namespace, boundary=boundary)


def class_listing(cls: Any) -> list[str]:
    names = {*"""__class__ __contains__ __doc__ __getitem__ __init_subclass__ __iter__ __len__ __members__ __module__
        __name__ __qualname__""".split(), *cls._member_names_}
    if cls._new_member_ is not object.__new__:
        names.add("__new__")
    return sorted(names if cls._member_type_ is object else names.union(dir(cls._member_type_)))


def member_listing(item: Any) -> list[str]:
    names = {"__class__", "__doc__", "__eq__", "__hash__", "__module__", "name", "value"}
    if item._member_type_ is not object:
        names.update(object.__dir__(item))
    for holder in (item, *type(item).__mro__):
        for name, value in vars(holder).items():
            if name[0] != "_" and (name not in item._member_map_ or isinstance(value, property)):
                names.add(name)
    return sorted(names - {"_complete", "_has_value", "_is_canonical", "_unhashable_"})


def show_flag_values(value: Any) -> list[int]:
    """List the powers of two that make up value."""
    bits = value.value if isinstance(value, Enum) else value
    if bits < 0:
        raise ValueError(f"{value!r} is not a positive integer")
    return [1 << at for at in range(bits.bit_length()) if bits >> at & 1]


def bin(num: Any, max_bits: int | None = None) -> str:
    """Show a number in two's complement, with its sign bit set apart."""
    num = num.__index__()
    width = max(num.bit_length(), max_bits or 0, 1)
    return f"0b{int(num < 0)} {num & ((1 << width) - 1):0{width}b}"


class EnumCheck(StrEnum):
    """The conditions that verify can check."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck.CONTINUOUS, EnumCheck.NAMED_FLAGS, EnumCheck.UNIQUE


def _check_unique(cls: Any) -> None:
    if aliases := [f"{name} -> {item.name}" for name, item in cls.__members__.items() if name != item.name]:
        raise ValueError(f"aliases found in {cls!r}: {', '.join(aliases)}")


def _check_continuous(cls: Any) -> None:
    values = {item.value for item in cls}
    if len(values) < 2:
        return
    kind = "flag" if hasattr(cls, "_flag_mask_") else "enum"
    low, high = min(values), max(values)
    wanted = [1 << at for at in range(low.bit_length(), high.bit_length())] if kind == "flag" else range(low, high)
    if missing := [str(value) for value in wanted if value not in values]:
        raise ValueError(f"invalid {kind} {cls.__name__!r}: missing values {', '.join(missing)}"[:256])


def _check_named_flags(cls: Any) -> None:
    aliases, unnamed = [], 0
    for name, item in cls._member_map_.items():
        if item.value > 0 and item.value & ~cls._singles_mask_:
            aliases.append(name)
            unnamed |= item.value & ~cls._singles_mask_
    if aliases:
        who = f"aliases {', '.join(aliases[:-1])} and {aliases[-1]} are" if aliases[1:] else f"alias {aliases[0]} is"
        what = "value" if unnamed.bit_count() == 1 else "combined values of"
        raise ValueError(
            f"invalid Flag {cls.__name__!r}: {who} missing {what} {unnamed:#x} "
            "[use enum.show_flag_values(value) for details]"
        )


class verify:
    """A class decorator that checks an enumeration against each of the given conditions."""

    def __init__(self, *checks: EnumCheck) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not isinstance(enumeration, EnumType):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        tests = {UNIQUE: _check_unique, CONTINUOUS: _check_continuous, NAMED_FLAGS: _check_named_flags}
        for check in self.checks:
            tests[check](enumeration)
        return enumeration


def _short_module(item: Any) -> str:
    return type(item).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    return f"{_short_module(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    module = _short_module(self)
    if self._name_ is None:
        return f"{module}.{type(self).__name__}({self._value_!r})"
    return "|".join([name if name[0].isdigit() else f"{module}.{name}" for name in self._name_.split("|")])


def global_str(self: Any) -> str:
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Make the members names of their module, and show them as such."""
    cls.__repr__ = global_flag_repr if hasattr(cls, "_flag_mask_") else global_enum_repr
    if update_str or not issubclass(cls, ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


def pickle_by_global_name(self: Any, proto: int) -> str:
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    return getattr, (type(self), self._name_)
