"""The assert methods of TestCase."""

from . import _differences
from ._watchers import _AssertRaisesContext, _AssertWarnsContext
from .util import safe_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__unittest = True

DIFF_OMITTED = "\nDiff is %s characters long. Set self.maxDiff to None to see it."

_COMPARERS: dict[type, str] = {
    dict: "assertDictEqual", list: "assertListEqual", tuple: "assertTupleEqual", set: "assertSetEqual",
    frozenset: "assertSetEqual", str: "assertMultiLineEqual",
}


def _any_of(choice: Any, one: str, several: str, short: bool = False) -> str:
    return (several if isinstance(choice, tuple) else one) + safe_repr(choice, short)


def _owner(obj: Any) -> str:
    if isinstance(obj, type(_differences)):
        return f"module {obj.__name__!r}"
    return f"type object {obj.__name__!r}" if isinstance(obj, type) else f"{type(obj).__name__!r} object"


def _tolerance(places: int | None, delta: Any) -> str:
    if delta is not None and places is not None:
        raise TypeError("specify delta or places not both")
    return f"within {7 if places is None else places!r} places" if delta is None else f"within {safe_repr(delta)} delta"


def _is_close(gap: Any, places: int | None, delta: Any) -> Any:
    return round(gap, 7 if places is None else places) == 0 if delta is None else gap <= delta


class Assertions:
    failureException: Any = AssertionError
    longMessage = True
    maxDiff: int | None = 640
    _diffThreshold = 1 << 16  # longer texts are not compared by line, which takes quadratic time
    _type_equality_funcs: dict[type, Any] = {}  # replaced, never changed, so that instances can share it

    def _formatMessage(self, msg: Any, standardMsg: str) -> Any:
        if not self.longMessage:
            return msg or standardMsg
        return standardMsg if msg is None else f"{standardMsg} : {msg!s}"

    def _truncateMessage(self, message: str, diff: str) -> str:
        return message + (diff if self.maxDiff is None or len(diff) <= self.maxDiff else DIFF_OMITTED % len(diff))

    def fail(self, msg: Any = None) -> NoReturn:
        """Fail at once."""
        raise self.failureException(msg)

    def __reject(self, msg: Any, standard: str) -> NoReturn:
        self.fail(self._formatMessage(msg, standard))

    def __deny(self, msg: Any, first: object, relation: str, second: object) -> NoReturn:
        self.__reject(msg, f"{safe_repr(first)} {relation} {safe_repr(second)}")

    def assertTrue(self, expr: object, msg: Any = None) -> None:
        if not expr:
            self.__reject(msg, f"{safe_repr(expr)} is not true")

    def assertFalse(self, expr: object, msg: Any = None) -> None:
        if expr:
            self.__reject(msg, f"{safe_repr(expr)} is not false")

    def addTypeEqualityFunc(self, typeobj: type, function: Any) -> None:
        """Have assertEqual call function(first, second, msg=...) when both values are exactly of that type."""
        self._type_equality_funcs = {**self._type_equality_funcs, typeobj: function}

    def _getAssertEqualityFunc(self, first: object, second: object) -> Any:
        kind = type(first)
        comparer = self._type_equality_funcs.get(kind, _COMPARERS.get(kind)) if kind is type(second) else None
        return getattr(self, comparer) if isinstance(comparer, str) else comparer or self._baseAssertEqual

    def _baseAssertEqual(self, first: object, second: object, msg: Any = None) -> None:
        if not first == second:
            self.__reject(msg, _differences.headline(first, second))

    def assertEqual(self, first: object, second: object, msg: Any = None) -> None:
        self._getAssertEqualityFunc(first, second)(first, second, msg=msg)

    def assertNotEqual(self, first: object, second: object, msg: Any = None) -> None:
        if not first != second:
            self.__deny(msg, first, "==", second)

    def assertAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: Any = None, delta: Any = None
    ) -> None:
        if first == second:
            return
        within, gap = _tolerance(places, delta), abs(first - second)
        if not _is_close(gap, places, delta):
            self.__reject(msg, f"{safe_repr(first)} != {safe_repr(second)} {within} ({safe_repr(gap)} difference)")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: Any = None, delta: Any = None
    ) -> None:
        within, gap = _tolerance(places, delta), abs(first - second)
        if first == second or (_is_close(gap, places, None) if delta is None else not gap > delta):
            detail = "" if delta is None else f" ({safe_repr(gap)} difference)"
            self.__reject(msg, f"{safe_repr(first)} == {safe_repr(second)} {within}{detail}")

    def assertSequenceEqual(self, seq1: Any, seq2: Any, msg: Any = None, seq_type: type | None = None) -> None:
        noun = "sequence" if seq_type is None else seq_type.__name__
        for side, sequence in ("First", seq1), ("Second", seq2):
            if seq_type is not None and not isinstance(sequence, seq_type):
                self.fail(f"{side} sequence is not a {noun}: {safe_repr(sequence)}")
        if summary := _differences.of_sequences(seq1, seq2, noun, seq_type is not None):
            self.__reject(msg, self._truncateMessage(summary, _differences.of_values(seq1, seq2)))

    def assertListEqual(self, list1: Any, list2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(list1, list2, msg, seq_type=list)

    def assertTupleEqual(self, tuple1: Any, tuple2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(tuple1, tuple2, msg, seq_type=tuple)

    def assertSetEqual(self, set1: Any, set2: Any, msg: Any = None) -> None:
        lines = []
        for side, other, mine, theirs in ("first", "second", set1, set2), ("second", "first", set2, set1):
            try:
                surplus = mine.difference(theirs)
            except TypeError as error:
                self.fail(f"invalid type when attempting set difference: {error}")
            except AttributeError as error:
                self.fail(f"{side} argument does not support set difference: {error}")
            if surplus:
                lines += [f"Items in the {side} set but not the {other}:", *map(repr, surplus)]
        if lines:
            self.__reject(msg, "\n".join(lines))

    def assertDictEqual(self, d1: Any, d2: Any, msg: Any = None) -> None:
        self.assertIsInstance(d1, dict, "First argument is not a dictionary")
        self.assertIsInstance(d2, dict, "Second argument is not a dictionary")
        if d1 != d2:
            self.__reject(msg, self._truncateMessage(_differences.headline(d1, d2), _differences.of_values(d1, d2)))

    def assertCountEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        """Check that two iterables have the same items, each as often, in any order."""
        if diff := _differences.of_counts(list(first), list(second)):
            self.__reject(msg, self._truncateMessage("Element counts were not equal:\n", diff))

    def assertMultiLineEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        self.assertIsInstance(first, str, "First argument is not a string")
        self.assertIsInstance(second, str, "Second argument is not a string")
        if first != second:
            summary = _differences.headline(first, second)
            if max(len(first), len(second)) <= self._diffThreshold:
                summary = self._truncateMessage(summary, _differences.of_texts(first, second))
            self.__reject(msg, summary)

    def assertIn(self, member: object, container: Any, msg: Any = None) -> None:
        if member not in container:
            self.__deny(msg, member, "not found in", container)

    def assertNotIn(self, member: object, container: Any, msg: Any = None) -> None:
        if member in container:
            self.__deny(msg, member, "unexpectedly found in", container)

    def assertIs(self, expr1: object, expr2: object, msg: Any = None) -> None:
        if expr1 is not expr2:
            self.__deny(msg, expr1, "is not", expr2)

    def assertIsNot(self, expr1: object, expr2: object, msg: Any = None) -> None:
        if expr1 is expr2:
            self.__reject(msg, f"unexpectedly identical: {safe_repr(expr1)}")

    def assertIsNone(self, obj: object, msg: Any = None) -> None:
        if obj is not None:
            self.__deny(msg, obj, "is not", None)

    def assertIsNotNone(self, obj: object, msg: Any = None) -> None:
        if obj is None:
            self.__reject(msg, "unexpectedly None")

    def assertLess(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a < b:
            self.__deny(msg, a, "not less than", b)

    def assertLessEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a <= b:
            self.__deny(msg, a, "not less than or equal to", b)

    def assertGreater(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a > b:
            self.__deny(msg, a, "not greater than", b)

    def assertGreaterEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a >= b:
            self.__deny(msg, a, "not greater than or equal to", b)

    def assertIsInstance(self, obj: object, cls: Any, msg: Any = None) -> None:
        if not isinstance(obj, cls):
            self.__reject(msg, f"{safe_repr(obj)} is not an instance of {_any_of(cls, '', 'any of ')}")

    def assertNotIsInstance(self, obj: object, cls: Any, msg: Any = None) -> None:
        if isinstance(obj, cls):
            culprit = next(c for c in cls if isinstance(obj, c)) if isinstance(cls, tuple) else cls
            self.__deny(msg, obj, "is an instance of", culprit)

    def __is_subclass(self, cls: Any, superclass: Any, msg: Any) -> bool:
        try:
            return issubclass(cls, superclass)
        except TypeError:
            if not isinstance(cls, type):
                self.__reject(msg, f"{cls!r} is not a class")
            raise

    def assertIsSubclass(self, cls: Any, superclass: Any, msg: Any = None) -> None:
        if not self.__is_subclass(cls, superclass, msg):
            self.__reject(msg, f"{cls!r} is not a subclass of {_any_of(superclass, '', 'any of ')}")

    def assertNotIsSubclass(self, cls: Any, superclass: Any, msg: Any = None) -> None:
        if self.__is_subclass(cls, superclass, msg):
            culprit = next(c for c in superclass if issubclass(cls, c)) if isinstance(superclass, tuple) else superclass
            self.__deny(msg, cls, "is a subclass of", culprit)

    def assertHasAttr(self, obj: object, name: str, msg: Any = None) -> None:
        if not hasattr(obj, name):
            self.__reject(msg, f"{_owner(obj)} has no attribute {name!r}")

    def assertNotHasAttr(self, obj: object, name: str, msg: Any = None) -> None:
        if hasattr(obj, name):
            self.__reject(msg, f"{_owner(obj)} has unexpected attribute {name!r}")

    def __check_affix(self, text: Any, end: str, affix: Any, wanted: bool, msg: Any) -> None:
        choices = affix if isinstance(affix, tuple) else (affix,)
        try:
            test = getattr(text, end + "swith")
            if bool(test(affix)) == wanted:
                return
        except (AttributeError, TypeError):
            for choice in choices:
                for kinds in (str,), (bytes, bytearray):
                    if isinstance(choice, kinds) and not isinstance(text, kinds):
                        self.__reject(msg, f"Expected {kinds[0].__name__}, not {type(text).__name__}")
            raise
        if wanted:
            self.__reject(msg, f"{safe_repr(text, True)} doesn't {end} with {_any_of(affix, '', 'any of ', True)}")
        self.__reject(msg, f"{safe_repr(text, True)} {end}s with {safe_repr(next(filter(test, choices)), True)}")

    def assertStartsWith(self, s: Any, prefix: Any, msg: Any = None) -> None:
        self.__check_affix(s, "start", prefix, True, msg)

    def assertNotStartsWith(self, s: Any, prefix: Any, msg: Any = None) -> None:
        self.__check_affix(s, "start", prefix, False, msg)

    def assertEndsWith(self, s: Any, suffix: Any, msg: Any = None) -> None:
        self.__check_affix(s, "end", suffix, True, msg)

    def assertNotEndsWith(self, s: Any, suffix: Any, msg: Any = None) -> None:
        self.__check_affix(s, "end", suffix, False, msg)

    def assertRegex(self, text: Any, expected_regex: Any, msg: Any = None) -> None:
        import re

        if expected_regex in ("", b""):
            raise AssertionError("expected_regex must not be empty.")
        pattern = re.compile(expected_regex) if isinstance(expected_regex, (str, bytes)) else expected_regex
        if not pattern.search(text):
            self.__reject(msg, f"Regex didn't match: {pattern.pattern!r} not found in {text!r}")

    def assertNotRegex(self, text: Any, unexpected_regex: Any, msg: Any = None) -> None:
        import re

        pattern = re.compile(unexpected_regex) if isinstance(unexpected_regex, (str, bytes)) else unexpected_regex
        if found := pattern.search(text):
            self.__reject(msg, f"Regex matched: {found[0]!r} matches {pattern.pattern!r} in {text!r}")

    def assertRaises(self, expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
        """Check that a call raises or, given no callable, return a context manager that checks its block."""
        return _AssertRaisesContext(expected_exception, self).handle("assertRaises", args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertRaisesContext(expected_exception, self, expected_regex).handle("assertRaisesRegex", args, kwargs)

    def assertWarns(self, expected_warning: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertWarnsContext(expected_warning, self).handle("assertWarns", args, kwargs)

    def assertWarnsRegex(self, expected_warning: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return _AssertWarnsContext(expected_warning, self, expected_regex).handle("assertWarnsRegex", args, kwargs)

    def assertLogs(self, logger: Any = None, level: Any = None) -> Any:
        """Return a context manager that collects what its block logs, and fails if that is nothing."""
        from ._log import _AssertLogsContext

        return _AssertLogsContext(self, logger, level, False)

    def assertNoLogs(self, logger: Any = None, level: Any = None) -> Any:
        from ._log import _AssertLogsContext

        return _AssertLogsContext(self, logger, level, True)
