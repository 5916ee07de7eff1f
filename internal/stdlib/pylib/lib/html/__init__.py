"""Escaping text for HTML, and back."""

from _html import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

__all__ = ["escape", "unescape"]


def escape(s: str, quote: bool = True) -> str:
    s = s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return s.replace('"', "&quot;").replace("'", "&#x27;") if quote else s


def _replace_charref(match: Match[str]) -> str:
    """Resolve a reference whose text after the & is group 1. Markdown parsers call this with patterns of their own."""
    return unescape("&" + match[1])
