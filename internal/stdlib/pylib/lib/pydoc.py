"""Documentation of live objects, as text. There is no pager, browser or interactive session."""

import builtins
import inspect
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["help"]

_BOOKKEEPING = frozenset("""__author__ __builtins__ __cached__ __credits__ __date__ __doc__ __file__ __firstlineno__
    __loader__ __module__ __name__ __package__ __path__ __qualname__ __slots__ __spec__ __static_attributes__
    __version__ __annotate_func__ __annotations_cache__ __conditional_annotations__ __classdictcell__""".split())
_HEADINGS = {
    "method": "Methods", "class method": "Class methods", "static method": "Static methods",
    "readonly property": "Readonly properties", "data descriptor": "Data descriptors",
    "data": "Data and other attributes",
}
_LONGEST_VALUE = 70


class ErrorDuringImport(Exception):
    """A module exists, but importing it raised."""

    def __init__(self, filename: str, exc_info: Any) -> None:
        self.filename, self.value = filename, exc_info if isinstance(exc_info, BaseException) else exc_info[1]
        self.exc, self.tb = type(self.value), self.value.__traceback__

    def __str__(self) -> str:
        return f"problem in {self.filename} - {self.exc.__name__}: {self.value}"


def safeimport(path: str) -> Any:
    """Import a module, or return None if there is none of that name."""
    try:
        __import__(path)
    except Exception as error:
        if isinstance(error, ImportError) and error.name == path:
            return None
        raise ErrorDuringImport(path, error) from error
    return sys.modules[path]


def locate(path: str, forceload: int = 0) -> Any:
    """Return the object with a dotted name, importing what is needed, or None."""
    parts = [part for part in path.split(".") if part]
    found, depth = builtins, 0
    while depth < len(parts) and (module := safeimport(".".join(parts[:depth + 1]))) is not None:
        found, depth = module, depth + 1
    try:
        for part in parts[depth:]:
            found = getattr(found, part)
    except AttributeError:
        return None
    return found


def resolve(thing: Any, forceload: int = 0) -> tuple[Any, str | None]:
    """Return an object, given itself or by name, and its name."""
    if not isinstance(thing, str):
        name = getattr(thing, "__name__", None)
        return thing, name if isinstance(name, str) else None
    if (found := locate(thing)) is None:
        raise ImportError(f"No Python documentation found for {thing!r}.")
    return found, thing


def getdoc(object: Any) -> str:
    """Return an object's docstring, or else the comments above it. A class does not inherit one."""
    text = None if inspect.isclass(object) and not object.__doc__ else inspect.getdoc(object)
    return (text or inspect.getcomments(object) or "").rstrip()


def splitdoc(doc: str) -> tuple[str, str]:
    """Split a docstring into its summary line, if it has one, and the rest."""
    lines = doc.strip().split("\n")
    if len(lines) == 1 or not lines[1].strip():
        return lines[0], "\n".join(lines[2:])
    return "", "\n".join(lines)


def classname(object: type, modname: str | None) -> str:
    return object.__name__ if object.__module__ == modname else f"{object.__module__}.{object.__name__}"


def describe(thing: Any) -> str:
    """Say in a few words what an object is."""
    if inspect.ismodule(thing):
        kind = "package" if hasattr(thing, "__path__") else "module"
        return f"{'' if hasattr(thing, '__file__') else 'built-in '}{kind} {thing.__name__}"
    for test, kind in (
        (inspect.isbuiltin, "built-in function"), (inspect.isclass, "class"), (inspect.isfunction, "function"),
        (inspect.ismethod, "method"),
    ):
        if test(thing):
            return f"{kind} {thing.__name__}"
    return type(thing).__name__


def visiblename(name: str, all: Any = None, obj: Any = None) -> bool:
    """Say whether the documentation of obj should list a name."""
    if name.startswith("__") and name.endswith("__"):
        return name not in _BOOKKEEPING
    if name.startswith("_") and hasattr(obj, "_fields"):
        return True
    return not name.startswith("_") if all is None else name in all


def plain(text: str) -> str:
    """Remove the overstriking that makes text bold."""
    *struck, last = text.split("\b")
    return "".join([part[:-1] for part in struck]) + last


def _indent(text: str, margin: str = "    ") -> str:
    return "\n".join([(margin + line).rstrip() for line in text.split("\n")]) if text else ""


def _parameters(obj: Any) -> str | None:
    from annotationlib import Format

    try:
        signature = inspect.signature(obj, annotation_format=Format.STRING)
    except (TypeError, ValueError):
        text = getattr(obj, "__text_signature__", None)
        return text and text.replace("($", "(", 1)
    return signature.format(max_width=78 - len(getattr(obj, "__name__", "")), quote_annotation_strings=False)


def _kind(attribute: Any) -> str:
    if not inspect.isdatadescriptor(attribute.object):
        return attribute.kind
    is_readonly = isinstance(attribute.object, property) and attribute.object.fset is None
    return "readonly property" if is_readonly else "data descriptor"


class TextDoc:
    """Lays out the documentation of each kind of object."""

    def bold(self, text: str) -> str:
        return "".join([f"{char}\b{char}" for char in text])

    def section(self, title: str, contents: str) -> str:
        return f"{self.bold(title)}\n{_indent(contents).rstrip()}\n\n" if contents else ""

    def document(self, object: Any, name: str | None = None, *args: Any) -> str:
        for test, layout in (
            (inspect.ismodule, self.docmodule), (inspect.isclass, self.docclass), (inspect.isroutine, self.docroutine),
            (inspect.isdatadescriptor, self.docdata),
        ):
            if test(object):
                return layout(object, name)
        return self.docother(object, name)

    def docmodule(self, object: Any, name: str | None = None) -> str:
        summary, description = splitdoc(getdoc(object))
        exported = getattr(object, "__all__", None)
        groups: dict[str, list[str]] = {"CLASSES": [], "FUNCTIONS": [], "DATA": []}
        for key, value in inspect.getmembers(object):
            group = "CLASSES" if inspect.isclass(value) else "FUNCTIONS" if inspect.isroutine(value) else "DATA"
            is_imported = group != "DATA" and exported is None and (inspect.getmodule(value) or object) is not object
            if visiblename(key, exported, object) and not is_imported and not inspect.ismodule(value):
                groups[group].append(self.document(value, key))
        sections = {
            "NAME": object.__name__ + (summary and f" - {summary}"), "DESCRIPTION": description,
            **{title: "\n".join(entries) for title, entries in groups.items()},
            **{key.upper(): str(getattr(object, f"__{key}__", "")) for key in ("version", "date", "author", "credits")},
            "FILE": getattr(object, "__file__", None) or "(built-in)",
        }
        return "".join([self.section(title, text) for title, text in sections.items()])

    def docclass(self, object: Any, name: str | None = None) -> str:
        module, own_name = object.__module__, object.__name__
        renamed = name not in (None, own_name)
        title = f"{self.bold(str(name))} = class {own_name}" if renamed else f"class {self.bold(own_name)}"
        if object.__bases__:
            title += f"({', '.join([classname(base, module) for base in object.__bases__])})"
        parameters = _parameters(object)
        body = [f"{own_name}{parameters}\n"] if parameters not in (None, "()") else []
        body += [f"{text}\n"] if (text := getdoc(object)) else []
        if len(object.__mro__) > 2:
            order = "".join([f"    {classname(base, module)}\n" for base in object.__mro__])
            body.append(f"Method resolution order:\n{order}")
        attributes = [found for found in inspect.classify_class_attrs(object) if visiblename(found.name, obj=object)]
        rule: list[str] = []
        for home in object.__mro__[:-1] or object.__mro__:
            origin = "defined here" if home is object else f"inherited from {classname(home, module)}"
            for kind, heading in _HEADINGS.items():
                if chosen := [found for found in attributes if found.defining_class is home and _kind(found) == kind]:
                    body += [*rule, f"{heading} {origin}:\n", *[self.__member(object, found) for found in chosen]]
                    rule = ["-" * 70]
        return f"{title}\n" + (body and _indent("\n".join(body).rstrip(), " |  ") + "\n" or "")

    def __member(self, cls: type, attribute: Any) -> str:
        if attribute.kind.endswith("method"):
            return self.docroutine(getattr(cls, attribute.name, attribute.object), attribute.name)
        layout = self.docother if _kind(attribute) == "data" else self.docdata
        return layout(attribute.object, attribute.name).rstrip("\n") + "\n"

    def docroutine(self, object: Any, name: str | None = None) -> str:
        own_name = getattr(object, "__name__", name or "")
        title = self.bold(own_name) if name in (None, own_name) else f"{self.bold(str(name))} = {own_name}"
        parameters = _parameters(object) or "(...)"
        if own_name == "<lambda>":
            title, parameters = f"{self.bold(name or own_name)} lambda ", parameters[1:].removesuffix(")")
        is_async = inspect.iscoroutinefunction(object) or inspect.isasyncgenfunction(object)
        text = _indent(getdoc(object))
        return f"{'async ' * is_async}{title}{parameters}\n" + (text and text + "\n")

    def docdata(self, object: Any, name: str | None = None) -> str:
        return "".join([f"{part}\n" for part in (self.bold(name or ""), _indent(getdoc(object))) if part])

    def docother(self, object: Any, name: str | None = None) -> str:
        label, text = f"{name} = " if name else "", repr(object)
        if len(label + text) > _LONGEST_VALUE:
            text = text[:_LONGEST_VALUE - len(label)] + "..."
        return (f"{self.bold(name)} = " if name else "") + text


class _PlainTextDoc(TextDoc):
    def bold(self, text: str) -> str:
        return text


text, plaintext = TextDoc(), _PlainTextDoc()


def render_doc(
    thing: Any, title: str = "Python Library Documentation: %s", forceload: int = 0, renderer: Any = None
) -> str:
    """Return the documentation of an object, given itself or by name. An instance has that of its class."""
    obj, name = resolve(thing)
    subject, module = describe(obj), inspect.getmodule(obj)
    if name and "." in name:
        subject += f" in {name.rpartition('.')[0]}"
    elif module is not None and module is not obj:
        subject += f" in module {module.__name__}"
    if not any(test(obj) for test in (inspect.ismodule, inspect.isclass, inspect.isroutine, inspect.isdatadescriptor)):
        obj, name, subject = getattr(obj, "__origin__", type(obj)), None, subject + " object"
    return f"{title % subject}\n\n{(renderer or text).document(obj, name and name.rpartition('.')[2])}"


def pager(text: str, title: str = "") -> None:
    sys.stdout.write(plain(text))


plainpager = plain_pager = pager


def doc(thing: Any, title: str = "Python Library Documentation: %s", forceload: int = 0, output: Any = None) -> None:
    """Print the documentation of an object, or why there is none."""
    try:
        page = render_doc(thing, title, renderer=plaintext)
    except (ImportError, ErrorDuringImport) as error:
        page = f"{error}\n"
    (output or sys.stdout).write(page)


class Helper:
    """The builtin help."""

    def __init__(self, input: Any = None, output: Any = None) -> None:
        self._output = output

    def __call__(self, request: Any = "help") -> None:
        doc(request, "Help on %s:", output=self._output)
        print(file=self._output)

    help = __call__


help = Helper()

if __name__ == "__main__":
    for argument in sys.argv[1:] or ["pydoc"]:
        help(argument)
