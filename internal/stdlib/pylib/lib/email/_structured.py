"""Reads structured headers: address lists (RFC 5322) and MIME parameters (RFC 2045 and 2231).

Nothing here fails on bad input. Each reader takes what it can, and adds to a list of defects.
"""

import re

from . import _encoded, _raw, errors
from ._folding import Mailbox, Phrase, quoted, quoted_if_special, words
from ._pairs import comment_end, unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMMON = r'(?s)(?P<blank>[ \t]+)|"(?P<quoted>(?:[^"\\]|\\.)*\\?)"?|'
_ADDRESS_TOKEN = re.compile(
    rf'{_COMMON}(?P<encoded>{_encoded.WORD.pattern})|(?P<literal>\[[^\[\]]*\])|(?P<word>[^ \t()<>@,:;."\[\]\\]+)|.'
)
_MIME_TOKEN = re.compile(rf'{_COMMON}(?P<word>[^ \t()<>@,:;"\[\]\\/?=]+)|.')
_BLANK = ("blank", "comment")


class Token:
    """A token's kind (a punctuation mark is its own), what it means, and how it is shown."""

    def __init__(self, kind: str, value: str, shown: str) -> None:
        self.kind, self.value, self.shown = kind, value, shown


def _invalid(defects: list[Any], why: str) -> None:
    defects.append(errors.InvalidHeaderDefect(why))


def check_characters(text: str, defects: list[Any]) -> None:
    if controls := re.findall(r"[\x00-\x08\x0a-\x1f\x7f]", text):
        defects.append(errors.NonPrintableDefect(controls))
    if _raw.has_raw(text):
        defects.append(errors.UndecodableBytesDefect("Non-ASCII characters found in header token"))


def _tokens(pattern: re.Pattern[str], text: str, defects: list[Any]) -> list[Token]:
    check_characters(text, defects)
    tokens: list[Token] = []
    at = 0
    while found := pattern.match(text, at):
        kind, value, shown, start, at = found.lastgroup or found[0], found[0], found[0], at, found.end()
        if kind == "(":
            if (at := comment_end(text, start)) < 0:
                _invalid(defects, "end of header inside comment")
                at, text = len(text) + 1, text + ")"
            kind, value, shown = "comment", " ", text[start:at]
        elif kind == "blank":
            value = " "
        elif kind == "quoted":
            if found.end("quoted") == at:
                _invalid(defects, "end of header inside quoted string")
            value = unescape(found["quoted"])
            if _encoded.WORD.search(value):
                _invalid(defects, "encoded word inside quoted string")
                value = _encoded.decode_all(value, [])
            shown = quoted(value)
        elif kind == "encoded" and (word := _encoded.WORD.match(shown)):
            value = shown = _encoded.decode(word, defects)
            if [token.kind for token in tokens[-2:]] == ["encoded", "blank"]:
                tokens.pop()
        tokens.append(Token(kind, value, shown))
    return tokens


def _solid(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in _BLANK]


def _shown(tokens: list[Token]) -> str:
    return "".join([token.shown for token in tokens])


def _find(tokens: list[Token], *kinds: str) -> int:
    return next((at for at, token in enumerate(tokens) if token.kind in kinds), len(tokens))


def _phrase(tokens: list[Token], defects: list[Any]) -> str:
    pieces: list[str] = []
    for at, token in enumerate(tokens):
        if token.kind == ".":
            defects.append(errors.ObsoleteHeaderDefect("period in 'phrase'"))
        if token.kind not in _BLANK or at and tokens[at - 1].kind not in _BLANK:
            pieces.append(token.value)
    return "".join(pieces[:-1] if tokens and tokens[-1].kind in _BLANK else pieces)


def _addr_spec(tokens: list[Token], defects: list[Any]) -> tuple[str, str] | None:
    """Return the local part and the domain, if the tokens are an address."""
    at = _find(tokens, "@")
    local, domain = _solid(tokens[:at]), _solid(tokens[at + 1 :])
    shape = "".join(["w" if token.kind in ("word", "quoted", "encoded") else token.kind for token in local])
    domain_shape = "".join(["w" if token.kind in ("word", "encoded") else token.kind for token in domain])
    if not re.fullmatch(r"[w.\\]+", shape) or at < len(tokens) and not re.fullmatch(r"w(\.w)*|literal", domain_shape):
        return None
    if not re.fullmatch(r"w(\.w)*", shape):
        _invalid(defects, "local-part is not dot-atom, quoted-string, or obs-local-part")
    elif len(local) > 1 and any(
        token.kind != "word" and token.kind != "." for token in tokens[_find(tokens, "word", "quoted") : at]
    ):
        defects.append(errors.ObsoleteHeaderDefect("local-part is not a dot-atom (contains CFWS)"))
    if at == len(tokens):
        _invalid(defects, "addr-spec local part with no domain")
    name = local[0].value
    for before, token in zip(local, local[1:]):
        spaced = "." not in (before.kind, token.kind) and tokens[tokens.index(token) - 1].kind in _BLANK
        name += " " * spaced + token.value
    if not name.isascii():
        defects.append(errors.NonASCIILocalPartDefect("local-part contains non-ASCII characters)"))
    return name, "".join([token.value.replace(" ", "") for token in domain])


def addr_spec(text: str, defects: list[Any]) -> tuple[str, str] | None:
    return _addr_spec(_tokens(_ADDRESS_TOKEN, text, defects), defects)


def _name_items(tokens: list[Token]) -> list[Any]:
    """Return a display name's items for folding. Quotes and comments stay where the text needs no encoding."""
    text = _shown(tokens)
    if text.isascii() and not any(token.kind == "encoded" for token in tokens) and "=?" not in text:
        return [[str(word) for word in words(text)]]
    return [Phrase(_phrase(tokens, [])), " " * (tokens[-1].kind in _BLANK)]


def _mailbox(tokens: list[Token], defects: list[Any]) -> tuple[tuple[str, str, str], list[Any]]:
    """Return a mailbox's display name, local part and domain, and its items for folding."""
    opening = _find(tokens, "<")
    if opening == len(tokens):
        address = _addr_spec(tokens, defects)
        if address is None:  # what follows a whole address is dropped
            _invalid(defects, "invalid address in address-list")
            gaps = [
                at for at, token in enumerate(tokens) if at > _find(tokens, "@") + 1 and token.kind not in ("word", ".")
            ]
            address = _addr_spec(tokens[: gaps[0]], []) if gaps and tokens[gaps[0]].kind != "@" else None
        return ("", *(address or ("", ""))), [str(word) for word in words(_shown(tokens))]
    items = [*_name_items(tokens[:opening]), *[str(word) for word in words(_shown(tokens[opening:]))]]
    closing = opening + _find(tokens[opening:], ">")
    inside = tokens[opening + 1 : closing]
    if any(token.kind not in ("word", "quoted", "encoded", ".", *_BLANK) for token in tokens[:opening]):
        _invalid(defects, "invalid address in address-list")
        return ("", *(_addr_spec(tokens[:opening], []) or ("", ""))), items
    name = _phrase(tokens[:opening], defects)
    if _solid(inside) and _solid(inside)[0].kind in ("@", ",") and _find(inside, ":") < len(inside):
        defects.append(errors.ObsoleteHeaderDefect("obsolete route specification in angle-addr"))
        inside = inside[_find(inside, ":") + 1 :]
    address = _addr_spec(inside, defects)
    if not _solid(inside):
        _invalid(defects, "null addr-spec in angle-addr")
        address = "", ""
    elif closing == len(tokens):
        _invalid(defects, "missing trailing '>' on angle-addr")
    elif address is None or _solid(tokens[closing + 1 :]):
        _invalid(defects, "invalid address in address-list")
    return ((name, *address) if address else ("", "", "")), items


def address_list(text: str, defects: list[Any]) -> tuple[list[tuple[str | None, list[Any]]], list[Any]]:
    """Return the groups, each a name and mailboxes, and the items for folding. A lone mailbox has the name None."""
    groups: list[tuple[str | None, list[Any]]] = []
    items: list[Any] = []
    entry: list[Token] = []
    in_group = in_brackets = after_group = False
    for token in [*_tokens(_ADDRESS_TOKEN, text, defects), Token("end", "", "")]:
        kind = token.kind
        in_brackets = kind == "<" or in_brackets and kind not in (">", "end")
        if kind == ":" and not (in_brackets or in_group) and _find(entry, "@", "<") == len(entry):
            groups.append((_phrase(entry, defects), []))
            items.append([*_name_items(entry), ":"])
            in_group, entry = True, []
        elif not in_brackets and (kind in (",", "end") or kind == ";" and in_group):
            if _solid(entry):
                mailbox, parts = _mailbox(entry, defects)
                if not in_group:
                    groups.append((None, []))
                groups[-1][1].append(mailbox)
                (items[-1] if in_group else items).append(Mailbox(parts))
            else:
                (items[-1] if in_group else items).append(_shown(entry))
                if kind == "," and not after_group:
                    defects.append(errors.ObsoleteHeaderDefect("address-list entry with no content"))
            if kind == "end" and in_group:
                _invalid(defects, "end of header in group")
            (items[-1] if in_group else items).append(token.shown)
            in_group, after_group, entry = in_group and kind == ",", kind == ";", []
        elif entry or kind != "blank":
            entry.append(token)
        else:
            (items[-1] if in_group else items).append(token.shown)
    return groups, items


def format_address(name: str, address: str) -> str:
    return f"{quoted_if_special(name)} <{'' if address == '<>' else address}>" if name else address


def mime_value(text: str, defects: list[Any]) -> tuple[list[Token], str, dict[str, str]]:
    """Return the tokens of the value before the first semicolon, its text, and the parameters."""
    fields: list[list[Token]] = [[]]
    for token in _tokens(_MIME_TOKEN, text, defects):
        if token.kind == ";":
            fields.append([])
        else:
            fields[-1].append(token)
    sections: dict[str, dict[int, tuple[str, bool]]] = {}
    for position, field in enumerate(map(_solid, fields[1:]), 2):
        found = (
            re.fullmatch(r"([^*'%]+)(?:\*(\d+))?(\*)?", field[0].value) if field and field[0].kind == "word" else None
        )
        kinds = [token.kind for token in field[1:]]
        if not found or kinds[:2] not in ([], ["=", "word"], ["=", "quoted"]):
            if field or position < len(fields):
                _invalid(
                    defects, f"invalid parameter {_shown(field)!r}" if field else "parameter entry with no content"
                )
            continue
        if len(kinds) != 2:
            _invalid(
                defects, "parameter with invalid trailing text" if kinds else "Parameter contains name but no value"
            )
        parts, number = sections.setdefault(found[1], {}), int(found[2] or 0)
        if number in parts:
            _invalid(defects, "duplicate parameter name; duplicate(s) ignored")
        if kinds[1:2] == ["quoted"] and found[3]:
            _invalid(defects, "Quoted string value for extended parameter is invalid")
        parts.setdefault(number, (field[2].value if kinds else "", bool(found[3])))
    return _solid(fields[0]), _shown(fields[0]), {name: _join(parts, defects) for name, parts in sections.items()}


def _join(sections: dict[int, tuple[str, bool]], defects: list[Any]) -> str:
    """Return a parameter's value from its numbered sections, each perhaps percent-encoded."""
    if sorted(sections) != [*range(len(sections))]:
        _invalid(defects, "inconsistent RFC2231 parameter numbering")
    parts = [sections[number] for number in sorted(sections)]
    if not any(encoded for _, encoded in parts):
        return "".join([text for text, _ in parts])
    from urllib.parse import unquote_to_bytes

    charset = "us-ascii"
    if parts[0][1] and parts[0][0].count("'") >= 2:
        charset, _, text = parts[0][0].split("'", 2)
        parts[0] = text, True
    elif parts[0][1]:
        _invalid(defects, "Missing required charset/lang delimiters")
    raw = [(text.encode("utf-8", "surrogateescape"), encoded) for text, encoded in parts]
    data = b"".join([unquote_to_bytes(piece) if encoded else piece for piece, encoded in raw])
    try:
        value = data.decode(charset, "surrogateescape")
    except LookupError, ValueError:
        value = _raw.from_bytes(data)
    if _raw.has_raw(value):
        defects.append(errors.UndecodableBytesDefect())
    return value
