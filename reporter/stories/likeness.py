"""How likely two items are to tell the same event."""

import math
from collections.abc import Iterator, Sequence, Set
from datetime import timedelta

import numpy as np

from reporter.language.words import is_chinese
from reporter.records import Item
from reporter.stories.features import Features, rounded
from reporter.stories.space import Space

SAME_EVENT = 0.28
"""The least mean chance at which two groups of items are one story."""

_LEAST_COSINE = 0.11
_MOST_NEIGHBOURS = 60

# Log-odds, fitted to labelled days and rounded; docs/stories.md has the method.
_BIAS = -8.8
_WORDING = 14.9
_SHARED_TERMS = 0.5
_OTHER_NAMES = -1.9
_ONLY_NAMES = -1.0
_SAME_FIGURE = 1.0
_SAME_PUBLISHER = -0.7
_PUBLISHED_APART = -2.2

# A newswire cuts one announcement into several flashes, but seldom returns to it later.
_ONE_SITTING = timedelta(minutes=30)


class Likeness:
    def __init__(self, texts: Sequence[Features]) -> None:
        self._texts = texts
        self._bags = [_bag(text) for text in texts]
        self._space = Space(self._bags)
        self._chinese = np.array([text.chinese for text in texts])
        self._single = np.array(["roundup" not in text.cues for text in texts])
        # Across languages, only the terms that both could have used are compared.
        shared = [{t: w for t, w in bag.items() if not is_chinese(t)} for bag in self._bags]
        self._across = Space(shared) if self._chinese.any() else self._space

    def neighbours(
        self, index: int, among: slice, *, later: bool = False
    ) -> Iterator[tuple[int, float]]:
        """The items that may tell this one's event, each with the chance that it does.

        Another version of the same product gets -1, which also outweighs a match with a third item.
        `later` compares across editions, where an outlet may well return to its own story.
        """
        if not self._single[index]:
            return
        cosines = self._space.cosines(index)
        if self._across is not self._space:
            foreign = self._chinese != self._chinese[index]
            cosines = np.where(foreign, self._across.cosines(index), cosines)
        near = among.start + np.flatnonzero((cosines[among] > _LEAST_COSINE) & self._single[among])
        for other in near[np.argsort(-cosines[near], kind="stable")][:_MOST_NEIGHBOURS].tolist():
            yield other, self._chance(index, other, cosines[other], later)

    def _chance(self, one: int, other: int, cosine: float, later: bool) -> float:
        first, second = self._texts[one], self._texts[other]
        in_first, in_second = self._bags[one].keys(), self._bags[other].keys()
        if _versions_differ(first, second):
            return -1
        if _is_stranger(first, in_second) and _is_stranger(second, in_first):
            return 0
        odds = _BIAS + _WORDING * math.sqrt(cosine)
        shared = in_first & in_second
        odds += _SHARED_TERMS * math.log(len(shared))
        # Two pieces on one company share its name and its background, but not what happened.
        if shared.intersection(first.headline + second.headline) <= first.names | second.names:
            odds += _ONLY_NAMES
        if not shared.isdisjoint(map(rounded, first.figures)):
            odds += _SAME_FIGURE
        if first.headline_names - in_second and second.headline_names - in_first:
            odds += _OTHER_NAMES
        if first.publisher == second.publisher and not later:
            odds += _SAME_PUBLISHER + _PUBLISHED_APART * _are_apart(first.item, second.item)
        return 1 / (1 + math.exp(-odds))


def _is_stranger(text: Features, other: Set[str]) -> bool:
    """Whether the headline opens with an actor, and the other text has none of its names.

    Deals and filings are reported in such set phrases that nothing else tells two of them apart.
    """
    return bool(text.actor) and other.isdisjoint({text.actor, *text.headline_names})


def _are_apart(first: Item, second: Item) -> bool:
    if first.published and second.published:
        return abs(first.published - second.published) > _ONE_SITTING
    return False


def _versions_differ(first: Features, second: Features) -> bool:
    return any(
        numbers.isdisjoint(second.versions.get(word, numbers))
        for word, numbers in first.versions.items()
    )


def _bag(text: Features) -> dict[str, float]:
    """A term weighs more the earlier and oftener it comes, and more again as a name."""
    bag: dict[str, float] = {}
    for position, term in enumerate(text.lead):
        bag[term] = bag[term] + 0.25 if term in bag else 1 / (1 + position / 40)
    for term in text.slug:
        bag[term] = max(bag.get(term, 0), 1)
    for term in dict.fromkeys(text.headline):
        bag[term] = 1 + bag.get(term, 0) / 2
    for term in text.names & bag.keys():
        bag[term] *= 1.3
    return bag | dict.fromkeys(map(rounded, text.figures), 1.0)
