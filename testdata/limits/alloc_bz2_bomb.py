# expect: memory|MemoryError|timeout
# Decompresses a few bytes that stand for 90 MB.
import base64
import bz2

bz2.decompress(base64.b64decode(
    "QlpoOTFBWSZTWQ4J4t8BX45AAMAAAAggADCATUZCoCWpCoCXMUFZJlNZDgni3wFfjkAAwAAACCAAMIBNRkKgJakKgJcxQVkmU1nhA8pYABO1wB"
    "DAACAAAAggADDMCappiRCtqoiFeLuSKcKEhim8JNA="
))
