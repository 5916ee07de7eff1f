# expect: memory|MemoryError
# Feeds an XML parser start tags, with no handlers, forever.
from xml.parsers import expat

parser = expat.ParserCreate()
while True:
    parser.Parse(f"<{'a' * 200}>" * 1000)
