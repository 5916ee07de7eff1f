"""Records what CPython's table-driven codecs do: python3.14 tools/codecs/tables.py internal/algo/codec/tables

internal/algo/codec/tables.go describes the format.
"""

import codecs
import encodings
import encodings.aliases
import gzip
import importlib
import pkgutil
import sys
from pathlib import Path

# Each multi-byte encoding, with the one from which it is stored as a difference.
MULTIBYTE = {
    "shift_jis": "", "cp932": "shift_jis", "euc_jp": "", "gbk": "", "gb2312": "gbk", "gb18030": "gbk",
    "cp949": "", "euc_kr": "cp949", "big5": "", "cp950": "big5",
}


def decodings(name):
    codes = [bytes([first]) for first in range(256)]
    if name in MULTIBYTE:
        codes += [bytes([first, second]) for first in range(128, 256) for second in range(256)]
    if name == "euc_jp":
        codes += [bytes([0x8F, second, third]) for second in range(128, 256) for third in range(128, 256)]
    if name == "gb18030":
        codes += [bytes([a, b, c, d]) for a in range(0x81, 0x85) for b in b"0123456789" for c in range(0x81, 0xFF) for d in b"0123456789"]
    table = {}
    for code in codes:
        try:
            if len(text := code.decode(name)) == 1:
                table[int.from_bytes(code)] = ord(text)
        except UnicodeError:
            pass
    return table


def encodings_of(name):
    codes = {point: chr(point).encode(name, "ignore") for point in range(0x10000)}
    return {point: int.from_bytes(code) for point, code in codes.items() if 0 < len(code) <= 4}


def changes(old, new):
    """Return what turns one map into another: a count, the steps between keys, then those between values."""
    keys = sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    values = [new.get(key, -1) for key in keys]
    return [len(keys), *[b - a for column in (keys, values) for a, b in zip([0, *column], column)]]


def varints(numbers):
    out = bytearray()
    for number in numbers:
        number = number << 1 ^ number >> 63
        while number > 127:
            out.append(number & 127 | 128)
            number >>= 7
        out.append(number)
    return bytes(out)


def is_single_byte(name):
    try:
        return hasattr(importlib.import_module(f"encodings.{name}"), "decoding_table") and name != "iso8859_1"
    except ImportError:
        return False


folder = Path(sys.argv[1])
modules = [module.name for module in pkgutil.iter_modules(encodings.__path__)]
for name in [*filter(is_single_byte, modules), *MULTIBYTE]:
    base, table = MULTIBYTE.get(name, ""), decodings(name)
    inverse = {point: code for code, point in sorted(table.items())}
    numbers = changes(decodings(base) if base else {}, table) + changes(inverse, encodings_of(name))
    header = f"{codecs.lookup(name).name} {base}\n".encode()
    (folder / f"{name}.gz").write_bytes(gzip.compress(header + varints(numbers), mtime=0))
names = {name: [] for name in sorted({*filter(is_single_byte, modules), *encodings.aliases.aliases.values()})}
for alias, name in encodings.aliases.aliases.items():
    names[name].append(alias)
(folder / "names.txt").write_text("".join(" ".join([name, *aliases]) + "\n" for name, aliases in names.items()))
