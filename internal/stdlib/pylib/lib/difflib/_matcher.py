"""Gestalt matching: take the longest common block, then do the same on each side of it."""

from collections import namedtuple

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    Opcode = tuple[str, int, int, int, int]

Match = namedtuple("Match", "a b size", module="difflib")


class SequenceMatcher:
    __module__ = "difflib"
    __class_getitem__ = class_getitem

    def __init__(
        self, isjunk: Callable[[Any], Any] | None = None, a: Sequence[Any] = "", b: Sequence[Any] = "",
        autojunk: bool = True,
    ) -> None:
        self.isjunk, self.autojunk = isjunk, autojunk
        self.set_seqs(a, b)

    def set_seqs(self, a: Sequence[Any], b: Sequence[Any]) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Sequence[Any]) -> None:
        self.a = a
        self._blocks: list[Match] | None = None

    def set_seq2(self, b: Sequence[Any]) -> None:
        self.b = b
        self._blocks = None
        places: dict[Any, list[int]] = {}
        for index, item in enumerate(b):
            places.setdefault(item, []).append(index)
        self._stock = {item: len(found) for item, found in places.items()}
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        too_many = len(b) // 100 + 1 if self.autojunk and len(b) >= 200 else len(b)
        self.bpopular = {item for item, count in self._stock.items() if count > too_many} - self.bjunk
        for item in self.bjunk | self.bpopular:
            del places[item]
        self.b2j = places

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        a, b, places = self.a, self.b, self.b2j
        ahi, bhi = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        a_end, b_end, size = alo, blo, 0
        runs: dict[int, int] = {}  # the length of each common run that stops short of a[i], by where it stops in b
        for i in range(alo, ahi):
            shorter, runs = runs, {}
            for j in places.get(a[i], ()):
                if j >= bhi:
                    break
                if j >= blo:
                    length = runs[j + 1] = shorter.get(j, 0) + 1
                    if length > size:
                        a_end, b_end, size = i + 1, j + 1, length
        # Popular items and then junk cannot anchor a block, but may pad it.
        for junk in (False, True):
            while a_end - size > alo and (j := b_end - size - 1) >= blo and a[a_end - size - 1] == b[j]:
                if (b[j] in self.bjunk) != junk:
                    break
                size += 1
            while a_end < ahi and b_end < bhi and a[a_end] == b[b_end] and (b[b_end] in self.bjunk) == junk:
                a_end, b_end, size = a_end + 1, b_end + 1, size + 1
        return Match(a_end - size, b_end - size, size)

    def get_matching_blocks(self) -> list[Match]:
        if self._blocks is None:
            found = []
            regions = [(0, len(self.a), 0, len(self.b))]
            for alo, ahi, blo, bhi in regions:
                if alo < ahi and blo < bhi and (block := self.find_longest_match(alo, ahi, blo, bhi)).size:
                    found.append(block)
                    i, j, size = block
                    regions += (alo, i, blo, j), (i + size, ahi, j + size, bhi)
            blocks: list[Match] = []
            for block in sorted(found):
                if blocks and block.a - blocks[-1].a == block.b - blocks[-1].b == blocks[-1].size:
                    blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + block.size)
                else:
                    blocks.append(block)
            self._blocks = [*blocks, Match(len(self.a), len(self.b), 0)]
        return self._blocks

    def get_opcodes(self) -> list[Opcode]:
        opcodes = []
        a_done = b_done = 0
        for i, j, size in self.get_matching_blocks():
            if a_done < i or b_done < j:
                tag = "insert" if a_done == i else "delete" if b_done == j else "replace"
                opcodes.append((tag, a_done, i, b_done, j))
            a_done, b_done = i + size, j + size
            if size:
                opcodes.append(("equal", i, a_done, j, b_done))
        return opcodes

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list[Opcode]]:
        opcodes = self.get_opcodes()
        hunk: list[Opcode] = []
        for position, opcode in enumerate(opcodes):
            tag, i1, i2, j1, j2 = opcode
            is_first, is_last = position == 0, position == len(opcodes) - 1
            if tag != "equal" or not (is_first or is_last or i2 - i1 > 2 * n):
                hunk.append(opcode)
                continue
            context = min(n, i2 - i1)
            if not is_first:
                yield [*hunk, (tag, i1, i1 + context, j1, j1 + context)]
            hunk = [] if is_last else [(tag, i2 - context, i2, j2 - context, j2)]
        if hunk:
            yield hunk

    def _share(self, common: int) -> float:
        total = len(self.a) + len(self.b)
        return 2 * common / total if total else 1.0

    def ratio(self) -> float:
        return self._share(sum([block[2] for block in self.get_matching_blocks()]))

    def quick_ratio(self) -> float:
        stock = self._stock.copy()
        for item in self.a:
            if stock.get(item):
                stock[item] -= 1
        return self._share(len(self.b) - sum(stock.values()))

    def real_quick_ratio(self) -> float:
        return self._share(min(len(self.a), len(self.b)))


def ratio_from(floor: float, matcher: SequenceMatcher, a: Sequence[Any]) -> float:
    """Return how like a is to the matcher's b, or -1 if a cheap bound shows that it is under floor."""
    matcher.set_seq1(a)
    return -1 if matcher.real_quick_ratio() < floor or matcher.quick_ratio() < floor else matcher.ratio()


def get_close_matches(word: Sequence[Any], possibilities: Iterable[Any], n: int = 3, cutoff: float = 0.6) -> list[Any]:
    if not n > 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0 <= cutoff <= 1:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher = SequenceMatcher(b=word)
    scored = [(score, other) for other in possibilities if (score := ratio_from(cutoff, matcher, other)) >= cutoff]
    return [other for _, other in sorted(scored, reverse=True)[:n]]
