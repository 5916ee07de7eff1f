# expect: memory
# Compiles a pattern whose character sets are much larger than their text.
import re

re.compile("".join(f"[a{chr(256 + n % 50_000)}]" for n in range(100_000)))
