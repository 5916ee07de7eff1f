"""Support for type hints.

Annotations are evaluated only on request, so most scripts name these forms and never subscript them.
This file holds the names; the submodules hold what subscripting and inspecting them takes.
"""

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing as t

Text = str


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    """The type that is compatible with every other."""

    def __new__(cls, *args: object, **kwargs: object) -> t.Any:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


class _Final:
    """A base whose subclasses in packages pass _root=True, which CPython asks of them."""

    __slots__ = ()

    def __init_subclass__(cls, /, *, _root: bool = False, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)


class _BaseGenericAlias(_Final):
    """The base of List and of List[int]."""


_CACHE_SIZE = 512
_subscripted: dict[object, t.Any] = {}


def _remembered(form: t.Any, item: object) -> t.Any:
    """Return form[item], which for equal items of the same types is mostly the same object."""
    key = (form, item, *map(type, item)) if type(item) is tuple else (form, item, type(item))
    try:
        hint = _subscripted.get(key)
    except TypeError:  # an unhashable argument
        return form._subscript(item)
    if hint is None:
        if len(_subscripted) >= _CACHE_SIZE:
            _subscripted.clear()
        hint = _subscripted[key] = form._subscript(item)
    return hint


class _SpecialForm(_Final):
    """A name that has meaning only to a type checker. A package makes one from the function that subscripts it."""

    __iter__ = None
    _getitem: t.Any = None

    def __init__(self, name: t.Any) -> None:
        if not isinstance(name, str):
            self._getitem, self.__doc__, name = name, name.__doc__, name.__name__
        self._name = self.__name__ = self.__qualname__ = name

    def __repr__(self) -> str:
        return "typing." + self._name

    def __reduce__(self) -> str:
        return self._name

    __getitem__ = _remembered

    def _subscript(self, item: object) -> t.Any:
        from ._forms import subscript_form

        return (self._getitem or subscript_form)(self, item)

    def __or__(self, other: object) -> t.Any:
        return __getattr__("Union")[self, other]

    def __ror__(self, other: object) -> t.Any:
        return __getattr__("Union")[other, self]

    def __call__(self, *args: object, **kwargs: object) -> t.Any:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: tuple[t.Any, ...]) -> tuple[t.Any, ...]:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: t.Any) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")


class _ClassName(_SpecialForm, _BaseGenericAlias):
    """Typing's own name for a class, such as List for list."""

    _stands_for_class = True

    @property
    def __origin__(self) -> t.Any:
        from ._forms import class_named

        return class_named(self._name)

    def __getattr__(self, name: str) -> t.Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __getitem__(self, item: t.Any) -> t.Any:
        if self._name == "Callable" and type(item) is tuple and len(item) == 2 and type(item[0]) is list:
            item = tuple(item[0]), item[1]  # which means the same, and can be remembered
        return _remembered(self, item)

    def _subscript(self, item: object) -> t.Any:
        from ._forms import subscript_class

        return subscript_class(self, item)

    def __call__(self, *args: object, **kwargs: object) -> t.Any:
        if self.__origin__.__module__ == "builtins":
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        return self.__origin__(*args, **kwargs)

    def __mro_entries__(self, bases: tuple[t.Any, ...]) -> tuple[t.Any, ...]:
        from _typing.generic import named_bases

        return named_bases(self, bases)

    def __instancecheck__(self, instance: object) -> bool:
        return issubclass(type(instance), self.__origin__)

    def __subclasscheck__(self, cls: t.Any) -> bool:
        return issubclass(cls.__origin__ if isinstance(cls, _ClassName) else cls, self.__origin__)


_FORMS = """Annotated ClassVar Concatenate Final Literal LiteralString Never NoReturn NotRequired Optional ReadOnly
    Required Self TypeAlias TypeGuard TypeIs Unpack""".split()
_CLASS_NAMES = """AbstractSet AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString
    Callable ChainMap Collection Container ContextManager Coroutine Counter DefaultDict Deque Dict FrozenSet Generator
    Hashable ItemsView Iterable Iterator KeysView List Mapping MappingView Match MutableMapping MutableSequence
    MutableSet OrderedDict Pattern Reversible Sequence Set Sized Tuple Type ValuesView""".split()
globals().update({name: _SpecialForm(name) for name in _FORMS})
globals().update({name: _ClassName(name) for name in _CLASS_NAMES})


def cast(typ: object, val: t.Any) -> t.Any:
    """Return val unchanged."""
    return val


_UNLISTED = "EXCLUDED_ATTRIBUTES KT T T_co T_contra VT VT_co V_co"
__getattr__, __dir__ = _lazy.parts(globals(), {
    "_typing": "Union",
    "_typing.generic": "Generic",
    "_typing.params": "NoDefault ParamSpec ParamSpecArgs ParamSpecKwargs TypeAliasType TypeVar TypeVarTuple",
    "annotationlib": "ForwardRef",
    "typing._hints": "evaluate_forward_ref get_args get_origin get_type_hints",
    "typing._markers": """NewType assert_never assert_type clear_overloads dataclass_transform final get_overloads
        no_type_check no_type_check_decorator overload override reveal_type _overload_dummy""",
    "typing._private": _UNLISTED + """ _AnnotatedAlias _CallableGenericAlias _ConcatenateGenericAlias _GenericAlias
        _LiteralGenericAlias _SpecialGenericAlias _UnionGenericAlias _collect_type_parameters _eval_type _is_param_expr
        _strip_annotations _tp_cache _type_check _type_convert _type_repr""",
    "typing._protocol": """Protocol get_protocol_members is_protocol runtime_checkable _ProtocolMeta
        _get_protocol_attrs""",
    "typing._records": "NamedTuple NamedTupleMeta TypedDict _TypedDictMeta is_typeddict",
    "typing._stock": """AnyStr BinaryIO IO SupportsAbs SupportsBytes SupportsComplex SupportsFloat SupportsIndex
        SupportsInt SupportsRound TextIO""",
})
__all__ = [name for name in __dir__() if name[0] != "_" and name not in (*_UNLISTED.split(), "NamedTupleMeta")]
