"""coil's module closures, for other Pythons. Put it beside a script; coil itself never reads it."""

from types import CellType, FunctionType

__all__ = ["by_value", "no_capture", "no_escape"]


def _own(cell: CellType) -> CellType:
    try:
        return CellType(cell.cell_contents)
    except ValueError:  # not bound yet, as a function's own name is
        return cell


def by_value(function: FunctionType, /) -> FunctionType:
    """Return a copy of function that has its own copies of the variables that it captures."""
    if not isinstance(function, FunctionType):
        raise TypeError(f"by_value() argument must be a function, not {type(function).__name__}")
    cells = tuple(_own(cell) for cell in function.__closure__ or ())
    copy = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__, cells)
    for name in "__kwdefaults__", "__qualname__", "__doc__", "__module__", "__annotate__", "__type_params__":
        if hasattr(function, name):
            setattr(copy, name, getattr(function, name))
    vars(copy).update(vars(function))
    return copy


def no_capture(function: FunctionType, /) -> FunctionType:
    """Promise that function uses no variable of an enclosing function. Only coil checks it."""
    return function


def no_escape(function: FunctionType, /) -> FunctionType:
    """Promise that function does not outlive the call that makes it. Only coil checks it."""
    return function
