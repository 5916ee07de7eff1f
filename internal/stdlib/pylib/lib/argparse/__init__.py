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
    # Scripts and packages name these in annotations, subclass them and test for them.
    "argparse._actions": """_AppendAction _AppendConstAction _CountAction _ExtendAction _HelpAction _StoreAction
        _StoreConstAction _StoreFalseAction _StoreTrueAction _SubParsersAction _VersionAction""",
    "argparse._groups": "_ActionsContainer _ArgumentGroup _MutuallyExclusiveGroup",
})
__all__ = [
    "ONE_OR_MORE", "OPTIONAL", "PARSER", "REMAINDER", "SUPPRESS", "ZERO_OR_MORE", "Action", "ArgumentError",
    "ArgumentDefaultsHelpFormatter", "ArgumentParser", "ArgumentTypeError", "BooleanOptionalAction", "FileType",
    "HelpFormatter", "MetavarTypeHelpFormatter", "Namespace", "RawDescriptionHelpFormatter", "RawTextHelpFormatter",
]
