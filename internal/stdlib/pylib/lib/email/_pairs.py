"""The forgiving reader of address lists behind parseaddr and getaddresses: it finds (name, address) pairs."""

import re

_TOKEN = re.compile(
    r'(?P<blank>[ \t\r\n]+)|"(?P<quoted>(?:[^"\\\r]|\\.)*)["\r]?|(?P<literal>\[(?:[^\]\\\r]|\\.)*)[\]\r]?'
    r'|(?P<word>[^ \t\r\n()<>@,:;."\[\]]+)|(?P<mark>.)',
    re.DOTALL,
)


def unescape(text: str) -> str:
    return re.sub(r"(?s)\\(.)", r"\1", text) if "\\" in text else text


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def comment_end(text: str, start: int) -> int:
    """Return the position after the comment that opens at start, or -1 if it is never closed."""
    depth = 0
    for found in re.compile(r"(?s)\\.|[()]").finditer(text, start):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if not depth:
            return found.end()
    return -1


def _tokens(text: str) -> list[tuple[str, str]]:
    """Return each token's kind and text. A punctuation mark is its own kind."""
    tokens, at, in_domain, in_angles = [], 0, False, False
    while found := _TOKEN.match(text, at):
        kind, start, at = str(found.lastgroup), at, found.end()
        # Only a domain can be in square brackets, and no quotation starts where a > is due.
        if kind == "literal" and not in_domain or kind == "quoted" and in_domain and in_angles:
            at = start + 1
            tokens.append((text[start], text[start]))
        elif found[0] == "(":
            at = end if (end := comment_end(text, start)) > 0 else len(text) + 1
            tokens.append(("comment", re.sub(r"(?s)\\(.)|[()]", r"\1", text[start + 1 : at - 1])))
        else:
            spelling = found[kind] if kind in ("mark", "word") else unescape(found[kind])
            tokens.append((spelling if kind == "mark" else kind, spelling))
        last = tokens[-1][0]
        in_domain = last == "@" or in_domain and last in ("blank", "comment", "word", ".", "literal")
        in_angles = last == "<" or in_angles and last not in (">", '"')
    return [*tokens, ("end", "")]


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens, self.at = _tokens(text), 0
        self.comments: list[str] = []

    def kind(self) -> str:
        return self.tokens[self.at][0]

    def take(self) -> str:
        text = self.tokens[self.at][1]
        self.at = min(self.at + 1, len(self.tokens) - 1)
        return text

    def skip(self) -> str:
        """Pass blanks, which it returns, and comments, which it collects."""
        blanks = ""
        while self.kind() in ("blank", "comment"):
            if self.kind() == "blank":
                blanks += self.take().replace("\r", "").replace("\n", "")
            else:
                self.comments.append(self.take())
        return blanks

    def phrase(self) -> list[str]:
        words = []
        while self.skip() or self.kind() in ("quoted", "word", "."):
            if self.kind() == "quoted":
                words.append(self.take())
            elif self.kind() in ("word", "."):
                words.append("")
                while self.kind() in ("word", "."):
                    words[-1] += self.take()
        return words

    def domain(self) -> str:
        domain = ""
        while self.skip() or self.kind() in ("word", ".", "literal"):
            if self.kind() in ("word", ".", "literal"):
                domain += self.take() + "]" if self.kind() == "literal" else self.take()
        return "" if self.kind() == "@" else domain

    def address(self) -> str:
        local = ""
        self.skip()
        while (kind := self.kind()) in ("word", ".", "quoted"):
            if kind == ".":
                local = local.rstrip(" \t") + self.take()
                self.skip()
            else:
                local += (f'"{escape(self.take())}"' if kind == "quoted" else self.take()) + self.skip()
        local = local.rstrip(" \t") if kind != "end" else local
        if kind != "@":
            return local
        self.take()
        domain = self.domain()
        return domain and f"{local}@{domain}"

    def bracketed(self) -> str:
        self.take()
        self.skip()
        while self.kind() in ("@", ":"):  # a source route, which is dropped
            if self.take() == "@":
                self.domain()
            self.skip()
        address = self.address()
        self.take()
        return address

    def entry(self) -> list[tuple[str, str]]:
        """Read one mailbox, or the mailboxes of one group."""
        self.comments = []
        start, pairs = self.at, []
        words, kind = self.phrase(), self.kind()
        if kind == "@":
            self.at, self.comments = start, []
            address = self.address()
            pairs = [(" ".join(self.comments), address)]
        elif kind == ":":
            self.take()
            while self.skip() or self.kind() not in (";", "end"):
                if self.kind() not in (";", "end"):
                    pairs += self.entry()
            self.take()
        elif kind == "<":
            address = self.bracketed()
            pairs = [(" ".join(words) + (f" ({' '.join(self.comments)})" if self.comments else ""), address)]
        elif words:
            pairs = [(" ".join(self.comments), words[0])]
        else:
            self.take()
        self.skip()
        if self.kind() == ",":
            self.take()
        return pairs


def read(text: str) -> list[tuple[str, str]]:
    reader, pairs = _Reader(text), []
    while reader.kind() != "end":
        pairs += reader.entry() or [("", "")]
    return pairs


def _outside_quotes(text: str) -> str:
    return re.sub(r'(?s)(\\.)|"(?:[^"\\]|\\.)*"', r"\1", text)


def _is_balanced(text: str) -> bool:
    depth = 0
    for mark in re.findall(r"(?s)\\.|[()]", _outside_quotes(text)):
        depth += {"(": 1, ")": -1}.get(mark, 0)
        if depth < 0:
            return False
    return not depth


def read_strictly(fields: list[str]) -> tuple[list[tuple[str, str]], int]:
    """Return the pairs, with ("", "") for what is malformed, and how many the commas promise."""
    fields = [field if _is_balanced(field) else "('', '')" for field in fields]
    pairs = [("", "") if "[" in address else (name, address) for name, address in read(", ".join(fields))]
    return pairs, sum([1 + _outside_quotes(field).count(",") for field in fields])
