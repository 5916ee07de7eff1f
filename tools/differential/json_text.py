"""Prints what json does with seeded random values and documents, one line a case: json_text.py [COUNT [SEED]]."""

import json
import sys

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
state = int(sys.argv[2]) if len(sys.argv) > 2 else 1

CHARS = 'aabc "\\/\n\t\b\x00\x1f\x7f\x80é\u2028\uffff😀\ud83d\ude00'
JUNK = list('[]{}",:\\ \n\t-+.eE019u\x01é') + r"\u \ud83d \ude00 null true NaN -Infinity 1e999 -0 \/".split()
FLOATS = [0.0, -0.0, 1e16, 1e-7, 1e22, 5e-324, 1.7976931348623157e308, float("inf"), float("-inf"), float("nan")]
ENCODER_OPTIONS = {
    "skipkeys": [True],
    "ensure_ascii": [False],
    "check_circular": [False],
    "allow_nan": [False],
    "sort_keys": [True],
    "indent": [0, 2, -1, "\t", "é"],
    "separators": [(",", ":"), (" , ", " : ")],
    "default": [repr, lambda o: [type(o).__name__]],
    "cls": [json.JSONEncoder],
}
DECODER_OPTIONS = {
    "object_hook": [sorted],
    "object_pairs_hook": [tuple],
    "parse_float": [str],
    "parse_int": [float, str],
    "parse_constant": [str],
    "strict": [False],
    "cls": [json.JSONDecoder],
}


def below(n: int) -> int:
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return (state >> 8) % n


def pick(choices: "str | list") -> object:
    return choices[below(len(choices))]


def text() -> str:
    return "".join(pick(CHARS) for _ in range(below(6)))


def scalar() -> object:
    kind = below(9)
    if kind == 0:
        return pick([None, True, False])
    if kind == 1:
        return pick(FLOATS)
    if kind == 2:
        return (below(2_000_001) - 1_000_000) / (1 + below(1000)) * 10.0 ** (below(41) - 20)
    if kind == 3:
        return (below(2001) - 1000) / 100
    if kind == 4:
        return (below(3) - 1) * 2 ** below(80) + below(3) - 1
    return below(2000) - 1000 if kind == 5 else text()


def key() -> object:
    kind = below(30)
    return (1,) if kind == 0 else scalar() if kind < 4 else text()


def value(depth: int) -> object:
    kind = below(10) if depth else 9
    if kind < 3:
        return {key(): value(depth - 1) for _ in range(below(4))}
    if kind < 6:
        return pick([list, list, tuple])([value(depth - 1) for _ in range(below(4))])
    return scalar() if below(40) else pick([1j, b"x"])


def options(table: dict[str, list]) -> dict[str, object]:
    return {name: pick(choices) for name, choices in table.items() if below(5) == 0}


def damage(document: str) -> str:
    for _ in range(below(3)):
        at = below(len(document) + 1)
        document = document[:at] + pick(JUNK) * below(2) + document[at + pick([0, 0, 1, 1, 999]) :]
    return document


def case() -> None:
    results: list[object] = []
    try:
        document = json.dumps(value(3), **options(ENCODER_OPTIONS))
        results.append(document)
        document = damage(document)
        results.append(document)
        if below(8) == 0:
            document = document.encode(pick(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"]), "surrogatepass")
        results.append(json.loads(document, **options(DECODER_OPTIONS)))
    except (TypeError, ValueError) as fault:
        results += [type(fault).__name__, str(fault), getattr(fault, "__notes__", None)]
    print(ascii(results))


for _ in range(COUNT):
    case()
