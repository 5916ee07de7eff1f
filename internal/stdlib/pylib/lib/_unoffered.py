"""Makes the modules for what a sandbox never offers. Packages import them without using them, so they can be
imported, and their classes named and subclassed; any use is an error."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class NotOfferedError(OSError, NotImplementedError):
    """Both, since code that can do without a facility of the system catches one or the other."""

    __module__ = "builtins"


def refusal(module: str, name: str, facility: str) -> Any:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise NotOfferedError(f"coil does not offer {facility}, so {module}.{name} cannot be used")

    refuse.__module__, refuse.__name__, refuse.__qualname__ = module, name, name
    refuse.__doc__ = f"Not offered: coil has no {facility}."
    return refuse


def refused_class(module: str, name: str, facility: str, base: type = object) -> Any:
    import _lazy

    refuse = refusal(module, name, facility)
    members = {"__module__": module, "__doc__": refuse.__doc__, "__class_getitem__": _lazy.class_getitem}
    return type(name, (base,), {**members, "__new__": refuse})


def declare(
    namespace: dict[str, Any], facility: str, *, functions: str = "", classes: str = "", errors: str = "",
    constants: str = "",
) -> None:
    """Fill a module. Names are separated by spaces; a class is `Name` or `Name:Base`, a constant `NAME=integer`."""
    module = namespace["__name__"]
    namespace["__unoffered__"] = facility  # `coil check` reports the import of a module that has this
    for name in functions.split():
        namespace[name] = refusal(module, name, facility)
    for name, _, base in [entry.partition(":") for entry in classes.split()]:
        namespace[name] = refused_class(module, name, facility, namespace[base] if base else object)
    for name, _, base in [entry.partition(":") for entry in errors.split()]:
        bases = [namespace.get(each) or getattr(__import__("builtins"), each) for each in base.split(",") if each]
        namespace[name] = type(name, tuple(bases) or (Exception,), {"__module__": module})
    for name, _, value in [entry.partition("=") for entry in constants.split()]:
        namespace[name] = int(value, 0)


def declare_enum(namespace: dict[str, Any], name: str, members: str) -> None:
    """Add an IntEnum, given as `NAME=integer ...`, and its members."""
    from enum import IntEnum

    pairs = [(key, int(value, 0)) for key, _, value in [entry.partition("=") for entry in members.split()]]
    make: Any = IntEnum
    namespace[name] = make(name, pairs, module=namespace["__name__"])
    namespace.update(namespace[name].__members__)


class Refuser:
    """An object any of whose public attributes would be a use."""

    def __init__(self, module: str, name: str, facility: str) -> None:
        self._refuse = refusal(module, name, facility)

    def __getattr__(self, name: str) -> Any:
        return object.__getattribute__(self, name) if name.startswith("_") else self._refuse()
