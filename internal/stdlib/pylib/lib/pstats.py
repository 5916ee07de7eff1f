"""The reports of cProfile, which coil does not offer."""

from enum import StrEnum

import _unoffered

_unoffered.declare(
    globals(), "profiling from within a script",
    classes="FunctionProfile Stats StatsProfile",
)


class SortKey(StrEnum):
    CALLS, CUMULATIVE, FILENAME, LINE, NAME = "calls", "cumulative", "filename", "line", "name"
    NFL, PCALLS, STDNAME, TIME = "nfl", "pcalls", "stdname", "time"
