"""One event, one entry: which items tell the same story."""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from reporter.language.names import Glossary
from reporter.records import Item
from reporter.stories.features import Features, features

# TF-IDF vectors, compared through an inverted index so that no square matrix is ever held.

Floats = NDArray[np.float64]

# Rarity is reckoned as if this many unrelated texts were there too. Otherwise the words that two
# reports share would look common in a small feed, for the very reason that they share them.
_UNSEEN_TEXTS = 200
# The words of a story that every outlet tells are common, and must still count.
_LEAST_RARITY = 0.3
# Added to each squared length, so that a text of very few words matches nothing strongly.
_SLACK = 1.0


def numbered(keys: Iterable[Hashable]) -> NDArray[np.int_]:
    """Equal keys get equal numbers."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=int)


class Space:
    def __init__(self, bags: Sequence[Mapping[str, float]]) -> None:
        terms = numbered(term for bag in bags for term in bag)
        sizes = [len(bag) for bag in bags]
        texts = np.repeat(np.arange(len(bags)), sizes)
        counts = np.bincount(terms)
        total = len(bags) + _UNSEEN_TEXTS
        weights = np.array([weight for bag in bags for weight in bag.values()], dtype=float)
        weights *= np.maximum(np.log(total / counts) / np.log(total), _LEAST_RARITY)[terms]
        weights /= np.sqrt(np.bincount(texts, weights**2) + _SLACK)[texts]

        self._size = len(bags)
        self._terms, self._weights = terms, weights
        self._text_starts = np.cumsum([0, *sizes])
        by_term = np.argsort(terms, kind="stable")
        self._posted_texts, self._posted_weights = texts[by_term], weights[by_term]
        self._counts, self._term_starts = counts, np.cumsum(counts) - counts

    def cosines(self, text: int) -> Floats:
        """Of one text with every text."""
        own = slice(*self._text_starts[text : text + 2])
        terms = self._terms[own]
        counts = self._counts[terms]
        offsets = self._term_starts[terms] - (np.cumsum(counts) - counts)
        postings = np.repeat(offsets, counts) + np.arange(counts.sum())
        products = self._posted_weights[postings] * np.repeat(self._weights[own], counts)
        return np.bincount(self._posted_texts[postings], products, self._size).astype(float)


# How likely two items are to tell the same event.

_LEAST_COSINE = 0.07
_MOST_NEIGHBOURS = 50
_CROWD = 6
# A few feeds have no crowd, which makes their look-alikes no likelier to be one event.
_LEAST_CROWD = 0.06

# Log-odds from a logistic regression on model-labelled days, rounded and adjusted.
_BIAS = -7.05
_WORDING = 18.0
_CROWDED = -2.8
_OTHER_ACTORS = -2.6
_OTHER_NAMES = -0.9
_ONLY_NAMES = -0.7
_COMMENTARY = -0.5
_OTHER_LANGUAGE = 0.6
_SAME_PUBLISHER = -2.2
_HOURS_APART = -0.3


class Likeness:
    """Compares each of the day's `texts` with the others, and with those `told` on earlier days."""

    def __init__(self, texts: Sequence[Features], told: Sequence[Features] = ()) -> None:
        self._texts, self._today = [*texts, *told], len(texts)
        space = Space([text.bag for text in self._texts])
        single = np.array(["roundup" not in text.cues for text in self._texts])
        self.near: list[dict[int, float]] = []
        """For each of the day's texts, the cosines of those closest to it."""
        # How close its sixth closest is, which is high inside a running affair.
        self._crowd: list[float] = []
        for index in range(len(texts)):
            cosines = space.cosines(index)
            cosines[index] = 0
            close = np.flatnonzero(cosines > _LEAST_CROWD)
            close = close[np.argsort(-cosines[close], kind="stable")]
            rivals = close[close < len(texts)][_CROWD - 1 :]
            self._crowd.append(math.sqrt(cosines[rivals[0]] if len(rivals) else _LEAST_CROWD))
            near = close[(cosines[close] > _LEAST_COSINE) & single[close] & single[index]]
            near = near[:_MOST_NEIGHBOURS]
            self.near.append(dict(zip(near.tolist(), cosines[near].tolist(), strict=True)))

    def pairs(self) -> Iterator[tuple[int, int, float]]:
        """The day's texts that may tell one event, with the chance that they do."""
        for one, near in enumerate(self.near):
            for other, cosine in near.items():
                if other < self._today and (one < other or one not in self.near[other]):
                    first, second = self._texts[one], self._texts[other]
                    odds = _CROWDED * (self._crowd[one] + self._crowd[other])
                    odds += _HOURS_APART * math.log1p(_hours_apart(first, second))
                    odds += _SAME_PUBLISHER * (first.publisher == second.publisher)
                    yield one, other, _chance(first, second, cosine, odds)

    def earlier(self, one: int) -> Iterator[tuple[int, float]]:
        """The told texts whose event this one may tell. An outlet may well return to its story."""
        odds = 2 * _CROWDED * self._crowd[one] + _HOURS_APART * math.log1p(24)
        for other, cosine in self.near[one].items():
            if other >= self._today:
                yield (
                    other - self._today,
                    _chance(self._texts[one], self._texts[other], cosine, odds),
                )


def may_be_twins(first: Features, second: Features) -> bool:
    """Whether nothing but their wording tells two texts apart."""
    others = _names_more(first, second) and _names_more(second, first)
    return not (others or _have_other_actors(first, second) or _versions_differ(first, second))


def _chance(first: Features, second: Features, cosine: float, odds: float) -> float:
    """Another version of one product gets -1, which also outweighs a match with a third item.

    `odds` are lower where many texts are as close, which parts the turns of a running affair.
    """
    if _versions_differ(first, second):
        return -1
    odds += _BIAS + _WORDING * math.sqrt(cosine)
    if _have_other_actors(first, second):
        deed, other = (text.headline - text.names - {text.actor} for text in (first, second))
        if 2 * len(deed & other) > len(deed | other):
            return 0
        odds += _OTHER_ACTORS
    odds += _OTHER_NAMES * (_names_more(first, second) and _names_more(second, first))
    # Two pieces on one company share its name and its background, but not what happened.
    odds += _ONLY_NAMES * (_shares_only_names(first, second) and _shares_only_names(second, first))
    odds += _COMMENTARY * (("commentary" in first.cues) + ("commentary" in second.cues))
    odds += _OTHER_LANGUAGE * (first.language != second.language)
    return 1 / (1 + math.exp(-odds))


def _have_other_actors(first: Features, second: Features) -> bool:
    """Deals and filings come in such set phrases that only the actors tell two of them apart."""
    return _is_stranger(first, second) and _is_stranger(second, first)


def _is_stranger(text: Features, other: Features) -> bool:
    unknown = text.actor != "" and text.actor not in other.bag
    return unknown and other.bag.keys().isdisjoint(text.headline_names)


def _shares_only_names(text: Features, other: Features) -> bool:
    return other.bag.keys().isdisjoint(text.headline - text.names - other.names)


def _names_more(text: Features, other: Features) -> bool:
    return not other.bag.keys() >= text.headline_names


def _hours_apart(first: Features, second: Features) -> float:
    if first.item.published and second.item.published:
        return abs((first.item.published - second.item.published).total_seconds()) / 3600
    return 0


def _versions_differ(first: Features, second: Features) -> bool:
    return bool(first.versions and second.versions) and any(
        numbers.isdisjoint(second.versions.get(word, numbers))
        for word, numbers in first.versions.items()
    )


# Joining the likeliest pairs into groups.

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
