"""How this Python was built, and where it would install things. coil has no compiler settings and no headers."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "get_config_h_filename", "get_config_var", "get_config_vars", "get_default_scheme", "get_makefile_filename",
    "get_path", "get_path_names", "get_paths", "get_platform", "get_preferred_scheme", "get_python_version",
    "get_scheme_names", "is_python_build", "parse_config_h",
]


def _scheme(base: str, platbase: str, packages: str) -> dict[str, str]:
    return {
        "stdlib": "{installed_base}",
        "platstdlib": "{installed_base}",
        "purelib": f"{base}/{packages}",
        "platlib": f"{platbase}/{packages}",
        "include": "{installed_base}/include",
        "platinclude": "{installed_platbase}/include",
        "scripts": f"{base}/bin",
        "data": base,
    }


_PACKAGES = "lib/python{py_version_short}/site-packages"
_INSTALL_SCHEMES = {
    "posix_home": _scheme("{base}", "{base}", "lib/python"),
    "posix_prefix": _scheme("{base}", "{platbase}", _PACKAGES),
    "posix_user": _scheme("{userbase}", "{userbase}", _PACKAGES),
    "posix_venv": _scheme("{base}", "{platbase}", _PACKAGES),
    "venv": _scheme("{base}", "{platbase}", _PACKAGES),
}
_CONFIG_VARS: dict[str, Any] = {
    "prefix": sys.prefix,
    "exec_prefix": sys.exec_prefix,
    "base": sys.prefix,
    "platbase": sys.exec_prefix,
    "installed_base": sys.base_prefix,
    "installed_platbase": sys.base_exec_prefix,
    "userbase": os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local"),
    "platlibdir": "lib",
    "abiflags": "",
    "implementation": "coil",
    "implementation_lower": "coil",
    "py_version": "3.14.0",
    "py_version_short": "3.14",
    "py_version_nodot": "314",
    "VERSION": "3.14",
    "ABIFLAGS": "",
    "EXE": "",
    "Py_DEBUG": 0,
    "Py_GIL_DISABLED": 0,
    "SIZEOF_VOID_P": 8,
}


def get_config_vars(*args: str) -> Any:
    """Return the dict of all settings, or a list of the named ones."""
    return [_CONFIG_VARS.get(name) for name in args] if args else _CONFIG_VARS


def get_config_var(name: str) -> Any:
    """Return one setting, or None."""
    return _CONFIG_VARS.get(name)


def get_scheme_names() -> tuple[str, ...]:
    """Return the names of the layouts of an installation."""
    return tuple(_INSTALL_SCHEMES)


def get_preferred_scheme(key: str) -> str:
    """Return the layout for "prefix", "home" or "user"."""
    if key == "prefix" and sys.prefix != sys.base_prefix:
        return "venv"
    return {"prefix": "posix_prefix", "home": "posix_home", "user": "posix_user"}[key]


def get_default_scheme() -> str:
    """Return the layout of this installation."""
    return get_preferred_scheme("prefix")


def get_path_names() -> tuple[str, ...]:
    """Return the names of the folders in a layout."""
    return "stdlib", "platstdlib", "purelib", "platlib", "include", "scripts", "data"


def get_paths(scheme: str | None = None, vars: dict[str, Any] | None = None, expand: bool = True) -> dict[str, str]:
    """Return the folders of a layout. vars overrides the settings that they are made from."""
    templates = _INSTALL_SCHEMES[scheme or get_default_scheme()]
    if not expand:
        return templates
    settings = _CONFIG_VARS | (vars or {})
    return {name: os.path.normpath(template.format_map(settings)) for name, template in templates.items()}


def get_path(name: str, scheme: str | None = None, vars: dict[str, Any] | None = None, expand: bool = True) -> str:
    """Return one folder of a layout."""
    return get_paths(scheme, vars, expand)[name]


def get_python_version() -> str:
    """Return the version of the language, as "3.14"."""
    return _CONFIG_VARS["py_version_short"]


def get_platform() -> str:
    """Return the name of the platform, for which no binary package is built."""
    return sys.platform


def is_python_build() -> bool:
    """Return False: coil never runs from a tree of CPython's source."""
    return False


def get_config_h_filename() -> str:
    """Return where pyconfig.h would be."""
    return f"{get_path('platinclude')}/pyconfig.h"


def get_makefile_filename() -> str:
    """Return where the Makefile would be."""
    return f"{get_path('stdlib')}/config/Makefile"


def parse_config_h(fp: Any, vars: dict[str, Any] | None = None) -> dict[str, Any]:
    """Add the macros in a file such as pyconfig.h to a dict, and return it."""
    vars = {} if vars is None else vars
    for line in fp:
        match line.split(None, 2):
            case "#define", name, value:
                value = value.strip()
                vars[name] = int(value) if value.removeprefix("-").isdecimal() else value
            case "/*", "#undef", rest:
                vars[rest.split()[0]] = 0
    return vars
