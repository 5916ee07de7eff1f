"""Names for the interpreter's own types, and ways to make classes at run time."""

from _types import *  # noqa: F403

import _lazy

__getattr__, __dir__ = _lazy.parts(globals(), {
    "_typing": "GenericAlias UnionType",
    "types._classes": "DynamicClassAttribute get_original_bases new_class prepare_class resolve_bases",
    "types._coroutine": "coroutine",
})
__all__ = [name for name in __dir__() if name[0] != "_" and name != "set_match_kind"]
