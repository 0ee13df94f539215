"""Choosing, from all the reports of a story, the sentences that each add a fact."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from reporter.language.calendar import is_dated
from reporter.language.cleaning import news_sentences
from reporter.language.detection import language_of
from reporter.language.headlines import clean_headline, clipped_headline
from reporter.language.rules import rules
from reporter.records import Item, Story
from reporter.stories.outlets import is_aggregator, is_social, link, publisher
from reporter.stories.sentence_merit import (
    Gist,
    has,
    headline_merit,
    is_chatty,
    is_intact,
    is_plain,
    leans_back,
    sentence_merit,
    terms_of,
)

HEADLINE = -1
"""The position of a report's headline, before its sentences."""

_MOST_ITEMS = 120
_MOST_CHARACTERS = 8000
_MOST_SENTENCES = 30
_LONGEST_HEADLINE = 300
_LONGEST_SENTENCE = 600  # In UTF-8 bytes, like every size here.
_LEAST_NOVELTY = 0.25
_LEAST_GAIN = 0.5
_SPEAKER = 40
# Years and single digits seldom give the size of anything.
_FIGURE = re.compile(r"(?<![\w.,-])(?!(?:19|20)\d\d\b)\d[\d.,]*(?:\d|%)|(?<=[$€£¥])\d", re.ASCII)
_AUTHORITY = re.compile(r"(?:^|\.)(?:(?:gov|mil|gouv|gob|go)(?:\.\w\w)?|int|europa\.eu)$")


class Passage(NamedTuple):
    account: int
    position: int
    text: str


class _Facts(NamedTuple):
    """What a passage has to offer."""

    language: str
    terms: frozenset[str]
    figures: frozenset[str]
    kinds: frozenset[str]
    """Any of `other_side`, `next_step` and `dated_step`."""
    speaker: frozenset[str]
    """The terms just before its verb of saying."""
    merit: float


def best_accounts(story: Story, languages: Sequence[str]) -> list[Item]:
    """Every report once: the best in each of the readers' languages, then one a publisher."""
    gist = Gist(story)

    def merit(place: int, item: Item) -> float:
        return (
            headline_merit(clean_headline(item.title), gist)
            + min(1, size(" ".join(_own_sentences(item, ""))) / 200)
            + 0.5 / (1 + place)
            - 0.5 * is_aggregator(item.url)
            - 2.0 * is_social(item.url)
        )

    places = sorted(enumerate(story.items[:_MOST_ITEMS]), key=lambda entry: -merit(*entry))
    ranked = [item for _, item in places]
    by_language = {link(item).language: item for item in reversed(ranked)}
    by_publisher = {publisher(item): item for item in reversed(ranked)}
    first = {by_language[language] for language in languages if language in by_language}
    firsts_of_publishers, primary = set(by_publisher.values()), primary_source(story)
    ranked.sort(key=lambda i: (i not in first, i != primary, i not in firsts_of_publishers))
    accounts: list[Item] = []
    for item in ranked:
        if not any(item.url == other.url or item.title == other.title for other in accounts):
            accounts.append(item)
    return accounts


def primary_source(story: Story) -> Item | None:
    """A paper, an authority's page, or the site of someone whom most headlines name."""
    items = story.items[:_MOST_ITEMS]
    links = [link(item) for item in items]
    for item, own in zip(items, links, strict=True):
        name = re.sub(r"(?:\.com?)?\.\w+$| (?:Blog|Newsroom)$", "", own.outlet["en"])
        named = re.compile(rf"(?<!\w)(?=[^a-z])(?i:{re.escape(name)})(?!\w)", re.ASCII)
        a_party = sum(bool(named.search(other.title)) for other in links) * 2 > len(links)
        official = item.kind == "paper" or _AUTHORITY.search(urlsplit(item.url).hostname or "")
        if (a_party or official) and not (is_social(item.url) or is_aggregator(item.url)):
            return item
    return None


class Reports:
    """The headlines and sentences of a story's reports."""

    def __init__(self, story: Story, languages: Sequence[str], articles: Mapping[str, str]) -> None:
        self.accounts, self.primary = best_accounts(story, languages), primary_source(story)
        self.story, self._languages, self._gist = story, languages, Gist(story)
        self._passages: dict[tuple[int, int], Passage] = {}
        for account, item in enumerate(self.accounts):
            headline = clipped_headline(link(item).title, _LONGEST_HEADLINE)
            sentences = _own_sentences(item, articles.get(item.url, ""))
            for position, text in enumerate([headline, *sentences], HEADLINE):
                repeats = text.rstrip(".。") == clean_headline(item.title)
                if position == HEADLINE or not (repeats or size(text) > _LONGEST_SENTENCE):
                    self._passages[account, position] = Passage(account, position, text)

    def chosen(self, room: int) -> list[Passage]:
        """How the leading reports open, then whatever adds most for its size. In reading order."""
        chosen: list[Passage] = []
        for account in self._leading(with_primary=room > 2 * _LONGEST_SENTENCE):
            chosen += self._with_context(self._passages[account, HEADLINE], chosen) or ()
        while more := self._next(chosen, room - sum(size(passage.text) for passage in chosen)):
            chosen += more
        return sorted(chosen)

    def in_passing(self) -> list[Passage]:
        """The best headline, and a sentence of that report that dates a next step."""
        own = [passage for passage in self._passages.values() if passage.account == 0]
        dated = [p for p in own if dates_a_step(p.text) and not leans_back(p.text)]
        short = (p for p in dated if size(p.text) <= _LONGEST_SENTENCE / 2)
        return sorted({own[0], next(short, own[0])})

    def core(self, chosen: Sequence[Passage]) -> Passage | None:
        """The sentence that best states the news. Later reports were chosen for other angles."""

        def merit(passage: Passage) -> float:
            merit = sentence_merit(passage.text, passage.position, self._gist)
            return merit + (passage.account == 0) - 0.5 * leans_back(passage.text)

        return max((p for p in chosen if p.position != HEADLINE), key=merit, default=None)

    def _leading(self, *, with_primary: bool) -> list[int]:
        spoken = [link(item).language for item in self.accounts]
        leading = {0, *(spoken.index(code) for code in self._languages if code in spoken)}
        if with_primary and self.primary in self.accounts:
            leading.add(self.accounts.index(self.primary))
        return sorted(leading)

    def _with_context(self, passage: Passage, chosen: Sequence[Passage]) -> set[Passage]:
        """With its report's headline and opening, and what it leans on. Empty if that is lost."""
        wanted = {passage, self._passages[passage.account, HEADLINE]}
        opening = self._passages.get((passage.account, 0))
        if opening and all(opening.text != other.text for other in chosen):
            wanted.add(opening)
        while passage.position > 0 and passage not in chosen and passage in self._leaning:
            if not (before := self._passages.get((passage.account, passage.position - 1))):
                return set()
            wanted.add(passage := before)
        return wanted.difference(chosen)

    def _next(self, chosen: Sequence[Passage], room: int) -> set[Passage]:
        had = [self._facts[passage] for passage in chosen]
        terms = {term for facts in had for term in facts.terms}
        figures = {figure for facts in had for figure in facts.figures}
        kinds = Counter(kind for facts in had for kind in facts.kinds)
        speakers = {term for facts in had for term in facts.speaker}

        def gain(facts: _Facts) -> float:
            new, new_figures = facts.terms - terms, facts.figures - figures
            novelty = len(new) / max(1, len(facts.terms))
            if novelty < _LEAST_NOVELTY and not new_figures:
                return 0
            worth = (
                facts.merit
                + novelty * min(1, sum(self._weights[term] for term in new) / 20)
                + 0.5 * (len(facts.speaker - speakers) * 2 > len(facts.speaker))
                + 0.35 * min(2, len(new_figures))
                + sum(0.7 / (1 + kinds[kind]) for kind in facts.kinds)
            )
            # In a second language every word is new, though the fact seldom is.
            return worth if facts.language == self._main_language else 0.6 * worth

        best: tuple[float, set[Passage]] = _LEAST_GAIN, set()
        for passage, facts in self._facts.items():
            if passage not in chosen and (worth := gain(facts)) > best[0]:
                together = self._with_context(passage, chosen)
                cost = sum(size(one.text) for one in together)
                if together and cost <= room and worth - cost / 1500 > best[0]:
                    best = worth - cost / 1500, together
        return best[1]

    @cached_property
    def _facts(self) -> dict[Passage, _Facts]:
        def facts(account: int, position: int, text: str) -> _Facts:
            item = self.accounts[account]
            merit = (
                0.15 * self._gist.share(text)
                + 0.3 * self._gist.share(item.title)
                + 0.4 / (1 + abs(position) / 3)
                - 0.5 * (not is_plain(item.title))
                - 0.5 * has(text, "asides")
                - 0.5 * is_chatty(text)
                - 0.5 * (position != HEADLINE and not is_intact(text))
                - 1.0 * is_social(item.url)
            )
            figures = frozenset(_FIGURE.findall(text))
            language = language_of(text)
            speaks = rules(language).pattern("speaks").search(text)
            speaker = terms_of(text[: speaks.start()][-_SPEAKER:]) if speaks else frozenset()
            return _Facts(language, terms_of(text), figures, _kinds(text), speaker, merit)

        return {passage: facts(*passage) for passage in self._passages.values()}

    @cached_property
    def _leaning(self) -> set[Passage]:
        return {passage for passage in self._passages.values() if leans_back(passage.text)}

    @cached_property
    def _weights(self) -> dict[str, int]:
        """What several reports mention belongs to the story, and is not one writer's aside."""
        mentions = {(p.account, term) for p, facts in self._facts.items() for term in facts.terms}
        return {term: min(3, n) for term, n in Counter(term for _, term in mentions).items()}

    @cached_property
    def _main_language(self) -> str:
        return Counter(facts.language for facts in self._facts.values()).most_common(1)[0][0]


def size(text: str) -> int:
    return len(text.encode())


def dates_a_step(text: str) -> bool:
    """Whether it may say when something is to happen."""
    return has(text, "next_step") and is_dated(text, language_of(text))


def _kinds(text: str) -> frozenset[str]:
    kinds = {kind for kind in ("other_side", "next_step") if has(text, kind)}
    return frozenset(kinds | {"dated_step"} if dates_a_step(text) else kinds)


def _own_sentences(item: Item, article: str) -> list[str]:
    """From the article, unless the feed has more: a paywall's stub is shorter than a summary."""
    texts = (
        news_sentences(text[:_MOST_CHARACTERS], item.title, item.url)
        for text in (article, item.summary)
    )
    return max(texts, key=lambda found: size("".join(found)))[:_MOST_SENTENCES]
