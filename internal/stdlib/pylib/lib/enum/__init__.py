"""Enumerations."""

import builtins
import sys
from _types import MappingProxyType, _InstanceProperty

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_UNSET: Any = object()
_PLAIN = (int, str)  # values that are surely hashable, and are not members
_SUNDER_NAMES = """_add_alias_ _add_value_alias_ _generate_next_value_ _ignore_ _inverted_ _iter_member_
    _iter_member_by_def_ _iter_member_by_value_ _missing_ _numeric_repr_ _order_""".split()


class auto:
    """Stands for the next value, which _generate_next_value_ chooses."""

    def __init__(self, value: Any = _UNSET) -> None:
        self.value = value


class member:
    """Makes a member of something that would not become one."""

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    """Keeps something from becoming a member."""

    def __init__(self, value: Any) -> None:
        self.value = value


class property(_InstanceProperty):
    """An attribute of members, whose name a member may also have: read from the class, it gives that member."""

    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def _from_class(self, owner: Any) -> Any:
        if self.name in owner._member_map_:
            return owner._member_map_[self.name]
        raise AttributeError(f"{owner!r} has no attribute {self.name!r}")

    def __set__(self, instance: object, value: object) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")
        self.fset(instance, value)


def _is_descriptor(value: object) -> bool:
    return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")


def _is_dunder(name: str) -> bool:
    return len(name) > 4 and name[:2] == name[-2:] == "__" and "_" not in (name[2], name[-3])


def _is_sunder(name: str) -> bool:
    return len(name) > 2 and name[0] == name[-1] == "_" and "_" not in (name[1], name[-2])


class EnumDict(dict):
    """The namespace of an enumeration's body. It tells members from other names, and fills in auto()."""

    def __init__(self, cls_name: str | None = None) -> None:
        self._cls_name = cls_name
        self._member_names: dict[str, Any] = {}  # metaclasses in packages read this
        self._earlier: list[Any] = []  # what _generate_next_value_ is shown
        self._ignored: list[str] = []
        self._next_value: Any = None
        self._used_auto = False

    @builtins.property
    def member_names(self) -> list[str]:
        return list(self._member_names)

    def __setitem__(self, name: str, value: Any) -> None:
        if name[:1] == "_" and self._is_special(name, value):
            name = "_order_" if name == "__order__" else name
        elif name in self._member_names:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif name not in self._ignored and (
            type(value) in _PLAIN or not (_is_descriptor(value) or self._is_inner_class(value))
        ):
            if name in self:
                raise TypeError(f"{name!r} already defined as {self[name]!r}")
            value = self._with_autos_filled(name, value.value if isinstance(value, member) else value)
        super().__setitem__(name, value)

    def _is_inner_class(self, value: object) -> bool:
        return isinstance(value, type) and f".{value.__qualname__}".endswith(f".{self._cls_name}.{value.__name__}")

    def _is_special(self, name: str, value: Any) -> bool:
        core = name.strip("_")
        if name.startswith(f"_{self._cls_name}__") and not name.endswith("__") or core and name == f"__{core}__":
            return True
        if not core or name != f"_{core}_":
            return False
        if name not in _SUNDER_NAMES and not name.startswith("_repr_"):
            raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        if name == "_generate_next_value_":
            if self._used_auto:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._next_value = getattr(value, "__func__", value)
        elif name == "_ignore_":
            self._ignored = _names_in(value)
            if taken := self._member_names.keys() & self._ignored:
                raise ValueError(f"_ignore_ cannot specify already set names: {taken!r}")
        return True

    def _with_autos_filled(self, name: str, value: Any) -> Any:
        parts = value if isinstance(value, tuple) else (value,)
        if type(value) not in _PLAIN and any(isinstance(part, auto) for part in parts):
            filled, earlier = [], self._earlier
            for part in parts:
                if isinstance(part, auto):
                    if part.value is _UNSET:
                        part.value = self._next_value(name, 1, len(self._member_names), earlier[:])
                        self._used_auto = True
                    part = part.value
                    earlier.append(part)
                filled.append(part)
            if parts is not value:
                value = filled[0]
            else:
                value = type(value)(*filled) if hasattr(value, "_fields") else type(value)(filled)
        else:
            self._earlier.append(value)
        self._member_names[name] = value
        return value

    def update(self, members: Any = (), /, **more: Any) -> None:
        for name, value in (*(members.items() if hasattr(members, "items") else members), *more.items()):
            self[name] = value


_EnumDict = EnumDict  # its name before Python 3.13


def _names_in(names: Any) -> list[Any]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def _data_type(name: str, bases: tuple[Any, ...]) -> Any:
    """Return the class, other than an enumeration, that members are instances of."""
    found = []
    for base in bases:
        plain = [cls for cls in base.__mro__[:-1] if not isinstance(cls, EnumType)]
        if isinstance(base, EnumType):
            if base._member_type_ is not object:
                found.append(base._member_type_)
        elif any("__new__" in vars(cls) or "__dataclass_fields__" in vars(cls) for cls in plain):
            found.append(base)
    if len(set(found)) > 1:
        raise TypeError(f"too many data types for {name!r}: {set(found)!r}")
    return found[0] if found else object


def _constructor(own: Any, data_type: type, parent: Any) -> Any:
    """Return the __new__ that makes members. Each class's __new__ proper is the look-up by value."""
    candidates = [own]
    for name in ("__new_member__", "__new__"):
        candidates += [getattr(data_type, name, None), getattr(parent, name, None)]
    return next((new for new in candidates if new not in (None, object.__new__, _by_value)), object.__new__)


def _value_repr(bases: tuple[type, ...]) -> Any:
    """Return the function that shows a member's value, if a mixed-in class has one."""
    for base in bases:
        for cls in base.__mro__[:-1]:
            if isinstance(cls, EnumType):
                return cls._value_repr_
            if "__repr__" in vars(cls):
                generated = "__dataclass_params__" in vars(cls) and vars(cls)["__dataclass_params__"].repr
                return _fields_repr if generated else vars(cls)["__repr__"]
    return None


def _fields_repr(value: Any) -> str:
    return ", ".join([f"{f.name}={getattr(value, f.name)!r}" for f in value.__dataclass_fields__.values() if f.repr])


def _by_value(cls: Any, value: Any) -> Any:
    if type(value) is cls:
        return value
    found = _known(cls, value)
    if found is not None:
        return found
    if not cls._member_map_:
        raise TypeError(f"{cls!r} has no members defined")
    found = cls._missing_(value)
    if found is None:
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    if not isinstance(found, cls) and not (getattr(cls, "_boundary_", None) == "eject" and isinstance(found, int)):
        raise TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")
    return found


def _known(cls: Any, value: object) -> Any:
    """Return the member that has this value, or None."""
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        pairs = (*cls._unhashable_, *cls._value2member_map_.items())
        return next((each for known, each in pairs if known == value), None)


def _add_member(cls: Any, name: str, value: Any) -> None:
    data_type, new = cls._member_type_, cls._new_member_
    args = value if isinstance(value, tuple) else (value,)
    if data_type is tuple:
        args = (args,)
    item = new(cls) if new is object.__new__ else new(cls, *args)
    if not hasattr(item, "_value_"):
        try:
            item._value_ = value if data_type is object else data_type(*args)
        except Exception as error:
            raise TypeError("_value_ not set in __new__, unable to create it") from error
    item._name_, item.__objclass__ = name, cls
    item.__init__(*args)
    item._sort_order_ = len(cls._member_names_)
    original = _known(cls, item._value_)
    if original is None:
        item._add_value_alias_(item._value_)
        if cls._is_canonical(item._value_):
            cls._member_names_.append(name)
    (item if original is None else original)._add_alias_(name)


class EnumType(type):
    """The metaclass of enumerations."""

    _member_map_: dict[str, Any]
    _member_names_: list[str]
    _member_type_: type
    _value2member_map_: dict[Any, Any]
    _value_repr_: Any

    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[Any, ...], /, **kwds: Any) -> EnumDict:
        namespace = EnumDict(name)
        for base in bases:
            if isinstance(base, EnumType) and base._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        if bases:
            if not isinstance(bases[-1], EnumType):
                raise TypeError(
                    "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`"
                )
            namespace._next_value = bases[-1]._generate_next_value_  # type: ignore[attr-defined]
        return namespace

    def __new__(
        mcls, name: str, bases: tuple[Any, ...], classdict: EnumDict, *, boundary: Any = None, **kwds: Any
    ) -> Any:
        values = {key: classdict[key] for key in classdict._member_names}
        if invalid := values.keys() & {"mro", ""}:
            raise ValueError(f"invalid enum member name(s) {','.join(map(repr, invalid))}")
        dropped = {*values, *classdict._ignored, "_ignore_", "_order_"}
        body = {key: value for key, value in classdict.items() if key not in dropped}
        parent = bases[-1] if bases else None
        data_type = _data_type(name, bases)
        own_new = getattr(body.get("__new__"), "__func__", body.get("__new__")) if bases else None
        if own_new is not None:
            body["__new_member__"] = staticmethod(own_new)
        if "_generate_next_value_" in body:
            body["_generate_next_value_"] = staticmethod(classdict._next_value)
        if boundary is not None:
            body["_boundary_"] = boundary
        body.update(
            _member_names_=[], _member_map_={}, _value2member_map_={}, _unhashable_=[], _member_type_=data_type,
            _new_member_=staticmethod(_constructor(own_new, data_type, parent)),
            _value_repr_=staticmethod(_value_repr(bases)) if _value_repr(bases) else None,
        )
        cls: Any = super().__new__(mcls, name, bases, body, **kwds)
        if bases:
            _choose_formatting(cls, body, parent)
        for key, value in values.items():
            _add_member(cls, key, value)
        cls.__new__ = staticmethod(_by_value)
        if hasattr(cls, "_complete"):
            cls._complete(classdict.get("_order_"))
        return cls

    def __call__(cls, value: Any, names: Any = _UNSET, *values: Any, **options: Any) -> Any:
        """Look a member up by its value; or, on a class with no members, make a new enumeration."""
        if names is _UNSET and type(value) in _PLAIN and (found := cls._value2member_map_.get(value)) is not None:
            return found
        if not cls._member_map_:
            from ._tools import create

            return create(cls, value, names, sys._getframemodulename(1), *values, **options)
        return cls.__new__(cls, value if names is _UNSET else (value, names, *values))  # type: ignore

    def _convert_(cls: Any, name: str, module: str, filter: Any, source: Any = None, *, as_global: bool = False) -> Any:
        """Make an enumeration of a module's constants, and put its members in their place."""
        home = vars(sys.modules[module])
        members = [(key, value) for key, value in (vars(source) if source else home).items() if filter(key)]
        try:
            members.sort(key=lambda pair: pair[::-1])
        except TypeError:
            members.sort(key=lambda pair: pair[0])
        made = home[name] = cls(name, members, module=module)
        home.update(made.__members__)
        return __getattr__("global_enum")(made) if as_global else made

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or cls._has_value(value)  # type: ignore[attr-defined]

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator[Any]:
        return map(cls._member_map_.__getitem__, cls._member_names_)

    def __reversed__(cls) -> Iterator[Any]:
        return map(cls._member_map_.__getitem__, reversed(cls._member_names_))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    @builtins.property
    def __members__(cls) -> Any:
        return MappingProxyType(cls._member_map_)

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '_flag_mask_') else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __dir__(cls) -> list[str]:
        from ._tools import class_listing

        return class_listing(cls)


EnumMeta = EnumType


def _choose_formatting(cls: Any, body: dict[str, Any], parent: Any) -> None:
    """Let the enumeration's way of showing members win over the data type's, except in a ReprEnum."""
    data_type = cls._member_type_
    chosen = {}
    for name in ("__repr__", "__str__", "__format__", "__reduce_ex__"):
        if getattr(cls, name) in (getattr(data_type, name), getattr(object, name)):
            chosen[name] = getattr(parent, name)
    if globals().get("ReprEnum") in cls.__bases__:
        if data_type is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        chosen["__format__"] = data_type.__format__
        chosen["__str__"] = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
    for name, method in chosen.items():
        if name not in body:
            setattr(cls, name, method)


class Enum(metaclass=EnumType):
    """A set of names, each bound to a constant value."""

    _name_: Any
    _value_: Any

    def __init__(self, *args: Any, **kwds: Any) -> None:
        pass

    @property
    def name(self) -> Any:
        return self._name_

    @property
    def value(self) -> Any:
        return self._value_

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        if not last_values:
            return start
        try:
            return max(last_values) + 1
        except TypeError:
            raise TypeError(f"unable to increment {last_values[-1]!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @classmethod
    def _is_canonical(cls, value: Any) -> bool:
        return True

    @classmethod
    def _has_value(cls, value: object) -> bool:
        return _known(cls, value) is not None

    @classmethod
    def _complete(cls, order: Any) -> None:
        """Finish a class whose members have all been added."""
        if order is not None:
            canonical, members = cls._member_names_, cls._member_map_
            expected = [name for name in _names_in(order) if name in canonical or name not in members]
            if expected != canonical:
                raise TypeError(f"member order does not match _order_:\n  {canonical!r}\n  {expected!r}")

    def _add_alias_(self, name: str) -> None:
        cls = type(self)
        if cls._member_map_.get(name, self) is not self:
            raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
        inherited: Any = None
        for base in cls.__mro__[1:]:
            if name in (attributes := base.__dict__):
                inherited = attributes[name]
                break
        if hasattr(inherited, "__get__"):
            # Members keep the inherited attribute, while the class answers with the member.
            shared = property(lambda item: inherited.__get__(item, cls), getattr(inherited, "__set__", None))
            shared.name = name
            type.__setattr__(cls, name, shared)
        else:
            type.__setattr__(cls, name, self)
        cls._member_map_[name] = self

    def _add_value_alias_(self, value: object) -> None:
        cls: Any = type(self)
        holder = _known(cls, value)
        if holder is not None and holder is not self:
            raise ValueError(f"{value!r} is already bound: {holder!r}")
        try:
            cls._value2member_map_[value] = self
        except TypeError:
            cls._unhashable_.append((value, self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {(type(self)._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __reduce_ex__(self, proto: object) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self

    def __dir__(self) -> list[str]:
        from ._tools import member_listing

        return member_listing(self)


class ReprEnum(Enum):
    """An enumeration whose members keep the str and format of their data type."""


class IntEnum(int, ReprEnum):
    """An enumeration whose members are ints."""


class StrEnum(str, ReprEnum):
    """An enumeration whose members are strings."""

    def __new__(cls, *values: Any) -> Any:
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        text = str(*values)
        item = str.__new__(cls, text)
        item._value_ = text
        return item

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def unique(enumeration: Any) -> Any:
    """Refuse an enumeration in which two names have the same value."""
    if aliases := [f"{name} -> {item.name}" for name, item in enumeration.__members__.items() if name != item.name]:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration


__getattr__, __dir__ = _lazy.parts(globals(), {
    "enum._flag": "CONFORM EJECT KEEP STRICT Flag FlagBoundary IntFlag",
    "enum._tools": """CONTINUOUS NAMED_FLAGS UNIQUE EnumCheck bin global_enum global_enum_repr global_flag_repr
        global_str pickle_by_enum_name pickle_by_global_name show_flag_values verify""",
})
__all__ = """CONFORM CONTINUOUS EJECT Enum EnumCheck EnumDict EnumMeta EnumType Flag FlagBoundary IntEnum IntFlag KEEP
    NAMED_FLAGS ReprEnum STRICT StrEnum UNIQUE auto global_enum global_enum_repr global_flag_repr global_str member
    nonmember pickle_by_enum_name pickle_by_global_name property unique verify""".split()
