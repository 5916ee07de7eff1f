"""re.Scanner."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Scanner:
    """Splits text into tokens by a list of (pattern, action) pairs.

    An action is the token, a function of the scanner and the matched text that gives the token, or None.
    """

    __module__ = "re"

    def __init__(self, lexicon: list[tuple[Any, Any]], flags: int = 0) -> None:
        self.lexicon = lexicon
        self._actions = {}  # by the number of the group round each pattern
        group = 1
        for pattern, action in lexicon:
            self._actions[group] = action
            group += 1 + re.compile(pattern, flags).groups
        close = "\n)" if flags & 64 else ")"  # a verbose pattern may end in a comment
        self.scanner: Any
        if lexicon and isinstance(lexicon[0][0], bytes):
            self.scanner = re.compile(b"|".join(b"(" + pattern + close.encode() for pattern, _ in lexicon), flags)
        else:
            self.scanner = re.compile("|".join("(" + pattern + close for pattern, _ in lexicon), flags)

    def scan(self, string: Any) -> tuple[list[Any], Any]:
        """Return the tokens, and the rest of the string from where no pattern matched."""
        tokens, position = [], 0
        while (found := self.scanner.match(string, position)) and found.end() > position:
            token = self._actions[found.lastindex]
            if callable(token):
                self.match = found
                token = token(self, found[0])
            if token is not None:
                tokens.append(token)
            position = found.end()
        return tokens, string[position:]
