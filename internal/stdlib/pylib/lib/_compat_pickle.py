"""Python 2's names for globals, which pickles of protocols 0 to 2 use."""

import builtins

# Each table goes from Python 2's name to Python 3's. Those that are marked as shared apply in both directions.
_SHARED_MODULES = {
    "__builtin__": "builtins", "copy_reg": "copyreg", "Queue": "queue", "ConfigParser": "configparser",
    "repr": "reprlib", "thread": "_thread", "httplib": "http.client", "htmlentitydefs": "html.entities",
    "HTMLParser": "html.parser", "Cookie": "http.cookies", "cookielib": "http.cookiejar", "commands": "subprocess",
    "urlparse": "urllib.parse", "urllib2": "urllib.request", "_abcoll": "collections.abc",
}
_SHARED_NAMES = {
    ("__builtin__", "xrange"): ("builtins", "range"),
    ("__builtin__", "unichr"): ("builtins", "chr"),
    ("__builtin__", "unicode"): ("builtins", "str"),
    ("__builtin__", "long"): ("builtins", "int"),
    ("__builtin__", "reduce"): ("functools", "reduce"),
    ("__builtin__", "intern"): ("sys", "intern"),
    ("UserDict", "IterableUserDict"): ("collections", "UserDict"),
    **{(name, name): ("collections", name) for name in ("UserList", "UserString")},
    **{("itertools", f"i{name}"): ("builtins", name) for name in ("zip", "map", "filter")},
    **{("itertools", f"i{name}"): ("itertools", name) for name in ("filterfalse", "zip_longest")},
    **{("urllib2", name): ("urllib.error", name) for name in ("HTTPError", "URLError")},
    **{("urllib", name): ("urllib.parse", name) for name in "quote quote_plus unquote unquote_plus urlencode".split()},
}
_LATER_EXCEPTIONS = (
    "BaseExceptionGroup BlockingIOError EncodingWarning ExceptionGroup PythonFinalizationError RecursionError "
    "ResourceWarning StopAsyncIteration"
).split()

IMPORT_MAPPING = _SHARED_MODULES | {
    "cPickle": "pickle", "StringIO": "io", "cStringIO": "io", "_elementtree": "xml.etree.ElementTree",
    "UserDict": "collections", "UserList": "collections", "UserString": "collections",
}
NAME_MAPPING = _SHARED_NAMES | {
    ("__builtin__", "basestring"): ("builtins", "str"), ("exceptions", "StandardError"): ("builtins", "Exception"),
}
REVERSE_IMPORT_MAPPING = {new: old for old, new in _SHARED_MODULES.items()} | {
    "_bz2": "bz2", "_functools": "functools", "_pickle": "pickle",
}
REVERSE_NAME_MAPPING = {new: old for old, new in _SHARED_NAMES.items()}
REVERSE_NAME_MAPPING["_functools", "reduce"] = "__builtin__", "reduce"

for _name, _class in vars(builtins).items():
    if isinstance(_class, type) and issubclass(_class, BaseException) and _name not in _LATER_EXCEPTIONS:
        NAME_MAPPING["exceptions", _name] = "builtins", _name
        _old = next((base for base in (OSError, ImportError) if issubclass(_class, base)), _class)
        REVERSE_NAME_MAPPING["builtins", _name] = "exceptions", _old.__name__


def to_python2(module: str, name: str) -> tuple[str, str]:
    return REVERSE_NAME_MAPPING.get((module, name)) or (REVERSE_IMPORT_MAPPING.get(module, module), name)


def to_python3(module: str, name: str) -> tuple[str, str]:
    return NAME_MAPPING.get((module, name)) or (IMPORT_MAPPING.get(module, module), name)


def unescape(literal: bytes) -> bytes:
    """Read what is between the quotes of Python 2's str, in which \\u and \\N are no escapes."""
    pieces = literal.split(b"\\\\")
    for letter in b"u", b"U", b"N":
        pieces = [piece.replace(b"\\" + letter, b"\\\\" + letter) for piece in pieces]
    return b"\\\\".join(pieces).decode("unicode_escape").encode("latin-1")
