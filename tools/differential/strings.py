"""Print one line for each of many seeded cases of str, bytes, formatting, codecs and streams.

    diff <(python3.14 tools/differential/strings.py) <(coil run tools/differential/strings.py)

The arguments are the number of cases (20000) and the seed (1).
"""

import io
import sys
from collections.abc import Callable, Sequence
from typing import Any

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 20000
state = int(sys.argv[2]) if len(sys.argv) > 2 else 1

PLAIN = "aabbAB  \t\n\r,-+0159_'\"\\\x0b\x1c"
WIDE = PLAIN + "éÉßǅΣσİﬁ٣²½中\x85\xa0\u2028\u0301\ud800\udc80🐍"
ENCODINGS = (
    "utf-8 utf-8 utf-8-sig ascii latin-1 cp1252 cp1251 cp437 iso8859-7 koi8-r mac-roman "
    "utf-16 utf-16-be utf-32 utf-32-le unicode_escape raw_unicode_escape"
).split()
HANDLERS = "strict strict ignore replace backslashreplace surrogateescape surrogatepass".split()
VALUES = [0, 7, -42, 255, 10**20, True, None, 0.0, -1.5, 1e16, 123.456, float("inf"), "", "x", "é🐍z", b"ab", (1,), [2]]


def below(n: int) -> int:
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return (state >> 33) % n


def pick(items: Sequence[Any]) -> Any:
    return items[below(len(items))]


def run_of(items: Sequence[str], most: int) -> str:
    return "".join([pick(items) for _ in range(below(most + 1))])


def text(most: int = 12) -> str:
    return run_of(pick([PLAIN, WIDE, "ab "]), most)


def data(most: int = 12) -> bytes:
    return run_of(pick([PLAIN, PLAIN + "\x85\xa0\xe9\xff", "ab "]), most).encode("latin-1")


def bound() -> int | None:
    return None if below(5) == 0 else below(24) - 8


# The letters stand for arguments: Short operand, One item, Bound, Number, Tuple of operands, List of operands.
SIGNATURES = {
    "find rfind index rindex count": "SBB",
    "startswith endswith": "TBB",
    "split rsplit": "SN",
    "strip lstrip rstrip partition rpartition removeprefix removesuffix __contains__": "S",
    "replace": "SSN",
    "center ljust rjust": "NO",
    "zfill expandtabs splitlines __getitem__": "N",
    "join": "L",
    "lower upper title capitalize swapcase __repr__": "",
    "isalpha isalnum isdigit isspace islower isupper istitle isascii": "",
}
METHODS = [(name, letters) for names, letters in SIGNATURES.items() for name in names.split()]
STR_METHODS = METHODS + [(name, "") for name in "casefold isdecimal isnumeric isidentifier isprintable".split()]
Case = tuple[object, Callable[[], object]]


def method_case() -> Case:
    make: Any = pick([text, text, data])
    subject = make() if make is text else pick([bytes, bytearray])(make())
    name, letters = pick(STR_METHODS if make is text else METHODS)
    makers = {
        "S": lambda: make(2),
        "O": lambda: make(3)[:1],
        "B": bound,
        "N": lambda: below(18) - 2,
        "T": lambda: pick([make(2), (make(2), make(1))]),
        "L": lambda: [make(3) for _ in range(below(4))],
    }
    args = [makers[letter]() for letter in letters]
    if below(2):
        del args[2 if name == "replace" else 0 if name in ("split", "strip") and below(2) else 1 :]
    if args and below(10) == 0:
        args[below(len(args))] = pick([None, None, 97, 1.5, "a", b"a"])
    return (subject, name, args), lambda: getattr(subject, name)(*args)


def slice_case() -> Case:
    subject = pick([text(40), data(), bytearray(data())])
    key = slice(bound(), bound(), pick([None, None, 1, -1, 2, -3]))
    other = data(4)

    def change() -> object:
        if isinstance(subject, bytearray):
            part = memoryview(subject)[key].tobytes()
            subject[key] = other
            return part, subject
        return subject[key], subject * 2

    return (repr(subject), key, other), change


def percent_case() -> Case:
    def directive() -> str:
        width, precision = pick(["", "", "5", "12", "*"]), pick(["", "", ".", ".2", ".7"])
        return pick(["", "é ", "%%"]) + "%" + run_of("-+ #0", 2) + width + precision + pick("ssraddixXoeEfFgGcby")

    template: Any = directive()
    args: Any = ((below(20) - 8,) if "*" in template else ()) + (pick(VALUES),)
    if below(6) == 0:
        template = run_of(["%", "%", "(k)", "(", "s", "d", "5", "l", " "], 6)
        args = pick([{"k": 3}, (1, 2), (), 4, [5]])
    if below(4) == 0:
        template = template.encode()
    return (template, args), lambda: template % args


def format_case() -> Case:
    spec = pick(["", "", "<", "^", "é>", "*="]) + pick(["", "", "", "+", "#", "0"]) + pick(["", "6", "{1}"])
    spec += pick(["", "", "", ",", ".2"]) + pick(["", "", "s", "d", "f", "x"])
    template = "{" + pick(["0", "0", "k", "m[a]", "m[1].real"]) + pick(["", "", "!r", "!s", "!a"]) + ":" + spec + "}"
    if below(3) == 0:
        template = run_of(["{", "}", "{}", "{", "}", "0", "1", "k", "m", ":", "!", "r", "[", "]", ".", "é"], 7)
    value = pick(VALUES)
    return (template, value), lambda: template.format(value, 9, k=value, m={"a": value, 1: 2})


def codec_case() -> Case:
    encoding, handler = pick(ENCODINGS), pick(HANDLERS)
    if below(2):
        source, handler = text(6), pick([handler, handler, "xmlcharrefreplace", "namereplace"])
        return (source, encoding, handler), lambda: source.encode(encoding, handler)
    pieces = list("a\0\0\x80\x81\xa0\xbf\xc3\xd8\xdc\xe2\xed\xf0\xff") + ["\xff\xfe", "\xef\xbb\xbf"]
    if "escape" in encoding:
        pieces = ["\\\\", "\\n", "\\x4", "\\u00e", "\\U0001f40", "\\N{DASH", "\\N{SNAKE}", "\\1", "1", "z", "\xe9"]
    raw = run_of(pieces, 6).encode("latin-1")
    return (raw, encoding, handler), lambda: raw.decode(encoding, handler)


def stream_case() -> Case:
    kind, newline = pick(["string", "bytes", "wrapper"]), pick([None, "", "\n", "\r", "\r\n"])
    start, encoding = run_of("aé🐍\r\n\n", 12), pick(["utf-8", "utf-16", "utf-8-sig"])
    names = ["read", "readline", "readlines"] + ([] if kind == "wrapper" else ["seek", "truncate", "write", "write"])
    steps: list[tuple[str, Any]] = []
    for name in [pick(names) for _ in range(5)]:
        written = run_of("xü\r\n", 4)
        steps.append((name, below(12) - 1 if name != "write" else written.encode() if kind == "bytes" else written))

    def play() -> object:
        if kind == "wrapper":
            wrapper = io.TextIOWrapper(io.BytesIO(), encoding, newline=newline)
            wrapper.write(start)
            wrapper.seek(0)
            return [getattr(wrapper, name)(arg) for name, arg in steps]
        stream = io.StringIO(start, newline) if kind == "string" else io.BytesIO(start.encode())
        return [(getattr(stream, name)(arg), stream.tell()) for name, arg in steps], stream.getvalue()

    return (kind, newline, start, encoding, steps), play


KINDS = [method_case] * 4 + [percent_case, format_case] * 2 + [slice_case, codec_case, stream_case]

for _ in range(COUNT):
    description, action = pick(KINDS)()
    try:
        outcome = ascii(action())
    except Exception as error:
        outcome = f"{type(error).__name__}: {str(error)!a}"
    print(ascii(description), "->", outcome)
