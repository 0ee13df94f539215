"""A briefing's topic, read as a description: what in a text points to it, and how strongly."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from reporter.errors import UsageError
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.words import stop_words
from reporter.resources import CONFIG, overlaid, overrides_in_use
from reporter.stories.cues import any_of, cues
from reporter.stories.features import Features, canonical
from reporter.stories.keywords import Phrase
from reporter.stories.terms import BRIDGED, terms

_CLAUSES = re.compile(r"[,;()/&，。；、（）和与及と・]|\. | (?:and|or|und|oder|et|ou|y|e|i|oraz) ")
_FILLER = """news latest daily weekly briefing industry sector developments updates trends day today
everything happening new top important field stories headlines nachrichten actualités noticias
wiadomości"""
_UNSPACED_FILLER = re.compile("行业|产业|新闻|资讯|动态|领域|最新|每日|今日|ニュース|業界")

# The chance that a text is on topic, going by one such word in its headline.
_NAMED = 0.85
_RELATED = 0.4
_ASPECT = 0.5
_ASPECT_BESIDE_KEYWORDS = 0.25
_BELOW_THE_HEADLINE = 0.7
_PARTIAL_POWER = 3


class KnownSubject(BaseModel):
    """An entry under `known_subjects` in `config/presets.yaml`."""

    model_config = ConfigDict(extra="forbid")

    names: str
    related: dict[str, str] = {}
    lower: dict[str, list[str]] = {}

    def related_in(self, language: str) -> list[str]:
        return [word.strip() for word in self.related.get(language, "").split(",") if word.strip()]


class Mark(NamedTuple):
    strength: float
    """From 0 to 1."""
    basis: str
    """The one keyword or hint that it rests on, unless that is the subject itself."""


class _Hint(NamedTuple):
    """A phrase of the topic, as looked for in the texts of one language."""

    meaning: str
    weight: float
    pieces: dict[str, float]
    """Each word's share of the phrase. The rarer says more: "quantum" rather than "computing"."""


class Topic:
    """In "Chips: funding and policy", chips are the subject. The aspects would fit any news."""

    def __init__(self, topic: str, keywords: Sequence[str], glossary: Glossary) -> None:
        self._glossary = glossary
        self._keywords = [Phrase(keyword, terms, glossary) for keyword in keywords]
        self.language = language_of(topic)
        self._subjects, self._aspects = _clauses(topic, self.language)
        named = [terms(subject) for subject in self._subjects]
        self.known = [
            subject
            for subject in _known_subjects(overrides_in_use())
            if any(terms(name) in named for name in subject.names.split(","))
        ]
        self._names = self._keywords + [Phrase(one, terms, glossary) for one in self._subjects]
        self.has_keywords = bool(keywords)
        self._lower = {
            reason: any_of(phrases, "config/presets.yaml")
            for subject in self.known
            for reason, phrases in subject.lower.items()
        }
        # What the briefing asks for by name is wanted, whatever its subject's preset says.
        for reason in self.unwanted(" ".join([topic, *keywords])):
            del self._lower[reason]
        asked = (*self._subjects, *self._aspects, *keywords)
        self.wanted_cues = frozenset().union(*(cues(phrase, self.language) for phrase in asked))
        self._meanings: dict[str, str] = {}

    def unwanted(self, headline: str) -> list[str]:
        return [reason for reason, pattern in self._lower.items() if pattern.search(headline)]

    def is_named_in(self, headline: str) -> bool:
        """A quick look, for when there are too many items to read."""
        return any(phrase.is_in(headline, []) for phrase in self._names)

    def marks(self, texts: Sequence[Features]) -> list[Mark]:
        hints = {
            language: self._hints(language, [t for t in texts if t.language == language])
            for language in {text.language for text in texts}
        }
        return [self._mark(text, hints[text.language]) for text in texts]

    def _mark(self, text: Features, hints: Sequence[_Hint]) -> Mark:
        section = " ".join(text.section)
        miss, grounds = 1.0, set()
        for written, found, weight in (
            (text.title, text.terms, 1),
            (text.opening, text.lead_terms, _BELOW_THE_HEADLINE),
            (section, terms(section, text.language), _BELOW_THE_HEADLINE),
        ):
            spaced, chances = _spaced(found), {}
            for hint in hints:
                if share := sum(part for piece, part in hint.pieces.items() if piece in spaced):
                    chances[hint.meaning] = hint.weight * share**_PARTIAL_POWER
            for keyword in self._keywords:
                if keyword.is_in(written, found, text.language):
                    chances[keyword.meaning] = _NAMED
            miss *= 1 - weight * (1 - math.prod(1 - chance for chance in chances.values()))
            grounds |= {meaning for meaning, chance in chances.items() if chance > 0.2}
        alone = len(grounds) == 1 and grounds.isdisjoint(map(self._meaning, self._subjects))
        return Mark(1 - miss, min(grounds) if alone else "")

    def _hints(self, language: str, texts: Sequence[Features]) -> list[_Hint]:
        day = [_spaced(text.terms + text.lead_terms) for text in texts]
        related = [
            word
            for subject in self.known
            for code in ("en", language)
            for word in subject.related_in(code)
        ]
        aspect = _ASPECT_BESIDE_KEYWORDS if self._keywords else _ASPECT
        weights = dict.fromkeys(self._aspects, aspect) | dict.fromkeys(related, _RELATED)
        weights |= dict.fromkeys(self._subjects, _NAMED)
        if language not in BRIDGED:  # Where a stemmer misses more of a keyword's forms.
            weights |= {
                k.text: _NAMED for k in self._keywords if k.text.isalpha() and len(k.text) > 4
            }
        hints = []
        for phrase, weight in weights.items():
            found = terms(canonical(phrase, self._glossary), language)
            rarity = {
                piece: math.log((len(day) + 2) / (sum(piece in text for text in day) + 1))
                for piece in (_piece(term, language) for term in found)
            }
            shares = {piece: part / sum(rarity.values()) for piece, part in rarity.items()}
            hints.append(_Hint(self._meaning(phrase), weight, shares))
        return sorted(hints, key=lambda hint: hint.weight)

    def _meaning(self, phrase: str) -> str:
        if phrase not in self._meanings:
            self._meanings[phrase] = Phrase(phrase, terms, self._glossary).meaning
        return self._meanings[phrase]


def _clauses(topic: str, language: str) -> tuple[list[str], list[str]]:
    """The subjects, which stand before a colon or else first, and the aspects."""
    stop, filler = stop_words(language), set(terms(_FILLER))

    def split(text: str) -> list[str]:
        kept = (
            [
                word
                for word in _UNSPACED_FILLER.sub("", clause).split()
                if (word.isupper() or word.lower() not in stop) and not filler >= set(terms(word))
            ]
            for clause in _CLAUSES.split(text)
        )
        return [" ".join(clause) for clause in kept if clause]

    head, _, tail = topic.replace("：", ":").partition(":")
    subjects, aspects = split(head), split(tail)
    if subjects and not tail:
        return subjects[:1], subjects[1:]
    return (subjects, aspects) if subjects else (aspects, [])


def _piece(term: str, language: str) -> str:
    """What to look for among spaced terms. Most languages derive and compound more than English."""
    if language in BRIDGED or len(term) < 5:
        return f" {term} "
    return f" {term[: max(5, len(term) - 1)]}" if len(term) < 8 else term[:-1]


def _spaced(found: Sequence[str]) -> str:
    return f" {' '.join(found)} "


@cache
def _known_subjects(overrides: Path | None) -> list[KnownSubject]:
    entries: Mapping[str, object] = overlaid(CONFIG / "presets.yaml", overrides)["known_subjects"]
    try:
        return [KnownSubject.model_validate(entry) for entry in entries.values()]
    except ValidationError as error:
        raise UsageError(f"config/presets.yaml: {error}") from None
