"""International domain names, by the rules of 2003 (RFC 3490 and 3491)."""

import re
from codecs._standard import describe

from . import _members
from .punycode import punycode_decode, punycode_encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

dots = re.compile("[.\u3002\uff0e\uff61]")
ace_prefix, sace_prefix = b"xn--", "xn--"
_LONGEST = 63


def _unencodable(label: str, why: str, at: int | None = None) -> UnicodeEncodeError:
    return UnicodeEncodeError("idna", label, at or 0, max(len(label), 1) if at is None else at + 1, why)


def nameprep(label: str) -> str:
    import stringprep as tables

    label = tables._nfkc("".join([tables.map_table_b2(c) for c in label if not tables.in_table_b1(c)]))  # type: ignore[attr-defined]
    forbidden = [getattr(tables, f"in_table_c{name}") for name in "12 22 3 4 5 6 7 8 9".split()]
    for at, character in enumerate(label):
        if any(test(character) for test in forbidden):
            raise _unencodable(label, f"Invalid character {character!r}", at)
    if any(map(tables.in_table_d1, label)):
        for at, character in enumerate(label):
            if tables.in_table_d2(character):
                raise _unencodable(label, "Violation of BIDI requirement 2", at)
        for at in (0, len(label) - 1):
            if not tables.in_table_d1(label[at]):
                raise _unencodable(label, "Violation of BIDI requirement 3", at)
    return label


def ToASCII(label: str) -> bytes:
    if not label.isascii():
        label = nameprep(label)
    if not label.isascii() and label.lower().startswith(sace_prefix):
        raise UnicodeEncodeError("idna", label, 0, len(sace_prefix), "Label starts with ACE prefix")
    encoded = label.encode() if label.isascii() else ace_prefix + punycode_encode(label)
    if not 0 < len(encoded) <= _LONGEST:
        raise _unencodable(label, "label too long" if label else "label empty")
    return encoded


def ToUnicode(label: Any) -> str:
    if len(label) > 1024:
        data = label.encode("utf-8", "backslashreplace") if isinstance(label, str) else label
        raise UnicodeDecodeError("idna", data, 0, len(data), "label way too long")
    if isinstance(label, str):
        label = (label if label.isascii() else nameprep(label)).encode("ascii")
    if not label.lower().startswith(ace_prefix):
        return label.decode("ascii")
    try:
        text = punycode_decode(label[len(ace_prefix) :], "strict")
    except UnicodeDecodeError as error:
        raise _moved(error, label, len(ace_prefix)) from None
    if (again := ToASCII(text)) != label.lower():
        raise UnicodeDecodeError("idna", label, 0, len(label), f"IDNA does not round-trip, '{label!r}' != '{again!r}'")
    return text


def _moved(error: Any, whole: Any, offset: int) -> Any:
    kind: Any = UnicodeEncodeError if isinstance(whole, str) else UnicodeDecodeError
    return kind("idna", whole, offset + error.start, offset + error.end, error.reason)


def _each_label(
    whole: Any, labels: list[Any], convert: Any, dot: Any, errors: str, final: bool
) -> tuple[Any, int, int]:
    if errors != "strict":
        raise UnicodeError(f"Unsupported error handling: {errors}")
    if not final:  # the last may be unfinished
        whole, labels[-1] = whole[: len(whole) - len(labels[-1])], whole[:0]
    results, at = [], 0
    for label in labels:
        try:
            results.append(convert(label) if at < len(whole) else dot[:0])
        except (UnicodeEncodeError, UnicodeDecodeError) as error:
            raise _moved(error, whole, at) from None
        at += len(label) + 1
    return dot.join(results), len(whole), 0


def _encode(text: str, errors: str, final: bool, state: int) -> tuple[bytes, int, int]:
    return _each_label(text, dots.split(text), ToASCII, b".", errors, final)


def _decode(data: Any, errors: str, final: bool, state: int) -> tuple[str, int, int]:
    data = bytes(data)
    return _each_label(data, data.split(b"."), ToUnicode, ".", errors, final)


globals().update(_members(describe("idna", _encode, _decode, needs_end=True)))
