"""Examples are found, run in order, compared under their flags, and reported.

>>> total = half(8) + 1
>>> total
5.0
"""
import contextlib
import doctest
import io
import re
import sys
import unittest


def half(n):
    """
    >>> half("a")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
      ...
    TypeError: unsupported ... 'int'
    >>> print("a\\n\\nb")
    a
    <BLANKLINE>
    b
    >>> half(1)  # doctest: +SKIP
    never
    """
    return n / 2


class Shelf:
    @property
    def wrong(self):
        """
        >>> for n in range(2):
        ...     print(n)
        0
        2
        >>> [][0]
        """


with contextlib.redirect_stdout(io.StringIO()) as out:
    results = doctest.testmod(verbose=False)
lines = re.sub(r'File "[^<"]*", line [\d?]+', "File", out.getvalue()).splitlines()
print(*[line for line in lines if "doctest.py" not in line], results, sep="\n")
print([(test.name, len(test.examples)) for test in doctest.DocTestFinder().find(sys.modules[__name__])])
print(doctest.DocTestSuite().run(unittest.TestResult()))
print(doctest.script_from_examples("Add.\n\n>>> 1 + 1\n2\n"))
check = doctest.OutputChecker().check_output
print(check("[1,\n 2]\n", "[1, 2]\n", doctest.NORMALIZE_WHITESPACE), check("a...a", "a", doctest.ELLIPSIS), check("1\n", "True\n", 0))
for text in ">>>1", ">>> 1  # doctest: +NOTHING", "  >>> 1\n 1":
    try:
        doctest.DocTestParser().parse(text)
    except ValueError as error:
        print(error)
