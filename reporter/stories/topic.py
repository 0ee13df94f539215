"""A briefing's topic, read as a description: what in a text points to it, and how strongly."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.language.words import stop_words
from reporter.stories.cues import cues
from reporter.stories.features import Features, canonical
from reporter.stories.keywords import Phrase
from reporter.stories.subjects import known_subjects
from reporter.stories.terms import BRIDGED, terms

_CLAUSES = re.compile(r"[,;()/&，。；、（）和与及と・]|\. | (?:and|or|und|oder|et|ou|y|e|i|oraz) ")

# The chance that a text is on topic, going by one such word in its headline.
_NAMED = 0.85
_RELATED = 0.4
_ASPECT = 0.5
_ASPECT_BESIDE_KEYWORDS = 0.25
_BELOW_THE_HEADLINE = 0.7
_PARTIAL_POWER = 2
_COMMON = 0.03


class Pointer(NamedTuple):
    strength: float
    """From 0 to 1."""
    headline: float
    """The strength of the headline alone."""
    basis: str
    """The one keyword or hint that it rests on, unless that is the subject itself."""
    keyword: bool


class _Hint(NamedTuple):
    """A phrase of the topic, as looked for in the texts of one language."""

    meaning: str
    weight: float
    pieces: dict[str, float]
    """Each word's share of the phrase. The rarer says more: "quantum" rather than "computing"."""


class Topic:
    """In "Chips: funding and policy", chips are the subject. The aspects would fit any news."""

    def __init__(
        self, topic: str, keywords: Sequence[str], glossary: Glossary, language: str = ""
    ) -> None:
        """`language` is the one to assume if the topic is too short to tell."""
        self._glossary = glossary
        self._keywords = [Phrase(keyword, terms, glossary) for keyword in keywords]
        self.language = language_of(topic, language)
        self._subjects, self._aspects = _clauses(topic, self.language)
        named = [terms(subject) for subject in self._subjects]
        self._known = [
            subject
            for subject in known_subjects()
            if any(terms(name) in named for name in subject.names)
        ]
        self._names = self._keywords + [Phrase(one, terms, glossary) for one in self._subjects]
        self.has_keywords = bool(keywords)
        self._lower = {
            reason: pattern for subject in self._known for reason, pattern in subject.lower.items()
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

    def marks(self, texts: Sequence[Features]) -> list[Pointer]:
        hints = {
            language: self._hints(language, [t for t in texts if t.language == language])
            for language in {text.language for text in texts}
        }
        return [self._mark(text, hints[text.language]) for text in texts]

    def _mark(self, text: Features, hints: Sequence[_Hint]) -> Pointer:
        section = " ".join(text.section)
        strengths, grounds = [], set()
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
            strengths.append(weight * _any(chances.values()))
            grounds |= {meaning for meaning, chance in chances.items() if chance > 0.2}
        alone = len(grounds) == 1 and grounds.isdisjoint(map(self._meaning, self._subjects))
        named = any(keyword.meaning in grounds for keyword in self._keywords)
        return Pointer(_any(strengths), strengths[0], min(grounds) if alone else "", named)

    def _hints(self, language: str, texts: Sequence[Features]) -> list[_Hint]:
        day = [_spaced(text.terms + text.lead_terms) for text in texts]
        related = [
            word
            for subject in self._known
            for code in ("en", language)
            for word in subject.related.get(code, ())
        ]
        aspect = _ASPECT_BESIDE_KEYWORDS if self._keywords else _ASPECT
        aspects = set() if self._keywords else set(self._aspects).difference(related)
        weights = dict.fromkeys(self._aspects, aspect) | dict.fromkeys(related, _RELATED)
        weights |= dict.fromkeys(self._subjects, _NAMED)
        if language not in BRIDGED:  # Where a stemmer misses more of a keyword's forms.
            weights |= {
                k.text: _NAMED for k in self._keywords if k.text.isalpha() and len(k.text) > 4
            }
        hints = []
        for phrase, weight in weights.items():
            found = terms(canonical(phrase, self._glossary), language)
            uses = {p: sum(p in text for text in day) for p in (_piece(t, language) for t in found)}
            rarity = {piece: math.log((len(day) + 2) / (n + 1)) for piece, n in uses.items()}
            shares = {piece: part / sum(rarity.values()) for piece, part in rarity.items()}
            # An aspect that is all over the day's news, such as "launches", says little.
            excess = min(uses.values(), default=0) / max(_COMMON * len(day), 8)
            damping = max(excess, 1) if phrase in aspects else 1
            hints.append(_Hint(self._meaning(phrase), weight / damping, shares))
        return sorted(hints, key=lambda hint: hint.weight)

    def _meaning(self, phrase: str) -> str:
        if phrase not in self._meanings:
            self._meanings[phrase] = Phrase(phrase, terms, self._glossary).meaning
        return self._meanings[phrase]


def _clauses(topic: str, language: str) -> tuple[list[str], list[str]]:
    """The subjects, which stand before a colon or else first, and the aspects."""
    filler = rules(language).words("topic_filler")
    empty = filler | stop_words(language)
    for word in sorted(filler) if language in ("zh", "ja") else ():
        topic = topic.replace(word, "")

    def split(text: str) -> list[str]:
        kept = (
            [word for word in clause.split() if word.isupper() or _bare(word) not in empty]
            for clause in _CLAUSES.split(text)
        )
        return [" ".join(clause) for clause in kept if clause]

    head, _, tail = topic.replace("：", ":").partition(":")
    subjects, aspects = split(head), split(tail)
    if subjects and not tail:
        return subjects[:1], subjects[1:]
    return (subjects, aspects) if subjects else (aspects, [])


def _any(chances: Iterable[float]) -> float:
    return 1 - math.prod(1 - chance for chance in chances)


def _bare(word: str) -> str:
    return re.sub(r"['’]s$|^\w['’]|\W$", "", word.lower())


def _piece(term: str, language: str) -> str:
    """What to look for among spaced terms. Most languages derive and compound more than English."""
    if language in BRIDGED or len(term) < 5:
        return f" {term} "
    return f" {term[: max(5, len(term) - 1)]}" if len(term) < 8 else term[:-1]


def _spaced(found: Sequence[str]) -> str:
    return f" {' '.join(found)} "
