"""Classes that the parser no longer makes, and that older tools still name."""

from _ast import AST, Load, Tuple, expr_context, mod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class slice(AST):
    """No longer used."""


class Index(slice):
    """Calling it gives the value itself."""

    def __new__(cls, value: Any, **kwargs: Any) -> Any:
        return value


class ExtSlice(slice):
    """Calling it gives a Tuple."""

    def __new__(cls, dims: Any = (), **kwargs: Any) -> Any:
        return Tuple(list(dims), Load(), **kwargs)


class Suite(mod):
    """No longer used."""


class AugLoad(expr_context):
    """No longer used."""


class AugStore(expr_context):
    """No longer used."""


class Param(expr_context):
    """No longer used."""
