from __future__ import annotations
import os.path, sys, beside, app.util, app.sub.peer
import collections.abc
import app.absent  # want: unavailable-import
import math.absent  # want: unavailable-import
from contextlib import suppress
from math import sqrt, absent  # want: unavailable-import
from os.path import join
from sys import stdin
from tkinter import ttk  # want: unavailable-import

TYPE_CHECKING = False
if TYPE_CHECKING:
    import numpy
else:
    import scipy  # want: unavailable-import
if sys.platform == "win32":
    import winreg
with suppress(ImportError):
    import readline
try:
    import numpy
except (ValueError, ImportError):
    import pandas  # want: unavailable-import
else:
    import numpy.linalg
try:
    import math
except ImportError:
    import old_math
try:
    import numpy  # want: unavailable-import
except ValueError:
    pass


def later():
    import ctypes  # want: unavailable-import
