"""Translates messages through GNU .mo catalogues."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Catalog", "GNUTranslations", "NullTranslations", "bindtextdomain", "dgettext", "dngettext", "dnpgettext",
    "dpgettext", "find", "gettext", "install", "ngettext", "npgettext", "pgettext", "textdomain", "translation",
]

_default_localedir = f"{getattr(sys, 'base_prefix', '')}/share/locale"
_localedirs: dict[str, Any] = {}
_translations: dict[Any, Any] = {}
_current_domain = "messages"


def c2py(plural: str) -> Any:
    """Return the function of n for a C expression, as in the header Plural-Forms."""
    from ._plural import compile_plural

    rule = compile_plural(plural)
    return lambda n: int(rule(_count(n, must_be_number=True)))


def _count(n: Any, must_be_number: bool = False) -> Any:
    if not isinstance(n, int):
        message = f"Plural value must be an integer, got {type(n).__name__}"
        if must_be_number and not hasattr(n, "__round__"):
            raise TypeError(message)
        import warnings

        warnings.warn(message, DeprecationWarning, skip_file_prefixes=(__file__,), stacklevel=2)
    return n


class NullTranslations:
    """Translates nothing itself, and asks its fallback."""

    def __init__(self, fp: Any = None) -> None:
        self._info: dict[str, str] = {}
        self._charset: str | None = None
        self._fallback: Any = None
        if fp is not None:
            self._parse(fp)

    def _parse(self, fp: Any) -> None:
        pass

    def add_fallback(self, fallback: Any) -> None:
        if self._fallback:
            self._fallback.add_fallback(fallback)
        else:
            self._fallback = fallback

    def gettext(self, message: str) -> str:
        return self._fallback.gettext(message) if self._fallback else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if self._fallback:
            return self._fallback.ngettext(msgid1, msgid2, n)
        return msgid1 if _count(n) == 1 else msgid2

    def pgettext(self, context: str, message: str) -> str:
        return self._fallback.pgettext(context, message) if self._fallback else message

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        if self._fallback:
            return self._fallback.npgettext(context, msgid1, msgid2, n)
        return msgid1 if _count(n) == 1 else msgid2

    def info(self) -> dict[str, str]:
        return self._info

    def charset(self) -> str | None:
        return self._charset

    def install(self, names: Any = None) -> None:
        import builtins

        vars(builtins)["_"] = self.gettext
        for name in {"gettext", "ngettext", "npgettext", "pgettext"}.intersection(names or ()):
            setattr(builtins, name, getattr(self, name))


class GNUTranslations(NullTranslations):
    """One catalogue. It maps a message, or (message, number of a plural form), to its translation."""

    LE_MAGIC, BE_MAGIC = 0x950412DE, 0xDE120495
    CONTEXT = "%s\x04%s"
    VERSIONS = (0, 1)

    def _parse(self, fp: Any) -> None:
        from struct import unpack, unpack_from

        data, name = fp.read(), getattr(fp, "name", "")
        order = {self.LE_MAGIC: "<", self.BE_MAGIC: ">"}.get(unpack("<I", data[:4])[0])
        if order is None:
            raise OSError(0, "Bad magic number", name)
        version, count, originals, translations = unpack_from(f"{order}4I", data, 4)
        if version >> 16 not in self.VERSIONS:
            raise OSError(0, f"Bad version number {version >> 16}", name)

        def entry(table: int, index: int) -> bytes:
            size, start = unpack_from(f"{order}2I", data, table + 8 * index)
            if start + size >= len(data):
                raise OSError(0, "File is corrupt", name)
            return data[start : start + size]

        self._catalog: dict[Any, str] = {}
        self.plural = lambda n: int(n != 1)
        for index in range(count):
            original, translated = entry(originals, index), entry(translations, index)
            if not original:
                self._read_header(translated)
            message, has_plural, _ = original.decode(self._charset or "ascii").partition("\0")
            text = translated.decode(self._charset or "ascii")
            if has_plural:
                self._catalog.update({(message, number): form for number, form in enumerate(text.split("\0"))})
            else:
                self._catalog[message] = text

    def _read_header(self, header: bytes) -> None:
        key = None
        for line in [line.decode().strip() for line in header.split(b"\n")]:
            if not line or line.startswith("#-#-#-#-#") and line.endswith("#-#-#-#-#"):
                continue
            name, colon, value = line.partition(":")
            if colon:
                self._info[key := name.strip().lower()] = value.strip()
            elif key:
                self._info[key] += f"\n{line}"
        if "charset=" in self._info.get("content-type", ""):
            self._charset = self._info["content-type"].split("charset=")[1].split("\n")[0]
        if "plural=" in self._info.get("plural-forms", ""):
            self.plural = c2py(self._info["plural-forms"].split("plural=")[1].split(";")[0])

    def _singular(self, key: str) -> str | None:
        return self._catalog[key] if key in self._catalog else self._catalog.get((key, self.plural(1)))

    def gettext(self, message: str) -> str:
        text = self._singular(message)
        return super().gettext(message) if text is None else text

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        text = self._catalog.get((msgid1, self.plural(n)))
        return super().ngettext(msgid1, msgid2, n) if text is None else text

    def pgettext(self, context: str, message: str) -> str:
        text = self._singular(self.CONTEXT % (context, message))
        return super().pgettext(context, message) if text is None else text

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        text = self._catalog.get((self.CONTEXT % (context, msgid1), self.plural(n)))
        return super().npgettext(context, msgid1, msgid2, n) if text is None else text


def _expand_lang(loc: str) -> list[str]:
    """Return language_TERRITORY.codeset@modifier with each choice of its optional parts, the fullest first."""
    import locale

    rest, at, modifier = locale.normalize(loc).partition("@")
    rest, dot, codeset = rest.partition(".")
    language, bar, territory = rest.partition("_")
    names = [
        language + t + c + m for m in (at + modifier, "") for t in (bar + territory, "") for c in (dot + codeset, "")
    ]
    return [*dict.fromkeys(names)]


def find(domain: str, localedir: Any = None, languages: Any = None, all: bool = False) -> Any:
    import os

    if languages is None:
        settings = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
        languages = next(filter(None, settings), "C").split(":")
    found = []
    for name in dict.fromkeys(
        name for language in languages for name in (["C"] if language == "C" else _expand_lang(language))
    ):
        if name == "C":
            break
        path = os.path.join(_default_localedir if localedir is None else localedir, name, "LC_MESSAGES", f"{domain}.mo")
        if os.path.exists(path):
            found.append(path)
    return found if all else next(iter(found), None)


def translation(
    domain: str, localedir: Any = None, languages: Any = None, class_: Any = None, fallback: bool = False
) -> Any:
    import os

    chain: Any = None
    for path in find(domain, localedir, languages, all=True):
        import copy

        key = class_ or GNUTranslations, os.path.abspath(path)
        if key not in _translations:
            with open(path, "rb") as file:
                _translations[key] = key[0](file)
        if chain is None:
            chain = copy.copy(_translations[key])
        else:
            chain.add_fallback(copy.copy(_translations[key]))
    if chain is None and not fallback:
        raise FileNotFoundError(2, "No translation file found for domain", domain)
    return chain or NullTranslations()


Catalog = translation


def install(domain: str, localedir: Any = None, *, names: Any = None) -> None:
    translation(domain, localedir, fallback=True).install(names)


def textdomain(domain: str | None = None) -> str:
    global _current_domain
    if domain is not None:
        _current_domain = domain
    return _current_domain


def bindtextdomain(domain: str, localedir: Any = None) -> Any:
    if localedir is not None:
        _localedirs[domain] = localedir
    return _localedirs.get(domain, _default_localedir)


def _of(domain: str) -> Any:
    if domain not in _localedirs:  # coil installs no catalogues, so there is nowhere to look
        return NullTranslations()
    try:
        return translation(domain, _localedirs[domain])
    except OSError:
        return NullTranslations()


def dgettext(domain: str, message: str) -> str:
    return _of(domain).gettext(message)


def dngettext(domain: str, msgid1: str, msgid2: str, n: int) -> str:
    return _of(domain).ngettext(msgid1, msgid2, n)


def dpgettext(domain: str, context: str, message: str) -> str:
    return _of(domain).pgettext(context, message)


def dnpgettext(domain: str, context: str, msgid1: str, msgid2: str, n: int) -> str:
    return _of(domain).npgettext(context, msgid1, msgid2, n)


def gettext(message: str) -> str:
    return dgettext(_current_domain, message)


def ngettext(msgid1: str, msgid2: str, n: int) -> str:
    return dngettext(_current_domain, msgid1, msgid2, n)


def pgettext(context: str, message: str) -> str:
    return dpgettext(_current_domain, context, message)


def npgettext(context: str, msgid1: str, msgid2: str, n: int) -> str:
    return dnpgettext(_current_domain, context, msgid1, msgid2, n)
