"""Making specs, and making modules from them."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_imp: Any = __import__("_imp")
ModuleSpec = _imp.ModuleSpec
_ASK_THE_LOADER: Any = object()


def fspath(path: Any) -> Any:
    return path if isinstance(path, str) else __import__("os").fspath(path)


def _ask(loader: Any, method: str, name: str) -> Any:
    """Return what a loader says of a module, or None if it cannot say."""
    try:
        return getattr(loader, method)(name) if hasattr(loader, method) else None
    except ImportError:
        return None


def spec_from_loader(name: str, loader: Any, *, origin: str | None = None, is_package: bool | None = None) -> Any:
    """Return a spec with all that the loader can tell."""
    if origin is None and hasattr(loader, "get_filename"):
        locations = _ASK_THE_LOADER if is_package is None else [] if is_package else None
        return spec_from_file_location(name, loader=loader, submodule_search_locations=locations)
    if origin is None and loader is _imp.BuiltinImporter:
        origin = "built-in"
    if is_package is None:
        is_package = _ask(loader, "is_package", name)
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = _ASK_THE_LOADER
) -> Any:
    """Return the spec of the module in a file, or None if no loader is given and none suits its suffix."""
    if location is None:
        location = _ask(loader, "get_filename", name) or "<unknown>"
    else:
        location = _imp.absolute(fspath(location))
    if loader is None:
        if not location.endswith(".py"):
            return None
        loader = _imp.SourceFileLoader(name, location)
    spec = ModuleSpec(name, loader, origin=location)
    spec.has_location = True
    if submodule_search_locations is _ASK_THE_LOADER:
        submodule_search_locations = [] if _ask(loader, "is_package", name) else None
    if submodule_search_locations == []:
        submodule_search_locations.append(location.rpartition("/")[0])
    spec.submodule_search_locations = submodule_search_locations
    return spec


def describe(module: Any, spec: Any, *, replace: bool = False) -> None:
    """Give a module the attributes that follow from its spec. Unless told to, keep those that it has."""
    locations = spec.submodule_search_locations
    if spec.loader is None and locations is not None:
        from ._loaders import NamespaceLoader

        spec.loader = NamespaceLoader.__new__(NamespaceLoader)
        spec.loader._path = locations
        module.__file__ = None
    wanted = {"__name__": spec.name, "__package__": spec.parent, "__loader__": spec.loader, "__spec__": spec}
    if locations is not None:
        wanted["__path__"] = locations
    if spec.has_location:
        wanted["__file__"] = spec.origin
        if spec.cached is not None:
            wanted["__cached__"] = spec.cached
    for name, value in wanted.items():
        if replace or name == "__spec__" or getattr(module, name, None) is None:
            try:
                setattr(module, name, value)
            except AttributeError:
                pass


def module_from_spec(spec: Any) -> Any:
    """Return a new module for a spec. It has not been run."""
    module = None
    if hasattr(spec.loader, "create_module"):
        module = spec.loader.create_module(spec)
    elif hasattr(spec.loader, "exec_module"):
        raise ImportError("loaders that define exec_module() must also define create_module()")
    if module is None:
        module = type(sys)(spec.name)
    describe(module, spec)
    return module


def load_without_exec(spec: Any) -> Any:
    """Import a namespace package, or a module whose loader has only load_module."""
    if spec.loader is None:
        if spec.submodule_search_locations is None:
            raise ImportError("missing loader", name=spec.name)
        module = sys.modules[spec.name] = module_from_spec(spec)
        return module
    import warnings

    kind = spec.loader if isinstance(spec.loader, type) else type(spec.loader)
    warnings.warn(f"{kind.__qualname__}.exec_module() not found; falling back to load_module()", ImportWarning, 2)
    spec.loader.load_module(spec.name)
    module = sys.modules[spec.name]
    for name, value in ("__loader__", spec.loader), ("__package__", spec.parent), ("__spec__", spec):
        if hasattr(module, "__dict__") and getattr(module, name, None) is None:
            setattr(module, name, value)
    return module


def execute(spec: Any, module: Any) -> Any:
    """Run a module that is already in sys.modules."""
    if spec.loader is None and spec.submodule_search_locations is None:
        raise ImportError("missing loader", name=spec.name)
    describe(module, spec, replace=True)
    if not hasattr(spec.loader, "exec_module"):
        return load_without_exec(spec)
    spec.loader.exec_module(module)
    return sys.modules[spec.name]
