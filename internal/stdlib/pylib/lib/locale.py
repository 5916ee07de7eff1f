"""The C locale, with or without UTF-8 in its name. coil has no other, and never asks the host for its own."""

import _lazy
import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "CHAR_MAX", "Error", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME",
    "atof", "atoi", "currency", "delocalize", "format_string", "getdefaultlocale", "getencoding", "getlocale",
    "getpreferredencoding", "localeconv", "localize", "normalize", "setlocale", "str", "strcoll", "strxfrm",
]

__getattr__, __dir__ = _lazy.parts(globals(), {"_locale_names": "locale_alias locale_encoding_alias normalize"})

LC_CTYPE, LC_NUMERIC, LC_TIME, LC_COLLATE, LC_MONETARY, LC_MESSAGES, LC_ALL = range(7)
CHAR_MAX = 127

_CATEGORIES = "LC_CTYPE LC_NUMERIC LC_TIME LC_COLLATE LC_MONETARY LC_MESSAGES".split()
_settings = ["C.UTF-8", "C", "C", "C", "C", "C"]
_information: dict[int, Any] = {}


class Error(Exception):
    """A locale cannot be set."""


def _describe(first: int, **items: Any) -> None:
    """Define constants for nl_langinfo, numbered as on Linux. A list makes NAME_1, NAME_2 and so on."""
    for name, value in items.items():
        for key, text in (
            [(f"{name}_{n}", one) for n, one in enumerate(value, 1)] if type(value) is list else [(name, value)]
        ):
            globals()[key], _information[first] = first, text
            first += 1


_DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_describe(14, CODESET="UTF-8")
_describe(0x10000, RADIXCHAR=".", THOUSEP="")
_describe(0x20000, ABDAY=[day[:3] for day in _DAYS], DAY=_DAYS, ABMON=[month[:3] for month in _MONTHS], MON=_MONTHS)
_describe(0x20026, AM_STR="AM", PM_STR="PM", D_T_FMT="%a %b %e %H:%M:%S %Y", D_FMT="%m/%d/%y", T_FMT="%H:%M:%S")
_describe(0x2002B, T_FMT_AMPM="%I:%M:%S %p", ERA="")
_describe(0x2002E, ERA_D_FMT="", ALT_DIGITS="", ERA_D_T_FMT="", ERA_T_FMT="")
_describe(0x4000F, CRNCYSTR="-")
_describe(0x50000, YESEXPR="^[yY]", NOEXPR="^[nN]")


def nl_langinfo(key: int, /) -> Any:
    if key not in _information:
        raise ValueError("unsupported langinfo constant")
    return _information[key]


def localeconv() -> dict[Any, Any]:
    texts = (
        "int_curr_symbol currency_symbol mon_decimal_point mon_thousands_sep positive_sign negative_sign thousands_sep"
    )
    unset = (
        "int_frac_digits frac_digits p_cs_precedes p_sep_by_space n_cs_precedes n_sep_by_space p_sign_posn n_sign_posn"
    )
    facts: dict[Any, Any] = {"decimal_point": ".", "grouping": [], "mon_grouping": []}
    return dict.fromkeys(texts.split(), "") | dict.fromkeys(unset.split(), CHAR_MAX) | facts


def _offered(name: Any) -> Any:
    if name == "":  # the user's choice, which here is always the default
        return "C.UTF-8"
    if name not in ("C", "POSIX") and name.replace("-", "").lower() != "c.utf8":
        raise Error("unsupported locale setting")
    return "C" if name == "POSIX" else name


def setlocale(category: int, locale: Any = None) -> Any:
    if category not in range(LC_ALL + 1):
        raise Error("locale query failed" if locale is None else "unsupported locale setting")
    if locale is not None and not isinstance(locale, builtins.str):
        try:
            language, encoding = locale
            locale = (language or "C") + (f".{encoding}" if encoding else "")
        except TypeError, ValueError:
            raise TypeError(
                "Locale must be None, a string, or an iterable of two strings -- language code, encoding."
            ) from None
    if locale is not None:
        each = dict(part.partition("=")[::2] for part in locale.split(";")) if "=" in locale else {}
        chosen = range(LC_ALL) if category == LC_ALL else [category]
        for which, name in [(which, _offered(each.get(_CATEGORIES[which], locale))) for which in chosen]:
            _settings[which] = name
    if category != LC_ALL:
        return _settings[category]
    return _settings[0] if len({*_settings}) == 1 else ";".join(map("{}={}".format, _CATEGORIES, _settings))


def _parse(name: Any) -> tuple[Any, Any]:
    if name not in ("C", "C.UTF-8"):
        name = __getattr__("normalize")(name)
    language, _, encoding = name.partition("@")[0].partition(".")
    return (None, None) if language == "C" and not encoding else (language, encoding or None)


def getlocale(category: int = LC_CTYPE) -> tuple[Any, Any]:
    if ";" in (name := setlocale(category)):
        raise TypeError("category LC_ALL is not supported")
    return _parse(name)


def getdefaultlocale(envvars: Any = ("LC_ALL", "LC_CTYPE", "LANG", "LANGUAGE")) -> tuple[Any, Any]:
    import os

    return _parse(next(filter(None, map(os.environ.get, envvars)), "C.UTF-8").split(":")[0])


def getencoding() -> Any:
    return "UTF-8"


def getpreferredencoding(do_setlocale: bool = True) -> Any:
    return "UTF-8"


def strxfrm(string: Any, /) -> Any:
    if not isinstance(string, builtins.str):
        raise TypeError(f"strxfrm() argument must be str, not {type(string).__name__}")
    if "\0" in string:
        raise ValueError("embedded null character")
    return string


def strcoll(os1: Any, os2: Any, /) -> int:
    return (strxfrm(os1) > strxfrm(os2)) - (os1 < os2)


def localize(string: Any, grouping: bool = False, monetary: bool = False) -> Any:
    return string.replace(".", "") if monetary else string  # money has no decimal point in this locale


def delocalize(string: Any) -> Any:
    return string


def format_string(f: Any, val: Any, grouping: bool = False, monetary: bool = False) -> Any:
    return f % val


def currency(val: Any, symbol: bool = True, grouping: bool = False, international: bool = False) -> Any:
    raise ValueError("Currency formatting is not possible using the 'C' locale.")


def str(val: float) -> Any:
    return "%.12g" % val


def atof(string: Any, func: Any = float) -> Any:
    return func(string)


def atoi(string: Any) -> int:
    return int(string)
