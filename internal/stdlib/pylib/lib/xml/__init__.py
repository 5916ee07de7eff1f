"""XML: trees (etree, dom), events (sax) and the parser under them (parsers.expat)."""

__all__ = ["dom", "etree", "parsers", "sax"]
