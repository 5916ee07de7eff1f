"""Differences between sequences, by their longest common blocks."""

import _lazy

_PARTS = {
    "difflib._matcher": "Match SequenceMatcher get_close_matches",
    "difflib._patches": "context_diff diff_bytes unified_diff",
    "difflib._lines": "Differ IS_CHARACTER_JUNK IS_LINE_JUNK ndiff restore",
    "difflib._table": "HtmlDiff",
}
__getattr__, __dir__ = _lazy.parts(globals(), _PARTS)
__all__ = " ".join(_PARTS.values()).split()
