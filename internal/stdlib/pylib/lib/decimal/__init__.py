"""Decimal floating point, with a precision and rounding that the program chooses."""

from _decimal import *  # noqa: F403
from _decimal import Context, getcontext, setcontext

from _lazy import parts as _parts

__all__ = [name for name in globals() if name[0] != "_"] + ["DecimalTuple", "localcontext"]  # noqa: F405
__getattr__, __dir__ = _parts(globals(), {"decimal._tuple": "DecimalTuple"})
__version__ = "1.70"  # of the specification


class _ContextManager:
    __slots__ = ("_inner", "_outer")

    def __init__(self, inner: Context) -> None:
        self._inner, self._outer = inner, getcontext()

    def __enter__(self) -> Context:
        setcontext(self._inner)
        return self._inner

    def __exit__(self, *error: object) -> None:
        setcontext(self._outer)


# mypy reads CPython's _decimal, which has a localcontext. Ours has none.
def localcontext(ctx: Context | None = None, **settings: object) -> _ContextManager:  # type: ignore[no-redef]
    """Make a copy of ctx, or of the current context, current within a with statement."""
    if ctx is None:
        ctx = getcontext()
    elif not isinstance(ctx, Context):
        raise TypeError("optional argument must be a context")
    inner = Context.copy(ctx)
    for name, value in settings.items():
        if name not in ("prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps"):
            raise TypeError(f"this function got an unexpected keyword argument {name!r}")
        if value is not None:
            setattr(inner, name, value)
    return _ContextManager(inner)
