"""What earlier editions told, and which of today's stories repeat or continue it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from reporter.language.names import Glossary
from reporter.records import Edition, Item, Story, Telling, Told
from reporter.records.news import ACCOUNTS_KEPT, TEXT_KEPT
from reporter.stories.features import (
    Features,
    canonical,
    features,
    figures,
    first_event,
    roots,
    rounded,
    terms,
)
from reporter.stories.grouping import Floats, Likeness, Space
from reporter.stories.outlets import link

# How like a told story a new one must be to be left out, if it has no news of its own.
_REPEAT = 0.25
# If it has, it is an update only where the two are surely one story. Otherwise it is just news.
_SEQUEL = 0.6
_MOSTLY_NEW = 0.55


class Recollection(NamedTuple):
    told: Told | None
    """The telling of this story, unless it is new."""
    fresh: Sequence[int]
    """The story's texts whose links were not told."""
    news: Sequence[int]
    """Those of them that add something. With none, the story is a repeat."""
    likeness: float = 0
    """The chance that it was told, also where it is taken to be new."""


def as_printed(told: Told, edition: Edition | None) -> Told:
    """With its words and its place, if the edition as it stands has the story."""
    links = {link(item).report for item in told.items[:ACCOUNTS_KEPT]}
    for entry in edition.stories if edition else ():
        if edition and any(one.report in links for one in entry.links):
            texts = {
                language: " / ".join(
                    line.text for line in page if line.about == entry.id and line.role != "why"
                )
                for language, page in edition.pages.items()
            }
            telling = Telling(date=told.date, story=entry.id, url=entry.links[0].url)
            printed = {language: text for language, text in texts.items() if text}
            return told.but(printed=printed, tellings=(*entry.earlier[-1:], telling))
    return told


class Memory:
    """Compares the day's texts with those that were told."""

    def __init__(self, today: Sequence[Features], told: Sequence[Told], glossary: Glossary) -> None:
        self._today = today
        self._told = sorted((story for story in told if story.items), key=lambda story: story.date)
        self._accounts = [
            [features(item, glossary) for item in story.items[: _compared(story, self._told[-1])]]
            for story in self._told
        ]
        self._story_of = [number for number, own in enumerate(self._accounts) for _ in own]
        # An item's identity changes when another entry takes over its link, but not its headline.
        self._by_report = {
            key: number
            for number, story in enumerate(self._told)
            for item in story.items
            for key in filter(None, (item.identity, f"{item.url} {item.title} {item.published}"))
        }
        self.likeness = Likeness(today, list(chain.from_iterable(self._accounts)))

    def recall(self, members: Sequence[int]) -> Recollection:
        """What is known of the story made of these of the day's texts."""
        texts = {index: self._today[index] for index in members}
        seen = {i: self._told_in(text.item) for i, text in texts.items()}
        alike = self._resembling(members) | {n: 1 for n in seen.values() if n is not None}
        new = Recollection(None, members, members, max(alike.values(), default=0))
        if not (tellings := {n: chance for n, chance in alike.items() if chance >= _REPEAT}):
            return new
        fresh = [index for index in members if seen[index] is None]
        known = [account for number in sorted(tellings) for account in self._accounts[number]]
        known += (texts[index] for index in members if seen[index] is not None)
        reports = {index: texts[index] for index in fresh if texts[index].cues <= {"event"}}
        unsaid = {index: _unsaid(text, known) for index, text in reports.items()}
        news = [
            i for i in reports if _adds_news(i, reports, unsaid) or _has_new_figure(texts[i], known)
        ]
        closest = max(tellings, key=lambda number: (tellings[number], number))
        said = sum(len(text.headline) for text in reports.values())
        reworded = sum(map(len, unsaid.values())) > _MOSTLY_NEW * said
        if tellings[closest] < _SEQUEL and (news or reworded):
            return new
        return Recollection(self._told[closest], fresh, news, tellings[closest])

    def _told_in(self, item: Item) -> int | None:
        by_headline = self._by_report.get(f"{item.url} {item.title} {item.published}")
        return self._by_report.get(item.identity, by_headline)

    def _resembling(self, members: Sequence[int]) -> dict[int, float]:
        """Each text is matched with its closest account: a follow-up takes up just one angle."""
        totals: dict[int, float] = defaultdict(float)
        for index in members:
            closest: dict[int, float] = {}
            for account, chance in self.likeness.earlier(index):
                number = self._story_of[account]
                closest[number] = max(chance, closest.get(number, 0))
            for number, chance in closest.items():
                totals[number] += chance / len(members)
        return totals


def _compared(story: Told, latest: Told) -> int:
    """Reading old accounts is much of a run's work, and an old story is seldom told again."""
    return ACCOUNTS_KEPT if (latest.date - story.date).days < 3 else 2


def _adds_news(
    index: int, reports: Mapping[int, Features], unsaid: Mapping[int, frozenset[str]]
) -> bool:
    """Whether a headline's new words name a turn of events, or are another outlet's too.

    New words alone may only retell the story.
    """
    text, new = reports[index], unsaid[index]
    turn = roots(terms(first_event(text.title, text.language), text.language))
    echoed = (new & unsaid[i] for i, other in reports.items() if other.publisher != text.publisher)
    return len(new) >= 2 and (not new.isdisjoint(turn) or any(len(both) >= 2 for both in echoed))


def _has_new_figure(text: Features, known: Sequence[Features]) -> bool:
    new = {rounded(figure) for figure in text.figures if figure.value > 9}
    given = (figures(f"{old.title}\n{old.item.summary[:TEXT_KEPT]}") for old in known)
    return bool(new and new.difference(map(rounded, chain.from_iterable(given))))


def _unsaid(text: Features, known: Sequence[Features]) -> frozenset[str]:
    """In another language nearly every word is new, and none of them need be news."""
    if all(old.language != text.language for old in known):
        return frozenset()
    return text.headline.difference(*(old.bag for old in known))


# Which stories belong to one affair, where no model says.

SURELY_ONE = 0.3
"""The affinity at which two stories alone are taken for one affair."""
_MOST_REPORTS = 8
# A review may gather more loosely than a daily may say "we told you before".
_ONE_AFFAIR = 0.24
# With no name in common, two stories are alike only in kind (two funding rounds) below this.
_WITHOUT_A_NAME = 0.35
_SAME_ACTOR = 0.7
_SAME_MATTER = 0.1


class _Names(NamedTuple):
    """Those of a story's headlines, as roots."""

    every: set[str]
    actors: set[str]
    """Companies, and whoever a headline opens with. They do many unrelated things in a week."""
    places: set[str]
    parties: set[str]
    """The glossary's companies, people and institutions, by their whole names."""
    matters: set[str]
    """The glossary's products, people and institutions, where they are not the actor."""


class Kinship:
    """Compares stories, each given as its reports."""

    def __init__(self, stories: Sequence[Sequence[Item]], glossary: Glossary) -> None:
        read = [[features(item, glossary) for item in own[:_MOST_REPORTS]] for own in stories]
        self._names = [_names(own, glossary) for own in read]
        self._reports = [{(item.url, item.title) for item in own} for own in stories]
        texts = (f"{one.title}. {one.opening}" for own in read for one in own)
        companies = _known(texts, glossary, "companies")
        matters = [{t: w for t, w in _bag(own).items() if t not in companies} for own in read]
        self.in_matter = Space(matters).cosines
        """Of one story's words with every story's, without the names of companies."""

    def affinities(self, story: int) -> Floats:
        """How far each story is about the same matter, and not only about the same company."""
        found, own = self.in_matter(story), self._names[story]
        for number, other in enumerate(self._names):
            if self._reports[story] & self._reports[number]:
                found[number] = 1
            elif not own.every & other.every and found[number] < _WITHOUT_A_NAME:
                found[number] = 0
            elif len(own.parties & other.parties) > 1:
                found[number] += _SAME_MATTER
            elif (own.actors & other.actors) - own.places:
                found[number] *= _SAME_ACTOR
            elif own.matters & other.matters:
                found[number] += _SAME_MATTER
        return found


def continued(stories: Sequence[Story], told: Sequence[Told], glossary: Glossary) -> list[Story]:
    """Each with the told story of its affair, if it is no update and there surely is one."""
    if not (told and stories):
        return list(stories)
    kinship = Kinship([one.items for one in told] + [story.items for story in stories], glossary)

    def closest(place: int) -> Told | None:
        alike = kinship.affinities(len(told) + place)[: len(told)]
        return told[int(alike.argmax())] if alike.max() >= SURELY_ONE else None

    return [story.but(continues=story.continues or closest(n)) for n, story in enumerate(stories)]


def gathered(stories: Sequence[Sequence[Item]], glossary: Glossary) -> list[list[int]]:
    """The places of the stories of each affair."""
    kinship, groups = Kinship(stories, glossary), [[number] for number in range(len(stories))]
    alike = np.array([kinship.affinities(number) for number in range(len(stories))])
    while groups[1:]:
        # The cosines of the groups' centres. An average would split an affair that has many sides.
        members = np.array([np.isin(range(len(stories)), group) for group in groups])
        sums = members @ np.maximum(alike, np.eye(len(stories))) @ members.T
        between = np.triu(sums / np.sqrt(np.outer(sums.diagonal(), sums.diagonal())), 1)
        if between.max() < _ONE_AFFAIR:
            break
        kept, merged = divmod(int(between.argmax()), len(groups))
        groups[kept] += groups.pop(merged)
    return groups


def _bag(read: Sequence[Features]) -> dict[str, float]:
    total: dict[str, float] = defaultdict(float)
    for one in read:
        for term, weight in one.bag.items():
            total[term] += weight
    return total


def _names(read: Sequence[Features], glossary: Glossary) -> _Names:
    titles = [one.title for one in read]
    actors = {one.actor for one in read} - {""}
    every = actors.union(*(one.headline_names for one in read))
    actors |= _known(titles, glossary, "companies")
    return _Names(
        every=every,
        actors=actors,
        places=_known(titles, glossary, "places"),
        parties={n for one in read for n in one.subjects if glossary.kind(n) != "products"},
        matters=_known(titles, glossary, "products", "people", "institutions") - actors,
    )


def _known(texts: Iterable[str], glossary: Glossary, *kinds: str) -> set[str]:
    known = {name for text in texts for name in glossary.known(text)}
    names = (name for name in known if glossary.kind(name) in kinds)
    return {root for name in names for root in roots(terms(canonical(name, glossary)))}
