"""Callable[[A, B], R], which keeps its arguments flat as (A, B, R)."""

from . import GenericAlias, substituted, type_repr
from .params import is_parameter_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def flat_signature(item: Any) -> tuple[Any, ...]:
    if not isinstance(item, tuple) or len(item) != 2:
        raise TypeError("Callable must be used as Callable[[arg, ...], result].")
    params, result = item
    if not is_parameter_list(params):
        raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {params}")
    return (*params, result) if isinstance(params, (list, tuple)) else item


def nested_signature(args: tuple[Any, ...]) -> tuple[Any, Any]:
    if len(args) == 2 and is_parameter_list(args[0]):
        return (list(args[0]), args[1]) if isinstance(args[0], tuple) else args
    return list(args[:-1]), args[-1]


class _CallableGenericAlias(GenericAlias):
    __module__ = "collections.abc"
    __slots__ = ()

    def __new__(cls, origin: Any, item: Any) -> Any:
        return super().__new__(cls, origin, flat_signature(item))

    def __getitem__(self, item: object) -> Any:
        return _CallableGenericAlias(self.__origin__, nested_signature(substituted(self, item)))

    def __repr__(self) -> str:
        return type_repr(self.__origin__) + type_repr(list(nested_signature(self.__args__)))

    def __reduce__(self) -> Any:
        return _CallableGenericAlias, (self.__origin__, nested_signature(self.__args__))
