"""How squarely each item is on a briefing's topic.

The keywords and the topic's words mark some items outright. Those show which other terms go with
the topic today, so a new product or company counts without anyone having listed it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from reporter.language.names import Glossary
from reporter.settings.briefing import Briefing
from reporter.stories.features import Features, canonical
from reporter.stories.keywords import Phrase, has_run
from reporter.stories.terms import terms

_CLAUSES = re.compile(r"[,;:()，。；：、（）和与及]|\. |\b(?:and|or|for|in|with)\b")
_FILLER = """news latest daily weekly briefing industry sector business world developments updates
trends everything happening new top important field 行业 产业 新闻 资讯 动态 领域 最新 每日"""
_BELOW_THE_HEADLINE = 0.7

# Log-odds, fitted to labelled days and rounded; docs/stories.md has the method.
_BIAS = -2.9
_MARKED = 2.0
_MARKED_ONCE = 1.2
_HEADLINE_TERMS = 5.0
_ALL_TERMS = 7.0
_NAMES = 4.5
_FEED = 1.0


class Relevance(NamedTuple):
    degree: float
    """From 0 to 1."""
    named: bool
    """The headline has a keyword or the topic's subject."""


class _Mark(NamedTuple):
    strength: float
    basis: str
    """The keyword or part of the subject that it rests on alone, if it does."""


def relevance(texts: Sequence[Features], briefing: Briefing, glossary: Glossary) -> list[Relevance]:
    topic = _Topic(briefing, glossary)
    marks = [topic.mark(text) for text in texts]
    by_term = _Association([{*text.headline, *text.lead} for text in texts], marks)
    by_feed = _Association([{text.item.source} for text in texts], marks)

    def judged(text: Features, mark: _Mark) -> Relevance:
        odds = (
            _BIAS
            + (_MARKED_ONCE if mark.basis else _MARKED) * mark.strength
            + _HEADLINE_TERMS * by_term.mean(set(text.headline), mark, doubt=2)
            + _ALL_TERMS * by_term.mean({*text.headline, *text.lead}, mark, doubt=4)
            + _NAMES * by_term.mean(text.headline_names, mark, doubt=0.5)
            + _FEED * by_feed.mean({text.item.source}, mark, doubt=0)
        )
        return Relevance(1 / (1 + math.exp(-odds)), named=mark.strength == 1)

    return list(map(judged, texts, marks))


class _Topic:
    """The topic's first clause is its subject. The others, such as "funding", fit any news."""

    def __init__(self, briefing: Briefing, glossary: Glossary) -> None:
        self._keywords = [Phrase(keyword, terms, glossary) for keyword in briefing.keywords]
        filler = set(terms(_FILLER))
        clauses = (
            [term for term in terms(clause) if term not in filler]
            for clause in _CLAUSES.split(canonical(briefing.topic, glossary))
        )
        self._subject, *self._others = [*filter(None, clauses)] or [[""]]
        self._aside = 0.2 if briefing.keywords else 0.5

    def mark(self, text: Features) -> _Mark:
        above = {k.meaning for k in self._keywords if k.is_in(text.title, text.headline)}
        below = {k.meaning for k in self._keywords if k.is_in(text.opening, text.lead)}
        in_headline = 1 if above else self._match(set(text.headline))
        in_lead = 1 if below else self._match(set(text.lead))
        grounds = above | below
        if not grounds and {*text.headline, *text.lead}.intersection(self._subject):
            grounds = {"part of the subject"}
        whole = has_run(text.headline, self._subject) or has_run(text.lead, self._subject)
        lone = len(grounds) == 1 and not whole
        return _Mark(max(in_headline, _BELOW_THE_HEADLINE * in_lead), min(grounds) if lone else "")

    def _match(self, found: set[str]) -> float:
        miss = 1 - _share(self._subject, found)
        for clause in self._others:
            miss *= 1 - self._aside * _share(clause, found) ** 2
        return 1 - miss


def _share(clause: Sequence[str], found: set[str]) -> float:
    """The last word counts most: "computer security" is more about security than computers."""
    return (sum(term in found for term in clause) + 2 * (clause[-1] in found)) / (len(clause) + 2)


class _Association:
    """How much more often than chance the items that have a term are marked as on topic."""

    def __init__(self, texts: Sequence[Set[str]], marks: Sequence[_Mark]) -> None:
        self._usual = sum(mark.strength for mark in marks) / max(len(marks), 1)
        self._counts: Counter[str | tuple[str, str]] = Counter()
        self._surplus: dict[str | tuple[str, str], float] = defaultdict(float)
        for text, (strength, basis) in zip(texts, marks, strict=True):
            for term in text:
                for key in (term, (term, basis)) if basis else (term,):
                    self._counts[key] += 1
                    self._surplus[key] += strength - self._usual

    def mean(self, terms: Set[str], mark: _Mark, *, doubt: float) -> float:
        """Over one item's terms, and `doubt` more that say nothing. 0 is chance, and 1 always."""
        return math.fsum(self._lift(term, mark) for term in terms) / (len(terms) + doubt)

    def _lift(self, term: str, mark: _Mark) -> float:
        """An item cannot vouch for itself, nor can others that rest on the same lone keyword.

        That may be a word in another sense, as "agent" is in a run of stories about the police.
        """
        if mark.basis:
            count, surplus = self._counts[term, mark.basis], self._surplus[term, mark.basis]
        else:
            count, surplus = 1, mark.strength - self._usual
        others = self._counts[term] - count
        return (self._surplus[term] - surplus) / (others + 2) / max(1 - self._usual, 0.5)
