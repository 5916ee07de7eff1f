"""A streaming XML parser with the interface, events and errors of expat. It never opens an external entity."""

import sys
from _expat import ParserCreate, XMLParserType  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The release of expat whose behaviour this follows. Packages test it to learn what is offered.
version_info = (2, 8, 5)
EXPAT_VERSION = "expat_2.8.5"
native_encoding = "UTF-8"
features = [("sizeof(XML_Char)", 1), ("sizeof(XML_LChar)", 1), ("XML_DTD", 0), ("XML_NS", 0), ("XML_GE", 0)]
XML_PARAM_ENTITY_PARSING_NEVER, XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE, XML_PARAM_ENTITY_PARSING_ALWAYS = range(3)

_ERRORS = {  # in the order of their codes, from 1
    "NO_MEMORY": "out of memory",
    "SYNTAX": "syntax error",
    "NO_ELEMENTS": "no element found",
    "INVALID_TOKEN": "not well-formed (invalid token)",
    "UNCLOSED_TOKEN": "unclosed token",
    "PARTIAL_CHAR": "partial character",
    "TAG_MISMATCH": "mismatched tag",
    "DUPLICATE_ATTRIBUTE": "duplicate attribute",
    "JUNK_AFTER_DOC_ELEMENT": "junk after document element",
    "PARAM_ENTITY_REF": "illegal parameter entity reference",
    "UNDEFINED_ENTITY": "undefined entity",
    "RECURSIVE_ENTITY_REF": "recursive entity reference",
    "ASYNC_ENTITY": "asynchronous entity",
    "BAD_CHAR_REF": "reference to invalid character number",
    "BINARY_ENTITY_REF": "reference to binary entity",
    "ATTRIBUTE_EXTERNAL_ENTITY_REF": "reference to external entity in attribute",
    "MISPLACED_XML_PI": "XML or text declaration not at start of entity",
    "UNKNOWN_ENCODING": "unknown encoding",
    "INCORRECT_ENCODING": "encoding specified in XML declaration is incorrect",
    "UNCLOSED_CDATA_SECTION": "unclosed CDATA section",
    "EXTERNAL_ENTITY_HANDLING": "error in processing external entity reference",
    "NOT_STANDALONE": "document is not standalone",
    "UNEXPECTED_STATE": "unexpected parser state - please send a bug report",
    "ENTITY_DECLARED_IN_PE": "entity declared in parameter entity",
    "FEATURE_REQUIRES_XML_DTD": "requested feature requires XML_DTD support in Expat",
    "CANT_CHANGE_FEATURE_ONCE_PARSING": "cannot change setting once parsing has begun",
    "UNBOUND_PREFIX": "unbound prefix",
    "UNDECLARING_PREFIX": "must not undeclare prefix",
    "INCOMPLETE_PE": "incomplete markup in parameter entity",
    "XML_DECL": "XML declaration not well-formed",
    "TEXT_DECL": "text declaration not well-formed",
    "PUBLICID": "illegal character(s) in public id",
    "SUSPENDED": "parser suspended",
    "NOT_SUSPENDED": "parser not suspended",
    "ABORTED": "parsing aborted",
    "FINISHED": "parsing finished",
    "SUSPEND_PE": "cannot suspend in external parameter entity",
    "RESERVED_PREFIX_XML": "reserved prefix (xml) must not be undeclared or bound to another namespace name",
    "RESERVED_PREFIX_XMLNS": "reserved prefix (xmlns) must not be declared or undeclared",
    "RESERVED_NAMESPACE_URI": "prefix must not be bound to one of the reserved namespace names",
    "INVALID_ARGUMENT": "invalid argument",
    "NO_BUFFER": "a successful prior call to function XML_GetBuffer is required",
    "AMPLIFICATION_LIMIT_BREACH": "limit on input amplification factor (from DTD and entities) breached",
    "NOT_STARTED": "parser not started",
}


class ExpatError(Exception):
    """A document is not well formed."""

    __module__ = "xml.parsers.expat"
    code: int
    lineno: int
    offset: int


error = ExpatError


def _submodule(name: str, members: dict[str, Any]) -> Any:
    module = sys.modules[f"pyexpat.{name}"] = type(sys)(f"pyexpat.{name}")
    vars(module).update(members)
    return module


errors = _submodule("errors", {f"XML_ERROR_{name}": message for name, message in _ERRORS.items()})
errors.messages = dict(enumerate(_ERRORS.values(), 1))
errors.codes = {message: code for code, message in errors.messages.items()}
model = _submodule(
    "model",
    {f"XML_CTYPE_{name}": n for n, name in enumerate(("EMPTY", "ANY", "MIXED", "NAME", "CHOICE", "SEQ"), 1)}
    | {f"XML_CQUANT_{name}": n for n, name in enumerate(("NONE", "OPT", "REP", "PLUS"))},
)


def ErrorString(code: int, /) -> str | None:
    return errors.messages.get(code)


def _error(code: int, line: int, column: int) -> ExpatError:
    """Make the exception that _expat raises."""
    fault = ExpatError(f"{ErrorString(code)}: line {line}, column {column}")
    fault.code, fault.lineno, fault.offset = code, line, column
    return fault
