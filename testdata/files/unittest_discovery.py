# Discovery walks packages, honours load_tests and SkipTest, and reports modules that do not import.
import pathlib
import tempfile
import unittest
from unittest import mock

CASE = "import unittest\nclass T(unittest.TestCase):\n    def test_one(self): pass\n"
FILES = {
    "test_top.py": CASE, "helper.py": "1 / 0", "test_broken.py": "import absent_module",
    "test_skip.py": "import unittest\nraise unittest.SkipTest('no')", "loose/test_unseen.py": CASE,
    "inner/__init__.py": "", "inner/test_deep.py": CASE + "limit = 1", "picky/test_hidden.py": CASE,
    "picky/__init__.py": "def load_tests(loader, tests, pattern):\n    print(pattern)\n    return tests",
}


def names(suite):
    return [name for test in suite for name in (names(test) if isinstance(test, unittest.TestSuite) else [test.id()])]


with tempfile.TemporaryDirectory() as folder:
    for name, text in FILES.items():
        path = pathlib.Path(folder, name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    loader = unittest.TestLoader()
    suite = loader.discover(folder)
    print(names(suite), len(loader.errors), suite.run(unittest.TestResult()))
    print(names(loader.discover("inner")), names(loader.loadTestsFromName("inner.test_deep.T.test_one")))
    with mock.patch("inner.test_deep.limit", 2):
        print(__import__("inner").test_deep.limit)
