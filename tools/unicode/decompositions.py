"""Records each character's decomposition: python3.14 tools/unicode/decompositions.py > internal/algo/ucd/decompositions.gz

Each line is the step from the code point of the line before, a semicolon, and the decomposition. Hangul is left out.
"""

import gzip
import sys
import unicodedata

points = [point for point in range(0x110000) if not 0xAC00 <= point <= 0xD7A3 and unicodedata.decomposition(chr(point))]
lines = [f"{point - before};{unicodedata.decomposition(chr(point))}\n" for before, point in zip([0, *points], points)]
sys.stdout.buffer.write(gzip.compress("".join(lines).encode(), mtime=0))
