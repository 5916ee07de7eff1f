"""Command-line parsing."""

import _lazy

from ._actions import Action, BooleanOptionalAction, FileType
from ._parser import ArgumentParser
from ._terms import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    ArgumentTypeError,
    Namespace,
)

__getattr__, __dir__ = _lazy.parts(globals(), {
    "argparse._help": "ArgumentDefaultsHelpFormatter HelpFormatter MetavarTypeHelpFormatter "
    "RawDescriptionHelpFormatter RawTextHelpFormatter",
    "argparse._actions": "_SubParsersAction",  # scripts name these two in annotations
    "argparse._groups": "_ArgumentGroup",
})
__all__ = [
    "ONE_OR_MORE", "OPTIONAL", "PARSER", "REMAINDER", "SUPPRESS", "ZERO_OR_MORE", "Action", "ArgumentError",
    "ArgumentDefaultsHelpFormatter", "ArgumentParser", "ArgumentTypeError", "BooleanOptionalAction", "FileType",
    "HelpFormatter", "MetavarTypeHelpFormatter", "Namespace", "RawDescriptionHelpFormatter", "RawTextHelpFormatter",
]
