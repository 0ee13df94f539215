"""The stored news as a deep dive's read-only tools. What goes wrong comes back as advice."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from reporter.language.cleaning import news_sentences
from reporter.language.injection import is_injection
from reporter.language.names import Glossary
from reporter.language.words import words
from reporter.records import Evidence, Item
from reporter.stories.outlets import is_social, link
from reporter.writing import prompt_data

_RESULTS = 8
_SLIGHT_BYTES = 160
_LINES_AN_ITEM = 10
"""An item's lines are numbered from ten times its own number, the same for every reader."""


def _is_slight(item: Item) -> bool:
    return len(item.summary.encode()) < _SLIGHT_BYTES


class Archive:
    def __init__(self, items: Sequence[Item], glossary: Glossary) -> None:
        self._glossary = glossary
        news = {item.url: item for item in items if not is_injection(item.title)}
        self._items = dict(enumerate(news.values(), 1))
        self._headlines = {n: self._terms(item.title) for n, item in self._items.items()}
        self._texts = {
            n: self._headlines[n] | self._terms(item.summary[:600])
            for n, item in self._items.items()
        }
        self._spread = Counter(term for terms in self._texts.values() for term in terms)

    def _terms(self, text: str) -> set[str]:
        return {*words(text), *self._glossary.known(text)}

    def search(self, query: str) -> str:
        wanted = sorted(self._terms(query[:500]) & self._spread.keys())
        weights = {term: math.log(1 + len(self._items) / self._spread[term]) for term in wanted}
        scores = {
            n: sum(
                w * (1 + (t in self._headlines[n]) / 2) for t, w in weights.items() if t in terms
            )
            * (0.7 if _is_slight(self._items[n]) else 1)
            for n, terms in self._texts.items()
        }
        best = [n for n in sorted(scores, key=lambda n: (-scores[n], -n))[:_RESULTS] if scores[n]]
        if not best:
            return "Nothing found. Try a company's or product's name, or the other language."
        return "\n".join(f"item {n} | {self._describe(self._items[n])}" for n in best)

    def _describe(self, item: Item) -> str:
        day = f"{item.published:%Y-%m-%d}" if item.published else "undated"
        described = prompt_data.inert(f"{day} | {link(item).outlet['en']} | {item.title}", 200)
        return described + " (little text)" * _is_slight(item)

    def evidence(self, number: int) -> list[Evidence]:
        if (item := self._items.get(number)) is None:
            return []
        texts = [item.title, *news_sentences(item.summary, url=item.url)][:_LINES_AN_ITEM]
        return [
            Evidence(
                id=number * _LINES_AN_ITEM + place,
                about=f"item{number}",
                text=text,
                link=link(item),
                kind="social" if is_social(item.url) else "text" if place else "headline",
                published=item.published,
            )
            for place, text in enumerate(texts)
        ]

    def tools(self, seen: dict[int, Evidence]) -> list[Callable[..., str]]:
        """One worker's tools. What it reads goes into `seen`, which is all that it may cite."""

        def search_news(query: str) -> str:
            """Find stored news items by a few keywords. Returns their numbers and headlines."""
            return self.search(query)

        def read_item(number: int) -> str:
            """Read one item that search_news listed. Returns its numbered lines, to cite."""
            lines = self.evidence(number)
            seen.update({line.id: line for line in lines})
            advice = f"There is no item {number}. Use a number that search_news listed."
            return prompt_data.evidence(lines) or advice

        return [search_news, read_item]
