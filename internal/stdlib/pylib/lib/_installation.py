"""The attributes of sys that say where modules come from. They are made on first use."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_imp: Any = __import__("_imp")


def _environment() -> str | None:
    """Return the virtual environment whose packages are on sys.path."""
    for entry in sys.path:
        if isinstance(entry, str) and entry.endswith("/site-packages"):
            folder = entry
            for _ in range(3):
                folder = folder.rpartition("/")[0]
                if _imp.is_file(f"{folder}/pyvenv.cfg"):
                    return folder
    return None


base_prefix = base_exec_prefix = __file__.partition("/")[0]
prefix = exec_prefix = _environment() or base_prefix
builtin_module_names = tuple(_imp.builtin_names())
stdlib_module_names = frozenset(_imp.standard_names())
