"""Abstract base classes."""

from _types import _class_table, _enter_class, _trust_answers, set_match_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A class table is a dict that does not keep its keys alive. This one has the classes that remember any answers.
# A registration can turn any "no" to "yes", so it empties those.
_asked: dict[Any, None] = _class_table()
_registrations = 0


def abstractmethod(funcobj: Any) -> Any:
    """Mark a method that a subclass must override before it can be instantiated."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    __isabstractmethod__ = True


def get_cache_token() -> int:
    """Return a value that changes whenever a virtual subclass is registered."""
    return _registrations


def _abstract_names(cls: type) -> frozenset[str]:
    names = [name for name, value in cls.__dict__.items() if getattr(value, "__isabstractmethod__", False)]
    for base in cls.__bases__:
        for name in getattr(base, "__abstractmethods__", ()):
            if getattr(getattr(cls, name, None), "__isabstractmethod__", False):
                names.append(name)
    return frozenset(names)


def update_abstractmethods(cls: Any) -> Any:
    """Work out again which methods are abstract, after a class has been changed."""
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _abstract_names(cls)
    return cls


def _derives(subclass: type, cls: Any) -> bool:
    verdict = cls.__subclasshook__(subclass)
    if verdict is not NotImplemented:
        if type(verdict) is not bool:
            raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
        return verdict
    if cls in subclass.__mro__:
        return True
    for other in [*cls._abc_virtual, *cls.__subclasses__()]:
        if issubclass(subclass, other):
            return True
    return False


class ABCMeta(type):
    """The metaclass of abstract base classes."""

    __abstractmethods__: frozenset[str]
    _abc_answers: dict[type, bool]
    _abc_virtual: dict[type, None]

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        # The tables go in first, because __init_subclass__ may already ask about the class.
        namespace = {**namespace, "_abc_answers": _class_table(), "_abc_virtual": _class_table()}
        cls = super().__new__(mcls, name, bases, namespace, **kwargs)
        cls.__abstractmethods__ = _abstract_names(cls)
        return cls

    def register(cls: Any, subclass: Any) -> Any:
        """Make subclass a virtual subclass, and return it."""
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if issubclass(subclass, cls):
            return subclass
        if issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        _enter_class(cls._abc_virtual, subclass)
        _registrations += 1
        while _asked:
            _asked.popitem()[0]._abc_answers.clear()
        if kind := getattr(cls, "_abc_match_kind", None):
            set_match_kind(subclass, kind)
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        claimed = instance.__class__
        answer = cls._abc_answers.get(claimed)
        if answer is None:
            answer = type(cls).__subclasscheck__(cls, claimed)
        if answer or claimed is type(instance):
            return answer
        return type(cls).__subclasscheck__(cls, type(instance))

    def __subclasscheck__(cls, subclass: type) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        answers = cls._abc_answers
        answer = answers.get(subclass)
        if answer is None:
            answer = _derives(subclass, cls)
            if not answers:
                _enter_class(_asked, cls)
            answers[subclass] = answer
        return answer


_trust_answers(ABCMeta.__instancecheck__)


class ABC(metaclass=ABCMeta):
    """Inherit from this to make an abstract base class."""

    __slots__ = ()
