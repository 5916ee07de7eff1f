"""The kinds of token."""

(
    ENDMARKER, NAME, NUMBER, STRING, NEWLINE, INDENT, DEDENT, LPAR, RPAR, LSQB, RSQB, COLON, COMMA, SEMI, PLUS, MINUS,
    STAR, SLASH, VBAR, AMPER, LESS, GREATER, EQUAL, DOT, PERCENT, LBRACE, RBRACE, EQEQUAL, NOTEQUAL, LESSEQUAL,
    GREATEREQUAL, TILDE, CIRCUMFLEX, LEFTSHIFT, RIGHTSHIFT, DOUBLESTAR, PLUSEQUAL, MINEQUAL, STAREQUAL, SLASHEQUAL,
    PERCENTEQUAL, AMPEREQUAL, VBAREQUAL, CIRCUMFLEXEQUAL, LEFTSHIFTEQUAL, RIGHTSHIFTEQUAL, DOUBLESTAREQUAL, DOUBLESLASH,
    DOUBLESLASHEQUAL, AT, ATEQUAL, RARROW, ELLIPSIS, COLONEQUAL, EXCLAMATION, OP, TYPE_IGNORE, TYPE_COMMENT,
    SOFT_KEYWORD, FSTRING_START, FSTRING_MIDDLE, FSTRING_END, TSTRING_START, TSTRING_MIDDLE, TSTRING_END, COMMENT, NL,
    ERRORTOKEN, ENCODING, N_TOKENS,
) = range(70)
NT_OFFSET = 256

tok_name = {number: name for name, number in globals().items() if name.isupper()}
__all__ = ["EXACT_TOKEN_TYPES", "ISEOF", "ISNONTERMINAL", "ISTERMINAL", "tok_name", *tok_name.values()]

EXACT_TOKEN_TYPES = {
    "(": LPAR, ")": RPAR, "[": LSQB, "]": RSQB, ":": COLON, ",": COMMA, ";": SEMI, "+": PLUS, "-": MINUS, "*": STAR,
    "/": SLASH, "|": VBAR, "&": AMPER, "<": LESS, ">": GREATER, "=": EQUAL, ".": DOT, "%": PERCENT, "{": LBRACE,
    "}": RBRACE, "==": EQEQUAL, "!=": NOTEQUAL, "<=": LESSEQUAL, ">=": GREATEREQUAL, "~": TILDE, "^": CIRCUMFLEX,
    "<<": LEFTSHIFT, ">>": RIGHTSHIFT, "**": DOUBLESTAR, "+=": PLUSEQUAL, "-=": MINEQUAL, "*=": STAREQUAL,
    "/=": SLASHEQUAL, "%=": PERCENTEQUAL, "&=": AMPEREQUAL, "|=": VBAREQUAL, "^=": CIRCUMFLEXEQUAL,
    "<<=": LEFTSHIFTEQUAL, ">>=": RIGHTSHIFTEQUAL, "**=": DOUBLESTAREQUAL, "//": DOUBLESLASH, "//=": DOUBLESLASHEQUAL,
    "@": AT, "@=": ATEQUAL, "->": RARROW, "...": ELLIPSIS, ":=": COLONEQUAL, "!": EXCLAMATION,
}


def ISTERMINAL(x: int) -> bool:
    """Tell whether a number is that of a token."""
    return x < NT_OFFSET


def ISNONTERMINAL(x: int) -> bool:
    """Tell whether a number is that of a rule of a grammar."""
    return x >= NT_OFFSET


def ISEOF(x: int) -> bool:
    """Tell whether a number marks the end of the input."""
    return x == ENDMARKER
