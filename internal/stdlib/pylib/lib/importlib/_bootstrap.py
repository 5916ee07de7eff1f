"""The private names of CPython's importlib that packages rely on."""

from ._finders import find_spec as _find_spec  # noqa: F401
from ._specs import _imp, module_from_spec, spec_from_loader  # noqa: F401
from ._specs import execute as _exec  # noqa: F401
from .machinery import BuiltinImporter, FrozenImporter, ModuleSpec  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_load = _imp.load


def _call_with_frames_removed(function: Any, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)
