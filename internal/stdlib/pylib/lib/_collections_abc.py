"""CPython's own name for collections.abc, which some packages import."""

from collections.abc import *  # noqa: F403
from collections.abc import __all__ as __all__

dict_keys, dict_values, dict_items = map(type, ({0: 0}.keys(), {0: 0}.values(), {0: 0}.items()))
mappingproxy = type(type.__dict__)


def _check_methods(cls: type, *methods: str) -> object:
    """Answer a __subclasshook__ that asks for these methods."""
    for method in methods:
        if next((vars(base)[method] for base in cls.__mro__ if method in vars(base)), None) is None:
            return NotImplemented
    return True
