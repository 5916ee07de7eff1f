"""Pools of processes, which coil does not offer, and the pool of threads that has their interface."""

import _lazy
import _unoffered

# Not by declare, which would have `coil check` report every import of this module.
Pool = _unoffered.refused_class(__name__, "Pool", "child processes")

__getattr__, __dir__ = _lazy.parts(globals(), {
    "multiprocessing._threads": "ApplyResult AsyncResult IMapIterator MapResult ThreadPool",
})
