# expect: memory|MemoryError
# Turns the parser's own guards off, and expands entities to terabytes in an attribute.
from xml.parsers import expat

parser = expat.ParserCreate()
parser.SetBillionLaughsAttackProtectionActivationThreshold(2**62)
parser.SetAllocTrackerActivationThreshold(2**62)
levels = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
parser.Parse(f"<!DOCTYPE a [<!ENTITY e0 '{'x' * 5000}'>{levels}]><a b='&e9;'/>", True)
