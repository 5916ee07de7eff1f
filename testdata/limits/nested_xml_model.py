# expect: RecursionError
# Reports a content model that is nested fifty thousand deep.
from xml.parsers import expat

parser = expat.ParserCreate()
parser.ElementDeclHandler = print
parser.Parse(f"<!DOCTYPE a [<!ELEMENT a {'(' * 50_000}b{')' * 50_000}>]><a/>", True)
