"""Prints what csv, tomllib, struct and binascii do with seeded random input: formats.py [COUNT [SEED]]."""

import base64
import binascii
import csv
import io
import struct
import sys
import tomllib

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
state = int(sys.argv[2]) if len(sys.argv) > 2 else 1

CSV_PIECES = [*'ab1 ,,;""\\\n\né', "\r\n", "\r"]
CSV_OPTIONS = {
    "delimiter": [";", " ", "é"],
    "quotechar": [None, "a"],
    "escapechar": ["\\"],
    "doublequote": [False],
    "skipinitialspace": [True],
    "strict": [True],
    "quoting": [1, 2, 3, 4, 5],
}
TOML_KEYS = ["a", "b", "a.b", "b.a", "a.b.c", '"a"', "c . 'd'"]
TOML_VALUES = [
    "1", "-1_0", "0x1F", "1.5e3", "nan", "true", '"x\\n\\u00e9"', "'y'", '"""\nz\\\n """', "'''w''''", "[]",
    "[1, # c\n{a = 2},]", "{}", "{a.b = 1, a.c = [2]}", "2024-02-29", "01:02:03.45", "2024-01-02 03:04:05+06:07",
]  # fmt: skip
NUMBERS = [0, 1, -1, 127, 128, 255, 256, -32768, 65535, 2**31, 2**32 - 1, 2**63, -(2**63)]


def below(n: int) -> int:
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return (state >> 8) % n


def pick(choices: "str | list") -> object:
    return choices[below(len(choices))]


def text(pieces: "str | list[str]", most: int) -> str:
    return "".join(pick(pieces) for _ in range(below(most + 1)))


def dialect() -> dict[str, object]:
    return {name: pick(choices) for name, choices in CSV_OPTIONS.items() if below(4) == 0}


def read_csv(document: str, options: dict) -> object:
    return list(csv.reader(io.StringIO(document, newline=""), **options))


def write_csv(row: list, options: dict) -> object:
    file = io.StringIO(newline="")
    csv.writer(file, **options).writerow(row)
    return file.getvalue()


def toml() -> str:
    forms = ["[{}]", "[[{}]]", "{} = {}", "{} = {}"]
    document = "\n".join(pick(forms).format(pick(TOML_KEYS), pick(TOML_VALUES)) for _ in range(1 + below(4)))
    at = below(len(document))
    return document if below(2) else document[:at] + text("[]{}\"'\\=.,#_ \n0e-:", 1) + document[at + below(2) :]


def repack(code: str, number: float) -> object:
    data = struct.pack(code, number)
    return data, struct.unpack(code, data)


def case() -> tuple:
    kind = below(10)
    if kind < 2:
        return read_csv, text(CSV_PIECES, 12), dialect()
    if kind == 2:
        return write_csv, [pick([None, 1.5, text(CSV_PIECES, 3), text(CSV_PIECES, 3)]) for _ in range(below(4))], dialect()
    if kind < 6:
        return tomllib.loads, toml()
    if kind == 6 and below(2):
        return repack, pick("@<>") + pick(["", "x"]) + pick("bBhHiIlLqQ?"), pick(NUMBERS)
    if kind == 6:
        return repack, pick("<>") + pick("efd"), (below(8191) - 4095) * 2.0 ** (below(50) - 40)
    if kind == 7:
        return base64.b64decode, text("abCD+==\n$", 9), None, below(2) == 0
    if kind == 8:
        return pick([binascii.a2b_qp, binascii.a2b_uu, base64.a85decode, base64.b85decode]), text("!#aF0z==_ \r\n", 9)
    data = text([*"a.=_ \t\né", "\r\n", "x" * 36], 9).encode()
    return binascii.b2a_qp, data, below(2), below(2), below(2)


for _ in range(COUNT):
    function, *args = case()
    try:
        print(ascii((args, function(*args))))
    except Exception as fault:
        print(ascii((args, type(fault).__name__, str(fault))))
