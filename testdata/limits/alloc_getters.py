# expect: memory
# Reads an attribute that allocates, many times with no call between.
import re

match = re.match("()" * 5000, "")
eval("[" + "match.regs," * 2000 + "]")
