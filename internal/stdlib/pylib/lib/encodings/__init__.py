"""The standard encodings. Most are native, and their modules are made when they are imported."""

import codecs
import sys

from . import aliases as aliases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class CodecRegistryError(LookupError, SystemError):
    """A codec's module is faulty."""


def normalize_encoding(encoding: str | bytes) -> str:
    text = encoding if isinstance(encoding, str) else encoding.decode("ascii")
    return codecs._normalize("".join([c for c in text if c.isascii() or not c.isalnum()]))  # type: ignore[attr-defined]


def search_function(encoding: str) -> Any:
    return codecs._search_own(normalize_encoding(encoding))  # type: ignore[attr-defined]


def _members(info: Any) -> dict[str, Any]:
    """Return what the module of an encoding has."""
    functions = {"encode": staticmethod(info.encode), "decode": staticmethod(info.decode)}
    return {
        "encode": info.encode,
        "decode": info.decode,
        "getregentry": lambda: info,
        "Codec": type("Codec", (codecs.Codec,), functions),
        "IncrementalEncoder": info.incrementalencoder,
        "IncrementalDecoder": info.incrementaldecoder,
        "StreamReader": info.streamreader,
        "StreamWriter": info.streamwriter,
    }


def __getattr__(name: str) -> Any:
    # Programs name submodules that, on CPython, looking an encoding up happened to load.
    if not name.startswith("_") and _Importer().find_spec(f"encodings.{name}"):
        return __import__(f"encodings.{name}", fromlist=["getregentry"])
    raise AttributeError(f"module 'encodings' has no attribute {name!r}")


class _Importer:
    """Stands last in sys.meta_path, and supplies a module for each encoding that has no file."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        package, _, encoding = name.partition(".")
        try:
            if package != __name__ or encoding in aliases.aliases or not search_function(encoding):
                return None
        except LookupError:
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        vars(module).update(_members(codecs.lookup(module.__name__.partition(".")[2])))


sys.meta_path.append(_Importer())
