"""Running a module or a file as a script."""

import sys
from importlib import import_module
from importlib._finders import finder_for
from importlib._specs import _imp, fspath
from importlib.util import find_spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["run_module", "run_path"]


class _CannotRun(ImportError):
    """A module that was to be run is missing. The command reports it without a traceback."""


def _locate(name: str, error: type[ImportError] = ImportError) -> tuple[Any, Any]:
    """Return the spec and code of a module, or of a package's __main__."""
    if name.startswith("."):
        raise error("Relative module names not supported")
    if package := name.rpartition(".")[0]:
        try:
            import_module(package)
        except ImportError as failure:
            if failure.name is None or not f"{package}.".startswith(f"{failure.name}."):
                raise
        if name in sys.modules and not hasattr(sys.modules[name], "__path__"):
            message = f"{name!r} found in sys.modules after import of package {package!r}, but prior to execution of "
            message += f"{name!r}; this may result in unpredictable behaviour"
            __import__("warnings").warn(message, RuntimeWarning)
    try:
        spec: Any = find_spec(name)
    except (ImportError, AttributeError, TypeError, ValueError) as failure:
        message = f"Error while finding module specification for {name!r} ({type(failure).__name__}: {failure})"
        if name.endswith(".py"):
            message += f". Try using '{name[:-3]}' instead of '{name}' as the module name."
        raise error(message) from failure
    if spec is None:
        raise error(f"No module named {name}", name=name)
    if spec.submodule_search_locations is not None:
        if name.rpartition(".")[2] == "__main__":
            raise error("Cannot use package as __main__ module")
        import_module(name)
        if find_spec(f"{name}.__main__") is None:
            raise error(f"No module named {name}.__main__; {name!r} is a package and cannot be directly executed")
        return _locate(f"{name}.__main__", error)
    if (code := spec.loader.get_code(name)) is None:
        raise error(f"No code object available for {name}")
    return spec, code


def _locate_main(path: str, error: type[ImportError] = ImportError) -> tuple[Any, Any]:
    """Return the spec and code of the __main__ in a folder or zip file."""
    finder = finder_for(path)
    spec = finder and finder.find_spec("__main__")
    if spec is None or spec.submodule_search_locations is not None:
        raise error(f"can't find '__main__' module in {path!r}", name="__main__")
    return spec, spec.loader.get_code("__main__")


def _prepare(namespace: dict[str, Any], name: str, spec: Any, file: str | None = None) -> dict[str, Any]:
    namespace.update(
        __name__=name,
        __file__=spec.origin if spec else file,
        __cached__=spec and spec.cached,
        __doc__=None,
        __loader__=spec and spec.loader,
        __package__=spec.parent if spec else name.rpartition(".")[0],
        __spec__=spec,
    )
    return namespace


def _run_as_module(code: Any, given: Any, name: str, spec: Any, argument: str) -> dict[str, Any]:
    """Run code in a module that stands in sys.modules meanwhile, with argument as sys.argv[0]."""
    module = type(sys)(name)
    vars(module).update(given or ())
    hidden = {name: sys.modules[name]} if name in sys.modules else {}
    sys.modules[name], first = module, sys.argv[:1]
    sys.argv[:1] = [argument]
    try:
        exec(code, _prepare(vars(module), name, spec, argument))
    finally:
        sys.argv[:1] = first
        sys.modules.pop(name, None)
        sys.modules.update(hidden)
    return vars(module).copy()


def run_module(
    mod_name: str, init_globals: dict[str, Any] | None = None, run_name: str | None = None, alter_sys: bool = False
) -> dict[str, Any]:
    """Run a module without importing it, and return its globals."""
    spec, code = _locate(mod_name)
    name = spec.name if run_name is None else run_name
    if alter_sys:
        return _run_as_module(code, init_globals, name, spec, spec.origin)
    exec(code, namespace := _prepare(dict(init_globals or ()), name, spec))
    return namespace


def run_path(path_name: Any, init_globals: dict[str, Any] | None = None, run_name: str | None = None) -> dict[str, Any]:
    """Run a script, or the __main__ of a folder or zip file, and return its globals."""
    path, name = fspath(path_name), "<run_path>" if run_name is None else run_name
    if finder_for(path) is None:
        code = compile(_imp.SourceFileLoader(name, path).get_data(path), path, "exec", dont_inherit=True)
        return _run_as_module(code, init_globals, name, None, path)
    sys.path.insert(0, path)
    try:
        spec, code = _locate_main(path)
        return _run_as_module(code, init_globals, name, spec, path)
    finally:
        if path in sys.path:
            sys.path.remove(path)


def _run_module_as_main(mod_name: str, alter_argv: bool = True) -> dict[str, Any]:
    """Run a module in __main__, for the command. The name __main__ means the one in sys.path[0]."""
    try:
        if mod_name == "__main__":
            spec, code = _locate_main(sys.path[0], _CannotRun)
        else:
            spec, code = _locate(mod_name, _CannotRun)
    except _CannotRun as error:
        sys.exit(f"coil: {error}")
    if alter_argv:
        sys.argv[0] = spec.origin
    exec(code, namespace := _prepare(vars(sys.modules["__main__"]), "__main__", spec))
    return namespace
