"""One event, one entry: which items tell the same story."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from reporter.language.names import Glossary
from reporter.records import Item
from reporter.stories.features import Features, features
from reporter.stories.likeness import Likeness

_SAME_EVENT = 0.22
# Few pairs in two large groups match closely even when both tell one event.
_LENIENCE = 0.8


def group(items: Sequence[Item], glossary: Glossary) -> list[int]:
    """A story number for each item, counted from 0 in order of appearance."""
    texts = [features(item, glossary) for item in items]
    numbers = [0] * len(items)
    for number, members in enumerate(clusters(texts, Likeness(texts))):
        for index in members:
            numbers[index] = number
    return numbers


def clusters(texts: Sequence[Features], likeness: Likeness) -> list[list[int]]:
    """The indexes of each story's texts."""
    linkage = _Linkage(len(texts))
    for one, other, chance in likeness.pairs():
        linkage.link(one, other, chance)
    for one, other in _copies(texts):
        linkage.join(one, other)
    return linkage.settle()


def _copies(texts: Sequence[Features]) -> Iterator[tuple[int, int]]:
    """The listings of one page, and the reports that an aggregator files under one story."""
    # A feed that gives many entries one link is not listing a page.
    entries = {(text.item.identity, text.item.source, text.title) for text in texts}
    uses = Counter((identity, source) for identity, source, _ in entries)
    first: dict[str, int] = {}
    for index, item in enumerate(text.item for text in texts):
        page = item.identity if uses[item.identity, item.source] == 1 else ""
        for key in filter(None, (page, item.cluster)):
            yield first.setdefault(key, index), index


class _Linkage:
    """Average linkage, under which an item that resembles two stories cannot chain them."""

    def __init__(self, size: int) -> None:
        self._group = {index: index for index in range(size)}
        self._members = {index: [index] for index in range(size)}
        self._totals: dict[int, dict[int, float]] = {index: {} for index in range(size)}

    def link(self, one: int, other: int, chance: float) -> None:
        self._totals[one][other] = self._totals[other][one] = chance

    def join(self, one: int, other: int) -> None:
        kept, gone = self._group[one], self._group[other]
        if kept == gone:
            return
        self._group |= dict.fromkeys(self._members[gone], kept)
        self._members[kept] += self._members.pop(gone)
        for third, total in self._totals.pop(gone).items():
            del self._totals[third][gone]
            if third != kept:
                self.link(kept, third, total + self._totals[kept].get(third, 0))

    def settle(self) -> list[list[int]]:
        queue = [offer for index in self._members for offer in self._offers(index)]
        heapq.heapify(queue)
        while queue:
            offered, one, other = heapq.heappop(queue)
            if other in self._totals.get(one, ()) and self._mean(one, other) == -offered:
                self.join(one, other)
                for offer in self._offers(one):
                    heapq.heappush(queue, offer)
        return sorted(map(sorted, self._members.values()))

    def _offers(self, one: int) -> list[tuple[float, int, int]]:
        means = ((self._mean(one, other), other) for other in self._totals[one])
        return [(-mean, one, other) for mean, other in means if mean >= _SAME_EVENT]

    def _mean(self, one: int, other: int) -> float:
        pairs = len(self._members[one]) * len(self._members[other])
        return self._totals[one][other] / math.pow(pairs, _LENIENCE)
