"""Taking URLs and query strings apart, and putting them together."""

import _lazy

_PARTS = {
    "urllib.parse._quoting": "parse_qs parse_qsl quote quote_from_bytes quote_plus unquote unquote_plus "
    "unquote_to_bytes urlencode",
    "urllib.parse._results": "DefragResult DefragResultBytes ParseResult ParseResultBytes SplitResult SplitResultBytes "
    "urlunparse urlunsplit uses_netloc uses_params uses_relative",
    "urllib.parse._splitting": "urldefrag urljoin urlparse urlsplit scheme_chars",
}
__getattr__, __dir__ = _lazy.parts(globals(), _PARTS)
__all__ = [name for name in " ".join(_PARTS.values()).split() if not name.startswith(("scheme_", "uses_"))]


def clear_cache() -> None:
    """Do nothing: no result is cached."""


def unwrap(url: object) -> str:
    text = str(url).strip()
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1].strip()
    return text.removeprefix("URL:").strip()
