# Fixtures run in order, every outcome is counted, and the runner reports them.
import io
import logging
import re
import unittest
import warnings

events = []


def setUpModule():
    events.append("module up")
    unittest.addModuleCleanup(events.append, "module cleanup")


class Outcomes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(events.append, "class cleanup")

    def test_error(self):
        raise KeyError("k")

    def test_fail(self):
        """Two lists."""
        self.assertEqual([1, 2], [1, 3, 4])

    @unittest.expectedFailure
    def test_known(self):
        self.fail()

    @unittest.expectedFailure
    def test_lucky(self):
        pass

    @unittest.skipIf(True, "not today")
    def test_skipped(self):
        events.append("never")

    def test_subtests(self):
        self.addCleanup(events.append, "cleanup")
        for n in range(3):
            with self.subTest("parity", n=n):
                self.assertFalse(n % 2)


class Unprepared(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError("no database")

    def test_nothing(self):
        events.append("never")


class Waiting(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.addAsyncCleanup(self.note, "async cleanup")

    async def note(self, text):
        events.append(text)

    async def test_await(self):
        await self.note("awaited")


out = io.StringIO()
program = unittest.main(argv=["tests"], testRunner=unittest.TextTestRunner(out, verbosity=2), exit=False)
print(re.sub(r'File ".*"| in \d+\.\d+s', "", out.getvalue()))
print(events, program.result)

case = unittest.TestCase()
for name, *args in [
    ("assertEqual", "a\nb\n", "a\nc\n"), ("assertEqual", {1: 2}, {1: 3}), ("assertEqual", {1}, {2}),
    ("assertEqual", "x" * 90 + "a", b"x"), ("assertAlmostEqual", 1.0, 1.1, 3), ("assertCountEqual", [[1], 2], [2, 2]),
    ("assertIsInstance", 1, (str, bytes)), ("assertRegex", "abc", "^b"), ("assertStartsWith", "abc", ("b", "c")),
    ("assertHasAttr", re, "nothing"), ("assertRaises", ValueError, int), ("assertWarns", UserWarning, int),
    ("assertRaisesRegex", ValueError, "^x", int, "y"), ("assertIn", 1, [], "why"),
]:
    try:
        getattr(case, name)(*args)
    except AssertionError as error:
        print(name, error)

with case.assertLogs("app", "INFO") as logs, case.assertWarnsRegex(FutureWarning, "so+n") as warned:
    logging.getLogger("app.db").info("%d rows", 3)
    warnings.warn("soon", FutureWarning)
print(logs.output, warned.warning)
print(unittest.defaultTestLoader.loadTestsFromName("absent_module").run(unittest.TestResult()))
