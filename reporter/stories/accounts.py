"""Choosing the few items of a story that are worth reading, and their best sentences."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reporter.language.cleaning import news_sentences
from reporter.language.detection import language_of
from reporter.language.headlines import clean_headline
from reporter.records import Item, Story
from reporter.stories.outlets import is_aggregator, is_social, link, publisher
from reporter.stories.sentence_merit import (
    Gist,
    headline_merit,
    leans_back,
    novelty,
    sentence_merit,
    terms_of,
)

_MOST_ITEMS = 40
_MOST_CHARACTERS = 8000
_MOST_SENTENCES = 30
_LONGEST_SENTENCE = 600  # In UTF-8 bytes, like every size here.
_LEAST_NOVELTY = 0.35


class Passage(NamedTuple):
    account: int
    position: int
    text: str
    merit: float
    language: str


def best_accounts(story: Story, languages: Sequence[str], limit: int) -> list[Item]:
    """The best item in each of the readers' languages, then other publishers' items."""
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
    first = [by_language[language] for language in languages if language in by_language]
    ranked.sort(key=lambda item: (item not in first, item not in by_publisher.values()))
    accounts: list[Item] = []
    for item in ranked:
        if not any(item.url == other.url or item.title == other.title for other in accounts):
            accounts.append(item)
    return accounts[:limit]


def best_passages(
    story: Story, accounts: Sequence[Item], articles: Mapping[str, str], room: int
) -> list[Passage]:
    """The most informative sentences that fit the room, in reading order.

    A sentence that leans on the one before it comes only together with that one.
    """
    gist = Gist(story)
    waiting = [
        Passage(account, position, text, sentence_merit(text, position, gist), language_of(text))
        for account, item in enumerate(accounts)
        for position, text in enumerate(_own_sentences(item, articles.get(item.url, "")))
        if size(text) <= _LONGEST_SENTENCE and text.rstrip(".。") != clean_headline(item.title)
    ]
    chosen: list[Passage] = []
    while passage := _next(waiting, chosen, room):
        waiting.remove(passage)
        chosen.append(passage)
        room -= size(passage.text)
    return sorted(chosen)


def size(text: str) -> int:
    return len(text.encode())


def _next(waiting: Sequence[Passage], chosen: Sequence[Passage], room: int) -> Passage | None:
    taken = {(passage.account, passage.position) for passage in chosen}
    said: dict[str, set[str]] = {}
    for passage in chosen:
        said.setdefault(passage.language, set()).update(terms_of(passage.text))

    def gain(passage: Passage) -> float:
        if passage.language not in said:
            return passage.merit + 2  # Each language gets a sentence before any gets two.
        new = novelty(passage.text, said[passage.language])
        return passage.merit + new if new >= _LEAST_NOVELTY else 0

    gains = {
        passage: gain(passage)
        for passage in waiting
        if size(passage.text) <= (room if passage.language in said else room + 150)
        and (
            passage.position == 0
            or (passage.account, passage.position - 1) in taken
            or not leans_back(passage.text)
        )
    }
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > 0.5 else None


def _own_sentences(item: Item, article: str) -> list[str]:
    """From the article, unless the feed has more: a paywall's stub is shorter than a summary."""
    texts = (
        news_sentences(text[:_MOST_CHARACTERS], item.title, item.url)
        for text in (article, item.summary)
    )
    return max(texts, key=lambda found: size("".join(found)))[:_MOST_SENTENCES]
