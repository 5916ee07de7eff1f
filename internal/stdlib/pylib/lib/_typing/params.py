"""Type variables and type aliases, whose bounds, defaults and values are evaluated on first use."""

import sys

from . import GenericAlias, Joinable, as_type, make_union, type_repr, unpacked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"


class NoDefaultType:
    """The __default__ of a type parameter that has none."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = NoDefaultType()


class _Sealed(type):
    def __call__(cls, *args: object) -> Any:
        raise TypeError(f"cannot create '_typing.{cls.__name__}' instances")

    def __setattr__(cls, name: str, value: object) -> None:
        raise TypeError(f"cannot set {name!r} attribute of immutable type '_typing.{cls.__name__}'")


class _ConstEvaluator(metaclass=_Sealed):
    """The evaluator of a value that was given outright."""

    value: Any

    def __call__(self, format: int, /) -> Any:
        if format != 4:
            return self.value
        if isinstance(self.value, tuple):
            return f"({', '.join(map(type_repr, self.value))})"
        return type_repr(self.value)

    def __repr__(self) -> str:
        return f"<constevaluator {self.value!r}>"


def _constant(value: object) -> _ConstEvaluator:
    evaluator = object.__new__(_ConstEvaluator)
    evaluator.value = value
    return evaluator


class _Deferred:
    """An attribute such as __bound__, computed once by the evaluator that its owner holds."""

    def __init__(self, evaluator: str, absent: object) -> None:
        self.evaluator, self.absent, self.key = evaluator, absent, "_result_of_" + evaluator

    def __get__(self, instance: Any, owner: object = None) -> Any:
        if instance is None:
            return self
        known = instance.__dict__
        if self.key not in known:
            evaluate = getattr(instance, self.evaluator)
            known[self.key] = self.absent if evaluate is None else evaluate(1)
        return known[self.key]

    def __set__(self, instance: object, value: object) -> None:
        raise AttributeError(f"attribute of 'typing.{type(instance).__name__}' objects is not writable")


_store = object.__setattr__  # a type alias refuses assignments


class _Named:
    __name__: str

    def _set_name(self, name: str, module: str | None) -> None:
        if not isinstance(name, str):
            raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
        _store(self, "__name__", name)
        _store(self, "__module__", module)

    def __init_subclass__(cls) -> None:
        if cls.__module__ != "typing":
            raise TypeError(f"type 'typing.{cls.__base__.__name__}' is not an acceptable base type")  # type: ignore

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return self.__name__

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class _Variable(_Named):
    __default__ = _Deferred("evaluate_default", NoDefault)
    __covariant__ = __contravariant__ = False
    __infer_variance__ = True
    evaluate_default: Any = None
    evaluate_bound: Any = None
    evaluate_constraints: Any = None

    @classmethod
    def _declared(cls, name: str, default: Any, bound: Any = None, constraints: Any = None) -> Any:
        self = object.__new__(cls)
        self.__name__ = name
        self.evaluate_default, self.evaluate_bound, self.evaluate_constraints = default, bound, constraints
        return self

    def _setup(self, name: str, default: object, bound: object, co: bool, contra: bool, infer: bool) -> None:
        self._set_name(name, sys._getframemodulename(2))
        if co and contra:
            raise ValueError("Bivariant types are not supported.")
        if infer and (co or contra):
            raise ValueError("Variance cannot be specified with infer_variance.")
        self.__covariant__, self.__contravariant__, self.__infer_variance__ = bool(co), bool(contra), bool(infer)
        if default is not NoDefault:
            self.evaluate_default = _constant(default)
        if bound is not None:
            self.evaluate_bound = _constant(as_type(bound))

    def has_default(self) -> bool:
        return self.evaluate_default is not None

    def __typing_subst__(self, arg: object) -> Any:
        return as_type(arg)

    def __repr__(self) -> str:
        if self.__infer_variance__:
            return self.__name__
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class TypeVar(_Variable, Joinable):
    """A variable that stands for one type."""

    __bound__ = _Deferred("evaluate_bound", None)
    __constraints__ = _Deferred("evaluate_constraints", ())

    def __init__(
        self, name: str, *constraints: object, bound: object = None, default: object = NoDefault,
        covariant: bool = False, contravariant: bool = False, infer_variance: bool = False,
    ) -> None:
        self._setup(name, default, bound, covariant, contravariant, infer_variance)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints:
            if bound is not None:
                raise TypeError("Constraints cannot be combined with bound=...")
            self.evaluate_constraints = _constant(constraints)


class _Component:
    suffix: str

    def __init__(self, origin: ParamSpec) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.{self.suffix}"

    def __eq__(self, other: Any) -> bool:
        return self.__origin__ == other.__origin__ if type(other) is type(self) else NotImplemented


class ParamSpecArgs(_Component):
    suffix = "args"


class ParamSpecKwargs(_Component):
    suffix = "kwargs"


class ParamSpec(_Variable, Joinable):
    """A variable that stands for a list of parameters."""

    __bound__ = _Deferred("evaluate_bound", None)
    args = property(ParamSpecArgs)
    kwargs = property(ParamSpecKwargs)

    def __init__(
        self, name: str, *, bound: object = None, default: object = NoDefault,
        covariant: bool = False, contravariant: bool = False, infer_variance: bool = False,
    ) -> None:
        self._setup(name, default, bound, covariant, contravariant, infer_variance)

    def __typing_subst__(self, arg: Any) -> Any:
        if isinstance(arg, (list, tuple)):
            return tuple(map(as_type, arg))
        if not is_parameter_list(arg):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {arg}")
        return arg


def is_parameter_list(arg: object) -> bool:
    """Report whether arg can be the first argument of Callable."""
    if arg is ... or isinstance(arg, (list, tuple, str, ParamSpec)):
        return True
    return getattr(getattr(arg, "__origin__", None), "_name", None) == "Concatenate"


class TypeVarTuple(_Variable):
    """A variable that stands for any number of types."""

    def __init__(self, name: str, *, default: object = NoDefault) -> None:
        self._setup(name, default, None, False, False, True)

    __iter__ = unpacked


def starred(params: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return params with each TypeVarTuple unpacked."""
    return tuple([next(iter(param)) if type(param) is TypeVarTuple else param for param in params])


class TypeAliasType(_Named):
    """What a `type` statement makes."""

    __value__ = _Deferred("evaluate_value", None)
    __type_params__: tuple[Any, ...] = ()
    evaluate_value: Any = None

    def __init__(self, name: str, value: object, *, type_params: tuple[Any, ...] = ()) -> None:
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        self._set_name(name, sys._getframemodulename(1))
        self.__dict__.update(__type_params__=type_params, evaluate_value=_constant(value))

    @classmethod
    def _declared(cls, name: str, type_params: tuple[Any, ...], evaluate: Any) -> Any:
        self = object.__new__(cls)
        self._set_name(name, evaluate.__module__)
        self.__dict__.update(__type_params__=type_params, evaluate_value=evaluate)
        return self

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return starred(self.__type_params__)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"attribute {name!r} of 'typing.TypeAliasType' objects is not writable")

    def __getitem__(self, item: object) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, item)

    __iter__ = unpacked

    def __or__(self, other: object) -> Any:
        return make_union(self, other)

    def __ror__(self, other: object) -> Any:
        return make_union(other, self)
