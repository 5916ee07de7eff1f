"""The steps of a class statement, as functions."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "types"


def new_class(
    name: str, bases: Any = (), kwds: dict[str, Any] | None = None, exec_body: Callable[[Any], object] | None = None
) -> Any:
    """Make a class as a class statement would; exec_body fills its namespace."""
    actual = resolve_bases(bases)
    metaclass, namespace, options = prepare_class(name, actual, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if actual is not bases:
        namespace["__orig_bases__"] = bases
    return metaclass(name, actual, namespace, **options)


def resolve_bases(bases: Any) -> Any:
    """Replace each base that has __mro_entries__ by its entries; return bases itself if none has."""
    actual: list[object] = []
    replaced = False
    for base in bases:
        if isinstance(base, type) or not hasattr(base, "__mro_entries__"):
            actual.append(base)
            continue
        entries = base.__mro_entries__(bases)
        if not isinstance(entries, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        actual += entries
        replaced = True
    return tuple(actual) if replaced else bases


def prepare_class(name: str, bases: Any = (), kwds: dict[str, Any] | None = None) -> tuple[Any, Any, dict[str, Any]]:
    """Return the metaclass, the namespace, and the keywords without `metaclass`."""
    options = dict(kwds or ())
    metaclass = options.pop("metaclass", type(bases[0]) if bases else type)
    if isinstance(metaclass, type):
        for candidate in map(type, bases):
            if issubclass(candidate, metaclass):
                metaclass = candidate
            elif not issubclass(metaclass, candidate):
                raise TypeError(
                    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass "
                    "of the metaclasses of all its bases"
                )
    prepare = getattr(metaclass, "__prepare__", None)
    return metaclass, {} if prepare is None else prepare(name, bases, **options), options


def get_original_bases(cls: type, /) -> tuple[Any, ...]:
    """Return the bases as written in the class statement."""
    if not isinstance(cls, type):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return vars(cls).get("__orig_bases__", cls.__bases__)


class DynamicClassAttribute:
    """A property that is missing when read from the class, so that the metaclass's __getattr__ answers."""

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: str | None = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel
        self._given_doc = doc
        self.__doc__ = doc or fget.__doc__
        self.__isabstractmethod__ = bool(getattr(fget, "__isabstractmethod__", False))

    def __get__(self, instance: object, ownerclass: type | None = None) -> Any:
        if instance is None:
            if not self.__isabstractmethod__:
                raise AttributeError
            return self
        if self.fget is None:
            raise AttributeError("unreadable attribute")
        return self.fget(instance)

    def __set__(self, instance: object, value: object) -> None:
        if self.fset is None:
            raise AttributeError("can't set attribute")
        self.fset(instance, value)

    def __delete__(self, instance: object) -> None:
        if self.fdel is None:
            raise AttributeError("can't delete attribute")
        self.fdel(instance)

    def getter(self, fget: Any) -> DynamicClassAttribute:
        return type(self)(fget, self.fset, self.fdel, self._given_doc)

    def setter(self, fset: Any) -> DynamicClassAttribute:
        return type(self)(self.fget, fset, self.fdel, self._given_doc)

    def deleter(self, fdel: Any) -> DynamicClassAttribute:
        return type(self)(self.fget, self.fset, fdel, self._given_doc)
