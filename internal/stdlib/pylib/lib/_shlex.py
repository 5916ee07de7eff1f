"""The class shlex.shlex."""

import io
import os
import sys
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ASCII_WORD = "abcdfeghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_LATIN_LETTERS = "".join(chr(n) for n in (*range(0xDF, 0x100), *range(0xC0, 0xDF)) if n not in (0xD7, 0xF7))


class shlex:
    """Reads the tokens of a shell-like language. Its attributes say which characters do what."""

    __module__ = "shlex"

    def __init__(
        self, instream: Any = None, infile: str | None = None, posix: bool = False, punctuation_chars: Any = False
    ) -> None:
        self.instream = io.StringIO(instream) if isinstance(instream, str) else instream or sys.stdin
        self.infile = None if instream is None else infile
        self.posix = posix
        self.eof = None if posix else ""
        self.commenters, self.whitespace = "#", " \t\r\n"
        self.quotes, self.escape, self.escapedquotes = "'\"", "\\", '"'
        self.wordchars = _ASCII_WORD + (_LATIN_LETTERS if posix else "")
        self.whitespace_split = False
        self.source: str | None = None
        self.lineno, self.debug, self.token = 1, 0, ""
        self.pushback: deque[str] = deque()
        self.filestack: deque[tuple[str | None, Any, int]] = deque()
        self._punctuation = "();<>|&" if punctuation_chars is True else punctuation_chars or ""
        if self._punctuation:
            self.wordchars = "".join(char for char in self.wordchars + "~-./*?=" if char not in self._punctuation)
        self._unread = ""  # a character that ended a token

    @property
    def punctuation_chars(self) -> str:
        return self._punctuation

    def _next(self) -> str:
        char, self._unread = self._unread, ""
        if not char and (char := self.instream.read(1)) == "\n":
            self.lineno += 1
        return char

    def _skip_comment(self) -> None:
        self.instream.readline()
        self.lineno += 1

    def _escaped(self) -> str:
        if not (char := self._next()):
            raise ValueError("No escaped character")
        return char

    def _read_quoted(self, mark: str) -> None:
        while (char := self._next()) != mark:
            if not char:
                raise ValueError("No closing quotation")
            if self.posix and char in self.escape and mark in self.escapedquotes:
                escape, char = char, self._escaped()
                self.token += "" if char in (escape, mark) else escape
            self.token += char

    def _read_punctuation(self, char: str) -> None:
        while char and char in self._punctuation and char not in self.whitespace + self.commenters:
            self.token += char
            char = self._next()
        if char not in self.whitespace:
            self._unread = char

    def _read_word(self, char: str) -> None:
        while char and char not in self.whitespace:
            if char in self.commenters:
                self._skip_comment()
                if self.posix:
                    return
            elif self.posix and char in self.quotes:
                self._read_quoted(char)
            elif self.posix and char in self.escape:
                self.token += self._escaped()
            elif char in self.wordchars + self.quotes or self.whitespace_split and char not in self._punctuation:
                self.token += char
            elif self._punctuation:
                self._unread = char
                return
            else:
                return self.pushback.appendleft(char)
            char = self._next()

    def read_token(self) -> str | None:
        """Read a token from the stream, whatever was pushed back, and without following a source request."""
        self.token = ""
        while (char := self._next()) and char in self.whitespace + self.commenters:
            if char not in self.whitespace:
                self._skip_comment()
        if not char:
            return self.eof
        if self.posix and char in self.escape or char in self.wordchars:
            self._read_word(char)
        elif char in self._punctuation:
            self._read_punctuation(char)
        elif char in self.quotes and not self.posix:
            self.token = char
            self._read_quoted(char)
            self.token += char
        elif char in self.quotes or self.whitespace_split:
            self._read_word(char)
        else:
            self.token = char
        token, self.token = self.token, ""
        return token

    def get_token(self) -> str | None:
        if self.pushback:
            return self.pushback.popleft()
        while True:
            token = self.read_token()
            if self.source is not None and token == self.source:
                if opened := self.sourcehook(self.read_token() or ""):
                    self.push_source(opened[1], opened[0])
            elif token == self.eof and self.filestack:
                self.pop_source()
            else:
                if self.debug:
                    print("shlex: token=EOF" if token == self.eof else f"shlex: token={token!r}")
                return token

    def push_token(self, tok: str) -> None:
        self.pushback.appendleft(tok)

    def sourcehook(self, newfile: str) -> tuple[str, Any] | None:
        """Open a file that is to be included, which is named relative to the one being read."""
        if newfile.startswith('"'):
            newfile = newfile[1:-1]
        if isinstance(self.infile, str):
            newfile = os.path.join(os.path.dirname(self.infile), newfile)
        return newfile, open(newfile)

    def push_source(self, newstream: Any, newfile: str | None = None) -> None:
        self.filestack.appendleft((self.infile, self.instream, self.lineno))
        self.instream = io.StringIO(newstream) if isinstance(newstream, str) else newstream
        self.infile, self.lineno = newfile, 1

    def pop_source(self) -> None:
        self.instream.close()
        self.infile, self.instream, self.lineno = self.filestack.popleft()

    def error_leader(self, infile: str | None = None, lineno: int | None = None) -> str:
        return f'"{self.infile if infile is None else infile}", line {self.lineno if lineno is None else lineno}: '

    def __iter__(self) -> shlex:
        return self

    def __next__(self) -> str | None:
        if (token := self.get_token()) == self.eof:
            raise StopIteration
        return token
