"""How squarely each item is on a briefing's topic.

The topic's words mark some items outright. Those show which other words and which feeds go with
the topic today, so that a new product or crisis counts without anyone having listed it.
"""

import math
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from reporter.stories.features import Features
from reporter.stories.space import Floats, numbered
from reporter.stories.topic import Topic

ON_TOPIC = 0.3
NEAR_TOPIC = 0.06
"""Enough to be shortlisted."""

# From a narrow topic to a broad one: the share of items marked, and how far their words stand out.
_SHARE_MARKED = (0.035, 0.075)
_DISTINCTNESS = (0.22, 0.38)
# The share that concrete words mark in a feed that is wholly on the topic.
_WHOLLY_ON_TOPIC = 0.55
# The least chance of any item, where the topic's words are as abstract as can be.
_UNSEEN = 0.35
_AMPLE_MARKS = 25

# Log-odds from a logistic regression on model-labelled days, rounded and adjusted.
_BIAS = -2.8
_MARKED = 3.0
_FEED = 3.4
_IN_PASSING = -2.5
# Each from a narrow topic to a broad one. Under a narrow one a text must speak for itself. Under a
# broad one most news on the topic has none of its words, and the day's big names are in any news.
_UNMARKED = (-1.0, 1.0)
_WORDS = (6.0, 11.0)
_NAMES = (1.2, 0.0)


def relevance(texts: Sequence[Features], topic: Topic) -> list[float]:
    """The chance that each text is on topic."""
    marks = topic.marks(texts)
    if not texts or (topic.has_keywords and not any(mark.keyword for mark in marks)):
        return [0] * len(texts)
    marked = np.array([mark.strength for mark in marks])
    witnesses = [mark.basis or index for index, mark in enumerate(marks)]
    by_word = _Peers([text.bag for text in texts], witnesses, doubt=4)
    by_name = _Peers([dict.fromkeys(t.headline_names, 1) for t in texts], witnesses, doubt=0.5)
    by_feed = _Peers(list(map(_places, texts)), range(len(texts)), doubt=0)

    # A narrow topic marks few items, or a set of them with a vocabulary of its own.
    many = np.interp(marked.mean(), _SHARE_MARKED, (0, 1))
    distinctness = by_word.mean(marked - marked.mean()).std() / max(marked.mean(), 0.001)
    breadth = many * np.interp(distinctness, _DISTINCTNESS, (1, 0))
    # A broad topic has feeds that are wholly on it. If even those are seldom marked, as under
    # "World affairs", its words are abstract and each mark stands for several items.
    feeds = by_feed.mean(marked)
    reach = max(1, breadth * _WHOLLY_ON_TOPIC / (np.quantile(feeds, 0.97) + 0.02))
    odds = _BIAS + _MARKED * marked + _FEED * feeds * reach
    # General news mentions a narrow topic in passing more often than it is about it.
    odds += _IN_PASSING * (1 - many) * (1 - np.array([mark.headline for mark in marks]))
    unmarked, words, names = (np.interp(breadth, (0, 1), w) for w in (_UNMARKED, _WORDS, _NAMES))
    # A few marks in a small feed look broad too, and say nothing of the other items.
    odds += min(unmarked, marked.sum() / _AMPLE_MARKS) * (1 - marked)
    floor = 0 if topic.has_keywords else _UNSEEN * (1 - 1 / reach)

    chances = marked
    for _ in range(2):  # What the first round found on topic teaches the second.
        usual = chances.mean()
        surplus = (chances - usual) / (math.sqrt(usual * (1 - usual)) + 0.05)
        company = words * by_word.mean(surplus) + names * by_name.mean(surplus)
        chances = 1 / (1 + np.exp(-odds - company))
    return [float(floor + (1 - floor) * chance) for chance in chances]


def _places(text: Features) -> dict[str, float]:
    """Its feed, and its section of that feed's site."""
    return {text.item.source: 1, f"{text.item.source}/{text.section}": 1}


class _Peers:
    """For each text, the other texts that share its terms.

    Texts with the same witness cannot vouch for each other. Those that rest on one keyword may all
    use it in another sense, as with "agent" in a run of stories about the police.
    """

    def __init__(
        self, bags: Sequence[Mapping[str, float]], witnesses: Sequence[Hashable], doubt: float
    ) -> None:
        """`doubt` is the weight of imagined terms that say nothing, which tempers short texts."""
        self._texts = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
        self._terms = numbered(term for bag in bags for term in bag)
        pairs = self._terms * len(bags) + numbered(witnesses)[self._texts]
        self._alike = np.unique(pairs, return_inverse=True)[1]
        weights = np.array([weight for bag in bags for weight in bag.values()], dtype=float)
        totals = np.bincount(self._texts, weights, len(bags)) + doubt
        self._weights = weights / totals[self._texts] / (self._others(np.ones(len(pairs))) + 2)

    def mean(self, values: Floats) -> Floats:
        """Of the peers' values, drawn towards 0 where there are few peers."""
        shares = self._others(values[self._texts]) * self._weights
        return np.bincount(self._texts, shares, len(values)).astype(float)

    def _others(self, values: Floats) -> Floats:
        """For each use of a term, the sum over its uses by other witnesses."""
        everyone = np.bincount(self._terms, values)[self._terms]
        return np.subtract(everyone, np.bincount(self._alike, values)[self._alike], dtype=float)
