"""What code reads from an item, for grouping and ranking."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse
from typing import NamedTuple
from urllib.parse import urlsplit

from reporter.errors import UsageError
from reporter.language.detection import language_of, report_language
from reporter.language.names import WORD, Glossary, Mention, is_common, proper_names
from reporter.language.quantities import Quantity, quantities
from reporter.language.rules import rules
from reporter.language.words import is_chinese, simplified, words
from reporter.records import Item
from reporter.resources import CONFIG, customisable, overlaid, read_yaml
from reporter.stories.outlets import publisher

# Words, with those that mean the same in English or Chinese made one.

BRIDGED = ("en", "zh")
"""The languages that the lexicon makes comparable."""

_CHINESE = re.compile("[\u3400-\u9fff]{2,}")
_ROOT_LENGTH = 5
_ACCENT = re.compile("[\u0300-\u036f]")


def terms(text: str, language: str = "en") -> list[str]:
    """The text's words in order, each under its headword in `config/words/lexicon.yaml`."""
    return list(_terms(text)) if language in BRIDGED else words(text, language)


def roots(found: Iterable[str]) -> list[str]:
    """Terms cut to their first letters, which match where a stemmer fails or there is none.

    "Ukraine", "Ukrainian" and "Ukrainę" are one root.
    """
    return list(map(_root, found))


@lru_cache(maxsize=50_000)
def _root(term: str) -> str:
    if not term.isalpha():
        return term
    return _ACCENT.sub("", unicodedata.normalize("NFD", term[:_ROOT_LENGTH]))


@lru_cache(maxsize=1024)  # Choosing a quotation compares the same few sentences many times.
def _terms(text: str) -> tuple[str, ...]:
    found = words(_CHINESE.sub(lambda run: "".join(_translated(simplified(run[0]))), text))
    lexicon = _lexicon()
    result: list[str] = []
    previous = ""
    for word in found:
        if compound := lexicon.get(f"{previous} {word}"):
            result[-1], previous = compound, ""
        else:
            result.append(lexicon.get(word, word))
            previous = word
    return tuple(result)


def _translated(chinese: str) -> Iterator[str]:
    """Longest match first, before segmenting, which would cut new coinages apart."""
    by_opening, start = _chinese_forms(), 0
    while start < len(chinese):
        for form, headword in by_opening.get(chinese[start : start + 2], ()):
            if chinese.startswith(form, start):
                yield f" {headword} "
                start += len(form)
                break
        else:
            yield chinese[start]
            start += 1


@cache
def _chinese_forms() -> dict[str, list[tuple[str, str]]]:
    """Each with its headword, longest first, under their first two characters."""
    by_opening: dict[str, list[tuple[str, str]]] = {}
    for form in sorted(filter(is_chinese, _headwords()), key=len, reverse=True):
        by_opening.setdefault(form[:2], []).append((form, _headwords()[form]))
    return by_opening


@cache
def _headwords() -> dict[str, str]:
    entries = read_yaml(CONFIG / "words" / "lexicon.yaml")
    return {form: headword for headword, forms in entries.items() for form in forms.split()}


@cache
def _lexicon() -> dict[str, str]:
    return {
        " ".join(words(form)): words(headword)[0]
        for form, headword in _headwords().items()
        if not is_chinese(form)
    }


# What kind of piece an item is, by `config/words/cues.yaml` and its language's own phrases.

_KINDS = ("roundup", "promotion", "review", "commentary", "tick", "release", "event")
_OPENING = 150
# The edge of a word, which a phrase needs only where it starts or ends in a spaced script.
_LETTER = "[0-9A-Za-z\u00c0-\u052f]"
_EDGE = f"(?-i:(?<!{_LETTER})|(?!{_LETTER}))"

_Patterns = dict[str, re.Pattern[str]]


def cues(
    headline: str, language: str = "", opening: str = "", section: Sequence[str] = ()
) -> frozenset[str]:
    general = general_cues()
    found = frozenset(
        kind
        for patterns, text in (
            (_of_language(language or language_of(headline)), headline),
            (general["headlines"], headline),
            (general["openings"], opening[:_OPENING]),
            (general["sections"], " ".join(section)),
        )
        for kind, pattern in patterns.items()
        if pattern.search(text)
    )
    # "Senate orders safety review" is none.
    return found - {"review"} if "event" in found else found


def first_event(headline: str, language: str) -> str:
    """The word that says what happened, if there is one."""
    found = _of_language(language)["event"].search(headline)
    return found[0] if found else ""


def any_of(phrases: Iterable[str] | str, file: str) -> re.Pattern[str]:
    either = phrases if isinstance(phrases, str) else "|".join(map(str, phrases))
    try:
        # No phrase starts with a space, and saying so halves the places to try.
        return re.compile(f"(?! ){_EDGE}(?:{either or '(?!)'}){_EDGE}", re.IGNORECASE)
    except re.error as error:
        raise UsageError(f"config/{file} has a faulty regular expression: {error.msg}.") from None


@customisable
def _of_language(language: str) -> _Patterns:
    own, file = rules(language), f"languages/{language}.yaml"
    return {kind: any_of(own.listed(f"{kind}_cues"), file) for kind in _KINDS}


@customisable
def general_cues() -> dict[str, _Patterns]:
    file = "words/cues.yaml"
    headings = overlaid(CONFIG / file)
    if not all(isinstance(kinds, dict) for kinds in headings.values()):
        raise UsageError(f"config/{file}: each heading must have `kind: [phrases]` lines under it.")
    return {
        heading: {kind: any_of(phrases or (), file) for kind, phrases in kinds.items()}
        for heading, kinds in headings.items()
    }


# The features, read once for each item.

_HEADLINE_LENGTH = 300
# The opening says what happened. Later paragraphs give background, which look-alike events share.
# A byte of UTF-8 says about as much in any script.
_LEAD_BYTES = 420
_NOT_PROSE = re.compile(
    r"(?:Article|Comments) URL:|https?://\S+|Points: \d+|# Comments: \d+"
    r"|The post .{1,300}? (?:appeared first|first appeared) on .*"
)
_DIGIT = re.compile(r"\d")
_POINTS = re.compile(r"Points: (\d{1,6})\s+# Comments")
_VERSION = re.compile(
    r"(?<![A-Za-z])([A-Za-z]{1,30}?)([ -]?)[vV]?(\d{1,3}(?:\.\d{1,3}){0,2})"
    r"(?![\d%A-Za-z万亿]|[.,]\d| ?(?i:[mb]illion|percent))"
)
# A register's number for one flaw, recall or case: CVE-2026-21858, GHSA-v4pr-fm98-w9pg.
_IDENTIFIER = re.compile(r"(?<![A-Za-z])([A-Z]{2,8})-(\d{2,4}-\d{3,7}|\w{4}-\w{4}-\w{4})", re.ASCII)
_SUBJECT_KINDS = ("companies", "products", "people", "institutions")
_ONE_WORD = ("people", "institutions", "places")
_SPEAKER = re.compile("([\u3400-\u9fff]{2,6})：")


@dataclass(frozen=True, slots=True)
class Features:
    item: Item
    title: str
    opening: str
    terms: list[str]
    """Those of `title`."""
    lead_terms: list[str]
    """Those of `opening`."""
    headline: frozenset[str]
    """The roots of `terms`. All that follows is in roots too."""
    bag: dict[str, float]
    """The headline, the opening, the link's words and the headline's figures, with weights."""
    names: frozenset[str]
    headline_names: frozenset[str]
    actor: str
    """The headline's word that opens the text, or else its first, if that could be a name."""
    subjects: frozenset[str]
    """The companies, products, people and institutions of the glossary that the headline names."""
    figures: list[Quantity]
    """Those of the headline."""
    versions: dict[str, set[str]]
    """The numbers that follow each name in the headline: {"falcon": {"9"}}. Identifiers too."""
    section: tuple[str, ...]
    """The first folders of the link, such as ("sport", "cricket")."""
    cues: frozenset[str]
    publisher: str
    language: str
    points: int | None
    """Votes at an aggregator. None where the item is not a listing."""


def features(item: Item, glossary: Glossary) -> Features:
    title = item.title[:_HEADLINE_LENGTH]
    opening = _NOT_PROSE.sub(" ", item.summary[: _LEAD_BYTES * 2]).strip()
    opening = opening.encode(errors="ignore")[:_LEAD_BYTES].decode(errors="ignore")
    language = report_language(title, opening)
    if language == "zh":
        title, opening = simplified(title), simplified(opening)
    above, below = _read(title, language, glossary), _read(opening, language, glossary)
    written = above.names | below.names
    # Chinese has no capitals, but a wire headline opens with who is speaking.
    if speaker := _SPEAKER.match(title):
        written.add(speaker[1])
    name_terms = frozenset(filterfalse(is_common, terms(", ".join(sorted(written)), language)))
    actor = _actor_below(opening, above.terms, language) or _actor(title, above.terms, name_terms)
    names, amounts = frozenset(roots(name_terms)), figures(title)
    section = _section(item.url)
    bag = _bag(above.terms, below.terms, _slug(item.url, language), names)
    return Features(
        item=item,
        title=title,
        opening=opening,
        terms=above.terms,
        lead_terms=below.terms,
        headline=frozenset(roots(above.terms)),
        bag=bag | dict.fromkeys(map(rounded, amounts), 1),
        names=names,
        headline_names=frozenset(roots(name_terms.intersection(above.terms))),
        actor=roots([actor])[0],
        subjects=frozenset(name for name in above.known if glossary.kind(name) in _SUBJECT_KINDS),
        figures=amounts,
        versions=_versions(title, name_terms) | _identifiers(title, item.summary),
        section=section,
        cues=cues(title, language, opening, section),
        publisher=publisher(item),
        language=language,
        points=_points(item),
    )


def canonical(text: str, glossary: Glossary) -> str:
    """The text with each name that the glossary knows in its one spelling."""
    return _respelled(text, _as_terms(glossary.mentions(text), glossary))


def figures(text: str) -> list[Quantity]:
    """Amounts and counts in digits, without years and versions."""
    return [figure for figure in quantities(text) if figure.step] if _DIGIT.search(text) else []


def rounded(figure: Quantity) -> str:
    """To two digits, since outlets round differently."""
    return f"{float(figure.value):.1e}{figure.unit}"


class _Reading(NamedTuple):
    terms: list[str]
    names: set[str]
    known: set[str]


def _read(text: str, language: str, glossary: Glossary) -> _Reading:
    known = list(glossary.mentions(text))
    mentions = _as_terms(known, glossary)
    names = {mention.name for mention in mentions}
    unlisted = proper_names(_respelled(text, [m._replace(name="_") for m in mentions]))
    return _Reading(
        terms(_respelled(text, mentions), language), names.union(unlisted), {m.name for m in known}
    )


def _bag(
    headline: list[str], lead: list[str], slug: list[str], names: frozenset[str]
) -> dict[str, float]:
    """A root weighs more the earlier and oftener it comes, and more again in a name."""
    bag: dict[str, float] = {}
    for position, root in enumerate(roots(lead)):
        bag[root] = bag[root] + 0.25 if root in bag else 1 / (1 + position / 40)
    for root in roots(slug):
        bag[root] = max(bag.get(root, 0), 1)
    for root in dict.fromkeys(roots(headline)):
        bag[root] = 1 + bag.get(root, 0) / 2
    for root in bag.keys() & names:
        bag[root] *= 1.3
    return bag


def _as_terms(mentions: Iterable[Mention], glossary: Glossary) -> list[Mention]:
    """Two texts that name the United Kingdom share one term, and Social Security is not security.

    Companies and products keep their words, since "Claude Code" is also "Claude".
    """
    return [
        mention._replace(name=mention.name.replace(" ", ""))
        if glossary.kind(mention.name) in _ONE_WORD
        else mention
        for mention in mentions
    ]


def _respelled(text: str, mentions: list[Mention]) -> str:
    parts: list[str] = []
    done = 0
    for name, start, end in mentions:
        parts += text[done:start], name
        done = end
    return " ".join([*parts, text[done:]])


def _actor(title: str, headline: list[str], names: frozenset[str]) -> str:
    opening = WORD.match(title)
    could_be = opening and not is_common(opening[0])
    return next((term for term in headline[:1] if could_be or term in names), "")


def _actor_below(opening: str, headline: list[str], language: str) -> str:
    """No capital tells the name in "AI Startup Quillon Raises Funds", but the text opens so."""
    first = WORD.match(opening)
    own = terms(first[0], language) if first and not is_common(first[0]) else []
    return next((term for term in own if term in headline), "")


def _points(item: Item) -> int | None:
    """Some feeds of an aggregator give the votes only in their text."""
    if written := _POINTS.search(item.summary[-60:]):
        return int(written[1])
    return (item.points or 0) if item.kind == "listing" else None


def _section(url: str) -> tuple[str, ...]:
    folders = urlsplit(url).path[:_HEADLINE_LENGTH].lower().strip("/").split("/")[:-1]
    return tuple(filterfalse(_DIGIT.search, folders))[:2]


def _slug(url: str, language: str) -> list[str]:
    parts = urlsplit(url).path[:_HEADLINE_LENGTH].split("/")
    slug = max(parts, key=lambda part: part.count("-")).partition(".")[0]
    return [word for word in terms(slug, language) if word.isalpha()] if slug.count("-") > 1 else []


def _versions(title: str, names: frozenset[str]) -> dict[str, set[str]]:
    versions: dict[str, set[str]] = {}
    for word, gap, number in _VERSION.findall(title):
        if gap != " " or "." in number or names.intersection(terms(word)):
            versions.setdefault(word.lower(), set()).add(number.removesuffix(".0"))
    return versions


def _identifiers(title: str, summary: str) -> dict[str, set[str]]:
    """The headline's, if it has any, since the text may recall others."""
    found: dict[str, set[str]] = {}
    for register, number in _IDENTIFIER.findall(title) or _IDENTIFIER.findall(summary[:1000]):
        found.setdefault(register.lower(), set()).add(number)
    return found


# Finding a user's keyword or muted term in a text.


class Phrase:
    """Matches as written, or in any form that `split` makes equal to it."""

    def __init__(
        self, phrase: str, split: Callable[[str, str], list[str]], glossary: Glossary
    ) -> None:
        self.text = phrase
        # "IT" and "WHO" are not "it" and "who".
        case = re.NOFLAG if phrase.isupper() and len(phrase) <= 3 else re.IGNORECASE
        before = "(?<![A-Za-z0-9])" if re.match("[A-Za-z0-9]", phrase) else ""
        after = "(?![A-Za-z])" if re.search("[A-Za-z0-9]$", phrase) else ""
        self._written = re.compile(before + re.escape(phrase) + after, case)
        self._split, self._canonical = split, canonical(phrase, glossary)
        self._runs: dict[str, list[str]] = {}
        self.meaning = " ".join(self._run("en")) or phrase
        """Equal for two forms of one phrase, such as a word and its translation."""

    def is_in(self, text: str, parts: list[str], language: str = "en") -> bool:
        """`parts` is the text, split as `language`."""
        run = self._run(language)
        if run and run[0] in parts and f" {' '.join(run)} " in f" {' '.join(parts)} ":
            return True
        return bool(self.text and self._written.search(text))

    def _run(self, language: str) -> list[str]:
        """Splitting drops signs and small words, which would let "C++" or "The Line" match much."""
        if language not in self._runs:
            kept = all(self._split(word, language) for word in self.text.split())
            whole = kept and re.fullmatch(r"[\w -]+", self.text)
            self._runs[language] = self._split(self._canonical, language) if whole else []
        return self._runs[language]
