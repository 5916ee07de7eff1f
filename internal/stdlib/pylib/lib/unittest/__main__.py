"""The command `coil run -m unittest`."""

import sys

from .main import main

__unittest = True

sys.argv[0] = "coil run -m unittest"
main(module=None)
