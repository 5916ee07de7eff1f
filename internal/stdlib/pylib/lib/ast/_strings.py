"""Choosing quotes, so that text needs few backslashes."""

TRIPLE_QUOTES = ['"""', "'''"]
ALL_QUOTES = ["'", '"', *TRIPLE_QUOTES]


def _escape(text: str, kept: str) -> str:
    if text.isprintable() and "\\" not in text:
        return text
    return "".join([
        c if c in kept or c.isprintable() and c != "\\" else c.encode("unicode_escape").decode() for c in text
    ])


def quotable(text: str, quotes: list[str], kept: str = "") -> tuple[str, list[str]]:
    """Escape text, but for the characters in kept. Return it and the quotes that can enclose it, the best first."""
    escaped = _escape(text, kept)
    fitting = [quote for quote in quotes if quote not in escaped and (len(quote) == 3 or "\n" not in escaped)]
    if not fitting:
        literal = repr(text)
        return literal[1:-1], [quote for quote in quotes if quote[0] == literal[0]][:1] or [literal[0]]
    fitting.sort(key=lambda quote: escaped.endswith(quote[0]))
    if escaped.endswith(fitting[0][0]):
        escaped = f"{escaped[:-1]}\\{escaped[-1]}"
    return escaped, fitting


def docstring(text: str) -> str:
    escaped, quotes = quotable(text, TRIPLE_QUOTES, "\n\t")
    return quotes[0] + escaped + quotes[0]


def interpolated(pieces: list[tuple[str, bool]]) -> str:
    """Return the pieces of an f-string between quotes. Each is text if its flag is set, or else a field's source."""
    quotes, written = ALL_QUOTES, []
    for piece, is_text in pieces:
        if is_text:
            piece, fitting = quotable(piece, quotes)
            if not set(fitting) & set(quotes):
                # No one quote suits all the text. Beside a double quote, repr escapes every single one.
                return "'''" + "".join([repr('"' + part)[2:-1] if flag else part for part, flag in pieces]) + "'''"
            quotes = fitting
        else:
            if "\n" in piece:
                quotes = [quote for quote in quotes if len(quote) == 3] or quotes
            quotes = [quote for quote in quotes if quote not in piece] or quotes
        written.append(piece)
    return quotes[0] + "".join(written) + quotes[0]
