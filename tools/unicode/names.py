"""Records each character's name: python3.14 tools/unicode/names.py > internal/algo/ucd/names.gz

All numbers are varints. First come the number of runs of unified ideographs, and the first and last of each; then the
number of other names, and their total length. Each of those has the step from the code point before, the length of
the start that it shares with the name before, and the length and text of the rest. Hangul syllables are left out.
"""

import gzip
import os.path
import sys
import unicodedata

runs: list[list[int]] = []
listed = {}
for point in range(0x110000):
    name = unicodedata.name(chr(point), "")
    if name.startswith("CJK UNIFIED IDEOGRAPH-"):
        if not runs or runs[-1][1] != point - 1:
            runs.append([point, point])
        runs[-1][1] = point
    elif name and not name.startswith("HANGUL SYLLABLE "):
        listed[point] = name

out = bytearray()


def put(*numbers: int) -> None:
    for n in numbers:
        while n > 0x7F:
            out.append(n & 0x7F | 0x80)
            n >>= 7
        out.append(n)


put(len(runs), *(end for run in runs for end in run), len(listed), sum(map(len, listed.values())))
last_point, last_name = 0, ""
for point, name in listed.items():
    shared = len(os.path.commonprefix([last_name, name]))
    put(point - last_point, shared, len(name) - shared)
    out += name[shared:].encode()
    last_point, last_name = point, name
sys.stdout.buffer.write(gzip.compress(out, mtime=0))
