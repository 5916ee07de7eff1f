"""The command `coil run -m inspect module[:name]`, which prints the source of an object."""

import inspect
import sys
from pkgutil import resolve_name

if len(sys.argv) != 2:
    sys.exit("usage: coil run -m inspect module[:name]")
print(inspect.getsource(resolve_name(sys.argv[1])))
