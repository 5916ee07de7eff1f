"""Imports much of the standard library and uses a little of it, as the start of a large program does."""

import importlib

NAMES = """
    abc argparse ast asyncio base64 bisect calendar collections configparser contextlib copy csv dataclasses datetime
    decimal difflib doctest enum fnmatch fractions functools glob graphlib hashlib heapq html inspect io ipaddress json
    logging numbers operator pathlib pickle pprint random re shlex shutil statistics string struct tempfile textwrap
    tokenize tomllib traceback types typing unittest urllib.parse uuid warnings weakref zipfile
""".split()

modules = {name: importlib.import_module(name) for name in NAMES}
print(len(modules), "modules")
print(modules["json"].dumps(modules["tomllib"].loads("name = 'coil'\nsizes = [1, 2]")))
print(modules["textwrap"].fill(" ".join(NAMES[:12]), 40))
print(modules["statistics"].median(map(len, NAMES)), modules["fractions"].Fraction("3/12"))
print(modules["urllib.parse"].urlsplit("scheme://host/a/b?c=d").path, modules["shlex"].split("a 'b c'"))
