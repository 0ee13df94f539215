"""How likely two items are to tell the same event."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from reporter.stories.features import Features
from reporter.stories.space import Space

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
