"""Ordering the nodes of a graph so that each comes after its predecessors."""

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Iterator, Mapping
    from typing import Any

__all__ = ["CycleError", "TopologicalSorter"]


class CycleError(ValueError):
    """args[1] lists a cycle, each node a predecessor of the next, with the first repeated at the end."""


class TopologicalSorter:
    __class_getitem__ = class_getitem

    def __init__(self, graph: Mapping[Any, Iterable[Any]] | None = None) -> None:
        self._dependants: dict[Any, list[Any]] = {}
        self._blockers: dict[Any, int] = {}  # how many predecessors of each node are not done
        self._prepared = False
        self._ready: list[Any] = []
        self._handed_out: dict[Any, bool] = {}  # whether each is done
        self._in_progress = 0
        for node, predecessors in (graph or {}).items():
            self.add(node, *predecessors)

    def add(self, node: Hashable, *predecessors: Hashable) -> None:
        if self._prepared:
            raise ValueError("Nodes cannot be added after a call to prepare()")
        self._dependants.setdefault(node, [])
        for predecessor in predecessors:
            self._dependants.setdefault(predecessor, []).append(node)
        self._blockers[node] = self._blockers.get(node, 0) + len(predecessors)

    def prepare(self) -> None:
        if self._handed_out:
            raise ValueError("cannot prepare() after starting sort")
        self._prepared = True
        self._ready = [node for node in self._dependants if not self._blockers.get(node)]
        if cycle := self._first_cycle():
            raise CycleError("nodes are in a cycle", cycle)

    def _first_cycle(self) -> list[Any]:
        cleared = set()
        path: dict[Any, None] = {}
        choices = [iter(self._dependants)]
        while choices:
            for node in choices[-1]:
                if node in path:
                    trail = list(path)
                    return [*trail[trail.index(node) :], node]
                if node not in cleared:
                    path[node] = None
                    choices.append(iter(self._dependants[node]))
                    break
            else:
                choices.pop()
                if path:
                    cleared.add(path.popitem()[0])
        return []

    def _require_prepared(self) -> None:
        if not self._prepared:
            raise ValueError("prepare() must be called first")

    def get_ready(self) -> tuple[Any, ...]:
        self._require_prepared()
        batch, self._ready = tuple(self._ready), []
        self._handed_out.update(dict.fromkeys(batch, False))
        self._in_progress += len(batch)
        return batch

    def is_active(self) -> bool:
        self._require_prepared()
        return bool(self._ready or self._in_progress)

    def __bool__(self) -> bool:
        return self.is_active()

    def done(self, *nodes: Hashable) -> None:
        self._require_prepared()
        for node in nodes:
            if node not in self._dependants:
                raise ValueError(f"node {node!r} was not added using add()")
            if node not in self._handed_out:
                raise ValueError(f"node {node!r} was not passed out (still not ready)")
            if self._handed_out[node]:
                raise ValueError(f"node {node!r} was already marked done")
            self._handed_out[node] = True
            self._in_progress -= 1
            for dependant in self._dependants[node]:
                self._blockers[dependant] -= 1
                if not self._blockers[dependant]:
                    self._ready.append(dependant)

    def static_order(self) -> Iterator[Any]:
        self.prepare()
        while batch := self.get_ready():
            yield from batch
            self.done(*batch)
