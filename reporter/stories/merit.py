"""What a story is worth, by its coverage, its kind and the editor's marks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

import numpy as np

from reporter.language.names import Glossary
from reporter.records import Item, Mark, Story
from reporter.stories.features import Features, features
from reporter.stories.grouping import Space
from reporter.stories.outlets import is_aggregator, is_social, publisher
from reporter.stories.topic import ON_TOPIC, Topic, relevance

# Who tells a story: how many independent outlets, and which account is the best.

_LEAST_TEXT = 4  # terms


def outlets(items: Sequence[Item]) -> int:
    """A post, a listing of a page already counted and a headline copied whole add nothing."""
    if len(items) == 1:
        return 1
    headlines: set[str] = set()
    publishers: set[str] = set()
    for item in items:
        if item.title.casefold() not in headlines and not _is_second_hand(item):
            headlines.add(item.title.casefold())
            publishers.add(publisher(item))
    return max(len(publishers), 1)


def has_text(text: Features) -> bool:
    """Whether there is more to go on than a headline or a social post."""
    return len(set(text.lead_terms) - set(text.terms)) >= _LEAST_TEXT and not is_social(
        text.item.url
    )


def best_first(texts: Sequence[Features], language: str) -> list[Features]:
    """A typical report with text, from a weighty source, in `language`."""
    if len(texts) == 1:
        return list(texts)
    shared = Counter(term for text in texts for term in text.headline)

    def merit(text: Features) -> float:
        echoes = sum(shared[term] - 1 for term in text.headline)
        return (
            3 * has_text(text)
            - 2 * bool(text.cues - {"event"})
            - 2 * (text.points is not None or _is_second_hand(text.item))
            + (text.language == language)
            + math.log2(text.item.weight)
            + 0.5 * ("event" in text.cues)
            + 0.5 * min(len(text.lead_terms) / 30, 1)
            + 2 * echoes / len(texts) / (len(text.headline) + 2)
        )

    return sorted(texts, key=lambda text: (-merit(text), text.item.url))


def distinct(items: Sequence[Item]) -> tuple[Item, ...]:
    """The first item of each report."""
    first: dict[str, Item] = {}
    for item in items:
        first.setdefault(item.identity or item.title, item)
    return tuple(first.values())


def _is_second_hand(item: Item) -> bool:
    return is_social(item.url) or (is_aggregator(item.url) and not item.outlet)


# What a story is worth: a product of factors, each with its reason in plain words.

_TOPIC_POWER = 2
_OUTLETS_POWER = 1.4
_PROMINENCE = 1.6
_EVENT = 0.8
_UNWANTED = 0.15
_HALF_LIFE = timedelta(days=4)
_UNDATED_AGE = timedelta(hours=12)
_KINDS = {
    "commentary": (0.35, "opinion or analysis"),
    "review": (0.25, "a review, guide or list"),
    "tick": (0.4, "a price that moved"),
    "release": (0.3, "a press release"),
    "roundup": (0.15, "a round-up of other news"),
    "promotion": (0.05, "reads as a deal, puzzle or advert"),
}
_FILLER = frozenset(_KINDS) - {"commentary"}


class Factor(NamedTuple):
    times: float
    reason: str = ""
    """Empty where it is not worth a mention."""


class Merit:
    """Weighs a story, given as indexes into `texts`, against the rest of the news."""

    def __init__(self, texts: Sequence[Features], topic: Topic, now: datetime) -> None:
        self._texts, self._now = texts, now
        self._relevance = relevance(texts, topic)
        self._cues = [text.cues - (topic.wanted_cues & _FILLER) for text in texts]
        self._unwanted = [topic.unwanted(text.title) for text in texts]
        weights = [p * (not why) for p, why in zip(self._relevance, self._unwanted, strict=True)]
        self._listed = _attention([text.subjects for text in texts], weights)
        self._unlisted = _attention([text.headline_names for text in texts], weights)

    def topicality(self, members: Sequence[int]) -> float:
        return math.sqrt(fmean(self._relevance[index] ** 2 for index in members))

    def is_advert(self, members: Sequence[int]) -> bool:
        return fmean("promotion" in self._cues[index] for index in members) > 0.5

    def is_filler(self, members: Sequence[int]) -> bool:
        return fmean(bool(self._cues[index] & _FILLER) for index in members) > 0.7

    def factors(self, members: Sequence[int]) -> list[Factor]:
        texts = [self._texts[index] for index in members]
        return [
            self._topic(members),
            *_coverage(texts),
            self._prominence(texts),
            *self._kinds(members),
            *_substance(texts),
            self._age(texts),
        ]

    def _topic(self, members: Sequence[int]) -> Factor:
        chance = self.topicality(members)
        near = "Near the topic" if chance >= ON_TOPIC else "Off topic"
        return Factor(chance**_TOPIC_POWER, "Squarely on topic" if chance > 0.6 else near)

    def _prominence(self, texts: Sequence[Features]) -> Factor:
        """A name in the glossary counts for more, since a capital alone may mark no one."""
        listed = max((self._listed[name] for t in texts for name in t.subjects), default=0)
        other = max((self._unlisted[name] for t in texts for name in t.headline_names), default=0)
        reason = "names someone much in the news" if max(listed, other) > 0.7 else ""
        return Factor(1 + _PROMINENCE * (listed + other / 2), reason)

    def _kinds(self, members: Sequence[int]) -> Iterator[Factor]:
        counts = Counter(cue for index in members for cue in self._cues[index])
        if events := counts["event"] / len(members):
            yield Factor(1 + _EVENT * math.sqrt(events), "reports an event")
        for cue, (times, reason) in _KINDS.items():
            if part := counts[cue] / len(members):
                yield Factor(times**part, reason if part > 0.5 else "")
        for reason in sorted({reason for index in members for reason in self._unwanted[index]}):
            part = fmean(reason in self._unwanted[index] for index in members)
            yield Factor(_UNWANTED**part, reason if part > 0.5 else "")

    def _age(self, texts: Sequence[Features]) -> Factor:
        times = [text.item.published for text in texts if text.item.published]
        age = max(self._now - max(times), timedelta()) if times else _UNDATED_AGE
        reason = f"{age.days} days old" if age.days > 1 else ""
        return Factor(0.5 ** (age / _HALF_LIFE), reason)


def _attention(names: Sequence[frozenset[str]], weights: Sequence[float]) -> dict[str, float]:
    """From 0 to 1, how much of the day's news on the topic has each name in its headline."""
    totals: dict[str, float] = defaultdict(float)
    for own, weight in zip(names, weights, strict=True):
        for name in own:
            totals[name] += weight
    most = math.log1p(max([5, *totals.values()]))
    return {name: math.log1p(total) / most for name, total in totals.items()}


def _coverage(texts: Sequence[Features]) -> Iterator[Factor]:
    count = outlets([text.item for text in texts])
    reason = f"{count} independent outlets" if count > 1 else "one outlet"
    yield Factor(count**_OUTLETS_POWER, reason)
    if points := max(text.points or 0 for text in texts):
        times = 1 + 0.15 * math.log2(1 + points / 100)
        yield Factor(times, f"{points} points from readers")
    if (weight := max(text.item.weight for text in texts)) != 1:
        yield Factor(weight, f"from a feed of weight {weight:g}")


def _substance(texts: Sequence[Features]) -> Iterator[Factor]:
    if all(text.item.kind == "paper" for text in texts):
        yield Factor(0.5, "a paper that no outlet has covered")
    if not any(map(has_text, texts)):
        yield Factor(0.7, "only a headline or a post")


# The marks of "more" and "less" with no model: a story counts as it resembles the marked one.

# Cosines: from where a mark begins to bear on a story, to where it does in full.
_ALIKE = (0.1, 0.25)
_A_MARK = 1.8
_MOST_MARKS = 3


class Feedback:
    def __init__(
        self, marks: Sequence[Mark], texts: Sequence[Features], glossary: Glossary, now: datetime
    ) -> None:
        self._marks = [mark for mark in marks if mark.weight(now)]
        self._by_link = {item.url: mark for mark in self._marks for item in mark.items}
        if self._marks:
            marked = (features(mark.items[0], glossary) for mark in self._marks)
            space = Space([text.bag for text in (*marked, *texts)])
            cosines = [space.cosines(n)[len(self._marks) :] for n in range(len(self._marks))]
            weights = [[mark.weight(now) * (1 if mark.more else -1)] for mark in self._marks]
            self._votes = np.array(weights) * np.interp(cosines, _ALIKE, (0, 1))

    def weighed(self, story: Story, members: Sequence[int]) -> tuple[Story, bool]:
        """The story of these texts as the marks rate it, and whether they keep it off the page."""
        if not self._marks:
            return story, False
        links = (self._by_link.get(item.url) for item in story.items if not item.shares_link)
        if own := next(filter(None, links), None):
            net, why = _MOST_MARKS * (1.0 if own.more else -1.0), f"it was marked “{own.word}”"
        else:
            votes = self._votes[:, members].mean(axis=1)
            net = float(votes.sum().clip(-_MOST_MARKS, _MOST_MARKS))
            closest = self._marks[int((votes * net).argmax())]
            why = f"it is like “{closest.title}”, marked “{closest.word}”"
        if abs(net) < 0.05:
            return story, False
        kept_off = net < 1 - _MOST_MARKS
        told = f"{story.why} Feedback {'lifts' if net > 0 else 'lowers'} it: {why}."
        return story.but(
            score=story.score * _A_MARK**net,
            feedback=net,
            filler=story.filler and net < 1,
            on_topic=story.on_topic or bool(own and own.more),
            why=f"Kept off by feedback: {why}." if kept_off else told,
        ), kept_off
