# expect: timeout
# Turns the parser's own guard off, and expands an empty entity 10**15 times.
from xml.parsers import expat

parser = expat.ParserCreate()
parser.SetBillionLaughsAttackProtectionActivationThreshold(2**62)
levels = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(15))
parser.Parse(f"<!DOCTYPE a [<!ENTITY e0 ''>{levels}]><a>&e15;</a>", True)
