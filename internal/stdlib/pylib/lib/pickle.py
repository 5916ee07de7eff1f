"""Turning objects into bytes, and back. Load only what you trust: a pickle can call any function."""

import sys
from _pickle import (
    PickleBuffer,
    PickleError,
    Pickler,
    PicklingError,
    Unpickler,
    UnpicklingError,
    dump,
    dumps,
    load,
    loads,
)
from copyreg import dispatch_table as dispatch_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

HIGHEST_PROTOCOL = DEFAULT_PROTOCOL = 5
format_version = "5.0"
compatible_formats = ["1.0", "1.1", "1.2", "1.3", "2.0", "3.0", "4.0", "5.0"]
bytes_types = bytes, bytearray

_OPCODES = dict(
    ADDITEMS=b"\x90", APPEND=b"a", APPENDS=b"e", BINBYTES=b"B", BINBYTES8=b"\x8e", BINFLOAT=b"G", BINGET=b"h",
    BININT=b"J", BININT1=b"K", BININT2=b"M", BINPERSID=b"Q", BINPUT=b"q", BINSTRING=b"T", BINUNICODE=b"X",
    BINUNICODE8=b"\x8d", BUILD=b"b", BYTEARRAY8=b"\x96", DICT=b"d", DUP=b"2", EMPTY_DICT=b"}", EMPTY_LIST=b"]",
    EMPTY_SET=b"\x8f", EMPTY_TUPLE=b")", EXT1=b"\x82", EXT2=b"\x83", EXT4=b"\x84", FALSE=b"I00\n", FLOAT=b"F",
    FRAME=b"\x95", FROZENSET=b"\x91", GET=b"g", GLOBAL=b"c", INST=b"i", INT=b"I", LIST=b"l", LONG=b"L",
    LONG1=b"\x8a", LONG4=b"\x8b", LONG_BINGET=b"j", LONG_BINPUT=b"r", MARK=b"(", MEMOIZE=b"\x94", NEWFALSE=b"\x89",
    NEWOBJ=b"\x81", NEWOBJ_EX=b"\x92", NEWTRUE=b"\x88", NEXT_BUFFER=b"\x97", NONE=b"N", OBJ=b"o", PERSID=b"P",
    POP=b"0", POP_MARK=b"1", PROTO=b"\x80", PUT=b"p", READONLY_BUFFER=b"\x98", REDUCE=b"R", SETITEM=b"s",
    SETITEMS=b"u", SHORT_BINBYTES=b"C", SHORT_BINSTRING=b"U", SHORT_BINUNICODE=b"\x8c", STACK_GLOBAL=b"\x93",
    STOP=b".", STRING=b"S", TRUE=b"I01\n", TUPLE=b"t", TUPLE1=b"\x85", TUPLE2=b"\x86", TUPLE3=b"\x87", UNICODE=b"V",
)
globals().update(_OPCODES)

__all__ = [
    "DEFAULT_PROTOCOL", "HIGHEST_PROTOCOL", "PickleBuffer", "PickleError", "Pickler", "PicklingError", "Unpickler",
    "UnpicklingError", "dump", "dumps", "load", "loads", *_OPCODES,
]


def _getattribute(obj: Any, dotted_path: Iterable[str]) -> Any:
    for name in dotted_path:
        obj = getattr(obj, name)
    return obj


def whichmodule(obj: object, name: str) -> str:
    """Return the name of a module that has obj under the dotted name."""
    if (home := getattr(obj, "__module__", None)) is not None:
        return home
    for home, module in list(sys.modules.items()):
        try:
            if home != "__main__" and module is not None and _getattribute(module, name.split(".")) is obj:
                return home
        except AttributeError:
            pass
    return "__main__"


def encode_long(x: int) -> bytes:
    return x.to_bytes(max(x, ~x).bit_length() // 8 + 1, "little", signed=True) if x else b""


def decode_long(data: bytes) -> int:
    return int.from_bytes(data, "little", signed=True)
