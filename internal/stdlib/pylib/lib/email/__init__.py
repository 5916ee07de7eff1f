"""Parse, build and write mail messages and other MIME documents."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MODULES = (
    "base64mime charset encoders errors feedparser generator header iterators message mime parser quoprimime utils"
).split()
__all__ = [
    "message_from_binary_file", "message_from_bytes", "message_from_file", "message_from_string", *_MODULES,
]


def __getattr__(name: str) -> Any:
    # Programs name submodules that, on CPython, some other import happened to load.
    if name in _MODULES or name in ("contentmanager", "headerregistry", "policy"):
        return __import__(f"email.{name}", fromlist=["__name__"])
    raise AttributeError(f"module 'email' has no attribute {name!r}")


def message_from_string(s: str, *args: Any, **kws: Any) -> Any:
    return __getattr__("parser").Parser(*args, **kws).parsestr(s)


def message_from_bytes(s: bytes, *args: Any, **kws: Any) -> Any:
    return __getattr__("parser").BytesParser(*args, **kws).parsebytes(s)


def message_from_file(fp: Any, *args: Any, **kws: Any) -> Any:
    return __getattr__("parser").Parser(*args, **kws).parse(fp)


def message_from_binary_file(fp: Any, *args: Any, **kws: Any) -> Any:
    return __getattr__("parser").BytesParser(*args, **kws).parse(fp)
