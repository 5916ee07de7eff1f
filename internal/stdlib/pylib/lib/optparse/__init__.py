"""Command-line options, in the manner that came before argparse."""

from ._help import HelpFormatter, IndentedHelpFormatter, TitledHelpFormatter
from ._options import NO_DEFAULT as NO_DEFAULT
from ._options import SUPPRESS_HELP, SUPPRESS_USAGE, BadOptionError, Option, OptionConflictError, OptionError
from ._options import AmbiguousOptionError as AmbiguousOptionError
from ._options import OptionValueError, OptParseError, Values, check_choice
from ._parser import OptionContainer, OptionGroup, OptionParser

make_option = Option

__all__ = [
    "SUPPRESS_HELP", "SUPPRESS_USAGE", "BadOptionError", "HelpFormatter", "IndentedHelpFormatter", "OptParseError",
    "Option", "OptionConflictError", "OptionContainer", "OptionError", "OptionGroup", "OptionParser",
    "OptionValueError", "TitledHelpFormatter", "Values", "check_choice", "make_option",
]
