"""Matches type arguments with type parameters, and puts them in the parameters' places."""

from . import GenericAlias, parameters_of
from .params import ParamSpec, TypeVarTuple, is_parameter_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _starred_operand(arg: Any) -> Any:
    """Return X if arg is *X or Unpack[X], else None."""
    if isinstance(arg, GenericAlias):
        return arg if arg.__unpacked__ else None
    if getattr(getattr(arg, "__origin__", None), "_name", None) == "Unpack":
        return arg.__args__[0]
    return None


def _spread(args: Any) -> list[Any]:
    """Replace each starred tuple of fixed length by its items."""
    flat: list[Any] = []
    for arg in args:
        items = getattr(_starred_operand(arg), "__args__", (...,))
        flat += (arg,) if items[-1:] == (...,) else items
    return flat


def bind(owner: object, params: tuple[Any, ...], args: Any) -> dict[Any, Any]:
    """Map each parameter to its argument. A TypeVarTuple gets a tuple of them."""
    args = _spread(args)
    given = len(args)
    if len(params) == 1 and type(params[0]) is ParamSpec and args and not is_parameter_list(args[0]):
        args = [args]
    variadic = [at for at, param in enumerate(params) if type(param) is TypeVarTuple]
    if len(variadic) > 1:
        raise TypeError(f"More than one TypeVarTuple parameter in {owner}")
    if variadic and given >= len(params) - 1:
        start = variadic[0]
        stop = start + given - len(params) + 1
        if start == stop and params[start].has_default():
            args.insert(start, tuple(_spread([params[start].__default__])))
        else:
            args[start:stop] = [tuple(args[start:stop])]
    if len(args) > len(params):
        raise TypeError(f"Too many arguments for {owner}; actual {given}, expected {len(params)}")
    bound = {}
    for at, param in enumerate(params):
        if at < len(args):
            arg = args[at]
        elif type(param) is TypeVarTuple:
            arg = tuple(_spread([param.__default__])) if param.has_default() else ()
        elif param.has_default():
            arg = param.__default__
        else:
            needed = sum(not p.has_default() and type(p) is not TypeVarTuple for p in params)
            expected = needed if needed == len(params) else f"at least {needed}"
            raise TypeError(f"Too few arguments for {owner}; actual {given}, expected {expected}")
        bound[param] = param.__typing_subst__(arg)
    return bound


def flatten(params: tuple[Any, ...], bound: dict[Any, Any]) -> tuple[Any, ...]:
    """Return the arguments for params as they would be written between brackets."""
    args: list[Any] = []
    for param in params:
        args += bound[param] if type(param) is TypeVarTuple else (bound[param],)
    return tuple(args)


def _replace(args: Any, bound: dict[Any, Any]) -> list[Any]:
    result: list[Any] = []
    for arg in args:
        if isinstance(arg, (list, tuple)):
            result.append(type(arg)(_replace(arg, bound)))
        elif hasattr(type(arg), "__typing_subst__"):
            result.append(bound[arg])
        elif type(operand := _starred_operand(arg)) is TypeVarTuple:
            result += bound[operand]
        elif params := parameters_of((arg,)):
            result.append(arg[flatten(params, bound)])
        else:
            result.append(arg)
    return result


def substitute(alias: Any, item: Any) -> tuple[Any, ...]:
    """Return the arguments of alias[item]."""
    if not alias.__parameters__:
        raise TypeError(f"{alias!r} is not a generic class")
    bound = bind(alias, alias.__parameters__, item if isinstance(item, tuple) else (item,))
    return tuple(_replace(alias.__args__, bound))
