"""Takes type hints apart, and resolves the forward references in them."""

import sys
import typing
from annotationlib import Format, ForwardRef, get_annotations

from _typing import GenericAlias, Union, as_type, union_of, unpacked
from _typing.callables import _CallableGenericAlias, nested_signature
from _typing.generic import Alias, Generic
from _typing.params import ParamSpecArgs, ParamSpecKwargs

from . import _ClassName
from ._forms import AnnotatedAlias, CallableAlias, LiteralAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "typing"


def get_origin(tp: Any) -> Any:
    """Return X for X[...], or None if tp is not subscripted."""
    if isinstance(tp, AnnotatedAlias):
        return typing.Annotated
    if isinstance(tp, (Alias, GenericAlias, Union, _ClassName, ParamSpecArgs, ParamSpecKwargs)):
        return tp.__origin__
    return Generic if tp is Generic else None


def get_args(tp: Any) -> tuple[Any, ...]:
    """Return (Y, Z) for X[Y, Z], or () if tp is not subscripted."""
    if isinstance(tp, AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if isinstance(tp, (CallableAlias, _CallableGenericAlias)):
        return nested_signature(tp.__args__)
    return tp.__args__ if isinstance(tp, (Alias, GenericAlias, Union)) else ()


def _rebuilt(hint: Any, change: Callable[[Any], Any]) -> Any:
    """Return hint with change applied to each of its arguments."""
    if not isinstance(hint, (Alias, GenericAlias, Union)) or isinstance(hint, LiteralAlias):
        return hint
    args = tuple(map(change, hint.__args__))
    if all(new is old for new, old in zip(args, hint.__args__)):
        return hint
    if isinstance(hint, Union):
        return union_of(args)
    if isinstance(hint, Alias):
        return hint.copy_with(args)
    if isinstance(hint, _CallableGenericAlias):
        return _CallableGenericAlias(hint.__origin__, nested_signature(args))
    alias = GenericAlias(hint.__origin__, args)
    return next(iter(alias)) if hint.__unpacked__ else alias


def _resolved(hint: Any, scope: dict[str, Any], pending: tuple[str, ...] = ()) -> Any:
    """Evaluate the forward references in hint, but not those that are pending, which refer to themselves."""
    if isinstance(hint, str):
        hint = ForwardRef(hint)
    if isinstance(hint, GenericAlias) and hint.__unpacked__:
        hint = next(unpacked(GenericAlias(hint.__origin__, hint.__args__)))
    if not isinstance(hint, ForwardRef):
        return _rebuilt(hint, lambda arg: _resolved(arg, scope, pending))
    if hint.__forward_arg__ in pending:
        return hint
    # What the reference knows of where it was written also holds for the references nested in its value.
    if hint.__forward_module__ in sys.modules:
        scope = scope | {"globals": vars(sys.modules[hint.__forward_module__])}
    if scope.get("owner") is None:
        scope = scope | {"owner": hint.__owner__}  # type: ignore[attr-defined]
    return _resolved(as_type(hint.evaluate(**scope)), scope, (*pending, hint.__forward_arg__))


def _bare(hint: Any) -> Any:
    if isinstance(hint, AnnotatedAlias):
        return _bare(hint.__origin__)
    if isinstance(hint, Alias) and hint.__origin__ in (typing.Required, typing.NotRequired, typing.ReadOnly):
        return _bare(hint.__args__[0])
    return _rebuilt(hint, _bare)


def evaluate_forward_ref(
    forward_ref: ForwardRef, *, owner: object = None, globals: dict[str, Any] | None = None, locals: Any = None,
    type_params: Any = None, format: Format | None = None,
) -> Any:
    """Evaluate a forward reference and those nested in its value."""
    if format == Format.STRING:
        return forward_ref.__forward_arg__
    scope = {"owner": owner, "globals": globals, "locals": locals, "type_params": type_params}
    value = _resolved(forward_ref, scope | {"format": format or Format.VALUE})
    return None if value is type(None) else value


def _annotated_scopes(obj: Any, globalns: Any, localns: Any) -> list[tuple[Any, Any, Any]]:
    """List the objects whose annotations make up obj's, each with the globals and locals to read them in."""
    if not isinstance(obj, type):
        if globalns is None:
            inner = obj
            for _ in range(sys.getrecursionlimit()):
                if not hasattr(inner, "__wrapped__"):
                    break
                inner = inner.__wrapped__
            globalns = vars(obj) if isinstance(obj, type(sys)) else getattr(inner, "__globals__", {})
        return [(obj, globalns, {} if localns is None else localns)]
    scopes = []
    for base in reversed(obj.__mro__):
        module = getattr(sys.modules.get(base.__module__), "__dict__", {})
        if globalns is None and localns is None:
            # The module's names win, so that `date: "date" = None` finds the class and not the default.
            scopes.append((base, dict(vars(base)), module))
        else:
            scopes.append((base, module if globalns is None else globalns, vars(base) if localns is None else localns))
    return scopes


def get_type_hints(
    obj: Any, globalns: dict[str, Any] | None = None, localns: Any = None, include_extras: bool = False,
    *, format: Format | None = None,
) -> dict[str, Any]:
    """Return the annotations of obj, and of its bases if it is a class, with strings evaluated."""
    if getattr(obj, "__no_type_check__", False):
        return {}
    format = format or Format.VALUE
    hints: dict[str, Any] = {}
    for owner, outer, inner in _annotated_scopes(obj, globalns, localns):
        annotations = get_annotations(owner, format=format)
        if format == Format.STRING:
            hints |= annotations
        elif annotations:
            params = {param.__name__: param for param in getattr(owner, "__type_params__", ())}
            if isinstance(owner, type):
                params = {name: vars(owner).get(name, param) for name, param in params.items()}
            scope = {"globals": outer, "locals": {**inner, **params}, "format": format}
            for name, annotation in annotations.items():
                hint = _resolved(as_type(annotation), scope)
                hints[name] = hint if include_extras else _bare(hint)
    return hints
