import base64
import hashlib
import re
import struct
import zlib
from array import array

numbers = array("h", [1, 2, 3])
print(hashlib.md5(numbers).hexdigest(), zlib.crc32(numbers), base64.b64encode(numbers), struct.unpack("3h", numbers))
print(b"-".join([numbers, numbers]), b"x" + numbers, re.search(b"\x02", numbers).span(), memoryview(numbers).tolist())
print(bytes(numbers) == numbers, numbers == bytes(numbers), bytearray(numbers) == numbers, int.from_bytes(numbers))
struct.pack_into("h", numbers, 2, -7)
print(numbers, array("i", numbers), list(bytes(numbers)))
