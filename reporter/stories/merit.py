"""What a story is worth: a product of factors, each with its reason in plain words."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from reporter.language.names import Glossary
from reporter.language.units import CURRENCIES
from reporter.settings.briefing import Briefing
from reporter.stories.coverage import has_text, outlets
from reporter.stories.cues import cues
from reporter.stories.features import Features
from reporter.stories.relevance import relevance

_ON_TOPIC = 0.2
# Below this a keyword's company speaks against it: it is the same word in another sense.
_OTHER_SENSE = 0.12
# A topic sentence alone misses much that is on topic. It is trusted to rule stories out only in
# a flood of items, of which it will still match a page's worth.
_FLOOD = 200
_HALF_LIFE = timedelta(days=4)
_UNDATED_AGE = timedelta(hours=12)
_LARGE_SUM = 1e8
_PROMINENCE = 1.5


class Factor(NamedTuple):
    times: float
    reason: str = ""


class Scales:
    """Weighs a story, given as indexes into `texts`, against the rest of the news."""

    def __init__(
        self, texts: Sequence[Features], briefing: Briefing, glossary: Glossary, now: datetime
    ) -> None:
        self._texts, self._now = texts, now
        self._relevance = relevance(texts, briefing, glossary)
        self._strict = bool(briefing.keywords) or len(texts) >= _FLOOD
        self._wanted = cues(" ".join([briefing.topic, *briefing.keywords]))
        self._attention: dict[str, float] = defaultdict(float)
        for text, (degree, _) in zip(texts, self._relevance, strict=True):
            for name in () if "gadget" in text.cues - self._wanted else text.subjects:
                self._attention[name] += degree
        self._most_attention = max([5, *self._attention.values()])
        # A name among the keywords matters on its quiet days too.
        self._followed = glossary.known(", ".join(briefing.keywords))

    def is_on_topic(self, members: Sequence[int]) -> bool:
        if self._share(members, "promotion") > 0.5:
            return False
        named = any(self._relevance[index].named for index in members)
        least = _OTHER_SENSE if named else _ON_TOPIC
        return not self._strict or self._topicality(members) >= least

    def factors(self, members: Sequence[int]) -> Iterator[Factor]:
        texts = [self._texts[index] for index in members]
        yield self._fit(members)
        yield from _coverage(texts)
        yield self._prominence(texts)
        yield from self._kind(members)
        yield from _substance(texts)
        yield self._recency(texts)

    def _topicality(self, members: Sequence[int]) -> float:
        return math.sqrt(fmean(self._relevance[index].degree ** 2 for index in members))

    def _fit(self, members: Sequence[int]) -> Factor:
        topicality = self._topicality(members)
        if topicality > 0.6:
            return Factor(topicality**2, "Squarely on topic")
        return Factor(topicality**2, "Near the topic" if self.is_on_topic(members) else "Off topic")

    def _prominence(self, texts: Sequence[Features]) -> Factor:
        names = sorted({name for text in texts for name in text.subjects})
        if followed := self._followed.intersection(names):
            return Factor(1 + _PROMINENCE, f"{min(followed)} is a keyword")
        name = max(names, key=self._attention.__getitem__, default="")
        share = math.log1p(self._attention[name]) / math.log1p(self._most_attention)
        return Factor(1 + _PROMINENCE * share, f"{name} is much in the news" if share > 0.7 else "")

    def _kind(self, members: Sequence[int]) -> Iterator[Factor]:
        if share := self._share(members, "event"):
            yield Factor(1 + 0.7 * math.sqrt(share), "reports an event")
        for cue, times, reason in (
            ("commentary", 0.4, "opinion or advice"),
            ("gadget", 0.35, "a consumer gadget"),
            ("roundup", 0.15, "a round-up of other news"),
            ("promotion", 0.05, "reads as a deal, puzzle or advert"),
        ):
            share = self._share(members, cue)
            yield Factor(1 - (1 - times) * share, reason if share > 0.5 else "")

    def _share(self, members: Sequence[int], cue: str) -> float:
        """Of the headlines that have the cue, unless it is what the briefing is about."""
        if cue in self._wanted & {"gadget", "promotion"}:
            return 0
        return fmean(cue in self._texts[index].cues for index in members)

    def _recency(self, texts: Sequence[Features]) -> Factor:
        times = [text.item.published for text in texts if text.item.published]
        age = max(self._now - max(times), timedelta()) if times else _UNDATED_AGE
        return Factor(0.5 ** (age / _HALF_LIFE), f"{age.days} days old" if age.days > 1 else "")


def _coverage(texts: Sequence[Features]) -> Iterator[Factor]:
    count = outlets([text.item for text in texts])
    yield Factor(count**0.75, f"{count} independent outlets" if count > 1 else "one outlet")
    if points := max(text.points or 0 for text in texts):
        yield Factor(1 + 0.15 * math.log2(1 + points / 100), f"{points} points from readers")
    if (weight := max(text.item.weight for text in texts)) != 1:
        yield Factor(weight, f"from a feed of weight {weight:g}")


def _substance(texts: Sequence[Features]) -> Iterator[Factor]:
    sums = (f.value for text in texts for f in text.figures if f.unit in CURRENCIES)
    if max(sums, default=0) >= _LARGE_SUM:
        yield Factor(1.6, "a large sum is at stake")
    if all(text.item.kind == "paper" for text in texts):
        yield Factor(0.5, "a paper that no outlet has covered")
    if not any(map(has_text, texts)):
        yield Factor(0.7, "only a headline or a post, so at most a brief")
