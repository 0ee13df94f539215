"""One event, one entry: which items tell the same story."""

import heapq
from collections.abc import Iterable, Sequence

from reporter.language.names import Glossary
from reporter.records import Item
from reporter.stories.features import Features, features
from reporter.stories.likeness import SAME_EVENT, Likeness


def group(items: Sequence[Item], glossary: Glossary) -> list[int]:
    """A story number for each item, counted from 0 in order of appearance."""
    texts = [features(item, glossary) for item in items]
    numbers = [0] * len(items)
    for number, members in enumerate(clusters(texts, Likeness(texts))):
        for index in members:
            numbers[index] = number
    return numbers


def clusters(texts: Sequence[Features], likeness: Likeness) -> list[list[int]]:
    """The indexes of each story's texts. `likeness` may know further texts, after these."""
    linkage = _Linkage(len(texts))
    for index in range(len(texts)):
        for other, chance in likeness.neighbours(index, slice(index + 1, len(texts))):
            linkage.link(index, other, chance)
    for copies in _copies(texts):
        for index in copies[1:]:
            linkage.join(copies[0], index)
    return linkage.settle()


def _copies(texts: Sequence[Features]) -> Iterable[list[int]]:
    """The listings of each page. A feed that gives many entries one link is not listing a page."""
    by_url: dict[str, list[int]] = {}
    for index, text in enumerate(texts):
        by_url.setdefault(text.item.url, []).append(index)
    for url, indexes in by_url.items():
        entries = {(texts[index].item.source, texts[index].title) for index in indexes}
        if url and len(entries) == len({source for source, _ in entries}):
            yield indexes


class _Linkage:
    """Average linkage, under which an item that resembles two stories cannot chain them."""

    def __init__(self, size: int) -> None:
        self._members = {index: [index] for index in range(size)}
        self._totals: dict[int, dict[int, float]] = {index: {} for index in range(size)}

    def link(self, one: int, other: int, chance: float) -> None:
        self._totals[one][other] = self._totals[other][one] = chance

    def join(self, kept: int, gone: int) -> None:
        self._members[kept] += self._members.pop(gone)
        for other, total in self._totals.pop(gone).items():
            del self._totals[other][gone]
            if other != kept:
                self.link(kept, other, total + self._totals[kept].get(other, 0))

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
        return [(-mean, one, other) for mean, other in means if mean >= SAME_EVENT]

    def _mean(self, one: int, other: int) -> float:
        return self._totals[one][other] / (len(self._members[one]) * len(self._members[other]))
