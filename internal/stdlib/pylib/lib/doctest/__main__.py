"""The command `coil run -m doctest`."""

import os
import sys
from argparse import ArgumentParser

from ._commands import testfile, testmod
from ._options import FAIL_FAST, OPTIONFLAGS_BY_NAME


def main() -> int:
    parser = ArgumentParser(prog="coil run -m doctest", description="Check the examples in modules and text files.")
    add = parser.add_argument
    add("-v", "--verbose", action="store_true", help="show every example")
    add("-o", "--option", action="append", choices=list(OPTIONFLAGS_BY_NAME), default=[], help="set an option flag")
    add("-f", "--fail-fast", action="store_true", help="stop at the first failure")
    add("file", nargs="+")
    args = parser.parse_args()
    flags = sum({OPTIONFLAGS_BY_NAME[name] for name in args.option}) | FAIL_FAST * args.fail_fast
    for path in args.file:
        if path.endswith(".py"):
            folder, name = os.path.split(path.removesuffix(".py"))
            sys.path.insert(0, folder)
            module = __import__(name)
            del sys.path[0]
            results = testmod(module, verbose=args.verbose, optionflags=flags)
        else:
            results = testfile(path, module_relative=False, verbose=args.verbose, optionflags=flags)
        if results.failed:
            return 1
    return 0


sys.exit(main())
