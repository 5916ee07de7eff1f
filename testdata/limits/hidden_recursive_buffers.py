# expect: memory
# Recurses through a builtin that has a large buffer half filled.
import struct

class Number:
    def __index__(self):
        return len(struct.pack("1000000xb", self))

Number().__index__()
