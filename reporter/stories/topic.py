"""A briefing's topic, and how squarely each item is on it."""

import heapq
import logging
import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from reporter.errors import UsageError
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.language.words import stop_words
from reporter.records import Item
from reporter.resources import CONFIG, customisable, overlaid, overrides_in_use
from reporter.settings.briefing import Briefing
from reporter.stories.features import BRIDGED, Features, Phrase, any_of, canonical, cues, terms
from reporter.stories.grouping import Floats, numbered

log = logging.getLogger(__name__)

# What is known of common subjects: `known_subjects` in `config/presets.yaml`.

_FILE = "presets.yaml"


def _split(given: object) -> object:
    return re.split(r"\s*[,，]\s*", given.strip()) if isinstance(given, str) else given


def _compiled(given: object) -> object:
    return any_of(given, _FILE) if isinstance(given, str | list) else given


_Words = Annotated[tuple[str, ...], BeforeValidator(_split)]


class KnownSubject(BaseModel):
    model_config = ConfigDict(extra="forbid")

    names: _Words
    related: dict[str, _Words] = {}
    lower: dict[str, Annotated[re.Pattern[str], BeforeValidator(_compiled)]] = {}


@customisable
def known_subjects() -> list[KnownSubject]:
    entries = overlaid(CONFIG / _FILE)["known_subjects"]
    try:
        return list(TypeAdapter(dict[str, KnownSubject]).validate_python(entries).values())
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("known_subjects", *first["loc"])))
        raise UsageError(
            f"{(overrides_in_use() or CONFIG.parent) / 'config' / _FILE}: {place}: {first['msg']}."
        ) from None


# A briefing's topic, read as a description: what in a text points to it, and how strongly.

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
        opening, _ = _clauses(_CLAUSES.split(topic)[0], self.language)
        names = [*self._subjects, *opening]
        named = [terms(name) for name in names]
        # Reading a Chinese name loads a large dictionary, which an English topic can do without.
        self._known = [
            subject
            for subject in known_subjects()
            if any(terms(n) in named for n in subject.names if n.isascii() or not topic.isascii())
        ]
        self._names = self._keywords + [Phrase(one, terms, glossary) for one in names]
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
    """The subjects, which stand before a colon, and the aspects. With no colon, all is one."""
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
        return [" ".join(subjects)], []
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


# How squarely each item is on a briefing's topic.
#
# The topic's words mark some items outright. Those show which other words and which feeds go with
# the topic today, so that a new product or crisis counts without anyone having listed it.

ON_TOPIC = 0.3
NEAR_TOPIC = 0.06
"""Enough to be shortlisted."""

# From a narrow topic to a broad one: the share of items marked, and how far their words stand out.
_SHARE_MARKED = (0.035, 0.075)
_DISTINCTNESS = (0.22, 0.38)
# The share that concrete words mark in a feed that is wholly on the topic.
_WHOLLY_ON_TOPIC = 0.55
# The least chance of any item, where the topic's words are as abstract as can be.
_UNSEEN = 0.35
_AMPLE_MARKS = 25

# Log-odds from a logistic regression on model-labelled days, rounded and adjusted.
_BIAS = -2.8
_MARKED = 3.0
_FEED = 3.4
_IN_PASSING = -2.5
# Each from a narrow topic to a broad one. Under a narrow one a text must speak for itself. Under a
# broad one most news on the topic has none of its words, and the day's big names are in any news.
_UNMARKED = (-1.0, 1.0)
_WORDS = (6.0, 11.0)
_NAMES = (1.2, 0.0)


def relevance(texts: Sequence[Features], topic: Topic) -> list[float]:
    """The chance that each text is on topic."""
    marks = topic.marks(texts)
    if not texts or (topic.has_keywords and not any(mark.keyword for mark in marks)):
        return [0] * len(texts)
    marked = np.array([mark.strength for mark in marks])
    witnesses = [mark.basis or index for index, mark in enumerate(marks)]
    by_word = _Peers([text.bag for text in texts], witnesses, doubt=4)
    by_name = _Peers([dict.fromkeys(t.headline_names, 1) for t in texts], witnesses, doubt=0.5)
    by_feed = _Peers(list(map(_places, texts)), range(len(texts)), doubt=0)

    # A narrow topic marks few items, or a set of them with a vocabulary of its own.
    many = np.interp(marked.mean(), _SHARE_MARKED, (0, 1))
    distinctness = by_word.mean(marked - marked.mean()).std() / max(marked.mean(), 0.001)
    breadth = many * np.interp(distinctness, _DISTINCTNESS, (1, 0))
    # A broad topic has feeds that are wholly on it. If even those are seldom marked, as under
    # "World affairs", its words are abstract and each mark stands for several items.
    feeds = by_feed.mean(marked)
    reach = max(1, breadth * _WHOLLY_ON_TOPIC / (np.quantile(feeds, 0.97) + 0.02))
    odds = _BIAS + _MARKED * marked + _FEED * feeds * reach
    # General news mentions a narrow topic in passing more often than it is about it.
    odds += _IN_PASSING * (1 - many) * (1 - np.array([mark.headline for mark in marks]))
    unmarked, words, names = (np.interp(breadth, (0, 1), w) for w in (_UNMARKED, _WORDS, _NAMES))
    # A few marks in a small feed look broad too, and say nothing of the other items.
    odds += min(unmarked, marked.sum() / _AMPLE_MARKS) * (1 - marked)
    floor = 0 if topic.has_keywords else _UNSEEN * (1 - 1 / reach)

    chances = marked
    for _ in range(2):  # What the first round found on topic teaches the second.
        usual = chances.mean()
        surplus = (chances - usual) / (math.sqrt(usual * (1 - usual)) + 0.05)
        company = words * by_word.mean(surplus) + names * by_name.mean(surplus)
        chances = 1 / (1 + np.exp(-odds - company))
    return [float(floor + (1 - floor) * chance) for chance in chances]


def _places(text: Features) -> dict[str, float]:
    """Its feed, and its section of that feed's site."""
    return {text.item.source: 1, f"{text.item.source}/{text.section}": 1}


class _Peers:
    """For each text, the other texts that share its terms.

    Texts with the same witness cannot vouch for each other. Those that rest on one keyword may all
    use it in another sense, as with "agent" in a run of stories about the police.
    """

    def __init__(
        self, bags: Sequence[Mapping[str, float]], witnesses: Sequence[Hashable], doubt: float
    ) -> None:
        """`doubt` is the weight of imagined terms that say nothing, which tempers short texts."""
        self._texts = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
        self._terms = numbered(term for bag in bags for term in bag)
        pairs = self._terms * len(bags) + numbered(witnesses)[self._texts]
        self._alike = np.unique(pairs, return_inverse=True)[1]
        weights = np.array([weight for bag in bags for weight in bag.values()], dtype=float)
        totals = np.bincount(self._texts, weights, len(bags)) + doubt
        self._weights = weights / totals[self._texts] / (self._others(np.ones(len(pairs))) + 2)

    def mean(self, values: Floats) -> Floats:
        """Of the peers' values, drawn towards 0 where there are few peers."""
        shares = self._others(values[self._texts]) * self._weights
        return np.bincount(self._texts, shares, len(values)).astype(float)

    def _others(self, values: Floats) -> Floats:
        """For each use of a term, the sum over its uses by other witnesses."""
        everyone = np.bincount(self._terms, values)[self._terms]
        return np.subtract(everyone, np.bincount(self._alike, values)[self._alike], dtype=float)


# A bound on the items that are ranked, and so on an edition's time and memory.

MOST_ITEMS = 8000


def worth_reading(
    newest_first: Iterable[Item], briefing: Briefing, glossary: Glossary, most: int = MOST_ITEMS
) -> tuple[list[Item], int]:
    """Those that name the topic, then each feed's newest in turn; and how many there were."""
    topic = Topic(briefing.topic, briefing.keywords, glossary, briefing.languages[0])
    seen: Counter[str] = Counter()

    def turn(item: Item) -> tuple[bool, float]:
        seen[item.source] += 1
        return not topic.is_named_in(item.title), seen[item.source] / item.weight

    kept = heapq.nsmallest(most, newest_first, key=turn)
    if seen.total() > most:
        log.warning("Only %d of the window's %d items are ranked.", most, seen.total())
    return kept, seen.total()
