# Names outside the documented interfaces that popular packages build on.
import argparse
import dataclasses
import logging
import random
import re._parser
import sys
import typing
import warnings


class Form(typing._SpecialForm, _root=True):
    pass


@Form
def Tagged(self, item):
    return typing._GenericAlias(self, (typing._type_check(item, "Tagged needs a type."),))


print(Tagged[None], typing.get_origin(Tagged[int]) is Tagged, isinstance(typing.ClassVar[int], typing._GenericAlias))
print(typing._eval_type(typing.List["int"], {}, {}, ()), "T" in typing.__all__, typing.T)
print([re._parser.parse(pattern).getwidth() for pattern in ("ab?", "(a|bcd){2}", "x+", "(?=a)")])
print(random._inst.seed == random.seed, warnings._getaction("ig"), sys.flags.bytes_warning, sys.warnoptions, sys.gettrace())


@dataclasses.dataclass
class Row:
    a: int
    b: dataclasses.InitVar[int]


print([f._field_type is dataclasses._FIELD for f in getattr(Row, dataclasses._FIELDS).values()])

formatter = logging.Formatter("%(message)s")
formatter._style._fmt = "%(levelname)s %(message)s"
print(formatter.format(logging.makeLogRecord({"msg": "m", "levelname": "L"})), logging._nameToLevel["INFO"])


class Loud(argparse.HelpFormatter):
    def start_section(self, heading):
        super().start_section(heading.upper())

    def add_usage(self, usage, actions, groups, prefix=None):
        super().add_usage(usage, actions, groups, "Call: ")

    def _format_action(self, action):
        return "" if isinstance(action, argparse._HelpAction) else super()._format_action(action)


parser = argparse.ArgumentParser("tool", formatter_class=lambda prog: Loud(prog, width=60), color=False)
parser.add_argument("-n", help="a count")
parser.add_subparsers().add_parser("go", help="start")
print(parser.format_help(), list(parser._option_string_actions))

import html
import inspect

print(inspect._signature_from_callable(parser.error, sigcls=inspect.Signature).parameters.keys())
print(re.sub("&(.*;)", html._replace_charref, "a &lt;"))
