"""Setting up logging from an INI file, by way of the dictionary that says the same."""

import configparser
import logging.handlers
import os
from functools import partial

from .config import _imported, dictConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _read(source: Any, defaults: Any, encoding: str | None) -> Any:
    if isinstance(source, configparser.RawConfigParser):
        return source
    parser = configparser.ConfigParser(defaults)
    try:
        if hasattr(source, "readline"):
            parser.read_file(source)
        elif not os.path.exists(source):
            raise FileNotFoundError(f"{source} doesn't exist")
        elif not os.path.getsize(source):
            raise RuntimeError(f"{source} is an empty file")
        else:
            parser.read(source, encoding)
    except configparser.ParsingError as error:
        raise RuntimeError(f"{source} is invalid: {error}") from None
    return parser


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _evaluated(text: str) -> Any:
    import sys

    return eval(text, {name: getattr(logging, name) for name in dir(logging)} | {"sys": sys, "os": os})


def _class(name: str) -> Any:
    try:
        return _evaluated(name)
    except (AttributeError, NameError):
        return _imported(name)


def _formatter(section: Any) -> dict[str, Any]:
    args = section.get("format", raw=True), section.get("datefmt", raw=True), section.get("style", "%", raw=True)
    extra = {"defaults": _evaluated(section.get("defaults", raw=True))} if "defaults" in section else {}
    return {"()": partial(_class(section.get("class") or "Formatter"), *args, **extra)}


def _handler(section: Any) -> dict[str, Any]:
    args, keywords = _evaluated(section.get("args", "()")), _evaluated(section.get("kwargs", "{}"))
    spec = {key: section[key] for key in ("formatter", "level", "target") if section.get(key)}
    return {"()": partial(_class(section["class"]), *args, **keywords), **spec}


def _logger(section: Any) -> dict[str, Any]:
    spec = {"level": section.get("level"), "handlers": _names(section["handlers"])}
    return spec | {"propagate": section.getint("propagate", 1)}


def fileConfig(
    fname: Any, defaults: Any = None, disable_existing_loggers: bool = True, encoding: str | None = None
) -> None:
    """Configure logging from a path, a text file or a parser. The file's expressions are evaluated."""
    parser = _read(fname, defaults, encoding)

    def sections(kind: str) -> dict[str, Any]:
        return {name: parser[f"{kind}_{name}"] for name in _names(parser[f"{kind}s"]["keys"])}

    dictConfig({
        "version": 1, "disable_existing_loggers": disable_existing_loggers,
        "formatters": {name: _formatter(section) for name, section in sections("formatter").items()},
        "handlers": {name: _handler(section) for name, section in sections("handler").items()},
        "loggers": {part["qualname"]: _logger(part) for name, part in sections("logger").items() if name != "root"},
        "root": _logger(parser["logger_root"]),
    })
