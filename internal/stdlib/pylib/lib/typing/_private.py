"""Private names of CPython's typing that typing_extensions, attrs and their like build on."""

from _typing import Union, as_type, parameters_of, type_repr
from _typing.generic import Alias
from _typing.params import TypeVar, is_parameter_list

from . import _ClassName
from ._forms import AnnotatedAlias, CallableAlias, ConcatenateAlias, LiteralAlias
from ._protocol import _NOT_MEMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_GenericAlias, _SpecialGenericAlias, _UnionGenericAlias = Alias, _ClassName, Union
_AnnotatedAlias, _CallableGenericAlias = AnnotatedAlias, CallableAlias
_ConcatenateGenericAlias, _LiteralGenericAlias = ConcatenateAlias, LiteralAlias
_type_repr, _is_param_expr, _collect_type_parameters = type_repr, is_parameter_list, parameters_of

EXCLUDED_ATTRIBUTES = _NOT_MEMBERS
T, KT, VT = TypeVar("T"), TypeVar("KT"), TypeVar("VT")
T_co, V_co, VT_co = [TypeVar(name, covariant=True) for name in ("T_co", "V_co", "VT_co")]
T_contra = TypeVar("T_contra", contravariant=True)


def _type_convert(arg: Any, module: str | None = None, *, allow_special_forms: bool = False, owner: Any = None) -> Any:
    if not isinstance(arg, str):
        return as_type(arg)
    from annotationlib import ForwardRef

    return ForwardRef(arg, module=module, owner=owner, is_class=allow_special_forms)


def _type_check(arg: Any, msg: str, is_argument: bool = True, module: str | None = None, **options: Any) -> Any:
    if type(arg) is tuple:
        raise TypeError(f"{msg} Got {arg!r:.100}.")
    return _type_convert(arg, module, **options)


def _tp_cache(func: Any = None, /, *, typed: bool = False) -> Any:
    """Decorate a function that makes aliases, so that it gives the same one for equal, hashable arguments."""
    if func is None:
        return lambda func: _tp_cache(func, typed=typed)
    from functools import lru_cache, wraps

    cached = lru_cache(typed=typed)(func)

    @wraps(func)
    def make(*args: Any, **kwargs: Any) -> Any:
        try:
            hash((args, *kwargs.values()))
        except TypeError:
            return func(*args, **kwargs)
        return cached(*args, **kwargs)

    return make


def _eval_type(
    t: Any, globalns: Any, localns: Any, type_params: Any = None, *, recursive_guard: Any = (), format: Any = None,
    owner: Any = None, **options: object,
) -> Any:
    from ._hints import _resolved

    scope = {"globals": globalns, "locals": localns, "type_params": type_params, "owner": owner, "format": format or 1}
    return t if isinstance(t, str) else _resolved(t, scope, tuple(recursive_guard))


def _strip_annotations(t: Any) -> Any:
    from ._hints import _bare

    return _bare(t)
