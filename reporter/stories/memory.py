"""What earlier editions told, and whether a story has moved on since."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from reporter.language.names import Glossary
from reporter.records import Story, Told
from reporter.stories.cues import events
from reporter.stories.features import Features, features, figures, rounded
from reporter.stories.likeness import SAME_EVENT, Likeness
from reporter.stories.terms import terms

# Every link is remembered, but the text of only the best few accounts.
_ACCOUNTS_KEPT = 4
_TEXT_KEPT = 800
# A piece that reports no event of its own needs to be less like a told story to be part of it.
_SAME_AFFAIR = 0.16
# A report with news of its own needs to be more like it, or it is another event.
_SEQUEL = 0.35
_MOSTLY_NEW = 0.6
_NOT_REPORTS = {"commentary", "promotion", "roundup"}


class Recollection(NamedTuple):
    told: Told
    """The latest telling."""
    fresh: list[int]
    """The story's texts whose links were not told."""
    news: list[int]
    """Those of them that add something. With none, the story is a repeat."""


def remember(story: Story, day: date) -> Told:
    items = (
        item.but(summary=item.summary[:_TEXT_KEPT] if place < _ACCOUNTS_KEPT else "")
        for place, item in enumerate(story.items)
    )
    return Told(date=day, items=tuple(items))


class Memory:
    """Today's texts, and after them those that were told."""

    def __init__(self, today: Sequence[Features], told: Sequence[Told], glossary: Glossary) -> None:
        self._told = sorted((story for story in told if story.items), key=lambda story: story.date)
        self._texts = list(today)
        self._accounts: list[list[Features]] = []
        self._story_of: dict[int, int] = {}
        self._by_url: dict[str, int] = {}
        for number, story in enumerate(self._told):
            self._by_url |= {item.url: number for item in story.items if item.url}
            self._accounts.append([features(i, glossary) for i in story.items[:_ACCOUNTS_KEPT]])
            for account in self._accounts[-1]:
                self._story_of[len(self._texts)] = number
                self._texts.append(account)
        self._past = slice(len(today), len(self._texts))
        self.likeness = Likeness(self._texts)

    def recall(self, members: Sequence[int]) -> Recollection | None:
        """What is known of the story made of these of today's texts, if it was told."""
        urls = {index: self._texts[index].item.url for index in members}
        tellings = self._resembling(members) if self._told else {}
        tellings |= {self._by_url[url]: 1 for url in urls.values() if url in self._by_url}
        if not tellings:
            return None
        fresh = [index for index in members if urls[index] not in self._by_url]
        known = [account for number in sorted(tellings) for account in self._accounts[number]]
        known += (self._texts[index] for index in members if urls[index] in self._by_url)
        reports = [index for index in fresh if not self._texts[index].cues & _NOT_REPORTS]
        facts = {index for index in reports if _has_new_fact(self._texts[index], known)}
        news = [i for i in reports if i in facts or _has_new_words(self._texts[i], known)]
        if news and max(tellings.values()) < _SEQUEL:
            return None
        # One headline in new words may only retell the story. Two are a development.
        news = news if len(news) > 1 else sorted(facts)
        return Recollection(self._told[max(tellings)], fresh, news)

    def _resembling(self, members: Sequence[int]) -> dict[int, float]:
        """Each text is matched with its closest account: a follow-up takes up just one angle."""
        totals: dict[int, float] = defaultdict(float)
        for index in members:
            closest: dict[int, float] = {}
            for other, chance in self.likeness.neighbours(index, self._past, later=True):
                number = self._story_of[other]
                closest[number] = max(chance, closest.get(number, 0))
            for number, chance in closest.items():
                totals[number] += chance / len(members)
        eventful = any("event" in self._texts[index].cues for index in members)
        least = SAME_EVENT if eventful else _SAME_AFFAIR
        return {number: total for number, total in totals.items() if total >= least}


def _has_new_fact(text: Features, known: Sequence[Features]) -> bool:
    """Whether a report's headline has a new figure or a new turn of events."""
    if new_figures := {rounded(figure) for figure in text.figures if figure.value > 9}:
        given = (
            figures(f"{account.title}\n{account.item.summary[:_TEXT_KEPT]}") for account in known
        )
        if new_figures.difference(map(rounded, chain.from_iterable(given))):
            return True
    new = _unsaid(text, known)
    return len(new) >= 2 and not new.isdisjoint(terms(" ".join(events(text.title))))


def _has_new_words(text: Features, known: Sequence[Features]) -> bool:
    least = max(3, _MOSTLY_NEW * len(set(text.headline)))
    return _same_language(text, known) and len(_unsaid(text, known)) >= least


def _unsaid(text: Features, known: Sequence[Features]) -> set[str]:
    said = {term for account in known for term in (*account.headline, *account.lead)}
    comparable = _same_language(text, known)
    return {term for term in text.headline if term.isascii() or comparable} - said


def _same_language(text: Features, known: Sequence[Features]) -> bool:
    """In another language nearly every word is new, and none of them need be news."""
    return any(account.chinese == text.chinese for account in known)
