"""The private names of CPython's importlib that packages rely on, for files."""

from ._loaders import FileLoader, SourceLoader, _NamespacePath  # noqa: F401
from .machinery import *  # noqa: F403
from .util import MAGIC_NUMBER, cache_from_source, decode_source, spec_from_file_location  # noqa: F401
