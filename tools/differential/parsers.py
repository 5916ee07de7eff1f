"""Damages the seeds of the library's fuzz targets: parsers.py [COUNT [SEED [PARSER...]]]

It prints a line for each of COUNT inputs to each parser. Under coil it needs --allow-all.
"""

import os
import random
import sys
import tempfile
import warnings

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.abspath(os.path.join(os.path.dirname(__file__), "../../internal/stdlib/testdata")))
import parsers

PIECES = [bytes([byte]) for byte in b"\0\1\t\n\r \"#$%&'()*+,-./019:;<=>?@[\\]_{}\x7f\x80\xff"] + ["é".encode(), "²".encode(), "٣".encode()]


def damage(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), data[other:other + rng.randint(1, 8)], b""])
        data = data[:at] + piece + data[at + rng.choice([0, len(piece), len(piece), 1, 5, len(data)]):]
    return data


count, seed = map(int, (sys.argv[1:3] + ["1000", "1"][len(sys.argv) - 1:]))
warnings.simplefilter("ignore")
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for name in sys.argv[3:] or parsers.PARSERS:
        rng, seeds = random.Random(seed), parsers.seeds(name)
        for _ in range(count):
            data = damage(rng.choice(seeds), rng)
            try:
                outcome = ascii(parsers.attempt(name, data))
            except Exception as error:
                outcome = "UNLISTED " + type(error).__name__
            print(name, data, outcome, sep="\t")
    os.chdir("/")
