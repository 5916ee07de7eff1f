"""Reads annotations as values, as source text, or with forward references for the names that are unknown.

Besides the public formats, an __annotate__ made by coil's compiler answers two private requests:
annotate(_SOURCE) gives each annotation's text, and annotate(_SINGLE, name) evaluates one annotation.
"""

import enum
import sys

import _typing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Format", "ForwardRef", "annotations_to_string", "call_annotate_function", "call_evaluate_function",
    "get_annotate_from_class_namespace", "get_annotations", "type_repr",
]

_SOURCE, _SINGLE = -1, -2


class Format(enum.IntEnum):
    VALUE = 1
    VALUE_WITH_FAKE_GLOBALS = 2
    FORWARDREF = 3
    STRING = 4


def _public(format: int) -> Format:
    if format == Format.VALUE_WITH_FAKE_GLOBALS:
        raise ValueError("The VALUE_WITH_FAKE_GLOBALS format is for internal use only")
    if format not in (1, 3, 4):
        raise ValueError(f"Unsupported format {format!r}")
    return Format(format)


def _globals_of(owner: Any) -> dict[str, Any]:
    if isinstance(owner, type):
        return getattr(sys.modules.get(owner.__module__), "__dict__", {})
    if isinstance(owner, type(sys)):
        return vars(owner)
    for _ in range(sys.getrecursionlimit()):
        if hasattr(owner, "__wrapped__"):
            owner = owner.__wrapped__
        elif hasattr(owner, "func") and hasattr(owner, "keywords"):
            owner = owner.func
        else:
            break
    return getattr(owner, "__globals__", {})


def _captured_by(function: Any) -> dict[str, Any]:
    """Return the variables of enclosing scopes, as they are now, that function can see."""
    names: dict[str, Any] = {}
    if getattr(function, "__closure__", None):
        for name, cell in zip(function.__code__.co_freevars, function.__closure__):
            try:
                names[name] = cell.cell_contents
            except ValueError:
                pass  # not bound yet
    return {**names, **names.get("__classdict__", {})}


class ForwardRef(_typing.Joinable):
    """An annotation that is kept as text until the names in it exist."""

    def __init__(self, arg: str, *, module: str | None = None, owner: object = None, is_class: bool = False) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__forward_arg__ = arg
        self.__forward_module__ = module
        self.__forward_is_class__ = is_class
        self.__owner__ = owner
        self._function: Any = None  # the annotate function whose scope the text was written in

    @property
    def __forward_code__(self) -> Any:
        text = self.__forward_arg__
        try:
            return compile(f"({text},)[0]" if text.startswith("*") else text, "<string>", "eval")
        except SyntaxError:
            raise SyntaxError(f"Forward reference must be an expression -- got {text!r}") from None

    def evaluate(
        self, *, globals: dict[str, Any] | None = None, locals: Any = None, type_params: Any = None,
        owner: object = None, format: int = Format.VALUE,
    ) -> Any:
        """Return the value of the text."""
        if format == Format.STRING:
            return self.__forward_arg__
        if format not in (Format.VALUE, Format.FORWARDREF):
            raise NotImplementedError(format)
        if owner is None:
            owner = self.__owner__
        if globals is None and self.__forward_module__ is not None:
            globals = getattr(sys.modules.get(self.__forward_module__), "__dict__", None)
        if globals is None:
            globals = _globals_of(owner if self._function is None else self._function)
        if type_params is None:
            type_params = getattr(owner, "__type_params__", ())
        if locals is None:
            locals = vars(owner) if isinstance(owner, type) else {}
        names = {**{param.__name__: param for param in type_params}, **_captured_by(self._function), **locals}
        if format == Format.VALUE:
            return eval(self.__forward_code__, globals, names)
        return self._evaluate_known(globals, names)

    def _evaluate(self, globalns: Any, localns: Any, type_params: Any = None, *, recursive_guard: object) -> Any:
        """The way to evaluate before Python 3.14, which packages still take."""
        from typing import evaluate_forward_ref

        return evaluate_forward_ref(self, globals=globalns, locals=localns, type_params=type_params)

    def _evaluate_known(self, globals: dict[str, Any], names: dict[str, Any]) -> Any:
        """Evaluate again and again, each time with a stand-in for the name that was missing."""
        code = self.__forward_code__
        stand_ins: list[Any] = []
        try:
            while True:
                try:
                    return eval(code, globals, names)
                except NameError as error:
                    if error.name is None or error.name in names:
                        return self
                    names[error.name] = _Unknown(error.name, self, stand_ins)
                except Exception:
                    return self
        finally:
            for stand_in in stand_ins:
                del stand_in._made
                stand_in.__class__ = ForwardRef

    def _key(self) -> tuple[object, ...]:
        return self.__forward_arg__, self.__forward_module__, self.__forward_is_class__, self.__owner__

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, ForwardRef) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        parts = [repr(self.__forward_arg__)]
        for label, value in zip(("module", "is_class", "owner"), self._key()[1:]):
            if value is not None and value is not False:
                parts.append(f"{label}={value!r}")
        return f"ForwardRef({', '.join(parts)})"


def _text(value: Any) -> str:
    if isinstance(value, ForwardRef):
        return value.__forward_arg__
    if isinstance(value, tuple):
        return ", ".join(map(_text, value))
    return value.__name__ if isinstance(value, type) else type_repr(value)


class _Unknown(ForwardRef):
    """Stands for a missing name during one evaluation: an operation on it gives a longer forward reference."""

    __iter__ = None

    def __init__(self, text: str, source: ForwardRef, made: list[Any]) -> None:
        self.__dict__.update(vars(source), __forward_arg__=text, _made=made)
        made.append(self)

    def _longer(self, text: str) -> _Unknown:
        return _Unknown(text, self, vars(self)["_made"])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._longer(f"{self.__forward_arg__}.{name}")

    def __getitem__(self, item: object) -> Any:
        return self._longer(f"{self.__forward_arg__}[{_text(item)}]")

    def __or__(self, other: object) -> Any:
        return self._longer(f"{self.__forward_arg__} | {_text(other)}")

    def __ror__(self, other: object) -> Any:
        return self._longer(f"{_text(other)} | {self.__forward_arg__}")


def type_repr(value: object) -> str:
    """Show a value as an annotation would spell it."""
    return repr(value) if isinstance(value, list) else _typing.type_repr(value)


def annotations_to_string(annotations: dict[str, Any]) -> dict[str, str]:
    return {name: value if isinstance(value, str) else type_repr(value) for name, value in annotations.items()}


def _source_of(function: Any) -> Any:
    """Return the text, or the dict of texts, that a compiler-made function evaluates; else None."""
    try:
        source = function(_SOURCE)
    except Exception:
        return None
    texts = source.values() if isinstance(source, dict) else (source,)
    return source if all(isinstance(text, str) for text in texts) else None


def _partly_known(text: str, function: Any, owner: object) -> Any:
    reference = ForwardRef(text, owner=owner, is_class=isinstance(owner, type))
    reference._function = function
    return reference.evaluate(format=Format.FORWARDREF)


def call_evaluate_function(evaluate: Any, format: int, *, owner: object = None) -> Any:
    """Call the evaluator of a type alias's value, or of a type parameter's bound, constraints or default."""
    if evaluate is None:
        return None
    try:
        return evaluate(_public(format))
    except NotImplementedError:
        if format == Format.VALUE:
            raise
    if format == Format.STRING:
        return _source_of(evaluate) or type_repr(evaluate(1))
    try:
        return evaluate(1)
    except Exception:
        if (text := _source_of(evaluate)) is None:
            raise
    return _partly_known(text, evaluate, owner)


def call_annotate_function(annotate: Any, format: int, *, owner: object = None) -> dict[str, Any]:
    """Call an __annotate__ function, in a format that it need not support itself."""
    try:
        return annotate(_public(format))
    except NotImplementedError:
        if format == Format.VALUE:
            raise
    if format == Format.STRING:
        return _source_of(annotate) or annotations_to_string(annotate(1))
    try:
        return annotate(1)
    except Exception:
        if (texts := _source_of(annotate)) is None:
            raise
    annotations = {}
    for name, text in texts.items():
        try:
            annotations[name] = annotate(_SINGLE, name)
        except Exception:
            annotations[name] = _partly_known(text, annotate, owner)
    return annotations


def get_annotate_from_class_namespace(obj: Any) -> Any:
    """Return the __annotate__ function of a class that is still being made, or None."""
    return obj.get("__annotate__") or obj.get("__annotate_func__")


def _read(obj: Any, format: Format) -> Any:
    annotate = getattr(obj, "__annotate__", None)
    if format != Format.STRING or annotate is None:
        try:
            annotations = getattr(obj, "__annotations__", None)
        except Exception:
            if format == Format.VALUE or annotate is None:
                raise
        else:
            if isinstance(annotations, dict) and format == Format.STRING:
                return annotations_to_string(annotations)
            if annotations is not None:
                return annotations
    return None if annotate is None else call_annotate_function(annotate, format, owner=obj)


def get_annotations(
    obj: Any, *, globals: dict[str, Any] | None = None, locals: Any = None, eval_str: bool = False,
    format: int = Format.VALUE,
) -> dict[str, Any]:
    """Return a new dict of the annotations of a function, class or module."""
    if eval_str and format != Format.VALUE:
        raise ValueError("eval_str=True is only supported with format=Format.VALUE")
    annotations = _read(obj, _public(format))
    if annotations is None:
        if not callable(obj):
            raise TypeError(f"{obj!r} does not have annotations")
        return {}
    if not isinstance(annotations, dict):
        raise ValueError(f"{obj!r}.__annotations__ is neither a dict nor None")
    annotations = dict(annotations)
    if eval_str:
        for name, value in annotations.items():
            if isinstance(value, str):
                annotations[name] = ForwardRef(value).evaluate(globals=globals, locals=locals, owner=obj)
    return annotations
